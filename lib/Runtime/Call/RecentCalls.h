//===- RecentCalls.h - Repeating a call without planning it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_RECENTCALLS_H
#define ELEMOPS_LIB_RUNTIME_CALL_RECENTCALLS_H

#include "Call/BoundLaunch.h"

namespace elemops {

/// All that checks and planning depend on, except how the arrays lie relative
/// to each other: the function, the device, and each array's description. Of an
/// address it keeps the alignment.
class CallKey {
public:
  /// Calls with more to remember are planned each time.
  static constexpr size_t kMaxWords = 128;

  /// Without a device, it stands for inferring the results.
  CallKey(const Function &function, const Device *device, CallArrays arrays);

  /// Empty if the call cannot be remembered.
  ArrayRef<uint64_t> getWords() const { return {words.data(), size}; }
  uint64_t getHash() const { return hash; }

private:
  std::array<uint64_t, kMaxWords> words;
  size_t size = 0;
  uint64_t hash = 0;
};

/// What one thread found out in its last calls. A loop meets the same layouts
/// again and again, and for small arrays, working them out is most of a call.
template <typename Finding>
class RecentCalls {
public:
  /// A finding under `key` that `suits`, or null.
  template <typename Predicate>
  Finding *find(const CallKey &key, Predicate suits) {
    for (const std::unique_ptr<Entry> &entry : getSet(key).entries)
      if (entry && ArrayRef(entry->key) == key.getWords() &&
          suits(entry->finding))
        return &entry->finding;
    return nullptr;
  }

  /// An old finding to overwrite, or null if `key` cannot be remembered.
  Finding *add(const CallKey &key) {
    if (key.getWords().empty())
      return nullptr;
    Set &set = getSet(key);
    std::unique_ptr<Entry> &entry = set.entries[set.numAdded++ % kWays];
    if (!entry)
      entry = std::make_unique<Entry>();
    entry->key.assign(key.getWords());
    return &entry->finding;
  }

private:
  static constexpr unsigned kSetBits = 6, kWays = 4;
  struct Entry {
    SmallVector<uint64_t, 16> key;
    Finding finding;
  };
  struct Set {
    std::array<std::unique_ptr<Entry>, kWays> entries;
    unsigned numAdded = 0;
  };
  Set &getSet(const CallKey &key) {
    return sets[key.getHash() >> (64 - kSetBits)];
  }

  std::array<Set, 1 << kSetBits> sets;
};

/// A call that was a single launch, and can be made again on other arrays with
/// the same key.
class RepeatableCall {
public:
  void record(CallArrays arrays, const BoundLaunch &launch,
              const std::shared_ptr<const Variant> &variant);

  /// Points the launch at `arrays`, and returns its kernel. Returns null if
  /// that was unloaded, or if the arrays need planning anew.
  std::shared_ptr<const Variant> moveTo(CallArrays arrays);

  BoundLaunch launch;

private:
  std::weak_ptr<const Variant> variant;
  /// Where `launch` has each array.
  struct Position {
    int64_t address;
    layout::Span bytes;
  };
  SmallVector<Position, 4> positions;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_RECENTCALLS_H

//===- RecentCalls.h - Repeating a call without planning it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_RECENTCALLS_H
#define ELEMOPS_LIB_RUNTIME_CALL_RECENTCALLS_H

#include "Call/Checks.h"
#include "Compiler/Function.h"

namespace elemops {

/// The launches of one thread's last few calls. A loop tends to meet the same
/// arrays again, and then everything up to the launch would come out the same.
/// For small arrays, that is most of a call's time.
class RecentCalls {
public:
  /// Calls with more to remember are planned each time.
  static constexpr size_t kMaxWords = 64;

  /// All that checks and planning depend on: the function, the device, and each
  /// array's description with its address.
  class Key {
  public:
    /// `takesImmediates` adds the values of host scalars.
    Key(const Function &function, const Device &device, CallArrays arrays,
        bool takesImmediates);

  private:
    friend RecentCalls;
    void append(uint64_t word);

    std::array<uint64_t, kMaxWords> words;
    /// May exceed `kMaxWords`.
    size_t size = 0;
    uint64_t hash = 0;
  };

  /// Notes that the call was a single launch of `variant` with `values`.
  void remember(const Key &key, const std::shared_ptr<const Variant> &variant,
                ArrayRef<int64_t> values);

  struct Launch {
    /// Null if the call is not among the recent ones.
    std::shared_ptr<const Variant> variant;
    MutableArrayRef<int64_t> values;
  };
  Launch find(const Key &key);

private:
  struct Entry {
    SmallVector<uint64_t, kMaxWords> key;
    /// Expires with its function, whose address another may then have.
    std::weak_ptr<const Variant> variant;
    SmallVector<int64_t, kMaxWords> values;
  };
  Entry &getEntry(const Key &key);

  static constexpr unsigned kIndexBits = 5;
  std::array<Entry, 1 << kIndexBits> entries;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_RECENTCALLS_H

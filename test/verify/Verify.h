//===- Verify.h - The parts of elemops-verify -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_VERIFY_VERIFY_H
#define ELEMOPS_TEST_VERIFY_VERIFY_H

#include "ElemOps/Runtime/Program.h"

#include "llvm/Support/FormatVariadic.h"

#include <chrono>

namespace elemops::verify {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::SmallVector;
using llvm::StringRef;

/// Unwraps what the tool cannot go on without.
inline const llvm::ExitOnError must("elemops-verify: ");

/// Arrays with this stride are too sparse for vectors, so their kernels run the
/// arithmetic of a tail on every element.
constexpr int64_t kScalarStride = 9;

struct Options {
  bool isFull = false;
  uint64_t seed = 0;
  unsigned numJobs = 1;
  /// Empty for the defaults.
  std::vector<DeviceKind> devices;
  /// Selects the sweeps whose names contain it.
  std::string filter;
  /// How many random cases to run. Idioms take a quarter as many seeds.
  uint64_t count = 0;
  /// How many of them may fail before the rest are dropped.
  size_t maxFailures = 1;
};

/// Each returns whether all results were right.
bool runSweeps(const Options &options);
bool runRandomCases(const Options &options);
bool runIdioms(const Options &options);
bool runLargeArrays(const Options &options);

StringRef getName(DeviceKind kind);

/// The devices that the user chose, or else `defaults` and any GPU.
SmallVector<Device *> openDevices(const Options &options,
                                  ArrayRef<DeviceKind> defaults);

/// Prints a line at once, after the time since the start. Thread-safe.
void report(const llvm::Twine &line);

/// Runs `work` on up to `numThreads` threads, and waits for them.
void runOnThreads(unsigned numThreads, llvm::function_ref<void()> work);

/// SplitMix64, which is cheap to seed and the same on every platform.
class Random {
public:
  explicit Random(uint64_t seed, uint64_t stream = 0) : state(seed) {
    state = (*this)() + stream;
    state = (*this)();
  }

  uint64_t operator()() {
    uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>((*this)() % (high - low + 1));
  }
  bool chance(int percent) { return between(0, 99) < percent; }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return pickFrom(ArrayRef(options));
  }
  auto pickFrom(const auto &options) {
    return options[between(0, std::ssize(options) - 1)];
  }

private:
  uint64_t state;
};

} // namespace elemops::verify

#endif // ELEMOPS_TEST_VERIFY_VERIFY_H

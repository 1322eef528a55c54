//===- Call.h - One call of a function on a device ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_CALL_H
#define ELEMOPS_LIB_RUNTIME_CALL_CALL_H

#include "Call/RecentCalls.h"
#include "Call/Schedule.h"
#include "Call/Temporaries.h"

namespace elemops {

/// Carries a call from its arrays to its launches. Each thread reuses one,
/// whose vectors soon stop growing.
class Call {
public:
  static Call &getForThisThread();

  /// `Program::call`.
  Error make(Function &function, Device &device, CallArrays arrays,
             Stream stream);

  /// `Program::inferResults`.
  Expected<SmallVector<Array, 2>> inferResults(Function &function,
                                               ArrayRef<Array> arguments);

  /// Checks the arrays, apart from their places, and schedules the launches.
  Error prepare(Function &function, Device &device, CallArrays arrays);

  /// Any one of these may follow `prepare` once.
  std::vector<Access> listAccesses();
  std::string explain();
  Expected<std::string> emit();

  Schedule schedule;

private:
  auto getAllLaunches() {
    return llvm::concat<Launch>(schedule.snapshots, schedule.launches);
  }
  Error run(Stream stream, const CallKey &key);
  Error placeBuffers(Stream stream);
  layout::Plan plan(const Launch &launch);
  /// Remembers the launch under `key` if it is all that the call does.
  Error start(const Launch &launch, Stream stream, const CallKey &key);
  std::string getBufferName(int64_t buffer) const;

  Function *function = nullptr;
  Device *device = nullptr;
  Backend *backend = nullptr;
  CallArrays arrays;

  BoundLaunch bound;
  TemporaryPacker packer;
  /// The allocation that holds them all, or null.
  void *temporaries = nullptr;
  RecentCalls<RepeatableCall> recentLaunches;
  RecentCalls<SmallVector<Array, 2>> recentResults;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_CALL_H

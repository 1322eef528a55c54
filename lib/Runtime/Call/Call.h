//===- Call.h - One call of a function on a device ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_CALL_H
#define ELEMOPS_LIB_RUNTIME_CALL_CALL_H

#include "Call/RecentCalls.h"
#include "Call/Schedule.h"

namespace elemops {

/// Carries a call from its arrays to its launches. Each thread reuses one,
/// whose vectors soon stop growing.
class Call {
public:
  static Call &getForThisThread();

  /// `Program::call`.
  Error make(Function &function, Device &device, CallArrays arrays,
             Stream stream);

  /// Checks the arrays, apart from their places, and schedules the launches.
  Error prepare(Function &function, Device &device, CallArrays arrays);

  /// Either of these may follow `prepare` once.
  std::string explain();
  Expected<std::string> emit();

  Schedule schedule;

private:
  auto getAllLaunches() {
    return llvm::concat<Launch>(schedule.snapshots, schedule.launches);
  }
  Error run(Stream stream, const RecentCalls::Key &key);
  Error placeBuffers(Stream stream);
  Error freeTemporaries(Stream stream);
  /// Fills in `nest` for `launch`, and plans it.
  layout::Plan plan(const Launch &launch);
  void pushLauncherArguments(const Launch &launch);
  /// Remembers the launch under `key`, if there is one.
  Error start(const Launch &launch, Stream stream, const RecentCalls::Key *key);
  std::string getBufferName(int64_t buffer) const;

  Function *function = nullptr;
  Device *device = nullptr;
  Backend *backend = nullptr;
  CallArrays arrays;

  layout::Nest nest;
  HostCode::Frame frame;
  SmallVector<layout::Span, 0> gathered;
  SmallVector<void *, 0> temporaries;
  RecentCalls recent;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_CALL_H

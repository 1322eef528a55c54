//===- Temporaries.cpp - Packs a call's temporaries -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/Temporaries.h"

#include "Devices/Backend.h"

using namespace elemops;

/// Calls `visit(launch, buffer)` for each use of a temporary, in the order of
/// the launches, which are numbered from 1.
template <typename Visitor>
static void forEachUse(Schedule &schedule, Visitor visit) {
  size_t number = 0;
  auto use = [&](int64_t buffer) {
    if (schedule.buffers[buffer].kind == Storage::Temporary)
      visit(number, buffer);
  };
  for (const Launch &launch :
       llvm::concat<Launch>(schedule.snapshots, schedule.launches)) {
    ++number;
    for (unsigned i = 0; i < launch.kernel->operandBytes.size(); ++i)
      use(schedule.getOperand(launch, i).buffer());
    schedule.forEachCapture(launch,
                            [&](ArrayRef<int64_t> capture, bool isBuffer) {
                              if (isBuffer)
                                use(capture.front());
                            });
  }
}

int64_t TemporaryPacker::reserve(int64_t size, size_t lastLaunch) {
  int64_t begin = 0;
  Slot *next = slots.begin();
  for (; next != slots.end() && next->bytes.begin - begin < size; ++next)
    begin = llvm::alignTo(next->bytes.end, kBufferAlignment);
  slots.insert(next, {{begin, begin + size}, lastLaunch});
  return begin;
}

Expected<int64_t> TemporaryPacker::pack(Schedule &schedule) {
  if (llvm::none_of(schedule.buffers, [](const Storage &buffer) {
        return buffer.kind == Storage::Temporary;
      }))
    return 0;
  lastLaunches.assign(schedule.buffers.size(), 0);
  forEachUse(schedule, [&](size_t launch, int64_t buffer) {
    lastLaunches[buffer] = launch;
  });

  slots.clear();
  int64_t total = 0;
  forEachUse(schedule, [&](size_t launch, int64_t index) {
    size_t lastLaunch = std::exchange(lastLaunches[index], 0);
    if (lastLaunch == 0 || total > kMaxBytes)
      return;
    llvm::erase_if(slots,
                   [&](const Slot &slot) { return slot.lastLaunch < launch; });
    Storage &buffer = schedule.buffers[index];
    int64_t begin = reserve(buffer.extent.size(), lastLaunch);
    buffer.base = begin - buffer.extent.begin;
    total = std::max(total, begin + buffer.extent.size());
  });
  if (total > kMaxBytes)
    return makeError("the call's temporaries are too large for any memory");
  return total;
}

//===- Temporaries.h - Packs a call's temporaries -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_TEMPORARIES_H
#define ELEMOPS_LIB_RUNTIME_CALL_TEMPORARIES_H

#include "Call/Schedule.h"

namespace elemops {

/// Lays out a call's temporaries in one allocation, where those that are not in
/// use at the same time share bytes. A call that runs out of memory thus does
/// so before its first launch.
class TemporaryPacker {
public:
  /// Sets the base of each temporary as if the allocation were at address 0,
  /// and returns the allocation's size.
  Expected<int64_t> pack(Schedule &schedule);

private:
  struct Slot {
    layout::Span bytes;
    size_t lastLaunch;
  };
  /// Takes the lowest gap of `size` bytes, and returns where it starts.
  int64_t reserve(int64_t size, size_t lastLaunch);

  /// By buffer.
  SmallVector<size_t, 0> lastLaunches;
  /// The slots in use, in the order of their bytes.
  SmallVector<Slot, 0> slots;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_TEMPORARIES_H

//===- BoundLaunch.h - A launch with its arguments filled in --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_BOUNDLAUNCH_H
#define ELEMOPS_LIB_RUNTIME_CALL_BOUNDLAUNCH_H

#include "Call/Schedule.h"
#include "ElemOps/Layout/Planner.h"

namespace elemops {

/// A launch moves only by multiples of this many bytes, which keeps its plan. A
/// GPU's launcher peels to a cache line, so there it also keeps its grid.
constexpr int64_t getMoveUnit(bool isGPU) {
  return isGPU ? std::max<int64_t>(128, layout::kAddressPeriod)
               : layout::kAddressPeriod;
}

/// A planned nest and the registers of its launcher. It knows where addresses
/// and immediates went, so it can follow its arrays to other places.
class BoundLaunch {
public:
  /// Fills in `nest` for `launch`, and plans it.
  layout::Plan plan(Schedule &schedule, const Launch &launch,
                    layout::Target target);

  /// Follows `plan`. Lists the launcher's arguments, in the order that
  /// `specializeKernel` documents.
  void bind(Schedule &schedule, const Launch &launch);

  /// The arguments that `move` can change, which depend on the plan alone.
  ArrayRef<HostCode::Change> getMovableArguments() const { return movable; }

  /// Moves each of the call's arrays by its entry of `shifts`, a multiple of
  /// `getMoveUnit` bytes, and reads the immediates again.
  void move(ArrayRef<int64_t> shifts);

  /// Evaluates `launcher`, and starts `executable` as it says.
  Error start(const HostCode &launcher, const Executable &executable,
              Stream stream);

  layout::Nest nest;

private:
  /// A buffer, and the first of the registers that hold its address or value.
  struct Use {
    size_t buffer;
    Register first;
  };
  Register addMovable(int64_t value, unsigned stableBits);
  Use addPointers(int64_t buffer, int64_t address);
  void readImmediate(const layout::Operand &operand, Use use);

  int64_t moveUnit = 0;
  HostCode::Frame frame;
  SmallVector<layout::Span, 0> gathered;
  /// One for each operand that is not an index, and for each of `gathered`.
  SmallVector<Use, 4> operandUses, gatheredUses;
  SmallVector<HostCode::Change, 8> movable;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_BOUNDLAUNCH_H

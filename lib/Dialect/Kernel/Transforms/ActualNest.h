//===- ActualNest.h - A kernel's nest as run-time values ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_ACTUALNEST_H
#define ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_ACTUALNEST_H

#include "ElemOps/Analysis/Contiguity.h"
#include "ElemOps/Dialect/Kernel/Transforms/PlannedKernel.h"
#include "ElemOps/Support/Expr.h"

namespace mlir::elemops::kernel {

/// The sizes, strides and addresses that a kernel will really meet, as `i64`
/// host values, rearranged as the planner rearranged the likely ones.
class ActualNest {
public:
  ActualNest(ImplicitLocOpBuilder &builder, linalg::GenericOp kernel,
             ContiguityAnalysis &analysis,
             const ::elemops::layout::AxisMap &axes, unsigned rank);

  /// Whether the rearrangement is valid, and the strides are those of `plan`.
  Expr hasStridesOf(const ::elemops::layout::Plan &plan) const;
  /// Whether all that `plan` takes to be aligned is aligned as in `likely`.
  Expr hasAlignmentOf(const ::elemops::layout::Plan &plan,
                      const ::elemops::layout::Nest &likely) const;

  SmallVector<PlannedOperand> buildOperands() const;

private:
  struct Operand {
    ::elemops::layout::Role role;
    int64_t elementBytes = 1;
    /// The base buffer, or an immediate.
    Value value;
    /// The buffer that the analysis traced `value` to, and its alignment.
    Value origin;
    int64_t alignment = 1;
    Expr pointer, offset;
    SmallVector<Expr> strides;
  };

  Expr constant(int64_t value) const {
    return Expr::constant(builder, builder.getI64Type(), value);
  }
  void addOperand(OpOperand &operand, ContiguityAnalysis &analysis);
  void rearrange(const ::elemops::layout::AxisMap &axes, unsigned rank);
  Expr interleaves(const ::elemops::layout::Plan &plan, unsigned stream) const;

  ImplicitLocOpBuilder &builder;
  SmallVector<Expr> sizes;
  SmallVector<Operand, 0> operands;
  Expr canRearrange;
};

} // namespace mlir::elemops::kernel

#endif // ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_ACTUALNEST_H

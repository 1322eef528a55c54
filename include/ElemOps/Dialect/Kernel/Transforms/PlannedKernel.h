//===- PlannedKernel.h - A kernel, moved onto planned axes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PLANNEDKERNEL_H
#define ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PLANNEDKERNEL_H

#include "ElemOps/Layout/Plan.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::elemops::kernel {

/// The values that stand for one operand of a planned nest:
///
///   - an input or output: a memref;
///   - an index: its address and its strides, as indices;
///   - an immediate: its bits, as `i64`s with the lowest first.
using PlannedOperand = SmallVector<Value, 1>;

/// Builds a kernel with the body of `original` and with `plan` attached.
/// `boxNumbers` are the `i64`s of the plan's box, and become its last inputs.
/// `captures` maps the host values that the body uses, where they differ.
void buildPlannedKernel(ImplicitLocOpBuilder &builder,
                        linalg::GenericOp original,
                        ::elemops::layout::Plan plan,
                        ArrayRef<PlannedOperand> operands,
                        ValueRange boxNumbers, IRMapping captures = {});

} // namespace mlir::elemops::kernel

#endif // ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PLANNEDKERNEL_H

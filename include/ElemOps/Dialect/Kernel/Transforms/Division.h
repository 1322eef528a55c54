//===- Division.h - Expansion of total division ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_KERNEL_TRANSFORMS_DIVISION_H
#define ELEMOPS_DIALECT_KERNEL_TRANSFORMS_DIVISION_H

#include "ElemOps/Dialect/Kernel/IR/Kernel.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::elemops::kernel {

enum class DivisionTarget {
  /// Guarded `arith.divui`, for compilers that choose their own strategy.
  Portable,
  CPU,
  NVVM,
};

/// Replaces `op` by branch-free arithmetic.
void expandDivision(RewriterBase &rewriter, DivModOp op, DivisionTarget target);

} // namespace mlir::elemops::kernel

#endif // ELEMOPS_DIALECT_KERNEL_TRANSFORMS_DIVISION_H

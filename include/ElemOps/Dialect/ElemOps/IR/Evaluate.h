//===- Evaluate.h - What each op does to whole tensors --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_EVALUATE_H
#define ELEMOPS_DIALECT_ELEMOPS_IR_EVALUATE_H

#include "ElemOps/Dialect/ElemOps/IR/Array.h"
#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"

namespace mlir::elemops {

/// Computes the results of `op` from its tensor operands and the values of its
/// `index` operands. Fails on a shape error or for lack of memory.
llvm::Expected<SmallVector<Array, 1>> evaluate(TensorOpInterface op,
                                               ArrayRef<Array> operands,
                                               ArrayRef<int64_t> extents);

/// Fails unless a value of `type` may have `shape`.
llvm::Error checkShape(ArrayRef<int64_t> shape, Type type);

} // namespace mlir::elemops

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_EVALUATE_H

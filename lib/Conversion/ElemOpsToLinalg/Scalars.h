//===- Scalars.h - What each op means for one element ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All of it is branch-free `arith` and `math`, and none of it makes poison.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_SCALARS_H
#define ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_SCALARS_H

#include "ElemOps/Support/Expr.h"

namespace mlir::elemops {

/// Applies the elementwise `op` to signless elements of its operands.
SmallVector<Value> createScalarOp(Operation *op, ArrayRef<Expr> operands);

/// Casts `value`, a signless element of type `from`, to one of type `to`.
Expr createScalarCast(Expr value, Type from, Type to, bool saturate = false);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_SCALARS_H

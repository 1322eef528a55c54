//===- IndexArithmetic.h - Scalar arith ops, for extents ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_REFERENCE_INDEXARITHMETIC_H
#define ELEMOPS_LIB_REFERENCE_INDEXARITHMETIC_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace mlir::elemops::reference {

/// Computes an `arith` op whose operands and result are scalar integers or
/// indices.
llvm::Expected<APInt> evaluateArith(Operation *op, ArrayRef<APInt> operands);

} // namespace mlir::elemops::reference

#endif // ELEMOPS_LIB_REFERENCE_INDEXARITHMETIC_H

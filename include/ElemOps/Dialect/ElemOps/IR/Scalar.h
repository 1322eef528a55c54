//===- Scalar.h - What each op does to one element ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This is the definition of the elementwise ops that the folder and the
// interpreter share. An element of any type is an `APInt` of its bits.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_SCALAR_H
#define ELEMOPS_DIALECT_ELEMOPS_IR_SCALAR_H

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"

#include <functional>

namespace mlir::elemops {

using ScalarFunction = std::function<APInt(ArrayRef<APInt> operands)>;

/// Returns the function that gives an element of `result`, which an elementwise
/// op defines. It ignores the promises `nonzero` and `inrange`.
ScalarFunction getScalarFunction(OpResult result);

/// Returns the function of `cast` between two element types.
ScalarFunction getCastFunction(Type from, Type to, bool saturate = false);

} // namespace mlir::elemops

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_SCALAR_H

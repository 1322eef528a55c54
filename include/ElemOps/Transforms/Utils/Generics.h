//===- Generics.h - Builders of parallel loops ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TRANSFORMS_UTILS_GENERICS_H
#define ELEMOPS_TRANSFORMS_UTILS_GENERICS_H

#include "ElemOps/Transforms/Utils/ShapeValues.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::elemops {

/// Computes one point's results from its indices and its inputs' elements.
using PointBuilder = function_ref<SmallVector<Value>(
    FoldingBuilder &builder, ArrayRef<Value> indices, ValueRange inputs)>;

/// Returns a parallel `linalg.generic` that fills `outputs`, point by point.
linalg::GenericOp createGeneric(FoldingBuilder &builder, ValueRange outputs,
                                PointBuilder buildPoint, ValueRange inputs = {},
                                ArrayRef<AffineMap> inputMaps = {});

Value createEmpty(FoldingBuilder &builder, Type type,
                  ArrayRef<OpFoldResult> extents);

/// Reads one element of a tensor or a memref.
Value createRead(FoldingBuilder &builder, Value source, ValueRange indices);

/// Returns a new tensor of `type` with the contents of a tensor or a memref.
Value createCopy(FoldingBuilder &builder, Value source, Type type,
                 ArrayRef<OpFoldResult> extents);

} // namespace mlir::elemops

#endif // ELEMOPS_TRANSFORMS_UTILS_GENERICS_H

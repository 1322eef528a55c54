//===- Generics.cpp - Builders of parallel loops --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Transforms/Utils/Generics.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::elemops {

linalg::GenericOp createGeneric(FoldingBuilder &builder, ValueRange outputs,
                                PointBuilder buildPoint, ValueRange inputs,
                                ArrayRef<AffineMap> inputMaps) {
  auto type = cast<ShapedType>(outputs.front().getType());
  SmallVector<AffineMap> maps(inputMaps);
  maps.append(outputs.size(), builder.getMultiDimIdentityMap(type.getRank()));
  SmallVector<utils::IteratorType> iterators(type.getRank(),
                                             utils::IteratorType::parallel);
  return linalg::GenericOp::create(
      builder, isa<TensorType>(type) ? TypeRange(outputs) : TypeRange(), inputs,
      outputs, maps, iterators,
      [&](OpBuilder &nested, Location loc, ValueRange arguments) {
        FoldingBuilder body(loc, nested);
        SmallVector<Value> indices;
        for (int64_t axis : llvm::seq(type.getRank()))
          indices.push_back(linalg::IndexOp::create(body, axis));
        linalg::YieldOp::create(
            body,
            buildPoint(body, indices, arguments.take_front(inputs.size())));
      });
}

Value createEmpty(FoldingBuilder &builder, Type type,
                  ArrayRef<OpFoldResult> extents) {
  return tensor::EmptyOp::create(
      builder, type,
      getDynamicExtents(builder, cast<ShapedType>(type), extents));
}

Value createRead(FoldingBuilder &builder, Value source, ValueRange indices) {
  if (isa<TensorType>(source.getType()))
    return tensor::ExtractOp::create(builder, source, indices);
  return memref::LoadOp::create(builder, source, indices);
}

Value createCopy(FoldingBuilder &builder, Value source, Type type,
                 ArrayRef<OpFoldResult> extents) {
  return createGeneric(builder, createEmpty(builder, type, extents),
                       [&](FoldingBuilder &body, ArrayRef<Value> indices,
                           ValueRange) -> SmallVector<Value> {
                         return {createRead(body, source, indices)};
                       })
      .getResult(0);
}

} // namespace mlir::elemops

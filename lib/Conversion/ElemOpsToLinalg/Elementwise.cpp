//===- Elementwise.cpp - Lowering of ops that broadcast -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"
#include "Scalars.h"

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::elemops {

void Lowering::replaceByGeneric(Extents extents, PointBuilder buildPoint,
                                ValueRange inputs,
                                ArrayRef<AffineMap> inputMaps) {
  for (Type type : op->getResultTypes())
    extents = shapes.declared(type, std::move(extents));
  SmallVector<Value> outputs;
  for (Type type : op->getResultTypes())
    outputs.push_back(createEmpty(b, types.convertType(type), extents));
  rewriter.replaceOp(op,
                     createGeneric(b, outputs, buildPoint, inputs, inputMaps));
}

void Lowering::replaceByElements(
    Extents extents,
    function_ref<Value(FoldingBuilder &, ArrayRef<Value>)> buildElement) {
  replaceByGeneric(std::move(extents),
                   [&](FoldingBuilder &body, ArrayRef<Value> indices,
                       ValueRange) -> SmallVector<Value> {
                     return {buildElement(body, indices)};
                   });
}

namespace {

/// How a tensor is read when it is broadcast to a shape.
class BroadcastRead {
public:
  BroadcastRead(Lowering &lowering, Value tensor, ArrayRef<OpFoldResult> target)
      : tensor(tensor), rank(target.size()) {
    Extents extents = lowering.shapes.of(tensor);
    for (auto [extent, goal] :
         llvm::zip_equal(extents, target.take_back(extents.size())))
      isStretched.push_back(lowering.shapes.fills(extent, goal)
                                ? lowering.b.boolean(false)
                                : lowering.b(extent).eq(1));
  }

  /// The indexing map, unless it depends on whether a `?` is 1.
  std::optional<AffineMap> getMap() const {
    MLIRContext *context = tensor.getContext();
    SmallVector<AffineExpr> results;
    for (auto [axis, stretched] : llvm::enumerate(isStretched)) {
      if (!getConstantIntValue(stretched))
        return std::nullopt;
      results.push_back(
          isZeroInteger(stretched)
              ? getAffineDimExpr(rank - isStretched.size() + axis, context)
              : getAffineConstantExpr(0, context));
    }
    return AffineMap::get(rank, 0, results, context);
  }

  Value create(FoldingBuilder &body, ArrayRef<Value> indices) const {
    SmallVector<Value> position;
    for (auto [stretched, index] :
         llvm::zip_equal(isStretched, indices.take_back(isStretched.size())))
      position.push_back(body(stretched).select(body.index(0), body(index)));
    return createRead(body, tensor, position);
  }

private:
  Value tensor;
  size_t rank;
  /// For each of the tensor's axes, an `i1`.
  SmallVector<Value> isStretched;
};

/// Replaces the op by `compute` on the elements of `operands`, which are known
/// to broadcast to `extents`.
void lowerBroadcasting(
    Lowering &lowering, ValueRange operands, const Extents &extents,
    function_ref<SmallVector<Value>(ArrayRef<Expr>)> compute) {
  SmallVector<BroadcastRead> reads;
  SmallVector<Value> inputs;
  SmallVector<AffineMap> maps;
  for (Value operand : operands) {
    if (auto map = reads.emplace_back(lowering, operand, extents).getMap()) {
      inputs.push_back(operand);
      maps.push_back(*map);
    }
  }
  auto buildPoint = [&](FoldingBuilder &body, ArrayRef<Value> indices,
                        ValueRange mapped) {
    SmallVector<Expr> elements;
    auto next = mapped.begin();
    for (const BroadcastRead &read : reads)
      elements.push_back(
          body(read.getMap() ? *next++ : read.create(body, indices)));
    return compute(elements);
  };
  lowering.replaceByGeneric(extents, buildPoint, inputs, maps);
}

class ElementwisePattern
    : public OpInterfaceConversionPattern<ElementwiseOpInterface> {
public:
  ElementwisePattern(const TypeConverter &types, MLIRContext *context,
                     ShapeFacts &facts)
      : OpInterfaceConversionPattern(types, context), facts(facts) {}

  LogicalResult
  matchAndRewrite(ElementwiseOpInterface op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    Lowering lowering(rewriter, *getTypeConverter(), facts, op);
    lowerBroadcasting(
        lowering, operands, lowering.shapes.broadcast(operands),
        [&](ArrayRef<Expr> elements) { return createScalarOp(op, elements); });
    return success();
  }

private:
  ShapeFacts &facts;
};

void lowerCopy(Lowering &lowering, Value input, const Extents &extents) {
  lowerBroadcasting(lowering, input, extents, [](ArrayRef<Expr> elements) {
    return llvm::to_vector_of<Value>(elements);
  });
}

void lowerBroadcast(Lowering &lowering, BroadcastOp op,
                    BroadcastOp::Adaptor adaptor) {
  ShapeChecks &shapes = lowering.shapes;
  Extents extents = shapes.given(op.getStaticExtents(), adaptor.getExtents());
  shapes.requireBroadcastTo(shapes.of(adaptor.getInput()), extents);
  lowerCopy(lowering, adaptor.getInput(), extents);
}

void lowerConstant(Lowering &lowering, ConstantOp op, ConstantOp::Adaptor) {
  DenseElementsAttr value = op.getValue();
  lowering.rewriter.replaceOpWithNewOp<arith::ConstantOp>(
      op, value.bitcast(lowering.types.convertType(value.getElementType())));
}

/// The body reads the memref itself. That gives the generic a memory effect,
/// which holds it in its place among the stores.
void lowerLoad(Lowering &lowering, LoadOp, LoadOp::Adaptor adaptor) {
  lowering.replaceByElements(
      lowering.shapes.of(adaptor.getMemref()),
      [&](FoldingBuilder &body, ArrayRef<Value> indices) {
        return createRead(body, adaptor.getMemref(), indices);
      });
}

/// Returns `memref`, which `extents` broadcast to, with those of them that say
/// more than its own: a static extent, or a multiple of one.
Value adoptExtents(Lowering &lowering, Value memref, const Extents &extents) {
  Extents sizes = lowering.shapes.of(memref);
  bool changed = false;
  for (auto [size, extent] :
       llvm::zip(llvm::reverse(sizes), llvm::reverse(extents))) {
    if (isNeverOne(extent) && isa<Value>(size) && size != extent) {
      size = extent;
      changed = true;
    }
  }
  if (!changed)
    return memref;
  StridedView view = lowering.values.getView(memref);
  view.sizes = sizes;
  return view.create(lowering.b);
}

void lowerStore(Lowering &lowering, StoreOp op, StoreOp::Adaptor adaptor) {
  ShapeChecks &shapes = lowering.shapes;
  Extents extents = shapes.of(adaptor.getValue());
  shapes.requireBroadcastTo(extents, shapes.of(adaptor.getMemref()));
  Value output = adoptExtents(lowering, adaptor.getMemref(), extents);
  BroadcastRead read(lowering, adaptor.getValue(), shapes.of(output));
  createGeneric(lowering.b, output,
                [&](FoldingBuilder &body, ArrayRef<Value> indices,
                    ValueRange) -> SmallVector<Value> {
                  return {read.create(body, indices)};
                });
  lowering.rewriter.eraseOp(op);
}

void lowerCheckShape(Lowering &lowering, CheckShapeOp op,
                     CheckShapeOp::Adaptor) {
  lowering.rewriter.eraseOp(op);
}

void lowerTensorCast(Lowering &lowering, tensor::CastOp,
                     tensor::CastOp::Adaptor adaptor) {
  lowerCopy(lowering, adaptor.getSource(),
            lowering.shapes.of(adaptor.getSource()));
}

void lowerDim(Lowering &lowering, tensor::DimOp op,
              tensor::DimOp::Adaptor adaptor) {
  OpFoldResult extent =
      lowering.shapes.of(adaptor.getSource())[*op.getConstantIndex()];
  lowering.rewriter.replaceOp(op, Value(lowering.b(extent)));
}

} // namespace

void populateElementwisePatterns(RewritePatternSet &patterns,
                                 const TypeConverter &types,
                                 ShapeFacts &facts) {
  patterns.add<ElementwisePattern>(types, patterns.getContext(), facts);
  addLowerings(patterns, types, facts, lowerBroadcast, lowerConstant, lowerLoad,
               lowerStore, lowerCheckShape, lowerTensorCast, lowerDim);
}

} // namespace mlir::elemops

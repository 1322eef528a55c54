//===- ShapeValues.cpp - Extents and strides as values --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Transforms/Utils/ShapeValues.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace mlir::elemops {

//===----------------------------------------------------------------------===//
// StridedView
//===----------------------------------------------------------------------===//

Value StridedView::create(FoldingBuilder &builder) const {
  // Types take no negative size or offset. Those arise only in a view that is
  // empty, or that an assertion keeps from being used.
  auto toOperand = [&](OpFoldResult value) -> OpFoldResult {
    std::optional<int64_t> constant = getConstantIntValue(value);
    if (constant && *constant >= 0)
      return builder.getIndexAttr(*constant);
    return Value(builder(value));
  };
  OpFoldResult start = toOperand(offset);
  Extents shape = llvm::map_to_vector(sizes, toOperand);
  SmallVector<OpFoldResult> steps = strides;
  // The stride that means `?` to a type is too long for a second element.
  for (OpFoldResult &step : steps)
    if (std::optional<int64_t> constant = getConstantIntValue(step))
      step =
          builder.getIndexAttr(ShapedType::isStatic(*constant) ? *constant : 0);

  auto layout = StridedLayoutAttr::get(builder.getContext(),
                                       decomposeMixedValues(start).first[0],
                                       decomposeMixedValues(steps).first);
  auto baseType = cast<MemRefType>(base.getType());
  auto type = MemRefType::get(decomposeMixedValues(shape).first,
                              baseType.getElementType(), layout,
                              baseType.getMemorySpace());
  if (layout.getOffset() == 0 && type.hasStaticShape())
    type = type.canonicalizeStridedLayout();
  return memref::ReinterpretCastOp::create(builder, type, base, start, shape,
                                           steps);
}

std::pair<Expr, Expr> StridedView::createSpan(FoldingBuilder &builder) const {
  Expr begin = builder(offset);
  Expr end = begin + 1;
  for (auto [size, stride] : llvm::zip_equal(sizes, strides)) {
    Expr last = builder(size).signedMax(1) - 1;
    begin = begin + last * builder(stride).signedMin(0);
    end = end + last * builder(stride).signedMax(0);
  }
  return {begin, end};
}

//===----------------------------------------------------------------------===//
// ShapeValues
//===----------------------------------------------------------------------===//

/// Returns a ranked value that `shaped` takes its shape from, if there is one.
static Value getShapeSource(Value shaped) {
  Operation *op = shaped.getDefiningOp();
  if (auto generic = dyn_cast_if_present<linalg::GenericOp>(op))
    return generic.getTiedOpOperand(cast<OpResult>(shaped))->get();
  if (isa_and_present<tensor::CastOp, memref::CastOp, memref::AssumeAlignmentOp,
                      bufferization::ToTensorOp>(op) &&
      cast<ShapedType>(op->getOperand(0).getType()).hasRank())
    return op->getOperand(0);
  return {};
}

static FoldingBuilder getBuilderAfter(Value value) {
  FoldingBuilder builder(value.getLoc(), value.getContext());
  builder.setInsertionPointAfterValue(value);
  return builder;
}

OpFoldResult ShapeValues::getExtent(Value shaped, int64_t axis) {
  auto isDynamic = [&] {
    return cast<ShapedType>(shaped.getType()).isDynamicDim(axis);
  };
  while (isDynamic() && getShapeSource(shaped))
    shaped = getShapeSource(shaped);
  if (!isDynamic())
    return getAsIndexOpFoldResult(
        shaped.getContext(),
        cast<ShapedType>(shaped.getType()).getDimSize(axis));

  if (auto empty = shaped.getDefiningOp<tensor::EmptyOp>())
    return getName(empty.getDynamicSize(axis));
  if (auto alloc = shaped.getDefiningOp<memref::AllocOp>())
    return getName(alloc.getMixedSizes()[axis]);
  if (auto view = shaped.getDefiningOp<memref::ReinterpretCastOp>())
    return getName(view.getMixedSizes()[axis]);

  Value &dim = dims[{shaped, axis}];
  if (!dim) {
    FoldingBuilder builder = getBuilderAfter(shaped);
    if (isa<TensorType>(shaped.getType()))
      dim = tensor::DimOp::create(builder, shaped, axis);
    else
      dim = memref::DimOp::create(builder, shaped, axis);
  }
  return dim;
}

Extents ShapeValues::getExtents(Value shaped) {
  return llvm::map_to_vector(
      llvm::seq(cast<ShapedType>(shaped.getType()).getRank()),
      [&](int64_t axis) { return getExtent(shaped, axis); });
}

OpFoldResult ShapeValues::getName(OpFoldResult index) {
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return getAsIndexOpFoldResult(index.getContext(), *constant);
  auto dim = cast<Value>(index).getDefiningOp<ShapedDimOpInterface>();
  if (!dim)
    return index;
  auto type = cast<ShapedType>(dim.getShapedValue().getType());
  std::optional<int64_t> axis = getConstantIntValue(dim.getDimension());
  if (!axis || !type.hasRank() || *axis < 0 || *axis >= type.getRank())
    return index;
  return getExtent(dim.getShapedValue(), *axis);
}

static SmallVector<OpFoldResult>
createDenseStrides(FoldingBuilder &builder, ArrayRef<OpFoldResult> sizes) {
  SmallVector<OpFoldResult> strides(sizes.size());
  Expr stride = builder.index(1);
  for (size_t axis : llvm::reverse(llvm::seq(sizes.size()))) {
    strides[axis] = Value(stride);
    stride = stride * builder(sizes[axis]);
  }
  return strides;
}

StridedView ShapeValues::getView(Value memref) {
  if (auto known = views.find(memref); known != views.end())
    return known->second;

  auto type = cast<MemRefType>(memref.getType());
  auto [strides, offset] = type.getStridesAndOffset();
  FoldingBuilder builder = getBuilderAfter(memref);
  StridedView view{memref, {}, getExtents(memref), {}};
  // The extents may be read off `memref` too, and strides may depend on them.
  while (isa<arith::ConstantOp, memref::DimOp>(*builder.getInsertionPoint()))
    builder.setInsertionPointAfter(&*builder.getInsertionPoint());

  auto cast = memref.getDefiningOp<memref::CastOp>();
  if (auto op = memref.getDefiningOp<memref::ReinterpretCastOp>();
      op && isa<MemRefType>(op.getSource().getType())) {
    view.base = op.getSource();
    view.offset = op.getMixedOffsets().front();
    view.strides = op.getMixedStrides();
  } else if (type.getLayout().isIdentity()) {
    view.strides = createDenseStrides(builder, view.sizes);
  } else if (cast && isa<MemRefType>(cast.getSource().getType())) {
    StridedView source = getView(cast.getSource());
    view.base = source.base;
    view.offset = source.offset;
    view.strides = source.strides;
  } else {
    auto metadata = memref::ExtractStridedMetadataOp::create(builder, memref);
    view.offset = metadata.getOffset();
    view.strides = getAsOpFoldResult(metadata.getStrides());
  }

  if (ShapedType::isStatic(offset))
    view.offset = builder.getIndexAttr(offset);
  for (auto [value, stride] : llvm::zip_equal(view.strides, strides))
    if (ShapedType::isStatic(stride))
      value = builder.getIndexAttr(stride);
  return views[memref] = view;
}

ShapeValues::Sources ShapeValues::getSources(Value extent) {
  auto fresh = static_cast<unsigned>(sources.size());
  return sources.try_emplace(extent, Sources{fresh}).first->second;
}

ShapeValues::Sources ShapeValues::getSources(Value lhs, Value rhs) {
  Sources first = getSources(lhs);
  Sources all;
  std::ranges::set_union(first, getSources(rhs), std::back_inserter(all));
  return all;
}

bool ShapeValues::includesSources(Value whole, Value part) {
  Sources all = getSources(whole);
  return std::ranges::includes(all, getSources(part));
}

Value ShapeValues::createBroadcast(FoldingBuilder &builder, Value lhs,
                                   Value rhs) {
  Value extent = arith::SelectOp::create(builder, builder(lhs).eq(1), rhs, lhs);
  sources[extent] = getSources(lhs, rhs);
  return extent;
}

void ShapeValues::recordBroadcasts(Operation *root) {
  root->walk([&](arith::SelectOp select) {
    Value tested = matchIsOne(select.getCondition());
    if (!tested || tested != select.getFalseValue())
      return;
    auto lhs = dyn_cast<Value>(getName(tested));
    auto rhs = dyn_cast<Value>(getName(select.getTrueValue()));
    if (lhs && rhs)
      sources[select] = getSources(lhs, rhs);
  });
}

//===----------------------------------------------------------------------===//
// Free functions
//===----------------------------------------------------------------------===//

bool isNeverOne(OpFoldResult extent) {
  if (std::optional<int64_t> constant = getConstantIntValue(extent))
    return *constant != 1;
  auto product = cast<Value>(extent).getDefiningOp<arith::MulIOp>();
  return product && getConstantIntValue(product.getRhs()).value_or(1) > 1;
}

Value matchIsOne(Value condition) {
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  if (compare && compare.getPredicate() == arith::CmpIPredicate::eq &&
      compare.getLhs().getType().isIndex() && isOneInteger(compare.getRhs()))
    return compare.getLhs();
  return {};
}

SmallVector<Value> getDynamicExtents(FoldingBuilder &builder, ShapedType type,
                                     ArrayRef<OpFoldResult> extents) {
  SmallVector<Value> values;
  for (auto [axis, extent] : llvm::enumerate(extents))
    if (type.isDynamicDim(axis))
      values.push_back(builder(extent));
  return values;
}

} // namespace mlir::elemops

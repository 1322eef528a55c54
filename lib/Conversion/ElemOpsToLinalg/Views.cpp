//===- Views.cpp - Lowering of index arithmetic ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"
#include "Scalars.h"

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::elemops {

static void lowerIota(Lowering &lowering, IotaOp op, IotaOp::Adaptor adaptor) {
  lowering.replaceByElements(
      lowering.shapes.given(op.getStaticExtents(), adaptor.getExtents()),
      [&](FoldingBuilder &body, ArrayRef<Value> indices) {
        Type i64 = body.getI64Type();
        return createScalarCast(body(indices[op.getAxis()]).resize(i64), i64,
                                op.getType().getElementType());
      });
}

static void lowerPermute(Lowering &lowering, PermuteOp op,
                         PermuteOp::Adaptor adaptor) {
  ArrayRef<int64_t> order = op.getPermutation();
  lowering.replaceByElements(
      applyPermutation(lowering.shapes.of(adaptor.getInput()), order),
      [&](FoldingBuilder &body, ArrayRef<Value> indices) {
        return createRead(
            body, adaptor.getInput(),
            applyPermutation(indices, invertPermutationVector(order)));
      });
}

static void lowerStack(Lowering &lowering, StackOp op,
                       StackOp::Adaptor adaptor) {
  ValueRange inputs = adaptor.getInputs();
  Extents extents = lowering.shapes.common(inputs);
  extents.insert(extents.begin() + op.getAxis(),
                 lowering.b.getIndexAttr(inputs.size()));
  lowering.replaceByElements(extents, [&](FoldingBuilder &body,
                                          ArrayRef<Value> indices) {
    SmallVector<Value> position(indices);
    position.erase(position.begin() + op.getAxis());
    Expr result = body(createRead(body, inputs.front(), position));
    for (auto [which, input] : llvm::drop_begin(llvm::enumerate(inputs))) {
      Expr chosen = body(indices[op.getAxis()]).eq(which);
      result = chosen.select(body(createRead(body, input, position)), result);
    }
    return result;
  });
}

//===----------------------------------------------------------------------===//
// slice
//===----------------------------------------------------------------------===//

/// The first position that `subscript` picks, as a value plus a constant. It is
/// clamped only where that matters to a slice that is not empty, so that the
/// constant shows in the offset of a view.
static std::pair<OpFoldResult, int64_t>
getFirst(FoldingBuilder &b, const Subscript &subscript, OpFoldResult extent) {
  bool backward = subscript.step < 0;
  int64_t start = subscript.start.value_or(backward ? -1 : 0);
  if (subscript.kind == Subscript::Kind::Range && backward != (start < 0))
    return {reifyFirst(b, b.getLoc(), subscript, extent), 0};
  return {start < 0 ? extent : b.getIndexAttr(0), start};
}

static void lowerSlice(Lowering &lowering, SliceOp op,
                       SliceOp::Adaptor adaptor) {
  struct SourceAxis {
    std::pair<OpFoldResult, int64_t> first;
    int64_t step;
    /// The result's axis that walks it, if any.
    std::optional<size_t> loop;
  };
  FoldingBuilder &b = lowering.b;
  Extents source = lowering.shapes.of(adaptor.getInput());
  SmallVector<SourceAxis> axes;
  Extents extents;
  for (const Subscript &subscript : op.getSubscripts()) {
    if (subscript.kind == Subscript::Kind::NewAxis) {
      extents.push_back(b.getIndexAttr(1));
      continue;
    }
    OpFoldResult extent = source[axes.size()];
    SourceAxis axis{getFirst(b, subscript, extent), subscript.step, {}};
    if (subscript.kind == Subscript::Kind::Index) {
      int64_t index = *subscript.start;
      lowering.shapes.require(
          b.index(index < 0 ? ~index : index).signedLt(b(extent)),
          "index " + Twine(index) + " is outside axis " + Twine(axes.size()));
    } else {
      axis.loop = extents.size();
      extents.push_back(lowering.values.getName(
          reifyCount(b, b.getLoc(), subscript, extent)));
    }
    axes.push_back(axis);
  }

  lowering.replaceByElements(extents, [&](FoldingBuilder &body,
                                          ArrayRef<Value> indices) {
    SmallVector<Value> position;
    for (auto [first, step, loop] : axes) {
      Expr index = body(first.first) + first.second;
      position.push_back(loop ? index + body(indices[*loop]) * step : index);
    }
    return createRead(body, adaptor.getInput(), position);
  });
}

//===----------------------------------------------------------------------===//
// reshape and bitcast
//===----------------------------------------------------------------------===//

/// Returns the position in `from` that has the same row-major rank as `indices`
/// has in `to`.
static SmallVector<Value> convertIndices(FoldingBuilder &body,
                                         ArrayRef<Value> indices,
                                         ArrayRef<OpFoldResult> to,
                                         ArrayRef<OpFoldResult> from) {
  // Axes that both shapes begin or end with keep their index.
  SmallVector<Value> position(from.size(), body.index(0));
  MutableArrayRef<Value> rest = position;
  while (!from.empty() && !to.empty() && from.front() == to.front()) {
    rest.consume_front() = indices.consume_front();
    from.consume_front();
    to.consume_front();
  }
  while (!from.empty() && !to.empty() && from.back() == to.back()) {
    rest.consume_back() = indices.consume_back();
    from.consume_back();
    to.consume_back();
  }

  Expr flat = body.index(0);
  for (auto [index, extent] : llvm::zip_equal(indices, to))
    flat = flat * body(extent) + body(index);
  while (!from.empty()) {
    OpFoldResult extent = from.consume_back();
    if (llvm::all_of(from, isOneInteger)) {
      rest.back() = flat;
      break;
    }
    rest.consume_back() = flat.apply<arith::RemUIOp>(body(extent));
    flat = flat / body(extent);
  }
  return position;
}

static void lowerReshape(Lowering &lowering, ReshapeOp op,
                         ReshapeOp::Adaptor adaptor) {
  ShapeChecks &shapes = lowering.shapes;
  Extents source = shapes.of(adaptor.getInput());
  Extents extents = shapes.declared(
      op.getType(), shapes.reshape(source, shapes.given(op.getStaticExtents(),
                                                        adaptor.getExtents())));
  lowering.replaceByElements(
      extents, [&](FoldingBuilder &body, ArrayRef<Value> indices) {
        return createRead(body, adaptor.getInput(),
                          convertIndices(body, indices, extents, source));
      });
}

static Expr readBits(FoldingBuilder &body, Value tensor, ValueRange indices) {
  Expr element = body(createRead(body, tensor, indices));
  return element.reinterpret(body.getIntegerType(element.width()));
}

/// Joins neighbours along the last axis into an integer of `width` bits.
static Expr readJoined(FoldingBuilder &body, Value tensor,
                       ArrayRef<Value> indices, unsigned width) {
  unsigned partWidth = getElementWidth(tensor.getType());
  unsigned numParts = width / partWidth;
  Expr first = body(indices.back()) * numParts;
  Expr bits = Expr::constant(body, body.getIntegerType(width), 0);
  SmallVector<Value> position(indices);
  for (unsigned part : llvm::seq(numParts)) {
    position.back() = first + part;
    bits = bits | (readBits(body, tensor, position).resize(width)
                   << (part * partWidth));
  }
  return bits;
}

/// Takes `width` bits out of a wider element.
static Expr readPart(FoldingBuilder &body, Value tensor,
                     ArrayRef<Value> indices, unsigned width) {
  unsigned numParts = getElementWidth(tensor.getType()) / width;
  SmallVector<Value> position(indices);
  position.back() = body(indices.back()) / numParts;
  Expr whole = readBits(body, tensor, position);
  Expr shift = body(indices.back()).apply<arith::RemUIOp>(numParts) * width;
  return (whole >> shift.resize(whole.elementType())).resize(width);
}

static void lowerBitcast(Lowering &lowering, BitcastOp op,
                         BitcastOp::Adaptor adaptor) {
  Value input = adaptor.getInput();
  unsigned from = getElementWidth(input.getType());
  unsigned to = getElementWidth(op.getType());
  Extents extents = lowering.shapes.of(input);
  if (from != to)
    extents.back() = lowering.shapes.rescale(
        extents.back(), std::max(from / to, 1U), std::max(to / from, 1U));

  Type type = lowering.types.convertType(op.getType().getElementType());
  lowering.replaceByElements(
      extents, [&](FoldingBuilder &body, ArrayRef<Value> indices) {
        Expr bits = from == to  ? readBits(body, input, indices)
                    : from < to ? readJoined(body, input, indices, to)
                                : readPart(body, input, indices, to);
        return bits.reinterpret(type);
      });
}

void populateViewPatterns(RewritePatternSet &patterns,
                          const TypeConverter &types, ShapeFacts &facts) {
  addLowerings(patterns, types, facts, lowerIota, lowerPermute, lowerStack,
               lowerSlice, lowerReshape, lowerBitcast);
}

} // namespace mlir::elemops

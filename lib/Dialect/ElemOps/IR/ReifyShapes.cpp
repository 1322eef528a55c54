//===- ReifyShapes.cpp - The shape rules as index arithmetic --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The ops built here give a result's extents where its shape rule holds. They
// do not check the rule, and never trap where it fails.
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops;

using Extents = SmallVector<OpFoldResult>;

namespace {
/// Builds `arith` on `index`, folding as it goes.
struct IndexBuilder {
  OpBuilder &builder;
  Location loc;

  OpFoldResult constant(int64_t value) { return builder.getIndexAttr(value); }

  Value materialize(OpFoldResult value) {
    return getValueOrCreateConstantIndexOp(builder, loc, value);
  }

  template <typename Op>
  OpFoldResult apply(OpFoldResult lhs, OpFoldResult rhs) {
    Value left = materialize(lhs);
    return getAsOpFoldResult(
        builder.createOrFold<Op>(loc, left, materialize(rhs)));
  }

  OpFoldResult product(ArrayRef<OpFoldResult> factors) {
    OpFoldResult result = constant(1);
    for (OpFoldResult factor : factors)
      result = apply<arith::MulIOp>(result, factor);
    return result;
  }

  Extents getExtents(Value tensor) {
    return tensor::getMixedSizes(builder, loc, tensor);
  }

  OpFoldResult broadcast(OpFoldResult lhs, OpFoldResult rhs) {
    if (lhs == rhs || isOneInteger(rhs))
      return lhs;
    if (isOneInteger(lhs) || isa<Attribute>(rhs))
      return rhs;
    if (isa<Attribute>(lhs))
      return lhs;
    Value isOne =
        arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq,
                              materialize(lhs), materialize(constant(1)));
    return arith::SelectOp::create(builder, loc, isOne, materialize(rhs),
                                   materialize(lhs))
        .getResult();
  }

  /// The last position if `step` is negative, else the place after it.
  OpFoldResult getUpperEnd(OpFoldResult extent, int64_t step) {
    return step < 0 ? apply<arith::SubIOp>(extent, constant(1)) : extent;
  }

  OpFoldResult clampBound(int64_t bound, OpFoldResult extent, int64_t step) {
    if (bound >= 0)
      return apply<arith::MinSIOp>(getUpperEnd(extent, step), constant(bound));
    return apply<arith::MaxSIOp>(apply<arith::AddIOp>(extent, constant(bound)),
                                 constant(step < 0 ? -1 : 0));
  }
};
} // namespace

OpFoldResult elemops::reifyFirst(OpBuilder &builder, Location loc,
                                 const Subscript &subscript,
                                 OpFoldResult extent) {
  IndexBuilder b{builder, loc};
  if (std::optional<int64_t> known = getConstantIntValue(extent))
    return b.constant(subscript.getFirst(*known));
  if (!subscript.start)
    return subscript.step < 0 ? b.getUpperEnd(extent, subscript.step)
                              : b.constant(0);
  int64_t start = *subscript.start;
  if (subscript.kind == Subscript::Kind::Range)
    return b.clampBound(start, extent, subscript.step);
  return start < 0 ? b.apply<arith::AddIOp>(extent, b.constant(start))
                   : b.constant(start);
}

OpFoldResult elemops::reifyCount(OpBuilder &builder, Location loc,
                                 const Subscript &subscript,
                                 OpFoldResult extent) {
  IndexBuilder b{builder, loc};
  if (std::optional<int64_t> known = getConstantIntValue(extent))
    return b.constant(subscript.getCount(*known));

  int64_t step = subscript.step;
  OpFoldResult span = extent;
  if (subscript.start || subscript.stop) {
    OpFoldResult first = reifyFirst(builder, loc, subscript, extent);
    OpFoldResult end = step < 0 ? b.constant(-1) : extent;
    if (subscript.stop)
      end = b.clampBound(*subscript.stop, extent, step);
    if (step < 0)
      std::swap(first, end);
    span = b.apply<arith::MaxSIOp>(b.apply<arith::SubIOp>(end, first),
                                   b.constant(0));
  }
  // No axis is long enough to tell a larger stride from this one, whose sum
  // with the span cannot overflow.
  constexpr int64_t kMaxStride = int64_t{1} << 62;
  int64_t stride = std::abs(std::clamp(step, -kMaxStride, kMaxStride));
  return b.apply<arith::DivSIOp>(
      b.apply<arith::AddIOp>(span, b.constant(stride - 1)), b.constant(stride));
}

static Extents reifyBroadcast(IndexBuilder &b, Operation *op) {
  Extents result(cast<ShapedType>(op->getResult(0).getType()).getRank(),
                 b.constant(1));
  for (Value operand : op->getOperands()) {
    Extents extents = b.getExtents(operand);
    for (auto [merged, extent] :
         llvm::zip(llvm::reverse(result), llvm::reverse(extents)))
      merged = b.broadcast(merged, extent);
  }
  return result;
}

static Extents reifyBitcast(IndexBuilder &b, BitcastOp op) {
  Extents extents = b.getExtents(op.getInput());
  unsigned from = getElementWidth(op.getInput().getType());
  unsigned to = getElementWidth(op.getType());
  if (from > to)
    extents.back() =
        b.apply<arith::MulIOp>(extents.back(), b.constant(from / to));
  else if (from < to)
    extents.back() =
        b.apply<arith::DivSIOp>(extents.back(), b.constant(to / from));
  return extents;
}

static Extents reifyReshape(IndexBuilder &b, ReshapeOp op) {
  Extents extents = op.getMixedExtents();
  for (auto [extent, fixed] : llvm::zip_equal(extents, op.getStaticExtents())) {
    if (fixed != -1)
      continue;
    extent = b.constant(1);
    OpFoldResult given =
        b.apply<arith::MaxSIOp>(b.product(extents), b.constant(1));
    extent =
        b.apply<arith::DivSIOp>(b.product(b.getExtents(op.getInput())), given);
  }
  return extents;
}

static Extents reifySlice(IndexBuilder &b, SliceOp op) {
  Extents input = b.getExtents(op.getInput());
  Extents result;
  size_t axis = 0;
  for (const Subscript &subscript : op.getSubscripts()) {
    if (subscript.kind == Subscript::Kind::NewAxis)
      result.push_back(b.constant(1));
    else if (subscript.kind == Subscript::Kind::Range)
      result.push_back(reifyCount(b.builder, b.loc, subscript, input[axis++]));
    else
      ++axis;
  }
  return result;
}

static Extents reifyStack(IndexBuilder &b, StackOp op) {
  Extents extents = b.getExtents(op.getInputs().front());
  extents.insert(extents.begin() + op.getAxis(),
                 b.constant(op.getInputs().size()));
  return extents;
}

/// The interface asks for an attribute exactly where a result's type is static.
static void conformToResults(IndexBuilder &b, Operation *op,
                             ArrayRef<OpFoldResult> extents,
                             ReifiedRankedShapedTypeDims &shapes) {
  for (const Shape &declared : getShapes(op->getResults())) {
    Extents &shape = shapes.emplace_back();
    for (auto [fixed, extent] : llvm::zip_equal(declared, extents))
      shape.push_back(ShapedType::isStatic(fixed) ? b.constant(fixed)
                                                  : b.materialize(extent));
  }
}

LogicalResult
elemops::detail::reifyResultShapes(Operation *op, OpBuilder &builder,
                                   ReifiedRankedShapedTypeDims &shapes) {
  IndexBuilder b{builder, op->getLoc()};
  Extents extents =
      TypeSwitch<Operation *, Extents>(op)
          .Case<IotaOp, BroadcastOp>(
              [](auto view) { return view.getMixedExtents(); })
          .Case([&](BitcastOp view) { return reifyBitcast(b, view); })
          .Case([&](ReshapeOp view) { return reifyReshape(b, view); })
          .Case([&](SliceOp view) { return reifySlice(b, view); })
          .Case([&](StackOp view) { return reifyStack(b, view); })
          .Case([&](PermuteOp view) {
            return applyPermutation(b.getExtents(view.getInput()),
                                    view.getPermutation());
          })
          .Default([&](Operation *) { return reifyBroadcast(b, op); });
  conformToResults(b, op, extents, shapes);
  return success();
}

LogicalResult LoadOp::reifyResultShapes(OpBuilder &builder,
                                        ReifiedRankedShapedTypeDims &shapes) {
  IndexBuilder b{builder, getLoc()};
  conformToResults(
      b, *this, memref::getMixedSizes(builder, getLoc(), getMemref()), shapes);
  return success();
}

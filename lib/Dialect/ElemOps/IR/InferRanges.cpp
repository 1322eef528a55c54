//===- InferRanges.cpp - Integer range inference --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A tensor's range bounds all its elements. Upstream's rules for `arith` assume
// that poison never arises, so these build on `llvm::ConstantRange` instead.
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/Ranges.h"
#include "ElemOps/Dialect/ElemOps/IR/Scalar.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops;
using llvm::ConstantRange;

/// The values from `min` up to and including `max`, wrapping if need be.
static ConstantRange between(const APInt &min, const APInt &max) {
  return ConstantRange::getNonEmpty(min, max + 1);
}

static ConstantRange::PreferredRangeType getPreference(Type type) {
  return isSigned(type) ? ConstantRange::Signed : ConstantRange::Unsigned;
}

static ConstantRange toRange(const ConstantIntRanges &ranges, Type type) {
  return between(ranges.smin(), ranges.smax())
      .intersectWith(between(ranges.umin(), ranges.umax()),
                     getPreference(type));
}

Bounds Bounds::get(const ConstantIntRanges &ranges, Type type) {
  if (isSigned(type))
    return {APSInt(ranges.smin(), false), APSInt(ranges.smax(), false)};
  return {APSInt(ranges.umin()), APSInt(ranges.umax())};
}

Bounds Bounds::get(Type type) {
  return get(ConstantIntRanges::maxRange(getElementWidth(type)), type);
}

bool Bounds::contains(const Bounds &other) const {
  return APSInt::compareValues(min, other.min) <= 0 &&
         APSInt::compareValues(other.max, max) <= 0;
}

namespace {
/// Infers the range of one integer result from those of integer operands.
class RangeInference {
public:
  RangeInference(OpResult result, ArrayRef<ConstantIntRanges> operands)
      : result(result), op(result.getOwner()), operands(operands),
        type(getElementTypeOrSelf(result)), width(getElementWidth(type)),
        sign(isSigned(type)) {}

  ConstantRange infer() const;

private:
  ConstantRange range(unsigned operand) const {
    return toRange(operands[operand], op->getOperand(operand).getType());
  }
  Bounds bounds(unsigned operand) const {
    return Bounds::get(operands[operand], op->getOperand(operand).getType());
  }
  APSInt constant(int64_t value) const {
    return APSInt(APInt(width, value, /*isSigned=*/true), !sign);
  }
  ConstantRange full() const { return ConstantRange::getFull(width); }
  ConstantRange join(const ConstantRange &a, const ConstantRange &b) const {
    return a.unionWith(b, getPreference(type));
  }

  ConstantRange joinOperands(unsigned first) const;
  ConstantRange atCorners(const Bounds &lhs, const Bounds &rhs) const;
  ConstantRange inferShl() const;
  ConstantRange inferShr() const;
  ConstantRange inferQuotient() const;
  ConstantRange inferRemainder() const;
  ConstantRange inferTruncRem() const;
  ConstantRange inferCmp(CmpPredicate predicate) const;
  ConstantRange inferCast(const ConstantRange &input, Type from) const;
  ConstantRange inferSaturatingCast() const;
  ConstantRange inferIota(IotaOp iota) const;

  OpResult result;
  Operation *op;
  ArrayRef<ConstantIntRanges> operands;
  Type type;
  unsigned width;
  bool sign;
};
} // namespace

ConstantRange RangeInference::joinOperands(unsigned first) const {
  ConstantRange joined = ConstantRange::getEmpty(width);
  for (unsigned operand = first; operand < operands.size(); ++operand)
    joined = join(joined, range(operand));
  return joined;
}

/// The range of an op that is monotonic in each operand within these bounds.
ConstantRange RangeInference::atCorners(const Bounds &lhs,
                                        const Bounds &rhs) const {
  ScalarFunction function = getScalarFunction(result);
  SmallVector<APSInt, 4> corners;
  for (const APSInt &a : {lhs.min, lhs.max})
    for (const APSInt &b : {rhs.min, rhs.max})
      corners.emplace_back(function({a, b}), !sign);
  return between(*llvm::min_element(corners), *llvm::max_element(corners));
}

ConstantRange RangeInference::inferShl() const {
  APInt one(width, 1);
  auto power = [&](const APInt &count) { return one.shl(count); };
  if (operands[1].umax().uge(width))
    return full();
  return range(0).multiply(
      between(power(operands[1].umin()), power(operands[1].umax())));
}

ConstantRange RangeInference::inferShr() const {
  // Read as unsigned, a larger count never shifts less.
  return atCorners(bounds(0),
                   {APSInt(operands[1].umin()), APSInt(operands[1].umax())});
}

ConstantRange RangeInference::inferQuotient() const {
  Bounds lhs = bounds(0);
  Bounds rhs = bounds(1);
  if (sign && lhs.min.isMinSignedValue() && rhs.contains(constant(-1)))
    return full();
  ConstantRange quotient = ConstantRange::getEmpty(width);
  if (rhs.contains(constant(0)))
    quotient = ConstantRange(constant(0));
  if (rhs.min < 0)
    quotient = join(quotient,
                    atCorners(lhs, {rhs.min, std::min(rhs.max, constant(-1))}));
  if (rhs.max > 0)
    quotient = join(quotient,
                    atCorners(lhs, {std::max(rhs.min, constant(1)), rhs.max}));
  return quotient;
}

ConstantRange RangeInference::inferRemainder() const {
  Bounds lhs = bounds(0);
  Bounds rhs = bounds(1);
  APSInt min = rhs.min < 0 ? rhs.min + constant(1) : constant(0);
  APSInt max = rhs.max > 0 ? rhs.max - constant(1) : constant(0);
  return between(min, lhs.min >= 0 ? std::min(max, lhs.max) : max);
}

ConstantRange RangeInference::inferTruncRem() const {
  return join(sign ? range(0).srem(range(1)) : range(0).urem(range(1)),
              ConstantRange(constant(0)));
}

ConstantRange RangeInference::inferCmp(CmpPredicate predicate) const {
  Bounds lhs = bounds(0);
  Bounds rhs = bounds(1);
  bool overlap = lhs.min <= rhs.max && rhs.min <= lhs.max;
  if (overlap &&
      llvm::is_contained({CmpPredicate::eq, CmpPredicate::ne}, predicate))
    return full();
  return atCorners(lhs, rhs);
}

ConstantRange RangeInference::inferCast(const ConstantRange &input,
                                        Type from) const {
  if (width > 1)
    return isSigned(from) ? input.sextOrTrunc(width) : input.zextOrTrunc(width);
  bool mayBeZero = input.contains(APInt::getZero(input.getBitWidth()));
  return mayBeZero ? full() : ConstantRange(APInt(1, 1));
}

ConstantRange RangeInference::inferSaturatingCast() const {
  ScalarFunction clamp = getScalarFunction(result);
  return between(clamp({bounds(0).min}), clamp({bounds(0).max}));
}

ConstantRange RangeInference::inferIota(IotaOp iota) const {
  int64_t extent = iota.getType().getDimSize(iota.getAxis());
  int64_t last = extent > 0 ? extent - 1 : std::numeric_limits<int64_t>::max();
  return inferCast(between(APInt(64, 0), APInt(64, last)),
                   IntegerType::get(iota.getContext(), 64));
}

ConstantRange RangeInference::infer() const {
  return TypeSwitch<Operation *, ConstantRange>(op)
      .Case([&](AndOp) { return range(0).binaryAnd(range(1)); })
      .Case([&](OrOp) { return range(0).binaryOr(range(1)); })
      .Case([&](XorOp) { return range(0).binaryXor(range(1)); })
      .Case([&](NotOp) { return range(0).binaryNot(); })
      .Case([&](ShlOp) { return inferShl(); })
      .Case([&](ShrOp) { return inferShr(); })
      .Case<PopcountOp, ClzOp, CtzOp>(
          [&](auto) { return between(APInt(width, 0), APInt(width, width)); })
      .Case<FloorDivOp, TruncDivOp, CeilDivOp>(
          [&](auto) { return inferQuotient(); })
      .Case([&](RemainderOp) { return inferRemainder(); })
      .Case([&](TruncRemOp) { return inferTruncRem(); })
      .Case([&](DivModOp divmod) {
        return result == divmod.getQuotient() ? inferQuotient()
                                              : inferRemainder();
      })
      .Case([&](AddOp) { return range(0).add(range(1)); })
      .Case([&](SubOp) { return range(0).sub(range(1)); })
      .Case([&](MulOp) { return range(0).multiply(range(1)); })
      .Case([&](NegOp) { return ConstantRange(constant(0)).sub(range(0)); })
      .Case([&](AbsOp) { return sign ? range(0).abs() : range(0); })
      .Case<MulHiOp, MinOp, MaxOp>(
          [&](auto) { return atCorners(bounds(0), bounds(1)); })
      .Case([&](CmpOp cmp) { return inferCmp(cmp.getPredicate()); })
      .Case([&](SelectOp) { return joinOperands(1); })
      .Case([&](CastOp cast) {
        return cast.getSaturate() && width > 1
                   ? inferSaturatingCast()
                   : inferCast(range(0), cast.getInput().getType());
      })
      .Case([&](BitcastOp bitcast) {
        bool sameWidth = getElementWidth(bitcast.getInput().getType()) == width;
        return sameWidth ? range(0) : full();
      })
      .Case([&](IotaOp iota) { return inferIota(iota); })
      .Case<BroadcastOp, ReshapeOp, PermuteOp, SliceOp>(
          [&](auto) { return range(0); })
      .Case([&](StackOp) { return joinOperands(0); })
      .Default([&](Operation *) { return full(); });
}

static bool hasFloatElements(Type type) {
  return isa<FloatType>(getElementTypeOrSelf(type));
}

static ConstantIntRanges getFullRanges(Type type) {
  return ConstantIntRanges::maxRange(
      ConstantIntRanges::getStorageBitwidth(type));
}

void elemops::detail::inferResultRanges(Operation *op,
                                        ArrayRef<ConstantIntRanges> operands,
                                        SetIntRangeFn setResultRange) {
  for (OpResult result : op->getResults()) {
    Type type = result.getType();
    if (hasFloatElements(type) ||
        llvm::any_of(op->getOperandTypes(), hasFloatElements)) {
      setResultRange(result, getFullRanges(type));
      continue;
    }
    ConstantRange range = RangeInference(result, operands).infer();
    setResultRange(result, {range.getUnsignedMin(), range.getUnsignedMax(),
                            range.getSignedMin(), range.getSignedMax()});
  }
}

void ConstantOp::inferResultRanges(ArrayRef<ConstantIntRanges>,
                                   SetIntRangeFn setResultRange) {
  auto elements = dyn_cast<DenseIntElementsAttr>(getValue());
  if (!elements || elements.empty())
    return setResultRange(getResult(), getFullRanges(getType()));
  auto ranges = ConstantIntRanges::constant(*elements.begin());
  if (!elements.isSplat())
    for (const APInt &element : elements)
      ranges = ranges.rangeUnion(ConstantIntRanges::constant(element));
  setResultRange(getResult(), ranges);
}

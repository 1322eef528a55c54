//===- Casts.cpp - Exact casts of one element -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Processors convert between integers of up to 64 bits and `f32` or `f64`, and
// from `f32` to the 16-bit floats. All other casts are composed of those. One
// that takes two steps first rounds to odd: it truncates, and sets the last bit
// if anything was lost. With two digits to spare, rounding that to the nearest
// gives what rounding the exact value would.
//
//===----------------------------------------------------------------------===//

#include "Scalars.h"

#include "ElemOps/Dialect/ElemOps/IR/Types.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/APSInt.h"

using namespace mlir;
using namespace mlir::elemops;

using llvm::APSInt;
using enum arith::CmpFPredicate;

static Expr compareFloats(arith::CmpFPredicate predicate, Expr lhs, Expr rhs) {
  return lhs.apply<arith::CmpFOp>(rhs, predicate);
}

static Expr getMagnitude(Expr value) {
  return value.cast<math::AbsFOp>(value.elementType());
}

static APSInt getMin(Type type) {
  return APSInt::getMinValue(getElementWidth(type), !isSigned(type));
}

static APSInt getMax(Type type) {
  return APSInt::getMaxValue(getElementWidth(type), !isSigned(type));
}

//===----------------------------------------------------------------------===//
// Integer to integer
//===----------------------------------------------------------------------===//

static Expr clampToType(Expr value, Type from, Type to) {
  if (APSInt::compareValues(getMin(from), getMin(to)) < 0)
    value =
        value.signedMax(value.literal(getMin(to).extOrTrunc(value.width())));
  if (APSInt::compareValues(getMax(from), getMax(to)) <= 0)
    return value;
  Expr limit = value.literal(getMax(to).extOrTrunc(value.width()));
  return isSigned(from) ? value.signedMin(limit) : value.min(limit);
}

//===----------------------------------------------------------------------===//
// Float to float
//===----------------------------------------------------------------------===//

static Expr roundToOddF32(Expr value) {
  Builder &types = value.getBuilder();
  Expr nearest = value.cast<arith::TruncFOp>(types.getF32Type());
  Expr back = nearest.cast<arith::ExtFOp>(value.elementType());
  Expr overshot = compareFloats(OGT, getMagnitude(back), getMagnitude(value));
  Expr inexact = compareFloats(ONE, back, value);
  Expr truncated =
      nearest.reinterpret(types.getI32Type()) - overshot.resize(32);
  return (truncated | inexact.resize(32)).reinterpret(types.getF32Type());
}

static Expr floatToFloat(Expr value, Type to) {
  if (value.elementType() != to && value.width() == 16)
    value = value.cast<arith::ExtFOp>(value.getBuilder().getF32Type());
  if (value.width() == 64 && getElementWidth(to) == 16)
    value = roundToOddF32(value);
  if (value.elementType() == to)
    return value;
  return value.width() < getElementWidth(to) ? value.cast<arith::ExtFOp>(to)
                                             : value.cast<arith::TruncFOp>(to);
}

//===----------------------------------------------------------------------===//
// Integer to float
//===----------------------------------------------------------------------===//

/// Converts by one instruction. Adding +0 changes no result, and LLVM drops it.
/// It keeps `arith`'s canonicalisation from merging this with a `truncf` that
/// follows, which would round once where the program rounds twice.
static Expr convertDirectly(Expr value, bool isSigned, Type to) {
  return (isSigned ? value.cast<arith::SIToFPOp>(to)
                   : value.cast<arith::UIToFPOp>(to)) +
         0;
}

/// Converts the leading `digits` bits of `value`, rounded to odd, and scales
/// the result by the bits that were dropped.
static Expr convertLeadingDigits(Expr value, bool isSigned, unsigned digits,
                                 FloatType to) {
  Expr magnitude = isSigned ? value.signedMax(-value) : value;
  Expr spare = value.literal(value.width() - digits);
  Expr zeros = magnitude.cast<math::CountLeadingZerosOp>(value.elementType());
  Expr dropped = spare - zeros.min(spare);
  Expr leading = magnitude >> dropped;
  Expr inexact = magnitude.ne(leading << dropped);
  leading = leading.resize(to.getWidth()) | inexact.resize(to.getWidth());

  int bias = APFloat::semanticsMaxExponent(to.getFloatSemantics());
  Expr exponent = dropped.resize(to.getWidth()) + bias;
  Expr scale = (exponent << (to.getFPMantissaWidth() - 1)).reinterpret(to);
  Expr result = leading.cast<arith::UIToFPOp>(to) * scale;
  return isSigned ? value.signedLt(0).select(-result, result) : result;
}

static Expr integerToFloat(Expr value, bool isSigned, Type to) {
  FloatType f32 = value.getBuilder().getF32Type();
  FloatType f64 = value.getBuilder().getF64Type();
  if (value.width() == 1) {
    Expr one = Expr::constant(value.getBuilder(), to, 1);
    return value.select(one, one.literal(0));
  }
  if (value.width() > 64) {
    unsigned digits = to == f64 ? 64 : f64.getFPMantissaWidth();
    value = convertLeadingDigits(value, isSigned, digits, f64);
  } else if (to.isBF16() && value.width() > f32.getFPMantissaWidth()) {
    value =
        convertLeadingDigits(value, isSigned, f32.getFPMantissaWidth(), f32);
  } else {
    // What `f32` has to round is far beyond the range of `f16`.
    value = convertDirectly(value, isSigned, to == f64 ? f64 : f32);
  }
  return floatToFloat(value, to);
}

//===----------------------------------------------------------------------===//
// Float to integer
//===----------------------------------------------------------------------===//

/// Truncates a value whose magnitude is below 2^128, half by half. Every step
/// is exact: neither half has more significant bits than `value`.
static Expr truncateTo128(Expr value, bool isSigned) {
  Type i64 = value.getBuilder().getI64Type();
  Expr magnitude = getMagnitude(value);
  Expr high =
      (magnitude * value.floatLiteral(0x1p-64)).cast<arith::FPToUIOp>(i64);
  Expr taken = high.cast<arith::UIToFPOp>(value.elementType()) *
               value.floatLiteral(0x1p64);
  Expr low = (magnitude - taken).cast<arith::FPToUIOp>(i64);
  Expr result = (high.resize(128) << 64) | low.resize(128);
  if (!isSigned)
    return result;
  return compareFloats(OLT, value, value.literal(0)).select(-result, result);
}

/// Truncates a value that `to` can hold.
static Expr truncate(Expr value, Type to) {
  unsigned width = getElementWidth(to);
  if (width > 64)
    return truncateTo128(value, isSigned(to));
  Type type = value.getBuilder().getIntegerType(std::max(width, 32U));
  return isSigned(to) || width < 32
             ? value.cast<arith::FPToSIOp>(type).resize(width)
             : value.cast<arith::FPToUIOp>(type);
}

static Expr floatToInteger(Expr value, Type to) {
  auto type = cast<FloatType>(value.elementType());
  auto roundTowardZero = [&](const APSInt &limit) {
    APFloat result(type.getFloatSemantics());
    APFloat::opStatus status =
        result.convertFromAPInt(limit, limit.isSigned(), APFloat::rmTowardZero);
    Value constant = arith::ConstantOp::create(value.getBuilder(),
                                               FloatAttr::get(type, result));
    return std::pair(value.wrap(constant), status == APFloat::opOK);
  };
  Expr lowest = roundTowardZero(getMin(to)).first;
  auto [highest, highestIsMax] = roundTowardZero(getMax(to));

  // The first clamp takes NaN to `lowest`, which is 0 for an unsigned type.
  Expr clamped = compareFloats(OGT, value, lowest).select(value, lowest);
  clamped = compareFloats(OLT, clamped, highest).select(clamped, highest);
  Expr result = truncate(clamped, to);
  if (!highestIsMax)
    result = compareFloats(OGT, value, highest)
                 .select(result.literal(getMax(to)), result);
  if (isSigned(to))
    result = compareFloats(UNO, value, value).select(result.literal(0), result);
  return result;
}

Expr mlir::elemops::createScalarCast(Expr value, Type from, Type to,
                                     bool saturate) {
  if (isFloat(to))
    return isFloat(from) ? floatToFloat(value, to)
                         : integerToFloat(value, isSigned(from), to);
  if (isFloat(from)) {
    if (value.width() == 16)
      value = floatToFloat(value, value.getBuilder().getF32Type());
    return isInteger(to) ? floatToInteger(value, to)
                         : compareFloats(UNE, value, value.literal(0));
  }
  if (!isInteger(to))
    return value.ne(0);
  if (saturate)
    value = clampToType(value, from, to);
  return value.resize(getElementWidth(to), isSigned(from));
}

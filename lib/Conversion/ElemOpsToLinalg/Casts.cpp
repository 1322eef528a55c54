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
using Predicate = arith::CmpIPredicate;
using FloatPredicate = arith::CmpFPredicate;

static unsigned widthOf(Value value) {
  return getElementWidth(value.getType());
}

static Value integerConstant(FoldingBuilder &b, const APInt &value) {
  return b.constant(
      b.getIntegerAttr(b.getIntegerType(value.getBitWidth()), value));
}

static Value floatLike(FoldingBuilder &b, Value like, double value) {
  return b.constant(b.getFloatAttr(like.getType(), value));
}

static Value compareFloats(FoldingBuilder &b, FloatPredicate predicate,
                           Value lhs, Value rhs) {
  return arith::CmpFOp::create(b, predicate, lhs, rhs);
}

static Value resize(FoldingBuilder &b, Value value, unsigned width,
                    bool isSigned = false) {
  return convertScalarToDtype(b, b.getLoc(), value, b.getIntegerType(width),
                              /*isUnsignedCast=*/!isSigned);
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

static Value clampToType(FoldingBuilder &b, Value value, Type from, Type to) {
  auto bound = [&](const APSInt &limit) {
    return integerConstant(b, limit.extOrTrunc(widthOf(value)));
  };
  if (APSInt::compareValues(getMin(from), getMin(to)) < 0)
    value = b.binary<arith::MaxSIOp>(value, bound(getMin(to)));
  if (APSInt::compareValues(getMax(from), getMax(to)) > 0)
    value = isSigned(from) ? b.binary<arith::MinSIOp>(value, bound(getMax(to)))
                           : b.binary<arith::MinUIOp>(value, bound(getMax(to)));
  return value;
}

//===----------------------------------------------------------------------===//
// Float to float
//===----------------------------------------------------------------------===//

static Value roundToOddF32(FoldingBuilder &b, Value value) {
  Value nearest = arith::TruncFOp::create(b, b.getF32Type(), value);
  Value back = arith::ExtFOp::create(b, value.getType(), nearest);
  Value magnitude = math::AbsFOp::create(b, value);
  Value overshot = compareFloats(b, FloatPredicate::OGT,
                                 math::AbsFOp::create(b, back), magnitude);
  Value inexact = compareFloats(b, FloatPredicate::ONE, back, value);
  Value bits = arith::BitcastOp::create(b, b.getI32Type(), nearest);
  bits = b.sub(bits, resize(b, overshot, 32));
  bits = b.either(bits, resize(b, inexact, 32));
  return arith::BitcastOp::create(b, b.getF32Type(), bits);
}

static Value floatToFloat(FoldingBuilder &b, Value value, Type to) {
  if (value.getType() == to)
    return value;
  if (widthOf(value) == 16)
    value = arith::ExtFOp::create(b, b.getF32Type(), value);
  else if (widthOf(value) == 64 && getElementWidth(to) == 16)
    value = roundToOddF32(b, value);
  return convertScalarToDtype(b, b.getLoc(), value, to,
                              /*isUnsignedCast=*/false);
}

//===----------------------------------------------------------------------===//
// Integer to float
//===----------------------------------------------------------------------===//

/// Converts by one instruction. Adding +0 changes no result, and LLVM drops it.
/// It keeps `arith`'s canonicalisation from merging this with a `truncf` that
/// follows, which would round once where the program rounds twice.
static Value convertDirectly(FoldingBuilder &b, Value value, bool isSigned,
                             Type to) {
  value = convertScalarToDtype(b, b.getLoc(), value, to, !isSigned);
  return b.binary<arith::AddFOp>(value, floatLike(b, value, 0));
}

/// Converts the leading `digits` bits of `value`, rounded to odd, and scales
/// the result by the bits that were dropped.
static Value convertLeadingDigits(FoldingBuilder &b, Value value, bool isSigned,
                                  unsigned digits, FloatType to) {
  Value negative = isSigned ? b.compareTo(Predicate::slt, value, 0) : Value();
  if (isSigned)
    value = b.select(negative, b.negate(value), value);

  Value spare = b.constantLike(value, widthOf(value) - digits);
  Value zeros = math::CountLeadingZerosOp::create(b, value);
  Value dropped = b.sub(spare, b.binary<arith::MinUIOp>(zeros, spare));
  Value leading = b.binary<arith::ShRUIOp>(value, dropped);
  Value inexact = b.compare(Predicate::ne, value,
                            b.binary<arith::ShLIOp>(leading, dropped));
  leading = resize(b, leading, to.getWidth());
  leading = b.either(leading, resize(b, inexact, to.getWidth()));

  int bias = APFloat::semanticsMaxExponent(to.getFloatSemantics());
  Value exponent = resize(b, dropped, to.getWidth());
  exponent = b.add(exponent, b.constantLike(exponent, bias));
  Value scale = arith::BitcastOp::create(
      b, to,
      b.binary<arith::ShLIOp>(
          exponent, b.constantLike(exponent, to.getFPMantissaWidth() - 1)));
  Value result = b(leading).cast<arith::UIToFPOp>(to) * b(scale);
  return isSigned ? b.select(negative, arith::NegFOp::create(b, result), result)
                  : result;
}

static Value integerToFloat(FoldingBuilder &b, Value value, bool isSigned,
                            Type to) {
  FloatType f32 = b.getF32Type();
  FloatType f64 = b.getF64Type();
  if (widthOf(value) == 1) {
    Value one = b.constant(b.getFloatAttr(to, 1));
    return b.select(value, one, floatLike(b, one, 0));
  }
  if (widthOf(value) > 64) {
    unsigned digits = to == f64 ? 64 : f64.getFPMantissaWidth();
    value = convertLeadingDigits(b, value, isSigned, digits, f64);
  } else if (to.isBF16() && widthOf(value) > f32.getFPMantissaWidth()) {
    value =
        convertLeadingDigits(b, value, isSigned, f32.getFPMantissaWidth(), f32);
  } else {
    // What `f32` has to round is far beyond the range of `f16`.
    value = convertDirectly(b, value, isSigned, to == f64 ? f64 : f32);
  }
  return floatToFloat(b, value, to);
}

//===----------------------------------------------------------------------===//
// Float to integer
//===----------------------------------------------------------------------===//

/// Truncates a value whose magnitude is below 2^128, half by half. Every step
/// is exact: each half has no more significant bits than `value`.
static Value truncateTo128(FoldingBuilder &b, Value value, bool isSigned) {
  Value magnitude = math::AbsFOp::create(b, value);
  Value high = arith::FPToUIOp::create(
      b, b.getI64Type(),
      b.binary<arith::MulFOp>(magnitude, floatLike(b, value, 0x1p-64)));
  Value taken = arith::UIToFPOp::create(b, value.getType(), high);
  taken = b.binary<arith::MulFOp>(taken, floatLike(b, value, 0x1p64));
  Value low = arith::FPToUIOp::create(
      b, b.getI64Type(), b.binary<arith::SubFOp>(magnitude, taken));

  high = resize(b, high, 128);
  high = b.binary<arith::ShLIOp>(high, b.constantLike(high, 64));
  Value result = b.either(high, resize(b, low, 128));
  if (!isSigned)
    return result;
  Value negative =
      compareFloats(b, FloatPredicate::OLT, value, floatLike(b, value, 0));
  return b.select(negative, b.negate(result), result);
}

static Value floatToInteger(FoldingBuilder &b, Value value, Type to) {
  auto type = cast<FloatType>(value.getType());
  auto towardZero = [&](const APSInt &limit, bool *exact = nullptr) {
    APFloat result(type.getFloatSemantics());
    APFloat::opStatus status =
        result.convertFromAPInt(limit, limit.isSigned(), APFloat::rmTowardZero);
    if (exact)
      *exact = status == APFloat::opOK;
    return b.constant(b.getFloatAttr(type, result));
  };
  bool highestIsMax = false;
  Value lowest = towardZero(getMin(to));
  Value highest = towardZero(getMax(to), &highestIsMax);

  // The first clamp takes NaN to `lowest`, which is 0 for an unsigned type.
  Value clamped = b.select(compareFloats(b, FloatPredicate::OGT, value, lowest),
                           value, lowest);
  clamped = b.select(compareFloats(b, FloatPredicate::OLT, clamped, highest),
                     clamped, highest);

  unsigned width = getElementWidth(to);
  Value result;
  if (width > 64)
    result = truncateTo128(b, clamped, isSigned(to));
  else if (width < 32)
    result =
        resize(b, arith::FPToSIOp::create(b, b.getI32Type(), clamped), width);
  else
    result = convertScalarToDtype(b, b.getLoc(), clamped,
                                  b.getIntegerType(width), !isSigned(to));

  if (!highestIsMax) {
    Value above = compareFloats(b, FloatPredicate::OGT, value, highest);
    result = b.select(above, integerConstant(b, getMax(to)), result);
  }
  if (isSigned(to)) {
    Value isNaN = compareFloats(b, FloatPredicate::UNO, value, value);
    result = b.select(isNaN, b.constantLike(result, 0), result);
  }
  return result;
}

Value mlir::elemops::createScalarCast(FoldingBuilder &b, Value value, Type from,
                                      Type to, bool saturate) {
  if (isFloat(to))
    return isFloat(from) ? floatToFloat(b, value, to)
                         : integerToFloat(b, value, isSigned(from), to);
  if (isFloat(from)) {
    if (widthOf(value) == 16)
      value = floatToFloat(b, value, b.getF32Type());
    return isInteger(to) ? floatToInteger(b, value, to)
                         : compareFloats(b, FloatPredicate::UNE, value,
                                         floatLike(b, value, 0));
  }
  if (!isInteger(to))
    return b.compareTo(Predicate::ne, value, 0);
  if (saturate)
    value = clampToType(b, value, from, to);
  return resize(b, value, getElementWidth(to), isSigned(from));
}

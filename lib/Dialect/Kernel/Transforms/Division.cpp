//===- Division.cpp - Expansion of total division -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   width   | CPU, varying | CPU, uniform | GPU, varying   | GPU, uniform
//   8       | f32 division | reciprocal   | f16 reciprocal | f16 reciprocal
//   16      | f32 division | reciprocal   | f32 reciprocal | f32 reciprocal
//   32      | f64 division | reciprocal   | native         | reciprocal
//   64      | f64 estimate | reciprocal   | f64 estimate   | reciprocal
//   128     | native       | reciprocal   | native         | reciprocal
//
// Constant divisors go to LLVM's own multipliers where it has them.
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/Kernel/Transforms/Division.h"

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

#include <cmath>
#include <limits>

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::kernel;

namespace {
struct DivMod {
  Expr quotient, remainder;
};

/// One division. A divisor that is the same in all lanes is a scalar.
struct Division {
  Expr dividend, divisor;
  Rounding rounding;
  bool isSigned;
  bool isNonzero;

  DivMod withRemainder(Expr quotient) const {
    return {quotient, dividend - quotient * divisor};
  }
  DivMod zeroIfDivisorIsZero(DivMod result) const {
    if (isNonzero)
      return result;
    Expr isZero = divisor.eq(0), zero = dividend.literal(0);
    return {isZero.select(zero, result.quotient),
            isZero.select(zero, result.remainder)};
  }
};
} // namespace

/// 1.5 * 2^p, for a type with p bits after the point. Adding it to a small
/// integer leaves that integer, in two's complement, in the float's low bits.
static Expr integerBias(Expr like) {
  int precision = int(cast<FloatType>(like.elementType()).getFPMantissaWidth());
  return like.floatLiteral(std::ldexp(1.5, precision - 1));
}

static Expr lowBits(Expr biased, unsigned width) {
  return biased.reinterpret(biased.getBuilder().getIntegerType(biased.width()))
      .resize(width);
}

//===----------------------------------------------------------------------===//
// Narrow division in floating point
//===----------------------------------------------------------------------===//

/// With |a|, |b| < 2^p for a p-bit significand, a quotient that is no integer
/// lies at least 1/|b| from one, and rounding moves it by at most |a/b| * 2^-p,
/// which is less. So rounding it to an integer gives the exact result.
static DivMod divideAsFloats(const Division &division) {
  ImplicitLocOpBuilder &builder = division.dividend.getBuilder();
  unsigned width = division.dividend.width();
  Type type = width <= 16 ? builder.getF32Type() : builder.getF64Type();
  auto toFloat = [&](Expr value) {
    return division.isSigned ? value.cast<arith::SIToFPOp>(type)
                             : value.cast<arith::UIToFPOp>(type);
  };
  Expr ratio = toFloat(division.dividend) / toFloat(division.divisor);
  Expr whole =
      division.rounding == Rounding::Floor  ? ratio.cast<math::FloorOp>(type)
      : division.rounding == Rounding::Ceil ? ratio.cast<math::CeilOp>(type)
                                            : ratio.cast<math::TruncOp>(type);
  return division.zeroIfDivisorIsZero(
      division.withRemainder(lowBits(whole + integerBias(whole), width)));
}

static Expr approximateReciprocal(Expr value) {
  ImplicitLocOpBuilder &builder = value.getBuilder();
  Type type = value.elementType(), f32 = builder.getF32Type();
  Expr wide = type == f32 ? value : value.cast<arith::ExtFOp>(f32);
  Expr result =
      Expr::concat(llvm::map_to_vector(llvm::seq(wide.lanes()), [&](int64_t i) {
        return wide.wrap(
            NVVM::RcpApproxFtzF32Op::create(builder, f32, wide.lane(i)));
      }));
  return type == f32 ? result : result.cast<arith::TruncFOp>(type);
}

static Expr multiplyAdd(Expr a, Expr b, Expr addend) {
  int64_t lanes = std::max({a.lanes(), b.lanes(), addend.lanes()});
  return a.wrap(math::FmaOp::create(a.getBuilder(), a.splat(lanes),
                                    b.splat(lanes), addend.splat(lanes)));
}

/// Each digit of `selector` picks one of the eight bytes of `low` and `high`.
static Expr permuteBytes(Expr low, Expr high, int64_t selector) {
  return low.wrap(NVVM::PermuteOp::create(low.getBuilder(), low.elementType(),
                                          low, high, low.literal(selector),
                                          NVVM::PermuteMode::DEFAULT));
}

/// Doubles the width of each lane, and toggles the set bits of `pattern` in it.
static Expr widenWithPattern(Expr value, const APInt &pattern) {
  ImplicitLocOpBuilder &builder = value.getBuilder();
  unsigned width = value.width();
  Type wide = builder.getIntegerType(2 * width);
  if (value.lanes() * width % 32 != 0)
    return value.resize(wide) ^ int64_t(pattern.getZExtValue());

  Expr words = value.reinterpret(builder.getI32Type());
  words = words ^ words.literal(APInt::getSplat(32, pattern.trunc(width)));
  Expr top = words.literal(pattern.lshr(width).zext(32));
  SmallVector<Expr> halves;
  for (int64_t i = 0; i < words.lanes(); ++i)
    for (int64_t selector :
         width == 8 ? std::array{0x4140, 0x4342} : std::array{0x5410, 0x5432})
      halves.push_back(permuteBytes(words.lane(i), top, selector));
  return Expr::concat(halves).reinterpret(wide);
}

static Expr halveWidth(Expr value) {
  unsigned width = value.width() / 2;
  if (width != 8 || value.lanes() % 4 != 0)
    return value.resize(width);
  Expr pairs = value.reinterpret(value.getBuilder().getI32Type());
  SmallVector<Expr> words;
  for (int64_t i = 0; i < pairs.lanes(); i += 2)
    words.push_back(permuteBytes(pairs.lane(i), pairs.lane(i + 1), 0x6420));
  return Expr::concat(words).reinterpret(value.getBuilder().getI8Type());
}

/// For w = 8 and 16 bits on NVVM, in floats of 2w bits: `f16` comes in pairs.
///
/// Moving a by (|b| - 1) / 2 makes the wanted quotient the integer *nearest* to
/// x = a / b, with at least 1/(2|b|) to spare. The moved a is exact and below
/// 1.5 * 2^w, the reciprocal's relative error is below 2^-10 for `f16` and
/// 2^-22 for `f32`, and the fused product is not rounded, so x is off by less
/// than 0.375 / |b|. A zero divisor gives an infinity, whose low bits are zero.
static DivMod divideByFloatReciprocal(const Division &division) {
  ImplicitLocOpBuilder &builder = division.dividend.getBuilder();
  unsigned width = division.dividend.width();
  Type bitsType = builder.getIntegerType(2 * width);
  Type type = width == 8 ? builder.getF16Type() : builder.getF32Type();
  Expr bias = integerBias(Expr::constant(builder, type, 0));

  // Conversion instructions have an eighth of the throughput of additions.
  APInt zero;
  matchPattern(Value(bias.reinterpret(bitsType)), m_ConstantInt(&zero));
  zero.setBitVal(width - 1, division.isSigned);
  auto toFloat = [&](Expr value) {
    return widenWithPattern(value, zero).reinterpret(type) -
           bias.reinterpret(bitsType).literal(zero).reinterpret(type);
  };
  Expr a = toFloat(division.dividend), b = toFloat(division.divisor);

  Expr half = bias.floatLiteral(0.5);
  Expr signedHalf = division.isSigned ? half.apply<math::CopySignOp>(b) : half;
  Expr move = multiplyAdd(b, half, -signedHalf);
  if (division.isSigned && division.rounding == Rounding::Trunc)
    move = move.apply<math::CopySignOp>(a);
  Expr quotient =
      multiplyAdd(division.rounding == Rounding::Ceil ? a + move : a - move,
                  approximateReciprocal(b), bias);

  Expr remainder = multiplyAdd(bias - quotient, b, a + bias);
  // Infinity times zero is NaN, and every other remainder is positive.
  if (!division.isNonzero)
    remainder = remainder.apply<arith::MaxNumFOp>(0);
  return {halveWidth(quotient.reinterpret(bitsType)),
          halveWidth(remainder.reinterpret(bitsType))};
}

//===----------------------------------------------------------------------===//
// Unsigned division by a divisor that is not zero
//===----------------------------------------------------------------------===//

/// Corrects an estimate that is right or one too small.
static Expr correct(Expr estimate, Expr remainder, Expr d) {
  return estimate + remainder.ge(d).resize(d.elementType());
}

/// An `f64` that is a little less than 1 / d. With five roundings of 2^-53, a
/// converted integer times this is too small by a share below 2^-49, and never
/// too large.
static Expr lowReciprocal(Expr d) {
  Expr divisor = d.cast<arith::UIToFPOp>(d.getBuilder().getF64Type());
  return divisor.literal(1) / divisor * divisor.floatLiteral(1 - 0x1p-50);
}

/// For 64 bits. The first estimate leaves a remainder below (2^15 + 1) * d, and
/// the second one below 2 * d.
static Expr divideByEstimates(Expr n, Expr d) {
  Expr reciprocal = lowReciprocal(d);
  Type f64 = reciprocal.elementType();
  auto estimate = [&](Expr value) {
    return (value.cast<arith::UIToFPOp>(f64) * reciprocal)
        .cast<arith::FPToUIOp>(n.elementType());
  };
  Expr first = estimate(n), rest = n - first * d;
  Expr second = estimate(rest);
  return correct(first + second, rest - second * d, d);
}

/// Long division of 64 bits in two digits of 32, which is all that AVX2 can
/// multiply and convert. The high digit is exact: its estimate loses less than
/// 2^-17 / d, and the half adds 0.5 / d. The low one may be one too small.
static Expr divideByDigits(Expr n, Expr d) {
  Expr reciprocal = lowReciprocal(d);
  Type f64 = reciprocal.elementType();
  auto digit = [&](Expr value) {
    Expr whole = (value * reciprocal).cast<math::FloorOp>(f64);
    return lowBits(whole + integerBias(whole), 32).resize(64);
  };
  // LLVM would convert a number that it knows to be small lane by lane.
  Expr bias = reciprocal.floatLiteral(0x1p52);
  Expr biased = (n >> 32 | bias.reinterpret(n.elementType())).reinterpret(f64);
  Expr high = digit(biased - (bias - bias.floatLiteral(0.5))) << 32;
  Expr rest = n - high * d;
  Expr low = digit(rest.cast<arith::UIToFPOp>(f64));
  return correct(high | low, rest - low * d, d);
}

static Expr divideVarying(Expr n, Expr d, DivisionTarget target) {
  if (n.width() == 64)
    return target == DivisionTarget::CPU ? divideByDigits(n, d)
                                         : divideByEstimates(n, d);
  if (n.width() <= 32 && target == DivisionTarget::CPU)
    return divideAsFloats({n, d, Rounding::Trunc, /*isSigned=*/false,
                           /*isNonzero=*/true})
        .quotient;
  return n / d;
}

static Expr mulHigh(Expr a, Expr b, DivisionTarget target) {
  if (!a.isVector() || target != DivisionTarget::CPU)
    return a.mulHigh(b);
  // LLVM would widen `b` ahead of the loop, and then multiply in 32-bit lanes.
  if (a.width() == 16)
    return a.mulHigh(b.opaque());
  if (a.width() != 64)
    return a.mulHigh(b);
  // x86 has no vector instruction for this, and would go lane by lane.
  constexpr int64_t kLow = 0xFFFFFFFF;
  Expr middle = (a >> 32) * (b & kLow) + (((a & kLow) * (b & kLow)) >> 32);
  Expr carry = (a & kLow) * (b >> 32) + (middle & kLow);
  return (a >> 32) * (b >> 32) + (middle >> 32) + (carry >> 32);
}

/// m = floor((2^w - 1) / d) is at least 2^w / d - 1, so n * m / 2^w falls short
/// of n / d by less than n / 2^w < 1. Its floor is right or one too small.
static Expr divideByReciprocal(Expr n, Expr d, Expr m, DivisionTarget target) {
  Expr estimate = mulHigh(n, m, target);
  return correct(estimate, n - estimate * d, d);
}

/// floor((2^(2w - 1) - 1) / d), for w <= 64 and a d whose highest bit is set.
static Expr findMultiplier(Expr d) {
  Expr wide = d.resize(2 * d.width());
  Expr dividend = wide.literal(APInt::getSignedMaxValue(wide.width()));
  if (d.width() < 64)
    return (dividend / wide).resize(d.width());

  // As in `divideByEstimates`, since a division of 128 bits is a slow call.
  Expr reciprocal = lowReciprocal(d);
  auto estimate = [&](Expr value) {
    return (value * reciprocal).cast<arith::FPToUIOp>(d.elementType());
  };
  Expr first = estimate(reciprocal.floatLiteral(0x1p127));
  Expr rest = dividend - first.resize(128) * wide;
  Expr second = estimate(
      (rest >> 16).resize(64).cast<arith::UIToFPOp>(reciprocal.elementType()) *
      (1 << 16));
  return first + second +
         (rest - second.resize(128) * wide).ge(wide).resize(64);
}

/// For n, d <= 2^(w - 1), where no correction is needed. With s =
/// floor(log2 d), m = floor((2^(w + s) - 1) / d) makes m * d short of
/// 2^(w + s) by some e <= d. As (n + 1) * e <= 2^(w + s), the product
/// (n + 1) * m / 2^(w + s) lies in [n / d, (n + 1) / d).
static Expr divideByMultiplier(Expr n, Expr d, DivisionTarget target) {
  Expr zeros = d.cast<math::CountLeadingZerosOp>(d.elementType());
  return mulHigh(n + 1, findMultiplier(d << zeros), target) >>
         (zeros ^ (d.width() - 1));
}

/// If `isMagnitude`, n and d are at most 2^(w - 1).
static Expr divideUnsigned(Expr n, Expr d, bool isMagnitude,
                           DivisionTarget target) {
  APInt constant;
  bool isConstant = matchPattern(Value(d), m_ConstantInt(&constant));
  unsigned nativeWidth = target == DivisionTarget::CPU ? 32 : 64;
  if (target == DivisionTarget::Portable ||
      (isConstant && (constant.isPowerOf2() || n.width() <= nativeWidth)))
    return n / d;
  if (!isConstant && (!n.isVector() || d.isVector()))
    return divideVarying(n, d, target);
  if (isMagnitude && n.width() <= 64 && target == DivisionTarget::CPU)
    return divideByMultiplier(n, d, target);
  Expr all = d.literal(-1);
  return divideByReciprocal(
      n, d, isConstant ? all / d : divideVarying(all, d, target), target);
}

//===----------------------------------------------------------------------===//
// Signs and rounding
//===----------------------------------------------------------------------===//

static DivMod divideMagnitudes(const Division &division,
                               DivisionTarget target) {
  Expr a = division.dividend, b = division.divisor;
  auto divide = [&](Expr n, Expr d) {
    return divideUnsigned(n, division.isNonzero ? d : d.max(1),
                          division.isSigned, target);
  };
  auto signMask = [](Expr value) { return value.signedShr(value.width() - 1); };
  auto negateIf = [](Expr mask, Expr value) { return (value ^ mask) - mask; };

  Expr quotient;
  if (!division.isSigned) {
    quotient = divide(a, b);
  } else if (Expr bSign = signMask(b); division.rounding == Rounding::Trunc) {
    Expr aSign = signMask(a);
    quotient =
        negateIf(aSign ^ bSign, divide(negateIf(aSign, a), negateIf(bSign, b)));
  } else {
    // floor(t / d) = ~(~t / d) for t < 0, and floor(a / -d) = ~floor((a-1) /
    // d).
    Expr isNegative =
        a.signedLt(-bSign).resize(a.elementType(), /*isSigned=*/true);
    quotient = divide((a + bSign) ^ isNegative, negateIf(bSign, b)) ^
               isNegative ^ bSign;
  }

  DivMod result = division.withRemainder(quotient);
  if (division.rounding == Rounding::Ceil)
    result = division.withRemainder(
        quotient + result.remainder.ne(0).resize(a.elementType()));
  return division.zeroIfDivisorIsZero(result);
}

static DivMod divide(const Division &division, DivisionTarget target) {
  unsigned width = division.dividend.width();
  bool isVarying = division.divisor.lanes() == division.dividend.lanes() &&
                   !matchPattern(Value(division.divisor), m_Constant());
  if (target == DivisionTarget::NVVM && width <= 16)
    return divideByFloatReciprocal(division);
  if (target == DivisionTarget::CPU && width <= 32 && isVarying)
    return divideAsFloats(division);
  return divideMagnitudes(division, target);
}

void kernel::expandDivision(RewriterBase &rewriter, DivModOp op,
                            DivisionTarget target) {
  ImplicitLocOpBuilder builder(op.getLoc(), op, rewriter.getListener());
  Expr dividend(builder, op.getLhs());
  Expr divisor = Expr(builder, op.getRhs()).uniform();
  DivMod result = divide(
      {dividend, divisor, op.getRounding(), op.getIsSigned(), op.getNonzero()},
      target);
  rewriter.replaceOp(op, {result.quotient.splat(dividend.lanes()),
                          result.remainder.splat(dividend.lanes())});
}

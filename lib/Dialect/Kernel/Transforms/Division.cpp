//===- Division.cpp - Expansion of total division -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   width   | CPU, varying | CPU, uniform | GPU, varying   | GPU, uniform
//   8, 16   | f32 division | reciprocal   | f32 reciprocal | f32 reciprocal
//   32      | f64 division | reciprocal   | native         | reciprocal
//   64      | f64 estimate | reciprocal   | f64 estimate   | reciprocal
//   128     | native       | reciprocal   | native         | reciprocal
//
// Constant divisors go to LLVM's own multipliers where it has them.
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/Kernel/Transforms/Division.h"

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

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
  return like.floatLiteral(like.width() == 32 ? 0x1.8p23 : 0x1.8p52);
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

static Expr callPerLane(StringRef intrinsic, ArrayRef<Expr> operands) {
  const Expr &first = operands.front();
  ImplicitLocOpBuilder &builder = first.getBuilder();
  SmallVector<Expr> results;
  for (int64_t lane = 0; lane < first.lanes(); ++lane) {
    auto scalars = llvm::map_to_vector(
        operands, [&](Expr operand) -> Value { return operand.lane(lane); });
    results.push_back(first.wrap(
        LLVM::CallIntrinsicOp::create(builder, first.elementType(),
                                      builder.getStringAttr(intrinsic), scalars)
            .getResults()));
  }
  return Expr::concat(results);
}

/// For 8 and 16 bits on NVVM. x = (a +- 1/2) / b lies at least 1/(2|b|) from
/// every integer. The approximate reciprocal is within 2^-22 of the true one,
/// and the fused product is not rounded, so the estimate of x is within
/// 2^17 * 2^-22 / |b| of it: it has the same floor. A zero divisor gives an
/// infinity, whose low bits are zero.
static DivMod divideByFloatReciprocal(const Division &division) {
  ImplicitLocOpBuilder &builder = division.dividend.getBuilder();
  Type f32 = builder.getF32Type();
  Expr bias = integerBias(Expr::constant(builder, f32, 0));
  // Conversion instructions have an eighth of the throughput of additions.
  auto toBiased = [&](Expr value) {
    return (value.resize(32, division.isSigned) +
            bias.reinterpret(builder.getI32Type()))
        .reinterpret(f32);
  };
  Expr biasedA = toBiased(division.dividend);
  Expr a = biasedA - bias, b = toBiased(division.divisor) - bias;
  auto halfWithSignOf = [&](Expr value) {
    Expr half = bias.floatLiteral(0.5);
    return division.isSigned ? half.apply<math::CopySignOp>(value) : half;
  };

  // The quotient is floor(x), or one more.
  Expr numerator = a + halfWithSignOf(b), addend = bias;
  if (division.rounding == Rounding::Ceil) {
    numerator = a - halfWithSignOf(b);
    addend = bias + 1;
  } else if (division.rounding == Rounding::Trunc && division.isSigned) {
    numerator = a + halfWithSignOf(a);
    addend = (division.dividend ^ division.divisor)
                 .signedLt(0)
                 .select(bias + 1, bias);
  }
  Expr quotient = callPerLane(
      "llvm.nvvm.fma.rm.f",
      {numerator, callPerLane("llvm.nvvm.rcp.approx.ftz.f", b), addend});

  Expr remainder = a.wrap(math::FmaOp::create(builder, bias - quotient,
                                              b.splat(a.lanes()), biasedA));
  // Infinity times zero is NaN, and every other remainder is positive.
  if (!division.isNonzero)
    remainder = remainder.apply<arith::MaxNumFOp>(0);
  unsigned width = division.dividend.width();
  return {lowBits(quotient, width), lowBits(remainder, width)};
}

//===----------------------------------------------------------------------===//
// Unsigned division by a divisor that is not zero
//===----------------------------------------------------------------------===//

/// Corrects an estimate that is right or one too small.
static Expr correct(Expr estimate, Expr remainder, Expr d) {
  return estimate + remainder.ge(d).resize(d.elementType());
}

/// For 64 bits. Five roundings of 2^-53 and the factor 1 - 2^-50 make each
/// estimate too small by a share below 2^-49, and never too large. The first
/// leaves a remainder below (2^15 + 1) * d, and the second one below 2 * d.
static Expr divideByEstimates(Expr n, Expr d) {
  Type f64 = n.getBuilder().getF64Type();
  Expr divisor = d.cast<arith::UIToFPOp>(f64);
  Expr reciprocal =
      divisor.literal(1) / divisor * divisor.floatLiteral(1 - 0x1p-50);
  auto estimate = [&](Expr value) {
    return (value.cast<arith::UIToFPOp>(f64) * reciprocal)
        .cast<arith::FPToUIOp>(n.elementType());
  };
  Expr first = estimate(n), rest = n - first * d;
  Expr second = estimate(rest);
  return correct(first + second, rest - second * d, d);
}

static Expr divideVarying(Expr n, Expr d, DivisionTarget target) {
  if (n.width() == 64)
    return divideByEstimates(n, d);
  if (n.width() <= 32 && target == DivisionTarget::CPU)
    return divideAsFloats({n, d, Rounding::Trunc, /*isSigned=*/false,
                           /*isNonzero=*/true})
        .quotient;
  return n / d;
}

/// x86 has no vector instruction for this, and would go lane by lane.
static Expr mulHighByHalves(Expr a, Expr b) {
  constexpr int64_t kLow = 0xFFFFFFFF;
  Expr middle = (a >> 32) * (b & kLow) + (((a & kLow) * (b & kLow)) >> 32);
  Expr carry = (a & kLow) * (b >> 32) + (middle & kLow);
  return (a >> 32) * (b >> 32) + (middle >> 32) + (carry >> 32);
}

/// m = floor((2^w - 1) / d) is at least 2^w / d - 1, so n * m / 2^w falls short
/// of n / d by less than n / 2^w < 1. Its floor is right or one too small.
static Expr divideByReciprocal(Expr n, Expr d, Expr m, DivisionTarget target) {
  Expr estimate =
      n.width() == 64 && n.isVector() && target == DivisionTarget::CPU
          ? mulHighByHalves(n, m)
          : n.mulHigh(m);
  return correct(estimate, n - estimate * d, d);
}

static Expr divideUnsigned(Expr n, Expr d, DivisionTarget target) {
  if (target == DivisionTarget::Portable)
    return n / d;
  APInt constant;
  if (matchPattern(Value(d), m_ConstantInt(&constant))) {
    unsigned nativeWidth = target == DivisionTarget::CPU ? 32 : 64;
    if (constant.isPowerOf2() || n.width() <= nativeWidth)
      return n / d;
    return divideByReciprocal(n, d, d.literal(-1) / d, target);
  }
  if (n.isVector() && !d.isVector())
    return divideByReciprocal(n, d, divideVarying(d.literal(-1), d, target),
                              target);
  return divideVarying(n, d, target);
}

//===----------------------------------------------------------------------===//
// Signs and rounding
//===----------------------------------------------------------------------===//

static DivMod divideMagnitudes(const Division &division,
                               DivisionTarget target) {
  Expr a = division.dividend, b = division.divisor;
  auto divide = [&](Expr n, Expr d) {
    return divideUnsigned(n, division.isNonzero ? d : d.max(1), target);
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

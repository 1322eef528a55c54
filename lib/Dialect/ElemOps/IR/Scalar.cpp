//===- Scalar.cpp - What each op does to one element ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/Scalar.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops;

using Operands = ArrayRef<APInt>;
using Rounding = APInt::Rounding;

static APInt fromBool(bool value) { return {1, value}; }

static APInt zeroLike(const APInt &x) {
  return APInt::getZero(x.getBitWidth());
}

static APInt divide(const APInt &lhs, const APInt &rhs, bool isSigned,
                    Rounding rounding) {
  if (rhs.isZero())
    return zeroLike(lhs);
  return isSigned ? llvm::APIntOps::RoundingSDiv(lhs, rhs, rounding)
                  : llvm::APIntOps::RoundingUDiv(lhs, rhs, rounding);
}

static ScalarFunction getQuotient(bool isSigned, Rounding rounding) {
  return [=](Operands x) { return divide(x[0], x[1], isSigned, rounding); };
}

static ScalarFunction getRemainder(bool isSigned, Rounding rounding) {
  return [=](Operands x) {
    if (x[1].isZero())
      return zeroLike(x[0]);
    return x[0] - divide(x[0], x[1], isSigned, rounding) * x[1];
  };
}

/// A negative count reads as a large one, and every large one as the width.
static unsigned getShiftCount(const APInt &count) {
  return count.getLimitedValue(count.getBitWidth());
}

/// Applies `function` to two integers, or to two floats given as bits.
static ScalarFunction getArithmetic(Type type, auto function) {
  auto floatType = dyn_cast<FloatType>(type);
  if (!floatType)
    return [=](Operands x) { return function(x[0], x[1]); };
  return [=, &semantics = floatType.getFloatSemantics()](Operands x) {
    return function(APFloat(semantics, x[0]), APFloat(semantics, x[1]))
        .bitcastToAPInt();
  };
}

static bool holds(CmpPredicate predicate, const auto &lhs, const auto &rhs) {
  switch (predicate) {
  case CmpPredicate::eq:
    return lhs == rhs;
  case CmpPredicate::ne:
    return lhs != rhs;
  case CmpPredicate::lt:
    return lhs < rhs;
  case CmpPredicate::le:
    return lhs <= rhs;
  case CmpPredicate::gt:
    return lhs > rhs;
  case CmpPredicate::ge:
    return lhs >= rhs;
  }
  llvm_unreachable("unknown predicate");
}

static ScalarFunction getComparison(Type type, CmpPredicate predicate) {
  if (auto floatType = dyn_cast<FloatType>(type))
    return [=, &semantics = floatType.getFloatSemantics()](Operands x) {
      return fromBool(
          holds(predicate, APFloat(semantics, x[0]), APFloat(semantics, x[1])));
    };
  return [=, isUnsigned = !isSigned(type)](Operands x) {
    return fromBool(
        holds(predicate, APSInt(x[0], isUnsigned), APSInt(x[1], isUnsigned)));
  };
}

static ScalarFunction getCastFromFloat(FloatType from, Type to) {
  const llvm::fltSemantics *source = &from.getFloatSemantics();
  if (to.isInteger(1))
    return
        [=](Operands x) { return fromBool(!APFloat(*source, x[0]).isZero()); };
  if (auto floatType = dyn_cast<FloatType>(to))
    return [=, &target = floatType.getFloatSemantics()](Operands x) {
      APFloat value(*source, x[0]);
      bool losesInfo = false;
      value.convert(target, APFloat::rmNearestTiesToEven, &losesInfo);
      return value.bitcastToAPInt();
    };
  return [=, zero = APSInt(getElementWidth(to), !isSigned(to))](Operands x) {
    // `APFloat` saturates, and gives 0 for a NaN.
    APSInt result = zero;
    bool isExact = false;
    APFloat(*source, x[0])
        .convertToInteger(result, APFloat::rmTowardZero, &isExact);
    return APInt(result);
  };
}

ScalarFunction elemops::getCastFunction(Type from, Type to, bool saturate) {
  if (auto floatType = dyn_cast<FloatType>(from))
    return getCastFromFloat(floatType, to);
  if (to.isInteger(1))
    return [](Operands x) { return fromBool(!x[0].isZero()); };

  bool fromSigned = isSigned(from);
  if (auto floatType = dyn_cast<FloatType>(to))
    return [=, &target = floatType.getFloatSemantics()](Operands x) {
      APFloat value(target);
      value.convertFromAPInt(x[0], fromSigned, APFloat::rmNearestTiesToEven);
      return value.bitcastToAPInt();
    };

  unsigned width = getElementWidth(to);
  APSInt min = APSInt::getMinValue(width, !isSigned(to));
  APSInt max = APSInt::getMaxValue(width, !isSigned(to));
  return [=](Operands x) -> APInt {
    APSInt value(x[0], !fromSigned);
    if (saturate && APSInt::compareValues(value, min) < 0)
      return min;
    if (saturate && APSInt::compareValues(value, max) > 0)
      return max;
    return value.extOrTrunc(width);
  };
}

/// Wraps a member of `APInt` that counts bits.
static ScalarFunction getBitCount(unsigned (APInt::*count)() const) {
  return [=](Operands x) { return APInt(x[0].getBitWidth(), (x[0].*count)()); };
}

static ScalarFunction getBinary(auto function) {
  return [=](Operands x) -> APInt { return function(x[0], x[1]); };
}

ScalarFunction elemops::getScalarFunction(OpResult result) {
  namespace ops = llvm::APIntOps;
  Operation *op = result.getOwner();
  Type type = getElementTypeOrSelf(op->getOperand(0));
  bool sign = isSigned(type);

  return TypeSwitch<Operation *, ScalarFunction>(op)
      .Case([](AndOp) { return getBinary(std::bit_and()); })
      .Case([](OrOp) { return getBinary(std::bit_or()); })
      .Case([](XorOp) { return getBinary(std::bit_xor()); })
      .Case([](NotOp) { return [](Operands x) { return ~x[0]; }; })
      .Case([](ShlOp) {
        return [](Operands x) { return x[0].shl(getShiftCount(x[1])); };
      })
      .Case([=](ShrOp) {
        return [=](Operands x) {
          unsigned count = getShiftCount(x[1]);
          return sign ? x[0].ashr(count) : x[0].lshr(count);
        };
      })
      // Widths are powers of two, so the unsigned modulus is the floored one.
      .Case([](RotlOp) { return [](Operands x) { return x[0].rotl(x[1]); }; })
      .Case([](RotrOp) { return [](Operands x) { return x[0].rotr(x[1]); }; })
      .Case([](PopcountOp) { return getBitCount(&APInt::popcount); })
      .Case([](ClzOp) { return getBitCount(&APInt::countl_zero); })
      .Case([](CtzOp) { return getBitCount(&APInt::countr_zero); })

      .Case([=](FloorDivOp) { return getQuotient(sign, Rounding::DOWN); })
      .Case([=](RemainderOp) { return getRemainder(sign, Rounding::DOWN); })
      .Case([=](DivModOp divmod) {
        return result == divmod.getQuotient()
                   ? getQuotient(sign, Rounding::DOWN)
                   : getRemainder(sign, Rounding::DOWN);
      })
      .Case(
          [=](TruncDivOp) { return getQuotient(sign, Rounding::TOWARD_ZERO); })
      .Case(
          [=](TruncRemOp) { return getRemainder(sign, Rounding::TOWARD_ZERO); })
      .Case([=](CeilDivOp) { return getQuotient(sign, Rounding::UP); })

      .Case([=](AddOp) { return getArithmetic(type, std::plus()); })
      .Case([=](SubOp) { return getArithmetic(type, std::minus()); })
      .Case([=](MulOp) { return getArithmetic(type, std::multiplies()); })
      .Case([=](MulHiOp) { return getBinary(sign ? ops::mulhs : ops::mulhu); })
      .Case([](NegOp) { return [](Operands x) { return -x[0]; }; })
      .Case([=](AbsOp) {
        return [=](Operands x) { return sign ? x[0].abs() : x[0]; };
      })
      .Case([=](MinOp) { return getBinary(sign ? ops::smin : ops::umin); })
      .Case([=](MaxOp) { return getBinary(sign ? ops::smax : ops::umax); })
      .Case([=](CmpOp cmp) { return getComparison(type, cmp.getPredicate()); })
      .Case([](SelectOp) {
        return [](Operands x) { return x[0].isOne() ? x[1] : x[2]; };
      })
      .Case([=](CastOp cast) {
        return getCastFunction(type, getElementTypeOrSelf(result),
                               cast.getSaturate());
      })
      .DefaultUnreachable("not an elementwise op");
}

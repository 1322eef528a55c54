//===- TosaToElemOps.cpp - Imports TOSA's elementwise ops -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Conversion/ImportCommon/Importer.h"
#include "ElemOps/Conversion/Passes.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_CONVERTTOSATOELEMOPSPASS
#include "ElemOps/Conversion/Passes.h.inc"

static Type getResultElementType(Operation *op) {
  return getElementTypeOrSelf(op->getResult(0));
}

/// Adding 2^(p-1) to a float of precision p, and taking it away again, rounds
/// off the fraction. A larger float has none.
static Value roundToEven(ImportBuilder &b, Value x) {
  if (getElementWidth(x.getType()) < 32)
    x = b.cast(x, b.builder.getF32Type());
  auto type = cast<FloatType>(getElementTypeOrSelf(x));
  int64_t limit = int64_t(1) << (type.getFPMantissaWidth() - 1);
  Value above = b.scalar(x, limit), below = b.scalar(x, -limit);

  Value isNegative = b.apply<CmpOp>(CmpPredicate::lt, x, b.scalar(x, 0));
  Value bias = b.apply<SelectOp>(isNegative, below, above);
  Value rounded = b.apply<SubOp>(b.apply<AddOp>(x, bias), bias);
  Value isBelowTop = b.apply<CmpOp>(CmpPredicate::lt, x, above);
  Value isAboveBottom = b.apply<CmpOp>(CmpPredicate::gt, x, below);
  return b.apply<SelectOp>(b.apply<AndOp>(isBelowTop, isAboveBottom), rounded,
                           x);
}

static Value importCast(ImportBuilder &b, tosa::CastOp op) {
  Value value = op.getInput();
  Type type = getResultElementType(op);
  Type from = getElementTypeOrSelf(value);
  // TOSA gives these no meaning, and upstream reads the `ui` type as signed.
  if ((isFloat(from) && type.isUnsignedInteger()) ||
      (from.isUnsignedInteger() && isInteger(type) &&
       getElementWidth(type) > getElementWidth(from)))
    return {};
  if (isFloat(from) && isInteger(type))
    value = roundToEven(b, value);
  return b.cast(value, type);
}

/// `x / 2^count` to the nearest, ties upward. The last bit shifted out decides;
/// for a count of 0 that is masked away.
static Value shiftAndRound(ImportBuilder &b, Value x, Value count) {
  Value one = b.scalar(x, 1);
  Value lastOut = b.apply<ShrOp>(x, b.apply<SubOp>(count, one));
  Value carry = b.apply<AndOp>(lastOut, b.apply<MinOp>(count, one));
  return b.apply<AddOp>(b.apply<ShrOp>(x, count), carry);
}

static Value importMul(ImportBuilder &b, tosa::MulOp op) {
  Type type = getResultElementType(op);
  // Only `i32` may have a shift.
  bool shifts = type.isInteger(32) && !matchPattern(op.getShift(), m_Zero());
  Type wide = shifts ? b.getIntegerType(64) : type;
  Value lhs = b.cast(op.getInput1(), wide);
  Value product = b.apply<MulOp>(lhs, b.cast(op.getInput2(), wide));
  if (!shifts)
    return product;
  Value count = b.cast(b.onlyElement(op.getShift()), wide);
  return b.cast(shiftAndRound(b, product, count), type);
}

static Value importNegate(ImportBuilder &b, tosa::NegateOp op) {
  Type type = getResultElementType(op);
  unsigned width = getElementWidth(type);
  // Only `i8` may have zero points, and only there is -MIN defined: it clamps.
  if (width > 8)
    return b.apply<NegOp>(op.getInput1());
  auto widen = [&](Value value) { return b.cast(value, b.getIntegerType(16)); };
  Value inputZero = widen(b.onlyElement(op.getInput1Zp()));
  Value zeros =
      b.apply<AddOp>(inputZero, widen(b.onlyElement(op.getOutputZp())));
  return b.cast(b.apply<SubOp>(zeros, widen(op.getInput1())), type,
                /*saturate=*/true);
}

static Value importClamp(ImportBuilder &b, tosa::ClampOp op) {
  Type type = getResultElementType(op);
  auto low = dyn_cast<IntegerAttr>(op.getMinValAttr());
  auto high = dyn_cast<IntegerAttr>(op.getMaxValAttr());
  if (!low || !high || low.getType() != type || high.getType() != type)
    return {};
  Value raised = b.apply<MaxOp>(op.getInput(), b.scalar(low));
  return b.apply<MinOp>(raised, b.scalar(high));
}

static Value importRescale(ImportBuilder &b, tosa::RescaleOp op) {
  Type type = getResultElementType(op);
  if (op.getRoundingMode() == tosa::RoundingMode::INEXACT_ROUND ||
      !isInteger(type) || getElementWidth(type) > 32 ||
      getElementWidth(op.getInput().getType()) > 32)
    return {};
  Type i32 = b.getIntegerType(32), i64 = b.getIntegerType(64);
  auto widen = [&](Value value, bool isUnsigned) {
    return b.cast(b.withSign(value, !isUnsigned), i32);
  };
  // One for each channel broadcasts along the last axis.
  auto readScale = [&](Value value) {
    return b.cast(op.getPerChannel() ? value : b.onlyElement(value), i64);
  };

  Value input = widen(op.getInput(), op.getInputUnsigned());
  Value inputZero =
      widen(b.onlyElement(op.getInputZp()), op.getInputUnsigned());
  Value value = b.cast(b.apply<SubOp>(input, inputZero), i64);
  Value product = b.apply<MulOp>(value, readScale(op.getMultiplier()));
  Value count = readScale(op.getShift());
  if (op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND) {
    Value zero = b.scalar(value, 0), half = b.scalar(value, 1 << 30);
    Value isNegative = b.apply<CmpOp>(CmpPredicate::lt, value, zero);
    Value away = b.apply<SelectOp>(isNegative, b.apply<NegOp>(half), half);
    Value isLong = b.apply<CmpOp>(CmpPredicate::gt, count, b.scalar(count, 31));
    product = b.apply<AddOp>(product, b.apply<SelectOp>(isLong, away, zero));
  }
  Value scaled = b.cast(shiftAndRound(b, product, count), i32);
  Value outputZero =
      widen(b.onlyElement(op.getOutputZp()), op.getOutputUnsigned());
  return b.cast(
      b.apply<AddOp>(scaled, outputZero),
      b.getIntegerType(getElementWidth(type), !op.getOutputUnsigned()),
      /*saturate=*/true);
}

/// Imports the ops whose meaning does not depend on the sign of an integer, or
/// takes it from the type.
static Value importAnyInteger(ImportBuilder &b, Operation *op) {
  ValueRange in = op->getOperands();
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](tosa::AddOp) { return b.apply<AddOp>(in[0], in[1]); })
      .Case([&](tosa::SubOp) { return b.apply<SubOp>(in[0], in[1]); })
      .Case([&](tosa::ClzOp) { return b.apply<ClzOp>(in[0]); })
      .Case([&](tosa::LogicalLeftShiftOp) {
        return b.apply<ShlOp>(in[0], in[1]);
      })
      .Case([&](tosa::LogicalRightShiftOp) {
        Value bits = b.withSign(in[0], /*isSigned=*/false);
        return b.apply<ShrOp>(bits, b.withSign(in[1], /*isSigned=*/false));
      })
      .Case([&](tosa::ClampOp clamp) { return importClamp(b, clamp); })
      .Case([&](tosa::RescaleOp rescale) { return importRescale(b, rescale); })
      .Default(Value());
}

static Value importSignedInteger(ImportBuilder &b, Operation *op) {
  ValueRange in = op->getOperands();
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](tosa::AbsOp) { return b.apply<AbsOp>(in[0]); })
      .Case([&](tosa::IntDivOp) { return b.apply<TruncDivOp>(in[0], in[1]); })
      .Case([&](tosa::MaximumOp) { return b.apply<MaxOp>(in[0], in[1]); })
      .Case([&](tosa::MinimumOp) { return b.apply<MinOp>(in[0], in[1]); })
      .Case([&](tosa::GreaterOp) {
        return b.apply<CmpOp>(CmpPredicate::gt, in[0], in[1]);
      })
      .Case([&](tosa::GreaterEqualOp) {
        return b.apply<CmpOp>(CmpPredicate::ge, in[0], in[1]);
      })
      .Case([&](tosa::ArithmeticRightShiftOp shift) {
        return shift.getRound() ? shiftAndRound(b, in[0], in[1])
                                : b.apply<ShrOp>(in[0], in[1]);
      })
      .Case([&](tosa::MulOp mul) { return importMul(b, mul); })
      .Case([&](tosa::NegateOp negate) { return importNegate(b, negate); })
      .Default(Value());
}

/// Imports the ops that take Booleans as well as integers.
static Value importBits(ImportBuilder &b, Operation *op) {
  ValueRange in = op->getOperands();
  return TypeSwitch<Operation *, Value>(op)
      .Case<tosa::BitwiseAndOp, tosa::LogicalAndOp>(
          [&](auto) { return b.apply<AndOp>(in[0], in[1]); })
      .Case<tosa::BitwiseOrOp, tosa::LogicalOrOp>(
          [&](auto) { return b.apply<OrOp>(in[0], in[1]); })
      .Case<tosa::BitwiseXorOp, tosa::LogicalXorOp>(
          [&](auto) { return b.apply<XorOp>(in[0], in[1]); })
      .Case<tosa::BitwiseNotOp, tosa::LogicalNotOp>(
          [&](auto) { return b.apply<NotOp>(in[0]); })
      .Case([&](tosa::EqualOp) {
        return b.apply<CmpOp>(CmpPredicate::eq, in[0], in[1]);
      })
      .Case([&](tosa::SelectOp) {
        return b.apply<SelectOp>(in[0], in[1], in[2]);
      })
      .Default(Value());
}

static Value importOp(ImportBuilder &b, Operation *op) {
  if (auto cast = dyn_cast<tosa::CastOp>(op))
    return importCast(b, cast);
  if (op->getNumOperands() == 0)
    return {};
  // A `select` passes too, whatever it selects: its first operand is Boolean.
  Type type = getElementTypeOrSelf(op->getOperand(0));
  Value value = isFloat(type) ? Value() : importBits(b, op);
  if (!value && isInteger(type))
    value = importAnyInteger(b, op);
  if (!value && isSigned(type))
    value = importSignedInteger(b, op);
  return value;
}

namespace {
struct ConvertTosaToElemOpsPass
    : impl::ConvertTosaToElemOpsPassBase<ConvertTosaToElemOpsPass> {
  void runOnOperation() override {
    importOps(getOperation(), tosa::TosaDialect::getDialectNamespace(),
              [](ImportBuilder &b, Operation *op) {
                Value value = importOp(b, op);
                return value ? SmallVector<Value>{value} : SmallVector<Value>();
              });
  }
};
} // namespace

} // namespace mlir::elemops

//===- Scalars.cpp - What each op means for one element -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scalars.h"

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::elemops {

/// Few processors compute on `bf16`. `f32` has more than twice its digits, so a
/// sum or product that is rounded to `f32` first still rounds right.
static Expr widenBF16(Expr value) {
  return value.elementType().isBF16()
             ? value.cast<arith::ExtFOp>(value.getBuilder().getF32Type())
             : value;
}

template <typename Operator>
static Expr compute(Operator apply, Expr lhs, Expr rhs) {
  Type type = lhs.elementType();
  lhs = widenBF16(lhs);
  Expr result = apply(lhs, widenBF16(rhs));
  return type.isBF16() ? result.cast<arith::TruncFOp>(type) : result;
}

static Expr compare(CmpPredicate predicate, Expr lhs, Expr rhs, bool isSigned) {
  using Int = arith::CmpIPredicate;
  using Float = arith::CmpFPredicate;
  auto build = [&](Int ifSigned, Int ifUnsigned, Float ifFloat) {
    if (!isFloat(lhs.elementType()))
      return lhs.apply<arith::CmpIOp>(rhs, isSigned ? ifSigned : ifUnsigned);
    return widenBF16(lhs).apply<arith::CmpFOp>(widenBF16(rhs), ifFloat);
  };
  switch (predicate) {
  case CmpPredicate::eq:
    return build(Int::eq, Int::eq, Float::OEQ);
  case CmpPredicate::ne:
    return build(Int::ne, Int::ne, Float::UNE);
  case CmpPredicate::lt:
    return build(Int::slt, Int::ult, Float::OLT);
  case CmpPredicate::le:
    return build(Int::sle, Int::ule, Float::OLE);
  case CmpPredicate::gt:
    return build(Int::sgt, Int::ugt, Float::OGT);
  case CmpPredicate::ge:
    return build(Int::sge, Int::uge, Float::OGE);
  }
  llvm_unreachable("unknown predicate");
}

static Expr moduloWidth(Expr count) { return count & (count.width() - 1); }

template <typename ShiftOp>
static Expr shiftInZeros(Expr value, Expr count, bool inRange) {
  if (inRange)
    return value.apply<ShiftOp>(count);
  Expr shifted = value.apply<ShiftOp>(moduloWidth(count));
  return count.lt(count.width()).select(shifted, value.literal(0));
}

static Expr rotateLeft(Expr value, Expr count) {
  Expr high = value << moduloWidth(count);
  return high | (value >> moduloWidth(-count));
}

SmallVector<Value> createScalarOp(Operation *op, ArrayRef<Expr> operands) {
  Expr lhs = operands.front();
  Expr rhs = operands.back();
  ImplicitLocOpBuilder &b = lhs.getBuilder();
  Type type = getElementTypeOrSelf(op->getOperand(0));
  bool isSigned = elemops::isSigned(type);

  using enum kernel::Rounding;
  auto divide = [&](kernel::Rounding rounding) {
    return kernel::DivModOp::create(b, lhs, rhs, rounding, isSigned,
                                    cast<DivisionOpInterface>(op).getNonzero());
  };
  if (isa<DivModOp>(op))
    return divide(Floor).getResults();

  Value result =
      TypeSwitch<Operation *, Value>(op)
          .Case([&](AndOp) { return lhs & rhs; })
          .Case([&](OrOp) { return lhs | rhs; })
          .Case([&](XorOp) { return lhs ^ rhs; })
          .Case([&](NotOp) { return ~lhs; })
          .Case([&](ShlOp shl) {
            return shiftInZeros<arith::ShLIOp>(lhs, rhs, shl.getInrange());
          })
          .Case([&](ShrOp shr) {
            if (!isSigned)
              return shiftInZeros<arith::ShRUIOp>(lhs, rhs, shr.getInrange());
            return lhs.signedShr(shr.getInrange() ? rhs
                                                  : rhs.min(rhs.width() - 1));
          })
          .Case([&](RotlOp) { return rotateLeft(lhs, rhs); })
          .Case([&](RotrOp) { return rotateLeft(lhs, -rhs); })
          .Case([&](PopcountOp) { return math::CtPopOp::create(b, lhs); })
          .Case(
              [&](ClzOp) { return math::CountLeadingZerosOp::create(b, lhs); })
          .Case(
              [&](CtzOp) { return math::CountTrailingZerosOp::create(b, lhs); })
          .Case([&](AddOp) { return compute(std::plus(), lhs, rhs); })
          .Case([&](SubOp) { return compute(std::minus(), lhs, rhs); })
          .Case([&](MulOp) { return compute(std::multiplies(), lhs, rhs); })
          .Case([&](MulHiOp) -> Value {
            if (isSigned)
              return arith::MulSIExtendedOp::create(b, lhs, rhs).getHigh();
            return lhs.mulHigh(rhs);
          })
          .Case([&](NegOp) { return -lhs; })
          .Case([&](AbsOp) { return isSigned ? lhs.signedMax(-lhs) : lhs; })
          .Case([&](MinOp) {
            return isSigned ? lhs.signedMin(rhs) : lhs.min(rhs);
          })
          .Case([&](MaxOp) {
            return isSigned ? lhs.signedMax(rhs) : lhs.max(rhs);
          })
          .Case([&](CmpOp cmp) {
            return compare(cmp.getPredicate(), lhs, rhs, isSigned);
          })
          .Case([&](SelectOp) { return lhs.select(operands[1], operands[2]); })
          .Case([&](FloorDivOp) { return divide(Floor).getQuotient(); })
          .Case([&](RemainderOp) { return divide(Floor).getRemainder(); })
          .Case([&](TruncDivOp) { return divide(Trunc).getQuotient(); })
          .Case([&](TruncRemOp) { return divide(Trunc).getRemainder(); })
          .Case([&](CeilDivOp) { return divide(Ceil).getQuotient(); })
          .Case([&](CastOp cast) {
            return createScalarCast(lhs, type, cast.getType().getElementType(),
                                    cast.getSaturate());
          })
          .DefaultUnreachable("elementwise op without a scalar meaning");
  return {result};
}

} // namespace mlir::elemops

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
namespace {

using Predicate = arith::CmpIPredicate;

class ScalarLowering {
public:
  ScalarLowering(FoldingBuilder &builder, Operation *op, ValueRange operands)
      : b(builder), op(op), operands(operands), lhs(operands.front()),
        rhs(operands.back()),
        type(getElementTypeOrSelf(op->getOperand(0).getType())),
        width(getElementWidth(type)) {}

  SmallVector<Value> lower() {
    if (isa<DivModOp>(op))
      return divide(kernel::Rounding::Floor).getResults();
    return {lowerSingleResult()};
  }

private:
  Value lowerSingleResult();

  template <typename Signed, typename Unsigned>
  Value bySign(Value x, Value y) {
    return isSigned(type) ? b.binary<Signed>(x, y) : b.binary<Unsigned>(x, y);
  }

  /// Few processors compute on `bf16`. `f32` has more than twice its digits, so
  /// a sum or product that is rounded to `f32` first still rounds right.
  Value widen(Value value) {
    return type.isBF16() ? createScalarCast(b, value, type, b.getF32Type())
                         : value;
  }

  template <typename IntegerOp, typename FloatOp>
  Value arithmetic() {
    if (!isFloat(type))
      return b.binary<IntegerOp>(lhs, rhs);
    Value first = widen(lhs);
    Value result = b.binary<FloatOp>(first, widen(rhs));
    return createScalarCast(b, result, result.getType(), type);
  }

  Value moduloWidth(Value count) {
    return b.both(count, b.constantLike(count, width - 1));
  }

  template <typename ShiftOp>
  Value logicalShift(bool inRange) {
    if (inRange)
      return b.binary<ShiftOp>(lhs, rhs);
    Value shifted = b.binary<ShiftOp>(lhs, moduloWidth(rhs));
    Value valid = b.compareTo(Predicate::ult, rhs, width);
    return b.select(valid, shifted, b.constantLike(lhs, 0));
  }

  Value arithmeticShift(bool inRange) {
    Value count = rhs;
    if (!inRange)
      count = b.binary<arith::MinUIOp>(rhs, b.constantLike(rhs, width - 1));
    return b.binary<arith::ShRSIOp>(lhs, count);
  }

  template <typename Toward, typename Away>
  Value rotate() {
    Value kept = b.binary<Toward>(lhs, moduloWidth(rhs));
    return b.either(kept, b.binary<Away>(lhs, moduloWidth(b.negate(rhs))));
  }

  Value compare(CmpPredicate predicate);

  kernel::DivModOp divide(kernel::Rounding rounding) {
    return kernel::DivModOp::create(b, lhs, rhs, rounding, isSigned(type),
                                    cast<DivisionOpInterface>(op).getNonzero());
  }

  FoldingBuilder &b;
  Operation *op;
  ValueRange operands;
  Value lhs, rhs;
  /// Of the first operand, with its signedness.
  Type type;
  unsigned width;
};

Value ScalarLowering::compare(CmpPredicate predicate) {
  auto build = [&](Predicate ifSigned, Predicate ifUnsigned,
                   arith::CmpFPredicate ifFloat) -> Value {
    if (!isFloat(type))
      return b.compare(isSigned(type) ? ifSigned : ifUnsigned, lhs, rhs);
    Value first = widen(lhs);
    return arith::CmpFOp::create(b, ifFloat, first, widen(rhs));
  };
  using enum arith::CmpFPredicate;
  switch (predicate) {
  case CmpPredicate::eq:
    return build(Predicate::eq, Predicate::eq, OEQ);
  case CmpPredicate::ne:
    return build(Predicate::ne, Predicate::ne, UNE);
  case CmpPredicate::lt:
    return build(Predicate::slt, Predicate::ult, OLT);
  case CmpPredicate::le:
    return build(Predicate::sle, Predicate::ule, OLE);
  case CmpPredicate::gt:
    return build(Predicate::sgt, Predicate::ugt, OGT);
  case CmpPredicate::ge:
    return build(Predicate::sge, Predicate::uge, OGE);
  }
  llvm_unreachable("unknown predicate");
}

Value ScalarLowering::lowerSingleResult() {
  using namespace arith;
  using enum kernel::Rounding;
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](AndOp) { return b.both(lhs, rhs); })
      .Case([&](OrOp) { return b.either(lhs, rhs); })
      .Case([&](XorOp) { return b.binary<XOrIOp>(lhs, rhs); })
      .Case([&](NotOp) { return b.invert(lhs); })
      .Case(
          [&](ShlOp shift) { return logicalShift<ShLIOp>(shift.getInrange()); })
      .Case([&](ShrOp shift) {
        return isSigned(type) ? arithmeticShift(shift.getInrange())
                              : logicalShift<ShRUIOp>(shift.getInrange());
      })
      .Case([&](RotlOp) { return rotate<ShLIOp, ShRUIOp>(); })
      .Case([&](RotrOp) { return rotate<ShRUIOp, ShLIOp>(); })
      .Case([&](PopcountOp) { return math::CtPopOp::create(b, lhs); })
      .Case([&](ClzOp) { return math::CountLeadingZerosOp::create(b, lhs); })
      .Case([&](CtzOp) { return math::CountTrailingZerosOp::create(b, lhs); })
      .Case([&](AddOp) { return arithmetic<AddIOp, AddFOp>(); })
      .Case([&](SubOp) { return arithmetic<SubIOp, SubFOp>(); })
      .Case([&](MulOp) { return arithmetic<MulIOp, MulFOp>(); })
      .Case([&](MulHiOp) {
        return isSigned(type) ? MulSIExtendedOp::create(b, lhs, rhs).getHigh()
                              : MulUIExtendedOp::create(b, lhs, rhs).getHigh();
      })
      .Case([&](NegOp) { return b.negate(lhs); })
      .Case([&](AbsOp) {
        return isSigned(type) ? b.binary<MaxSIOp>(lhs, b.negate(lhs)) : lhs;
      })
      .Case([&](MinOp) { return bySign<MinSIOp, MinUIOp>(lhs, rhs); })
      .Case([&](MaxOp) { return bySign<MaxSIOp, MaxUIOp>(lhs, rhs); })
      .Case([&](CmpOp cmp) { return compare(cmp.getPredicate()); })
      .Case([&](elemops::SelectOp) {
        return b.select(operands[0], operands[1], operands[2]);
      })
      .Case([&](FloorDivOp) { return divide(Floor).getQuotient(); })
      .Case([&](RemainderOp) { return divide(Floor).getRemainder(); })
      .Case([&](TruncDivOp) { return divide(Trunc).getQuotient(); })
      .Case([&](TruncRemOp) { return divide(Trunc).getRemainder(); })
      .Case([&](CeilDivOp) { return divide(Ceil).getQuotient(); })
      .Case([&](CastOp cast) {
        return createScalarCast(b, lhs, type,
                                getElementTypeOrSelf(cast.getType()),
                                cast.getSaturate());
      })
      .DefaultUnreachable("elementwise op without a scalar meaning");
}

} // namespace

SmallVector<Value> createScalarOp(FoldingBuilder &builder, Operation *op,
                                  ValueRange operands) {
  return ScalarLowering(builder, op, operands).lower();
}

} // namespace mlir::elemops

//===- ArithToElemOps.cpp - Imports arith ops on tensors ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Conversion/ImportCommon/Importer.h"
#include "ElemOps/Conversion/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_CONVERTARITHTOELEMOPSPASS
#include "ElemOps/Conversion/Passes.h.inc"

namespace {

using Values = SmallVector<Value>;

/// How an op reads the bits of its signless operands.
enum Sign : bool { Unsigned, Signed };

/// Imports one op. To arith, `i1` is a one-bit integer and not a Boolean, so it
/// is widened to a byte for all but the bitwise ops.
class ArithImporter {
public:
  ArithImporter(ImportBuilder &b, Operation *op) : b(b), op(op) {}

  Values import();

private:
  Value operand(unsigned index) const { return op->getOperand(index); }
  Type getResultElementType() const {
    return getElementTypeOrSelf(op->getResult(0));
  }

  /// An operand, as the number that its bits stand for.
  Value read(unsigned index, Sign sign) {
    Value value = operand(index);
    if (getElementWidth(value.getType()) > 1)
      return b.withSign(value, sign);
    value = b.cast(value, b.getIntegerType(8, sign));
    return sign == Signed ? b.apply<NegOp>(value) : value;
  }

  /// `value` as the result's element type. Of an integer, the low bits stay.
  Value write(Value value) {
    Type type = getResultElementType();
    if (type.isInteger(1))
      value = b.apply<AndOp>(value, b.scalar(value, 1));
    return b.cast(value, type);
  }

  template <typename Op>
  Value bitwise() {
    return b.apply<Op>(operand(0), operand(1));
  }

  template <typename Op>
  Value binary(Sign sign) {
    Value lhs = read(0, sign);
    return write(b.apply<Op>(lhs, read(1, sign)));
  }

  Value compare(CmpPredicate predicate, Sign sign) {
    Value lhs = read(0, sign);
    return b.apply<CmpOp>(predicate, lhs, read(1, sign));
  }

  Value compare(arith::CmpIPredicate predicate);
  Values addWithCarry();
  Value fromFloat(Sign sign);

  ImportBuilder &b;
  Operation *op;
};

Value ArithImporter::compare(arith::CmpIPredicate predicate) {
  switch (predicate) {
    using enum arith::CmpIPredicate;
  case eq:
    return compare(CmpPredicate::eq, Signed);
  case ne:
    return compare(CmpPredicate::ne, Signed);
  case slt:
  case ult:
    return compare(CmpPredicate::lt, Sign(predicate == slt));
  case sle:
  case ule:
    return compare(CmpPredicate::le, Sign(predicate == sle));
  case sgt:
  case ugt:
    return compare(CmpPredicate::gt, Sign(predicate == sgt));
  case sge:
  case uge:
    return compare(CmpPredicate::ge, Sign(predicate == sge));
  }
  llvm_unreachable("unknown predicate");
}

Values ArithImporter::addWithCarry() {
  Value sum = binary<AddOp>(Signed), lhs = read(0, Unsigned);
  return {sum, b.apply<CmpOp>(CmpPredicate::lt,
                              b.cast(sum, getElementTypeOrSelf(lhs)), lhs)};
}

Value ArithImporter::fromFloat(Sign sign) {
  unsigned width = std::max(getElementWidth(getResultElementType()), 8U);
  return write(b.cast(operand(0), b.getIntegerType(width, sign)));
}

Values ArithImporter::import() {
  Values both =
      TypeSwitch<Operation *, Values>(op)
          .Case([&](arith::AddUIExtendedOp) { return addWithCarry(); })
          .Case([&](arith::MulSIExtendedOp) -> Values {
            return {binary<MulOp>(Signed), binary<MulHiOp>(Signed)};
          })
          .Case([&](arith::MulUIExtendedOp) -> Values {
            return {binary<MulOp>(Unsigned), binary<MulHiOp>(Unsigned)};
          })
          .Default(Values());
  if (!both.empty())
    return both;

  auto convertFloat = [&] {
    return b.cast(operand(0), getResultElementType());
  };
  Value value =
      TypeSwitch<Operation *, Value>(op)
          .Case([&](arith::AndIOp) { return bitwise<AndOp>(); })
          .Case([&](arith::OrIOp) { return bitwise<OrOp>(); })
          .Case([&](arith::XOrIOp) { return bitwise<XorOp>(); })
          .Case([&](arith::AddIOp) { return binary<AddOp>(Signed); })
          .Case([&](arith::SubIOp) { return binary<SubOp>(Signed); })
          .Case([&](arith::MulIOp) { return binary<MulOp>(Signed); })
          .Case([&](arith::ShLIOp) { return binary<ShlOp>(Signed); })
          .Case([&](arith::ShRSIOp) { return binary<ShrOp>(Signed); })
          .Case([&](arith::ShRUIOp) { return binary<ShrOp>(Unsigned); })
          .Case([&](arith::DivSIOp) { return binary<TruncDivOp>(Signed); })
          .Case([&](arith::DivUIOp) { return binary<TruncDivOp>(Unsigned); })
          .Case([&](arith::RemSIOp) { return binary<TruncRemOp>(Signed); })
          .Case([&](arith::RemUIOp) { return binary<TruncRemOp>(Unsigned); })
          .Case([&](arith::CeilDivSIOp) { return binary<CeilDivOp>(Signed); })
          .Case([&](arith::CeilDivUIOp) { return binary<CeilDivOp>(Unsigned); })
          .Case([&](arith::FloorDivSIOp) { return binary<FloorDivOp>(Signed); })
          .Case([&](arith::MinSIOp) { return binary<MinOp>(Signed); })
          .Case([&](arith::MinUIOp) { return binary<MinOp>(Unsigned); })
          .Case([&](arith::MaxSIOp) { return binary<MaxOp>(Signed); })
          .Case([&](arith::MaxUIOp) { return binary<MaxOp>(Unsigned); })
          .Case([&](arith::CmpIOp cmp) { return compare(cmp.getPredicate()); })
          .Case([&](arith::SelectOp) {
            return b.apply<SelectOp>(operand(0), operand(1), operand(2));
          })
          .Case<arith::ExtSIOp, arith::TruncIOp, arith::SIToFPOp>(
              [&](auto) { return write(read(0, Signed)); })
          .Case<arith::ExtUIOp, arith::UIToFPOp>(
              [&](auto) { return write(read(0, Unsigned)); })
          .Case([&](arith::FPToSIOp) { return fromFloat(Signed); })
          .Case([&](arith::FPToUIOp) { return fromFloat(Unsigned); })
          .Case([&](arith::ExtFOp) { return convertFloat(); })
          .Case([&](arith::TruncFOp trunc) {
            auto nearest = arith::RoundingMode::to_nearest_even;
            return trunc.getRoundingmode().value_or(nearest) == nearest
                       ? convertFloat()
                       : Value();
          })
          .Case([&](arith::BitcastOp bitcast) {
            return getResultElementType().isInteger(1)
                       ? operand(0)
                       : b.apply<BitcastOp>(bitcast.getType(), operand(0));
          })
          .Default(Value());
  return value ? Values{value} : Values();
}

struct ConvertArithToElemOpsPass
    : impl::ConvertArithToElemOpsPassBase<ConvertArithToElemOpsPass> {
  void runOnOperation() override {
    importOps(getOperation(), arith::ArithDialect::getDialectNamespace(),
              [](ImportBuilder &b, Operation *op) {
                return ArithImporter(b, op).import();
              });
  }
};

} // namespace
} // namespace mlir::elemops

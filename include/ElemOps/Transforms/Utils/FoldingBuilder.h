//===- FoldingBuilder.h - Terse arithmetic --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TRANSFORMS_UTILS_FOLDINGBUILDER_H
#define ELEMOPS_TRANSFORMS_UTILS_FOLDINGBUILDER_H

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/Builders.h"

namespace mlir::elemops {

/// Builds `arith` ops, folding as it goes. An attribute operand is an `index`.
class FoldingBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  using Predicate = arith::CmpIPredicate;

  Value valueOf(OpFoldResult value) {
    return getValueOrCreateConstantIndexOp(*this, getLoc(), value);
  }
  Expr operator()(OpFoldResult value) { return {*this, valueOf(value)}; }
  Value index(int64_t value) { return valueOf(getIndexAttr(value)); }
  Value boolean(bool value) { return constant(getBoolAttr(value)); }
  Value constant(TypedAttr value) {
    return arith::ConstantOp::create(*this, value);
  }
  /// A constant of the integer or index type of `like`.
  Value constantLike(Value like, int64_t value) {
    return constant(getIntegerAttr(like.getType(), value));
  }

  template <typename Op>
  Value binary(OpFoldResult lhs, OpFoldResult rhs) {
    Value first = valueOf(lhs);
    return createOrFold<Op>(first, valueOf(rhs));
  }
  Value add(OpFoldResult lhs, OpFoldResult rhs) {
    return binary<arith::AddIOp>(lhs, rhs);
  }
  Value sub(OpFoldResult lhs, OpFoldResult rhs) {
    return binary<arith::SubIOp>(lhs, rhs);
  }
  Value mul(OpFoldResult lhs, OpFoldResult rhs) {
    return binary<arith::MulIOp>(lhs, rhs);
  }
  Value both(Value lhs, Value rhs) { return binary<arith::AndIOp>(lhs, rhs); }
  Value either(Value lhs, Value rhs) { return binary<arith::OrIOp>(lhs, rhs); }
  Value negate(Value value) { return sub(constantLike(value, 0), value); }
  Value invert(Value value) {
    return binary<arith::XOrIOp>(value, constantLike(value, -1));
  }
  /// Makes an extent safe to divide by. It is 0 only if there is no work to do.
  Value atLeastOne(OpFoldResult value) {
    return binary<arith::MaxSIOp>(value, getIndexAttr(1));
  }

  Value compare(Predicate predicate, OpFoldResult lhs, OpFoldResult rhs) {
    Value first = valueOf(lhs);
    return createOrFold<arith::CmpIOp>(predicate, first, valueOf(rhs));
  }
  Value compareTo(Predicate predicate, OpFoldResult lhs, int64_t rhs) {
    Value first = valueOf(lhs);
    return compare(predicate, first, constantLike(first, rhs));
  }
  Value equal(OpFoldResult lhs, OpFoldResult rhs) {
    return compare(Predicate::eq, lhs, rhs);
  }
  Value isZero(OpFoldResult value) {
    return compareTo(Predicate::eq, value, 0);
  }
  Value isOne(OpFoldResult value) { return compareTo(Predicate::eq, value, 1); }
  Value select(Value condition, Value ifTrue, Value ifFalse) {
    return createOrFold<arith::SelectOp>(condition, ifTrue, ifFalse);
  }

  /// Stops the program with `message` unless `condition` holds.
  void require(Value condition, const Twine &message);
};

/// Erases the ops under `root` that have neither uses nor effects.
void eraseDeadOps(Operation *root);

} // namespace mlir::elemops

#endif // ELEMOPS_TRANSFORMS_UTILS_FOLDINGBUILDER_H

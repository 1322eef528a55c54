//===- Expr.h - Arithmetic on IR values, written as such ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_SUPPORT_EXPR_H
#define ELEMOPS_SUPPORT_EXPR_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"

namespace mlir::elemops {

/// A scalar or 1-D vector value whose operators build folded `arith` ops at its
/// builder's insertion point. Literals take the other operand's type, and a
/// scalar is broadcast only when it meets a vector, so that uniform work stays
/// scalar. Integers are unsigned unless a name says otherwise.
class Expr {
public:
  Expr() = default;
  Expr(ImplicitLocOpBuilder &builder, Value value)
      : builder(&builder), value(value) {}

  static Expr constant(ImplicitLocOpBuilder &builder, Type type, int64_t value);
  /// A vector that holds `values`, or a scalar if there is one.
  static Expr constants(ImplicitLocOpBuilder &builder, Type type,
                        ArrayRef<int64_t> values);

  /// An index as a signed `i64`.
  static Expr fromIndex(ImplicitLocOpBuilder &builder, OpFoldResult index);
  /// Of one or more factors.
  static Expr product(ArrayRef<Expr> factors);

  operator Value() const { return value; }
  explicit operator bool() const { return bool(value); }
  ImplicitLocOpBuilder &getBuilder() const { return *builder; }
  Expr wrap(Value other) const { return {*builder, other}; }

  Type elementType() const;
  unsigned width() const { return elementType().getIntOrFloatBitWidth(); }
  /// 1 for a scalar.
  int64_t lanes() const;
  bool isVector() const { return isa<VectorType>(value.getType()); }
  /// The type with this value's lanes and another element type.
  Type withElementType(Type element) const;

  /// A scalar of this value's element type.
  Expr literal(int64_t number) const;
  Expr literal(const APInt &number) const;
  Expr floatLiteral(double number) const;

  /// Broadcasts a scalar, unless `count` is 1.
  Expr splat(int64_t count) const;
  /// The scalar that every lane holds if that shows in the IR, else this value.
  Expr uniform() const;
  Expr lane(int64_t index) const;
  /// The given lanes, as a vector, or as a scalar if there is one.
  Expr pick(ArrayRef<int64_t> indices) const;
  /// Picks from the lanes of this vector followed by those of `other`.
  Expr shuffle(Expr other, ArrayRef<int64_t> indices) const;
  Expr slice(int64_t start, int64_t count) const;
  /// The same bits as lanes of another type.
  Expr reinterpret(Type element) const;
  /// Joins scalars, or vectors of one type.
  static Expr concat(ArrayRef<Expr> parts);

  /// Truncates or extends an integer or index.
  Expr resize(Type element, bool isSigned = false) const;
  Expr resize(unsigned bits, bool isSigned = false) const;

  template <typename OpTy>
  Expr cast(Type element) const {
    return wrap(builder->createOrFold<OpTy>(withElementType(element), value));
  }

  /// Builds `OpTy`, passing it `extra` and then this value and `rhs`.
  template <typename OpTy, typename Rhs, typename... Extra>
  Expr apply(const Rhs &rhs, Extra... extra) const {
    Expr other = coerce(rhs);
    return wrap(builder->createOrFold<OpTy>(
        extra..., splat(other.lanes()).value, other.splat(lanes()).value));
  }

#define ELEMOPS_BINARY(NAME, ...)                                              \
  template <typename Rhs>                                                      \
  Expr NAME(const Rhs &rhs) const {                                            \
    return __VA_ARGS__;                                                        \
  }
#define ELEMOPS_COMPARE(NAME, PREDICATE)                                       \
  ELEMOPS_BINARY(NAME,                                                         \
                 apply<arith::CmpIOp>(rhs, arith::CmpIPredicate::PREDICATE))

  ELEMOPS_BINARY(operator+, isFloat() ? apply<arith::AddFOp>(rhs)
                                      : apply<arith::AddIOp>(rhs))
  ELEMOPS_BINARY(operator-, isFloat() ? apply<arith::SubFOp>(rhs)
                                      : apply<arith::SubIOp>(rhs))
  ELEMOPS_BINARY(operator*, isFloat() ? apply<arith::MulFOp>(rhs)
                                      : apply<arith::MulIOp>(rhs))
  ELEMOPS_BINARY(operator/, isFloat() ? apply<arith::DivFOp>(rhs)
                                      : apply<arith::DivUIOp>(rhs))
  ELEMOPS_BINARY(operator&, apply<arith::AndIOp>(rhs))
  ELEMOPS_BINARY(operator|, apply<arith::OrIOp>(rhs))
  ELEMOPS_BINARY(operator^, apply<arith::XOrIOp>(rhs))
  ELEMOPS_BINARY(operator<<, apply<arith::ShLIOp>(rhs))
  ELEMOPS_BINARY(operator>>, apply<arith::ShRUIOp>(rhs))
  ELEMOPS_BINARY(signedShr, apply<arith::ShRSIOp>(rhs))
  ELEMOPS_BINARY(min, apply<arith::MinUIOp>(rhs))
  ELEMOPS_BINARY(max, apply<arith::MaxUIOp>(rhs))
  ELEMOPS_BINARY(signedMin, apply<arith::MinSIOp>(rhs))
  ELEMOPS_BINARY(signedMax, apply<arith::MaxSIOp>(rhs))
  ELEMOPS_BINARY(ceilDiv, (*this + rhs - 1) / rhs)
  ELEMOPS_COMPARE(eq, eq)
  ELEMOPS_COMPARE(ne, ne)
  ELEMOPS_COMPARE(lt, ult)
  ELEMOPS_COMPARE(ge, uge)
  ELEMOPS_COMPARE(signedLt, slt)
  ELEMOPS_COMPARE(signedGe, sge)

#undef ELEMOPS_COMPARE
#undef ELEMOPS_BINARY

  Expr operator-() const;
  Expr operator~() const { return *this ^ -1; }
  /// The high half of the double-width product.
  Expr mulHigh(Expr rhs) const;
  /// This value plus the products of pairs, for as many as both lists have.
  /// Coordinates are resized to this value's type.
  Expr plusDot(ArrayRef<Expr> coordinates, ArrayRef<Expr> strides) const;
  /// This scalar, passed through inline assembly that copies it. LLVM neither
  /// sees through that nor moves it out of a loop. The default suits x86.
  Expr opaque(StringRef assembly = "", StringRef constraints = "=r,0") const;
  /// With this value as the condition.
  Expr select(Expr ifTrue, Expr ifFalse) const;

private:
  bool isFloat() const { return isa<FloatType>(elementType()); }
  Expr coerce(Expr other) const { return other; }
  Expr coerce(int64_t number) const { return literal(number); }

  ImplicitLocOpBuilder *builder = nullptr;
  Value value;
};

/// Builds `scf.if`, or only the branch that a constant condition takes.
void buildIf(Expr condition, function_ref<void()> thenBuilder,
             function_ref<void()> elseBuilder = nullptr);

/// Builds `scf.for` over [begin, end).
void buildFor(Expr begin, Expr end, int64_t step,
              function_ref<void(Expr)> bodyBuilder);

} // namespace mlir::elemops

#endif // ELEMOPS_SUPPORT_EXPR_H

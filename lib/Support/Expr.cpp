//===- Expr.cpp - Arithmetic on IR values, written as such ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::elemops;

static APInt wrapTo(Type type, int64_t value) {
  unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : type.getIntOrFloatBitWidth();
  return APInt(width, value, /*isSigned=*/true, /*implicitTrunc=*/true);
}

Expr Expr::constant(ImplicitLocOpBuilder &builder, Type type, int64_t value) {
  TypedAttr attr =
      isa<FloatType>(type)
          ? TypedAttr(builder.getFloatAttr(type, double(value)))
          : TypedAttr(builder.getIntegerAttr(type, wrapTo(type, value)));
  return {builder, arith::ConstantOp::create(builder, attr)};
}

Expr Expr::constants(ImplicitLocOpBuilder &builder, Type type,
                     ArrayRef<int64_t> values) {
  if (values.size() == 1)
    return constant(builder, type, values.front());
  auto elements = llvm::map_to_vector(
      values, [&](int64_t value) { return wrapTo(type, value); });
  auto attr = DenseElementsAttr::get(
      VectorType::get(int64_t(values.size()), type), elements);
  return {builder, arith::ConstantOp::create(builder, attr)};
}

Expr Expr::fromIndex(ImplicitLocOpBuilder &builder, OpFoldResult index) {
  if (std::optional<int64_t> value = getConstantIntValue(index))
    return constant(builder, builder.getI64Type(), *value);
  return Expr(builder, llvm::cast<Value>(index)).resize(64, /*isSigned=*/true);
}

Expr Expr::product(ArrayRef<Expr> factors) {
  return llvm::accumulate(factors.drop_front(), factors.front(),
                          [](Expr lhs, Expr rhs) { return lhs * rhs; });
}

Type Expr::elementType() const { return getElementTypeOrSelf(value); }

int64_t Expr::lanes() const {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? type.getNumElements() : 1;
}

Type Expr::withElementType(Type element) const {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? type.clone(element) : element;
}

Expr Expr::literal(int64_t number) const {
  return constant(*builder, elementType(), number);
}

Expr Expr::literal(const APInt &number) const {
  return wrap(arith::ConstantOp::create(
      *builder, builder->getIntegerAttr(elementType(), number)));
}

Expr Expr::floatLiteral(double number) const {
  return wrap(arith::ConstantOp::create(
      *builder, builder->getFloatAttr(elementType(), number)));
}

Expr Expr::splat(int64_t count) const {
  if (count == 1 || isVector())
    return *this;
  return wrap(builder->createOrFold<vector::BroadcastOp>(
      VectorType::get(count, value.getType()), value));
}

Expr Expr::uniform() const {
  if (auto broadcast = value.getDefiningOp<vector::BroadcastOp>())
    if (!isa<VectorType>(broadcast.getSourceType()))
      return wrap(broadcast.getSource());
  SplatElementsAttr elements;
  if (matchPattern(value, m_Constant(&elements)))
    return wrap(arith::ConstantOp::create(*builder,
                                          elements.getSplatValue<TypedAttr>()));
  return *this;
}

Expr Expr::lane(int64_t index) const {
  return isVector()
             ? wrap(builder->createOrFold<vector::ExtractOp>(value, index))
             : *this;
}

Expr Expr::pick(ArrayRef<int64_t> indices) const {
  if (indices.size() == 1)
    return lane(indices.front());
  return shuffle(*this, indices);
}

Expr Expr::shuffle(Expr other, ArrayRef<int64_t> indices) const {
  return wrap(
      builder->createOrFold<vector::ShuffleOp>(value, other.value, indices));
}

Expr Expr::slice(int64_t start, int64_t count) const {
  return pick(llvm::to_vector(llvm::seq(start, start + count)));
}

Expr Expr::reinterpret(Type element) const {
  if (element == elementType())
    return *this;
  if (element.getIntOrFloatBitWidth() == width())
    return cast<arith::BitcastOp>(element);
  Value source = value;
  if (!isVector())
    source = vector::BroadcastOp::create(
        *builder, VectorType::get(1, value.getType()), value);
  int64_t count = lanes() * width() / element.getIntOrFloatBitWidth();
  Expr result = wrap(builder->createOrFold<vector::BitCastOp>(
      VectorType::get(count, element), source));
  return count == 1 ? result.lane(0) : result;
}

Expr Expr::concat(ArrayRef<Expr> parts) {
  const Expr &first = parts.front();
  auto count = int64_t(parts.size());
  if (count == 1)
    return first;
  ImplicitLocOpBuilder &builder = *first.builder;
  if (!first.isVector())
    return first.wrap(vector::FromElementsOp::create(
        builder, VectorType::get(count, first.elementType()),
        llvm::to_vector_of<Value>(parts)));

  // A shuffle lowers to one LLVM shuffle only if its operands have one type.
  SmallVector<Expr> level(parts);
  level.resize(llvm::bit_ceil(parts.size()), first);
  for (int64_t lanes = 2 * first.lanes(); level.size() > 1; lanes *= 2) {
    auto mask = llvm::to_vector(
        llvm::seq(std::min<int64_t>(lanes, count * first.lanes())));
    for (size_t i = 0; i < level.size() / 2; ++i)
      level[i] = level[2 * i].shuffle(level[2 * i + 1], mask);
    level.truncate(level.size() / 2);
  }
  return level.front();
}

Expr Expr::resize(Type element, bool isSigned) const {
  if (element == elementType())
    return *this;
  if (element.isIndex() || elementType().isIndex())
    return isSigned ? cast<arith::IndexCastOp>(element)
                    : cast<arith::IndexCastUIOp>(element);
  if (element.getIntOrFloatBitWidth() < width())
    return cast<arith::TruncIOp>(element);
  return isSigned ? cast<arith::ExtSIOp>(element)
                  : cast<arith::ExtUIOp>(element);
}

Expr Expr::resize(unsigned bits, bool isSigned) const {
  return resize(builder->getIntegerType(bits), isSigned);
}

Expr Expr::operator-() const {
  return isFloat() ? wrap(builder->createOrFold<arith::NegFOp>(value))
                   : literal(0) - *this;
}

Expr Expr::mulHigh(Expr rhs) const {
  return wrap(arith::MulUIExtendedOp::create(*builder, splat(rhs.lanes()),
                                             rhs.splat(lanes()))
                  .getHigh());
}

Expr Expr::plusDot(ArrayRef<Expr> coordinates, ArrayRef<Expr> strides) const {
  Expr sum = *this;
  for (auto [coordinate, stride] : llvm::zip(coordinates, strides))
    sum = sum + coordinate.resize(elementType()) * stride;
  return sum;
}

Expr Expr::opaque(StringRef assembly, StringRef constraints) const {
  auto copy = LLVM::InlineAsmOp::create(
      *builder, elementType(), value, assembly, constraints,
      /*has_side_effects=*/false, /*is_align_stack=*/false,
      LLVM::TailCallKind::None, /*asm_dialect=*/nullptr,
      /*operand_attrs=*/nullptr);
  return wrap(copy.getRes());
}

Expr Expr::select(Expr ifTrue, Expr ifFalse) const {
  int64_t count = std::max({lanes(), ifTrue.lanes(), ifFalse.lanes()});
  return wrap(builder->createOrFold<arith::SelectOp>(
      value, ifTrue.splat(count).value, ifFalse.splat(count).value));
}

void mlir::elemops::buildIf(Expr condition, function_ref<void()> thenBuilder,
                            function_ref<void()> elseBuilder) {
  if (matchPattern(Value(condition), m_One()))
    return thenBuilder();
  if (matchPattern(Value(condition), m_Zero()))
    return elseBuilder ? elseBuilder() : void();

  ImplicitLocOpBuilder &builder = condition.getBuilder();
  auto op = scf::IfOp::create(builder, Value(condition), bool(elseBuilder));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(op.thenYield());
  thenBuilder();
  if (elseBuilder) {
    builder.setInsertionPoint(op.elseYield());
    elseBuilder();
  }
}

void mlir::elemops::buildFor(Expr begin, Expr end, int64_t step,
                             function_ref<void(Expr)> bodyBuilder) {
  ImplicitLocOpBuilder &builder = begin.getBuilder();
  auto loop = scf::ForOp::create(builder, begin, end, begin.literal(step));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(loop.getBody()->getTerminator());
  bodyBuilder(begin.wrap(loop.getInductionVar()));
}

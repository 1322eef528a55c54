//===- IndexAlgebra.cpp - Index arithmetic in canonical form --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IndexAlgebra.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::elemops {

using Kind = IndexAlgebra::Meaning::Kind;

//===----------------------------------------------------------------------===//
// Reading the IR
//===----------------------------------------------------------------------===//

static bool isIndexArithmetic(Operation *op) {
  auto isInvariant = [&](Value value) {
    return value.getParentBlock() != op->getBlock() ||
           matchPattern(value, m_Constant());
  };
  return TypeSwitch<Operation *, bool>(op)
      .Case<linalg::IndexOp, arith::ConstantOp, arith::AddIOp, arith::SubIOp>(
          [](auto) { return true; })
      .Case([&](arith::MulIOp) {
        return llvm::any_of(op->getOperands(), isInvariant);
      })
      .Case<arith::DivUIOp, arith::RemUIOp>(
          [&](auto division) { return isInvariant(division.getRhs()); })
      .Case([&](arith::SelectOp select) {
        return isInvariant(select.getCondition()) &&
               matchIsOne(select.getCondition()) &&
               isZeroInteger(select.getTrueValue());
      })
      .Default(false);
}

static bool isPointwiseOp(Operation &op) {
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<IndexType>))
    return isIndexArithmetic(&op);
  if (auto load = dyn_cast<memref::LoadOp>(op);
      load && !load.getMemRefType().isStrided())
    return false;
  return llvm::all_of(op.getResultTypes(),
                      [](Type type) { return type.isIntOrFloat(); }) &&
         (isa<memref::LoadOp, tensor::ExtractOp>(op) ||
          (op.getNumRegions() == 0 && isMemoryEffectFree(&op) &&
           llvm::none_of(op.getOperandTypes(), llvm::IsaPred<ShapedType>)));
}

bool isPointwise(linalg::GenericOp generic) {
  auto isPlainOperand = [&](OpOperand &operand) {
    auto type = dyn_cast<ShapedType>(operand.get().getType());
    if (!type || !type.getElementType().isIntOrFloat())
      return false;
    AffineMap map = generic.getMatchingIndexingMap(&operand);
    if (generic.isDpsInput(&operand))
      return isa<TensorType>(type) &&
             map.isProjectedPermutation(/*allowZeroInResults=*/true);
    auto memref = dyn_cast<MemRefType>(type);
    return (!memref || memref.isStrided()) && map.isIdentity() &&
           !generic.payloadUsesValueFromOperand(&operand);
  };
  return generic.getNumDpsInits() > 0 && generic.isAllParallelLoops() &&
         llvm::all_of(generic->getOpOperands(), isPlainOperand) &&
         llvm::all_of(*generic.getBody(), isPointwiseOp);
}

IndexAlgebra::Evaluation::Evaluation(IndexAlgebra &algebra,
                                     linalg::GenericOp generic,
                                     ArrayRef<Polynomial> point)
    : algebra(algebra) {
  for (Operation &op : *generic.getBody()) {
    if (op.getNumResults() != 1 || !op.getResult(0).getType().isIndex() ||
        isa<arith::ConstantOp>(op))
      continue;
    auto operand = [&](unsigned which) {
      return (*this)[op.getOperand(which)];
    };
    Polynomial result;
    if (auto index = dyn_cast<linalg::IndexOp>(op))
      result = point[index.getDim()];
    else if (isa<arith::AddIOp>(op))
      result = operand(0) + operand(1);
    else if (isa<arith::SubIOp>(op))
      result = operand(0) - operand(1);
    else if (isa<arith::MulIOp>(op))
      result = algebra.multiply(operand(0), operand(1));
    else if (isa<arith::DivUIOp>(op))
      result = algebra.divide(operand(0), operand(1));
    else if (isa<arith::RemUIOp>(op))
      result = operand(0) - algebra.divide(operand(0), operand(1)) * operand(1);
    else
      result = algebra.multiply(algebra.getNotOne(matchIsOne(op.getOperand(0))),
                                operand(2));
    values[op.getResult(0)] = std::move(result);
  }
}

Polynomial IndexAlgebra::Evaluation::operator[](Value value) const {
  auto known = values.find(value);
  return known != values.end() ? known->second : algebra.getInvariant(value);
}

Indices IndexAlgebra::Evaluation::operator[](ValueRange values) const {
  return llvm::map_to_vector<2>(values,
                                [&](Value value) { return (*this)[value]; });
}

//===----------------------------------------------------------------------===//
// Symbols
//===----------------------------------------------------------------------===//

Polynomial IndexAlgebra::addSymbol(Meaning meaning) {
  meanings.push_back(std::move(meaning));
  return {{static_cast<Symbol>(meanings.size() - 1)}, 1};
}

Polynomial IndexAlgebra::getInvariant(OpFoldResult value, unsigned depth) {
  constexpr unsigned kMaxDepth = 16;
  value = shapes.getName(value);
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return *constant;
  auto host = cast<Value>(value);
  if (auto known = hostSymbols.find(host); known != hostSymbols.end())
    return known->second;

  if (auto op = host.getDefiningOp<arith::MulIOp>(); op && depth < kMaxDepth) {
    Polynomial product = getInvariant(op.getLhs(), depth + 1);
    product = product * getInvariant(op.getRhs(), depth + 1);
    if (product.size() == 0 || product.begin()->first.size() <= kMaxDepth)
      return hostSymbols[host] = product;
  }
  return hostSymbols[host] = addSymbol({Kind::Host, host});
}

Polynomial IndexAlgebra::getNotOne(Value extent) {
  OpFoldResult name = shapes.getName(extent);
  if (isa<Attribute>(name) || isNeverOne(name))
    return isOneInteger(name) ? 0 : 1;
  extent = cast<Value>(name);
  if (llvm::is_contained(assumedNotOne, extent))
    return 1;
  auto [entry, isNew] = notOneSymbols.try_emplace(extent);
  if (isNew)
    entry->second = addSymbol({Kind::NotOne, extent});
  return entry->second;
}

Polynomial IndexAlgebra::createLoop(const Polynomial &bound) {
  return bound == 1 ? 0 : addSymbol({Kind::Loop, {}, bound});
}

Polynomial IndexAlgebra::createLoop(ArrayRef<OpFoldResult> extents) {
  const auto *known = llvm::find_if(extents, llvm::IsaPred<Attribute>);
  Polynomial loop = createLoop(
      getInvariant(known != extents.end() ? *known : extents.front()));
  if (loop != 0)
    for (OpFoldResult extent : extents)
      if (auto value = dyn_cast<Value>(extent);
          value && !llvm::is_contained(meanings.back().extents, value))
        meanings.back().extents.push_back(value);
  return loop;
}

Indices IndexAlgebra::createLoops(ValueRange outputs) {
  SmallVector<Extents> names(cast<ShapedType>(outputs[0].getType()).getRank());
  for (Value output : outputs)
    for (auto [all, extent] : llvm::zip_equal(names, shapes.getExtents(output)))
      all.push_back(extent);
  return llvm::map_to_vector<2>(names, [&](ArrayRef<OpFoldResult> extents) {
    return createLoop(extents);
  });
}

//===----------------------------------------------------------------------===//
// Simplification
//===----------------------------------------------------------------------===//

/// Whether the product of `others` is 0 anyway when the extent behind `notOne`
/// is 1. Dropping such factors gives a tensor the same indices on every path of
/// broadcasts that leads to it.
bool IndexAlgebra::isImplied(Symbol notOne, const Monomial &others) {
  auto isSource = [&](Value extent) {
    return shapes.includesSources(meanings[notOne].value, extent);
  };
  return llvm::any_of(others, [&](Symbol symbol) {
    const Meaning &other = meanings[symbol];
    return other.kind == Kind::NotOne ? isSource(other.value)
                                      : llvm::any_of(other.extents, isSource);
  });
}

Polynomial IndexAlgebra::multiply(const Polynomial &lhs,
                                  const Polynomial &rhs) {
  Polynomial result;
  for (const auto &[factors, coefficient] : lhs *rhs) {
    Monomial monomial = factors;
    for (size_t i = monomial.size(); i-- > 0;) {
      if (meanings[monomial[i]].kind != Kind::NotOne)
        continue;
      Monomial others = monomial;
      others.erase(others.begin() + i);
      if (isImplied(monomial[i], others))
        monomial = others;
    }
    result.add(monomial, coefficient);
  }
  return result;
}

/// Whether `0 <= rest < divisor` at every point of the loops.
bool IndexAlgebra::isRemainder(const Polynomial &rest,
                               const Polynomial &divisor) const {
  Polynomial lowest, highest;
  for (const auto &[monomial, coefficient] : rest) {
    Polynomial reach = coefficient;
    bool canBeZero = false;
    for (Symbol symbol : monomial) {
      const Meaning &meaning = meanings[symbol];
      if (meaning.kind == Kind::Quotient)
        return false;
      canBeZero |= meaning.kind != Kind::Host;
      if (meaning.kind == Kind::Loop)
        reach = reach * (meaning.bound - 1);
      else if (meaning.kind == Kind::Host &&
               !llvm::is_contained(divisor.begin()->first, symbol))
        return false; // Only the divisor's factors are known to be positive.
      else if (meaning.kind == Kind::Host)
        reach = reach * Polynomial({symbol}, 1);
    }
    if (!canBeZero || coefficient < 0)
      lowest += reach;
    if (!canBeZero || coefficient > 0)
      highest += reach;
  }
  return lowest.getConstant().value_or(-1) >= 0 &&
         (divisor - highest).getConstant().value_or(0) > 0;
}

Polynomial IndexAlgebra::divide(const Polynomial &dividend,
                                const Polynomial &divisor) {
  // A divisor is an extent, so nothing runs if it is 0.
  if (divisor == 0)
    return 0;
  auto [quotient, rest] = dividend.divideTerms(divisor);

  // The constant term may hold whole multiples, as in `(2 * i + 3) / 2`, or
  // lack one, as in `(2 * i - 1) / 2`.
  int64_t carry = 0;
  if (int64_t step = divisor.getConstant().value_or(0);
      step > 0 && rest != 0 && rest.begin()->first.empty())
    carry = rest.begin()->second / step;
  for (int64_t extra : {carry, carry - 1})
    if (isRemainder(rest - divisor * extra, divisor))
      return quotient + extra;
  if (rest == 0)
    return quotient;

  auto [entry, isNew] = quotients.try_emplace({dividend, divisor});
  if (isNew) {
    Meaning meaning{Kind::Quotient, {}, divisor, dividend};
    for (const auto &term : dividend)
      for (Symbol symbol : term.first)
        meaning.depth = std::max(meaning.depth, meanings[symbol].depth);
    ++meaning.depth;
    entry->second = addSymbol(std::move(meaning));
  }
  return entry->second;
}

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

Polynomial IndexAlgebra::linearize(const StridedView &view,
                                   ArrayRef<Polynomial> indices) {
  Polynomial position = getInvariant(view.offset);
  for (auto [index, stride] : llvm::zip_equal(indices, view.strides))
    position += index * getInvariant(stride);
  return position;
}

std::pair<Monomial, Monomial>
IndexAlgebra::separate(const Monomial &monomial) const {
  Monomial invariant, varying;
  for (Symbol symbol : monomial)
    (meanings[symbol].isInvariant() ? invariant : varying).push_back(symbol);
  return {invariant, varying};
}

Address IndexAlgebra::decompose(const Polynomial &position,
                                ArrayRef<Polynomial> loops) const {
  std::map<Polynomial, Polynomial> coefficients;
  for (const auto &[monomial, coefficient] : position) {
    auto [invariant, varying] = separate(monomial);
    coefficients[{varying, 1}].add(invariant, coefficient);
  }
  auto take = [&](const Polynomial &key) {
    auto node = coefficients.extract(key);
    return node ? node.mapped() : 0;
  };
  Address address{take(1), llvm::map_to_vector(loops, take), {}};
  llvm::append_range(address.nonlinear, llvm::make_second_range(coefficients));
  return address;
}

size_t IndexAlgebra::getCost(const Polynomial &index) const {
  size_t cost = 0;
  for (const auto &term : index)
    for (Symbol symbol : term.first)
      cost += 1 + meanings[symbol].depth;
  return cost;
}

Value IndexAlgebra::createInvariant(FoldingBuilder &host,
                                    const Polynomial &invariant) const {
  Expr sum = host.index(0);
  // In reverse, so that the constant comes last.
  for (const auto &[monomial, coefficient] : llvm::reverse(invariant)) {
    Expr term = sum.literal(1);
    for (Symbol symbol : monomial)
      if (meanings[symbol].kind == Kind::Host)
        term = term * host(meanings[symbol].value);
    term = term * coefficient;
    for (Symbol symbol : monomial)
      if (meanings[symbol].kind == Kind::NotOne)
        term = host(meanings[symbol].value).eq(1).select(sum.literal(0), term);
    sum = sum + term;
  }
  return sum;
}

} // namespace mlir::elemops

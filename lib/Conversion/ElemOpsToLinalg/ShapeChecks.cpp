//===- ShapeChecks.cpp - Shape rules at run time --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ShapeChecks.h"

#include "ElemOps/Dialect/ElemOps/IR/Shapes.h"

#include "mlir/IR/Matchers.h"

#include <numeric>

namespace mlir::elemops {

void ShapeChecks::require(Value condition, const Twine &problem) {
  if (matchPattern(condition, m_One()))
    return;
  std::string subject = op->getName().stripDialect().str();
  SmallVector<Shape> shapes = getShapes(op->getOperands());
  if (!shapes.empty())
    subject +=
        " of " + llvm::join(llvm::map_range(shapes, formatShape), " and ");
  b.require(condition, subject + ": " + problem);
}

Extents ShapeChecks::given(ArrayRef<int64_t> fixed, ValueRange dynamic) {
  Extents extents = getMixedValues(fixed, dynamic, b);
  for (auto [axis, extent] : llvm::enumerate(extents)) {
    if (isa<Attribute>(extent)) {
      extent = b.getIndexAttr(fixed[axis]);
      continue;
    }
    bool isDim = cast<Value>(extent).getDefiningOp<ShapedDimOpInterface>();
    extent = facts.values.getName(extent);
    if (!isDim)
      require(b(extent).signedGe(0),
              "the extent given for axis " + Twine(axis) + " is negative");
    if (getConstantIntValue(extent).value_or(0) < 0)
      extent = b.getIndexAttr(0);
  }
  return extents;
}

Extents ShapeChecks::declared(Type type, Extents extents) {
  for (auto [axis, size] : llvm::enumerate(cast<ShapedType>(type).getShape())) {
    if (ShapedType::isDynamic(size) || isConstantIntValue(extents[axis], size))
      continue;
    require(b(extents[axis]).eq(size),
            "axis " + Twine(axis) + " of the result does not have the extent " +
                Twine(size) + " that its type declares");
    extents[axis] = b.getIndexAttr(size);
  }
  return extents;
}

Extents ShapeChecks::common(ValueRange operands) {
  Extents result = of(operands.front());
  for (Value operand : operands.drop_front()) {
    for (auto [axis, extent] : llvm::enumerate(of(operand))) {
      require(b(result[axis]).eq(b(extent)),
              "shapes differ along axis " + Twine(axis));
      if (isa<Attribute>(extent))
        result[axis] = extent;
    }
  }
  return result;
}

//===----------------------------------------------------------------------===//
// Broadcasting
//===----------------------------------------------------------------------===//

bool ShapeChecks::fills(OpFoldResult extent, OpFoldResult target) {
  if (extent == target || isNeverOne(extent))
    return true;
  return isa<Value>(extent) && isa<Value>(target) &&
         facts.values.includesSources(cast<Value>(extent), cast<Value>(target));
}

void ShapeChecks::requireStretch(OpFoldResult extent, OpFoldResult target,
                                 const Twine &problem) {
  if (extent == target || isOneInteger(extent))
    return;
  if (isa<Value>(extent) && isa<Value>(target) &&
      facts.values.includesSources(cast<Value>(target), cast<Value>(extent)))
    return;
  if (!facts.stretches
           .insert(
               {b.getBlock(), extent.getOpaqueValue(), target.getOpaqueValue()})
           .second)
    return;
  Expr equal = b(extent).eq(b(target));
  require(isNeverOne(extent) ? equal : equal | b(extent).eq(1), problem);
}

OpFoldResult ShapeChecks::broadcast(OpFoldResult lhs, OpFoldResult rhs,
                                    int64_t axis) {
  if (lhs == rhs || isOneInteger(rhs))
    return lhs;
  if (isOneInteger(lhs))
    return rhs;

  std::string problem = "shapes do not broadcast, as the extents along axis " +
                        std::to_string(axis) + " differ and neither is 1";
  if (isa<Attribute>(rhs) || (!isNeverOne(lhs) && isNeverOne(rhs)))
    std::swap(lhs, rhs);
  if (isNeverOne(lhs)) {
    requireStretch(rhs, lhs, problem);
    return lhs;
  }

  auto first = cast<Value>(lhs);
  auto second = cast<Value>(rhs);
  if (facts.values.includesSources(first, second))
    return first;
  if (facts.values.includesSources(second, first))
    return second;
  Value &extent =
      facts.broadcasts[{b.getBlock(), facts.values.getSources(first, second)}];
  if (!extent) {
    extent = facts.values.createBroadcast(b, first, second);
    Expr equal = b(second).eq(b(extent));
    require(equal | b(second).eq(1), problem);
  }
  return extent;
}

Extents ShapeChecks::broadcast(ValueRange operands) {
  Extents result;
  for (Value operand : operands) {
    Extents extents = of(operand);
    if (extents.size() > result.size())
      result.insert(result.begin(), extents.size() - result.size(),
                    b.getIndexAttr(1));
    for (int64_t axis = -std::ssize(extents); axis < 0; ++axis)
      result.end()[axis] =
          broadcast(result.end()[axis], extents.end()[axis], axis);
  }
  return result;
}

void ShapeChecks::requireBroadcastTo(ArrayRef<OpFoldResult> extents,
                                     ArrayRef<OpFoldResult> target) {
  for (int64_t axis = -std::ssize(extents); axis < 0; ++axis)
    requireStretch(extents.end()[axis], target.end()[axis],
                   "shapes do not broadcast, as the extent along axis " +
                       Twine(axis) + " is neither 1 nor the destination's");
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// A number of elements, kept in factors so that equal ones cancel. That is how
/// the fusion later sees that an extent is a multiple of another.
struct ShapeChecks::Product {
  int64_t constant = 1;
  SmallVector<Value> factors;
};

constexpr llvm::StringLiteral kTooLarge =
    "there are too many elements to index";

ShapeChecks::Product ShapeChecks::factorize(ArrayRef<OpFoldResult> extents) {
  constexpr size_t kMaxFactors = 32;
  Product product;
  SmallVector<std::pair<OpFoldResult, size_t>> pending;
  for (OpFoldResult extent : extents)
    pending.push_back({extent, kMaxFactors});
  while (!pending.empty()) {
    auto [next, budget] = pending.pop_back_val();
    next = facts.values.getName(next);
    if (std::optional<int64_t> constant = getConstantIntValue(next)) {
      if (llvm::MulOverflow(product.constant, *constant, product.constant)) {
        require(b.boolean(false), kTooLarge);
        product.constant = 0;
      }
    } else if (facts.products.contains(cast<Value>(next)) && budget > 0) {
      for (Value factor : cast<Value>(next).getDefiningOp()->getOperands())
        pending.push_back({factor, budget / 2});
    } else {
      product.factors.push_back(cast<Value>(next));
    }
  }
  return product;
}

OpFoldResult ShapeChecks::multiply(const Product &product) {
  if (product.factors.empty() || product.constant == 0)
    return b.getIndexAttr(product.constant);
  Value result = product.factors.front();
  auto multiplyBy = [&](Value factor) {
    Expr limit =
        b.index(std::numeric_limits<int64_t>::max()) / b(factor).max(1);
    require(limit.ge(b(result)), kTooLarge);
    result = arith::MulIOp::create(b, result, factor);
    facts.products.insert(result);
  };
  llvm::for_each(llvm::drop_begin(product.factors), multiplyBy);
  if (product.constant != 1)
    multiplyBy(b.index(product.constant));
  return result;
}

OpFoldResult ShapeChecks::divide(Product dividend, Product divisor,
                                 const Twine &problem) {
  llvm::erase_if(divisor.factors, [&](Value factor) {
    auto *match = llvm::find(dividend.factors, factor);
    if (match == dividend.factors.end())
      return false;
    dividend.factors.erase(match);
    return true;
  });
  if (int64_t common = std::gcd(dividend.constant, divisor.constant)) {
    dividend.constant /= common;
    divisor.constant /= common;
  }

  OpFoldResult total = multiply(dividend);
  OpFoldResult part = multiply(divisor);
  if (isOneInteger(part))
    return total;
  Expr quotient = b(total) / b(part).max(1);
  require((quotient * b(part)).eq(b(total)), problem);
  return facts.values.getName(Value(quotient));
}

OpFoldResult ShapeChecks::rescale(OpFoldResult extent, int64_t multiplier,
                                  int64_t divisor) {
  return divide(factorize({extent, b.getIndexAttr(multiplier)}), {divisor, {}},
                "the last axis is not a multiple of " + Twine(divisor));
}

Extents ShapeChecks::reshape(ArrayRef<OpFoldResult> source, Extents target) {
  auto isInferred = [](OpFoldResult extent) {
    return isConstantIntValue(extent, -1);
  };
  Extents known = target;
  llvm::erase_if(known, isInferred);
  if (known.size() == target.size()) {
    OpFoldResult count = multiply(factorize(source));
    require(b(count).eq(b(multiply(factorize(target)))),
            "the new shape has a different number of elements");
    return target;
  }

  for (OpFoldResult extent : known)
    require(b(extent).ne(0),
            "the extent -1 is ambiguous beside an extent of 0");
  Product count = factorize(source);
  *llvm::find_if(target, isInferred) =
      divide(count, factorize(known),
             "the number of elements is not a multiple of the extents given");
  return target;
}

} // namespace mlir::elemops

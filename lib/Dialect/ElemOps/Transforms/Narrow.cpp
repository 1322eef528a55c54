//===- Narrow.cpp - Narrow types and drop guards by range -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One forward walk infers ranges and rewrites. A narrowed op stands between
// casts, and each cast skips the widening ones before it, so a run of narrowed
// ops never leaves the narrow types.
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Dialect/ElemOps/IR/Ranges.h"
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_NARROWPASS
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using namespace mlir::elemops;

/// A GPU's registers are this wide, so only division gains from less.
static constexpr unsigned kRegisterWidth = 32;

static bool hasIntegerElements(Value value) {
  return isInteger(getElementTypeOrSelf(value));
}

namespace {
class Narrower {
public:
  void visit(Operation *op);

private:
  ConstantIntRanges getRanges(Value value) const;
  Bounds getBounds(Value value) const {
    return Bounds::get(getRanges(value), value.getType());
  }
  bool fits(Value value, Type type) const {
    return Bounds::get(type).contains(getBounds(value));
  }
  bool isCountInRange(Operation *shift, unsigned width) const {
    return getRanges(shift->getOperand(1)).umax().ult(width);
  }

  void inferRanges(Operation *op);
  void dropGuards(Operation *op);
  void shortenCast(CastOp cast);
  bool isExactIn(Operation *op, IntegerType type) const;
  IntegerType chooseType(Operation *op) const;
  void moveToType(Operation *op, IntegerType type);
  LogicalResult liftDividend(Operation *op, Type type);

  DenseMap<Value, ConstantIntRanges> ranges;
  /// For the result of a cast that changes no element, the cast's input.
  DenseMap<Value, Value> sources;
};
} // namespace

ConstantIntRanges Narrower::getRanges(Value value) const {
  if (auto known = ranges.find(value); known != ranges.end())
    return known->second;
  return ConstantIntRanges::maxRange(
      ConstantIntRanges::getStorageBitwidth(value.getType()));
}

void Narrower::inferRanges(Operation *op) {
  if (auto cast = dyn_cast<tensor::CastOp>(op))
    ranges.insert_or_assign(cast, getRanges(cast.getSource()));
  else if (isa<ConstantOp, TensorOpInterface>(op))
    llvm::cast<InferIntRangeInterface>(op).inferResultRanges(
        llvm::map_to_vector(op->getOperands(),
                            [&](Value operand) { return getRanges(operand); }),
        [&](Value result, const ConstantIntRanges &inferred) {
          ranges.insert_or_assign(result, inferred);
        });
}

void Narrower::dropGuards(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case([&](DivisionOpInterface division) {
        if (!getRanges(division.getRhs()).umin().isZero())
          division.setNonzero(true);
      })
      .Case<ShlOp, ShrOp>([&](auto shift) {
        if (isCountInRange(shift, getElementWidth(shift.getType())))
          shift.setInrange(true);
      });
}

void Narrower::shortenCast(CastOp cast) {
  Value input = cast.getInput();
  bool isExact = hasIntegerElements(input) && hasIntegerElements(cast) &&
                 fits(input, cast.getType());
  if (Value source = sources.lookup(input))
    cast.getInputMutable().assign(source);
  if (!isExact)
    return;
  cast.setSaturate(false);
  if (cast.getInput().getType().getShape() == cast.getType().getShape())
    sources[cast] = cast.getInput();
}

/// Whether `op` gives the same numbers on its operands wrapped to `type`.
bool Narrower::isExactIn(Operation *op, IntegerType type) const {
  auto allFit = [&](ValueRange values) {
    return llvm::all_of(values, [&](Value value) { return fits(value, type); });
  };
  return TypeSwitch<Operation *, bool>(op)
      // The result's low bits depend on the operands' low bits alone.
      .Case<AndOp, OrOp, XorOp, NotOp, AddOp, SubOp, MulOp, NegOp, SelectOp>(
          [&](auto) { return allFit(op->getResults()); })
      .Case([&](ShlOp) {
        return allFit(op->getResults()) && isCountInRange(op, type.getWidth());
      })
      .Case([&](ShrOp shift) {
        return fits(shift.getLhs(), type) &&
               isCountInRange(op, type.getWidth());
      })
      .Case<DivisionOpInterface, MinOp, MaxOp, AbsOp, CmpOp>([&](auto) {
        return allFit(op->getOperands()) && allFit(op->getResults());
      })
      .Default(false);
}

/// Returns a type in which `op` is cheaper than in its own, or null.
IntegerType Narrower::chooseType(Operation *op) const {
  Value operand = op->getOperands().back();
  if (!hasIntegerElements(operand))
    return {};
  unsigned current = getElementWidth(operand.getType());
  bool isDivision = isa<DivisionOpInterface>(op);
  // Division by a constant is a multiplication.
  bool divides = isDivision && !matchPattern(operand, m_Constant());

  for (unsigned width = divides ? 8 : kRegisterWidth; width < current;
       width *= 2)
    for (auto signedness : {IntegerType::Unsigned, IntegerType::Signless})
      if (auto type = IntegerType::get(op->getContext(), width, signedness);
          isExactIn(op, type))
        return type;

  auto type =
      IntegerType::get(op->getContext(), current, IntegerType::Unsigned);
  if (isDivision && isSigned(operand.getType()) && isExactIn(op, type))
    return type;
  return {};
}

void Narrower::moveToType(Operation *op, IntegerType type) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    if (!hasIntegerElements(operand))
      return operand;
    operand = sources.lookup_or(operand, operand);
    if (getElementTypeOrSelf(operand) == type)
      return operand;
    return builder.createOrFold<CastOp>(loc, operand, type);
  });
  auto types = llvm::map_to_vector(op->getResults(), [&](Value result) -> Type {
    auto tensor = cast<ShapedType>(result.getType());
    return hasIntegerElements(result) ? tensor.clone(type) : tensor;
  });

  Operation *narrow = clone(builder, op, types, operands);
  for (auto [old, result] : llvm::zip(op->getResults(), narrow->getResults())) {
    Value replacement = result;
    if (hasIntegerElements(old)) {
      replacement = CastOp::create(builder, loc, old.getType(), result);
      sources[replacement] = result;
    }
    ranges.insert_or_assign(replacement, getRanges(old));
    old.replaceAllUsesWith(replacement);
  }
}

/// Makes a floored division by a positive constant unsigned, if `type` has the
/// room: with `k` the least quotient, `x // c` is `(x - k * c) // c + k`. The
/// two additions tend to merge with their neighbours, unlike a sign fix-up.
LogicalResult Narrower::liftDividend(Operation *op, Type type) {
  APInt divisor;
  if (!isa<FloorDivOp, RemainderOp, DivModOp>(op) || !isSigned(type) ||
      !matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) ||
      !divisor.isStrictlyPositive())
    return failure();
  Value dividend = op->getOperand(0);
  Bounds bounds = getBounds(dividend);
  APInt least =
      llvm::APIntOps::RoundingSDiv(bounds.min, divisor, APInt::Rounding::DOWN);
  bool baseOverflows = false;
  bool topOverflows = false;
  APInt base = least.smul_ov(divisor, baseOverflows);
  APInt top = bounds.max.ssub_ov(base, topOverflows);
  if (!least.isNegative() || baseOverflows || topOverflows ||
      !top.isSignedIntN(getElementWidth(type)))
    return failure();

  OpBuilder builder(op);
  Location loc = op->getLoc();
  auto scalar = RankedTensorType::get({}, getElementTypeOrSelf(dividend));
  auto constant = [&](const APInt &value) {
    auto created =
        ConstantOp::create(builder, loc, DenseElementsAttr::get(scalar, value));
    inferRanges(created);
    return created;
  };
  auto lifted = SubOp::create(builder, loc, dividend, constant(base));
  Operation *division =
      clone(builder, op, op->getResultTypes(), {lifted, op->getOperand(1)});
  SmallVector<Operation *, 3> created = {lifted, division};
  op->replaceAllUsesWith(division);
  if (!isa<RemainderOp>(op)) {
    Value quotient = division->getResult(0);
    auto restored = AddOp::create(builder, loc, quotient.getType(), quotient,
                                  constant(least));
    quotient.replaceAllUsesExcept(restored, restored);
    created.push_back(restored);
  }
  for (Operation *next : created)
    visit(next);
  return success();
}

void Narrower::visit(Operation *op) {
  inferRanges(op);
  if (auto cast = dyn_cast<CastOp>(op))
    return shortenCast(cast);
  if (!isa<ElementwiseOpInterface>(op))
    return;
  dropGuards(op);
  IntegerType type = chooseType(op);
  if (succeeded(liftDividend(op, type ? type : op->getOperand(0).getType())))
    return;
  if (type)
    moveToType(op, type);
}

namespace {
struct NarrowPass : elemops::impl::NarrowPassBase<NarrowPass> {
  void runOnOperation() override {
    Narrower narrower;
    getOperation()->walk([&](Operation *op) { narrower.visit(op); });
    // Erasing last keeps the narrower's maps free of dangling values.
    getOperation()->walk<WalkOrder::PostOrder, ReverseIterator>(
        [](Operation *op) {
          if (isa<ElementwiseOpInterface, ConstantOp>(op) && op->use_empty())
            op->erase();
        });
  }
};
} // namespace

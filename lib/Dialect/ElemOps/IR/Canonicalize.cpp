//===- Canonicalize.cpp - Algebraic rewrites ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every rewrite holds under wrap-around, and keeps the shape of the result and
// every shape error. Identities that would not are left to the scalar code.
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Dialect/ElemOps/IR/Ranges.h"
#include "ElemOps/Dialect/ElemOps/IR/Scalar.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops;

static RankedTensorType getType(Value value) {
  return cast<RankedTensorType>(value.getType());
}

static std::optional<APInt> getSplat(Value value) {
  APInt splat;
  if (matchPattern(value, m_ConstantInt(&splat)))
    return splat;
  return std::nullopt;
}

static Value createSplat(OpBuilder &builder, Location loc, ShapedType type,
                         const APInt &value) {
  return ConstantOp::create(builder, loc, DenseElementsAttr::get(type, value));
}

/// Whether the results of `op` have the shape of its operand `kept`, with no
/// check at run time.
static bool hasShapeOf(Operation *op, Value kept) {
  auto tensorOp = cast<TensorOpInterface>(op);
  return !tensorOp.mayFailShapeCheck() &&
         ArrayRef(llvm::cantFail(tensorOp.inferShape(
             getShapes(op->getOperands()), {}))) == getType(kept).getShape();
}

/// Whether erasing `op` can make no shape check dead, other than behind `kept`.
static bool canDropOperands(Operation *op, Value kept = {}) {
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    return operand == kept || isa<BlockArgument>(operand) ||
           matchPattern(operand, m_Constant());
  });
}

/// The input of the op of type `Op` that defines `value`, if that op needs no
/// check at run time.
template <typename Op>
static Value getInputOf(Value value) {
  auto op = value.getDefiningOp<Op>();
  return op && !op.mayFailShapeCheck() ? op.getInput() : Value();
}

static void replace(PatternRewriter &rewriter, Operation *op, Value value) {
  rewriter.replaceOp(op, castToCompatibleType(rewriter, op->getLoc(), value,
                                              op->getResult(0).getType()));
}

//===----------------------------------------------------------------------===//
// Identities
//===----------------------------------------------------------------------===//

/// Whether `op(x, rhs)` is `x` for every `x`.
static bool isNeutral(Operation *op, const APInt &rhs) {
  Type type = op->getResult(0).getType();
  return TypeSwitch<Operation *, bool>(op)
      .Case<OrOp, XorOp, AddOp, SubOp, ShlOp, ShrOp>(
          [&](auto) { return rhs.isZero(); })
      .Case<RotlOp, RotrOp>(
          [&](auto) { return rhs.urem(rhs.getBitWidth()) == 0; })
      .Case<MulOp, FloorDivOp, TruncDivOp, CeilDivOp>(
          [&](auto) { return rhs.isOne(); })
      .Case([&](AndOp) { return rhs.isAllOnes(); })
      .Case([&](MinOp) { return rhs == Bounds::get(type).max; })
      .Case([&](MaxOp) { return rhs == Bounds::get(type).min; })
      .Default(false);
}

/// Whether `op(x, rhs)` is 0 for every `x`.
static bool isAnnihilating(Operation *op, const APInt &rhs) {
  if (isa<RemainderOp, TruncRemOp>(op) && rhs.isOne())
    return true;
  if (isa<ShlOp>(op))
    return rhs.uge(rhs.getBitWidth());
  return isa<AndOp, MulOp, MulHiOp, DivisionOpInterface>(op) && rhs.isZero();
}

static bool isWholeAxis(const Subscript &subscript) {
  return subscript == Subscript();
}

/// Returns an operand whose elements are the result's, if their shapes agree.
static Value getUnchangedOperand(Operation *op) {
  Value first = op->getNumOperands() ? op->getOperand(0) : Value();
  auto firstIf = [&](bool condition) { return condition ? first : Value(); };
  return TypeSwitch<Operation *, Value>(op)
      .Case<CastOp, BitcastOp>([&](auto cast) {
        return firstIf(getElementTypeOrSelf(first) ==
                       cast.getType().getElementType());
      })
      .Case([&](AbsOp abs) {
        return firstIf(!isSigned(abs.getType()) ||
                       first.getDefiningOp<AbsOp>());
      })
      .Case<BroadcastOp, ReshapeOp>([&](auto) { return first; })
      .Case([&](PermuteOp permute) {
        return firstIf(isIdentityPermutation(permute.getPermutation()));
      })
      .Case([&](SliceOp slice) {
        return firstIf(llvm::all_of(slice.getSubscripts(), isWholeAxis));
      })
      .Case([&](SelectOp select) -> Value {
        if (std::optional<APInt> condition = getSplat(first))
          return select.getOperand(condition->isOne() ? 1 : 2);
        if (select.getTrueValue() == select.getFalseValue())
          return select.getTrueValue();
        return {};
      })
      .Case([&](ElementwiseOpInterface) -> Value {
        if (op->getNumOperands() != 2)
          return {};
        Value second = op->getOperand(1);
        if (std::optional<APInt> rhs = getSplat(second))
          return firstIf(isNeutral(op, *rhs));
        return firstIf(first == second && isa<AndOp, OrOp, MinOp, MaxOp>(op));
      })
      .Default(Value());
}

namespace {
struct RemoveIdentity : OpInterfaceRewritePattern<TensorOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(TensorOpInterface op,
                                PatternRewriter &rewriter) const override {
    Value kept = getUnchangedOperand(op);
    if (!kept)
      return rewriter.notifyMatchFailure(op, "changes its operands");
    if (!hasShapeOf(op, kept) || !canDropOperands(op, kept))
      return rewriter.notifyMatchFailure(op, "decides or checks a shape");
    replace(rewriter, op, kept);
    return success();
  }
};

/// `x & 0`, `x // 0`, `x % 1`, `x - x` and the like are 0.
struct ReplaceByZero : OpInterfaceRewritePattern<ElementwiseOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ElementwiseOpInterface op,
                                PatternRewriter &rewriter) const override {
    RankedTensorType type = getType(op->getResult(0));
    if (op->getNumOperands() != 2 || op->getNumResults() != 1 ||
        !type.getElementType().isInteger())
      return rewriter.notifyMatchFailure(op, "not a binary integer op");
    std::optional<APInt> rhs = getSplat(op->getOperand(1));
    bool cancels = isa<XorOp, SubOp>(op) && llvm::all_equal(op->getOperands());
    if (!cancels && !(rhs && isAnnihilating(op, *rhs)))
      return rewriter.notifyMatchFailure(op, "may not be 0");
    if (!type.hasStaticShape() || !canDropOperands(op) ||
        cast<TensorOpInterface>(*op).mayFailShapeCheck())
      return rewriter.notifyMatchFailure(op, "decides or checks a shape");
    rewriter.replaceOp(op, createSplat(rewriter, op->getLoc(), type,
                                       APInt::getZero(getElementWidth(type))));
    return success();
  }
};
} // namespace

/// `op(op(x))` is `x`.
template <typename Op>
static LogicalResult removeInvolution(Op op, PatternRewriter &rewriter) {
  Value input = getInputOf<Op>(op.getInput());
  if (!input || op.mayFailShapeCheck())
    return failure();
  replace(rewriter, op, input);
  return success();
}

//===----------------------------------------------------------------------===//
// Chains
//===----------------------------------------------------------------------===//

/// `op(op(x, a), b)` is `op(x, op(a, b))` for integer constants.
template <typename Op>
static LogicalResult reassociate(Op op, PatternRewriter &rewriter) {
  auto inner = op.getLhs().template getDefiningOp<Op>();
  if (!inner)
    return failure();
  std::optional<APInt> a = getSplat(inner.getRhs());
  std::optional<APInt> b = getSplat(op.getRhs());
  if (!a || !b || !hasShapeOf(inner, inner.getLhs()) ||
      !hasShapeOf(op, op.getLhs()))
    return failure();
  auto type = RankedTensorType::get({}, op.getType().getElementType());
  Value merged = createSplat(rewriter, op.getLoc(), type,
                             getScalarFunction(op->getResult(0))({*a, *b}));
  replace(rewriter, op,
          Op::create(rewriter, op.getLoc(), inner.getLhs(), merged));
  return success();
}

/// Skips an integer cast that loses nothing, or only bits that the next drops.
static LogicalResult composeCasts(CastOp op, PatternRewriter &rewriter) {
  auto inner = op.getInput().getDefiningOp<CastOp>();
  if (!inner || inner.mayFailShapeCheck() || op.mayFailShapeCheck())
    return failure();
  Type from = inner.getInput().getType().getElementType();
  Type middle = inner.getType().getElementType();
  Type to = op.getType().getElementType();
  if (!from.isInteger() || !middle.isInteger())
    return failure();
  bool isExact = Bounds::get(middle).contains(Bounds::get(from));
  bool onlyWraps = !inner.getSaturate() && !op.getSaturate() && isInteger(to) &&
                   getElementWidth(to) <= getElementWidth(middle);
  if (!isExact && !onlyWraps)
    return failure();
  replace(rewriter, op,
          CastOp::create(rewriter, op.getLoc(), inner.getInput(), to,
                         op.getSaturate()));
  return success();
}

static LogicalResult composePermutes(PermuteOp op, PatternRewriter &rewriter) {
  auto inner = op.getInput().getDefiningOp<PermuteOp>();
  if (!inner || inner.mayFailShapeCheck() || op.mayFailShapeCheck())
    return failure();
  replace(rewriter, op,
          PermuteOp::create(
              rewriter, op.getLoc(), inner.getInput(),
              applyPermutation(inner.getPermutation(), op.getPermutation())));
  return success();
}

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

/// Floored division by 2^k is a shift, and its remainder a mask.
template <typename Op>
static LogicalResult divideByPowerOfTwo(Op op, PatternRewriter &rewriter) {
  std::optional<APInt> divisor = getSplat(op.getRhs());
  if (!divisor || !divisor->isPowerOf2() ||
      (isSigned(op.getLhs().getType()) && divisor->isNegative()))
    return failure();
  auto splat = [&](const APInt &value) {
    return createSplat(rewriter, op.getLoc(), getType(op.getRhs()), value);
  };
  SmallVector<Value, 2> results;
  if (!isa<RemainderOp>(*op))
    results.push_back(ShrOp::create(
        rewriter, op.getLoc(), op->getResult(0).getType(), op.getLhs(),
        splat(APInt(divisor->getBitWidth(), divisor->logBase2()))));
  if (!isa<FloorDivOp>(*op))
    results.push_back(AndOp::create(rewriter, op.getLoc(),
                                    op->getResults().back().getType(),
                                    op.getLhs(), splat(*divisor - 1)));
  rewriter.replaceOp(op, results);
  return success();
}

/// On unsigned types, truncating is flooring.
template <typename Truncating, typename Floored>
static LogicalResult floorUnsigned(Truncating op, PatternRewriter &rewriter) {
  if (isSigned(op.getType()))
    return failure();
  rewriter.replaceOpWithNewOp<Floored>(op, op.getType(), op.getLhs(),
                                       op.getRhs(), op.getNonzero());
  return success();
}

/// Finds another floored division, in use, of the operands of `op`.
static DivisionOpInterface findSibling(DivisionOpInterface op) {
  // It uses both operands, so the shorter list of users bounds the search.
  for (auto [a, b] : llvm::zip(op.getLhs().getUsers(), op.getRhs().getUsers()))
    for (Operation *user : {a, b})
      if (isa<FloorDivOp, RemainderOp, DivModOp>(user) &&
          user->getName() != op->getName() && !user->use_empty() &&
          user->getBlock() == op->getBlock() &&
          llvm::equal(user->getOperands(), op->getOperands()) &&
          llvm::all_equal(user->getResultTypes()) &&
          user->getResult(0).getType() == op->getResult(0).getType())
        return cast<DivisionOpInterface>(user);
  return {};
}

/// A quotient and a remainder of the same operands become one `divmod`.
template <typename Op>
static LogicalResult shareDivision(Op op, PatternRewriter &rewriter) {
  DivisionOpInterface sibling = findSibling(op);
  if (!sibling)
    return failure();
  if (sibling->isBeforeInBlock(op))
    rewriter.setInsertionPoint(sibling);
  auto divmod = DivModOp::create(
      rewriter, rewriter.getFusedLoc({op.getLoc(), sibling.getLoc()}),
      op.getType(), op.getType(), op.getLhs(), op.getRhs(),
      op.getNonzero() && sibling.getNonzero());
  for (Operation *old : {op.getOperation(), sibling.getOperation()})
    rewriter.replaceOp(old, divmod->getResults().slice(isa<RemainderOp>(old),
                                                       old->getNumResults()));
  return success();
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

namespace {
/// Looks through casts to dynamic shapes and makes results as static as their
/// operands allow, which lets constants fold and shape checks go.
struct RefineShapes : OpInterfaceRewritePattern<TensorOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(TensorOpInterface op,
                                PatternRewriter &rewriter) const override {
    SmallVector<Value> operands;
    Shape extents;
    for (Value operand : op->getOperands()) {
      auto cast = operand.getDefiningOp<tensor::CastOp>();
      operands.push_back(tensor::canFoldIntoConsumerOp(cast) ? cast.getSource()
                                                             : operand);
      if (operand.getType().isIndex()) {
        int64_t extent = getConstantIntValue(operand).value_or(-1);
        extents.push_back(extent < 0 ? ShapedType::kDynamic : extent);
      }
    }
    std::optional<Shape> inferred =
        llvm::expectedToOptional(op.inferShape(getShapes(operands), extents));
    if (!inferred ||
        (ShapedType::isStaticShape(*inferred) && !countElements(*inferred)))
      return rewriter.notifyMatchFailure(op, "fails when it runs");

    SmallVector<Type> types;
    for (Value result : op->getResults()) {
      Shape shape(getType(result).getShape());
      if (failed(verifyCompatibleShape(shape, *inferred)))
        return rewriter.notifyMatchFailure(op, "fails when it runs");
      for (auto [declared, extent] : llvm::zip_equal(shape, *inferred))
        if (ShapedType::isDynamic(declared))
          declared = extent;
      types.push_back(getType(result).clone(shape));
    }
    if (llvm::equal(operands, op->getOperands()) &&
        llvm::equal(types, op->getResultTypes()))
      return rewriter.notifyMatchFailure(op, "is as static as it can be");

    Operation *refined = clone(rewriter, op, types, operands);
    SmallVector<Value> results;
    for (auto [value, type] :
         llvm::zip_equal(refined->getResults(), op->getResultTypes()))
      results.push_back(
          castToCompatibleType(rewriter, op->getLoc(), value, type));
    rewriter.replaceOp(op, results);
    return success();
  }
};
} // namespace

void ElemOpsDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  patterns.add<RemoveIdentity, ReplaceByZero, RefineShapes>(getContext());
  [&](auto... functions) {
    (patterns.add(functions), ...);
  }(removeInvolution<NotOp>, removeInvolution<NegOp>, reassociate<AndOp>,
    reassociate<OrOp>, reassociate<XorOp>, reassociate<AddOp>,
    reassociate<MulOp>, reassociate<MinOp>, reassociate<MaxOp>, composeCasts,
    composePermutes, divideByPowerOfTwo<FloorDivOp>,
    divideByPowerOfTwo<RemainderOp>, divideByPowerOfTwo<DivModOp>,
    floorUnsigned<TruncDivOp, FloorDivOp>,
    floorUnsigned<TruncRemOp, RemainderOp>, shareDivision<FloorDivOp>,
    shareDivision<RemainderOp>);
}

//===- AssemblerBugs.cpp - Keeps clear of what ptxas gets wrong -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// - Asked to store the low part of a register that a float instruction wrote,
//   it converts the value instead of taking its bits. LLVM folds a bitcast and
//   a truncation into such a store.
// - It takes the result of `abs` to be non-negative, which that of MIN is not.
//   LLVM forms `abs` from sums, differences and products of related values.
// - It computes `neg.s16` in 32 bits, and does not wrap the result.
// - It drops the negation from `max(max(-a, b), c)`, and likewise for `min`.
// - It takes `max(a, 7) == 7` from the wrong half of a register, in 16 bits.
// - It drops the constant of an `add.s16x2` whose halves it takes apart.
//
//===----------------------------------------------------------------------===//

#include "AssemblerBugs.h"

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::elemops;

/// Passes each lane through a `mov`, which LLVM cannot see through and `ptxas`
/// removes.
static Expr hide(Expr value) {
  unsigned width = value.width();
  StringRef constraints = width == 16 ? "=h,h" : width == 32 ? "=r,r" : "=l,l";
  std::string move = llvm::formatv("mov.b{0} $0, $1;", width);
  return Expr::concat(
      llvm::map_to_vector(llvm::seq(value.lanes()), [&](int64_t lane) {
        return value.lane(lane).opaque(move, constraints);
      }));
}

/// Joins in a zero that neither LLVM nor `ptxas` knows to be one, since our
/// grids have one dimension. Two of them could cancel if they were added.
static Expr disguise(Expr value) {
  ImplicitLocOpBuilder &builder = value.getBuilder();
  Expr zero(builder, gpu::BlockIdOp::create(builder, gpu::Dimension::y));
  return value | zero.resize(value.elementType());
}

/// Whether `value` is integers in a form that `Expr` takes.
static bool isLanes(Value value) {
  auto vector = dyn_cast<VectorType>(value.getType());
  return isa<IntegerType>(getElementTypeOrSelf(value)) &&
         (!vector || (vector.getRank() == 1 && vector.getNumElements() > 1));
}

/// The width of `op`'s result if it is made of integers that fit registers.
static std::optional<unsigned> getIntegerWidth(Operation *op) {
  Value result = op->getResult(0);
  if (!isLanes(result))
    return std::nullopt;
  unsigned width = getElementTypeOrSelf(result).getIntOrFloatBitWidth();
  return llvm::is_contained({8U, 16U, 32U, 64U}, width) ? std::optional(width)
                                                        : std::nullopt;
}

static void hideFloatBits(arith::BitcastOp op) {
  if (getIntegerWidth(op) < 16 ||
      !isa<FloatType>(getElementTypeOrSelf(op.getIn())))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  op.replaceAllUsesWith(
      Value(hide({builder, builder.clone(*op)->getResult(0)})));
  op.erase();
}

/// Computes `op` in 32 bits or more, on values that LLVM cannot relate to any
/// others.
static void isolate(Operation *op) {
  std::optional<unsigned> width = getIntegerWidth(op);
  if (!width)
    return;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto operands =
      llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
        Expr wide = Expr(builder, operand).resize(std::max(*width, 32U));
        return matchPattern(operand, m_Constant()) ? wide : hide(wide);
      });
  Operation *isolated =
      builder.create(op->getLoc(), op->getName().getIdentifier(), operands,
                     operands.front().getType());
  op->getResult(0).replaceAllUsesWith(
      hide({builder, isolated->getResult(0)}).resize(*width));
  op->erase();
}

/// Keeps a `min`, a `max` or a comparison from fusing with the op before it.
static void disguiseOperands(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    if (isLanes(operand.get()))
      operand.set(disguise({builder, operand.get()}));
}

void mlir::elemops::avoidAssemblerBugs(Operation *kernel,
                                       bool callerRewritesPTX) {
  kernel->walk([&](Operation *op) {
    if (auto bitcast = dyn_cast<arith::BitcastOp>(op))
      hideFloatBits(bitcast);
    else if (callerRewritesPTX)
      return;
    else if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
      isolate(op);
    else if (isa<arith::CmpIOp, arith::MinSIOp, arith::MinUIOp, arith::MaxSIOp,
                 arith::MaxUIOp>(op))
      disguiseOperands(op);
  });
}

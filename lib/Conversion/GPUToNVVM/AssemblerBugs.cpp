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
//   LLVM forms `abs` around a negation or a sign mask.
// - It computes `neg.s16` in 32 bits, and does not wrap the result.
//
//===----------------------------------------------------------------------===//

#include "AssemblerBugs.h"

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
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
        return value.wrap(LLVM::InlineAsmOp::create(
                              value.getBuilder(), value.elementType(),
                              Value(value.lane(lane)), move, constraints,
                              /*has_side_effects=*/false,
                              /*is_align_stack=*/false,
                              LLVM::TailCallKind::None, /*asm_dialect=*/nullptr,
                              /*operand_attrs=*/nullptr)
                              .getRes());
      }));
}

/// What should stand for the integer result of `op`, if anything.
static Expr replace(ImplicitLocOpBuilder &builder, Operation *op,
                    unsigned width, bool callerRewritesPTX) {
  auto hideAsItIs = [&] {
    return hide({builder, builder.clone(*op)->getResult(0)});
  };
  if (isa<arith::SubIOp>(op) && matchPattern(op->getOperand(0), m_Zero())) {
    Expr operand(builder, op->getOperand(1));
    return hide(-operand.resize(std::max(width, 32U))).resize(width);
  }
  if (!callerRewritesPTX && !isa<arith::BitcastOp, arith::ShRSIOp>(op)) {
    auto widened =
        llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
          return Expr(builder, operand).resize(std::max(width, 32U));
        });
    Operation *wide =
        builder.create(op->getLoc(), op->getName().getIdentifier(), widened,
                       widened.front().getType());
    return hide({builder, wide->getResult(0)}).resize(width);
  }
  if (width < 16)
    return {};
  if (isa<arith::BitcastOp>(op) &&
      isa<FloatType>(getElementTypeOrSelf(op->getOperand(0))))
    return hideAsItIs();
  APInt count;
  if (isa<arith::ShRSIOp>(op) &&
      matchPattern(op->getOperand(1), m_ConstantInt(&count)) &&
      count == width - 1)
    return hideAsItIs();
  return {};
}

void mlir::elemops::avoidAssemblerBugs(Operation *kernels,
                                       bool callerRewritesPTX) {
  kernels->walk([&](Operation *op) {
    if (!isa<arith::BitcastOp, arith::ShRSIOp, arith::SubIOp, arith::AddIOp,
             arith::MulIOp, arith::XOrIOp>(op))
      return;
    Type type = op->getResult(0).getType();
    auto element = dyn_cast<IntegerType>(getElementTypeOrSelf(type));
    auto vector = dyn_cast<VectorType>(type);
    if (!element ||
        !llvm::is_contained({8U, 16U, 32U, 64U}, element.getWidth()) ||
        (vector && (vector.getRank() != 1 || vector.getNumElements() == 1)))
      return;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    if (Expr replacement =
            replace(builder, op, element.getWidth(), callerRewritesPTX)) {
      op->getResult(0).replaceAllUsesWith(replacement);
      op->erase();
    }
  });
}

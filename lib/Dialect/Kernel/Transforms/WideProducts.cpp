//===- WideProducts.cpp - Keeps clear of what LLVM gets wrong on x86 ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WideProducts.h"

#include "ElemOps/Dialect/Kernel/IR/Kernel.h"
#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::elemops;

constexpr unsigned kNarrowBits = 16;

static bool mayHaveNarrowFactors(Operation *op) {
  if (!isa<arith::MulIOp, arith::MulSIExtendedOp, arith::MulUIExtendedOp>(op))
    return false;
  auto type = dyn_cast<VectorType>(op->getResult(0).getType());
  if (!type || type.getRank() != 1 || type.getNumElements() == 1 ||
      !type.getElementType().isInteger() ||
      type.getElementTypeBitWidth() * op->getNumResults() <= 2 * kNarrowBits)
    return false;
  return llvm::none_of(op->getOperands(), [](Value factor) {
    APInt constant;
    return matchPattern(factor, m_ConstantInt(&constant)) &&
           !constant.isSignedIntN(kNarrowBits + 1);
  });
}

/// A zero of which LLVM knows only that it fits 17 bits. So a factor that it is
/// joined to may still be found to fit 32, which makes a product cheaper.
static Value buildOpaqueZero(scf::ForallOp grid) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(grid.getLoc(), grid.getBody());
  Expr zero = Expr::constant(builder, builder.getI32Type(), 0);
  return zero.opaque() & ((2 << kNarrowBits) - 1);
}

void kernel::hideNarrowFactors(Operation *root) {
  root->walk([](scf::ForallOp grid) {
    if (!grid->hasAttr(KernelDialect::kGridAttrName))
      return;
    Value zero;
    grid.walk([&](Operation *op) {
      if (!mayHaveNarrowFactors(op))
        return;
      if (!zero)
        zero = buildOpaqueZero(grid);
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      OpOperand &operand =
          op->getOpOperand(matchPattern(op->getOperand(0), m_Constant()));
      Expr factor(builder, operand.get());
      operand.set(factor ^ factor.wrap(zero).resize(factor.elementType()));
    });
  });
}

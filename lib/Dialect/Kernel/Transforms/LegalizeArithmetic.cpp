//===- LegalizeArithmetic.cpp - Arithmetic that suits the target ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PackLanes.h"

#include "ElemOps/Dialect/Kernel/Transforms/Division.h"
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h"
#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::elemops::kernel {
#define GEN_PASS_DEF_LEGALIZEARITHMETICPASS
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h.inc"
} // namespace mlir::elemops::kernel

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::kernel;

/// Asked to store the low part of a register that a float instruction wrote,
/// `ptxas` converts the value instead of taking its bits. LLVM folds a bitcast
/// and a truncation into just such a store, unless a `mov` stands between.
static void moveToIntegerRegister(arith::BitcastOp op) {
  if (!isa<FloatType>(getElementTypeOrSelf(op.getIn())) ||
      !isa<IntegerType>(getElementTypeOrSelf(op.getType())))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Expr bits(builder, builder.clone(*op)->getResult(0));
  unsigned width = bits.width();
  StringRef constraints = width == 16 ? "=h,h" : width == 32 ? "=r,r" : "=l,l";
  std::string move = llvm::formatv("mov.b{0} $0, $1;", width);
  auto lanes = llvm::map_to_vector(llvm::seq(bits.lanes()), [&](int64_t lane) {
    return bits.wrap(LLVM::InlineAsmOp::create(
                         builder, bits.elementType(), Value(bits.lane(lane)),
                         move, constraints, /*has_side_effects=*/false,
                         /*is_align_stack=*/false, LLVM::TailCallKind::None,
                         /*asm_dialect=*/nullptr, /*operand_attrs=*/nullptr)
                         .getRes());
  });
  op.replaceAllUsesWith(Value(Expr::concat(lanes)));
  op.erase();
}

namespace {
struct ExpandDivMod : OpRewritePattern<DivModOp> {
  ExpandDivMod(MLIRContext *context, DivisionTarget target)
      : OpRewritePattern(context), target(target) {}

  LogicalResult matchAndRewrite(DivModOp op,
                                PatternRewriter &rewriter) const override {
    expandDivision(rewriter, op, target);
    return success();
  }

  DivisionTarget target;
};

struct LegalizeArithmeticPass
    : mlir::elemops::kernel::impl::LegalizeArithmeticPassBase<
          LegalizeArithmeticPass> {
  using Base::Base;

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<ExpandDivMod>(&getContext(), gpu ? DivisionTarget::NVVM
                                                  : DivisionTarget::CPU);
    if (gpu)
      packLanes(getOperation());
    else
      arith::populateExpandBFloat16Patterns(patterns);
    walkAndApplyPatterns(getOperation(), std::move(patterns));
    if (gpu)
      getOperation()->walk(moveToIntegerRegister);
  }
};
} // namespace

//===- LegalizeArithmetic.cpp - Arithmetic that suits the target ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PackLanes.h"
#include "WideProducts.h"

#include "ElemOps/Dialect/Kernel/Transforms/Division.h"
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace mlir::elemops::kernel {
#define GEN_PASS_DEF_LEGALIZEARITHMETICPASS
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h.inc"
} // namespace mlir::elemops::kernel

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::kernel;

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
    if (gpu) {
      packLanes(getOperation());
    } else {
      hideNarrowFactors(getOperation());
      arith::populateExpandBFloat16Patterns(patterns);
    }
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};
} // namespace

//===- PlanKernels.cpp - Attaches plans, ahead of time --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ActualNest.h"

#include "ElemOps/Analysis/KernelInterface.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h"
#include "ElemOps/Layout/Planner.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::elemops::kernel {
#define GEN_PASS_DEF_PLANKERNELSPASS
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h.inc"
} // namespace mlir::elemops::kernel

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::kernel;
using namespace ::elemops::layout;

/// Builds the version of `op` whose plan has the given trust, under a check
/// that the trust is deserved, and less trusting versions for when it is not.
static void buildVersions(ImplicitLocOpBuilder &builder, linalg::GenericOp op,
                          ContiguityAnalysis &analysis, Target target,
                          Trust trust) {
  Nest likely = analysis.getNest(op);
  AxisMap axes;
  Plan plan = makePlan(likely, target, &axes, trust);
  if (!analysis.knowsShape(op))
    plan.indexBits = 64;

  ActualNest actual(builder, op, analysis, axes, plan.rank);
  Expr holds = actual.hasStridesOf(plan);
  if (trust >= Trust::Alignment)
    holds = holds & actual.hasAlignmentOf(plan, likely);
  auto buildThis = [&] {
    SmallVector<Value> boxNumbers;
    likely.box.forEachNumber([&](int64_t number) {
      boxNumbers.push_back(arith::ConstantIntOp::create(builder, number, 64));
    });
    buildPlannedKernel(builder, op, plan, actual.buildOperands(), boxNumbers);
  };
  if (trust == Trust::Rank)
    return buildThis();
  buildIf(holds, buildThis, [&] {
    buildVersions(builder, op, analysis, target,
                  trust >= Trust::Alignment ? Trust::Strides : Trust::Rank);
  });
}

namespace {
struct PlanKernelsPass : kernel::impl::PlanKernelsPassBase<PlanKernelsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (!llvm::is_contained({0, 16, 32, 64}, vectorBytes.getValue())) {
      getOperation()->emitError("vector-bytes must be 16, 32 or 64");
      return signalPassFailure();
    }
    Target target = gpu           ? Target::gpu()
                    : vectorBytes ? Target::cpu(vectorBytes)
                                  : Target::host();

    SmallVector<linalg::GenericOp> kernels;
    getOperation()->walk([&](linalg::GenericOp op) {
      if (isKernel(op) && !op->hasAttr(PlanAttr::kAttrName))
        kernels.push_back(op);
    });
    ContiguityAnalysis analysis;
    for (linalg::GenericOp op : kernels) {
      ImplicitLocOpBuilder builder(op.getLoc(), op);
      if (!analysis.isEmpty(op))
        buildVersions(builder, op, analysis, target,
                      analysis.getTrust(op, target));
      op.erase();
    }
  }
};
} // namespace

//===- PrintContiguity.cpp - Layout facts and plans as remarks ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Analysis/Contiguity.h"
#include "ElemOps/Analysis/KernelInterface.h"
#include "ElemOps/Layout/Explain.h"
#include "ElemOps/Layout/Planner.h"
#include "ElemOps/Pipelines/KernelForm.h"
#include "ElemOps/Pipelines/Passes.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_PRINTCONTIGUITYPASS
#include "ElemOps/Pipelines/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using namespace mlir::elemops;
namespace layout = ::elemops::layout;

static void report(linalg::GenericOp op, ContiguityAnalysis &analysis,
                   layout::Target target) {
  if (analysis.isEmpty(op)) {
    emitRemark(op.getLoc(), "no kernel: there is nothing to write");
    return;
  }
  layout::Nest nest = analysis.getNest(op);
  layout::Plan plan = layout::makePlan(nest, target, /*axes=*/nullptr,
                                       analysis.getTrust(op, target));

  SmallVector<std::string> names;
  SmallVector<std::string> assumed;
  if (!analysis.knowsShape(op)) {
    plan.indexBits = 64;
    assumed.push_back("that the dynamic extents and strides, which are "
                      "guessed above, suit the plan");
  }
  bool knowsAlignment = true;
  for (OpOperand &operand : op->getOpOperands()) {
    std::string &name =
        names.emplace_back(op.isDpsInit(&operand) ? "output" : "input");
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    LikelyView view = analysis.getView(operand.get());
    knowsAlignment &=
        view.offset.isKnown && view.baseAlignment >= target.vectorBytes;
    if (auto argument = dyn_cast<BlockArgument>(view.base))
      name += " %arg" + std::to_string(argument.getArgNumber());
  }
  names.resize(nest.operands.size(), "index");
  if (target.isGPU() && !knowsAlignment)
    assumed.push_back("that buffers are aligned");

  std::string text = layout::explain(nest, plan, names);
  if (!assumed.empty())
    text += "  checks at run time " + llvm::join(assumed, ", and ");
  emitRemark(op.getLoc(), StringRef(text).rtrim());
}

namespace {
struct PrintContiguityPass
    : mlir::elemops::impl::PrintContiguityPassBase<PrintContiguityPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    buildLowering().getDependentDialects(registry);
  }

  void runOnOperation() override {
    // A pass may only run a pipeline on what is nested in its own op.
    ModuleOp copy = getOperation().clone();
    getOperation().push_back(copy);
    OpPassManager lowering = buildLowering();
    if (failed(runPipeline(lowering, copy))) {
      signalPassFailure();
    } else {
      ContiguityAnalysis analysis;
      copy.walk([&](linalg::GenericOp op) {
        if (isKernel(op))
          report(op, analysis,
                 gpu ? layout::Target::gpu() : layout::Target::host());
      });
    }
    copy.erase();
  }

  static OpPassManager buildLowering() {
    OpPassManager pm(ModuleOp::getOperationName());
    buildKernelFormPipeline(pm);
    return pm;
  }
};
} // namespace

//===- CheckHostCode.cpp - Refuses ops where no kernel can start ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_CHECKHOSTCODEPASS
#include "ElemOps/Transforms/Passes.h.inc"

static LogicalResult checkPlace(Operation *op, ModuleOp module) {
  auto function = op->getParentOfType<func::FuncOp>();
  if (!function)
    return op->emitOpError("can be lowered only inside a func.func");
  if (function->getParentOp() != module)
    return op->emitOpError("is in a nested module: run the pipeline on that");
  if (op->getParentOfType<gpu::LaunchOp>())
    return op->emitOpError("becomes a kernel, so it cannot be inside one");
  return success();
}

namespace {
struct CheckHostCodePass : impl::CheckHostCodePassBase<CheckHostCodePass> {
  void runOnOperation() override {
    WalkResult result = getOperation().walk([&](Operation *op) {
      return isa_and_present<ElemOpsDialect>(op->getDialect())
                 ? WalkResult(checkPlace(op, getOperation()))
                 : WalkResult::advance();
    });
    if (result.wasInterrupted())
      return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace

} // namespace mlir::elemops

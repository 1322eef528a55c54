//===- ExtractEntry.cpp - One function out of a module --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Transforms/Passes.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_EXTRACTENTRYPASS
#include "ElemOps/Transforms/Passes.h.inc"

static func::CallOp findCall(func::FuncOp function) {
  func::CallOp found;
  function.walk([&](func::CallOp call) { found = call; });
  return found;
}

namespace {
struct ExtractEntryPass : impl::ExtractEntryPassBase<ExtractEntryPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto function = module.lookupSymbol<func::FuncOp>(entry);
    if (!function || function.isDeclaration()) {
      emitError(module.getLoc())
          << "there is no function '" << entry << "' with a body";
      return signalPassFailure();
    }
    for (auto other : module.getOps<SymbolOpInterface>())
      other.setPrivate();
    function.setPublic();

    OpPassManager pipeline(ModuleOp::getOperationName());
    pipeline.addPass(createSymbolDCEPass());
    if (findCall(function)) {
      pipeline.addPass(createInlinerPass({}, [](OpPassManager &) {}));
      pipeline.addPass(createSymbolDCEPass());
    }
    if (failed(runPipeline(pipeline, module)))
      return signalPassFailure();

    if (func::CallOp call = findCall(function)) {
      emitError(call.getLoc())
          << "cannot inline the call of '" << call.getCallee()
          << "', which must have a body and not be recursive";
      signalPassFailure();
    }
  }
};
} // namespace

} // namespace mlir::elemops

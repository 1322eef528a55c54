//===- KernelForm.cpp - From ElemOps ops to kernels -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Pipelines/KernelForm.h"

#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Transforms/Passes.h"

void mlir::elemops::buildKernelFormPipeline(OpPassManager &pm,
                                            const KernelFormOptions &options) {
  bool isJit = !options.jitEntry.empty();
  auto addFunctionPass = [&](std::unique_ptr<Pass> pass) {
    pm.addNestedPass<func::FuncOp>(std::move(pass));
  };

  pm.addPass(createCheckLimitsPass());
  pm.addPass(createUnzipPass());
  if (isJit)
    pm.addPass(createExtractEntryPass({options.jitEntry}));
  else
    pm.addPass(createCheckHostCodePass());
  addFunctionPass(createKeepShapeChecksPass());
  addFunctionPass(createCSEPass());
  addFunctionPass(createForwardStoresPass());
  addFunctionPass(createCanonicalizerPass());
  addFunctionPass(createCSEPass());
  addFunctionPass(createNarrowPass());
  if (isJit)
    addFunctionPass(createPassBuffersPass());

  pm.addPass(createConvertElemOpsToLinalgPass({.keepDivision = true}));
  addFunctionPass(createFusePass());
  // Other dialects' elementwise ops on tensors cannot be bufferised as they
  // are.
  if (!isJit)
    addFunctionPass(createConvertElementwiseToLinalgPass());
  pm.addPass(createBufferizePass());
  if (!isJit) {
    pm.addPass(createGuardArgumentsPass());
    addFunctionPass(createGuardOverlapPass());
  }

  addFunctionPass(createSplitLoopsPass());
  addFunctionPass(createUnrollFieldsPass());
  addFunctionPass(createRaiseLoadsPass());
  addFunctionPass(createCSEPass());
}

//===- Pipelines.cpp - The lowering pipelines -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Pipelines/Pipelines.h"

#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h"
#include "ElemOps/Pipelines/KernelForm.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::elemops;

static void addVectorization(OpPassManager &pm, bool gpu) {
  pm.addPass(createLinalgToVectorPass());
  pm.addPass(kernel::createLegalizeArithmeticPass({gpu}));
  pm.addPass(createCSEPass());
}

void mlir::elemops::buildKernelsToGPUPipeline(OpPassManager &pm) {
  addVectorization(pm, /*gpu=*/true);
  pm.addPass(createVectorToGPUPass());
}

void mlir::elemops::buildGPUToNVVMPipeline(OpPassManager &pm, StringRef chip,
                                           bool callerRewritesPTX) {
  GpuNVVMAttachTargetOptions target;
  target.chip = chip;
  // LLVM then picks the oldest PTX version that knows the chip.
  target.features = "";
  pm.addPass(createGpuNVVMAttachTarget(target));

  OpPassManager &kernels = pm.nest<gpu::GPUModuleOp>();
  kernels.addPass(createSCFToControlFlowPass());
  kernels.addPass(createGPUToNVVMPass({callerRewritesPTX}));
  kernels.addPass(createReconcileUnrealizedCastsPass());
}

void mlir::elemops::buildKernelsToCPUPipeline(OpPassManager &pm) {
  addVectorization(pm, /*gpu=*/false);
  pm.addPass(createVectorToCPUPass());
}

void mlir::elemops::buildCPUToLLVMPipeline(OpPassManager &pm) {
  pm.addPass(createSCFToControlFlowPass());
  pm.addPass(createConvertToLLVMPass());
  pm.addPass(createReconcileUnrealizedCastsPass());
}

void mlir::elemops::buildImportPipeline(OpPassManager &pm) {
  pm.addPass(createConvertTosaToElemOpsPass());
  pm.addPass(createConvertArithToElemOpsPass());
}

/// Takes the ops that stood beside ElemOps' own to where LLVM's conversions
/// start.
static void addNeighbourLowering(OpPassManager &pm) {
  pm.addPass(createConvertLinalgToLoopsPass());
  pm.addPass(memref::createExpandStridedMetadataPass());
  pm.addPass(createLowerAffinePass());
}

void mlir::elemops::buildLowerToGPUPipeline(OpPassManager &pm,
                                            const LowerToGPUOptions &options) {
  buildKernelFormPipeline(pm);
  if (options.deviceMemory)
    pm.addPass(kernel::createPlaceOnDevicePass());
  pm.addPass(kernel::createPlanKernelsPass({.gpu = true}));
  buildKernelsToGPUPipeline(pm);
  pm.addPass(createCanonicalizerPass());
}

void mlir::elemops::buildLowerToNVVMPipeline(
    OpPassManager &pm, const LowerToNVVMOptions &options) {
  buildLowerToGPUPipeline(pm, options);
  addNeighbourLowering(pm);
  buildGPUToNVVMPipeline(pm, options.chip);
  pm.addPass(createSCFToControlFlowPass());
}

void mlir::elemops::buildLowerToLLVMPipeline(
    OpPassManager &pm, const LowerToLLVMOptions &options) {
  buildKernelFormPipeline(pm);
  pm.addPass(
      kernel::createPlanKernelsPass({.vectorBytes = options.vectorBytes}));
  buildKernelsToCPUPipeline(pm);
  addNeighbourLowering(pm);
  buildCPUToLLVMPipeline(pm);
}

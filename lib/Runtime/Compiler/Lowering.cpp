//===- Lowering.cpp - From a kernel and a plan to LLVM IR -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Lowering.h"

#include "Compiler/Flatten.h"
#include "Compiler/Parameters.h"
#include "ElemOps/Pipelines/Pipelines.h"
#include "ElemOps/Pipelines/Specialize.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Target/LLVMIR/Export.h"

using namespace mlir;
using namespace mlir::elemops;

namespace elemops {

/// Replaces the launcher of `module` by `code`, and returns the function that
/// it launched, renamed to `kKernelSymbol`.
static FailureOr<Operation *> extractLauncher(ModuleOp module, HostCode &code) {
  auto launcher = module.lookupSymbol<func::FuncOp>(kLauncherName);
  FailureOr<FlatFunction> flat = flatten(launcher);
  if (failed(flat))
    return failure();
  if (flat->launches.size() != 1 || !flat->buffers.empty()) {
    launcher.emitOpError("must launch one kernel and allocate nothing");
    return failure();
  }
  code = std::move(flat->code);

  Operation *launch = flat->launches.front();
  auto gpuLaunch = dyn_cast<gpu::LaunchFuncOp>(launch);
  Operation *kernel = module.lookupSymbol(
      gpuLaunch ? gpuLaunch.getKernel()
                : cast<func::CallOp>(launch).getCalleeAttr());
  launcher.erase();
  SymbolTable::setSymbolName(kernel, kKernelSymbol);
  SymbolTable::setSymbolVisibility(kernel, SymbolTable::Visibility::Public);
  return kernel;
}

Expected<LoweredKernel> lowerKernel(Compiler &compiler,
                                    linalg::GenericOp kernel,
                                    const layout::Plan &plan,
                                    const CodeTarget &target) {
  bool isGPU = plan.target.isGPU();
  OwningOpRef<ModuleOp> module = specializeKernel(kernel, plan);
  if (!module)
    return compiler.takeDiagnostics();
  if (Error error =
          compiler.runPipeline(*module, isGPU ? buildKernelsToGPUPipeline
                                              : buildKernelsToCPUPipeline))
    return error;

  LoweredKernel lowered;
  FailureOr<Operation *> function = extractLauncher(*module, lowered.launcher);
  if (failed(function))
    return compiler.takeDiagnostics();
  Operation *container = (*function)->getParentOp();
  if (Error error = compiler.runPipeline(*module, [&](OpPassManager &pm) {
        if (isGPU)
          buildGPUToNVVMPipeline(pm, target.processor,
                                 /*callerRewritesPTX=*/true);
        else
          buildCPUToLLVMPipeline(pm);
      }))
    return error;

  if (Error error = target.createMachine().moveInto(lowered.machine))
    return error;
  lowered.context = std::make_unique<llvm::LLVMContext>();
  lowered.context->setDiscardValueNames(true);
  lowered.module =
      translateModuleToLLVMIR(container, *lowered.context, "elemops");
  if (!lowered.module)
    return compiler.takeDiagnostics();
  lowered.module->setTargetTriple(lowered.machine->getTargetTriple());
  lowered.module->setDataLayout(lowered.machine->createDataLayout());
  lowered.module->getFunction(kKernelSymbol)->setDoesNotThrow();
  optimize(*lowered.module, *lowered.machine);
  if (isGPU)
    if (Error error =
            trimParameters(*lowered.module->getFunction(kKernelSymbol),
                           lowered.launcher, target.maxParameterBytes))
      return error;
  return lowered;
}

} // namespace elemops

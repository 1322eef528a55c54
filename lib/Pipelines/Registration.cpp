//===- Registration.cpp - What tools must register ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h"
#include "ElemOps/Pipelines/KernelForm.h"
#include "ElemOps/Pipelines/Passes.h"
#include "ElemOps/Pipelines/Pipelines.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <mutex>

using namespace mlir;
using namespace mlir::elemops;

void mlir::elemops::registerDialects(DialectRegistry &registry) {
  registry
      .insert<ElemOpsDialect, kernel::KernelDialect, arith::ArithDialect,
              cf::ControlFlowDialect, func::FuncDialect, memref::MemRefDialect,
              scf::SCFDialect, tensor::TensorDialect>();
  func::registerInlinerExtension(registry);

  arith::registerConvertArithToLLVMInterface(registry);
  cf::registerConvertControlFlowToLLVMInterface(registry);
  registerConvertFuncToLLVMInterface(registry);
  registerConvertMathToLLVMInterface(registry);
  registerConvertMemRefToLLVMInterface(registry);
  ub::registerConvertUBToLLVMInterface(registry);
  vector::registerConvertVectorToLLVMInterface(registry);
}

static void registerPassesAndPipelines() {
  registerElemOpsPasses();
  registerElemOpsConversionPasses();
  registerElemOpsLinalgPasses();
  kernel::registerElemOpsKernelPasses();
  registerElemOpsPipelinePasses();

  PassPipelineRegistration<>("elemops-import",
                             "Imports TOSA's and arith's elementwise ops",
                             buildImportPipeline);
  PassPipelineRegistration<>(
      "elemops-lower-to-kernels", "Lowers ElemOps to fused kernels on memrefs",
      [](OpPassManager &pm) { buildKernelFormPipeline(pm); });
  PassPipelineRegistration<LowerToGPUOptions>(
      "elemops-lower-to-gpu", "Lowers ElemOps to gpu.modules of vector code",
      buildLowerToGPUPipeline);
  PassPipelineRegistration<LowerToNVVMOptions>(
      "elemops-lower-to-nvvm", "Lowers ElemOps to gpu.modules in NVVM",
      buildLowerToNVVMPipeline);
  PassPipelineRegistration<LowerToLLVMOptions>(
      "elemops-lower-to-llvm", "Lowers ElemOps to the LLVM dialect, for a CPU",
      buildLowerToLLVMPipeline);
}

void mlir::elemops::registerPasses() {
  // MLIR refuses a pipeline that is registered twice.
  static std::once_flag once;
  std::call_once(once, registerPassesAndPipelines);
}

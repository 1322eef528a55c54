//===- Pipelines.h - The lowering pipelines -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PIPELINES_PIPELINES_H
#define ELEMOPS_PIPELINES_PIPELINES_H

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"

#include <string>

namespace mlir::elemops {

/// Registers the dialects, interface models and extensions that the pipelines
/// need.
void registerDialects(DialectRegistry &registry);

/// Registers ElemOps' passes and named pipelines, for tools that parse them.
/// Later calls do nothing.
void registerPasses();

struct LowerToGPUOptions : PassPipelineOptions<LowerToGPUOptions> {
  Option<bool> deviceMemory{
      *this, "device-memory",
      llvm::cl::desc("Put the buffers that kernels use in the GPU's memory"),
      llvm::cl::init(true)};
};

struct LowerToNVVMOptions : LowerToGPUOptions {
  Option<std::string> chip{*this, "chip", llvm::cl::desc("The GPU, as sm_NN"),
                           llvm::cl::init("sm_80")};
};

struct LowerToLLVMOptions : PassPipelineOptions<LowerToLLVMOptions> {
  Option<int> vectorBytes{
      *this, "vector-bytes",
      llvm::cl::desc("The CPU's SIMD width; by default, that of this machine"),
      llvm::cl::init(0)};
};

/// `--elemops-import`: TOSA's and arith's elementwise integer ops to ElemOps.
void buildImportPipeline(OpPassManager &pm);

/// `--elemops-lower-to-gpu`: host functions, and `gpu.module`s of vector code.
void buildLowerToGPUPipeline(OpPassManager &pm,
                             const LowerToGPUOptions &options);

/// `--elemops-lower-to-nvvm`: the same, with the kernels in NVVM and the host
/// code ready for upstream's `--gpu-to-llvm`.
void buildLowerToNVVMPipeline(OpPassManager &pm,
                              const LowerToNVVMOptions &options);

/// `--elemops-lower-to-llvm`: the whole module in the LLVM dialect, for a CPU.
void buildLowerToLLVMPipeline(OpPassManager &pm,
                              const LowerToLLVMOptions &options);

//===----------------------------------------------------------------------===//
// The stages that follow planning, which the JIT runs too
//===----------------------------------------------------------------------===//

/// Planned kernels to `gpu.module`s of vector code. The host keeps integer
/// arithmetic, memref casts and one `gpu.launch_func` per kernel.
void buildKernelsToGPUPipeline(OpPassManager &pm);

/// The contents of each `gpu.module` to NVVM. Every parameter of a kernel is
/// then a pointer or an integer; a memref has become its five descriptor
/// fields.
void buildGPUToNVVMPipeline(OpPassManager &pm, StringRef chip,
                            bool callerRewritesPTX = false);

/// Planned kernels to private functions of vector code. The host keeps integer
/// arithmetic, memref casts and one `func.call` per kernel, whose first two
/// operands are a range of tasks, [0, count). Tasks are independent and each is
/// worth handing to another thread, so a caller may split the range.
void buildKernelsToCPUPipeline(OpPassManager &pm);

/// All functions to the LLVM dialect, with parameters as for NVVM.
void buildCPUToLLVMPipeline(OpPassManager &pm);

} // namespace mlir::elemops

#endif // ELEMOPS_PIPELINES_PIPELINES_H

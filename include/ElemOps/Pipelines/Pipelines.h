//===- Pipelines.h - The lowering pipelines -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PIPELINES_PIPELINES_H
#define ELEMOPS_PIPELINES_PIPELINES_H

#include "mlir/Pass/PassManager.h"

#include <string>

namespace mlir::elemops {

/// Registers the dialects, interface models and extensions that the pipelines
/// need.
void registerDialects(DialectRegistry &registry);

/// Registers ElemOps' passes and named pipelines, for tools that parse them.
void registerPasses();

/// Planned kernels to `gpu.module`s of vector code. The host keeps integer
/// arithmetic, memref casts and one `gpu.launch_func` per kernel.
void buildKernelsToGPUPipeline(OpPassManager &pm);

/// The contents of each `gpu.module` to NVVM. Every parameter of a kernel is
/// then a pointer or an integer; a memref has become its five descriptor fields.
void buildGPUToNVVMPipeline(OpPassManager &pm, StringRef chip);

/// Planned kernels to private functions of vector code. The host keeps integer
/// arithmetic, memref casts and one `func.call` per kernel, whose first two
/// operands are a range of tasks, [0, count). Tasks are independent and each is
/// worth handing to another thread, so a caller may split the range.
void buildKernelsToCPUPipeline(OpPassManager &pm);

/// All functions to the LLVM dialect, with parameters as for NVVM.
void buildCPUToLLVMPipeline(OpPassManager &pm);

} // namespace mlir::elemops

#endif // ELEMOPS_PIPELINES_PIPELINES_H

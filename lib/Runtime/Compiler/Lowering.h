//===- Lowering.h - From a kernel and a plan to LLVM IR -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_LOWERING_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_LOWERING_H

#include "Compiler/Compiler.h"
#include "Compiler/HostCode.h"
#include "Compiler/Target.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace elemops {

struct LoweredKernel {
  HostCode launcher;
  std::unique_ptr<llvm::LLVMContext> context;
  /// Optimised. It defines `kKernelSymbol`, whose parameters are pointers and
  /// integers of up to 64 bits.
  std::unique_ptr<llvm::Module> module;
  std::unique_ptr<llvm::TargetMachine> machine;
};

/// Runs the pipelines that `elemops-opt` runs. The caller holds the lock.
Expected<LoweredKernel> lowerKernel(Compiler &compiler,
                                    mlir::linalg::GenericOp kernel,
                                    const layout::Plan &plan,
                                    const CodeTarget &target);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_LOWERING_H

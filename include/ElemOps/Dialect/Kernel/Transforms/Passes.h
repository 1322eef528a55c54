//===- Passes.h - Passes on kernels ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PASSES_H
#define ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::elemops::kernel {

#define GEN_PASS_DECL
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h.inc"

} // namespace mlir::elemops::kernel

#endif // ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PASSES_H

//===- Passes.h - From linalg to kernel form ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TRANSFORMS_PASSES_H
#define ELEMOPS_TRANSFORMS_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::elemops {

#define GEN_PASS_DECL
#include "ElemOps/Transforms/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "ElemOps/Transforms/Passes.h.inc"

} // namespace mlir::elemops

#endif // ELEMOPS_TRANSFORMS_PASSES_H

//===- Passes.h - Passes that run a pipeline ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PIPELINES_PASSES_H
#define ELEMOPS_PIPELINES_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::elemops {

#define GEN_PASS_DECL
#include "ElemOps/Pipelines/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "ElemOps/Pipelines/Passes.h.inc"

} // namespace mlir::elemops

#endif // ELEMOPS_PIPELINES_PASSES_H

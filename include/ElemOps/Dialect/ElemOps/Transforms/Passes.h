//===- Passes.h - Passes on ElemOps ops -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_TRANSFORMS_PASSES_H
#define ELEMOPS_DIALECT_ELEMOPS_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::elemops {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h.inc"

} // namespace mlir::elemops

#endif // ELEMOPS_DIALECT_ELEMOPS_TRANSFORMS_PASSES_H

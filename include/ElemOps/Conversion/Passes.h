//===- Passes.h - Conversion passes ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_CONVERSION_PASSES_H
#define ELEMOPS_CONVERSION_PASSES_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::elemops {

#define GEN_PASS_DECL
#include "ElemOps/Conversion/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "ElemOps/Conversion/Passes.h.inc"

} // namespace mlir::elemops

#endif // ELEMOPS_CONVERSION_PASSES_H

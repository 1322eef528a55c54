//===- Dialect.h - Registration through MLIR's C API ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_C_DIALECT_H
#define ELEMOPS_C_DIALECT_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// `mlirGetDialectHandle__elemops__`: enough to parse, build and fold the ops.
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(ElemOps, elemops);

/// Adds the dialect, and all that its pipelines need, to `registry`.
MLIR_CAPI_EXPORTED void
mlirElemOpsRegisterDialects(MlirDialectRegistry registry);

/// Lets `mlirParsePassPipeline` find ElemOps' passes and pipelines.
MLIR_CAPI_EXPORTED void mlirElemOpsRegisterPasses(void);

#ifdef __cplusplus
}
#endif

#endif // ELEMOPS_C_DIALECT_H

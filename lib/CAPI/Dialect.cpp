//===- Dialect.cpp - Registration through MLIR's C API --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps-c/Dialect.h"

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Pipelines/Pipelines.h"

#include "mlir/CAPI/Registration.h"

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(ElemOps, elemops,
                                      mlir::elemops::ElemOpsDialect)

void mlirElemOpsRegisterDialects(MlirDialectRegistry registry) {
  mlir::elemops::registerDialects(*unwrap(registry));
}

void mlirElemOpsRegisterPasses() { mlir::elemops::registerPasses(); }

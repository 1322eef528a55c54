//===- tiny-compiler.c - Adopts ElemOps from C ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Does what tiny-compiler.cpp does, through MLIR's C API.
//
//===----------------------------------------------------------------------===//

#include "ElemOps-c/Dialect.h"
#include "mlir-c/Pass.h"

#include <stdio.h>

static void writeTo(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, file);
}

static bool compile(MlirContext context, MlirOperation module) {
  MlirPassManager pm = mlirPassManagerCreate(context);
  MlirStringRef pipeline = mlirStringRefCreateFromCString(
      "elemops-import,elemops-lower-to-llvm{vector-bytes=16}");
  bool succeeded =
      mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(pm), pipeline, writeTo, stderr)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(pm, module));
  mlirPassManagerDestroy(pm);
  return succeeded;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: tiny-compiler-c FILE.mlir\n", stderr);
    return 1;
  }

  mlirElemOpsRegisterPasses();
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirElemOpsRegisterDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__elemops__(), context);

  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(argv[1]));
  bool succeeded = !mlirModuleIsNull(module) &&
                   compile(context, mlirModuleGetOperation(module));
  if (succeeded)
    mlirOperationPrint(mlirModuleGetOperation(module), writeTo, stdout);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return !succeeded;
}

//===- tiny-compiler.cpp - Adopts ElemOps from C++ ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Compiles a file of arith and ElemOps ops on tensors to the LLVM dialect.
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Pipelines/Pipelines.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: tiny-compiler FILE.mlir\n";
    return 1;
  }

  mlir::DialectRegistry registry;
  mlir::elemops::registerDialects(registry);
  mlir::MLIRContext context(registry);
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(argv[1], &context);
  if (!module)
    return 1;

  mlir::PassManager pm(&context);
  mlir::elemops::buildImportPipeline(pm);
  mlir::elemops::LowerToLLVMOptions options;
  options.vectorBytes = 16;
  mlir::elemops::buildLowerToLLVMPipeline(pm, options);
  if (mlir::failed(pm.run(*module)))
    return 1;
  module->print(llvm::outs());
  return 0;
}

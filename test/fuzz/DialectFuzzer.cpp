//===- DialectFuzzer.cpp - Fuzzes the ops' parsers and verifiers ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Support/Limits.h"
#include "Fuzzer.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using ::elemops::test::require;

/// The module as MLIR prints it, if it is valid.
static std::optional<std::string> reprint(const std::string &text) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<mlir::elemops::ElemOpsDialect, func::FuncDialect>();
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    return std::nullopt;
  std::string printed;
  llvm::raw_string_ostream(printed) << *module;
  return printed;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::string text(data, size);
  if (mlir::elemops::findExcessiveNesting(text))
    return 0;
  if (std::optional<std::string> printed = reprint(text))
    require(reprint(*printed) == printed,
            "a printed module must read back the same");
  return 0;
}

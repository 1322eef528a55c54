//===- Compiler.cpp - A program's MLIR context ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Compiler.h"

#include "ElemOps/Pipelines/Pipelines.h"
#include "ElemOps/Runtime/Program.h"
#include "ElemOps/Support/Limits.h"
#include "ElemOps/Transforms/Passes.h"
#include "Locks.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h"
#include "llvm/Support/Process.h"

using namespace mlir;

namespace elemops {

static DialectRegistry createRegistry() {
  DialectRegistry registry;
  mlir::elemops::registerDialects(registry);
  registry.insert<tosa::TosaDialect>();
  registerBuiltinDialectTranslation(registry);
  registerGPUDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerNVVMDialectTranslation(registry);
  return registry;
}

Compiler::Compiler(llvm::MemoryBufferRef source)
    : sources(std::make_shared<llvm::SourceMgr>()),
      context(createRegistry(), MLIRContext::Threading::DISABLED),
      handler(*sources, &context, diagnosticStream) {
  context.printOpOnDiagnostic(false);
  StringRef contents = source.getBuffer();
  contents.consume_front("\xEF\xBB\xBF"); // A byte-order mark.
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(
                                  contents, source.getBufferIdentifier()),
                              SMLoc());
}

Compiler::Lock Compiler::lock() {
  return {holdOffFork(), std::unique_lock(mutex)};
}

Compiler::Job::Job(Compiler &compiler)
    : lock(compiler.lock()), start(std::chrono::steady_clock::now()) {
  compiler.diagnostics.clear();
}

Compiler::Job::~Job() {
  std::chrono::duration<double> elapsed =
      std::chrono::steady_clock::now() - start;
  getCounters().compileSeconds += elapsed.count();
}

Expected<OwningOpRef<ModuleOp>> Compiler::parse() {
  llvm::MemoryBufferRef source = *sources->getMemoryBuffer(1);
  if (!isBytecode(source)) {
    if (auto position =
            mlir::elemops::findExcessiveNesting(source.getBuffer())) {
      // Quoting the line, as a diagnostic does, could take megabytes.
      auto [line, column] = sources->getLineAndColumn(
          SMLoc::getFromPointer(source.getBufferStart() + *position));
      return makeError("{0}:{1}:{2}: brackets nest more than {3} deep",
                       source.getBufferIdentifier(), line, column,
                       mlir::elemops::kMaxBracketDepth);
    }
  }
  auto module = parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return takeDiagnostics();
  // Whatever walks the module from here on relies on its size.
  PassManager pm(&context);
  pm.addPass(mlir::elemops::createCheckLimitsPass());
  if (failed(pm.run(*module)))
    return takeDiagnostics();
  return module;
}

Error Compiler::runPipeline(ModuleOp module,
                            function_ref<void(OpPassManager &)> build) {
  PassManager pm(module->getName());
  build(pm);
  // Verifying after every pass would be much of a first call's time.
  bool printIR = llvm::sys::Process::GetEnv("ELEMOPS_PRINT_IR").has_value();
  pm.enableVerifier(printIR);
  if (printIR)
    pm.enableIRPrinting(
        /*shouldPrintBeforePass=*/[](Pass *, Operation *) { return false; });
  if (failed(pm.run(module)) || failed(verify(module)))
    return takeDiagnostics();
  return Error::success();
}

Error Compiler::takeDiagnostics() {
  std::string text = std::exchange(diagnostics, {});
  return llvm::createStringError(text.empty() ? "compilation failed"
                                              : StringRef(text).rtrim());
}

Counters &getCounters() {
  static Counters counters;
  return counters;
}

Statistics getStatistics() {
  Counters &counters = getCounters();
  return {counters.kernelsCompiled, counters.diskCacheHits,
          counters.compileSeconds};
}

} // namespace elemops

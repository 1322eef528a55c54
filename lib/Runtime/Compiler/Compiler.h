//===- Compiler.h - A program's MLIR context ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_COMPILER_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_COMPILER_H

#include "Support.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/SourceMgr.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <shared_mutex>

namespace elemops {

/// Each program has a context of its own, so that its types and constants are
/// freed with it. Diagnostics are collected, and come out as errors.
class Compiler {
public:
  explicit Compiler(llvm::MemoryBufferRef source);

  /// One thread at a time may use the context, while it holds this.
  struct Lock {
    std::shared_lock<std::shared_mutex> fork;
    std::unique_lock<std::mutex> context;
  };
  Lock lock();

  /// Holds the lock, and counts the time as spent on compiling.
  class Job {
  public:
    explicit Job(Compiler &compiler);
    ~Job();

  private:
    Lock lock;
    std::chrono::steady_clock::time_point start;
  };

  mlir::MLIRContext *getContext() { return &context; }
  Expected<mlir::OwningOpRef<mlir::ModuleOp>> parse();
  Error runPipeline(mlir::ModuleOp module,
                    llvm::function_ref<void(mlir::OpPassManager &)> build);
  /// The diagnostics emitted since the last call.
  Error takeDiagnostics();

private:
  std::mutex mutex;
  std::shared_ptr<llvm::SourceMgr> sources;
  mlir::MLIRContext context;
  std::string diagnostics;
  llvm::raw_string_ostream diagnosticStream{diagnostics};
  mlir::SourceMgrDiagnosticHandler handler;
};

/// The counts behind `getStatistics`.
struct Counters {
  std::atomic<uint64_t> kernelsCompiled, diskCacheHits;
  std::atomic<double> compileSeconds;
};
Counters &getCounters();

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_COMPILER_H

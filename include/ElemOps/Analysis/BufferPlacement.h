//===- BufferPlacement.h - Which memory each buffer needs -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_ANALYSIS_BUFFERPLACEMENT_H
#define ELEMOPS_ANALYSIS_BUFFERPLACEMENT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/EquivalenceClasses.h"

#include <cstdint>

namespace mlir::elemops {

enum class Placement : uint8_t {
  /// No kernel touches it.
  Host,
  /// Only kernels do.
  Device,
  /// Kernels do, and so may other ops.
  Shared,
};

/// Finds who touches the elements of each memref in a module in kernel form.
/// Memrefs that may be views or copies of each other, also across branches and
/// calls, have one placement.
class BufferPlacement {
public:
  explicit BufferPlacement(ModuleOp module);

  Placement get(Value memref) const;

private:
  void visit(Operation *op);
  void visitCall(Operation *op);
  void join(ArrayRef<Value> values);

  SymbolTableCollection symbols;
  llvm::EquivalenceClasses<Value> classes;
  /// Once the module has been visited, these hold the classes' leaders.
  DenseSet<Value> usedByKernels, usedByHost;
};

} // namespace mlir::elemops

#endif // ELEMOPS_ANALYSIS_BUFFERPLACEMENT_H

//===- Deallocation.h - Frees the buffers of tensors ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_TRANSFORMS_DEALLOCATION_H
#define ELEMOPS_LIB_TRANSFORMS_DEALLOCATION_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::elemops {

/// Makes a tensor of `buffer`, a new allocation that `Deallocation` is to free.
Value createOwningTensor(OpBuilder &builder, Location loc, Type type,
                         Value buffer);

/// Frees the buffers that stand for a function's tensors. The program's own
/// memrefs, which it may allocate, return or get from a call, are left to it.
class Deallocation {
public:
  /// Notes the program's own memrefs, so `function` must not be bufferised yet.
  explicit Deallocation(func::FuncOp function);

  /// Inserts `bufferization.dealloc` ops, once the function is bufferised.
  LogicalResult run(SymbolTableCollection &symbols);

private:
  func::FuncOp function;
  /// With tensors still apart from memrefs.
  FunctionType originalType;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_TRANSFORMS_DEALLOCATION_H

//===- Interpreter.h - The reference interpreter --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_REFERENCE_INTERPRETER_H
#define ELEMOPS_REFERENCE_INTERPRETER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

#include <cstddef>
#include <memory>
#include <vector>

namespace mlir::elemops::reference {

/// A caller's array in host memory. Its element type is that of the argument
/// it is passed for; a Boolean is a byte.
struct Buffer {
  /// The address of the element whose indices are all 0.
  void *data = nullptr;
  SmallVector<int64_t> shape;
  /// In elements, of any sign.
  SmallVector<int64_t> strides;
  bool readOnly = false;
};

/// A tensor that a function returned, dense and row-major.
struct Result {
  Type elementType;
  SmallVector<int64_t> shape;
  std::shared_ptr<const std::byte[]> data;
};

/// `types` with each tuple replaced by its members, in the order in which a
/// call passes them.
SmallVector<Type> flattenTuples(TypeRange types);

/// Runs a verified `function` on one buffer for each tensor or memref argument,
/// and returns its results; tuples are flattened on both sides. Stores reach
/// the buffers only once nothing can fail any more.
llvm::Expected<std::vector<Result>> interpret(func::FuncOp function,
                                              ArrayRef<Buffer> arguments);

} // namespace mlir::elemops::reference

#endif // ELEMOPS_REFERENCE_INTERPRETER_H

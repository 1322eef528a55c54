//===- Flatten.h - From MLIR to a register program ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_FLATTEN_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_FLATTEN_H

#include "Compiler/HostCode.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace elemops {

struct FlatFunction {
  HostCode code;
  /// The op that each `Launch` stands for. Its values are
  ///
  ///   - for `linalg.generic`, the operands and then the captures;
  ///   - for `gpu.launch_func`, the grid, the block and then the arguments;
  ///   - for `func.call`, the arguments.
  std::vector<mlir::Operation *> launches;
  /// The `memref.alloc` or `memref.global` behind each buffer that the function
  /// brings itself. They are numbered after its arguments.
  std::vector<mlir::Operation *> buffers;
};

/// Flattens host code, or emits a diagnostic at the op that is not host code.
mlir::FailureOr<FlatFunction> flatten(mlir::func::FuncOp function);

/// The size in memory of an element of `memref`.
int64_t getElementBytes(mlir::Type memref);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_FLATTEN_H

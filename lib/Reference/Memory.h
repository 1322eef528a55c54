//===- Memory.h - The arguments' memory during a call ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_REFERENCE_MEMORY_H
#define ELEMOPS_LIB_REFERENCE_MEMORY_H

#include "ElemOps/Dialect/ElemOps/IR/Array.h"

#include <optional>

namespace mlir::elemops::reference {

/// A memref argument. Stores are held back until the function returns, so that
/// every other argument reads as it was at the call.
struct Memory {
  size_t argument = 0;
  Array array;
  bool readOnly = false;
  /// The last value stored.
  std::optional<Array> pending;
};

/// Writes the pending stores, or nothing if an output is read-only or overlaps
/// itself or another.
llvm::Error commitStores(MutableArrayRef<Memory> memories);

} // namespace mlir::elemops::reference

#endif // ELEMOPS_LIB_REFERENCE_MEMORY_H

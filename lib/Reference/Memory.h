//===- Memory.h - Memrefs in the interpreter ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_REFERENCE_MEMORY_H
#define ELEMOPS_LIB_REFERENCE_MEMORY_H

#include "ElemOps/Dialect/ElemOps/IR/Array.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <optional>

namespace mlir::elemops::reference {

/// A memref argument. Stores are held back until the function returns, so that
/// every other argument reads as it was at the call.
struct Memory {
  size_t argument = 0;
  Array array;
  bool readOnly = false;
  /// The contents, once they have been stored to.
  std::optional<Array> pending;
};

/// A memref value: all or some of the elements of an argument.
class MemoryView {
public:
  explicit MemoryView(Memory &memory);

  /// `dynamic` holds the values of the op's `index` operands.
  llvm::Expected<MemoryView> subview(memref::SubViewOp op,
                                     ArrayRef<int64_t> dynamic) const;
  MemoryView transpose(AffineMap permutation) const;

  Array load() const;
  /// `value` has this view's shape.
  llvm::Error store(const Array &value) const;

  Shape shape;

private:
  /// Runs along an axis of the argument, `step` elements at a time.
  struct Axis {
    size_t source;
    int64_t step;
    bool operator==(const Axis &) const = default;
  };

  /// This view of `whole`, which has the argument's shape.
  Array select(Array whole) const;

  Memory *memory;
  /// The index in the argument of the first element.
  Shape origin;
  SmallVector<Axis> axes;
};

/// Writes the pending stores, or nothing if an output is read-only or overlaps
/// itself or another.
llvm::Error commitStores(MutableArrayRef<Memory> memories);

} // namespace mlir::elemops::reference

#endif // ELEMOPS_LIB_REFERENCE_MEMORY_H

//===- Array.h - Tensor values in host memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_ARRAY_H
#define ELEMOPS_DIALECT_ELEMOPS_IR_ARRAY_H

#include "ElemOps/Dialect/ElemOps/IR/Shapes.h"
#include "mlir/IR/BuiltinAttributes.h"

#include <cstddef>
#include <memory>

namespace mlir::elemops {

/// A strided view of packed elements; a splat has strides of 0. Copies share
/// the elements.
struct Array {
  Type elementType;
  Shape shape;
  /// In bytes.
  SmallVector<int64_t> strides;
  /// The element whose indices are all 0.
  std::byte *data = nullptr;
  /// Null if the elements are borrowed.
  std::shared_ptr<std::byte[]> storage;

  /// Returns an uninitialised row-major array.
  static llvm::Expected<Array> allocate(Type elementType,
                                        ArrayRef<int64_t> shape);
  static llvm::Expected<Array> fromAttribute(DenseElementsAttr attribute);
  llvm::Expected<DenseElementsAttr> toAttribute() const;

  bool isEmpty() const { return llvm::is_contained(shape, 0); }
  bool isSplat() const;

  /// Returns these elements in row-major storage of the array's own, copying
  /// them unless they are already.
  llvm::Expected<Array> toDense() const;

  /// Returns a view of `target`, a shape that this one broadcasts to.
  Array broadcastTo(ArrayRef<int64_t> target) const;

  /// Overwrites the elements with those of `source`, which has the same shape.
  void assign(const Array &source) const;
};

SmallVector<int64_t> getRowMajorStrides(Type elementType,
                                        ArrayRef<int64_t> shape);

/// Sets each element of `result` to `function` of the elements of `operands`
/// at its index. All have one shape. Large arrays take several threads.
void mapElements(const Array &result, ArrayRef<Array> operands,
                 function_ref<APInt(ArrayRef<APInt>)> function);

} // namespace mlir::elemops

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_ARRAY_H

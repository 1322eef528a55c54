//===- Shapes.h - NumPy's shape rules -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each rule takes and gives extents that may be `ShapedType::kDynamic`, and
// fails only if it would fail for every value of those.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_SHAPES_H
#define ELEMOPS_DIALECT_ELEMOPS_IR_SHAPES_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/ValueRange.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace mlir::elemops {

using Shape = SmallVector<int64_t>;

/// One of NumPy's basic subscripts.
struct Subscript {
  enum class Kind {
    Range,  ///< `start:stop:step`.
    Index,  ///< The position `start`; drops the axis.
    NewAxis ///< A new axis of extent 1; takes none of the input's.
  };

  Kind kind = Kind::Range;
  std::optional<int64_t> start;
  std::optional<int64_t> stop;
  int64_t step = 1;

  bool operator==(const Subscript &) const = default;

  /// The first position that a range or an index picks in an axis of a static
  /// `extent`. It lies outside the axis if nothing is picked.
  int64_t getFirst(int64_t extent) const;

  /// The number of positions that a range picks in an axis of `extent`.
  int64_t getCount(int64_t extent) const;
};

llvm::hash_code hash_value(const Subscript &subscript);

/// Writes `shape` as NumPy does, with `?` for a dynamic extent.
std::string formatShape(ArrayRef<int64_t> shape);

/// The shapes of those `values` that have one.
SmallVector<Shape> getShapes(ValueRange values);

/// The product of the extents, or nothing if it overflows.
std::optional<int64_t> countElements(ArrayRef<int64_t> shape);

/// Fills the dynamic entries of `fixed` from `dynamic`, in order.
llvm::Expected<Shape> mergeExtents(ArrayRef<int64_t> fixed,
                                   ArrayRef<int64_t> dynamic);

llvm::Expected<Shape> broadcastShapes(ArrayRef<Shape> shapes);
llvm::Expected<Shape> broadcastShapeTo(ArrayRef<int64_t> shape,
                                       ArrayRef<int64_t> extents);
llvm::Expected<Shape> reshapeShape(ArrayRef<int64_t> shape,
                                   ArrayRef<int64_t> extents);
llvm::Expected<Shape> permuteShape(ArrayRef<int64_t> shape,
                                   ArrayRef<int64_t> permutation);
llvm::Expected<Shape> sliceShape(ArrayRef<int64_t> shape,
                                 ArrayRef<Subscript> subscripts);
llvm::Expected<Shape> stackShapes(ArrayRef<Shape> shapes, int64_t axis);
llvm::Expected<Shape> bitcastShape(ArrayRef<int64_t> shape, unsigned fromWidth,
                                   unsigned toWidth);
llvm::Expected<Shape> iotaShape(ArrayRef<int64_t> extents, int64_t axis);

} // namespace mlir::elemops

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_SHAPES_H

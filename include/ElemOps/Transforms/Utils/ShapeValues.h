//===- ShapeValues.h - Extents and strides as values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TRANSFORMS_UTILS_SHAPEVALUES_H
#define ELEMOPS_TRANSFORMS_UTILS_SHAPEVALUES_H

#include "ElemOps/Transforms/Utils/FoldingBuilder.h"

namespace mlir::elemops {

using Extents = SmallVector<OpFoldResult>;

/// Where a memref's elements lie, in elements from the base pointer of `base`.
struct StridedView {
  Value base;
  OpFoldResult offset;
  Extents sizes;
  SmallVector<OpFoldResult> strides;

  /// Returns a `memref.reinterpret_cast` whose type shows all that is static.
  Value create(FoldingBuilder &builder) const;

  /// The positions of the lowest element and just past the highest.
  std::pair<Expr, Expr> createSpan(FoldingBuilder &builder) const;
};

/// Gives each extent, stride and offset one name, so that equal ones compare
/// equal: an attribute if it is static, else a value that is available wherever
/// the tensor or memref is. It also knows which extents broadcast to which.
class ShapeValues {
public:
  Extents getExtents(Value shaped);
  StridedView getView(Value memref);

  /// Returns the name of an `index` that may be a constant or a `dim` op.
  OpFoldResult getName(OpFoldResult index);

  /// The extents that were broadcast together to give `extent`, as sorted
  /// identifiers. It is 1 exactly if all of them are.
  using Sources = SmallVector<unsigned, 4>;
  Sources getSources(Value extent);
  Sources getSources(Value lhs, Value rhs);
  bool includesSources(Value whole, Value part);

  /// Builds and records the extent that `lhs` and `rhs` broadcast to.
  Value createBroadcast(FoldingBuilder &builder, Value lhs, Value rhs);

  /// Records what an earlier `createBroadcast` left under `root`.
  void recordBroadcasts(Operation *root);

private:
  OpFoldResult getExtent(Value shaped, int64_t axis);

  DenseMap<std::pair<Value, int64_t>, Value> dims;
  DenseMap<Value, StridedView> views;
  DenseMap<Value, Sources> sources;
};

/// Whether `extent` is known not to be 1, and so never to be stretched.
bool isNeverOne(OpFoldResult extent);

/// Returns the extent that `condition` compares with 1, if that is what it
/// does.
Value matchIsOne(Value condition);

/// The operands that give the dynamic extents of `type`.
SmallVector<Value> getDynamicExtents(FoldingBuilder &builder, ShapedType type,
                                     ArrayRef<OpFoldResult> extents);

} // namespace mlir::elemops

#endif // ELEMOPS_TRANSFORMS_UTILS_SHAPEVALUES_H

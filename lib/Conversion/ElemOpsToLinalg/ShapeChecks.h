//===- ShapeChecks.h - Shape rules at run time ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_SHAPECHECKS_H
#define ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_SHAPECHECKS_H

#include "ElemOps/Transforms/Utils/ShapeValues.h"

#include <map>

namespace mlir::elemops {

/// What the lowering of a module has established about its extents.
struct ShapeFacts {
  ShapeValues values;
  /// The `tensor.cast` and `tensor.dim` ops that are lowered with the ElemOps
  /// op whose result they take, so that they do not hinder its fusion.
  DenseSet<Operation *> followers;
  /// The broadcast of each set of extents that a block has checked.
  std::map<std::pair<Block *, ShapeValues::Sources>, Value> broadcasts;
  /// The pairs that a block has checked: the first broadcasts to the second.
  DenseSet<std::tuple<Block *, void *, void *>> stretches;
  /// The multiplications of extents that are known not to overflow.
  DenseSet<Value> products;
};

/// Computes the extents of one op, and asserts what its types leave open.
class ShapeChecks {
public:
  ShapeChecks(FoldingBuilder &builder, ShapeFacts &facts, Operation *op)
      : b(builder), facts(facts), op(op) {}

  Extents of(Value shaped) { return facts.values.getExtents(shaped); }

  /// Extents that the program gave, none of which may be negative. A static -1
  /// is passed on.
  Extents given(ArrayRef<int64_t> fixed, ValueRange dynamic);

  Extents broadcast(ValueRange operands);
  void requireBroadcastTo(ArrayRef<OpFoldResult> extents,
                          ArrayRef<OpFoldResult> target);
  Extents common(ValueRange operands);
  Extents reshape(ArrayRef<OpFoldResult> source, Extents target);
  /// `extent * multiplier / divisor`, which must be whole.
  OpFoldResult rescale(OpFoldResult extent, int64_t multiplier,
                       int64_t divisor);

  /// Adopts the static extents of `type`, which must agree with `extents`.
  Extents declared(Type type, Extents extents);

  /// Whether an operand of `extent` needs no stretching to reach `target`, once
  /// it is known to broadcast to it.
  bool fills(OpFoldResult extent, OpFoldResult target);

  /// Asserts `condition`, with a message that names the op and its shapes.
  void require(Value condition, const Twine &problem);

private:
  struct Product;
  OpFoldResult broadcast(OpFoldResult lhs, OpFoldResult rhs, int64_t axis);
  void requireStretch(OpFoldResult extent, OpFoldResult target,
                      const Twine &problem);
  Product factorize(ArrayRef<OpFoldResult> extents);
  OpFoldResult multiply(const Product &product);
  OpFoldResult divide(Product dividend, Product divisor, const Twine &problem);

  FoldingBuilder &b;
  ShapeFacts &facts;
  Operation *op;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_SHAPECHECKS_H

//===- Footprint.h - Overlap tests at run time ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_TRANSFORMS_FOOTPRINT_H
#define ELEMOPS_LIB_TRANSFORMS_FOOTPRINT_H

#include "ElemOps/Transforms/Utils/ShapeValues.h"

namespace mlir::elemops {

/// The bytes that a memref's elements occupy, as host code. The tests fold
/// where all is static.
class Footprint {
public:
  /// `pointer` is the address of the base of `view`, as an `index`.
  Footprint(FoldingBuilder &builder, const StridedView &view, Expr pointer);

  /// These two stop the program unless no byte is shared. Regular layouts take
  /// time polynomial in the rank; in others every element is visited.
  void requireDistinctElements(FoldingBuilder &builder) const;
  void requireDisjointFrom(FoldingBuilder &builder,
                           const Footprint &other) const;

  /// Whether the ranges from the lowest to the highest byte intersect.
  Expr spanMeets(const Footprint &other) const;

  /// The address of the element at `position` from the base.
  Expr getAddress(Expr position) const { return pointer + position * bytes; }

private:
  struct Axis {
    /// The magnitude of the stride in bytes, and at least 1.
    Expr step;
    /// The distance from the first element to the last, in bytes.
    Expr reach;
  };

  /// The quick tests, which may miss that there is no overlap.
  Expr hasNestedAxes() const;
  Expr isPlainlyDisjointFrom(const Footprint &other) const;
  /// The exact one.
  static void requireNoSharedByte(FoldingBuilder &builder,
                                  ArrayRef<Footprint> footprints,
                                  StringRef message);
  void forEachByte(FoldingBuilder &builder,
                   function_ref<void(Expr)> visit) const;

  /// The bytes from the lowest to just past the highest.
  Expr getWidth() const;
  /// Collapses the axes whose step is a multiple of `period`, which leaves each
  /// address the same modulo `period`.
  Footprint modulo(Expr period) const;
  Expr alternatesWith(const Footprint &other, Expr period) const;
  Expr interleavesWith(const Footprint &other) const;

  Expr pointer;
  int64_t bytes;
  Expr lowest;
  Expr isEmpty;
  /// Whether an axis of several elements has a stride of 0.
  Expr repeats;
  SmallVector<Axis> axes;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_TRANSFORMS_FOOTPRINT_H

//===- Ranges.h - Integer ranges read by their type -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_RANGES_H
#define ELEMOPS_DIALECT_ELEMOPS_IR_RANGES_H

#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "llvm/ADT/APSInt.h"

namespace mlir::elemops {

/// The least and greatest value that an integer may have, read by its type's
/// signedness. Bounds of different types compare as numbers.
struct Bounds {
  APSInt min;
  APSInt max;

  static Bounds get(const ConstantIntRanges &ranges, Type type);
  /// Returns the limits of `type`, or of its element type.
  static Bounds get(Type type);

  bool contains(const Bounds &other) const;
  bool contains(const APSInt &value) const { return contains({value, value}); }
};

} // namespace mlir::elemops

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_RANGES_H

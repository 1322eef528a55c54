//===- Nest.h - Strided operands over one iteration space -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LAYOUT_NEST_H
#define ELEMOPS_LAYOUT_NEST_H

#include "ElemOps/Layout/Box.h"

#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace elemops::layout {

/// One number per axis, outermost first. Common ranks stay off the heap.
using PerAxis = llvm::SmallVector<int64_t, 8>;

enum class Role : uint8_t {
  Input,
  Output,
  /// A loop index that the kernel reads: an operand without memory, whose
  /// value at each point is its address there.
  Index,
  /// A scalar input that is passed by value. Its strides are all zero.
  Immediate,
};

struct Operand {
  Role role;
  /// A power of two that divides `address`; 1 for an index.
  int64_t elementBytes;
  /// Of the element whose indices are all zero, in bytes.
  int64_t address;
  /// In elements.
  PerAxis strides;
};

/// What one kernel launch iterates over. No size is zero.
struct Nest {
  PerAxis sizes;
  llvm::SmallVector<Operand, 6> operands;
  /// How many ops compute one point. It bounds how often a plan repeats them.
  int64_t bodySize = 0;
  /// Filled in by the planner, and empty unless the plan is `Boxes`.
  Box<int64_t> box;
};

/// Saturates.
int64_t countPoints(const Nest &nest);

/// Whether a step along `outer` goes on where the run along `inner` ends.
inline bool isOneRun(const Nest &nest, const Operand &operand, unsigned outer,
                     unsigned inner) {
  return operand.strides[outer] == operand.strides[inner] * nest.sizes[inner];
}

/// An axis of the original nest, as part of an axis of the canonical one.
struct SourceAxis {
  unsigned source;
  /// The canonical axis that it was merged into.
  unsigned target;
  bool flipped;
};

/// The original axes of more than one element, outermost first.
using AxisMap = llvm::SmallVector<SourceAxis, 8>;

/// Drops unit axes, flips and orders the rest so that the first output is
/// written in ascending order, and merges the axes that every operand allows.
/// Each point still pairs the same elements. At least one axis remains.
AxisMap canonicalize(Nest &nest);

/// Moves the axis `from` inwards to `to`, keeping the order of the others.
void moveAxis(Nest &nest, AxisMap &axes, unsigned from, unsigned to);

} // namespace elemops::layout

#endif // ELEMOPS_LAYOUT_NEST_H

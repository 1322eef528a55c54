//===- Box.h - The part of a nest that a block or task takes ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LAYOUT_BOX_H
#define ELEMOPS_LAYOUT_BOX_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace elemops::layout {

/// The rows of a box are the steps that its threads take together.
constexpr int64_t kMaxBoxRows = 256;

/// A range along every axis, chosen so that each operand is touched in long
/// runs whatever the order of its axes. Unlike a plan it holds sizes, so a
/// kernel takes its numbers as arguments: `Number` is an integer for the
/// planner, and a value for code generation.
template <typename Number>
struct Box {
  /// One of the loops that lead from a run to the next.
  struct Loop {
    Number axis, count, stride, pitch;
  };

  /// An operand's runs, and where a GPU holds them in shared memory; a CPU only
  /// prefetches them. Each element keeps its address modulo
  /// the vector width, so that aligned copies can move a run, and yet offsets
  /// are linear in the coordinates. All is counted in elements. An input's run
  /// may have gaps; an output's is dense and ascending.
  struct Image {
    /// From the start of the pool.
    Number start;
    Number runLength;
    /// The outermost axis within a run.
    Number runAxis;
    /// How far a run reaches below its first point.
    Number below;
    /// The strides in shared memory, one for each axis.
    llvm::SmallVector<Number, 8> pitches;
    /// Outermost first.
    llvm::SmallVector<Loop, 4> loops;
  };

  llvm::SmallVector<Number, 8> extents;
  llvm::SmallVector<Image, 0> images;

  /// Visits all numbers, in the order of the kernel's arguments.
  template <typename Visitor>
  void forEachNumber(Visitor visit) {
    llvm::for_each(extents, visit);
    for (Image &image : images) {
      for (Number *number :
           {&image.start, &image.runLength, &image.runAxis, &image.below})
        visit(*number);
      llvm::for_each(image.pitches, visit);
      for (Loop &loop : image.loops)
        for (Number *number :
             {&loop.axis, &loop.count, &loop.stride, &loop.pitch})
          visit(*number);
    }
  }
};

} // namespace elemops::layout

#endif // ELEMOPS_LAYOUT_BOX_H

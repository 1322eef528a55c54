//===- TileSides.h - The axes that a tile's two sides run along -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_LAYOUT_TILESIDES_H
#define ELEMOPS_LIB_LAYOUT_TILESIDES_H

#include "ElemOps/Layout/Nest.h"

#include <optional>

namespace elemops::layout {

/// Along a side this long, the last tile wastes little if it is not full.
constexpr int64_t kLongSide = 2048;

/// A nest seen as a stack of matrices. The transposed inputs are contiguous
/// from row to row, and the other operands from column to column. Either run
/// may go on through several axes.
struct TileSides {
  /// Innermost first.
  llvm::SmallVector<unsigned, 4> rowAxes;
  int64_t rowCount, columnCount;
  /// The columns run through this many axes, up to the lane axis.
  int32_t laneSpan = 1;

  bool spansAxes() const { return rowAxes.size() > 1 || laneSpan > 1; }
};

/// Returns the sides that suit the widest transposed input, or nothing if no
/// input needs tiles.
std::optional<TileSides> findTileSides(const Nest &nest, unsigned laneAxis);

} // namespace elemops::layout

#endif // ELEMOPS_LIB_LAYOUT_TILESIDES_H

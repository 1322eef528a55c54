//===- TileSides.cpp - The axes that a tile's two sides run along ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TileSides.h"

#include "Streams.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cstdlib>

using namespace elemops::layout;

/// Transposes smaller than this stay in the first-level cache without tiles.
constexpr int64_t kMinTiledBytes = 4096;

/// With fewer columns, finding a row through several axes costs more than
/// walking it.
constexpr int64_t kMinSpanningColumns = 16;

static bool isTransposed(const Operand &operand, unsigned tileAxis,
                         unsigned laneAxis) {
  return operand.role == Role::Input &&
         std::abs(operand.strides[laneAxis]) > kMaxStep &&
         isSmallStep(operand.strides[tileAxis]);
}

namespace {
/// Lengthens two sides, each for as long as its operands stay contiguous.
class SideSearch {
public:
  SideSearch(const Nest &nest, unsigned tileAxis, unsigned laneAxis)
      : nest(nest), laneAxis(laneAxis),
        sides{{tileAxis}, nest.sizes[tileAxis], nest.sizes[laneAxis]} {}

  TileSides run();

private:
  bool isStaged(const Operand &operand) const {
    return isTransposed(operand, sides.rowAxes.front(), laneAxis);
  }
  bool hasWindows(const Operand &operand, unsigned axis) const;
  bool addRowAxis();
  bool addColumnAxis();

  const Nest &nest;
  unsigned laneAxis;
  TileSides sides;
};
} // namespace

bool SideSearch::hasWindows(const Operand &operand, unsigned axis) const {
  bool hasFields =
      laneAxis + 1 < nest.sizes.size() && std::abs(operand.strides.back()) == 1;
  return operand.role != Role::Index && isSmallStep(operand.strides[axis]) &&
         fillsWindow(operand, operand.strides[axis],
                     hasFields ? nest.sizes.back() : 1);
}

bool SideSearch::addRowAxis() {
  if (sides.rowCount >= kLongSide)
    return false;
  for (unsigned axis : llvm::seq<unsigned>(laneAxis + 1 - sides.laneSpan)) {
    auto goesOn = [&](const Operand &operand) {
      return !isStaged(operand) ||
             isOneRun(nest, operand, axis, sides.rowAxes.back());
    };
    if (!llvm::all_of(nest.operands, goesOn))
      continue;
    sides.rowAxes.push_back(axis);
    sides.rowCount *= nest.sizes[axis];
    return true;
  }
  return false;
}

bool SideSearch::addColumnAxis() {
  // A row axis precedes the columns' axes, so this one exists.
  unsigned axis = laneAxis - sides.laneSpan;
  // Any other operand would find each lane's coordinates by division.
  auto goesOn = [&](const Operand &operand) {
    if (isStaged(operand))
      return hasWindows(operand, sides.rowAxes.front());
    return llvm::all_of(operand.strides, std::logical_not()) ||
           (hasWindows(operand, laneAxis) &&
            isOneRun(nest, operand, axis, axis + 1));
  };
  if (sides.columnCount >= kLongSide ||
      llvm::is_contained(sides.rowAxes, axis) ||
      !llvm::all_of(nest.operands, goesOn))
    return false;
  ++sides.laneSpan;
  sides.columnCount *= nest.sizes[axis];
  return true;
}

TileSides SideSearch::run() {
  TileSides plain = sides;
  // The shorter side goes first, as both may want the same axis.
  bool grew = true;
  while (grew)
    grew = sides.rowCount < sides.columnCount ? addRowAxis() || addColumnAxis()
                                              : addColumnAxis() || addRowAxis();
  return sides.columnCount < kMinSpanningColumns ? plain : sides;
}

std::optional<TileSides> elemops::layout::findTileSides(const Nest &nest,
                                                        unsigned laneAxis) {
  std::optional<TileSides> best;
  int64_t bestBytes = 0;
  for (const Operand &operand : nest.operands) {
    if (operand.elementBytes <= bestBytes)
      continue;
    int64_t smallest = kMaxStep + 1;
    for (unsigned axis = 0; axis < laneAxis; ++axis) {
      int64_t step = std::abs(operand.strides[axis]);
      if (!isTransposed(operand, axis, laneAxis) || step >= smallest)
        continue;
      TileSides sides = SideSearch(nest, axis, laneAxis).run();
      if (sides.rowCount * sides.columnCount * operand.elementBytes <
          kMinTiledBytes)
        continue;
      smallest = step;
      best = sides;
      bestBytes = operand.elementBytes;
    }
  }
  return best;
}

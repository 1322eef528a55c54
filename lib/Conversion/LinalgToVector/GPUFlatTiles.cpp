//===- GPUFlatTiles.cpp - Tiles of whole, short rows ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPUStaging.h"

using namespace mlir;
using namespace mlir::elemops;

namespace {
/// What all tiles share. The host computes it, as it depends on the rows'
/// length.
struct Shape {
  explicit Shape(const Indexing &indexing);

  Expr columns;
  /// From column to column: an odd number of windows, to spread the banks.
  Expr pitch;
  /// Gives the column of a *run*, of `plan.tileRows` rows, and its place there.
  Delinearizer findRun;
};

/// The rows that a block's slots touch, held column by column.
class FlatTile : public GPUTile {
public:
  FlatTile(const Indexing &indexing, const Shape &shape, TilePlace place)
      : GPUTile(std::move(place)), indexing(indexing), plan(indexing.plan),
        shape(shape) {}

  int64_t maxWindows(int64_t lanes) const override {
    return (plan.pointsPerBlock() +
            int64_t(2) * plan.tileRows * plan.tileColumns) /
           lanes;
  }

  Cell findWindow(Expr item, int64_t lanes) const override {
    int64_t perRun = plan.tileRows / lanes;
    SmallVector<Expr> run = shape.findRun(item >> llvm::Log2_64(perRun));
    return {run.back() * plan.tileRows + (item & (perRun - 1)) * lanes,
            run.front(), run.front().lt(shape.columns)};
  }

  Expr sharedOffset(int64_t, Expr row, Expr column) const override {
    return column * shape.pitch + row;
  }

  SmallVector<Expr> laneOffsets(int64_t lanes,
                                const Slot &slot) const override {
    Expr bases = indexing.byRow(slot, [&](ArrayRef<Expr> point) {
      return sharedOffset(lanes, point[plan.tileAxis()] - firstRow,
                          point.back());
    });
    return llvm::map_to_vector(llvm::seq(slot.lanes), [&](int64_t lane) {
      return bases.lane(lane) + shape.pitch * lane;
    });
  }

private:
  const Indexing &indexing;
  const Plan &plan;
  const Shape &shape;
};
} // namespace

Shape::Shape(const Indexing &indexing) {
  const Plan &plan = indexing.plan;
  Expr length = indexing.flatSizes.back();
  // A block may start within a row, and that row within a run.
  Expr rows =
      length.literal(plan.pointsPerBlock() - 1) / length + 1 + plan.tileRows;
  Expr runs = rows.ceilDiv(plan.tileRows);
  columns = indexing.toIndex(length);
  pitch = indexing.toIndex((runs | 1) * plan.tileRows);
  findRun = Delinearizer({length, runs}, indexing.indexType);
}

Interior mlir::elemops::planFlatTileBlocks(const Indexing &indexing,
                                           const RowSplit &split) {
  const Plan &plan = indexing.plan;
  int64_t itemCount = plan.unroll * kThreadsPerBlock;
  SmallVector<Expr> tileCounts = indexing.rowSizes;
  tileCounts.push_back(split.slotCount.ceilDiv(itemCount));
  Delinearizer findTile(tileCounts, indexing.indexType);
  Shape shape(indexing);
  Expr rowCount = indexing.toIndex(indexing.flatSizes.front());
  Expr lastSlot = indexing.toIndex(split.slotCount - 1);

  auto emitBlock = [=, &indexing, &plan, &split](const GPUBlock &block,
                                                 Expr id) {
    SmallVector<Expr> plane = findTile(id);
    Expr firstSlot = plane.pop_back_val() * itemCount;
    auto columnOf = [&](Expr slot) {
      return split.start(plane) + slot * plan.lanes;
    };
    Expr firstRow =
        indexing.pointAt(plane, columnOf(firstSlot))[plan.tileAxis()];
    FlatTile tile(indexing, shape,
                  {plane, firstRow & -plan.tileRows, indexing.index(0),
                   rowCount, shape.columns});

    GPUStaging staging(block, tile);
    block.emitItems(
        [&](Expr item) -> Placement {
          Expr slot = firstSlot + item;
          return {{plane, columnOf(slot.min(lastSlot)), plan.lanes},
                  lastSlot.ge(slot)};
        },
        &staging);
  };
  return {Expr::product(tileCounts), emitBlock};
}

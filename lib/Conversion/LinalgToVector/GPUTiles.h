//===- GPUTiles.h - Transposes through shared memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUTILES_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUTILES_H

#include "GPUBlock.h"

namespace mlir::elemops {

/// One block's tile.
struct GPUTile {
  /// The coordinates that precede the tile axis.
  SmallVector<Expr> outer;
  Expr firstRow, firstColumn;
  /// The extents of the whole nest.
  Expr rowCount, rowLength;

  SmallVector<Expr> row(Expr coordinate) const {
    SmallVector<Expr> result = outer;
    result.push_back(coordinate);
    return result;
  }
};

/// Holds a tile of each staged input in shared memory.
class GPUStaging {
public:
  /// Starts the loads.
  GPUStaging(const GPUBlock &block, const GPUTile &tile);

  /// Writes shared memory, and waits for the other threads.
  void finish() const;
  void read(const Slot &slot, SlotValues &values) const;

private:
  /// A window on its way from global to shared memory.
  struct Fetch {
    unsigned leader;
    /// Within the tile.
    Expr row, column;
    Window window;
    Expr isInBounds, isNeeded;
    SmallVector<Expr> chunks;
  };

  int64_t lanesOf(unsigned id) const {
    return plan.stagedLanes(id, indexing.streams[id].elementBytes);
  }
  /// The tile is held column by column; see `Plan::sharedElements`.
  Expr sharedOffset(unsigned id, Expr row, Expr column) const {
    return column * plan.tileRows +
           (column >> llvm::Log2_32(plan.lanes)) * lanesOf(id) + row;
  }
  Expr globalOffset(unsigned id, Expr row, Expr column) const {
    return indexing.firstOffset(
        indexing.streams[id],
        Slot::edge(tile.row(tile.firstRow + row), tile.firstColumn + column));
  }
  void fetch(unsigned leader, Expr item);
  void write(const Fetch &fetch) const;
  void writeOneByOne(const Fetch &fetch) const;

  const Indexing &indexing;
  const Plan &plan;
  const GPUTile &tile;
  SmallVector<Value> buffers;
  SmallVector<Fetch, 0> fetches;
};

/// Gives each block a tile.
Interior planTileBlocks(const Indexing &indexing, const RowSplit &split);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUTILES_H

//===- GPUStaging.h - Transposes through shared memory --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A block copies its tile of each staged input to shared memory with wide
// accesses along the tile axis, and its slots then gather their lanes there.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUSTAGING_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUSTAGING_H

#include "GPUBlock.h"

namespace mlir::elemops {

/// One block's tile.
struct GPUTile {
  /// The coordinates of its matrix.
  SmallVector<Expr> outer;
  Expr firstRow, firstColumn;
  /// The matrix's extents.
  Expr rowCount, columnCount;
};

/// Holds a tile of each staged input in shared memory, column by column. Rows
/// and columns count from the tile's corner.
class GPUStaging {
public:
  /// Starts the loads.
  GPUStaging(const GPUBlock &block, const GPUTile &tile);

  /// Writes shared memory, and waits for the other threads.
  void finish() const;
  void read(const Placement &placement, SlotValues &values) const;

private:
  /// A window on its way from global to shared memory.
  struct Fetch {
    unsigned leader;
    Expr row, column;
    Window window;
    Expr exists, isInBounds, isNeeded;
    SmallVector<Expr> chunks;
  };

  int64_t lanesOf(unsigned id) const {
    return plan.stagedLanes(id, indexing.streams[id].elementBytes);
  }
  int64_t windowCount(unsigned id) const {
    return plan.stagedColumns() * (plan.tileRows / lanesOf(id));
  }
  Expr sharedOffset(unsigned id, Expr row, Expr column) const;
  Expr globalOffset(unsigned id, Expr row, Expr column) const;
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

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUSTAGING_H

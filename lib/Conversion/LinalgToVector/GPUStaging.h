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

struct TilePlace {
  /// The coordinates that precede the tile axis.
  SmallVector<Expr> outer;
  Expr firstRow, firstColumn;
  /// The nest's extents along the tile axis and the lane axis.
  Expr rowCount, columnCount;
};

/// One block's tile, and how it lies in shared memory. Rows and columns count
/// from its corner, and `lanes` are those of a staged stream's windows.
class GPUTile : public TilePlace {
public:
  struct Cell {
    Expr row, column, exists;
  };

  explicit GPUTile(TilePlace place) : TilePlace(std::move(place)) {}
  virtual ~GPUTile() = default;

  virtual int64_t maxWindows(int64_t lanes) const = 0;
  /// Where the window with this number starts.
  virtual Cell findWindow(Expr item, int64_t lanes) const = 0;
  virtual Expr sharedOffset(int64_t lanes, Expr row, Expr column) const = 0;
  /// The shared offset of each of a slot's points.
  virtual SmallVector<Expr> laneOffsets(int64_t lanes,
                                        const Slot &slot) const = 0;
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
    Expr row, column;
    Window window;
    Expr exists, isInBounds, isNeeded;
    SmallVector<Expr> chunks;
  };

  int64_t lanesOf(unsigned id) const {
    return plan.stagedLanes(id, indexing.streams[id].elementBytes);
  }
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

/// These give each block a tile.
Interior planTileBlocks(const Indexing &indexing, const RowSplit &split);
Interior planFlatTileBlocks(const Indexing &indexing, const RowSplit &split);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUSTAGING_H

//===- GPUTiles.cpp - Transposes through shared memory --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A block copies its tile of each staged input to shared memory with wide
// accesses along the tile axis, and its slots then gather their lanes there.
//
//===----------------------------------------------------------------------===//

#include "GPUBlock.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::elemops;

namespace {
/// One block's tile.
struct Tile {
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

/// A window on its way from global to shared memory.
struct Fetch {
  unsigned leader;
  /// Within the tile.
  Expr row, column;
  Window window;
  Expr isInBounds, isNeeded;
  SmallVector<Expr> chunks;
};

class Staging {
public:
  /// Starts the loads.
  Staging(const GPUBlock &block, const Tile &tile);

  /// Writes shared memory, and waits for the other threads.
  void finish() const;
  void read(const Slot &slot, SlotValues &values) const;

private:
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
  const Tile &tile;
  SmallVector<Value> buffers;
  SmallVector<Fetch, 0> fetches;
};
} // namespace

Staging::Staging(const GPUBlock &block, const Tile &tile)
    : indexing(block.indexing), plan(indexing.plan), tile(tile),
      buffers(indexing.streams.size()) {
  for (auto [id, stream] : llvm::enumerate(indexing.streams)) {
    if (stream.access.kind != Access::Staged)
      continue;
    buffers[id] = block.allocateShared(
        stream.elementType, plan.sharedElements(id, stream.elementBytes));
    if (!stream.access.ownsWindow())
      continue;
    int64_t count = plan.stagedColumns() * (plan.tileRows / lanesOf(id));
    for (int64_t round = 0; round * kThreadsPerBlock < count; ++round) {
      // Spare threads repeat the last window, and write the same values.
      Expr item = block.item(round);
      fetch(id, (round + 1) * kThreadsPerBlock > count ? item.min(count - 1)
                                                       : item);
    }
  }
}

void Staging::fetch(unsigned leader, Expr item) {
  int64_t lanes = lanesOf(leader), perColumn = plan.tileRows / lanes;
  Expr column = item >> llvm::Log2_64(perColumn);
  Expr row = (item & (perColumn - 1)) * lanes;
  Window window(indexing, leader, lanes, globalOffset(leader, row, column));
  Expr isNeeded = (tile.firstRow + row).lt(tile.rowCount) &
                  (tile.firstColumn + column).lt(tile.rowLength);
  Expr isInBounds = window.isInBounds();

  ImplicitLocOpBuilder &builder = indexing.builder;
  auto yield = [&](ArrayRef<Expr> chunks) {
    scf::YieldOp::create(builder, llvm::to_vector_of<Value>(chunks));
  };
  auto load = scf::IfOp::create(
      builder, isNeeded & isInBounds,
      [&](OpBuilder &, Location) { yield(window.load()); },
      [&](OpBuilder &, Location) { yield(window.zeros()); });
  auto chunks = llvm::map_to_vector(
      load.getResults(), [&](Value chunk) { return item.wrap(chunk); });
  fetches.push_back(
      {leader, row, column, window, isInBounds, isNeeded, chunks});
}

void Staging::write(const Fetch &fetch) const {
  SlotValues values(buffers.size());
  fetch.window.deinterleave(fetch.window.assemble(fetch.chunks), values);
  for (auto [id, value] : llvm::enumerate(values))
    if (value)
      storeRun(value, buffers[id], sharedOffset(id, fetch.row, fetch.column),
               lanesOf(id) * indexing.streams[id].elementBytes);
}

/// For the few windows at the two ends of an operand.
void Staging::writeOneByOne(const Fetch &fetch) const {
  Expr end =
      (fetch.row + lanesOf(fetch.leader)).min(tile.rowCount - tile.firstRow);
  buildFor(fetch.row, end, 1, [&](Expr row) {
    for (auto [id, stream] : llvm::enumerate(indexing.streams))
      if (plan.leaderOf(id) == fetch.leader)
        storeRun(loadRun(stream.buffer, globalOffset(id, row, fetch.column), 1),
                 buffers[id], sharedOffset(id, row, fetch.column));
  });
}

void Staging::finish() const {
  for (const Fetch &fetch : fetches)
    buildIf(fetch.isInBounds, [&] { write(fetch); });
  for (const Fetch &fetch : fetches)
    buildIf(fetch.isNeeded & ~fetch.isInBounds, [&] { writeOneByOne(fetch); });
  gpu::BarrierOp::create(indexing.builder);
}

void Staging::read(const Slot &slot, SlotValues &values) const {
  Expr row = slot.row.back() - tile.firstRow;
  Expr column = slot.column - tile.firstColumn;
  for (auto [id, buffer] : llvm::enumerate(buffers)) {
    if (!buffer)
      continue;
    values[id] = Expr::concat(
        llvm::map_to_vector(llvm::seq(slot.lanes), [&](int64_t lane) {
          // Only a peeled row can put padding between a slot's lanes.
          Expr offset =
              plan.peel == Plan::PeelEachRow
                  ? sharedOffset(id, row, column + lane)
                  : sharedOffset(id, row, column) + lane * plan.tileRows;
          return loadRun(buffer, offset, 1);
        }));
  }
}

Interior mlir::elemops::planTileBlocks(const Indexing &indexing,
                                       const RowSplit &split) {
  const Plan &plan = indexing.plan;
  int64_t slotsAcross = plan.tileColumns / plan.lanes;
  SmallVector<Expr> tileCounts = indexing.rowSizes;
  tileCounts.back() = tileCounts.back().ceilDiv(plan.tileRows);
  tileCounts.push_back(split.slotCount.ceilDiv(slotsAcross));
  Delinearizer findTile(tileCounts, indexing.indexType);
  Expr rowCount = indexing.toIndex(indexing.rowSizes.back());
  Expr rowLength = indexing.toIndex(indexing.rowLength);
  Expr lastSlot = indexing.toIndex(split.slotCount - 1);

  auto emitBlock = [=, &plan, &split](const GPUBlock &block) {
    SmallVector<Expr> outer = findTile(block.id);
    Expr firstSlot = outer.pop_back_val() * slotsAcross;
    Expr firstRow = outer.pop_back_val() * plan.tileRows;
    Tile tile{outer, firstRow, split.earliestStart + firstSlot * plan.lanes,
              rowCount, rowLength};
    Expr lastRow = (firstRow + plan.tileRows).min(rowCount) - 1;

    Staging staging(block, tile);
    block.emitItems(
        [&](Expr item) -> Placement {
          Expr down = firstRow + (item >> llvm::Log2_64(slotsAcross));
          Expr across = firstSlot + (item & (slotsAcross - 1));
          SmallVector<Expr> row = tile.row(down.min(lastRow));
          Expr column = split.start(row) + across.min(lastSlot) * plan.lanes;
          return {{row, column, plan.lanes},
                  lastRow.ge(down) & lastSlot.ge(across)};
        },
        [&](ArrayRef<Placement> placements,
            MutableArrayRef<SlotValues> values) {
          staging.finish();
          for (auto [placement, slotValues] : llvm::zip(placements, values))
            staging.read(placement.slot, slotValues);
        });
  };
  return {Expr::product(tileCounts), emitBlock};
}

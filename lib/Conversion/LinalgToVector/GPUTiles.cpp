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

#include "GPUTiles.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::elemops;

GPUStaging::GPUStaging(const GPUBlock &block, const GPUTile &tile)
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

void GPUStaging::fetch(unsigned leader, Expr item) {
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

void GPUStaging::write(const Fetch &fetch) const {
  SlotValues values(buffers.size());
  fetch.window.deinterleave(fetch.window.assemble(fetch.chunks), values);
  for (auto [id, value] : llvm::enumerate(values))
    if (value)
      storeRun(value, buffers[id], sharedOffset(id, fetch.row, fetch.column),
               lanesOf(id) * indexing.streams[id].elementBytes);
}

/// For the few windows at the two ends of an operand.
void GPUStaging::writeOneByOne(const Fetch &fetch) const {
  Expr end =
      (fetch.row + lanesOf(fetch.leader)).min(tile.rowCount - tile.firstRow);
  buildFor(fetch.row, end, 1, [&](Expr row) {
    for (auto [id, stream] : llvm::enumerate(indexing.streams))
      if (plan.leaderOf(id) == fetch.leader)
        storeRun(loadRun(stream.buffer, globalOffset(id, row, fetch.column), 1),
                 buffers[id], sharedOffset(id, row, fetch.column));
  });
}

void GPUStaging::finish() const {
  for (const Fetch &fetch : fetches)
    buildIf(fetch.isInBounds, [&] { write(fetch); });
  for (const Fetch &fetch : fetches)
    buildIf(fetch.isNeeded & ~fetch.isInBounds, [&] { writeOneByOne(fetch); });
  gpu::BarrierOp::create(indexing.builder);
}

void GPUStaging::read(const Slot &slot, SlotValues &values) const {
  Expr row = slot.row.back() - tile.firstRow;
  Expr column = slot.column - tile.firstColumn;
  for (auto [id, buffer] : llvm::enumerate(buffers)) {
    if (!buffer)
      continue;
    // Only a peeled row can put padding between a slot's lanes.
    Expr first = sharedOffset(id, row, column);
    Expr beforePadding = plan.peel == Plan::PeelEachRow
                             ? (~column & (plan.lanes - 1)) + 1
                             : column.literal(plan.lanes);
    values[id] = Expr::concat(
        llvm::map_to_vector(llvm::seq(slot.lanes), [&](int64_t lane) {
          Expr base =
              beforePadding.ge(lane + 1).select(first, first + lanesOf(id));
          return loadRun(buffer, displace(base, lane * plan.tileRows), 1);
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

  auto emitBlock = [=, &plan, &split](const GPUBlock &block, Expr id) {
    SmallVector<Expr> outer = findTile(id);
    Expr firstSlot = outer.pop_back_val() * slotsAcross;
    Expr firstRow = outer.pop_back_val() * plan.tileRows;
    GPUTile tile{outer, firstRow, split.earliestStart + firstSlot * plan.lanes,
                 rowCount, rowLength};
    Expr lastRow = (firstRow + plan.tileRows).min(rowCount) - 1;

    GPUStaging staging(block, tile);
    block.emitItems(
        [&](Expr item) -> Placement {
          Expr down = firstRow + (item >> llvm::Log2_64(slotsAcross));
          Expr across = firstSlot + (item & (slotsAcross - 1));
          SmallVector<Expr> row = tile.row(down.min(lastRow));
          Expr column = split.start(row) + across.min(lastSlot) * plan.lanes;
          return {{row, column, plan.lanes},
                  lastRow.ge(down) & lastSlot.ge(across)};
        },
        &staging);
  };
  return {Expr::product(tileCounts), emitBlock};
}

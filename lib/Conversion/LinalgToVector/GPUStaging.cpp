//===- GPUStaging.cpp - Transposes through shared memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPUStaging.h"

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
    for (int64_t round = 0; round * kThreadsPerBlock < windowCount(id); ++round)
      fetch(id, block.item(round));
  }
}

/// The padding after each slot's columns puts the slots of a row in different
/// banks.
Expr GPUStaging::sharedOffset(unsigned id, Expr row, Expr column) const {
  return column * plan.tileRows +
         (column >> llvm::Log2_32(plan.lanes)) * lanesOf(id) + row;
}

Expr GPUStaging::globalOffset(unsigned id, Expr row, Expr column) const {
  return indexing.stagedOffset(indexing.streams[id], tile.outer,
                               tile.firstRow + row, tile.firstColumn + column);
}

void GPUStaging::fetch(unsigned leader, Expr item) {
  int64_t perColumn = plan.tileRows / lanesOf(leader);
  Expr row = (item & (perColumn - 1)) * lanesOf(leader);
  Expr column = item >> llvm::Log2_64(perColumn);
  Expr exists = windowCount(leader) % kThreadsPerBlock == 0
                    ? item.literal(0).eq(0)
                    : item.lt(windowCount(leader));
  Window window(indexing, leader, lanesOf(leader),
                globalOffset(leader, row, column));
  Expr isNeeded = exists & (tile.firstRow + row).lt(tile.rowCount) &
                  (tile.firstColumn + column).lt(tile.columnCount);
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
      {leader, row, column, window, exists, isInBounds, isNeeded, chunks});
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
    buildIf(fetch.exists, [&] { write(fetch); });
  for (const Fetch &fetch : fetches)
    buildIf(fetch.isNeeded & ~fetch.isInBounds, [&] { writeOneByOne(fetch); });
  gpu::BarrierOp::create(indexing.builder);
}

void GPUStaging::read(const Placement &placement, SlotValues &values) const {
  const Slot &slot = placement.slot;
  Expr column = slot.column - tile.firstColumn;
  // Only a peeled row can put padding between a slot's lanes.
  Expr beforePadding = plan.peel == Plan::PeelEachRow
                           ? (~column & (plan.lanes - 1)) + 1
                           : column.literal(plan.lanes);
  for (unsigned id : llvm::seq<unsigned>(buffers.size())) {
    if (!buffers[id])
      continue;
    Expr first = sharedOffset(id, placement.rowNumber - tile.firstRow, column);
    values[id] = Expr::concat(
        llvm::map_to_vector(llvm::seq(slot.lanes), [&](int64_t lane) {
          Expr base =
              beforePadding.ge(lane + 1).select(first, first + lanesOf(id));
          return loadRun(buffers[id], displace(base, lane * plan.tileRows), 1);
        }));
  }
}

//===- GPUTiles.cpp - Gives each block a tile -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPUStaging.h"
#include "TileOrder.h"

using namespace mlir;
using namespace mlir::elemops;

/// Neighbouring rows of narrow elements share words of shared memory. Peeled
/// rows read them in different columns, which are different words of one bank,
/// so then a warp takes rows that are a word apart.
static Expr rowOfItem(const Indexing &indexing, Expr item) {
  constexpr int64_t kWarpSize = 32, kWordBytes = 4;
  const Plan &plan = indexing.plan;
  int64_t slotsAcross = plan.tileColumns / plan.lanes;
  int64_t perWarp = kWarpSize / slotsAcross, perWord = 1;
  for (const Stream &stream : indexing.streams)
    if (stream.access.kind == Access::Staged)
      perWord = std::max(perWord, kWordBytes / stream.elementBytes);

  Expr row = item >> llvm::Log2_64(slotsAcross);
  if (plan.peel != Plan::PeelEachRow || perWarp <= 1)
    return row;
  return (row & -(perWarp * perWord)) + (row & (perWarp - 1)) * perWord +
         (row >> llvm::Log2_64(perWarp) & (perWord - 1));
}

Interior mlir::elemops::planTileBlocks(const Indexing &indexing,
                                       const RowSplit &split) {
  const Plan &plan = indexing.plan;
  int64_t slotsAcross = plan.tileColumns / plan.lanes;
  SmallVector<Expr> tileCounts = indexing.matrixSizes;
  tileCounts.back() = tileCounts.back().ceilDiv(plan.tileRows);
  tileCounts.push_back(split.slotCount.ceilDiv(slotsAcross));
  TileOrder findTile(tileCounts, indexing.indexType);
  Expr rowCount = indexing.toIndex(indexing.matrixSizes.back());
  Expr rowLength = indexing.toIndex(indexing.rowLength);
  Expr lastSlot = indexing.toIndex(split.slotCount - 1);

  auto emitBlock = [=, &indexing, &plan, &split](const GPUBlock &block,
                                                 Expr id) {
    SmallVector<Expr> outer = findTile(id);
    Expr firstSlot = outer.pop_back_val() * slotsAcross;
    Expr firstRow = outer.pop_back_val() * plan.tileRows;
    GPUTile tile{outer, firstRow, split.earliestStart + firstSlot * plan.lanes,
                 rowCount, rowLength};
    Expr lastRow = (firstRow + plan.tileRows).min(rowCount) - 1;

    GPUStaging staging(block, tile);
    block.emitItems(
        [&](Expr item) -> Placement {
          Expr down = firstRow + rowOfItem(indexing, item);
          Expr across = firstSlot + (item & (slotsAcross - 1));
          Expr number = down.min(lastRow);
          SmallVector<Expr> row = indexing.rowAt(outer, number);
          Expr column = split.start(row) + across.min(lastSlot) * plan.lanes;
          return {{row, column, plan.lanes},
                  lastRow.ge(down) & lastSlot.ge(across),
                  number};
        },
        &staging);
  };
  return {Expr::product(tileCounts), emitBlock};
}

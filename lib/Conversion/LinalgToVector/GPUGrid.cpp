//===- GPUGrid.cpp - Slots and edges, spread over blocks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "GPUStaging.h"

using namespace mlir;
using namespace mlir::elemops;

constexpr int64_t kMaxEdgesPerBlock = 4 * kThreadsPerBlock;

/// Several times what the largest GPUs hold, so that the last few matter
/// little.
constexpr int64_t kBlocksToFillGPU = 8192;

/// Numbers `perRow` things in each row, in the order of the rows.
static Delinearizer numberByRow(const Indexing &indexing, Expr perRow) {
  SmallVector<Expr> sizes = indexing.rowSizes;
  sizes.push_back(perRow);
  return {sizes, indexing.indexType};
}

/// Gives each block the next run of slots, whatever rows they are in.
static Interior planRowBlocks(const Indexing &indexing, const RowSplit &split) {
  const Plan &plan = indexing.plan;
  int64_t itemCount = plan.unroll * kThreadsPerBlock;
  Expr total = indexing.rowCount * split.slotCount;
  Expr rounds = total.literal(1);
  if (plan.rounds > 1)
    rounds = (total / (itemCount * kBlocksToFillGPU)).min(plan.rounds).max(1);
  Expr perBlock = rounds * itemCount;
  Expr last = indexing.toIndex(total - 1), stride = indexing.toIndex(perBlock);
  Delinearizer findSlot = numberByRow(indexing, split.slotCount);

  auto emitBlock = [=, &plan, &split](const GPUBlock &block, Expr id) {
    auto emitRound = [&](Expr first) {
      block.emitItems([&](Expr item) -> Placement {
        SmallVector<Expr> row = findSlot((first + item).min(last));
        Expr inRow = row.pop_back_val();
        return {{row, split.start(row) + inRow * plan.lanes, plan.lanes},
                last.ge(first + item)};
      });
    };
    Expr first = id * stride;
    if (plan.rounds == 1)
      return emitRound(first);
    buildFor(first, first + stride, itemCount, emitRound);
  };
  return {total.ceilDiv(perBlock), emitBlock};
}

namespace {
/// Puts a block of edges after each group of interior blocks. Both are in the
/// order of the rows, so the two parts of a sector are written at about the
/// same time, and yet no block waits for memory twice.
class Edges {
public:
  Edges(const Indexing &indexing, const RowSplit &split,
        const Interior &interior);

  /// Emits the block `id` of the grid, whichever kind it is.
  void emitBlock(const GPUBlock &block, Expr id) const;

  Expr blockCount;

private:
  void emitEdges(const GPUBlock &block, Expr group) const;

  const Indexing &indexing;
  const RowSplit &split;
  const Interior &interior;
  Delinearizer findEdge, findGroup;
  Expr slotColumns, interiorBlocks, groupSize, total, share;
};
} // namespace

Edges::Edges(const Indexing &indexing, const RowSplit &split,
             const Interior &interior)
    : indexing(indexing), split(split), interior(interior),
      findEdge(numberByRow(indexing, split.edgeCount)),
      slotColumns(indexing.toIndex(split.slotCount * indexing.plan.lanes)),
      interiorBlocks(indexing.toIndex(interior.blockCount)) {
  Expr count = indexing.rowCount * split.edgeCount;
  total = indexing.toIndex(count);
  if (indexing.plan.hasOneRow()) {
    blockCount = interior.blockCount + count.min(1);
    return;
  }
  Expr wanted = count.ceilDiv(kThreadsPerBlock).max(1);
  Expr size = interior.blockCount.ceilDiv(wanted).max(1);
  Expr groups =
      interior.blockCount.ceilDiv(size).max(count.ceilDiv(kMaxEdgesPerBlock));
  blockCount = groups * (size + 1);
  findGroup = Delinearizer({groups, size + 1}, indexing.indexType);
  groupSize = indexing.toIndex(size);
  share = indexing.toIndex(count.ceilDiv(groups));
}

void Edges::emitEdges(const GPUBlock &block, Expr group) const {
  Expr begin = group ? group * share : indexing.index(0);
  Expr end = group ? (begin + share).min(total) : total;
  buildFor(begin + block.thread, end, kThreadsPerBlock, [&](Expr number) {
    SmallVector<Expr> row = findEdge(number);
    Expr inRow = row.pop_back_val();
    Expr isHead = inRow.lt(split.start(row));
    block.slots.emitEdge(row, isHead.select(inRow, inRow + slotColumns));
  });
}

void Edges::emitBlock(const GPUBlock &block, Expr id) const {
  if (indexing.plan.hasOneRow())
    return buildIf(
        id.lt(interiorBlocks), [&] { interior.emitBlock(block, id); },
        [&] { emitEdges(block, {}); });
  SmallVector<Expr> place = findGroup(id);
  Expr group = place.front(), interiorId = id - group;
  buildIf(
      place.back().eq(groupSize), [&] { emitEdges(block, group); },
      [&] {
        buildIf(interiorId.lt(interiorBlocks),
                [&] { interior.emitBlock(block, interiorId); });
      });
}

scf::ForallOp mlir::elemops::emitGPUGrid(const Indexing &indexing,
                                         linalg::GenericOp kernel) {
  const Plan &plan = indexing.plan;
  RowSplit split(indexing);
  Interior interior = plan.hasTiles() ? planTileBlocks(indexing, split)
                                      : planRowBlocks(indexing, split);
  if (plan.lanes == 1 && plan.headMargin == 0 && plan.tailMargin == 0)
    return buildGrid(indexing, kernel, interior.blockCount, interior.emitBlock);
  Edges edges(indexing, split, interior);
  return buildGrid(
      indexing, kernel, edges.blockCount,
      [&](const GPUBlock &block, Expr id) { edges.emitBlock(block, id); });
}

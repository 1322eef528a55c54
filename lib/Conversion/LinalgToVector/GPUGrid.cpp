//===- GPUGrid.cpp - Slots and edges, spread over blocks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "GPUTiles.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace mlir::elemops;

constexpr int64_t kMaxEdgesPerBlock = 4 * kThreadsPerBlock;

/// Numbers `perRow` things in each row, in the order of the rows.
static Delinearizer numberByRow(const Indexing &indexing, Expr perRow) {
  SmallVector<Expr> sizes = indexing.rowSizes;
  sizes.push_back(perRow);
  return {sizes, indexing.indexType};
}

/// Gives each block the next run of slots, whatever rows they are in.
static Interior planRowBlocks(const Indexing &indexing, const RowSplit &split) {
  int64_t itemCount = indexing.plan.unroll * kThreadsPerBlock;
  Expr total = indexing.rowCount * split.slotCount;
  Expr last = indexing.toIndex(total - 1);
  Delinearizer findSlot = numberByRow(indexing, split.slotCount);

  auto emitBlock = [=, &indexing, &split](const GPUBlock &block) {
    block.emitItems([&](Expr item) -> Placement {
      Expr number = block.id * itemCount + item;
      SmallVector<Expr> row = findSlot(number.min(last));
      Expr inRow = row.pop_back_val();
      int64_t lanes = indexing.plan.lanes;
      return {{row, split.start(row) + inRow * lanes, lanes}, last.ge(number)};
    });
  };
  return {total.ceilDiv(itemCount), emitBlock};
}

namespace {
/// Shares the edges evenly among the blocks. Both are in the order of the rows,
/// so the two parts of a sector are written at about the same time. A single
/// row's edges get a block of their own, which then waits for memory only once.
class Edges {
public:
  Edges(const Indexing &indexing, const RowSplit &split, Expr interiorBlocks)
      : indexing(indexing), split(split),
        findEdge(numberByRow(indexing, split.edgeCount)),
        slotColumns(indexing.toIndex(split.slotCount * indexing.plan.lanes)) {
    Expr count = indexing.rowCount * split.edgeCount;
    total = indexing.toIndex(count);
    if (indexing.plan.hasOneRow()) {
      blockCount = interiorBlocks + count.min(1);
      return;
    }
    blockCount = interiorBlocks.max(count.ceilDiv(kMaxEdgesPerBlock));
    share = indexing.toIndex(count.ceilDiv(blockCount));
  }

  void emit(const GPUBlock &block) const {
    Expr begin = share ? block.id * share : indexing.index(0);
    Expr end = share ? (begin + share).min(total) : total;
    buildFor(begin + block.thread, end, kThreadsPerBlock, [&](Expr number) {
      SmallVector<Expr> row = findEdge(number);
      Expr inRow = row.pop_back_val();
      Expr isHead = inRow.lt(split.start(row));
      block.slots.emitEdge(row, isHead.select(inRow, inRow + slotColumns));
    });
  }

  Expr blockCount;

private:
  const Indexing &indexing;
  const RowSplit &split;
  Delinearizer findEdge;
  Expr slotColumns, total, share;
};
} // namespace

scf::ForallOp mlir::elemops::emitGPUGrid(const Indexing &indexing,
                                         linalg::GenericOp kernel) {
  const Plan &plan = indexing.plan;
  ImplicitLocOpBuilder &builder = indexing.builder;
  RowSplit split(indexing);
  Interior interior = plan.kind == Plan::Tiles ? planTileBlocks(indexing, split)
                                               : planRowBlocks(indexing, split);
  std::optional<Edges> edges;
  if (plan.lanes > 1 || plan.headMargin > 0 || plan.tailMargin > 0)
    edges.emplace(indexing, split, interior.blockCount);
  Expr interiorBlocks = indexing.toIndex(interior.blockCount);

  auto emitThread = [&](const GPUBlock &block) {
    auto emitInterior = [&] { interior.emitBlock(block); };
    if (!edges)
      return emitInterior();
    Expr isInterior = block.id.lt(interiorBlocks);
    if (plan.hasOneRow())
      return buildIf(isInterior, emitInterior, [&] { edges->emit(block); });
    buildIf(isInterior, emitInterior);
    edges->emit(block);
  };

  constexpr auto kX = gpu::MappingId::DimX;
  return buildForall(
      edges ? edges->blockCount : interior.blockCount, indexing.indexType,
      builder.getAttr<gpu::GPUBlockMappingAttr>(kX), [&](Expr block) {
        buildForall(indexing.index(kThreadsPerBlock), indexing.indexType,
                    builder.getAttr<gpu::GPUThreadMappingAttr>(kX),
                    [&](Expr thread) {
                      emitThread(GPUBlock(indexing, kernel, block, thread));
                    });
      });
}

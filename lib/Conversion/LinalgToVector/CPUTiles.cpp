//===- CPUTiles.cpp - Transposes through a buffer on the stack ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPUTiles.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::elemops;

/// Wide registers interleave fastest within 128-bit parts.
constexpr int64_t kPartBytes = 16;

int64_t mlir::elemops::maxSpareColumns(const Plan &plan) {
  return plan.lanes - 1 + plan.tailMargin;
}

int64_t mlir::elemops::maxSpareRows(const Indexing &indexing) {
  const Plan &plan = indexing.plan;
  int64_t rows = 0;
  for (auto [id, stream] : llvm::enumerate(indexing.streams))
    if (stream.access.kind == Access::Staged)
      rows = std::max<int64_t>(rows, plan.stagedLanes(id, stream.elementBytes));
  return rows;
}

/// Long rows are padded, or a column would fall into a few sets of the cache.
static int64_t pitchOf(const Plan &plan, const Stream &stream) {
  int64_t line = kLineBytes / stream.elementBytes;
  // A row's last tile also holds its remainder.
  int64_t pitch = plan.tileColumns + plan.lanes * (1 + plan.tailMargin);
  return pitch + (pitch % (4 * line) == 0 ? line : 0);
}

CPUStaging::CPUStaging(const Indexing &indexing, const CPUTile &tile)
    : indexing(indexing), tile(tile), buffers(indexing.streams.size()) {
  const Plan &plan = indexing.plan;
  ImplicitLocOpBuilder &builder = indexing.builder;
  int64_t rows = plan.tileRows + maxSpareRows(indexing);
  for (auto [stream, buffer] : llvm::zip(indexing.streams, buffers))
    if (stream.access.kind == Access::Staged)
      buffer = memref::AllocaOp::create(
          builder,
          MemRefType::get({rows * pitchOf(plan, stream)}, stream.elementType),
          builder.getI64IntegerAttr(kLineBytes));
  for (auto [id, stream] : llvm::enumerate(indexing.streams))
    if (buffers[id] && stream.access.ownsWindow())
      fill(id);
}

Expr CPUStaging::bufferOffset(unsigned id, Expr row, Expr column) const {
  return (row - tile.firstRow) * pitchOf(indexing.plan, indexing.streams[id]) +
         (column - tile.firstColumn);
}

Expr CPUStaging::globalOffset(unsigned id, Expr row, Expr column) const {
  return indexing.stagedOffset(indexing.streams[id], tile.outer, row, column);
}

void CPUStaging::fill(unsigned leader) const {
  const Plan &plan = indexing.plan;
  const Stream &stream = indexing.streams[leader];
  int64_t rows = plan.stagedLanes(leader, stream.elementBytes);
  int64_t columns = std::min({rows, kPartBytes / stream.elementBytes,
                              std::max<int64_t>(plan.tileColumns / 2, 1)});
  bool endsInGap = plan.groupExtent(leader) < std::abs(stream.access.step);
  Expr endRow = tile.endRow.min(indexing.matrixSizes.back() - endsInGap);

  // The last block of a side overlaps the one before it, if there is room.
  Expr holdsBlock = endRow.ge(tile.firstRow + rows) &
                    tile.endColumn.ge(tile.firstColumn + columns);
  endRow = holdsBlock.select(endRow, tile.firstRow);
  buildFor(tile.firstColumn, tile.endColumn, columns, [&](Expr column) {
    buildFor(tile.firstRow, endRow, rows, [&](Expr row) {
      copyBlock(leader, row.min(endRow - rows),
                column.min(tile.endColumn - columns), rows, columns);
    });
  });
  copyOneByOne(leader, endRow);
}

/// Transposes each square of `n` lanes of `n` vectors, by perfect shuffles.
static SmallVector<Expr> transposeSquares(SmallVector<Expr> vectors) {
  auto n = int64_t(vectors.size());
  int64_t lanes = vectors.front().lanes();
  for (int64_t round = 1; round < n; round *= 2) {
    SmallVector<Expr> next;
    for (int64_t i = 0; i < n; ++i) {
      auto mask = llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
        return lane % 2 * lanes + lane / n * n + i % 2 * n / 2 + lane % n / 2;
      });
      next.push_back(vectors[i / 2].shuffle(vectors[(i + n) / 2], mask));
    }
    vectors = next;
  }
  return vectors;
}

void CPUStaging::copyBlock(unsigned leader, Expr row, Expr column, int64_t rows,
                           int64_t columns) const {
  SmallVector<SlotValues> loaded(columns, SlotValues(buffers.size()));
  for (auto [i, values] : llvm::enumerate(loaded)) {
    Window window(indexing, leader, rows,
                  globalOffset(leader, row, column + int64_t(i)));
    window.deinterleave(window.assemble(window.load()), values);
  }
  for (auto [id, buffer] : llvm::enumerate(buffers)) {
    if (indexing.plan.leaderOf(id) != leader)
      continue;
    SmallVector<Expr> squares = transposeSquares(llvm::map_to_vector(
        loaded, [&](const SlotValues &values) { return values[id]; }));
    Expr corner = bufferOffset(id, row, column);
    int64_t pitch = pitchOf(indexing.plan, indexing.streams[id]);
    for (int64_t i = 0; i < rows; ++i)
      storeRun(squares[i % columns].slice(i / columns * columns, columns),
               buffer, corner + i * pitch);
  }
}

void CPUStaging::copyOneByOne(unsigned leader, Expr firstRow) const {
  buildFor(tile.firstColumn, tile.endColumn, 1, [&](Expr column) {
    buildFor(firstRow, tile.endRow, 1, [&](Expr row) {
      for (auto [id, stream] : llvm::enumerate(indexing.streams))
        if (indexing.plan.leaderOf(id) == leader)
          storeRun(loadRun(stream.buffer, globalOffset(id, row, column), 1),
                   buffers[id], bufferOffset(id, row, column));
    });
  });
}

void CPUStaging::read(Expr row, const Slot &slot, SlotValues &values) const {
  for (auto [id, buffer] : llvm::enumerate(buffers))
    if (buffer)
      values[id] =
          loadRun(buffer, bufferOffset(id, row, slot.column), slot.lanes);
}

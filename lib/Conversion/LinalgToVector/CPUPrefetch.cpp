//===- CPUPrefetch.cpp - Fetches short runs ahead of their use ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPUPrefetch.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::elemops;

static void prefetch(const Stream &stream, Expr offset) {
  memref::PrefetchOp::create(offset.getBuilder(), stream.buffer,
                             toSubscript(offset), /*isWrite=*/false,
                             /*localityHint=*/3, /*isDataCache=*/true);
}

/// Prefetches the lines from the point `first` to the one with `last` as its
/// coordinate along `axis`.
static void prefetchRun(const Stream &stream, SmallVector<Expr> first,
                        unsigned axis, Expr last, int64_t points) {
  int64_t perLine = std::max<int64_t>(
      kLineBytes / (stream.elementBytes * std::abs(stream.access.step)), 1);
  Expr start = first[axis];
  buildFor(start, start + (points + 1), perLine, [&](Expr coordinate) {
    first[axis] = coordinate.min(last);
    prefetch(stream, stream.offsetAt(first));
  });
}

void mlir::elemops::prefetchPart(const Indexing &indexing, const CPUTile &tile,
                                 Expr part) {
  const Plan &plan = indexing.plan;
  // A thin tile's runs follow one another in memory, or are long.
  if (llvm::any_of(indexing.streams, [&](const Stream &stream) {
        return stream.access.kind == Access::Staged &&
               std::min(plan.tileRows, plan.tileColumns) * stream.elementBytes <
                   kLineBytes / 2;
      }))
    return;

  auto pointAt = [&](Expr row, Expr column) {
    SmallVector<Expr> point = tile.row(row.min(tile.endRow - 1));
    point.push_back(column.min(tile.endColumn - 1));
    return point;
  };
  Expr firstColumn =
      tile.firstColumn + (part * plan.tileColumns).ceilDiv(plan.tileRows);
  Expr endColumn =
      tile.firstColumn + ((part + 1) * plan.tileColumns).ceilDiv(plan.tileRows);
  for (const Stream &stream : indexing.streams) {
    if (!stream.access.ownsWindow())
      continue;
    if (stream.access.kind == Access::Window) {
      prefetchRun(stream, pointAt(tile.firstRow + part, tile.firstColumn),
                  plan.laneAxis(), tile.endColumn - 1, plan.tileColumns);
      continue;
    }
    buildFor(firstColumn, endColumn, 1, [&](Expr column) {
      prefetchRun(stream, pointAt(tile.firstRow, column), plan.tileAxis(),
                  tile.endRow - 1, plan.tileRows);
    });
  }
}

static void prefetchRuns(const Stream &stream, ArrayRef<Box<Expr>::Loop> loops,
                         Expr lowest, Expr runLength) {
  if (!loops.empty())
    return buildFor(lowest.literal(0), loops.front().count, 1, [&](Expr step) {
      prefetchRuns(stream, loops.drop_front(),
                   lowest + step * loops.front().stride, runLength);
    });
  Expr last = lowest + runLength - 1;
  buildFor(lowest, last, kLineBytes / stream.elementBytes,
           [&](Expr offset) { prefetch(stream, offset); });
  prefetch(stream, last);
}

void mlir::elemops::prefetchBox(const Indexing &indexing, const Box<Expr> &box,
                                ArrayRef<Expr> corner) {
  ArrayRef<Box<Expr>::Image> images = box.images;
  for (const Stream &stream : indexing.streams) {
    if (!stream.access.hasImage())
      continue;
    const Box<Expr>::Image &image = images.consume_front();
    prefetchRuns(stream, image.loops, stream.offsetAt(corner) - image.below,
                 image.runLength);
  }
}

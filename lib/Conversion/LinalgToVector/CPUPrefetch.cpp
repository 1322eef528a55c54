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

/// Prefetches the lines of a run that starts at the offset `first`, up to its
/// point number `last`.
static void prefetchRun(const Stream &stream, Expr first, Expr last,
                        int64_t points) {
  int64_t perLine = std::max<int64_t>(
      kLineBytes / (stream.elementBytes * std::abs(stream.access.step)), 1);
  buildFor(first.literal(0), first.literal(points + 1), perLine,
           [&](Expr point) {
             prefetch(stream, first + point.min(last) * stream.access.step);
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

  Expr row = (tile.firstRow + part).min(tile.endRow - 1);
  Expr firstColumn =
      tile.firstColumn + (part * plan.tileColumns).ceilDiv(plan.tileRows);
  Expr endColumn =
      tile.firstColumn + ((part + 1) * plan.tileColumns).ceilDiv(plan.tileRows);
  for (const Stream &stream : indexing.streams) {
    if (!stream.access.ownsWindow())
      continue;
    if (stream.access.kind == Access::Window) {
      prefetchRun(stream,
                  indexing.firstOffset(
                      stream, Slot::edge(indexing.rowAt(tile.outer, row),
                                         tile.firstColumn)),
                  tile.endColumn - tile.firstColumn - 1, plan.tileColumns);
      continue;
    }
    buildFor(firstColumn, endColumn, 1, [&](Expr column) {
      prefetchRun(stream,
                  indexing.stagedOffset(stream, tile.outer, tile.firstRow,
                                        column.min(tile.endColumn - 1)),
                  tile.endRow - tile.firstRow - 1, plan.tileRows);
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

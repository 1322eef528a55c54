//===- CPUTasks.cpp - Slots and edges, as loops within tasks --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPUTiles.h"
#include "Emitters.h"

using namespace mlir;
using namespace mlir::elemops;

/// Enough memory traffic to pay for handing a task to another thread.
constexpr int64_t kTaskBytes = 256 << 10;

/// Emits the columns [begin, end) of a row: full slots, then narrower ones
/// where rows may be short, then single points.
static void emitRun(const Indexing &indexing, const SlotEmitter &slots,
                    ArrayRef<Expr> row, Expr begin, Expr end,
                    const CPUStaging *staging = nullptr) {
  const Plan &plan = indexing.plan;
  Expr slotsEnd = end.min(indexing.rowLength - plan.tailMargin);
  for (int64_t lanes = plan.lanes; lanes > 1; lanes /= 4) {
    Expr next = begin + ((slotsEnd - begin) & -lanes);
    buildFor(begin, next, lanes, [&](Expr column) {
      Slot slot{llvm::to_vector(row), column, lanes};
      SlotValues values = slots.load(slot);
      if (staging)
        staging->read(slot, values);
      slots.compute(slot, values);
      slots.store(slot, values);
    });
    begin = next;
    if (plan.hasOneRow())
      break;
  }
  buildFor(begin, end, 1, [&](Expr column) { slots.emitEdge(row, column); });
}

static scf::ForallOp emitTileTasks(const Indexing &indexing,
                                   linalg::GenericOp kernel) {
  const Plan &plan = indexing.plan;
  SmallVector<Expr> tileCounts = indexing.rowSizes;
  tileCounts.back() = tileCounts.back().ceilDiv(plan.tileRows);
  tileCounts.push_back(indexing.rowLength.ceilDiv(plan.tileColumns));
  Delinearizer findTile(tileCounts, indexing.indexType);

  Expr tileCount = Expr::product(tileCounts);
  auto tileAt = [&](Expr task) -> CPUTile {
    SmallVector<Expr> outer = findTile(task);
    Expr column = outer.pop_back_val() * plan.tileColumns;
    Expr row = outer.pop_back_val() * plan.tileRows;
    return {outer, row, (row + plan.tileRows).min(indexing.rowSizes.back()),
            column, (column + plan.tileColumns).min(indexing.rowLength)};
  };

  return buildForall(tileCount, indexing.indexType, {}, [&](Expr task) {
    CPUTile tile = tileAt(task), next = tileAt((task + 1).min(tileCount - 1));
    SlotEmitter slots(indexing, kernel);
    CPUStaging staging(indexing, tile);
    buildFor(tile.firstRow, tile.endRow, 1, [&](Expr coordinate) {
      prefetchPart(indexing, next, coordinate - tile.firstRow);
      emitRun(indexing, slots, tile.row(coordinate), tile.firstColumn,
              tile.endColumn, &staging);
    });
  });
}

/// A task is a piece of a long row, or several short rows.
static scf::ForallOp emitRowTasks(const Indexing &indexing,
                                  linalg::GenericOp kernel) {
  int64_t pointBytes = 0;
  for (const Stream &stream : indexing.streams)
    pointBytes += stream.elementBytes;
  int64_t points = std::max<int64_t>(
      kTaskBytes >> llvm::Log2_64_Ceil(pointBytes), indexing.plan.lanes);
  Expr length = indexing.rowLength, pieces = length.ceilDiv(points);

  auto emitPiece = [&](const SlotEmitter &slots, ArrayRef<Expr> row,
                       Expr piece) {
    Expr begin = piece * points;
    emitRun(indexing, slots, row, begin, (begin + points).min(length));
  };
  if (indexing.plan.hasOneRow())
    return buildForall(pieces, indexing.indexType, {}, [&](Expr task) {
      emitPiece(SlotEmitter(indexing, kernel), {}, task);
    });

  Expr rowsPerTask = (length.literal(points) / length).max(1);
  SmallVector<Expr> taskCounts = {indexing.rowCount.ceilDiv(rowsPerTask),
                                  pieces};
  Delinearizer findPiece(taskCounts, indexing.indexType);
  Delinearizer findRow(indexing.rowSizes, indexing.indexType);
  return buildForall(
      Expr::product(taskCounts), indexing.indexType, {}, [&](Expr task) {
        SlotEmitter slots(indexing, kernel);
        SmallVector<Expr> place = findPiece(task);
        Expr first = place.front() * rowsPerTask;
        buildFor(
            first, (first + rowsPerTask).min(indexing.rowCount), 1,
            [&](Expr row) { emitPiece(slots, findRow(row), place.back()); });
      });
}

scf::ForallOp mlir::elemops::emitCPUTasks(const Indexing &indexing,
                                          linalg::GenericOp kernel) {
  return indexing.plan.kind == Plan::Tiles ? emitTileTasks(indexing, kernel)
                                           : emitRowTasks(indexing, kernel);
}

//===- CPUTasks.cpp - Slots and edges, as loops within tasks --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPUBypass.h"
#include "CPUPrefetch.h"
#include "Emitters.h"
#include "TileOrder.h"

using namespace mlir;
using namespace mlir::elemops;

/// Enough memory traffic to pay for starting a task.
constexpr int64_t kTaskBytes = 256 << 10;

/// Emits the columns [begin, end) of a row.
static void
emitRun(const Indexing &indexing, const SlotEmitter &slots, ArrayRef<Expr> row,
        Expr begin, Expr end,
        function_ref<void(const Slot &, SlotValues &)> readStaged = {}) {
  int64_t lanes = indexing.plan.lanes;
  auto load = [&](Expr column) {
    Slot slot{llvm::to_vector(row), column, lanes};
    SlotValues values = slots.load(slot);
    if (readStaged)
      readStaged(slot, values);
    return std::pair(slot, values);
  };

  std::optional<CacheBypass> bypass;
  Expr headEdges = indexing.index(0);
  if (CacheBypass::suits(indexing)) {
    bypass.emplace(indexing, row, begin, end);
    headEdges = begin.eq(0).select(bypass->getBegin(), headEdges);
    begin = bypass->getBegin();
    end = bypass->getEnd();
  }
  auto finish = [&](std::pair<Slot, SlotValues> loaded) {
    auto &[slot, values] = loaded;
    slots.compute(slot, values);
    if (bypass)
      bypass->store(slot, values);
    slots.store(slot, values);
  };
  auto emitSlotsBefore = [&](Expr limit) {
    buildFor(begin, limit, lanes, [&](Expr column) { finish(load(column)); });
  };

  Expr slotsEnd = end.min(indexing.rowLength - indexing.plan.tailMargin);
  if (int64_t count = indexing.plan.rowSlots) {
    auto first = load(indexing.index(0));
    if (count == 2)
      finish(load(slotsEnd - lanes));
    finish(first);
    if (indexing.plan.tailMargin == 0)
      return;
  } else if (lanes == 1) {
    slotsEnd = begin;
  } else if (indexing.plan.hasOneRow()) {
    slotsEnd = begin + ((slotsEnd.max(begin) - begin) & -lanes);
    emitSlotsBefore(slotsEnd);
  } else {
    // Edges in every row would be slow, so the last slot overlaps the one
    // before. It is loaded first, as an output may be an input too.
    Expr hasSlot = slotsEnd.ge(begin + lanes);
    buildIf(hasSlot, [&] {
      auto last = load(slotsEnd - lanes);
      emitSlotsBefore(slotsEnd - lanes);
      finish(last);
    });
    slotsEnd = hasSlot.select(slotsEnd, begin);
  }
  // One loop takes the edges at both ends, so that the body is not repeated.
  buildFor(slotsEnd, end + headEdges, 1, [&](Expr column) {
    slots.emitEdge(row, bypass ? column.lt(end).select(column, column - end)
                               : column);
  });
}

namespace {
/// Cuts a nest into boxes, one for each task.
class Tasks {
public:
  /// `extents` are for `matrixSizes`, and then for a row.
  Tasks(const Indexing &indexing, ArrayRef<Expr> extents);

  struct Range {
    Expr begin, end;
  };
  SmallVector<Range> findBox(Expr task) const;

  Expr count;

private:
  SmallVector<Expr> sizes, extents, parts;
  std::function<SmallVector<Expr>(Expr task)> findParts;
};
} // namespace

Tasks::Tasks(const Indexing &indexing, ArrayRef<Expr> extents)
    : sizes(indexing.matrixSizes), extents(extents) {
  const Plan &plan = indexing.plan;
  sizes.push_back(indexing.rowLength);
  SmallVector<int64_t> spares(sizes.size());
  spares.back() = maxSpareColumns(plan);
  if (plan.hasTiles())
    spares[plan.outerRank()] = maxSpareRows(indexing);
  for (auto [size, spare, extent] : llvm::zip(sizes, spares, extents))
    parts.push_back((size - spare).signedMax(1).ceilDiv(extent));
  if (plan.rowSlots > 0)
    parts.back() = indexing.index(1);
  count = Expr::product(parts);
  if (plan.hasTiles())
    findParts = TileOrder(parts, indexing.indexType);
  else
    findParts = Delinearizer(parts, indexing.indexType);
}

SmallVector<Tasks::Range> Tasks::findBox(Expr task) const {
  SmallVector<Range> box;
  for (auto [part, partCount, extent, size] :
       llvm::zip(findParts(task), parts, extents, sizes))
    box.push_back({part * extent,
                   part.eq(partCount - 1).select(size, (part + 1) * extent)});
  return box;
}

static scf::ForallOp emitTileTasks(const Indexing &indexing,
                                   linalg::GenericOp kernel) {
  const Plan &plan = indexing.plan;
  SmallVector<Expr> extents(plan.outerRank(), indexing.index(1));
  extents.append(
      {indexing.index(plan.tileRows), indexing.index(plan.tileColumns)});
  Tasks tasks(indexing, extents);
  auto tileAt = [&](Expr task) -> CPUTile {
    SmallVector<Tasks::Range> box = tasks.findBox(task);
    Tasks::Range columns = box.pop_back_val(), rows = box.pop_back_val();
    return {llvm::map_to_vector(box, std::mem_fn(&Tasks::Range::begin)),
            rows.begin, rows.end, columns.begin, columns.end};
  };

  return buildForall(tasks.count, indexing.indexType, {}, [&](Expr task) {
    CPUTile tile = tileAt(task), next = tileAt((task + 1).min(tasks.count - 1));
    SlotEmitter slots(indexing, kernel);
    CPUStaging staging(indexing, tile);
    buildFor(tile.firstRow, tile.endRow, 1, [&](Expr row) {
      prefetchPart(indexing, next, row - tile.firstRow);
      emitRun(indexing, slots, indexing.rowAt(tile.outer, row),
              tile.firstColumn, tile.endColumn,
              [&](const Slot &slot, SlotValues &values) {
                staging.read(row, slot, values);
              });
    });
  });
}

/// A piece of a long row, or several short rows that follow one another.
static SmallVector<Expr> chooseExtents(const Indexing &indexing) {
  int64_t pointBytes = 0;
  for (const Stream &stream : indexing.streams)
    pointBytes += stream.elementBytes;
  Expr points = indexing.index(std::max<int64_t>(
      kTaskBytes >> llvm::Log2_64_Ceil(pointBytes), indexing.plan.lanes));
  SmallVector<Expr> extents = {points};
  Expr inner = indexing.rowLength;
  for (Expr size : llvm::reverse(indexing.rowSizes)) {
    extents.insert(extents.begin(), (points / inner).max(1));
    inner = inner * size;
  }
  return extents;
}

/// Loops over the axes of `box` that `row` has no coordinate for yet.
static void emitRows(const Indexing &indexing, const SlotEmitter &slots,
                     ArrayRef<Tasks::Range> box, SmallVector<Expr> &row) {
  auto [begin, end] = box[row.size()];
  if (row.size() == indexing.plan.laneAxis())
    return emitRun(indexing, slots, row, begin, end);
  buildFor(begin, end, 1, [&](Expr coordinate) {
    row.push_back(coordinate);
    emitRows(indexing, slots, box, row);
    row.pop_back();
  });
}

scf::ForallOp mlir::elemops::emitCPUTasks(const Indexing &indexing,
                                          linalg::GenericOp kernel,
                                          const Box<Expr> &box) {
  const Plan &plan = indexing.plan;
  if (plan.hasTiles())
    return emitTileTasks(indexing, kernel);
  Tasks tasks(indexing,
              plan.kind == Plan::Boxes
                  ? ArrayRef(box.extents).take_front(plan.laneAxis() + 1)
                  : ArrayRef(chooseExtents(indexing)));
  return buildForall(tasks.count, indexing.indexType, {}, [&](Expr task) {
    SmallVector<Tasks::Range> ranges = tasks.findBox(task);
    prefetchBox(indexing, box,
                llvm::map_to_vector(ranges, std::mem_fn(&Tasks::Range::begin)));
    SmallVector<Expr> row;
    emitRows(indexing, SlotEmitter(indexing, kernel), ranges, row);
    if (CacheBypass::suits(indexing))
      CacheBypass::fence(indexing);
  });
}

//===- GPUBlock.cpp - The work of one block of threads --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPUBlock.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::elemops;

/// A long run is peeled to a cache line, so that no two warps share a sector.
constexpr int64_t kLineBytes = 128;

RowSplit::RowSplit(const Indexing &indexing)
    : indexing(indexing),
      anchor(*llvm::find_if(indexing.streams, [](const Stream &stream) {
        return stream.isOutput;
      })) {
  const Plan &plan = indexing.plan;
  Expr latestStart;
  if (plan.peel == Plan::PeelEachRow) {
    earliestStart = indexing.index(plan.headMargin);
    latestStart = earliestStart + (plan.lanes - 1);
  } else if (plan.peel == Plan::PeelOnce) {
    earliestStart = latestStart =
        peel(anchor.origin,
             plan.hasOneRow() ? kLineBytes / anchor.elementBytes : plan.lanes);
  } else {
    earliestStart = latestStart =
        indexing.index(int64_t(llvm::alignTo(plan.headMargin, plan.lanes)));
  }
  Expr usable = indexing.rowLength - latestStart.resize(64) - plan.tailMargin;
  slotCount = usable.signedMax(0) >> llvm::Log2_32(plan.lanes);
  edgeCount = indexing.rowLength - slotCount * plan.lanes;
}

/// The first column past the margin at which the anchor is aligned.
Expr RowSplit::peel(Expr offset, int64_t alignment) const {
  int64_t margin = indexing.plan.headMargin;
  return (-(anchor.phase + offset + margin) & (alignment - 1)) + margin;
}

Expr RowSplit::start(ArrayRef<Expr> row) const {
  if (indexing.plan.peel != Plan::PeelEachRow)
    return earliestStart;
  return peel(indexing.firstOffset(anchor, Slot::edge(row, indexing.index(0))),
              indexing.plan.lanes);
}

GPUBlock::GPUBlock(const Indexing &indexing, linalg::GenericOp kernel, Expr id,
                   Expr thread)
    : indexing(indexing), slots(indexing, kernel), id(id), thread(thread),
      threadLoop(indexing.builder.getInsertionBlock()->getParentOp()) {}

Value GPUBlock::allocateShared(Type element, int64_t count) const {
  ImplicitLocOpBuilder builder(indexing.builder.getLoc(), threadLoop);
  auto type = MemRefType::get(
      {count}, element, MemRefLayoutAttrInterface(),
      builder.getAttr<gpu::AddressSpaceAttr>(gpu::AddressSpace::Workgroup));
  return memref::AllocOp::create(
      builder, type,
      builder.getI64IntegerAttr(indexing.plan.target.vectorBytes));
}

void GPUBlock::emitItems(Locate locate, ReadStaged readStaged) const {
  SmallVector<Placement, 4> placements;
  SmallVector<SlotValues, 4> values;
  for (int64_t round = 0; round < indexing.plan.unroll; ++round) {
    placements.push_back(locate(item(round)));
    values.push_back(slots.load(placements.back().slot));
  }
  if (readStaged)
    readStaged(placements, values);
  for (auto [placement, slotValues] : llvm::zip(placements, values))
    slots.compute(placement.slot, slotValues);
  for (auto [placement, slotValues] : llvm::zip(placements, values))
    buildIf(placement.isValid,
            [&] { slots.store(placement.slot, slotValues); });
  exchange(locate, placements, values);
}

/// Lays the block's results out in shared memory, item after item, and has the
/// threads store them piece after piece.
void GPUBlock::exchange(Locate locate, ArrayRef<Placement> placements,
                        ArrayRef<SlotValues> values) const {
  const Plan &plan = indexing.plan;
  int64_t itemCount = plan.unroll * kThreadsPerBlock;
  SmallVector<std::pair<unsigned, Value>> buffers;
  for (auto [id, stream] : llvm::enumerate(indexing.streams)) {
    if (!stream.access.exchanged)
      continue;
    int64_t size = int64_t(plan.lanes) * std::abs(stream.access.step);
    Value buffer = allocateShared(stream.elementType, itemCount * size);
    buffers.emplace_back(id, buffer);
    int64_t perStore =
        std::min(size & -size, plan.target.vectorBytes / stream.elementBytes);
    for (auto [round, placement] : llvm::enumerate(placements)) {
      Expr elements =
          stream.access.hasWindow()
              ? slots.window(id, placement.slot).interleave(values[round])
              : values[round][id];
      for (int64_t first = 0; first < size; first += perStore)
        storeRun(elements.slice(first, perStore), buffer,
                 item(int64_t(round)) * size + first,
                 perStore * stream.elementBytes);
    }
  }
  if (buffers.empty())
    return;
  gpu::BarrierOp::create(indexing.builder);

  for (auto [id, buffer] : buffers) {
    const Stream &stream = indexing.streams[id];
    const Access &access = stream.access;
    int64_t pieceSize =
        access.hasWindow() ? access.chunkBytes / stream.elementBytes : 1;
    int64_t pieces = int64_t(plan.lanes) * std::abs(access.step) / pieceSize;
    buildFor(
        indexing.index(0), indexing.index(plan.unroll * pieces), 1,
        [&](Expr round) {
          Expr piece = thread + round * kThreadsPerBlock;
          Expr owner = piece / pieces;
          Expr skipped = (piece - owner * pieces) * pieceSize;
          auto [slot, isValid] = locate(owner);
          Expr offset =
              access.hasWindow()
                  ? slots.window(id, slot).start() + skipped
                  : indexing.offsets(
                        stream, Slot::edge(slot.row, slot.column + skipped));
          Expr value =
              loadRun(buffer, piece * pieceSize, pieceSize, access.chunkBytes);
          buildIf(isValid, [&] {
            storeRun(value, stream.buffer, offset, access.chunkBytes);
          });
        });
  }
}

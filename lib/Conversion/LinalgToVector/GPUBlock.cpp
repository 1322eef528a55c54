//===- GPUBlock.cpp - The work of one block of threads --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPUBlock.h"

#include "Emitters.h"
#include "GPUExchange.h"
#include "GPUStaging.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::elemops;

/// A long run is peeled to a cache line, so that no two warps share a sector.
constexpr int64_t kLineBytes = 128;

static const Stream &findAnchor(const Indexing &indexing) {
  const Stream *first =
      llvm::find_if(indexing.streams, std::mem_fn(&Stream::isOutput));
  return indexing
      .streams[indexing.plan.leaderOf(first - indexing.streams.begin())];
}

RowSplit::RowSplit(const Indexing &indexing)
    : indexing(indexing), anchor(findAnchor(indexing)) {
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
  ::elemops::layout::StepInverse step(anchor.access.step);
  Expr points = ((anchor.phase + offset) >> step.shift) * step.inverse;
  return (-(points + margin) & (alignment - 1)) + margin;
}

Expr RowSplit::start(ArrayRef<Expr> row) const {
  if (indexing.plan.peel != Plan::PeelEachRow)
    return earliestStart;
  return peel(anchor.offsetAt(row), indexing.plan.lanes);
}

GPUBlock::GPUBlock(const Indexing &indexing, linalg::GenericOp kernel,
                   Expr thread)
    : indexing(indexing), slots(indexing, kernel), thread(thread),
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

/// With several outputs, one may be ready while another input is still on its
/// way. In a swap, its store then meets the load of its own line, which costs a
/// sixth of the bandwidth. So the addresses are made to depend on every input,
/// by way of a zero that `ptxas` cannot see through.
Slot GPUBlock::afterLoads(Slot slot, const SlotValues &values) const {
  SmallVector<Expr> loaded;
  int64_t outputs = 0;
  for (auto [stream, value] : llvm::zip(indexing.streams, values)) {
    outputs += stream.isOutput;
    if (!stream.isOutput && stream.access.ownsWindow())
      loaded.push_back(value);
  }
  if (outputs <= indexing.plan.fields || loaded.size() < 2)
    return slot;

  ImplicitLocOpBuilder &builder = indexing.builder;
  Expr zero = indexing.toIndex(
      {builder, gpu::BlockIdOp::create(builder, gpu::Dimension::y)});
  for (Expr value : loaded)
    zero = zero & indexing.toIndex(value.lane(0).reinterpret(
                      builder.getIntegerType(value.width())));
  slot.column = slot.column + zero;
  return slot;
}

void GPUBlock::emitItems(Locate locate, const GPUStaging *staging) const {
  const Plan &plan = indexing.plan;
  SmallVector<Placement, 4> placements;
  SmallVector<SlotValues, 4> values;
  for (int64_t round = 0; round < plan.unroll; ++round) {
    placements.push_back(locate(item(round)));
    values.push_back(slots.load(placements.back().slot));
  }
  if (staging)
    staging->finish();

  // One slot at a time, so that few registers are live at once.
  GPUExchange exchange(*this);
  for (auto [round, placement] : llvm::enumerate(placements)) {
    buildIf(placement.isValid, [&] {
      if (staging)
        staging->read(placement, values[round]);
      slots.compute(placement.slot, values[round]);
      slots.store(afterLoads(placement.slot, values[round]), values[round]);
      exchange.deposit(item(int64_t(round)), placement.slot, values[round]);
    });
  }
  exchange.store(locate);
}

scf::ForallOp mlir::elemops::buildGrid(
    const Indexing &indexing, linalg::GenericOp kernel, Expr blockCount,
    function_ref<void(const GPUBlock &, Expr id)> emitBlock) {
  ImplicitLocOpBuilder &builder = indexing.builder;
  constexpr auto kX = gpu::MappingId::DimX;
  return buildForall(
      blockCount, indexing.indexType,
      builder.getAttr<gpu::GPUBlockMappingAttr>(kX), [&](Expr id) {
        buildForall(indexing.index(kThreadsPerBlock), indexing.indexType,
                    builder.getAttr<gpu::GPUThreadMappingAttr>(kX),
                    [&](Expr thread) {
                      emitBlock(GPUBlock(indexing, kernel, thread), id);
                    });
      });
}

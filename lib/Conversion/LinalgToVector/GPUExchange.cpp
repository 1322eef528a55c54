//===- GPUExchange.cpp - Coalesces stores through shared memory -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPUExchange.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace mlir::elemops;

GPUExchange::GPUExchange(const GPUBlock &block)
    : block(block), indexing(block.indexing) {
  const Plan &plan = indexing.plan;
  for (auto [id, stream] : llvm::enumerate(indexing.streams)) {
    if (!stream.access.exchanged)
      continue;
    int64_t size = int64_t(plan.lanes) * std::abs(stream.access.step);
    Value buffer = block.allocateShared(stream.elementType,
                                        kThreadsPerBlock * plan.unroll * size);
    outputs.push_back({unsigned(id), buffer, size});
  }
}

void GPUExchange::deposit(Expr item, const Slot &slot,
                          const SlotValues &values) const {
  for (auto [id, buffer, size] : outputs) {
    const Stream &stream = indexing.streams[id];
    Expr elements = stream.access.hasWindow()
                        ? block.slots.window(id, slot).interleave(values)
                        : values[id];
    int64_t perStore = std::min(size & -size, indexing.plan.target.vectorBytes /
                                                  stream.elementBytes);
    for (int64_t first = 0; first < size; first += perStore)
      storeRun(elements.slice(first, perStore), buffer, item * size + first,
               perStore * stream.elementBytes);
  }
}

void GPUExchange::storePiece(const Output &output, int64_t pieceSize,
                             Expr piece, GPUBlock::Locate locate) const {
  const Stream &stream = indexing.streams[output.id];
  int64_t pieces = output.elementsPerItem / pieceSize;
  Expr owner = piece / pieces, skipped = (piece - owner * pieces) * pieceSize;
  Placement placement = locate(owner);
  const Slot &slot = placement.slot;
  buildIf(placement.isValid, [&] {
    Expr offset =
        stream.access.hasWindow()
            ? block.slots.window(output.id, slot).start() + skipped
            : indexing.offsets(stream,
                               Slot::edge(slot.row, slot.column + skipped));
    int64_t alignment = stream.access.chunkBytes;
    storeRun(loadRun(output.buffer, piece * pieceSize, pieceSize, alignment),
             stream.buffer, offset, alignment);
  });
}

void GPUExchange::store(GPUBlock::Locate locate) const {
  if (outputs.empty())
    return;
  gpu::BarrierOp::create(indexing.builder);
  for (const Output &output : outputs) {
    const Stream &stream = indexing.streams[output.id];
    int64_t pieceSize =
        std::max<int64_t>(stream.access.chunkBytes / stream.elementBytes, 1);
    int64_t rounds = indexing.plan.unroll * output.elementsPerItem / pieceSize;
    buildFor(indexing.index(0), indexing.index(rounds), 1, [&](Expr round) {
      storePiece(output, pieceSize, block.thread + round * kThreadsPerBlock,
                 locate);
    });
  }
}

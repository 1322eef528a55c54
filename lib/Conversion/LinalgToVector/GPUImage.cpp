//===- GPUImage.cpp - A box of an operand, in shared memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPUImage.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"

using namespace mlir;
using namespace mlir::elemops;

GPUImage::GPUImage(const Indexing &indexing, const Stream &stream,
                   const Box<Expr>::Image &numbers)
    : stream(stream), origin(numbers.below.resize(32)), indexing(indexing),
      chunkSize(indexing.plan.target.vectorBytes / stream.elementBytes),
      start(numbers.start.resize(32)), runLength(numbers.runLength.resize(32)),
      runAxis(numbers.runAxis.resize(32)) {
  for (Expr pitch : numbers.pitches)
    pitches.push_back(pitch.resize(32));
  SmallVector<Expr> counts;
  for (auto [axis, count, stride, pitch] : numbers.loops) {
    loopAxes.push_back(axis.resize(32));
    counts.push_back(count);
    loopStrides.push_back(indexing.toIndex(stride));
    loopPitches.push_back(pitch.resize(32));
  }
  runCount =
      counts.empty() ? start.literal(1) : Expr::product(counts).resize(32);
  splitRun = Delinearizer(counts, start.elementType());
  counts.push_back((numbers.runLength + (chunkSize - 1)).ceilDiv(chunkSize));
  chunkCount = Expr::product(counts).resize(32);
  splitChunk = Delinearizer(counts, start.elementType());
}

GPUImage::Run GPUImage::findFirstRun(const BoxPlace &place) const {
  Expr lowest = stream.offsetAt(place.corner) - indexing.toIndex(origin);
  return {lowest,
          start + ((stream.phase + lowest).resize(32) & (chunkSize - 1))};
}

GPUImage::Run GPUImage::findRun(Run first, ArrayRef<Expr> counters) const {
  return {first.global.plusDot(counters, loopStrides),
          first.shared.plusDot(counters, loopPitches)};
}

GPUImage::Run GPUImage::advance(Run run, Expr distance) const {
  return {run.global + distance.resize(indexing.indexType, /*isSigned=*/true),
          run.shared + distance};
}

/// The elements of `pool` from `first` on.
static Value viewFrom(Value pool, const Stream &stream, Expr first) {
  auto bytes = cast<MemRefType>(pool.getType());
  auto type =
      MemRefType::get({ShapedType::kDynamic}, stream.elementType,
                      MemRefLayoutAttrInterface(), bytes.getMemorySpace());
  Expr count = first.literal(bytes.getNumElements() / stream.elementBytes);
  return memref::ViewOp::create(first.getBuilder(), type, pool,
                                toSubscript(first * stream.elementBytes),
                                toSubscript(count - first));
}

Value GPUImage::view(const BoxPlace &place) const {
  return viewFrom(place.pool, stream, findFirstRun(place).shared);
}

/// A box at the end of an axis reaches past it, so each chunk is checked.
void GPUImage::fetchChunk(Run chunk, Value shared) const {
  ImplicitLocOpBuilder &builder = indexing.builder;
  Expr from = chunk.global;
  auto copyWhole = [&] {
    nvgpu::DeviceAsyncCopyOp::create(
        builder, builder.getType<nvgpu::DeviceAsyncTokenType>(), shared,
        toSubscript(chunk.shared), stream.buffer, toSubscript(from),
        builder.getIndexAttr(chunkSize), /*srcElements=*/nullptr,
        /*bypassL1=*/builder.getUnitAttr());
  };
  auto copyPartInSpan = [&] {
    buildFor(from.signedMax(stream.begin),
             (from + chunkSize).signedMin(stream.end), 1, [&](Expr offset) {
               storeRun(loadRun(stream.buffer, offset, 1), shared,
                        chunk.shared + (offset - from).resize(32));
             });
  };
  buildIf(from.signedGe(stream.begin) & (stream.end - chunkSize).signedGe(from),
          copyWhole, copyPartInSpan);
}

void GPUImage::fetch(const BoxPlace &place) const {
  Run first = findFirstRun(place);
  Value shared = viewFrom(place.pool, stream, start.literal(0));
  buildFor(place.thread, chunkCount, kThreadsPerBlock, [&](Expr number) {
    SmallVector<Expr> counters = splitChunk(number);
    Run run = findRun(first, counters);
    Expr inRun = findInRun(run, counters.back());
    buildIf(inRun.signedLt(runLength),
            [&] { fetchChunk(advance(run, inRun), shared); });
  });
}

/// `values[index]`, for an index that is known only at run time.
static Expr choose(ArrayRef<Expr> values, Expr index) {
  Expr chosen = values.front();
  for (auto [position, value] : llvm::drop_begin(llvm::enumerate(values)))
    chosen = index.eq(int64_t(position)).select(value, chosen);
  return chosen;
}

void GPUImage::flush(const BoxPlace &place) const {
  Run first = findFirstRun(place);
  Value shared = viewFrom(place.pool, stream, start.literal(0));
  Expr length =
      choose(place.sizes, runAxis) * choose(stream.strides, runAxis).resize(32);
  auto limits = llvm::map_to_vector(
      loopAxes, [&](Expr axis) { return choose(place.sizes, axis); });
  auto copyIf = [&](Expr condition, ArrayRef<Expr> counters, Run at,
                    int64_t count) {
    for (auto [counter, limit] : llvm::zip(counters, limits))
      condition = condition & counter.lt(limit);
    int64_t bytes = count * stream.elementBytes;
    buildIf(condition, [&] {
      storeRun(loadRun(shared, at.shared, count, bytes), stream.buffer,
               at.global, bytes);
    });
  };

  buildFor(place.thread, chunkCount, kThreadsPerBlock, [&](Expr number) {
    SmallVector<Expr> counters = splitChunk(number);
    Run run = findRun(first, counters);
    Expr inRun = findInRun(run, counters.back());
    copyIf(inRun.signedGe(0) & length.signedGe(inRun + chunkSize), counters,
           advance(run, inRun), chunkSize);
  });

  // Each end of a run goes to neighbouring threads, and so is one request.
  Expr endCount = runCount * (2 * chunkSize);
  buildFor(place.thread, endCount, kThreadsPerBlock, [&](Expr number) {
    SmallVector<Expr> counters =
        splitRun(number >> llvm::Log2_64(2 * chunkSize));
    Run run = findRun(first, counters);
    Expr isTail = (place.thread & chunkSize).ne(0);
    Expr inEnd = place.thread & (chunkSize - 1);
    Expr endLength =
        isTail.select(run.shared + length, -run.shared) & (chunkSize - 1);
    copyIf(inEnd.lt(endLength.min(length)), counters,
           advance(run, isTail.select(length - 1 - inEnd, inEnd)), 1);
  });
}

void mlir::elemops::awaitImages(ImplicitLocOpBuilder &builder) {
  Value group = nvgpu::DeviceAsyncCreateGroupOp::create(
      builder, builder.getType<nvgpu::DeviceAsyncTokenType>(), ValueRange());
  nvgpu::DeviceAsyncWaitOp::create(builder, group, /*numGroups=*/nullptr);
  gpu::BarrierOp::create(builder);
}

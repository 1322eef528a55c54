//===- GPUBoxes.cpp - Operands whose axes lie in any order ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The threads of a block spread over the inner axes of its box, the *columns*,
// so that their stores coalesce. They then step through its *rows* together. An
// offset is a column's part, which its thread keeps, plus a row's part, which a
// table in shared memory holds.
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"
#include "GPUImage.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace mlir::elemops;

namespace {
/// How a thread reaches the points of its column in one stream.
struct Column {
  unsigned stream;
  Value buffer;
  Expr offset;
  SmallVector<Expr> strides;
  Value rowOffsets;
};

class Boxes {
public:
  Boxes(const Indexing &indexing, const Box<Expr> &box);

  void emitBlock(const GPUBlock &block, Expr id) const;

  Expr blockCount;

private:
  SmallVector<Column> findColumns(const GPUBlock &block,
                                  const BoxPlace &place) const;
  void fillTables(Expr row, ArrayRef<Expr> sizes,
                  ArrayRef<Column> columns) const;
  void emitRows(const GPUBlock &block, ArrayRef<Column> columns, Expr row,
                int64_t lanes) const;
  /// How many of the threads' steps along their outermost axis cover `length`.
  Expr countSteps(Expr length) const {
    return findStep(length + threadExtent - 1).front();
  }

  const Indexing &indexing;
  unsigned threadAxis;
  SmallVector<GPUImage, 0> images;
  SmallVector<Expr> nestSizes, extents;
  /// How much of `threadAxis` the threads cover at once.
  Expr threadExtent;
  Delinearizer findBox, findColumn, findStep;
};
} // namespace

Boxes::Boxes(const Indexing &indexing, const Box<Expr> &box)
    : indexing(indexing), threadAxis(indexing.plan.threadAxis) {
  SmallVector<Expr> counts;
  for (auto [size, extent] : llvm::zip(
           llvm::concat<const Expr>(indexing.rowSizes, indexing.flatSizes),
           box.extents)) {
    counts.push_back(size.ceilDiv(extent));
    nestSizes.push_back(indexing.toIndex(size));
    extents.push_back(indexing.toIndex(extent));
  }
  blockCount = Expr::product(counts);
  findBox = Delinearizer(counts, indexing.indexType);

  auto columnSizes = llvm::to_vector(llvm::drop_begin(box.extents, threadAxis));
  Expr whole = std::exchange(columnSizes.front(), blockCount.literal(1));
  Expr covered =
      whole.min(whole.literal(kThreadsPerBlock) / Expr::product(columnSizes));
  threadExtent = covered.resize(32);
  findColumn = Delinearizer(columnSizes, threadExtent.elementType());
  findStep = Delinearizer({whole, covered}, threadExtent.elementType());

  for (const Stream &stream : indexing.streams)
    if (stream.access.kind == Access::Boxed)
      images.emplace_back(indexing, stream, box.images[images.size()]);
}

/// Returns the box's first column in each input and output.
SmallVector<Column> Boxes::findColumns(const GPUBlock &block,
                                       const BoxPlace &place) const {
  SmallVector<Column> columns;
  const GPUImage *image = images.begin();
  for (auto [id, stream] : llvm::enumerate(indexing.streams)) {
    if (stream.access.kind == Access::Boxed) {
      columns.push_back(
          {unsigned(id), image->view(place), image->origin, image->pitches});
      ++image;
    } else if (stream.isOutput) {
      columns.push_back({unsigned(id), stream.buffer,
                         stream.offsetAt(place.corner), stream.strides});
    }
  }
  for (Column &column : columns)
    column.rowOffsets = block.allocateShared(column.offset.elementType(),
                                             ::elemops::layout::kMaxBoxRows);
  return columns;
}

/// Rows are numbered with `threadAxis` outermost. A column that ends early
/// along it then lacks only the last rows.
void Boxes::fillTables(Expr row, ArrayRef<Expr> sizes,
                       ArrayRef<Column> columns) const {
  SmallVector<Expr> point(threadAxis + 1);
  Expr rest = row;
  for (unsigned axis = threadAxis; axis-- > 0;) {
    Expr outer = rest / sizes[axis];
    point[axis] = rest - outer * sizes[axis];
    rest = outer;
  }
  point.back() = rest * threadExtent;
  for (const Column &column : columns)
    storeRun(column.offset.literal(0).plusDot(point, column.strides),
             column.rowOffsets, row);
}

/// Computes a column's points in `lanes` rows, as one vector.
void Boxes::emitRows(const GPUBlock &block, ArrayRef<Column> columns, Expr row,
                     int64_t lanes) const {
  auto findOffsets = [&](const Column &column) {
    int64_t alignment = std::min<int64_t>(lanes * column.offset.width() / 8,
                                          indexing.plan.target.vectorBytes);
    return loadRun(column.rowOffsets, row, lanes, alignment);
  };
  auto isInput = [&](const Column &column) {
    return !indexing.streams[column.stream].isOutput;
  };

  SlotValues values = block.slots.getUniforms();
  for (const Column &column : columns.take_while(isInput))
    values[column.stream] =
        gather(column.buffer, findOffsets(column) + column.offset);
  block.slots.compute({.lanes = lanes}, values);
  for (const Column &column : columns.drop_while(isInput))
    scatter(values[column.stream], column.buffer,
            findOffsets(column) + column.offset);
}

void Boxes::emitBlock(const GPUBlock &block, Expr id) const {
  SmallVector<Expr> corner = findBox(id), sizes;
  for (auto [first, extent, size] : llvm::zip(corner, extents, nestSizes)) {
    first = first * extent;
    sizes.push_back(extent.min(size - first).resize(32));
  }
  Expr thread = block.thread.resize(32);
  BoxPlace place{corner, sizes, thread,
                 block.allocateShared(indexing.builder.getI8Type(),
                                      indexing.plan.poolBytes)};
  for (const GPUImage &image : images)
    if (!image.stream.isOutput)
      image.fetch(place);
  SmallVector<Column> columns = findColumns(block, place);

  Expr rowsPerStep = thread.literal(1);
  for (Expr size : ArrayRef(sizes).take_front(threadAxis))
    rowsPerStep = rowsPerStep * size;
  buildIf(thread.lt(countSteps(sizes[threadAxis]) * rowsPerStep),
          [&] { fillTables(thread, sizes, columns); });

  SmallVector<Expr> point = findColumn(thread);
  Expr hasColumn = point.front().lt(threadExtent);
  for (auto [coordinate, size] :
       llvm::zip(point, llvm::drop_begin(sizes, threadAxis)))
    hasColumn = hasColumn & coordinate.lt(size);
  for (Column &column : columns)
    column.offset = column.offset.plusDot(
        point, ArrayRef(column.strides).drop_front(threadAxis));
  awaitImages(indexing.builder);

  buildIf(hasColumn, [&] {
    int64_t lanes = indexing.plan.lanes;
    Expr rowCount = countSteps(sizes[threadAxis] - point.front()) * rowsPerStep;
    Expr vectorsEnd = rowCount & -lanes;
    buildFor(thread.literal(0), vectorsEnd, lanes,
             [&](Expr row) { emitRows(block, columns, row, lanes); });
    if (lanes > 1)
      buildFor(vectorsEnd, rowCount, 1,
               [&](Expr row) { emitRows(block, columns, row, 1); });
  });

  if (images.empty() || !images.back().stream.isOutput)
    return;
  gpu::BarrierOp::create(indexing.builder);
  for (const GPUImage &image : images)
    if (image.stream.isOutput)
      image.flush(place);
}

scf::ForallOp mlir::elemops::emitGPUBoxes(const Indexing &indexing,
                                          linalg::GenericOp kernel,
                                          const Box<Expr> &box) {
  Boxes boxes(indexing, box);
  return buildGrid(
      indexing, kernel, boxes.blockCount,
      [&](const GPUBlock &block, Expr id) { boxes.emitBlock(block, id); });
}

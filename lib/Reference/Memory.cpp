//===- Memory.cpp - The arguments' memory during a call -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"

#include "ElemOps/Dialect/ElemOps/IR/Types.h"
#include "ElemOps/Layout/Overlap.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::reference;
namespace layout = ::elemops::layout;

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

MemoryView::MemoryView(Memory &memory)
    : shape(memory.array.shape), memory(&memory), origin(shape.size(), 0) {
  for (size_t axis : llvm::seq(shape.size()))
    axes.push_back({axis, 1});
}

/// Whether `size` indices, from `first` and `step` apart, are below `extent`.
static bool isWithin(int64_t first, int64_t size, int64_t step,
                     int64_t extent) {
  if (size <= 0)
    return size == 0;
  std::optional<int64_t> last = llvm::checkedMulAdd(size - 1, step, first);
  return last && std::min(first, *last) >= 0 && std::max(first, *last) < extent;
}

llvm::Expected<MemoryView>
MemoryView::subview(memref::SubViewOp op, ArrayRef<int64_t> dynamic) const {
  auto resolve = [&](ArrayRef<int64_t> values) {
    return llvm::map_to_vector(values, [&](int64_t value) {
      return ShapedType::isDynamic(value) ? dynamic.consume_front() : value;
    });
  };
  auto firsts = resolve(op.getStaticOffsets());
  auto sizes = resolve(op.getStaticSizes());
  auto steps = resolve(op.getStaticStrides());
  llvm::SmallBitVector dropped = op.getDroppedDims();

  MemoryView view = *this;
  view.shape.clear();
  view.axes.clear();
  for (const auto &[number, axis, extent, first, size, step] :
       llvm::enumerate(axes, shape, firsts, sizes, steps)) {
    if (!isWithin(first, size, step, extent))
      return llvm::createStringError("reaches outside its source");
    view.origin[axis.source] += size > 0 ? first * axis.step : 0;
    if (dropped[number])
      continue;
    view.shape.push_back(size);
    view.axes.push_back({axis.source, size > 1 ? step * axis.step : 1});
  }
  return view;
}

MemoryView MemoryView::transpose(AffineMap permutation) const {
  MemoryView view = *this;
  for (unsigned axis : llvm::seq(axes.size())) {
    view.shape[axis] = shape[permutation.getDimPosition(axis)];
    view.axes[axis] = axes[permutation.getDimPosition(axis)];
  }
  return view;
}

Array MemoryView::select(Array whole) const {
  for (auto [index, stride] : llvm::zip_equal(origin, whole.strides))
    whole.data += whole.isEmpty() ? 0 : index * stride;
  whole.strides = llvm::map_to_vector(
      axes, [&](Axis axis) { return axis.step * whole.strides[axis.source]; });
  whole.shape = shape;
  return whole;
}

Array MemoryView::load() const {
  return select(memory->pending.value_or(memory->array));
}

llvm::Error MemoryView::store(const Array &value) const {
  MemoryView whole(*memory);
  if (shape == whole.shape && axes == whole.axes) {
    memory->pending = value;
    return llvm::Error::success();
  }
  // What was loaded earlier may share the old contents.
  llvm::Expected<Array> contents =
      Array::allocate(value.elementType, whole.shape);
  if (!contents)
    return contents.takeError();
  contents->assign(whole.load());
  select(*contents).assign(value);
  memory->pending = std::move(*contents);
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Committing stores
//===----------------------------------------------------------------------===//

namespace {
/// Holds the strides in elements, which a `Footprint` only refers to.
struct Elements {
  explicit Elements(const Array &array)
      : array(array), bytes(getElementBytes(array.elementType)) {
    for (int64_t stride : array.strides)
      strides.push_back(stride / bytes);
  }
  layout::Footprint getFootprint() const {
    return {reinterpret_cast<intptr_t>(array.data), bytes, array.shape,
            strides};
  }

  const Array &array;
  int64_t bytes;
  SmallVector<int64_t> strides;
};
} // namespace

static bool overlapsItself(const Array &array) {
  return findSelfOverlap(Elements(array).getFootprint()) != layout::Overlap::No;
}

static bool overlap(const Array &a, const Array &b) {
  return findOverlap(Elements(a).getFootprint(), Elements(b).getFootprint()) !=
         layout::Overlap::No;
}

static llvm::Error refuse(const Memory &output, const Twine &reason) {
  return llvm::createStringError("argument " + Twine(output.argument) +
                                 " is stored to, but " + reason);
}

llvm::Error reference::commitStores(MutableArrayRef<Memory> memories) {
  SmallVector<Memory *> outputs;
  for (Memory &memory : memories) {
    if (!memory.pending)
      continue;
    if (memory.readOnly)
      return refuse(memory, "is read-only");
    if (memory.array.isEmpty())
      continue;
    if (overlapsItself(memory.array))
      return refuse(memory, "overlaps itself");
    for (const Memory *other : outputs)
      if (overlap(memory.array, other->array))
        return refuse(memory,
                      "overlaps output argument " + Twine(other->argument));
    outputs.push_back(&memory);
  }

  // A value that is still a view of an argument might be overwritten.
  for (Memory *output : outputs)
    if (!output->pending->storage)
      if (llvm::Error error =
              output->pending->toDense().moveInto(output->pending))
        return error;
  for (Memory *output : outputs)
    output->array.assign(*output->pending);
  return llvm::Error::success();
}

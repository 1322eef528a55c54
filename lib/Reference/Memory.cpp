//===- Memory.cpp - The arguments' memory during a call -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"

#include "ElemOps/Dialect/ElemOps/IR/Types.h"

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::reference;

/// The bytes from `first` up to `second`.
using Span = std::pair<intptr_t, intptr_t>;

static Span getFirstElement(const Array &array) {
  auto address = reinterpret_cast<intptr_t>(array.data);
  return {address, address + getElementBytes(array.elementType)};
}

static Span getSpan(const Array &array) {
  Span span = getFirstElement(array);
  for (auto [extent, stride] : llvm::zip_equal(array.shape, array.strides))
    (stride < 0 ? span.first : span.second) += (extent - 1) * stride;
  return span;
}

/// Whether each axis steps over all that the axes of smaller stride reach,
/// which is enough to keep the elements apart.
static bool hasNestedAxes(const Array &array) {
  SmallVector<std::pair<int64_t, int64_t>> axes;
  for (auto [extent, stride] : llvm::zip_equal(array.shape, array.strides))
    if (extent > 1)
      axes.emplace_back(std::abs(stride), extent);
  llvm::sort(axes);
  int64_t reach = getElementBytes(array.elementType);
  for (auto [stride, extent] : axes) {
    if (stride < reach)
      return false;
    reach += (extent - 1) * stride;
  }
  return true;
}

static void listElements(const Array &array, size_t axis, Span element,
                         std::vector<Span> &elements) {
  if (axis == array.shape.size())
    return elements.push_back(element);
  for (int64_t i = 0; i < array.shape[axis]; ++i) {
    int64_t offset = i * array.strides[axis];
    listElements(array, axis + 1,
                 {element.first + offset, element.second + offset}, elements);
  }
}

static bool anyTwoIntersect(std::vector<Span> spans) {
  llvm::sort(spans);
  return llvm::adjacent_find(spans, [](Span a, Span b) {
           return a.second > b.first;
         }) != spans.end();
}

/// Whether any two elements of `arrays` share a byte, by listing them all.
static bool anyElementsOverlap(ArrayRef<Array> arrays) {
  std::vector<Span> elements;
  for (const Array &array : arrays)
    listElements(array, 0, getFirstElement(array), elements);
  return anyTwoIntersect(std::move(elements));
}

static bool overlapsItself(const Array &array) {
  if (hasNestedAxes(array))
    return false;
  auto [low, high] = getSpan(array);
  int64_t room = (high - low) / getElementBytes(array.elementType);
  return *countElements(array.shape) > room || anyElementsOverlap(array);
}

static bool overlap(const Array &a, const Array &b) {
  return anyTwoIntersect({getSpan(a), getSpan(b)}) &&
         anyElementsOverlap({a, b});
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

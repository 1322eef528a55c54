//===- Array.cpp - A view of strided memory -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Runtime/Array.h"

#include "ElemOps/Runtime/Program.h"
#include "Support.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace elemops;

Array Array::rowMajor(void *data, ElementType type, ArrayRef<int64_t> shape,
                      Place place) {
  auto order = llvm::to_vector<kMaxRank>(llvm::seq<unsigned>(shape.size()));
  return {data, type, Dims(shape), getDenseStrides(shape, order), place};
}

int64_t Array::getNumElements() const {
  uint64_t count = 1; // An empty array's other extents may overflow.
  for (int64_t size : shape)
    count *= size;
  return static_cast<int64_t>(count);
}

Array::Span Array::getSpan() const {
  return layout::getSpan({0, getByteWidth(type), shape, strides});
}

std::optional<int64_t> elemops::getDenseBytes(ArrayRef<int64_t> shape,
                                              int64_t elementBytes) {
  if (llvm::is_contained(shape, 0))
    return 0;
  int64_t bytes = elementBytes;
  for (int64_t size : shape)
    if (size < 0 || llvm::MulOverflow(bytes, size, bytes) || bytes > kMaxBytes)
      return std::nullopt;
  return bytes;
}

Dims elemops::getDenseStrides(ArrayRef<int64_t> shape,
                              ArrayRef<unsigned> order) {
  Dims strides(shape.size());
  uint64_t stride = 1;
  for (unsigned axis : llvm::reverse(order)) {
    strides[axis] = static_cast<int64_t>(stride);
    stride *= std::max<int64_t>(shape[axis], 1);
  }
  return strides;
}

std::string elemops::formatDims(ArrayRef<int64_t> dims) {
  auto entries = llvm::map_to_vector(dims, [](int64_t dim) {
    return dim == kDynamic ? "?" : std::to_string(dim);
  });
  return "[" + llvm::join(entries, ", ") + "]";
}

void elemops::forEachElement(const layout::Footprint &array,
                             llvm::function_ref<void(int64_t)> visit) {
  if (array.sizes.empty())
    return visit(array.address);
  if (llvm::is_contained(array.sizes, 0))
    return;
  for (int64_t i = 0; i < array.sizes.front(); ++i)
    forEachElement(
        {array.address + i * array.strides.front() * array.elementBytes,
         array.elementBytes, array.sizes.drop_front(),
         array.strides.drop_front()},
        visit);
}

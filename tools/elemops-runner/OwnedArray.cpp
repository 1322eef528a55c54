//===- OwnedArray.cpp - Arrays that keep their memory alive ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OwnedArray.h"

#include "Element.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cstring>

using namespace llvm;
using namespace elemops;
using namespace elemops::runner;

Device &runner::getHost() { return cantFail(Device::get(DeviceKind::CPU)); }

Expected<OwnedArray> runner::allocateLike(const Array &layout, Device &device,
                                          int64_t offset) {
  // No access is wider, so only the offset's remainder matters.
  constexpr uint64_t kAlignment = 256;
  Array::Span span = layout.getSpan();
  uint64_t bytesBefore =
      alignTo(-span.begin, kAlignment,
              static_cast<uint64_t>(offset) * getByteWidth(layout.type));
  Expected<Buffer> buffer = device.allocate(bytesBefore + span.end);
  if (!buffer)
    return buffer.takeError();

  OwnedArray array{layout, std::move(*buffer)};
  array.data = static_cast<char *>(array.storage.get()) + bytesBefore;
  array.place = device.getPlace();
  array.readOnly = false;
  return array;
}

char *runner::getSpanBegin(const Array &array) {
  return static_cast<char *>(array.data) + array.getSpan().begin;
}

char *runner::getElement(const Array &array, ArrayRef<int64_t> index) {
  int64_t offset = 0;
  for (auto [position, stride] : zip_equal(index, array.strides))
    offset += position * stride;
  return static_cast<char *>(array.data) + offset * getByteWidth(array.type);
}

Array runner::transpose(Array array) {
  std::ranges::reverse(array.shape);
  std::ranges::reverse(array.strides);
  return array;
}

bool runner::isRowMajor(const Array &array) {
  Array dense = Array::rowMajor(array.data, array.type, array.shape);
  return array.getNumElements() == 0 ||
         all_of(seq(array.getRank()), [&](unsigned axis) {
           return array.shape[axis] == 1 ||
                  array.strides[axis] == dense.strides[axis];
         });
}

/// Steps `index` through `shape` in row-major order; false past the end.
static bool advance(MutableArrayRef<int64_t> index, ArrayRef<int64_t> shape) {
  for (size_t axis : reverse(seq(index.size()))) {
    if (++index[axis] < shape[axis])
      return true;
    index[axis] = 0;
  }
  return false;
}

/// Visits the pairs of elements in row-major order, and returns the index of
/// the first for which `visit` is true.
template <typename Visit>
static std::optional<Dims> findPair(const Array &lhs, const Array &rhs,
                                    Visit visit) {
  if (lhs.getNumElements() == 0)
    return std::nullopt;
  Dims index(lhs.getRank(), 0);
  if (index.empty())
    return visit(getElement(lhs, index), getElement(rhs, index))
               ? std::optional(index)
               : std::nullopt;

  int64_t length = lhs.shape.back();
  int64_t lhsStep = lhs.strides.back() * getByteWidth(lhs.type);
  int64_t rhsStep = rhs.strides.back() * getByteWidth(rhs.type);
  do {
    char *lhsRow = getElement(lhs, index), *rhsRow = getElement(rhs, index);
    for (int64_t i = 0; i < length; ++i) {
      if (visit(lhsRow + i * lhsStep, rhsRow + i * rhsStep)) {
        index.back() = i;
        return index;
      }
    }
  } while (advance(MutableArrayRef(index).drop_back(), lhs.shape));
  return std::nullopt;
}

template <size_t Width>
static void copyStrided(const Array &from, const Array &to) {
  findPair(from, to, [](const char *source, char *target) {
    std::memcpy(target, source, Width);
    return false;
  });
}

void runner::copyElements(const Array &from, const Array &to) {
  if (from.getNumElements() == 0)
    return;
  if (from.strides == to.strides &&
      (isRowMajor(to) || isRowMajor(transpose(to)))) {
    std::memcpy(to.data, from.data, to.getSpan().size());
    return;
  }
  constexpr decltype(&copyElements) kByLog2Width[] = {
      copyStrided<1>, copyStrided<2>, copyStrided<4>, copyStrided<8>,
      copyStrided<16>};
  kByLog2Width[Log2_64(getByteWidth(to.type))](from, to);
}

std::optional<Dims> runner::findDifference(const Array &lhs, const Array &rhs) {
  return findPair(lhs, rhs, [&](const char *left, const char *right) {
    return !isSameValue(lhs.type, left, right);
  });
}

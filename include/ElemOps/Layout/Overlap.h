//===- Overlap.h - Whether strided arrays share memory --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LAYOUT_OVERLAP_H
#define ELEMOPS_LAYOUT_OVERLAP_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>

namespace elemops::layout {

/// The elements of a strided array. They span less than 2^60 bytes.
struct Footprint {
  /// Of the element whose indices are all zero, in bytes.
  int64_t address;
  /// A power of two that divides `address`.
  int64_t elementBytes;
  llvm::ArrayRef<int64_t> sizes;
  /// In elements.
  llvm::ArrayRef<int64_t> strides;
};

/// The bytes from the lowest element up to the end of the highest.
struct Span {
  int64_t begin, end;

  int64_t size() const { return end - begin; }
  Span shifted(int64_t by) const { return {begin + by, end + by}; }
  bool intersects(Span other) const {
    return std::max(begin, other.begin) < std::min(end, other.end);
  }
};

inline Span getSpan(const Footprint &array) {
  Span span{array.address, array.address + array.elementBytes};
  if (llvm::is_contained(array.sizes, 0))
    return {array.address, array.address};
  for (auto [size, stride] : llvm::zip(array.sizes, array.strides)) {
    int64_t reach = (size - 1) * stride * array.elementBytes;
    (reach < 0 ? span.begin : span.end) += reach;
  }
  return span;
}

enum class Overlap : uint8_t {
  No,
  Yes,
  /// The question is NP-hard, and the search gave up. Views made by slicing and
  /// transposing do not come near its limit.
  Unknown,
};

/// Whether an element of `a` shares a byte with an element of `b`.
Overlap findOverlap(const Footprint &a, const Footprint &b);

/// Whether two indices of `array` name the same element.
Overlap findSelfOverlap(const Footprint &array);

} // namespace elemops::layout

#endif // ELEMOPS_LAYOUT_OVERLAP_H

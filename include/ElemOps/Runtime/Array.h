//===- Array.h - A view of strided memory ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_RUNTIME_ARRAY_H
#define ELEMOPS_RUNTIME_ARRAY_H

#include "ElemOps/Layout/Overlap.h"
#include "ElemOps/Runtime/ElementType.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace elemops {

constexpr unsigned kMaxRank = 16;

/// One number per axis, outermost first.
using Dims = llvm::SmallVector<int64_t, 8>;

/// Where memory lives.
struct Place {
  enum Kind : uint8_t {
    Host,
    CUDA,
    /// Host memory that the simulator treats as its GPU's.
    Simulated,
  } kind = Host;
  /// Which CUDA device.
  int ordinal = 0;

  bool operator==(const Place &) const = default;
};

/// Describes an array as DLPack does, and owns none of its elements.
struct Array {
  /// The element whose indices are all zero, aligned to its size.
  void *data = nullptr;
  ElementType type = ElementType::I1;
  Dims shape;
  /// In elements. Any may be negative or zero.
  Dims strides;
  Place place;
  bool readOnly = false;

  /// A dense array whose last axis is the innermost.
  static Array rowMajor(void *data, ElementType type,
                        llvm::ArrayRef<int64_t> shape, Place place = {});

  unsigned getRank() const { return shape.size(); }
  int64_t getNumElements() const;

  /// The bytes that the elements lie in, relative to `data`: `begin` is never
  /// positive, and an empty array spans nothing. An array that a program has
  /// accepted or inferred is small enough for these not to overflow.
  using Span = layout::Span;
  Span getSpan() const;
};

} // namespace elemops

#endif // ELEMOPS_RUNTIME_ARRAY_H

//===- Library.h - The libraries that arrays come from --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_LIBRARY_H
#define ELEMOPS_PYTHON_NATIVE_LIBRARY_H

#include "DLPack.h"
#include "Support.h"

#include "ElemOps/Runtime/Device.h"

namespace elemops::python {

/// An array library other than NumPy. What is particular to one is written in
/// Python, in `_libraries.py`; this calls it, or DLPack's C exchange API where
/// the library has that.
class Library {
public:
  explicit Library(nb::object adapter);

  bool operator==(const Library &other) const {
    return adapter.is(other.adapter);
  }

  std::string getName() const;
  bool isImmutable() const { return immutable; }
  /// Whether the library has no stream for later work to be ordered on.
  bool needsFinishedResults() const { return synchronous; }

  /// Fills in `array`. Returns what must be held while it is in use, if
  /// anything.
  nb::object describe(nb::handle object, Array &array) const;

  /// A new array on the device of `like`, which is at `place`, with the type
  /// and shape of `array` and, if the library can, its strides.
  nb::object allocate(const Array &array, nb::handle like, Place place) const;

  Stream getCurrentStream(Place place) const;

  /// Tells the library that an array of the caller's has changed.
  void markWritten(nb::handle object) const;

private:
  nb::object adapter;
  /// Its attributes that warm calls use.
  nb::object empty, checkFloats, onWrite;
  /// Those of its `_libraries.Allocator`, if it has one.
  nb::object allocatedType, allocateOnHost, allocateOnGPU, getCurrentGPU;
  /// The library's, by `ElementType`, once needed. Guarded by the GIL.
  mutable std::array<nb::object, static_cast<size_t>(ElementType::F64) + 1>
      dtypes;
  const dlpack::ExchangeAPI *exchange = nullptr;
  bool immutable, synchronous;
};

/// What an argument is. Mirrored by `_native.Kind`.
enum class Kind : uint8_t {
  NumPyArray,
  NumPyScalar,
  LibraryArray,
  /// Python's scalars, which are run-time values.
  Bool,
  Int,
  Float,
  /// A tuple or list of further arguments.
  Sequence,
  /// Part of what a function is traced for, like a dtype.
  Static,
  /// A value inside a function that is being traced.
  Traced,
};

struct TypeInfo {
  Kind kind;
  /// Set for `Kind::LibraryArray`.
  const Library *library = nullptr;
};

/// Raises for a type that cannot be an argument. Asks Python once per type.
TypeInfo classify(nb::handle type);

} // namespace elemops::python

#endif // ELEMOPS_PYTHON_NATIVE_LIBRARY_H

//===- NumPy.h - NumPy's arrays and dtypes, through its C API -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_NUMPY_H
#define ELEMOPS_PYTHON_NATIVE_NUMPY_H

#include "Support.h"

#include "ElemOps/Runtime/Array.h"

namespace elemops::python::numpy {

/// Must come before any other use.
void initialize();

/// Both 128-bit types are 16-byte void items.
nb::handle getDType(ElementType type);
ElementType getElementType(nb::handle dtype);

/// Fills in `array` from an `ndarray`.
void describe(nb::handle object, Array &array);

/// Sets `array.strides` from strides in bytes.
void setByteStrides(Array &array, llvm::ArrayRef<int64_t> strides);

/// A rank-0 `ndarray` with a NumPy scalar's value.
nb::object fromScalar(nb::handle scalar);

/// Turns a rank-0 `ndarray` into a scalar, as ufuncs do with their results.
nb::object toScalarIfRankZero(nb::object object);

/// A new `ndarray` for the dense `array`, whose `data` this sets.
nb::object allocate(Array &array);

} // namespace elemops::python::numpy

#endif // ELEMOPS_PYTHON_NATIVE_NUMPY_H

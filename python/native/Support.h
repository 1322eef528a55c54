//===- Support.h - What the native module's files share -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_SUPPORT_H
#define ELEMOPS_PYTHON_NATIVE_SUPPORT_H

#include "ElemOps/Runtime/Array.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

#include <nanobind/nanobind.h>

namespace elemops::python {

namespace nb = nanobind;

template <typename... Args>
[[noreturn]] void raise(nb::handle type, const char *format, Args &&...args) {
  std::string message = llvm::formatv(format, std::forward<Args>(args)...);
  // A diagnostic may quote source that is not UTF-8.
  nb::object text = nb::steal(PyUnicode_DecodeUTF8(
      message.data(), static_cast<Py_ssize_t>(message.size()), "replace"));
  PyErr_SetObject(type.ptr(), text.ptr());
  throw nb::python_error();
}

/// Raises a failure as `elemops.Error`.
inline void check(llvm::Error error) {
  if (error)
    raise(nb::module_::import_("elemops._native").attr("Error"), "{0}",
          llvm::toString(std::move(error)));
}

template <typename T>
T check(llvm::Expected<T> value) {
  if (!value)
    check(value.takeError());
  return std::forward<T>(*value);
}

/// Owns what a function of Python's C API returned, or raises its error.
inline nb::object own(PyObject *object) {
  if (!object)
    throw nb::python_error();
  return nb::steal(object);
}

template <typename Range>
nb::tuple toTuple(const Range &range) {
  auto tuple = nb::steal<nb::tuple>(own(PyTuple_New(range.size())).release());
  for (auto [index, item] : llvm::enumerate(range))
    PyTuple_SetItem(tuple.ptr(), index, nb::cast(item).release().ptr());
  return tuple;
}

} // namespace elemops::python

#endif // ELEMOPS_PYTHON_NATIVE_SUPPORT_H

//===- Dispatcher.h - The base class of ElemOps' callables ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_DISPATCHER_H
#define ELEMOPS_PYTHON_NATIVE_DISPATCHER_H

#include "Support.h"

namespace elemops::python {

/// Makes the type `_native.Dispatcher`. Calling an instance looks up the
/// `Specialization` for the arguments and runs it, all without Python code. A
/// subclass supplies what is missing through `_specialize`, and handles traced
/// arguments in `_inline`.
///
/// The type is written against Python's C API because nanobind's classes have
/// no vectorcall, without which each call would build a tuple and a dict.
nb::object makeDispatcherType();

} // namespace elemops::python

#endif // ELEMOPS_PYTHON_NATIVE_DISPATCHER_H

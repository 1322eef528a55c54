//===- Scalars.h - Python's scalars as elements ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_SCALARS_H
#define ELEMOPS_PYTHON_NATIVE_SCALARS_H

#include "Support.h"

#include "ElemOps/Runtime/ElementType.h"

#include <optional>

namespace elemops::python {

/// Room for one element of any type, at its start.
using Element = unsigned __int128;

/// A `bool`, `int` or `float` as an element of `type`. Returns nothing if an
/// integer type cannot hold it.
std::optional<Element> toElement(nb::handle scalar, ElementType type);

} // namespace elemops::python

#endif // ELEMOPS_PYTHON_NATIVE_SCALARS_H

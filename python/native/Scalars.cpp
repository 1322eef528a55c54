//===- Scalars.cpp - Python's scalars as elements -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scalars.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace elemops;
using namespace elemops::python;
using llvm::APFloat;

static Element toFloat(nb::handle scalar, ElementType type) {
  double number = PyFloat_AsDouble(scalar.ptr());
  if (PyErr_Occurred())
    throw nb::python_error();
  APFloat value(number);
  bool losesInfo = false;
  value.convert(type == ElementType::F16    ? APFloat::IEEEhalf()
                : type == ElementType::BF16 ? APFloat::BFloat()
                : type == ElementType::F32  ? APFloat::IEEEsingle()
                                            : APFloat::IEEEdouble(),
                APFloat::rmNearestTiesToEven, &losesInfo);
  return value.bitcastToAPInt().getZExtValue();
}

/// For integers beyond `int64_t`.
static std::optional<Element> toWideInteger(nb::handle scalar,
                                            ElementType type) {
  try {
    auto bytes = nb::cast<nb::bytes>(scalar.attr("to_bytes")(
        getByteWidth(type), "little", nb::arg("signed") = isSigned(type)));
    Element element = 0;
    std::memcpy(&element, bytes.data(), bytes.size());
    return element;
  } catch (nb::python_error &error) {
    if (!error.matches(PyExc_OverflowError))
      throw;
    return std::nullopt;
  }
}

std::optional<Element> python::toElement(nb::handle scalar, ElementType type) {
  if (isFloat(type))
    return toFloat(scalar, type);

  int overflow = 0;
  int64_t value = PyLong_AsLongLongAndOverflow(scalar.ptr(), &overflow);
  if (overflow)
    return toWideInteger(scalar, type);
  if (value == -1 && PyErr_Occurred())
    throw nb::python_error();
  unsigned bits = type == ElementType::I1 ? 1 : 8 * getByteWidth(type);
  bool fits = isSigned(type) ? llvm::isIntN(bits, value)
                             : value >= 0 && llvm::isUIntN(bits, value);
  if (!fits)
    return std::nullopt;
  return static_cast<Element>(value);
}

//===- NumPy.cpp - NumPy's arrays and dtypes, through its C API -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NumPy.h"

#include "LargeResults.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>
#include <utility>

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

using namespace elemops;
using namespace elemops::python;

/// In the order of `ElementType`.
static constexpr const char *kDTypeNames[] = {
    "bool", "int8",    "int16",    "int32",   "int64",
    "V16",  "uint8",   "uint16",   "uint32",  "uint64",
    "V16",  "float16", "bfloat16", "float32", "float64"};
static PyObject *dtypes[std::size(kDTypeNames)];

static PyArray_Descr *asDescr(nb::handle dtype) {
  return reinterpret_cast<PyArray_Descr *>(dtype.ptr());
}

static PyArrayObject *asArray(nb::handle object) {
  return reinterpret_cast<PyArrayObject *>(object.ptr());
}

void numpy::initialize() {
  if (PyArray_ImportNumPyAPI() < 0)
    throw nb::python_error();
  nb::module_::import_("ml_dtypes"); // Registers bfloat16.
  nb::object makeDType = nb::module_::import_("numpy").attr("dtype");
  for (auto [name, dtype] : llvm::zip_equal(kDTypeNames, dtypes))
    dtype = makeDType(name).release().ptr();
}

nb::handle numpy::getDType(ElementType type) {
  return dtypes[static_cast<unsigned>(type)];
}

ElementType numpy::getElementType(nb::handle dtype) {
  // NumPy shares the objects of its own dtypes, so the first search finds most.
  PyObject **found = llvm::find(dtypes, dtype.ptr());
  if (found == std::end(dtypes))
    found = llvm::find_if(dtypes,
                          [&](nb::handle known) { return dtype.equal(known); });
  if (found == std::end(dtypes))
    raise(PyExc_TypeError, "ElemOps does not support {0}",
          nb::repr(dtype).c_str());
  return static_cast<ElementType>(found - dtypes);
}

void numpy::setByteStrides(Array &array, llvm::ArrayRef<int64_t> strides) {
  int64_t width = getByteWidth(array.type);
  unsigned shift = llvm::Log2_64(width);
  for (auto [extent, stride] : llvm::zip_equal(array.shape, strides)) {
    if (stride & (width - 1) && extent > 1)
      raise(PyExc_ValueError,
            "an array's stride of {0} bytes is not a multiple of its {1}-byte "
            "elements; copy it first",
            stride, width);
    array.strides.push_back(stride >> shift);
  }
}

void numpy::describe(nb::handle object, Array &array) {
  PyArrayObject *ndarray = asArray(object);
  size_t rank = PyArray_NDIM(ndarray);
  array.data = PyArray_DATA(ndarray);
  array.type =
      getElementType(reinterpret_cast<PyObject *>(PyArray_DESCR(ndarray)));
  array.readOnly = !PyArray_ISWRITEABLE(ndarray);
  for (int64_t extent : llvm::ArrayRef(PyArray_DIMS(ndarray), rank))
    array.shape.push_back(extent);
  setByteStrides(array, {PyArray_STRIDES(ndarray), rank});
}

nb::object numpy::fromScalar(nb::handle scalar) {
  return own(PyArray_FromScalar(scalar.ptr(), nullptr));
}

nb::object numpy::toScalarIfRankZero(nb::object object) {
  return own(PyArray_Return(asArray(object.release())));
}

static nb::handle getLargeResultHandler() {
  static PyDataMem_Handler handler = {
      "elemops",
      1,
      {nullptr, [](void *, size_t bytes) { return allocateLargeResult(bytes); },
       [](void *, size_t count, size_t bytes) { return calloc(count, bytes); },
       [](void *, void *data, size_t bytes) { return realloc(data, bytes); },
       [](void *, void *data, size_t) { freeLargeResult(data); }}};
  static nb::handle capsule = nb::capsule(&handler, "mem_handler").release();
  return capsule;
}

nb::object numpy::allocate(Array &array) {
  // A handler that the program has chosen stays in charge.
  nb::object previous;
  if (std::cmp_greater_equal(array.getNumElements() * getByteWidth(array.type),
                             kLargeResultBytes) &&
      own(PyDataMem_GetHandler()).is(PyDataMem_DefaultHandler))
    previous = own(PyDataMem_SetHandler(getLargeResultHandler().ptr()));
  llvm::scope_exit restore([&] {
    if (previous)
      Py_DecRef(PyDataMem_SetHandler(previous.ptr()));
  });

  Dims strides = array.strides;
  for (int64_t &stride : strides)
    stride *= getByteWidth(array.type);
  nb::object object = own(PyArray_NewFromDescr(
      &PyArray_Type, asDescr(getDType(array.type).inc_ref()),
      static_cast<int>(array.getRank()), array.shape.data(), strides.data(),
      /*data=*/nullptr, /*flags=*/0, /*obj=*/nullptr));
  array.data = PyArray_DATA(asArray(object));
  return object;
}

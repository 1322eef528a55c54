//===- Library.cpp - The libraries that arrays come from ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library.h"

#include "NumPy.h"

#include "ElemOps/CAPI/Interop.h"

#include "llvm/ADT/DenseMap.h"

#include <nanobind/stl/string.h>

using namespace elemops;
using namespace elemops::python;

template <typename T>
static const T *getContents(nb::handle capsule, const char *name) {
  void *contents = PyCapsule_GetPointer(capsule.ptr(), name);
  if (!contents)
    throw nb::python_error();
  return static_cast<const T *>(contents);
}

Library::Library(nb::object object)
    : adapter(std::move(object)), empty(adapter.attr("empty")),
      checkFloats(adapter.attr("check_floats")),
      onWrite(adapter.attr("on_write")),
      immutable(nb::cast<bool>(adapter.attr("immutable"))),
      synchronous(nb::cast<bool>(adapter.attr("synchronous"))) {
  if (nb::object allocator = adapter.attr("allocator"); !allocator.is_none()) {
    allocatedType = allocator.attr("array_type");
    allocateOnHost = allocator.attr("on_host");
    allocateOnGPU = allocator.attr("on_current_gpu");
    getCurrentGPU = allocator.attr("get_current_gpu");
  }
  nb::object capsule = adapter.attr("exchange_api");
  if (capsule.is_none())
    return;
  exchange = getContents<dlpack::ExchangeAPI>(capsule, "dlpack_exchange_api");
  while (exchange && exchange->version.major != dlpack::kMajorVersion)
    exchange = exchange->previous;
}

std::string Library::getName() const {
  return nb::cast<std::string>(adapter.attr("name"));
}

static void describeTensor(const ElemOpsTensor &tensor, Array &array) {
  if (llvm::Error error = fromDLPack(tensor, array))
    raise(fromDLPack(tensor.dtype) ? PyExc_ValueError : PyExc_TypeError, "{0}",
          llvm::toString(std::move(error)));
}

/// The capsule is left unconsumed, so it keeps the memory until it dies.
static void describeCapsule(nb::handle capsule, Array &array) {
  if (PyCapsule_IsValid(capsule.ptr(), "dltensor"))
    return describeTensor(*getContents<ElemOpsTensor>(capsule, "dltensor"),
                          array);
  using dlpack::VersionedTensor;
  const auto *managed =
      getContents<VersionedTensor>(capsule, "dltensor_versioned");
  if (managed->version.major != dlpack::kMajorVersion)
    raise(PyExc_BufferError, "DLPack {0} is not supported",
          managed->version.major);
  describeTensor(managed->tensor, array);
  // What is written to a copy would be lost.
  array.readOnly =
      managed->flags & (VersionedTensor::kReadOnly | VersionedTensor::kCopied);
}

/// Reads a `_libraries.CudaView`.
static void describeCudaView(nb::handle view, Array &array) {
  auto getDims = [](nb::handle numbers) {
    Dims dims;
    for (nb::handle number : numbers)
      dims.push_back(nb::cast<int64_t>(number));
    return dims;
  };
  array.data = PyLong_AsVoidPtr(view.attr("address").ptr());
  array.type = numpy::getElementType(view.attr("dtype"));
  array.shape = getDims(view.attr("shape"));
  numpy::setByteStrides(array, getDims(view.attr("byte_strides")));
  array.place = {Place::CUDA, nb::cast<int>(view.attr("ordinal"))};
}

nb::object Library::describe(nb::handle object, Array &array) const {
  if (exchange && exchange->describe) {
    ElemOpsTensor tensor;
    if (exchange->describe(object.ptr(), &tensor)) {
      nb::python_error cause;
      nb::raise_from(cause, PyExc_TypeError,
                     "an array of %s is not strided memory on a CPU or a GPU; "
                     "it may be sparse, nested, or inside a transformation",
                     getName().c_str());
    }
    describeTensor(tensor, array);
    if (isFloat(array.type))
      checkFloats(object);
    return {};
  }
  nb::object exported = adapter.attr("export")(object);
  if (nb::isinstance<nb::tuple>(exported))
    describeCudaView(exported, array);
  else
    describeCapsule(exported, array);
  array.readOnly |= immutable;
  return exported;
}

nb::object Library::allocate(const Array &array, nb::handle like,
                             Place place) const {
  nb::handle dtype = numpy::getDType(array.type);
  nb::object shape = toTuple(array.shape), strides = toTuple(array.strides);
  bool isOnHost = place.kind == Place::Host;
  if (!like.type().is(allocatedType) ||
      (!isOnHost && nb::cast<int>(getCurrentGPU()) != place.ordinal))
    return empty(like, dtype, shape, strides);
  nb::object &converted = dtypes[static_cast<unsigned>(array.type)];
  if (!converted)
    converted = adapter.attr("allocator").attr("get_dtype")(dtype);
  return (isOnHost ? allocateOnHost : allocateOnGPU)(shape, strides, converted);
}

Stream Library::getCurrentStream(Place place) const {
  if (place.kind != Place::CUDA)
    return nullptr;
  if (!exchange)
    return PyLong_AsVoidPtr(
        adapter.attr("current_stream")(place.ordinal).ptr());
  Stream stream = nullptr;
  if (exchange->getCurrentStream(ElemOpsDeviceCUDA, place.ordinal, &stream))
    throw nb::python_error();
  return stream;
}

void Library::markWritten(nb::handle object) const {
  if (!onWrite.is_none())
    onWrite(nb::make_tuple(object));
}

TypeInfo python::classify(nb::handle type) {
  // Guarded by the GIL. Types and libraries are kept for good: a type's address
  // is never reused, and nothing is released after Python has shut down.
  static auto &known = *new llvm::DenseMap<PyObject *, TypeInfo>;
  if (auto found = known.find(type.ptr()); found != known.end())
    return found->second;

  nb::object answer =
      nb::module_::import_("elemops._libraries").attr("classify")(type);
  TypeInfo info = nb::isinstance<Kind>(answer)
                      ? TypeInfo{nb::cast<Kind>(answer)}
                      : TypeInfo{Kind::LibraryArray, new Library(answer)};
  known[type.inc_ref().ptr()] = info;
  return info;
}

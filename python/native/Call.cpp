//===- Call.cpp - One call from Python ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"

#include "GIL.h"
#include "NumPy.h"

#include "ElemOps/CAPI/Interop.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"

using namespace elemops;
using namespace elemops::python;

static bool isArray(Kind kind) {
  return kind == Kind::NumPyArray || kind == Kind::NumPyScalar ||
         kind == Kind::LibraryArray;
}

//===----------------------------------------------------------------------===//
// Gathering the arguments
//===----------------------------------------------------------------------===//

/// In the key, where they cannot be taken for a `Kind`.
constexpr char kKeywordMark = 'k', kOutMark = 'o';

void Call::addToKey(uint32_t number) {
  key.append(llvm::StringRef(reinterpret_cast<char *>(&number), sizeof number));
}

void Call::addStatic(nb::handle value) {
  PyObject *number = PyDict_GetItemWithError(statics.ptr(), value.ptr());
  if (number)
    return addToKey(nb::cast<uint32_t>(nb::handle(number)));
  if (PyErr_Occurred())
    throw nb::python_error();
  addToKey(
      nb::cast<uint32_t>(statics.attr("setdefault")(value, nb::len(statics))));
}

void Call::addSequence(nb::handle sequence) {
  if (Py_EnterRecursiveCall(" in the arguments of an ElemOps function"))
    throw nb::python_error();
  llvm::scope_exit leave([] { Py_LeaveRecursiveCall(); });

  // Another thread could change a list while the GIL is released.
  nb::tuple items(sequence);
  owners.push_back(items);
  addStatic(sequence.type());
  addToKey(items.size());
  for (nb::handle item : items)
    addArgument(item);
}

void Call::addArray(nb::handle object, TypeInfo info) {
  Array &array = arrays.emplace_back();
  libraryObjects.push_back(info.library ? object : nb::handle());
  if (info.kind == Kind::NumPyArray) {
    numpy::describe(object, array);
  } else if (info.kind == Kind::NumPyScalar) {
    numpy::describe(owners.emplace_back(numpy::fromScalar(object)), array);
    array.readOnly = true;
  } else {
    if (library && *library != *info.library)
      raise(PyExc_TypeError, "cannot mix {0} and {1} arrays in one call",
            library->getName(), info.library->getName());
    if (nb::object owner = info.library->describe(object, array))
      owners.push_back(std::move(owner));
    library = info.library;
  }
  if (array.getRank() > kMaxRank)
    raise(PyExc_ValueError, "an array has rank {0}, above the limit of {1}",
          array.getRank(), kMaxRank);
  key.push_back(static_cast<char>(array.type));
  key.push_back(static_cast<char>(array.getRank()));
}

void Call::addArgument(nb::handle argument) {
  TypeInfo info = classify(argument.type());
  key.push_back(
      static_cast<char>(isArray(info.kind) ? Kind::NumPyArray : info.kind));
  if (info.kind == Kind::Sequence)
    return addSequence(argument);

  leaves.push_back(argument);
  if (isArray(info.kind))
    addArray(argument, info);
  else if (info.kind == Kind::Static)
    addStatic(argument);
  else if (info.kind == Kind::Traced)
    traced = true;
}

void Call::addKeyword(nb::handle name, nb::handle argument) {
  key.push_back(kKeywordMark);
  addStatic(name);
  addArgument(argument);
}

void Call::addOut(nb::handle out) {
  key.push_back(kOutMark);
  size_t numInputs = arrays.size();
  addArgument(out);
  for (const Array &array : llvm::drop_begin(arrays, numInputs)) {
    if (!array.readOnly)
      continue;
    if (library && library->isImmutable())
      raise(PyExc_TypeError, "{0} arrays are immutable, so out= is refused",
            library->getName());
    raise(PyExc_ValueError, "the array given as out= is read-only");
  }
}

nb::list Call::describeLeaves() const {
  nb::list descriptions;
  const Array *array = arrays.begin();
  for (nb::handle leaf : leaves) {
    if (!isArray(classify(leaf.type()).kind)) {
      descriptions.append(nb::none());
      continue;
    }
    descriptions.append(
        nb::make_tuple(numpy::getDType(array->type), toTuple(array->shape)));
    ++array;
  }
  return descriptions;
}

bool Call::bind(const Specialization &specialization) {
  const Signature &signature = specialization.program->getSignature();
  nb::object derived;
  if (!specialization.derive.is_none())
    derived = specialization.derive(toTuple(leaves));

  scalars.clear();
  for (auto [position, index] : specialization.scalars) {
    std::optional<Element> element =
        toElement(derived ? nb::handle(derived[index]) : leaves[index],
                  signature.arguments[position].type);
    if (!element)
      return false;
    scalars.push_back(*element);
  }
  for (auto [position, element] : llvm::zip_equal(
           llvm::make_first_range(specialization.scalars), scalars)) {
    arrays.insert(arrays.begin() + position,
                  Array{&element, signature.arguments[position].type});
    libraryObjects.insert(libraryObjects.begin() + position, nb::handle());
  }

  // NumPy's void items say nothing of their sign.
  for (auto [array, parameter] :
       llvm::zip(arrays, llvm::concat<const Parameter>(signature.arguments,
                                                       signature.results)))
    if (array.type == ElementType::I128 && parameter.type == ElementType::UI128)
      array.type = ElementType::UI128;
  return true;
}

//===----------------------------------------------------------------------===//
// Making the call
//===----------------------------------------------------------------------===//

/// Only a library's arrays can be on a GPU, so there is one.
nb::handle Call::findModel(Place place) const {
  nb::handle model;
  for (auto [object, array] : llvm::zip_first(libraryObjects, arrays))
    if (object && array.place == place &&
        (!model || (!object.type().is(model.type()) &&
                    nb::isinstance(object, model.type()))))
      model = object;
  return model;
}

void Call::allocateResults(const Specialization &specialization, Place place) {
  const Signature &signature = specialization.program->getSignature();
  if (signature.results.empty() || arrays.size() > signature.arguments.size())
    return;

  auto layouts = specialization.program->inferResults(arrays);
  if (!layouts)
    return check(layouts.takeError());
  for (unsigned index : specialization.rowMajorResults) {
    Array &result = (*layouts)[index];
    result = Array::rowMajor(nullptr, result.type, result.shape);
  }
  for (Array &result : *layouts) {
    if (!library) {
      results.push_back(numpy::allocate(result));
      arrays.push_back(std::move(result));
      continue;
    }
    results.push_back(library->allocate(result, findModel(place), place));
    Array &allocated = arrays.emplace_back();
    owners.push_back(library->describe(results.back(), allocated));
    allocated.readOnly = false; // Nobody has seen it yet.
  }
}

void Call::markOutputs(const Signature &signature) const {
  for (auto [index, object] : llvm::enumerate(libraryObjects))
    if (object && (index >= signature.arguments.size() ||
                   signature.arguments[index].isStored))
      library->markWritten(object);
}

nb::object Call::assemble(nb::handle returned) const {
  if (returned.is_none())
    return nb::none();
  if (PyLong_CheckExact(returned.ptr())) {
    auto index = nb::cast<int>(returned);
    if (index < 0)
      return nb::borrow(leaves[~index]);
    return library ? results[index] : numpy::toScalarIfRankZero(results[index]);
  }
  nb::list items;
  for (nb::handle item : returned)
    items.append(assemble(item));
  if (PyTuple_CheckExact(returned.ptr()))
    return nb::tuple(items);
  // A named tuple, or a list.
  return nb::getattr(returned, "_make", returned.type())(items);
}

nb::object Call::run(const Specialization &specialization) {
  const Program &program = *specialization.program;
  Place place = selectPlace(arrays);
  allocateResults(specialization, place);
  Stream stream = library ? library->getCurrentStream(place) : nullptr;

  check([&]() -> llvm::Error {
    // Even a call on small arrays may have a kernel to compile.
    ReleasedGIL released;
    llvm::Expected<Device &> device = getDevice(place);
    if (!device)
      return device.takeError();
    llvm::ArrayRef<Array> all = arrays;
    size_t numArguments = program.getSignature().arguments.size();
    if (llvm::Error error = program.call(*device, all.take_front(numArguments),
                                         all.drop_front(numArguments), stream))
      return error;
    if (library && library->needsFinishedResults())
      return device->synchronize(stream);
    return llvm::Error::success();
  }());
  markOutputs(program.getSignature());
  return assemble(specialization.returned);
}

std::string Call::list(const Specialization &specialization, Listing listing) {
  const Program &program = *specialization.program;
  Place place = selectPlace(arrays);
  allocateResults(specialization, place);

  return check([&]() -> llvm::Expected<std::string> {
    ReleasedGIL released;
    llvm::Expected<Device &> device =
        listing == Listing::Assembly ? Device::get(DeviceKind::CPU)
        : listing == Listing::PTX && place.kind == Place::Host
            ? Device::get(DeviceKind::CUDASim)
            : getDevice(place);
    if (!device)
      return device.takeError();
    llvm::ArrayRef<Array> all = arrays;
    size_t numArguments = program.getSignature().arguments.size();
    auto show = listing == Listing::Plan ? &Program::explain : &Program::emit;
    return (program.*show)(*device, all.take_front(numArguments),
                           all.drop_front(numArguments));
  }());
}

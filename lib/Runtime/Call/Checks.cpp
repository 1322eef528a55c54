//===- Checks.cpp - Whether arrays suit a signature -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/Checks.h"

using namespace elemops;

std::string CallArrays::getName(size_t index) const {
  if (index < arguments.size())
    return "argument " + std::to_string(index);
  return "result " + std::to_string(index - arguments.size());
}

static bool matches(int64_t declared, int64_t actual) {
  return declared == kDynamic || declared == actual;
}

static bool hasBoundedSpan(const Array &array, int64_t elementBytes) {
  // At most 16 terms are added, and each is below 2^60.
  uint64_t span = 1;
  for (auto [size, stride] : llvm::zip(array.shape, array.strides))
    span += std::min<uint64_t>(llvm::SaturatingMultiply<uint64_t>(
                                   size - 1, llvm::AbsoluteValue(stride)),
                               kMaxBytes);
  return span <= static_cast<uint64_t>(kMaxBytes) >>
         llvm::Log2_64(elementBytes);
}

static Error checkLayout(const Parameter &parameter, const Array &array) {
  int64_t denseStride = 1;
  for (unsigned axis = array.getRank(); axis-- > 0;) {
    int64_t declared =
        parameter.isRowMajor ? denseStride : parameter.strides[axis];
    // No element depends on the stride of a unit axis.
    if (array.shape[axis] > 1 && !matches(declared, array.strides[axis]))
      return makeError("has strides {0}, but its memref type asks for {1}",
                       formatDims(array.strides),
                       parameter.isRowMajor ? "dense row-major ones"
                                            : formatDims(parameter.strides));
    denseStride *= array.shape[axis];
  }
  return Error::success();
}

/// Its messages complete a sentence about the array.
static Error checkArray(const Parameter &parameter, const Array &array) {
  if (array.type != parameter.type)
    return makeError("has element type {0}, but the function declares {1}",
                     getName(array.type), getName(parameter.type));
  if (!llvm::equal(parameter.shape, array.shape, matches))
    return makeError("has shape {0}, but the function declares {1}",
                     formatDims(array.shape), formatDims(parameter.shape));
  if (array.strides.size() != array.shape.size())
    return makeError("has {0} extents but {1} strides", array.shape.size(),
                     array.strides.size());
  if (llvm::any_of(array.shape, [](int64_t size) { return size < 0; }))
    return makeError("has a negative extent: {0}", formatDims(array.shape));
  if (llvm::is_contained(array.shape, 0))
    return Error::success();

  int64_t elementBytes = getByteWidth(array.type);
  if (!getDenseBytes(array.shape, elementBytes) ||
      !hasBoundedSpan(array, elementBytes))
    return makeError("is too large to address: shape {0}, strides {1}",
                     formatDims(array.shape), formatDims(array.strides));
  if ((toAddress(array.data) & (elementBytes - 1)) != 0)
    return makeError("is at {0}, which is not aligned to its {1}-byte elements",
                     array.data, elementBytes);
  return parameter.isMemRef ? checkLayout(parameter, array) : Error::success();
}

static Error checkArrays(ArrayRef<Parameter> parameters, ArrayRef<Array> arrays,
                         StringRef role) {
  if (arrays.size() != parameters.size())
    return makeError("the function has {0} {1}{2}, but was given {3}",
                     parameters.size(), role, parameters.size() == 1 ? "" : "s",
                     arrays.size());
  for (auto [index, parameter, array] : llvm::enumerate(parameters, arrays))
    if (Error error = checkArray(parameter, array))
      return makeError("{0} {1} {2}", role, index, toString(std::move(error)));
  return Error::success();
}

Error elemops::checkArguments(const Signature &signature,
                              ArrayRef<Array> arguments) {
  return checkArrays(signature.arguments, arguments, "argument");
}

Error elemops::checkResults(const Signature &signature,
                            ArrayRef<Array> results) {
  return checkArrays(signature.results, results, "result");
}

static std::string describe(Place place) {
  switch (place.kind) {
  case Place::Host:
    return "the host";
  case Place::CUDA:
    return "CUDA device " + std::to_string(place.ordinal);
  case Place::Simulated:
    return "the simulated GPU";
  }
  llvm_unreachable("unknown place");
}

Error elemops::checkPlaces(const Signature &signature, CallArrays arrays,
                           const Device &device) {
  for (size_t index = 0; index < arrays.size(); ++index) {
    const Array &array = arrays[index];
    if (!array.data && !llvm::is_contained(array.shape, 0))
      return makeError("{0} has elements, but its data is null",
                       arrays.getName(index));
    if (array.place != device.getPlace() &&
        (!isHostScalar(array) || isOutput(signature, index)))
      return makeError("{0} is on {1}, but the call runs on {2}",
                       arrays.getName(index), describe(array.place),
                       describe(device.getPlace()));
  }
  return Error::success();
}

static StringRef describe(layout::Overlap overlap) {
  return overlap == layout::Overlap::Yes ? "overlaps"
                                         : "has strides so irregular that it "
                                           "may overlap";
}

Error elemops::checkOutputs(const Signature &signature, CallArrays arrays) {
  for (size_t index = 0; index < arrays.size(); ++index) {
    if (!isOutput(signature, index))
      continue;
    if (arrays[index].readOnly)
      return makeError("{0} is an output, but is read-only",
                       arrays.getName(index));
    layout::Footprint output = getFootprint(arrays[index]);
    if (auto overlap = findSelfOverlap(output); overlap != layout::Overlap::No)
      return makeError("{0} is an output, but {1} itself",
                       arrays.getName(index), describe(overlap));
    for (size_t other = 0; other < index; ++other) {
      if (!isOutput(signature, other))
        continue;
      auto overlap = findOverlap(output, getFootprint(arrays[other]));
      if (overlap != layout::Overlap::No)
        return makeError("{0} {1} {2}, and both are outputs",
                         arrays.getName(index), describe(overlap),
                         arrays.getName(other));
    }
  }
  return Error::success();
}

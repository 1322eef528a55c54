//===- Call.cpp - A program, and its arrays on a device -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace elemops;
using namespace elemops::runner;

static Error inArray(StringRef role, size_t index, Error error) {
  return createStringError(role + " " + Twine(index) + ": " +
                           toString(std::move(error)));
}

Expected<Call> Call::prepare(const Program &program, Device &device,
                             ArrayRef<Input> inputs, Inputs policy) {
  Call call(program, device, inputs);
  std::vector<OwnedArray> stored;
  for (const auto &[index, input, parameter] :
       enumerate(inputs, program.getSignature().arguments)) {
    OwnedArray argument = input.array;
    if ((argument.place != device.getPlace() && !input.isHostScalar) ||
        (parameter.isStored && policy == Inputs::Preserve))
      if (Error error = allocateLike(input.array, device, getOffset(parameter))
                            .moveInto(argument))
        return inArray("argument", index, std::move(error));
    call.arguments.push_back(argument);
    call.argumentStorage.push_back(argument.storage);
    if (parameter.isStored)
      stored.push_back(argument);
  }

  Expected<SmallVector<Array, 2>> layouts =
      program.inferResults(call.arguments);
  if (!layouts)
    return layouts.takeError();
  for (auto [index, layout] : enumerate(*layouts)) {
    Expected<OwnedArray> result = allocateLike(layout, device);
    if (!result)
      return inArray("result", index, result.takeError());
    call.results.push_back(*result);
    call.outputs.push_back(*result);
  }
  append_range(call.outputs, stored);
  return call;
}

Error Call::run() const {
  for (const auto &[index, input, argument] : enumerate(inputs, arguments))
    if (argument.data != input.array.data)
      if (Error error =
              device.upload(getSpanBegin(argument), getSpanBegin(input.array),
                            argument.getSpan().size()))
        return inArray("argument", index, std::move(error));
  if (Error error = launch())
    return error;
  return device.synchronize();
}

Expected<std::vector<OwnedArray>> Call::getOutputs() const {
  if (device.getPlace().kind == Place::Host)
    return outputs;
  std::vector<OwnedArray> copies(outputs.size());
  for (auto [index, output, copy] : enumerate(outputs, copies)) {
    if (Error error = allocateLike(output, getHost()).moveInto(copy))
      return inArray("output", index, std::move(error));
    if (Error error = device.download(getSpanBegin(copy), getSpanBegin(output),
                                      output.getSpan().size()))
      return inArray("output", index, std::move(error));
  }
  return copies;
}

//===- Call.cpp - One call of a function on a device ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/Call.h"

#include "Call/Results.h"
#include "ElemOps/Layout/Explain.h"

using namespace elemops;

Call &Call::getForThisThread() {
  static thread_local Call call;
  return call;
}

Error Call::make(Function &function, Device &device, CallArrays arrays,
                 Stream stream) {
  CallKey key(function, &device, arrays);
  std::shared_ptr<const Variant> variant;
  if (RepeatableCall *known =
          recentLaunches.find(key, [&](RepeatableCall &call) {
            variant = call.moveTo(arrays);
            return variant != nullptr;
          }))
    return known->launch.start(variant->relauncher, *variant->executable,
                               stream);
  if (Error error = prepare(function, device, arrays))
    return error;
  return run(stream, key);
}

Expected<SmallVector<Array, 2>> Call::inferResults(Function &function,
                                                   ArrayRef<Array> arguments) {
  CallKey key(function, /*device=*/nullptr, {arguments, {}});
  if (auto *known = recentResults.find(key, [](auto &) { return true; }))
    return *known;
  if (Error error = checkArguments(function.signature, arguments))
    return error;
  auto results = elemops::inferResults(function, arguments, schedule);
  if (auto *entry = results ? recentResults.add(key) : nullptr)
    *entry = *results;
  return results;
}

Error Call::prepare(Function &function, Device &device, CallArrays arrays) {
  this->function = &function;
  this->device = &device;
  this->backend = device.getBackend();
  this->arrays = arrays;

  const Signature &signature = function.signature;
  if (Error error = checkArguments(signature, arrays.arguments))
    return error;
  if (Error error = checkResults(signature, arrays.results))
    return error;
  bool isGPU = backend && backend->target.planTarget.isGPU();
  if (Error error = schedule.build(function, arrays, isGPU))
    return error;
  if (Error error = checkResultShapes(schedule, arrays.results))
    return error;
  if (Error error = schedule.checkBounds(arrays))
    return error;
  if (backend)
    schedule.protectArguments(function, arrays);
  return Error::success();
}

layout::Plan Call::plan(const Launch &launch) {
  return bound.plan(schedule, launch, backend->target.planTarget);
}

Error Call::start(const Launch &launch, Stream stream, const CallKey &key) {
  layout::Plan chosen = plan(launch);
  bound.bind(schedule, launch);
  std::shared_ptr<const Variant> variant;
  if (Error error =
          launch.kernel
              ->getVariant(*backend, chosen, bound.getMovableArguments())
              .moveInto(variant))
    return error;
  if (Error error =
          bound.start(variant->launcher, *variant->executable, stream))
    return error;
  if (schedule.launches.size() == 1 && schedule.snapshots.empty() &&
      !temporaries)
    if (RepeatableCall *entry = recentLaunches.add(key))
      entry->record(arrays, bound, variant);
  return Error::success();
}

Error Call::placeBuffers(Stream stream) {
  Expected<int64_t> constants = function->getConstants(*device);
  if (!constants)
    return constants.takeError();
  Expected<int64_t> bytes = packer.pack(schedule);
  if (!bytes)
    return bytes.takeError();
  if (*bytes > 0)
    if (Error error =
            backend->allocateTemporary(*bytes, stream).moveInto(temporaries))
      return error;
  for (Storage &buffer : schedule.buffers) {
    if (buffer.kind == Storage::Constant)
      buffer.base += *constants;
    if (buffer.kind == Storage::Temporary)
      buffer.base += toAddress(temporaries);
  }
  return Error::success();
}

Error Call::run(Stream stream, const CallKey &key) {
  if (Error error = checkPlaces(function->signature, arrays, *device))
    return error;
  if (Error error = checkOutputs(function->signature, arrays))
    return error;
  if (!backend)
    return function->interpret(arrays.arguments, arrays.results);

  auto startAll = [&]() -> Error {
    if (Error error = placeBuffers(stream))
      return error;
    for (const Launch &launch : getAllLaunches())
      if (Error error = start(launch, stream, key))
        return error;
    return Error::success();
  };
  Error error = startAll();
  if (!temporaries)
    return error;
  return joinErrors(
      std::move(error),
      backend->freeTemporary(std::exchange(temporaries, nullptr), stream));
}

std::string Call::getBufferName(int64_t buffer) const {
  switch (schedule.buffers[buffer].kind) {
  case Storage::Constant:
    return "constant";
  case Storage::Temporary:
    return "temporary";
  default:
    return arrays.getName(buffer);
  }
}

std::vector<Access> Call::listAccesses() {
  std::vector<Access> accesses;
  for (const Launch &launch : schedule.launches) {
    for (unsigned i = 0; i < launch.kernel->operandBytes.size(); ++i) {
      size_t array = schedule.getOperand(launch, i).buffer();
      if (array >= arrays.size())
        continue;
      layout::Footprint view = schedule.getFootprint(launch, i);
      accesses.push_back(
          {array,
           i >= launch.kernel->numInputs,
           {toPointer(view.address), arrays[array].type, Dims(view.sizes),
            Dims(view.strides), arrays[array].place}});
    }
    schedule.forEachCapture(
        launch, [&](ArrayRef<int64_t> capture, bool isBuffer) {
          if (size_t array = capture.front(); isBuffer && array < arrays.size())
            accesses.push_back({array, /*isWrite=*/false, arrays[array]});
        });
  }
  return accesses;
}

std::string Call::explain() {
  size_t count = schedule.snapshots.size() + schedule.launches.size();
  if (count == 0)
    return "no launch: there is nothing to write\n";

  std::string text;
  llvm::raw_string_ostream os(text);
  size_t number = 0;
  for (const Launch &launch : getAllLaunches()) {
    SmallVector<std::string> names;
    for (unsigned i = 0; i < launch.kernel->operandBytes.size(); ++i)
      names.push_back(getBufferName(schedule.getOperand(launch, i).buffer()));
    for (unsigned axis : launch.kernel->indexedAxes)
      names.push_back("index " + std::to_string(axis));

    os << "launch " << ++number << " of " << count;
    if (number <= schedule.snapshots.size())
      os << ": a copy of " << names.front()
         << ", which cannot be read in place";
    layout::Plan chosen = plan(launch);
    os << '\n'
       << StringRef(layout::explain(bound.nest, chosen, names)).rtrim() << '\n';
  }
  return text;
}

Expected<std::string> Call::emit() {
  std::string text;
  for (const Launch &launch : getAllLaunches()) {
    Expected<std::string> code = launch.kernel->emit(*backend, plan(launch));
    if (!code)
      return code.takeError();
    text += *code;
  }
  return text;
}

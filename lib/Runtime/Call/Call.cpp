//===- Call.cpp - One call of a function on a device ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/Call.h"

#include "Call/Results.h"
#include "ElemOps/Layout/Explain.h"
#include "ElemOps/Layout/Planner.h"

#include <cstring>

using namespace elemops;
using layout::Role;

Call &Call::getForThisThread() {
  static thread_local Call call;
  return call;
}

Error Call::make(Function &function, Device &device, CallArrays arrays,
                 Stream stream) {
  RecentCalls::Key key(function, device, arrays,
                       device.getKind() == DeviceKind::CUDA);
  if (auto [variant, values] = recent.find(key); variant)
    return variant->executable->launch({values, nest, {}, stream});
  if (Error error = prepare(function, device, arrays))
    return error;
  return run(stream, key);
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
  const Kernel &kernel = *launch.kernel;
  ArrayRef<int64_t> sizes = schedule.getSizes(launch);
  nest.sizes.assign(sizes.begin(), sizes.end());
  nest.bodySize = kernel.bodySize;
  nest.operands.resize(kernel.operandBytes.size() + kernel.indexedAxes.size());

  layout::Operand *operand = nest.operands.begin();
  for (unsigned i = 0; i < kernel.operandBytes.size(); ++i, ++operand) {
    layout::Footprint array = schedule.getFootprint(launch, i);
    operand->role = i < kernel.numInputs ? Role::Input : Role::Output;
    operand->elementBytes = array.elementBytes;
    operand->address = array.address;
    operand->strides.assign(array.strides.begin(), array.strides.end());
    if (schedule.buffers[schedule.getOperand(launch, i).buffer()].kind ==
        Storage::Immediate) {
      operand->role = Role::Immediate;
      llvm::fill(operand->strides, 0);
    }
  }
  for (unsigned axis : kernel.indexedAxes) {
    *operand = {Role::Index, 1, 0, layout::PerAxis(launch.rank, 0)};
    operand++->strides[axis] = 1;
  }
  return layout::makePlan(nest, backend->target.planTarget);
}

/// In the order that `specializeKernel` documents.
void Call::pushLauncherArguments(const Launch &launch) {
  SmallVector<int64_t, 0> &arguments = frame.registers;
  arguments.clear();
  for (const layout::Operand &operand : nest.operands) {
    if (operand.role == Role::Immediate) {
      std::array<int64_t, 2> bits{};
      std::memcpy(bits.data(), toPointer(operand.address),
                  operand.elementBytes);
      arguments.append(bits.begin(),
                       bits.begin() + (operand.elementBytes > 8 ? 2 : 1));
      continue;
    }
    if (operand.role == Role::Index) {
      arguments.push_back(operand.address);
    } else {
      int64_t base = layout::getSpan({operand.address, operand.elementBytes,
                                      nest.sizes, operand.strides})
                         .begin;
      arguments.append(
          {base, base,
           (operand.address - base) >> llvm::Log2_64(operand.elementBytes)});
      arguments.append(nest.sizes);
    }
    arguments.append(operand.strides);
  }

  gathered.clear();
  schedule.forEachCapture(
      launch, [&](ArrayRef<int64_t> capture, bool isBuffer) {
        if (isBuffer) {
          const Storage &buffer = schedule.buffers[capture.front()];
          arguments.append({buffer.base, buffer.base});
          gathered.push_back(buffer.getBytes());
        }
        llvm::append_range(arguments, capture.drop_front(isBuffer ? 2 : 0));
      });
}

Error Call::start(const Launch &launch, Stream stream,
                  const RecentCalls::Key *key) {
  auto variant = launch.kernel->getVariant(*backend, plan(launch));
  if (!variant)
    return variant.takeError();
  pushLauncherArguments(launch);
  bool isFirst = true;
  return (*variant)->launcher.run(frame, [&](Opcode, unsigned,
                                             MutableArrayRef<int64_t> values) {
    // A launcher that starts its kernel twice is forgotten again.
    if (key)
      recent.remember(*key, std::exchange(isFirst, false) ? *variant : nullptr,
                      values);
    return (*variant)->executable->launch({values, nest, gathered, stream});
  });
}

Error Call::placeBuffers(Stream stream) {
  Expected<int64_t> constants = function->getConstants(*device);
  if (!constants)
    return constants.takeError();
  for (Storage &buffer : schedule.buffers) {
    if (buffer.kind == Storage::Constant)
      buffer.base += *constants;
    if (buffer.kind != Storage::Temporary || buffer.extent.size() == 0)
      continue;
    Expected<void *> data =
        backend->allocateTemporary(buffer.extent.size(), stream);
    if (!data)
      return data.takeError();
    temporaries.push_back(*data);
    buffer.base = toAddress(*data) - buffer.extent.begin;
  }
  return Error::success();
}

Error Call::freeTemporaries(Stream stream) {
  Error error = Error::success();
  while (!temporaries.empty())
    error =
        joinErrors(std::move(error),
                   backend->freeTemporary(temporaries.pop_back_val(), stream));
  return error;
}

Error Call::run(Stream stream, const RecentCalls::Key &key) {
  if (Error error = checkPlaces(function->signature, arrays, *device))
    return error;
  if (Error error = checkOutputs(function->signature, arrays))
    return error;
  if (!backend)
    return function->interpret(arrays.arguments, arrays.results);

  auto startAll = [&]() -> Error {
    if (Error error = placeBuffers(stream))
      return error;
    // Only the simulator needs the nest, which is not remembered.
    bool canRepeat = schedule.launches.size() == 1 && temporaries.empty() &&
                     device->getKind() != DeviceKind::CUDASim;
    for (const Launch &launch : getAllLaunches())
      if (Error error = start(launch, stream, canRepeat ? &key : nullptr))
        return error;
    return Error::success();
  };
  Error error = startAll();
  return joinErrors(std::move(error), freeTemporaries(stream));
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
       << StringRef(layout::explain(nest, chosen, names)).rtrim() << '\n';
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

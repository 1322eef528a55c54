//===- Program.cpp - Compile once, call on any layout ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Runtime/Program.h"

#include "Call/Call.h"

using namespace elemops;

Expected<Program> Program::compile(llvm::MemoryBufferRef source,
                                   StringRef entry) {
  auto function = Function::compile(source, entry);
  if (!function)
    return function.takeError();
  return Program(std::move(*function));
}

Program::Program(std::unique_ptr<Function> function)
    : function(std::move(function)) {}
Program::Program(Program &&) noexcept = default;
Program &Program::operator=(Program &&) noexcept = default;
Program::~Program() = default;

StringRef Program::getName() const { return function->name; }

const Signature &Program::getSignature() const { return function->signature; }

Expected<SmallVector<Array, 2>>
Program::inferResults(ArrayRef<Array> arguments) const {
  return Call::getForThisThread().inferResults(*function, arguments);
}

Error Program::call(Device &device, ArrayRef<Array> arguments,
                    ArrayRef<Array> results, Stream stream) const {
  return Call::getForThisThread().make(*function, device, {arguments, results},
                                       stream);
}

/// Prepares a call that will not run, and has `describe` report on it.
template <typename Describe>
static Expected<std::string>
describeCall(Function &function, Device &device, ArrayRef<Array> arguments,
             ArrayRef<Array> results, Describe describe) {
  if (!device.getBackend())
    return makeError("the interpreter has no kernels to show");
  if (Error error = checkArguments(function.signature, arguments))
    return error;
  if (Error error = checkResults(function.signature, results))
    return error;

  // Arrays without data get addresses that no real array has.
  SmallVector<Array> arrays(arguments);
  llvm::append_range(arrays, results);
  int64_t unused = kMaxBytes;
  for (Array &array : arrays) {
    if (array.data)
      continue;
    array.data = toPointer(unused - array.getSpan().begin);
    unused += llvm::alignToPowerOf2(array.getSpan().size(), kBufferAlignment);
  }

  Call &call = Call::getForThisThread();
  if (Error error = call.prepare(function, device,
                                 {ArrayRef(arrays).drop_back(results.size()),
                                  ArrayRef(arrays).take_back(results.size())}))
    return error;
  return std::invoke(describe, call);
}

Expected<std::string> Program::explain(Device &device,
                                       ArrayRef<Array> arguments,
                                       ArrayRef<Array> results) const {
  return describeCall(*function, device, arguments, results, &Call::explain);
}

Expected<std::string> Program::emit(Device &device, ArrayRef<Array> arguments,
                                    ArrayRef<Array> results) const {
  return describeCall(*function, device, arguments, results, &Call::emit);
}

Expected<std::vector<Access>>
Program::listAccesses(ArrayRef<Array> arguments,
                      ArrayRef<Array> results) const {
  CallArrays arrays{arguments, results};
  Call &call = Call::getForThisThread();
  // The interpreter's schedule has no immediates and no snapshots.
  if (Error error = call.prepare(
          *function, cantFail(Device::get(DeviceKind::Reference)), arrays))
    return error;
  return call.listAccesses();
}

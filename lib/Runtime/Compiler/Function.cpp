//===- Function.cpp - An entry function in kernel form --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Function.h"

#include "Compiler/Entry.h"
#include "Compiler/Flatten.h"
#include "ElemOps/Pipelines/KernelForm.h"
#include "ElemOps/Pipelines/Pipelines.h"
#include "ElemOps/Reference/Interpreter.h"
#include "Locks.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <atomic>
#include <cstring>

using namespace mlir;
namespace reference = mlir::elemops::reference;

namespace elemops {

/// Enough for the widest access of any target.
static constexpr size_t kConstantAlignment = 64;
/// A `memref.global` is the one splat that has to be spelt out in memory.
static constexpr int64_t kMaxGlobalSplatElements = 1 << 24;

static std::atomic<uint64_t> numFunctions;

Function::Function(llvm::MemoryBufferRef source)
    : compiler(source), serialNumber(numFunctions++) {}

Expected<std::unique_ptr<Function>>
Function::compile(llvm::MemoryBufferRef source, StringRef entry) {
  std::unique_ptr<Function> function(new Function(source));
  if (Error error = function->lower(entry))
    return error;
  return function;
}

Function::~Function() {
  // Unloading code takes locks of LLVM's.
  auto lock = holdOffFork();
  kernels.clear();
  copyKernels = {};
}

Error Function::lower(StringRef entryName) {
  Compiler::Job job(compiler);
  if (Error error = compiler.parse().moveInto(source))
    return error;
  if (Error error =
          compiler.runPipeline(*source, mlir::elemops::buildImportPipeline))
    return error;
  if (Error error = findEntry(*source, entryName).moveInto(entry))
    return error;
  if (Error error = readSignature(entry).moveInto(signature))
    return error;
  name = entry.getName();

  kernelForm = source->clone();
  if (Error error = compiler.runPipeline(*kernelForm, [&](OpPassManager &pm) {
        mlir::elemops::buildKernelFormPipeline(pm, {.jitEntry = name});
      }))
    return error;
  auto lowered = kernelForm->lookupSymbol<func::FuncOp>(name);
  FailureOr<FlatFunction> flat = flatten(lowered);
  if (failed(flat))
    return compiler.takeDiagnostics();
  // Only now is it known that no call is recursive.
  markAccesses(entry, lowered, signature);

  host = std::move(flat->code);
  lowered.walk(
      [&](memref::ExtractAlignedPointerAsIndexOp) { readsAddresses = true; });
  for (Operation *launch : flat->launches) {
    auto kernel = dyn_cast<linalg::GenericOp>(launch);
    if (!kernel) {
      launch->emitOpError("cannot be compiled: it could not be inlined");
      return compiler.takeDiagnostics();
    }
    kernels.emplace_back(compiler, kernel);
  }
  for (Operation *buffer : flat->buffers) {
    if (isa<memref::AllocOp>(buffer))
      ownBuffers.emplace_back();
    else if (Error error = addConstant(buffer))
      return error;
  }
  return Error::success();
}

Error Function::addConstant(Operation *op) {
  auto global = cast<memref::GlobalOp>(op);
  auto value = dyn_cast_if_present<DenseIntOrFPElementsAttr>(
      global.getConstantInitValue());
  if (!value) {
    global.emitOpError("must be a constant with a dense value");
    return compiler.takeDiagnostics();
  }

  if (value.isSplat() && value.size() > kMaxGlobalSplatElements) {
    global.emitOpError("is a splat of more than ")
        << kMaxGlobalSplatElements << " elements: use elemops.constant";
    return compiler.takeDiagnostics();
  }

  constants.resize(llvm::alignTo(constants.size(), kConstantAlignment));
  auto begin = static_cast<int64_t>(constants.size());
  if (value.getElementType().isInteger(1))
    llvm::append_range(constants, value.getValues<bool>());
  else
    for (int64_t i = value.isSplat() ? value.size() : 1; i > 0; --i)
      constants.append(value.getRawData().begin(), value.getRawData().end());
  ownBuffers.emplace_back(
      layout::Span{begin, static_cast<int64_t>(constants.size())});
  return Error::success();
}

Kernel &Function::getCopyKernel(int64_t elementBytes) {
  std::unique_ptr<Kernel> &kernel = copyKernels[llvm::Log2_64(elementBytes)];
  if (auto lock = lockTables(); kernel)
    return *kernel;

  Compiler::Job job(compiler);
  if (!kernel) {
    auto created = std::make_unique<Kernel>(
        compiler, Kernel::createCopy(*kernelForm, elementBytes));
    auto lock = lockTables();
    kernel = std::move(created);
  }
  return *kernel;
}

Expected<int64_t> Function::getConstants(Device &device) {
  if (constants.empty())
    return 0;
  auto lookUp = [&]() -> int64_t {
    auto lock = lockTables();
    for (const auto &[owner, buffer] : uploadedConstants)
      if (owner == &device)
        return toAddress(buffer.get());
    return 0;
  };
  if (int64_t address = lookUp())
    return address;

  Compiler::Job job(compiler);
  if (int64_t address = lookUp())
    return address;
  Expected<Buffer> buffer = device.allocate(constants.size());
  if (!buffer)
    return buffer.takeError();
  if (Error error =
          device.upload(buffer->get(), constants.data(), constants.size()))
    return error;
  auto lock = lockTables();
  return toAddress(
      uploadedConstants.emplace_back(&device, std::move(*buffer)).second.get());
}

Error Function::interpret(ArrayRef<Array> arguments, ArrayRef<Array> results) {
  SmallVector<reference::Buffer> buffers;
  for (const Array &array : arguments)
    buffers.push_back({array.data, llvm::to_vector(array.shape),
                       llvm::to_vector(array.strides), array.readOnly});
  auto lock = compiler.lock();
  auto values = reference::interpret(entry, buffers);
  if (!values)
    return values.takeError();

  for (auto [index, value, array] : llvm::enumerate(*values, results)) {
    if (ArrayRef(value.shape) != ArrayRef(array.shape))
      return makeError("the interpreter gives result {0} the shape {1}, but "
                       "compiled code gives it {2}",
                       index, formatDims(value.shape), formatDims(array.shape));
    const std::byte *next = value.data.get();
    int64_t elementBytes = getByteWidth(array.type);
    forEachElement(getFootprint(array), [&](int64_t address) {
      std::memcpy(toPointer(address), next, elementBytes);
      next += elementBytes;
    });
  }
  return Error::success();
}

} // namespace elemops

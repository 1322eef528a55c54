//===- Compare.cpp - Runs a random case on each device --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RandomCase.h"

#include "ElemOps/Pipelines/Pipelines.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Memory.h"
#include "llvm/Support/ScopedPrinter.h"

#include <cstring>
#include <sys/mman.h>

using namespace elemops;
using namespace elemops::verify;
using llvm::sys::Memory;

/// The folder leaves larger constants alone.
constexpr int64_t kMaxFoldedElements = 4096;

namespace {
struct Outcome {
  /// Empty if the call succeeded.
  std::string error;
  std::vector<uint8_t> bytes;
};
} // namespace

static Error call(const Program &program, Device &device, const Image &image,
                  uint8_t *memory) {
  auto describe = [&](const PlacedArray &placed) {
    Array array = placed.layout;
    array.place = placed.isHostScalar ? Place() : device.getPlace();
    array.data =
        placed.offset + (placed.isHostScalar
                             ? const_cast<uint8_t *>(image.bytes.data())
                             : memory);
    return array;
  };
  if (Error error =
          program.call(device, llvm::map_to_vector(image.arguments, describe),
                       llvm::map_to_vector(image.results, describe)))
    return error;
  return device.synchronize();
}

static Outcome runOnHost(const Program &program, Device &device,
                         const Image &image) {
  std::error_code status;
  llvm::sys::OwningMemoryBlock block(Memory::allocateMappedMemory(
      image.bytes.size(), nullptr, Memory::MF_READ | Memory::MF_WRITE, status));
  must(llvm::errorCodeToError(status));
  auto *memory = static_cast<uint8_t *>(block.base());
  auto protectGuards = [&](int access) {
    for (int64_t guard : image.guards)
      if (mprotect(memory + guard, 1, access) != 0)
        must(llvm::errorCodeToError(llvm::errnoAsErrorCode()));
  };
  llvm::copy(image.bytes, memory);
  protectGuards(PROT_NONE);
  std::string error = toString(call(program, device, image, memory));
  protectGuards(PROT_READ);
  return {error, {memory, memory + image.bytes.size()}};
}

static Outcome runOnGPU(const Program &program, Device &device,
                        const Image &image) {
  // Processes that share a GPU take turns at allocating.
  static Buffer buffer;
  static size_t capacity = 0;
  if (image.bytes.size() > capacity)
    buffer = must(device.allocate(capacity = 2 * image.bytes.size()));
  auto *memory = static_cast<uint8_t *>(buffer.get());
  Outcome outcome{"", image.bytes};
  must(device.upload(memory, image.bytes.data(), image.bytes.size()));
  outcome.error = toString(call(program, device, image, memory));
  outcome.error += toString(
      device.download(outcome.bytes.data(), memory, image.bytes.size()));
  return outcome;
}

/// The program on constants, after the folder and the canonicaliser.
static Expected<Program> compileFolded(const RandomCase &test,
                                       const Image &image) {
  mlir::DialectRegistry registry;
  mlir::elemops::registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  auto module =
      mlir::parseSourceString<mlir::ModuleOp>(test.getSource(&image), &context);
  mlir::PassManager manager(&context);
  manager.addPass(mlir::createCanonicalizerPass());
  if (!module || failed(manager.run(*module)))
    return llvm::createStringError("cannot fold the program");
  return Program::compile(
      {llvm::to_string(*module->getOperation()), "folded.mlir"});
}

static bool isNaN(ElementType type, const uint8_t *element) {
  const llvm::fltSemantics &format =
      type == ElementType::F16    ? llvm::APFloat::IEEEhalf()
      : type == ElementType::BF16 ? llvm::APFloat::BFloat()
      : type == ElementType::F32  ? llvm::APFloat::IEEEsingle()
                                  : llvm::APFloat::IEEEdouble();
  uint64_t bits = 0;
  std::memcpy(&bits, element, getByteWidth(type));
  return llvm::APFloat(format, llvm::APInt(8 * getByteWidth(type), bits))
      .isNaN();
}

/// Where both have a NaN in a float output, gives `actual` the expected one.
static void excusePayloads(const PlacedArray &output, const Outcome &expected,
                           Outcome &actual) {
  ElementType type = output.layout.type;
  if (!isFloat(type))
    return;
  for (int64_t at : getOffsets(output))
    if (isNaN(type, &expected.bytes[at]) && isNaN(type, &actual.bytes[at]))
      std::copy_n(&expected.bytes[at], getByteWidth(type), &actual.bytes[at]);
}

/// Empty if the outcomes agree.
static std::string findDifference(const Signature &signature,
                                  const Image &image, const Outcome &expected,
                                  Outcome actual) {
  if (actual.error != expected.error)
    return formatv("the error is '{0}', not '{1}'", actual.error,
                   expected.error);
  if (actual.bytes == expected.bytes)
    return "";
  for (const PlacedArray &result : image.results)
    excusePayloads(result, expected, actual);
  for (auto [parameter, argument] :
       llvm::zip_equal(signature.arguments, image.arguments))
    if (parameter.isStored)
      excusePayloads(argument, expected, actual);

  size_t at =
      llvm::mismatch(actual.bytes, expected.bytes).first - actual.bytes.begin();
  if (at == actual.bytes.size())
    return "";
  auto show = [&](ArrayRef<uint8_t> bytes) {
    return llvm::toHex(bytes.drop_front(at).take_front(16));
  };
  return formatv("from byte {0:x}, memory holds {1}, not {2}; it held {3}", at,
                 show(actual.bytes), show(expected.bytes), show(image.bytes));
}

Verdict verify::compare(const RandomCase &test, ArrayRef<Device *> devices) {
  Expected<Program> program =
      Program::compile({test.getSource(), "random.mlir"});
  if (!program)
    return {Verdict::NotCompiled, toString(program.takeError())};
  Image image = test.createImage();
  Outcome expected =
      runOnHost(*program, must(Device::get(DeviceKind::Reference)), image);
  bool isRefused = StringRef(expected.error).contains("overlap");
  if (!expected.error.empty() && !isRefused)
    return {Verdict::NotInterpreted, expected.error};
  if (isRefused && expected.bytes != image.bytes)
    return {Verdict::NotInterpreted, "a refused call wrote to memory"};

  bool folds =
      !isRefused && llvm::all_of(image.arguments, [](const PlacedArray &array) {
        return array.layout.getNumElements() <= kMaxFoldedElements;
      });
  for (Device *device : devices) {
    StringRef name = getName(device->getKind());
    Outcome actual;
    if (device->getKind() == DeviceKind::CUDA) {
      actual = runOnGPU(*program, *device, image);
    } else if (device->getKind() != DeviceKind::Reference) {
      actual = runOnHost(*program, *device, image);
    } else if (folds) {
      name = "folder";
      Expected<Program> folded = compileFolded(test, image);
      actual = folded ? runOnHost(*folded, *device, image)
                      : Outcome{toString(folded.takeError())};
    } else {
      continue;
    }
    std::string difference = findDifference(program->getSignature(), image,
                                            expected, std::move(actual));
    if (!difference.empty())
      return {Verdict::Disagreed, (name + ": " + difference).str()};
  }
  return {isRefused ? Verdict::Refused : Verdict::Agreed};
}

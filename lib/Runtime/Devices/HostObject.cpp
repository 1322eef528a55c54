//===- HostObject.cpp - Machine code loaded in this process ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/HostObject.h"

#include "Compiler/Target.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h"
#include "llvm/IR/IRBuilder.h"

#include <atomic>
#include <cmath>
#include <cstring>

using namespace elemops;
namespace orc = llvm::orc;

static constexpr llvm::StringLiteral kEntrySymbol = "elemops_entry";

//===----------------------------------------------------------------------===//
// What LLVM's back ends call
//===----------------------------------------------------------------------===//

// From the C++ compiler's runtime library. Only their addresses are used here.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __divti3(), __modti3(), __udivti3(), __umodti3(),
    __extendhfsf2(), __truncsfhf2(), __truncdfhf2(), __fixsfti(), __fixdfti(),
    __fixunssfti(), __fixunsdfti(), __floattisf(), __floattidf(),
    __floatuntisf(), __floatuntidf();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

/// Older runtime libraries have no bf16. It is returned in the low half of the
/// register that holds a `float`.
template <typename T>
static float truncateToBF16(T value) {
  llvm::APFloat rounded(value);
  bool isInexact = false;
  rounded.convert(llvm::APFloat::BFloat(), llvm::APFloat::rmNearestTiesToEven,
                  &isInexact);
  return rounded.bitcastToAPInt().zext(32).bitsToFloat();
}

static ArrayRef<HostFunction> getSupportFunctions() {
  using Unary = double(double);
#define NAMED(function) {#function, &(function)}
#define MATH(function)                                                         \
  {#function, static_cast<Unary *>(&::function)}, NAMED(function##f)
  static const HostFunction functions[] = {
      NAMED(__divti3),
      NAMED(__modti3),
      NAMED(__udivti3),
      NAMED(__umodti3),
      NAMED(__extendhfsf2),
      NAMED(__truncsfhf2),
      NAMED(__truncdfhf2),
      NAMED(__fixsfti),
      NAMED(__fixdfti),
      NAMED(__fixunssfti),
      NAMED(__fixunsdfti),
      NAMED(__floattisf),
      NAMED(__floattidf),
      NAMED(__floatuntisf),
      NAMED(__floatuntidf),
      NAMED(memcpy),
      NAMED(memmove),
      NAMED(memset),
      MATH(floor),
      MATH(ceil),
      MATH(trunc),
      MATH(round),
      MATH(roundeven),
      MATH(rint),
      MATH(nearbyint),
      NAMED(fmaf),
      NAMED(fmaxf),
      {"fma", static_cast<double (*)(double, double, double)>(&::fma)},
      {"__truncsfbf2", &truncateToBF16<float>},
      {"__truncdfbf2", &truncateToBF16<double>},
  };
#undef MATH
#undef NAMED
  return functions;
}

//===----------------------------------------------------------------------===//
// HostObject
//===----------------------------------------------------------------------===//

void HostObject::addEntry(llvm::Module &module, bool takesRange) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Type *i64 = builder.getInt64Ty();
  auto *entry = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(),
                              {builder.getPtrTy(), i64, i64}, false),
      llvm::Function::ExternalLinkage, kEntrySymbol, module);
  entry->setDoesNotThrow();
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(module.getContext(), "", entry));

  llvm::Function *kernel = module.getFunction(kKernelSymbol);
  SmallVector<llvm::Value *> arguments;
  for (auto [index, type] :
       llvm::enumerate(kernel->getFunctionType()->params())) {
    if (takesRange && index < 2)
      arguments.push_back(builder.CreateTrunc(entry->getArg(1 + index), type));
    else
      arguments.push_back(builder.CreateLoad(
          type, builder.CreateConstGEP1_64(i64, entry->getArg(0), index)));
  }
  builder.CreateCall(kernel, arguments);
  builder.CreateRetVoid();
  kernel->setDSOLocal(true);
}

namespace {

/// The process's one JIT, which only links. It is never destroyed, because
/// programs may be until the very end.
struct Linker {
  Linker();

  orc::LLJIT *jit = nullptr;
  std::string failure;
};

} // namespace

Linker::Linker() {
  registerTargets();
  auto created =
      orc::LLJITBuilder()
          .setJITTargetMachineBuilder(orc::JITTargetMachineBuilder(
              llvm::Triple(CodeTarget::getHost().triple)))
          .setLinkProcessSymbolsByDefault(false)
          .setPlatformSetUp(orc::setUpInactivePlatform)
          .setObjectLinkingLayerCreator([](orc::ExecutionSession &session) {
            return std::make_unique<orc::ObjectLinkingLayer>(session);
          })
          .create();
  if (created)
    jit = created->release();
  else
    failure = toString(created.takeError());
}

static const Linker &getLinker() {
  static const Linker linker;
  return linker;
}

Expected<std::unique_ptr<HostObject>>
HostObject::load(StringRef image, ArrayRef<HostFunction> imports) {
  orc::LLJIT *jit = getLinker().jit;
  if (!jit)
    return makeError("cannot start LLVM's JIT: {0}", getLinker().failure);
  static std::atomic<uint64_t> numLoaded;
  std::unique_ptr<HostObject> object(
      new HostObject(jit->getExecutionSession().createBareJITDylib(
          std::to_string(numLoaded++))));

  orc::SymbolMap symbols;
  for (ArrayRef<HostFunction> functions : {getSupportFunctions(), imports})
    for (const HostFunction &function : functions)
      symbols[jit->mangleAndIntern(function.name)] = {
          orc::ExecutorAddr::fromPtr(function.address),
          llvm::JITSymbolFlags::Exported};
  if (Error error = object->library.define(orc::absoluteSymbols(symbols)))
    return error;
  if (Error error = jit->addObjectFile(
          object->library, llvm::MemoryBuffer::getMemBufferCopy(image)))
    return error;
  Expected<void *> entry = object->lookUp(kEntrySymbol);
  if (!entry)
    return entry.takeError();
  object->entry = reinterpret_cast<Entry *>(*entry);
  return object;
}

HostObject::~HostObject() {
  consumeError(getLinker().jit->getExecutionSession().removeJITDylib(library));
}

Expected<void *> HostObject::lookUp(StringRef symbol) const {
  auto address = getLinker().jit->lookup(library, symbol);
  if (!address)
    return address.takeError();
  return address->toPtr<void *>();
}

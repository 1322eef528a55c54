//===- Retarget.cpp - From a GPU kernel's IR to the host's ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/Simulator/Retarget.h"

#include "Compiler/Target.h"
#include "Devices/Simulator/Intrinsics.h"
#include "Devices/Simulator/Memory.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Pass.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"

using namespace llvm;
using namespace elemops;
using namespace elemops::simulator;

static Value *createCall(IRBuilder<> &builder, StringRef name, Type *resultType,
                         ArrayRef<Value *> arguments) {
  auto types = map_to_vector(arguments, [](Value *v) { return v->getType(); });
  Module *module = builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module->getOrInsertFunction(name,
                                  FunctionType::get(resultType, types, false)),
      arguments);
}

/// Has a load or a store ask the simulator for its address.
template <typename Access>
static void checkAccess(Access *access) {
  Value *pointer = access->getPointerOperand();
  // A thread's own stack and the code's own tables are no concern of a launch.
  const Value *object = getUnderlyingObject(pointer, /*MaxLookup=*/0);
  if (isa<AllocaInst, GlobalVariable>(object))
    return;
  IRBuilder<> builder(access);
  uint64_t size =
      access->getDataLayout().getTypeStoreSize(getLoadStoreType(access));
  Value *checked = createCall(
      builder, kAccessSymbol, builder.getPtrTy(),
      {builder.CreateAddrSpaceCast(pointer, builder.getPtrTy()),
       builder.getInt64(size), builder.getInt64(access->getAlign().value()),
       builder.getInt32(isa<StoreInst>(access))});
  access->setOperand(Access::getPointerOperandIndex(),
                     builder.CreateAddrSpaceCast(checked, pointer->getType()));
}

/// Moves the kernel's shared variables to the simulator's shared memory.
static Error placeSharedVariables(Function &kernel) {
  Module &module = *kernel.getParent();
  uint64_t used = 0;
  for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
    if (variable.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED)
      continue;
    uint64_t size =
        module.getDataLayout().getTypeAllocSize(variable.getValueType());
    used += size;
    if (used > kMaxSharedBytes)
      return makeError("a kernel uses more than the {0} bytes of shared memory "
                       "that a GPU allows",
                       kMaxSharedBytes);
    Align alignment = variable.getAlign().value_or(
        module.getDataLayout().getABITypeAlign(variable.getValueType()));

    convertUsersOfConstantsToInstructions({&variable});
    IRBuilder<> builder(&*kernel.getEntryBlock().getFirstInsertionPt());
    Value *address = createCall(builder, kSharedSymbol, builder.getPtrTy(),
                                {builder.getInt64(used), builder.getInt64(size),
                                 builder.getInt64(alignment.value())});
    variable.replaceAllUsesWith(
        builder.CreateAddrSpaceCast(address, variable.getType()));
    variable.eraseFromParent();
  }
  return Error::success();
}

/// Makes an asynchronous copy at once, so there is nothing to wait for.
static void copyAtOnce(CallInst *copy) {
  IRBuilder<> builder(copy);
  constexpr unsigned kBytes = 16;
  LoadInst *load = builder.CreateAlignedLoad(
      FixedVectorType::get(builder.getInt8Ty(), kBytes), copy->getArgOperand(1),
      Align(kBytes));
  checkAccess(
      builder.CreateAlignedStore(load, copy->getArgOperand(0), Align(kBytes)));
  checkAccess(load);
}

static Error retargetInstruction(Instruction &instruction, bool &synchronizes) {
  if (auto *load = dyn_cast<LoadInst>(&instruction)) {
    checkAccess(load);
    return Error::success();
  }
  if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    checkAccess(store);
    return Error::success();
  }
  auto *call = dyn_cast<CallInst>(&instruction);
  Function *callee = call ? call->getCalledFunction() : nullptr;
  StringRef name = callee ? callee->getName() : instruction.getOpcodeName();
  if (name == kSharedSymbol)
    return Error::success();

  auto *assembly =
      call ? dyn_cast<InlineAsm>(call->getCalledOperand()) : nullptr;
  if (assembly && assembly->getAsmString().starts_with("mov.b")) {
    call->replaceAllUsesWith(call->getArgOperand(0));
    call->eraseFromParent();
    return Error::success();
  }

  bool isCopy = name == "llvm.nvvm.cp.async.cg.shared.global.16";
  if (isCopy)
    copyAtOnce(call);
  if (isCopy || name == "llvm.nvvm.cp.async.commit.group" ||
      name == "llvm.nvvm.cp.async.wait.group") {
    call->eraseFromParent();
    return Error::success();
  }

  StringRef symbol = name;
  if (symbol.consume_front("llvm.") &&
      any_of(getIntrinsics(),
             [&](const HostFunction &known) { return known.name == symbol; })) {
    synchronizes |= callee->isConvergent();
    IRBuilder<> builder(call);
    call->replaceAllUsesWith(createCall(builder, symbol, call->getType(),
                                        SmallVector<Value *>(call->args())));
    call->eraseFromParent();
    return Error::success();
  }

  bool isPortable = !call || (callee && callee->isIntrinsic() &&
                              !callee->isTargetIntrinsic());
  if (isPortable && (!instruction.mayReadOrWriteMemory() ||
                     isAssumeLikeIntrinsic(&instruction)))
    return Error::success();
  return makeError("the simulator does not support '{0}'", name);
}

/// A GPU computes a lane at a time. Doing so too keeps clear of what LLVM gets
/// wrong in x86's vectors, which only a CPU's kernels are guarded against.
static void scalarize(Module &module) {
  legacy::PassManager passes;
  passes.add(createScalarizerPass());
  passes.run(module);
}

Error simulator::retarget(Module &module) {
  Function &kernel = *module.getFunction(kKernelSymbol);
  if (Error error = placeSharedVariables(kernel))
    return error;
  bool synchronizes = false;
  for (Instruction &instruction : make_early_inc_range(instructions(kernel)))
    if (Error error = retargetInstruction(instruction, synchronizes))
      return error;
  scalarize(module);

  kernel.setCallingConv(CallingConv::C);
  kernel.removeFnAttr("target-cpu");
  kernel.removeFnAttr("target-features");
  Type *byte = Type::getInt8Ty(module.getContext());
  module.insertGlobalVariable(new GlobalVariable(
      byte, /*isConstant=*/true, GlobalValue::ExternalLinkage,
      ConstantInt::get(byte, synchronizes), kSynchronizesSymbol));
  return Error::success();
}

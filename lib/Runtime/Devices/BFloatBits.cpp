//===- BFloatBits.cpp - Moves bf16 values without changing them -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/BFloatBits.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

static Type *getBitsType(Value *value) {
  return value->getType()->getWithNewType(
      Type::getInt16Ty(value->getContext()));
}

static SmallVector<Instruction *> findBFloats(Function &function) {
  SmallVector<Instruction *> found;
  for (Instruction &instruction : instructions(function))
    if (instruction.getType()->getScalarType()->isBFloatTy())
      found.push_back(&instruction);
  return found;
}

static void replaceByIntegerPHI(PHINode *phi) {
  IRBuilder<> builder(phi);
  PHINode *bits =
      builder.CreatePHI(getBitsType(phi), phi->getNumIncomingValues());
  for (auto [value, block] : zip_equal(phi->incoming_values(), phi->blocks())) {
    builder.SetInsertPoint(block->getTerminator());
    // A block that comes twice must bring the same value.
    bits->addIncoming(is_contained(bits->blocks(), block)
                          ? bits->getIncomingValueForBlock(block)
                          : builder.CreateBitCast(value, bits->getType()),
                      block);
  }
  builder.SetInsertPoint(*phi->getInsertionPointAfterDef());
  phi->replaceAllUsesWith(builder.CreateBitCast(bits, phi->getType()));
  phi->eraseFromParent();
}

static void castAcrossBlocks(Instruction *value) {
  Value *bits = nullptr;
  for (Use &use : make_early_inc_range(value->uses())) {
    auto *user = cast<Instruction>(use.getUser());
    if (user->getParent() == value->getParent())
      continue;
    if (!bits)
      bits = new BitCastInst(value, getBitsType(value), "",
                             *value->getInsertionPointAfterDef());
    use.set(new BitCastInst(bits, value->getType(), "", user->getIterator()));
  }
}

void elemops::carryBFloatsAsBits(Module &module) {
  for (Function &function : module) {
    for (Instruction *value : findBFloats(function))
      if (auto *phi = dyn_cast<PHINode>(value))
        replaceByIntegerPHI(phi);
    for_each(findBFloats(function), castAcrossBlocks);
  }
}

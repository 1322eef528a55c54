//===- HostCodeSlice.cpp - The part of host code that a change affects ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/HostCode.h"

#include "llvm/ADT/BitVector.h"

using namespace elemops;

static constexpr unsigned kAllBits = 64;

/// The registers that `instruction` reads.
static SmallVector<Register> getInputs(const Instruction &instruction,
                                       ArrayRef<Register> lists) {
  auto [opcode, width, result, a, b, c] = instruction;
  if (opcode > Opcode::Assert)
    return SmallVector<Register>(lists.slice(b, c));
  if (llvm::is_contained({Opcode::Move, Opcode::JumpUnless, Opcode::Assert},
                         opcode))
    return {a};
  if (opcode == Opcode::Select)
    return {a, b, c};
  return {a, b};
}

static bool hasResult(const Instruction &instruction) {
  return instruction.opcode < Opcode::JumpUnless;
}

/// How many low bits of its result stay as they were, given that of each input.
static unsigned getStableBits(const HostCode &code,
                              const Instruction &instruction,
                              ArrayRef<unsigned> stableBits) {
  using enum Opcode;
  unsigned stable = kAllBits;
  for (Register input : getInputs(instruction, code.lists))
    stable = std::min(stable, stableBits[input]);
  if (stable == kAllBits)
    return kAllBits;

  // Only a constant's register starts as other than zero.
  int64_t constant = code.initialRegisters[instruction.b];
  switch (instruction.opcode) {
  case And:
    if (constant > 0 && constant >> stable == 0)
      return kAllBits;
    [[fallthrough]];
  // A bit of these depends on no higher bit.
  case Add:
  case Sub:
  case Mul:
  case Or:
  case Xor:
  case Move:
    return stable < instruction.width ? stable : kAllBits;
  case ShrS:
  case ShrU:
    return constant > 0 && constant < stable ? stable - constant : 0;
  default:
    return 0;
  }
}

HostCode HostCode::slice(ArrayRef<Change> changes) const {
  // Jumps only go forwards, so one pass each way finds everything.
  std::vector<unsigned> stableBits(initialRegisters.size(), kAllBits);
  for (Change change : changes)
    stableBits[change.argument] = change.stableBits;
  for (const Instruction &instruction : instructions) {
    // On another path, even unchanged values may not have been computed.
    if (instruction.opcode == Opcode::JumpUnless &&
        stableBits[instruction.a] < kAllBits)
      return *this;
    if (hasResult(instruction))
      stableBits[instruction.result] =
          std::min(stableBits[instruction.result],
                   getStableBits(*this, instruction, stableBits));
  }

  llvm::BitVector isUsed(initialRegisters.size());
  HostCode sliced{initialRegisters, {}, lists, text};
  std::vector<uint32_t> numKeptFrom(instructions.size() + 1);
  for (size_t index : llvm::reverse(llvm::seq(instructions.size()))) {
    const Instruction &instruction = instructions[index];
    if (!hasResult(instruction) || (stableBits[instruction.result] < kAllBits &&
                                    isUsed.test(instruction.result))) {
      for (Register input : getInputs(instruction, lists))
        isUsed.set(input);
      sliced.instructions.push_back(instruction);
    }
    numKeptFrom[index] = sliced.instructions.size();
  }
  std::ranges::reverse(sliced.instructions);
  for (Instruction &instruction : sliced.instructions)
    if (instruction.opcode == Opcode::JumpUnless)
      instruction.b = sliced.instructions.size() - numKeptFrom[instruction.b];
  return sliced;
}

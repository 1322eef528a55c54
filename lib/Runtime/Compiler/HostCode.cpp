//===- HostCode.cpp - Host code as a register program ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/HostCode.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace elemops;

/// Total, because code may compute a value before it checks that it needs it.
static uint64_t compute(Opcode opcode, unsigned width, int64_t a, int64_t b) {
  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(width);
  uint64_t ua = a & mask, ub = b & mask;
  auto divideSigned = [&](auto divide) -> uint64_t {
    return b == 0 ? 0 : b == -1 ? -ua : divide(a, b);
  };
  switch (opcode) {
  case Opcode::Add:
    return ua + ub;
  case Opcode::Sub:
    return ua - ub;
  case Opcode::Mul:
    return ua * ub;
  case Opcode::DivS:
    return divideSigned(std::divides<>());
  case Opcode::DivU:
    return ub == 0 ? 0 : ua / ub;
  case Opcode::RemS:
    return b == 0 || b == -1 ? 0 : a % b;
  case Opcode::RemU:
    return ub == 0 ? 0 : ua % ub;
  case Opcode::CeilDivS:
    return divideSigned(llvm::divideCeilSigned<int64_t, int64_t>);
  case Opcode::CeilDivU:
    return ub == 0 ? 0 : llvm::divideCeil(ua, ub);
  case Opcode::FloorDivS:
    return divideSigned(llvm::divideFloorSigned<int64_t, int64_t>);
  case Opcode::MinS:
    return std::min(a, b);
  case Opcode::MinU:
    return std::min(ua, ub);
  case Opcode::MaxS:
    return std::max(a, b);
  case Opcode::MaxU:
    return std::max(ua, ub);
  case Opcode::And:
    return ua & ub;
  case Opcode::Or:
    return ua | ub;
  case Opcode::Xor:
    return ua ^ ub;
  case Opcode::Shl:
    return ub < width ? ua << ub : 0;
  case Opcode::ShrS:
    return a >> std::min<uint64_t>(ub, 63);
  case Opcode::ShrU:
    return ub < width ? ua >> ub : 0;
  case Opcode::CountLeadingZeros:
    return width - llvm::bit_width(ua);
  case Opcode::Move:
    return ua;
  // Sign extension keeps the unsigned order, whatever the operands' width.
  case Opcode::Equal:
    return a == b;
  case Opcode::LessS:
    return a < b;
  case Opcode::LessU:
    return static_cast<uint64_t>(a) < static_cast<uint64_t>(b);
  default:
    llvm_unreachable("not an arithmetic opcode");
  }
}

Error HostCode::run(Frame &frame, EffectHandler handleEffect) const {
  llvm::append_range(
      frame.registers,
      ArrayRef(initialRegisters).drop_front(frame.registers.size()));
  int64_t *registers = frame.registers.data();
  for (size_t next = 0, end = instructions.size(); next < end;) {
    auto [opcode, width, result, a, b, c] = instructions[next++];
    switch (opcode) {
    case Opcode::Select:
      registers[result] = registers[registers[c] ? a : b];
      break;
    case Opcode::JumpUnless:
      if (!registers[a])
        next = b;
      break;
    case Opcode::Assert:
      if (!registers[a])
        return llvm::createStringError(StringRef(text.data() + b, c));
      break;
    case Opcode::Allocate:
    case Opcode::Launch:
    case Opcode::Return:
      frame.values.resize_for_overwrite(c);
      llvm::transform(ArrayRef(lists).slice(b, c), frame.values.data(),
                      [&](Register source) { return registers[source]; });
      if (Error error = handleEffect(opcode, a, frame.values))
        return error;
      break;
    default:
      registers[result] = llvm::SignExtend64(
          compute(opcode, width, registers[a], registers[b]), width);
    }
  }
  return Error::success();
}

template <typename T>
static void encodeVector(const std::vector<T> &items, std::string &bytes) {
  static_assert(std::has_unique_object_representations_v<T>);
  size_t count = items.size();
  bytes.append(reinterpret_cast<const char *>(&count), sizeof(count));
  bytes += StringRef(reinterpret_cast<const char *>(items.data()),
                     count * sizeof(T));
}

template <typename T>
static void decodeVector(std::vector<T> &items, StringRef &bytes) {
  auto take = [&](void *to, size_t size) {
    llvm::copy(bytes.take_front(size), static_cast<char *>(to));
    bytes = bytes.drop_front(size);
  };
  size_t count = 0;
  take(&count, sizeof(count));
  items.resize(count);
  take(items.data(), count * sizeof(T));
}

void HostCode::encode(std::string &bytes) const {
  encodeVector(initialRegisters, bytes);
  encodeVector(instructions, bytes);
  encodeVector(lists, bytes);
  encodeVector(text, bytes);
}

HostCode HostCode::decode(StringRef &bytes) {
  HostCode code;
  decodeVector(code.initialRegisters, bytes);
  decodeVector(code.instructions, bytes);
  decodeVector(code.lists, bytes);
  decodeVector(code.text, bytes);
  return code;
}

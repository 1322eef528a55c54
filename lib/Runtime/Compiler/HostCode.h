//===- HostCode.h - Host code as a register program -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A call must evaluate two functions: the program's host code, which turns
// arrays into launches, and each kernel's launcher, which turns a nest into a
// grid and arguments. Both are a few integer operations without loops, so
// interpreting them costs nanoseconds, where compiling them costs milliseconds.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_HOSTCODE_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_HOSTCODE_H

#include "Support.h"

#include <string>
#include <vector>

namespace elemops {

/// An index into the register file. A register holds an integer, sign-extended
/// to 64 bits. A memref takes one for each field of its descriptor.
using Register = uint32_t;

/// The fields of a memref as LLVM lowering lays them out. In a program's host
/// code, the first is not a pointer but the number of a buffer.
template <typename T>
struct Descriptor {
  static constexpr unsigned getLength(unsigned rank) { return 3 + 2 * rank; }

  T *fields;
  unsigned rank;

  T &buffer() const { return fields[0]; }
  T &base() const { return fields[1]; }
  T &offset() const { return fields[2]; }
  MutableArrayRef<T> sizes() const { return {fields + 3, rank}; }
  MutableArrayRef<T> strides() const { return {fields + 3 + rank, rank}; }
};

enum class Opcode : uint16_t {
  // result = f(a, b), wrapped to `width` bits.
  // clang-format off
  Add, Sub, Mul,
  DivS, DivU, RemS, RemU, CeilDivS, CeilDivU, FloorDivS,
  MinS, MinU, MaxS, MaxU,
  And, Or, Xor, Shl, ShrS, ShrU,
  CountLeadingZeros, Move,
  // clang-format on
  // result = a compared with b, as an `i1`.
  Equal,
  LessS,
  LessU,
  /// result = c ? a : b.
  Select,
  /// Goes to instruction b unless a is true.
  JumpUnless,
  /// Fails with the c characters at `text[b]` unless a is true.
  Assert,

  // Effects, on the values of the c registers at `lists[b]`.

  /// Buffer a needs the product of the values, in bytes.
  Allocate,
  /// Starts kernel a.
  Launch,
  Return,
};

struct Instruction {
  Opcode opcode;
  uint16_t width = 64;
  Register result = 0;
  uint32_t a = 0, b = 0, c = 0;
};

struct HostCode {
  /// Arguments come first, and constants are already in place.
  std::vector<int64_t> initialRegisters;
  std::vector<Instruction> instructions;
  std::vector<Register> lists;
  std::vector<char> text;

  /// Storage for `run`, which callers keep in order to spare the heap.
  struct Frame {
    /// The caller puts the flattened arguments here.
    SmallVector<int64_t, 0> registers;
    SmallVector<int64_t, 0> values;
  };

  using EffectHandler = llvm::function_ref<Error(
      Opcode effect, unsigned subject, MutableArrayRef<int64_t> values)>;
  Error run(Frame &frame, EffectHandler handleEffect) const;

  /// An argument that may get another value, with the same `stableBits` low
  /// bits.
  struct Change {
    Register argument;
    unsigned stableBits;
  };
  /// Code that has the same effects on a frame that this has already run on,
  /// after `changes` to it. It skips what they cannot affect.
  HostCode slice(ArrayRef<Change> changes) const;

  /// The encoding is private to one build, and carries no checks of its own.
  void encode(std::string &bytes) const;
  static HostCode decode(StringRef &bytes);
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_HOSTCODE_H

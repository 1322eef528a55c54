//===- HostCodeTest.cpp - The register machine against APInt --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include "Compiler/HostCode.h"

#include "llvm/ADT/APInt.h"

#include <random>

using namespace elemops;
using namespace elemops::test;
using llvm::APInt;

namespace {

/// Runs one instruction, after a round trip through the cache's encoding.
int64_t evaluate(Opcode opcode, const APInt &a, const APInt &b) {
  HostCode code{.initialRegisters = {0, b.getSExtValue(), 0},
                .instructions = {
                    {opcode, static_cast<uint16_t>(a.getBitWidth()), 2, 0, 1}}};
  std::string bytes;
  code.encode(bytes);
  StringRef rest = bytes;
  HostCode::Frame frame{.registers = {a.getSExtValue()}};
  must(HostCode::decode(rest).run(frame, nullptr));
  EXPECT_TRUE(rest.empty());
  return frame.registers[2];
}

void checkPair(const APInt &a, const APInt &b) {
  using namespace llvm::APIntOps;
  using enum Opcode;
  auto expect = [&](Opcode opcode, const APInt &result) {
    EXPECT_EQ(evaluate(opcode, a, b), result.getSExtValue())
        << "opcode " << static_cast<int>(opcode) << " on i" << a.getBitWidth()
        << ": " << a.getSExtValue() << ", " << b.getSExtValue();
  };
  expect(Add, a + b), expect(Sub, a - b), expect(Mul, a * b);
  expect(And, a & b), expect(Or, a | b), expect(Xor, a ^ b);
  expect(MinS, smin(a, b)), expect(MinU, umin(a, b));
  expect(MaxS, smax(a, b)), expect(MaxU, umax(a, b));
  expect(Shl, a.shl(b)), expect(ShrS, a.ashr(b)), expect(ShrU, a.lshr(b));
  expect(CountLeadingZeros, APInt(a.getBitWidth(), a.countl_zero()));
  EXPECT_EQ(evaluate(LessS, a, b) != 0, a.slt(b));
  EXPECT_EQ(evaluate(LessU, a, b) != 0, a.ult(b));
  if (b.isZero()) {
    for (Opcode division :
         {DivS, DivU, RemS, RemU, CeilDivS, CeilDivU, FloorDivS})
      expect(division, b);
    return;
  }
  expect(DivS, a.sdiv(b)), expect(DivU, a.udiv(b));
  expect(RemS, a.srem(b)), expect(RemU, a.urem(b));
  expect(CeilDivS, RoundingSDiv(a, b, APInt::Rounding::UP));
  expect(CeilDivU, RoundingUDiv(a, b, APInt::Rounding::UP));
  expect(FloorDivS, RoundingSDiv(a, b, APInt::Rounding::DOWN));
}

TEST(HostCode, ArithmeticIsExactAndTotal) {
  for (unsigned width : {1, 32, 64}) {
    SmallVector<APInt> values{APInt::getSignedMinValue(width),
                              APInt::getSignedMaxValue(width)};
    for (int64_t value : {0, 1, -1, 2, 7, -7, 31, 32, 63, 64, -1000})
      values.emplace_back(width, value, /*isSigned=*/true,
                          /*implicitTrunc=*/true);
    for (const APInt &a : values)
      for (const APInt &b : values)
        checkPair(a, b);
  }
}

TEST(HostCode, ASliceRedoesOnlyWhatChanged) {
  using enum Opcode;
  // r5 = r2 ? r0 + r1 * r1 : r1 * r1, and r6 is never used.
  HostCode code{.initialRegisters = {0, 0, 0, 0, 0, 0, 0},
                .instructions = {{Mul, 64, 4, 1, 1},
                                 {.opcode = JumpUnless, .a = 2, .b = 5},
                                 {Xor, 64, 6, 0, 1},
                                 {Add, 64, 5, 0, 4},
                                 {.opcode = JumpUnless, .a = 3, .b = 6},
                                 {Move, 64, 5, 4},
                                 {.opcode = Return, .c = 1}},
                .lists = {5}};
  auto run = [](const HostCode &code, HostCode::Frame &frame) {
    must(code.run(frame, [](auto...) { return Error::success(); }));
    return frame.values.front();
  };
  HostCode slice = code.slice(HostCode::Change{0, 0});
  EXPECT_EQ(slice.instructions.size(), 5u);
  for (int64_t condition : {0, 1}) {
    HostCode::Frame frame{.registers = {10, 3, condition}};
    EXPECT_EQ(run(code, frame), condition ? 19 : 9);
    frame.registers[0] = 20;
    frame.values.clear();
    EXPECT_EQ(run(slice, frame), condition ? 29 : 9);
    frame.registers[2] = !condition;
    EXPECT_EQ(run(code.slice(HostCode::Change{2, 0}), frame),
              condition ? 9 : 29);
  }
}

TEST(HostCode, ASliceAgreesWithTheWholeWhenLowBitsStay) {
  using enum Opcode;
  constexpr Opcode opcodes[] = {Add,  Sub,  Mul,   And,   And,  And,
                                Or,   Xor,  Shl,   ShrS,  ShrU, Move,
                                DivS, MinU, LessS, Select};
  std::mt19937_64 random(1);
  for (int round = 0; round < 20000; ++round) {
    // Two arguments, and then constants.
    HostCode code{.initialRegisters = {0, 0, 1, 2, 3, 7, 15, 31, -4}};
    for (int i = 0; i < 6; ++i) {
      auto result = static_cast<Register>(code.initialRegisters.size());
      auto pick = [&] { return static_cast<Register>(random() % result); };
      code.instructions.push_back(
          {opcodes[random() % std::size(opcodes)],
           std::array<uint16_t, 4>{1, 32, 64, 64}[random() % 4], result,
           i > 0 && random() % 2 ? result - 1 : pick() % 2, pick(), pick()});
      code.initialRegisters.push_back(0);
      code.lists.push_back(result);
    }
    code.instructions.push_back({.opcode = Return, .b = 3, .c = 3});

    auto ignore = [](auto...) { return Error::success(); };
    HostCode::Frame frame;
    for (int i = 0; i < 2; ++i)
      frame.registers.push_back(static_cast<int64_t>(random()));
    must(code.run(frame, ignore));
    frame.registers[0] ^= static_cast<int64_t>(random() << 4);
    HostCode::Frame fresh{
        .registers = {frame.registers[0], frame.registers[1]}};
    must(code.slice(HostCode::Change{0, 4}).run(frame, ignore));
    must(code.run(fresh, ignore));
    ASSERT_TRUE(frame.values == fresh.values) << round;
  }
}

} // namespace

//===- HostCodeTest.cpp - The register machine against APInt --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include "Compiler/HostCode.h"

#include "llvm/ADT/APInt.h"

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

} // namespace

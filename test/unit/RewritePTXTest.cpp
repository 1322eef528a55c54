//===- RewritePTXTest.cpp - What is replaced before ptxas sees it ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/RewritePTX.h"

#include <gmock/gmock.h>

using elemops::rewriteMiscompiledPTX;
using testing::HasSubstr;

TEST(RewritePTX, LeavesNoNegationOrNarrowConstant) {
  for (auto [instruction, replacement] :
       {std::pair("\tneg.s32 \t%r1, %r2;", "sub.s32 %r1, zero, %r2;"),
        {"\tabs.s64 \t%rd1, %rd2;", "t, zero, %rd2; max.s64 %rd1, %rd2, t;"},
        {"\tmin.u16 \t%rs1, %rs2, 7;", "t, zero, 7; min.u16 %rs1, %rs2, t;"},
        {"\tmax.relu.s16x2 \t%r1, %r2, %r3;", "max.relu.s16x2 %r1, %r2, t;"},
        {"\tadd.s16x2 \t%r1, %r2, %r3;", "zero, %r3; add.s16x2 %r1, %r2, t;"}})
    EXPECT_THAT(rewriteMiscompiledPTX(instruction), HasSubstr(replacement));
}

TEST(RewritePTX, KeepsOtherInstructions) {
  for (std::string instruction :
       {"\tneg.f16 \t%rs1, %rs2;", "\tmax.f16x2 \t%r1, %r2, %r3;",
        "\tmax.s32 \t%r1, %r2, 7;", "\tadd.s16 \t%rs1, %rs2, 7;"})
    EXPECT_EQ(rewriteMiscompiledPTX(instruction), instruction + "\n");
}

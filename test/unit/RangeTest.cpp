//===- RangeTest.cpp - Soundness of range inference -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The 256 bytes are cut into segments at the values where ops change behaviour.
// An operand's range is any run of segments, wrapping or not, and the inferred
// range must hold the result of every pair of operands in those runs.
//
//===----------------------------------------------------------------------===//

#include "DialectTest.h"
#include "ElemOps/Dialect/ElemOps/IR/Scalar.h"

using namespace mlir;
using namespace mlir::elemops;

namespace {

constexpr std::array kCuts = {0U,   1U,   2U,   7U,   8U,   9U,  100U,
                              127U, 128U, 129U, 250U, 255U, 256U};
constexpr size_t kNumSegments = kCuts.size() - 1;

using Hull = std::optional<ConstantIntRanges>;

void widen(Hull &hull, const ConstantIntRanges &ranges) {
  hull = hull ? hull->rangeUnion(ranges) : ranges;
}

auto getBytes(size_t segment) {
  return llvm::map_range(llvm::seq(kCuts[segment], kCuts[segment + 1]),
                         [](unsigned byte) { return APInt(8, byte); });
}

/// Calls `visit` with each run from `first`, as the segment that it adds to the
/// run before and as its ranges.
void forEachRun(size_t first, auto visit) {
  Hull run;
  for (size_t length = 0; length < kNumSegments; ++length) {
    size_t segment = (first + length) % kNumSegments;
    widen(run, ConstantIntRanges::fromUnsigned(
                   APInt(8, kCuts[segment]), APInt(8, kCuts[segment + 1] - 1)));
    visit(segment, *run);
  }
}

ConstantIntRanges infer(OpResult result, ArrayRef<ConstantIntRanges> operands) {
  Operation *op = result.getOwner();
  Hull inferred;
  cast<InferIntRangeInterface>(op).inferResultRanges(
      operands.take_front(op->getNumOperands()),
      [&](Value value, const ConstantIntRanges &ranges) {
        if (value == result)
          inferred = ranges;
      });
  return inferred.value();
}

void expectSound(OpResult result) {
  ScalarFunction function = getScalarFunction(result);
  std::array<std::array<Hull, kNumSegments>, kNumSegments> hulls;
  for (size_t i = 0; i < kNumSegments; ++i)
    for (size_t j = 0; j < kNumSegments; ++j)
      for (const APInt &a : getBytes(i))
        for (const APInt &b : getBytes(j))
          widen(hulls[i][j], ConstantIntRanges::constant(function({a, b})));

  for (size_t firstLhs = 0; firstLhs < kNumSegments; ++firstLhs) {
    std::array<Hull, kNumSegments> columns;
    forEachRun(firstLhs, [&](size_t i, const ConstantIntRanges &lhs) {
      for (size_t j = 0; j < kNumSegments; ++j)
        widen(columns[j], *hulls[i][j]);
      for (size_t firstRhs = 0; firstRhs < kNumSegments; ++firstRhs) {
        Hull actual;
        forEachRun(firstRhs, [&](size_t j, const ConstantIntRanges &rhs) {
          widen(actual, *columns[j]);
          ConstantIntRanges inferred = infer(result, {lhs, rhs});
          if (inferred.rangeUnion(*actual) != inferred &&
              !testing::Test::HasFailure())
            ADD_FAILURE() << llvm::formatv(
                                 "({0}) and ({1}) give ({2}), not ({3})", lhs,
                                 rhs, *actual, inferred)
                                 .str();
        });
      }
    });
  }
}

class RangeTest : public DialectTest {
protected:
  /// In `op`, `!t` is a tensor of `type`, as are `%a` and `%b`.
  void check(StringRef type, const std::string &op) {
    SCOPED_TRACE(op + " on " + type.str());
    func::FuncOp function =
        parse(llvm::formatv("!t = tensor<{0}> func.func @f(%a: !t, %b: !t) {{ "
                            "elemops.{1} return }",
                            type, op)
                  .str());
    for (OpResult result : function.front().front().getResults())
      expectSound(result);
  }
};

TEST_F(RangeTest, HoldsEveryResultOfEachOp) {
  for (StringRef type : {"i8", "ui8"}) {
    for (std::string op : kUnaryOps)
      check(type, op + " %a : !t");
    for (std::string op : kBinaryOps)
      check(type, op + " %a, %b : !t");
    for (std::string op : kComparisons)
      check(type, op + " %a, %b : (!t, !t) -> tensor<i1>");
    check(type, "divmod %a, %b : !t");
  }
}

TEST_F(RangeTest, HoldsEveryResultOfEachCast) {
  for (StringRef from : {"i8", "ui8"})
    for (const char *to : {"i1", "i8", "ui8", "i16", "ui16"})
      for (std::string op : {"cast", "cast saturate"})
        check(from, op + " %a : (!t) -> tensor<" + to + ">");
}

} // namespace

//===- InterpreterTest.cpp - The reference interpreter --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectTest.h"

using namespace mlir;
using namespace mlir::elemops;
using reference::Buffer;

namespace {

using Bytes = std::vector<int8_t>;

class InterpreterTest : public DialectTest {
protected:
  static std::string getError(func::FuncOp function,
                              ArrayRef<Buffer> arguments) {
    return toString(reference::interpret(function, arguments).takeError());
  }

  /// Returns a function of `%a` whose result is that of `op`.
  func::FuncOp parseView(StringRef op, StringRef from, StringRef to) {
    return parse(llvm::formatv(R"(
      func.func @f(%a: tensor<{1}>) -> tensor<{2}> {{
        %0 = elemops.{0} : (tensor<{1}>) -> tensor<{2}>
        return %0 : tensor<{2}>
      })",
                               op, from, to)
                     .str());
  }

  Bytes slice(const std::string &range) {
    Bytes a = {0, 1, 2, 3, 4};
    return read<int8_t>(
        run(parseView("slice %a[" + range + "]", "?xi8", "?xi8"), view(a))[0]);
  }

  /// Checks the reified extents of the op of `parseView`, by returning an
  /// `iota` of them in its place.
  static void expectReifiedShape(func::FuncOp function, const Buffer &input) {
    Shape expected = run(function, input)[0].shape;
    OwningOpRef<func::FuncOp> copy = function.clone();
    Operation *op = &copy->front().front();
    OpBuilder builder(op);
    ReifiedRankedShapedTypeDims shapes;
    ASSERT_TRUE(succeeded(reifyResultShapes(builder, op, shapes)));
    auto [fixed, dynamic] = decomposeMixedValues(shapes[0]);
    op->replaceAllUsesWith(IotaOp::create(
        builder, op->getLoc(), op->getResultTypes(), dynamic, fixed, 0));
    EXPECT_EQ(run(*copy, input)[0].shape, expected);
  }

  func::FuncOp parseSwap() {
    return parse(R"(
      !m = memref<?xi8, strided<[?], offset: ?>>
      func.func @swap(%pair: tuple<!m, !m>) {
        %a, %b = elemops.unzip %pair : (tuple<!m, !m>) -> (!m, !m)
        %x = elemops.load %a : !m
        %y = elemops.load %b : !m
        elemops.store %y, %a : tensor<?xi8>, !m
        elemops.store %x, %b : tensor<?xi8>, !m
        return
      })");
  }
};

TEST_F(InterpreterTest, SlicesClampAsInNumPy) {
  EXPECT_EQ(slice("1:-1"), (Bytes{1, 2, 3}));
  EXPECT_EQ(slice("-9:9:2"), (Bytes{0, 2, 4}));
  EXPECT_EQ(slice("::-1"), (Bytes{4, 3, 2, 1, 0}));
  EXPECT_EQ(slice("9:0:-3"), (Bytes{4, 1}));
  EXPECT_EQ(slice("-2:-9:-2"), (Bytes{3, 1}));
  EXPECT_EQ(slice("::-9223372036854775808"), Bytes{4});
  EXPECT_EQ(slice("3:1"), Bytes{});
  EXPECT_EQ(slice("-9::-1"), Bytes{});
}

TEST_F(InterpreterTest, ReifiedShapesAreTheRealOnes) {
  Bytes a(24);
  constexpr std::array kBounds = {"", "-4", "-1", "0", "1", "4"};
  for (const char *start : kBounds)
    for (const char *stop : kBounds)
      for (int step : {-2, -1, 1, 3}) {
        std::string op =
            llvm::formatv("slice %a[{0}:{1}:{2}]", start, stop, step);
        SCOPED_TRACE(op);
        func::FuncOp function = parseView(op, "?xi8", "?xi8");
        for (int64_t extent = 0; extent < 6; ++extent)
          expectReifiedShape(function, view(a, {extent}, {1}));
      }
  for (auto [op, type] : {std::pair{"reshape %a to [-1, 4]", "?x?xi8"},
                          {"permute %a [1, 0]", "?x?xi8"},
                          {"slice %a[-1, newaxis, :]", "?x?xi8"},
                          {"stack %a axis 1", "?x?x?xi8"},
                          {"bitcast %a", "?x?xi32"},
                          {"not %a", "?x?xi8"}})
    expectReifiedShape(parseView(op, "?x?xi8", type), view(a, {3, 8}, {8, 1}));
}

TEST_F(InterpreterTest, AnyNonZeroByteIsTrue) {
  Bytes a = {0, 3, 1, -1};
  EXPECT_EQ(
      read<int32_t>(run(parseView("cast %a", "?xi1", "?xi32"), view(a))[0]),
      (std::vector{0, 1, 1, 1}));
  EXPECT_EQ(
      read<int8_t>(run(parseView("slice %a[:]", "?xi1", "?xi1"), view(a))[0]),
      (Bytes{0, 1, 1, 1}));
}

TEST_F(InterpreterTest, CallsAndRunTimeExtents) {
  func::FuncOp function = parse(R"(
    func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
      %zero = arith.constant 0 : index
      %n = tensor.dim %a, %zero : tensor<?xi8>
      %twice = arith.addi %n, %n : index
      %r = call @count(%twice) : (index) -> tensor<?xi8>
      return %r : tensor<?xi8>
    }
    func.func @count(%n: index) -> tensor<?xi8> {
      %r = elemops.iota [%n] axis 0 : tensor<?xi8>
      return %r : tensor<?xi8>
    })");
  Bytes a(2);
  EXPECT_EQ(read<int8_t>(run(function, view(a))[0]), (Bytes{0, 1, 2, 3}));
}

TEST_F(InterpreterTest, ArgumentsReadAsTheyWereAtTheCall) {
  func::FuncOp function = parse(R"(
    !t = tensor<2x2xi8>
    !m = memref<2x2xi8, strided<[?, ?], offset: ?>>
    func.func @f(%a: !m, %b: !m) -> (!t, !t) {
      %x = elemops.load %a : !m
      %nine = elemops.constant dense<9> : tensor<i8>
      elemops.store %nine, %a : tensor<i8>, !m
      %stored = elemops.load %a : !m
      %y = elemops.load %b : !m
      %sum = elemops.add %x, %y : !t
      elemops.store %sum, %a : !t, !m
      return %x, %stored : !t, !t
    })");
  Bytes a = {0, 1, 2, 3};
  auto results =
      run(function, {view(a, {2, 2}, {2, 1}), view(a, {2, 2}, {1, 2})});
  EXPECT_EQ(a, (Bytes{0, 3, 3, 6}));
  EXPECT_EQ(read<int8_t>(results[0]), (Bytes{0, 1, 2, 3}));
  EXPECT_EQ(read<int8_t>(results[1]), (Bytes{9, 9, 9, 9}));
}

TEST_F(InterpreterTest, InterleavedOutputsDoNotOverlap) {
  Bytes a = {0, 1, 2, 3};
  run(parseSwap(), {view(a, {2}, {2}), view(a, {2}, {-2}, 3)});
  EXPECT_EQ(a, (Bytes{3, 2, 1, 0}));
}

TEST_F(InterpreterTest, RefusesBadOutputsBeforeWriting) {
  func::FuncOp swap = parseSwap();
  Bytes a = {0, 1, 2, 3};
  Buffer low = view(a, {2}, {1});
  Buffer readOnly = view(a, {2}, {1}, 2);
  readOnly.readOnly = true;
  EXPECT_EQ(getError(swap, {low, view(a, {2}, {0}, 2)}),
            "argument 1 is stored to, but overlaps itself");
  EXPECT_EQ(getError(swap, {low, view(a, {2}, {1}, 1)}),
            "argument 1 is stored to, but overlaps output argument 0");
  EXPECT_EQ(getError(swap, {low, readOnly}),
            "argument 1 is stored to, but is read-only");
  EXPECT_EQ(getError(swap, {low, view(a, {1}, {1}, 2)}),
            "-:8:9: 'elemops.store' op shape (2) does not broadcast to (1)");
  EXPECT_EQ(a, (Bytes{0, 1, 2, 3}));
}

TEST_F(InterpreterTest, ReportsWhatItCannotRun) {
  Bytes a(3);
  EXPECT_EQ(getError(parseSwap(), {}), "expected 2 arguments, but got 0");
  EXPECT_EQ(getError(parseView("not %a", "4xi8", "4xi8"), view(a)),
            "argument 0: expected shape (4), but got (3)");
  EXPECT_EQ(getError(parseView("not %a", "?xi8", "4xi8"), view(a)),
            "-:3:14: 'elemops.not' op expected shape (4), but got (3)");
  EXPECT_EQ(
      getError(parse("func.func @f() { call @f() : () -> () return }"), {}),
      "calls nest more than 256 deep");
  EXPECT_EQ(
      getError(parse("func.func @f() { memref.alloc() : memref<i8> return }"),
               {}),
      "-:1:18: 'memref.alloc' op is not known to the interpreter");
}

} // namespace

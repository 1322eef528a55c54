//===- ProgramTest.cpp - Signatures, results and refusals -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

using namespace elemops;
using namespace elemops::test;

namespace {

constexpr const char *kTwoFunctions = R"(
  func.func @first(%a: tensor<i8>) -> tensor<i8> { return %a : tensor<i8> }
  func.func @second(%a: tensor<i8>) -> tensor<i8> { return %a : tensor<i8> })";

std::string compileError(StringRef source, StringRef entry = "") {
  return outcome(Program::compile({source, "test.mlir"}, entry));
}

TEST(Program, ChoosesItsEntry) {
  EXPECT_EQ(compile(kTwoFunctions, "second").getName(), "second");
  EXPECT_EQ(
      compileError(kTwoFunctions),
      "there are several public functions, so name the entry: first, second");
  EXPECT_EQ(compileError(kTwoFunctions, "third"),
            "there is no function 'third' (public functions: first, second)");
  EXPECT_EQ(compileError(""), "there is no public function to call");
}

TEST(Program, RefusesWhatItCannotCall) {
  auto compileText = [](StringRef source) {
    return Program::compile({source, "test.mlir"});
  };
  EXPECT_ERROR(compileText("\n func.func"), "test.mlir:2:");
  EXPECT_ERROR(compileText("func.func @f(%a: tensor<i8>, %b: i32) { return }"),
               "argument 1 has type i32");
  EXPECT_ERROR(compileText("func.func @f(%a: tensor<i7>) { return }"),
               "element type is not supported");
}

TEST(Program, FlattensItsSignature) {
  Program program = compile(R"(
    !strided = memref<?xsi16, strided<[2], offset: 3>>
    func.func @f(%unused: tensor<4xbf16>, %t: tuple<memref<?xi16>, !strided>) {
      %from, %to = elemops.unzip %t : (tuple<memref<?xi16>, !strided>) -> (memref<?xi16>, !strided)
      %x = elemops.load %from : memref<?xi16>
      elemops.store %x, %to : tensor<?xi16>, !strided
      return
    })");
  ArrayRef<Parameter> arguments = program.getSignature().arguments;
  ASSERT_EQ(arguments.size(), 3u);
  const Parameter &unused = arguments[0], &from = arguments[1],
                  &to = arguments[2];
  EXPECT_EQ(unused.type, ElementType::BF16);
  EXPECT_EQ(unused.shape, Dims{4});
  EXPECT_FALSE(unused.isMemRef || unused.isLoaded);
  EXPECT_TRUE(from.isRowMajor && from.isLoaded && !from.isStored);
  EXPECT_TRUE(!to.isRowMajor && !to.isLoaded && to.isStored);
  EXPECT_EQ(to.type, ElementType::I16);
  EXPECT_EQ(to.shape, Dims{kDynamic});
  EXPECT_EQ(to.strides, Dims{2});
  EXPECT_EQ(to.offset, 3);
}

Array layoutOf(Dims shape, Dims strides) {
  return {nullptr, ElementType::I32, std::move(shape), std::move(strides)};
}

TEST(Program, OrdersResultsLikeTheirInputs) {
  Program program = compile(getXorSource("?x?x?xi32"));
  auto getStrides = [&](const Array &a, const Array &b) {
    Array result = must(program.inferResults({a, b})).front();
    EXPECT_EQ(result.shape, Dims({2, 3, 4}));
    return result.strides;
  };
  Array rowMajor = layoutOf({2, 3, 4}, {12, 4, 1});
  Array permuted = layoutOf({2, 3, 4}, {-2, 100, 10});
  EXPECT_EQ(getStrides(rowMajor, rowMajor), Dims({12, 4, 1}));
  EXPECT_EQ(getStrides(permuted, permuted), Dims({1, 8, 2}));
  EXPECT_EQ(getStrides(permuted, rowMajor), Dims({12, 4, 1}));
  EXPECT_EQ(getStrides(layoutOf({1, 1, 4}, {4, 4, 1}), permuted),
            Dims({1, 8, 2}));
}

TEST(Program, RefusesShapes) {
  Program program = compile(getXorSource("?x?xi32"));
  EXPECT_ERROR(program.inferResults(
                   {layoutOf({2, 3}, {3, 1}), layoutOf({2, 4}, {4, 1})}),
               "[2, 3], [2, 4]");
  constexpr int64_t huge = int64_t{1} << 40;
  EXPECT_ERROR(program.inferResults(
                   {layoutOf({huge, 1}, {0, 0}), layoutOf({1, huge}, {0, 0})}),
               "result 0 is too large");
  EXPECT_ERROR(program.inferResults(
                   {layoutOf({huge, 1}, {huge, 0}), layoutOf({1, 1}, {0, 0})}),
               "argument 0 is too large");
}

TEST(Program, ShowsItsKernelsWithoutAGPU) {
  Program program = compile(getXorSource("?xi32"));
  Array array = layoutOf({4096}, {1});
  Device &gpu = getDevice(DeviceKind::CUDASim);
  std::string ptx = must(program.emit(gpu, {array, array}, array));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ".target sm_80", ptx);
  std::string plan = must(program.explain(gpu, {array, array}, array));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "launch 1 of 1", plan);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "argument 1", plan);
}

} // namespace

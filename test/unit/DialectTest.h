//===- DialectTest.h - Fixture for tests of the dialect -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_UNIT_DIALECTTEST_H
#define ELEMOPS_TEST_UNIT_DIALECTTEST_H

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Reference/Interpreter.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

namespace mlir::elemops {

class DialectTest : public testing::Test {
protected:
  static constexpr std::array kUnaryOps = {"not",      "neg", "abs",
                                           "popcount", "clz", "ctz"};
  static constexpr std::array kBinaryOps = {
      "and",  "or",       "xor",       "shl",      "shr",      "rotl",
      "rotr", "add",      "sub",       "mul",      "mulhi",    "min",
      "max",  "floordiv", "remainder", "truncdiv", "truncrem", "ceildiv"};
  static constexpr std::array kComparisons = {"cmp eq", "cmp ne", "cmp lt",
                                              "cmp le", "cmp gt", "cmp ge"};

  DialectTest() {
    context.loadDialect<ElemOpsDialect, cf::ControlFlowDialect,
                        func::FuncDialect>();
  }

  /// Returns the first function of `source`, which lives until the next call.
  func::FuncOp parse(StringRef source) {
    module = parseSourceString<ModuleOp>(source, &context);
    if (!module)
      llvm::reportFatalInternalError("cannot parse " + source);
    return *module->getOps<func::FuncOp>().begin();
  }

  template <typename T>
  static reference::Buffer view(std::vector<T> &elements, Shape shape,
                                Shape strides, int64_t offset = 0) {
    return {elements.data() + offset, std::move(shape), std::move(strides)};
  }

  template <typename T>
  static reference::Buffer view(std::vector<T> &elements) {
    return view(elements, {std::ssize(elements)}, {1});
  }

  template <typename T>
  static std::vector<T> read(const reference::Result &result) {
    const auto *first = reinterpret_cast<const T *>(result.data.get());
    int64_t bytes =
        *countElements(result.shape) * getElementBytes(result.elementType);
    size_t count = bytes / sizeof(T);
    return {first, first + count};
  }

  static std::vector<reference::Result>
  run(func::FuncOp function, ArrayRef<reference::Buffer> arguments) {
    auto results = reference::interpret(function, arguments);
    if (!results)
      llvm::reportFatalInternalError(results.takeError());
    return *results;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
};

} // namespace mlir::elemops

#endif // ELEMOPS_TEST_UNIT_DIALECTTEST_H

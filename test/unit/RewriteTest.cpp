//===- RewriteTest.cpp - Rewrites keep every value ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectTest.h"
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>
#include <random>

using namespace mlir;
using namespace mlir::elemops;

namespace {

/// Writes a function that returns every value that it computes.
class Program {
public:
  struct Value {
    std::string name;
    std::string type;
  };

  Value argument(const std::string &type) {
    Value value{"%arg" + std::to_string(arguments.size()),
                "tensor<" + type + ">"};
    arguments.push_back(value.name + ": " + value.type);
    return value;
  }

  Value constant(int64_t number, const std::string &element) {
    return define("constant dense<" + std::to_string(number) + "> : ", element);
  }

  Value apply(const std::string &op, ArrayRef<Value> operands,
              const std::string &type) {
    results.push_back(define(op + " " + join(operands, &Value::name) + " : (" +
                                 join(operands, &Value::type) + ") -> ",
                             type));
    return results.back();
  }

  std::string str() const {
    return llvm::formatv(
        "func.func @f({0}) -> ({1}) {{\n{2}return {3} : {1}\n}",
        llvm::join(arguments, ", "), join(results, &Value::type), body,
        join(results, &Value::name));
  }

private:
  static std::string join(ArrayRef<Value> values, std::string Value::*field) {
    return llvm::join(
        llvm::map_range(values,
                        [&](const Value &value) { return value.*field; }),
        ", ");
  }

  Value define(const std::string &text, const std::string &type) {
    Value value{"%" + std::to_string(numValues++), "tensor<" + type + ">"};
    body += value.name + " = elemops." + text + value.type + "\n";
    return value;
  }

  std::vector<std::string> arguments;
  std::vector<Value> results;
  std::string body;
  size_t numValues = 0;
};

class RewriteTest : public DialectTest {
protected:
  RewriteTest() {
    registerCanonicalizerPass();
    registerNarrowPass();
    std::iota(bytes.begin(), bytes.end(), 0);
  }

  static auto getNumbers(StringRef type) {
    return type == "i8" ? llvm::seq(-128, 128) : llvm::seq(0, 256);
  }

  /// Returns whether `pipeline` changed the program.
  bool expectSameResults(const Program &program, StringRef pipeline,
                         ArrayRef<reference::Buffer> arguments) {
    func::FuncOp function = parse(program.str());
    std::vector<reference::Result> before = run(function, arguments);
    OperationFingerPrint original(function);
    PassManager manager(&context);
    EXPECT_TRUE(succeeded(parsePassPipeline(pipeline, manager)));
    EXPECT_TRUE(succeeded(manager.run(*module)));
    std::vector<reference::Result> after = run(function, arguments);
    for (const auto &[index, a, b] : llvm::enumerate(before, after))
      if (a.shape != b.shape || read<char>(a) != read<char>(b)) {
        ADD_FAILURE() << "result " << index << " of " << program.str();
        break;
      }
    return OperationFingerPrint(function) != original;
  }

  std::vector<uint8_t> bytes = std::vector<uint8_t>(256);
};

TEST_F(RewriteTest, EveryConstantOperand) {
  for (std::string type : {"i8", "ui8"}) {
    std::string vector = "256x" + type;
    Program program;
    Program::Value x = program.argument(vector);
    for (int number : getNumbers(type)) {
      Program::Value constant = program.constant(number, type);
      for (const char *op : kBinaryOps) {
        program.apply(op, {x, constant}, vector);
        program.apply(op, {constant, x}, vector);
      }
    }
    EXPECT_TRUE(expectSameResults(program, "canonicalize", view(bytes)));
  }
}

TEST_F(RewriteTest, VariableOperands) {
  for (std::string type : {"i8", "ui8"}) {
    std::string vector = "256x" + type;
    Program program;
    Program::Value x = program.argument(vector);
    Program::Value y = program.argument("256x1x" + type);
    for (const char *op : kBinaryOps) {
      program.apply(op, {x, x}, vector);
      program.apply(op, {x, y}, "256x" + vector);
    }
    for (const char *op : kUnaryOps)
      program.apply(op, program.apply(op, x, vector), vector);
    EXPECT_TRUE(expectSameResults(
        program, "canonicalize", {view(bytes), view(bytes, {256, 1}, {1, 0})}));
  }
}

TEST_F(RewriteTest, ChainsOfConstants) {
  for (std::string type : {"i8", "ui8"}) {
    std::string vector = "256x" + type;
    Program program;
    Program::Value x = program.argument(vector);
    for (int number : getNumbers(type)) {
      Program::Value a = program.constant(number, type);
      Program::Value b = program.constant(number ^ 0x5A, type);
      for (const char *op : kBinaryOps)
        program.apply(op, {program.apply(op, {x, a}, vector), b}, vector);
    }
    EXPECT_TRUE(expectSameResults(program, "canonicalize", view(bytes)));
  }
}

TEST_F(RewriteTest, ChainsOfCasts) {
  constexpr std::array kTypes = {"?xi1",   "?xi8",  "?xui8", "?xi16",
                                 "?xui16", "?xi32", "?xbf16"};
  // Every byte, as the low and as the high half.
  std::vector<uint16_t> input;
  for (uint16_t byte : bytes)
    llvm::append_values(input, byte, byte * 0x101, byte << 8);
  Program program;
  Program::Value x = program.argument("?xi16");
  for (const char *from : kTypes)
    for (const char *middle : kTypes)
      for (const char *first : {"cast", "cast saturate"}) {
        Program::Value y =
            program.apply(first, program.apply("cast", x, from), middle);
        for (const char *to : kTypes)
          for (const char *second : {"cast", "cast saturate"})
            program.apply(second, y, to);
      }
  EXPECT_TRUE(expectSameResults(program, "canonicalize", view(input)));
  EXPECT_TRUE(expectSameResults(program, "elemops-narrow", view(input)));
}

TEST_F(RewriteTest, NarrowingDivisionsByConstants) {
  Program program;
  Program::Value x = program.argument("256xi8");
  for (int count : {0, 1, 2}) {
    Program::Value dividend =
        program.apply("shr", {x, program.constant(count, "i8")}, "256xi8");
    for (int number : getNumbers("i8")) {
      Program::Value divisor = program.constant(number, "i8");
      for (const char *op : {"floordiv", "remainder"})
        program.apply(op, {dividend, divisor}, "256xi8");
    }
  }
  EXPECT_TRUE(expectSameResults(program, "elemops-narrow", view(bytes)));
  EXPECT_TRUE(
      expectSameResults(program, "canonicalize,elemops-narrow", view(bytes)));
}

TEST_F(RewriteTest, NarrowingRandomPrograms) {
  std::vector<int64_t> edges;
  for (int bit : {0, 2, 5, 7, 8, 15, 31, 32})
    for (int64_t power : {int64_t{1} << bit, -(int64_t{1} << bit)})
      llvm::append_values(edges, power, power - 1);
  auto count = std::ssize(edges);

  std::mt19937 random(1);
  auto pick = [&](const auto &choices) {
    return choices[random() % choices.size()];
  };
  constexpr std::array kSources = {"i1",  "i8",   "ui8", "i16",
                                   "i32", "ui32", "i64"};
  int numChanged = 0;
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    std::string type = pick(std::array{"i32", "i64", "ui64", "si64", "i128"});
    std::string matrix = "?x?x" + type;
    Program program;
    std::vector<Program::Value> values;
    auto convert = [&](const Program::Value &value) {
      auto narrow = program.apply(pick(std::array{"cast", "cast saturate"}),
                                  value, std::string("?x?x") + pick(kSources));
      values.push_back(program.apply("cast", narrow, matrix));
    };
    convert(program.argument("?x?xi64"));
    convert(program.argument("?x?xi64"));
    for (int step = 0; step < 12; ++step) {
      Program::Value lhs = pick(values);
      Program::Value rhs = pick(values);
      if (random() % 2)
        rhs = program.apply("cast", program.constant(pick(edges), "i64"), type);
      if (step % 6 == 2) {
        values.push_back(program.apply(pick(kUnaryOps), lhs, matrix));
        convert(pick(values));
      } else if (step % 6 == 4) {
        auto holds = program.apply(pick(kComparisons), {lhs, rhs}, "?x?xi1");
        values.push_back(program.apply("select", {holds, rhs, lhs}, matrix));
      } else {
        values.push_back(program.apply(pick(kBinaryOps), {lhs, rhs}, matrix));
      }
    }
    numChanged += expectSameResults(program, "elemops-narrow",
                                    {view(edges, {count, count}, {1, 0}),
                                     view(edges, {count, count}, {0, 1})});
  }
  EXPECT_GT(numChanged, 250);
}

} // namespace

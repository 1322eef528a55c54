//===- Idiom.cpp - Short expressions that a back end may fuse -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idiom.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace elemops;
using namespace elemops::verify;
using enum ElementType;
using llvm::APInt;

namespace {
struct Term {
  std::string name, formula;
  ElementType type;
};

class IdiomGenerator {
public:
  IdiomGenerator(uint64_t seed, int64_t length)
      : random(seed, 1), length(length) {}
  Idioms run();

private:
  std::string spell(ElementType type) const {
    return formatv("tensor<{0}x{1}>", length, getName(type));
  }
  ElementType drawType() {
    return random.pick({I8, UI8, I16, I16, UI16, I32, I32, UI32, I64, UI64});
  }
  std::string define(const llvm::Twine &text);
  Term apply(StringRef op, ArrayRef<Term> operands, ElementType type);
  Term applyInAnyOrder(StringRef op, const Term &x, const Term &y);
  Term constant(ElementType type, const APInt &value);
  Term drawConstant(ElementType type);
  Term drawOperand(ElementType type);
  Term cast(const Term &x, ElementType to);
  Term compare(const Term &x);
  Term step(const Term &x);

  Random random;
  int64_t length;
  std::string body;
  unsigned numValues = 0;
  /// The current expression's arguments and steps.
  std::vector<Term> terms;
};
} // namespace

static unsigned getBits(ElementType type) { return 8 * getByteWidth(type); }

std::string IdiomGenerator::define(const llvm::Twine &text) {
  std::string name = "%" + std::to_string(numValues++);
  body += (name + " = elemops." + text + "\n").str();
  return name;
}

Term IdiomGenerator::apply(StringRef op, ArrayRef<Term> operands,
                           ElementType type) {
  auto list = [&](auto part) {
    return llvm::join(llvm::map_to_vector(operands, part), ", ");
  };
  std::string types = list([&](const Term &term) { return spell(term.type); });
  return {define(op + " " + list(std::mem_fn(&Term::name)) + " : (" + types +
                 ") -> " + spell(type)),
          formatv("{0}<{1}>({2})", op, getName(type),
                  list(std::mem_fn(&Term::formula))),
          type};
}

Term IdiomGenerator::applyInAnyOrder(StringRef op, const Term &x,
                                     const Term &y) {
  return random.chance(50) ? apply(op, {x, y}, x.type)
                           : apply(op, {y, x}, x.type);
}

Term IdiomGenerator::constant(ElementType type, const APInt &value) {
  std::string text =
      llvm::toString(value.sextOrTrunc(getBits(type)), 10, isSigned(type));
  return {define("constant dense<" + text + "> : " + spell(type)), text, type};
}

Term IdiomGenerator::drawConstant(ElementType type) {
  if (random.chance(15))
    return constant(type, APInt::getSignedMaxValue(getBits(type)) +
                              random.between(0, 1));
  return constant(type,
                  APInt(64, random.pick<int64_t>({0, 0, 0, 1, 1, -1, 2, 7, 7,
                                                  127, -128, 255, 32767})));
}

Term IdiomGenerator::drawOperand(ElementType type) {
  if (random.chance(35))
    return drawConstant(type);
  Term old = cast(random.pickFrom(terms), type);
  return random.chance(15)
             ? apply(random.pick({"neg", "abs", "not"}), old, type)
             : old;
}

Term IdiomGenerator::cast(const Term &x, ElementType to) {
  return x.type == to
             ? x
             : apply(random.chance(30) ? "cast saturate" : "cast", x, to);
}

Term IdiomGenerator::compare(const Term &x) {
  Term y = drawOperand(x.type);
  Term holds = apply(
      random.pick({"cmp eq", "cmp ne", "cmp lt", "cmp le", "cmp gt", "cmp ge"}),
      {x, y}, I1);
  if (random.chance(20))
    return apply("cast", holds, x.type);
  if (random.chance(40))
    y = drawOperand(x.type);
  return random.chance(50) ? apply("select", {holds, x, y}, x.type)
                           : apply("select", {holds, y, x}, x.type);
}

Term IdiomGenerator::step(const Term &x) {
  auto binary = [&](std::initializer_list<const char *> ops) {
    Term y = drawOperand(x.type);
    return applyInAnyOrder(random.pick(ops), x, y);
  };
  int64_t choice = random.between(0, 99), bits = getBits(x.type);
  if (choice < 17)
    return apply(random.pick({"neg", "neg", "neg", "abs", "abs", "not", "ctz",
                              "clz", "popcount"}),
                 x, x.type);
  if (choice < 35)
    return binary({"min", "max"});
  if (choice < 55)
    return binary({"add", "sub", "mul", "mul", "mulhi", "and", "or", "xor"});
  if (choice < 64) {
    auto count = random.pick<int64_t>({1, 8, 16, random.between(1, bits - 1)});
    Term y = constant(x.type, APInt(64, random.chance(15) ? bits - 1 : count));
    return apply(random.pick({"shl", "shr", "shr", "rotl"}), {x, y}, x.type);
  }
  if (choice < 67)
    return binary({"shl", "shr", "rotr"});
  if (choice < 70 && bits < 128)
    return binary({"floordiv", "remainder", "truncdiv"});
  if (choice < 82)
    return compare(x);
  if (choice < 84) {
    Term real = cast(x, random.pick({F16, BF16, F32, F32, F64}));
    return cast(real, drawType());
  }
  return cast(x, random.chance(12) ? random.pick({I128, UI128}) : drawType());
}

Idioms IdiomGenerator::run() {
  Idioms idioms{.type = drawType()};
  // A result's width limits the lanes of all, so some functions keep to one.
  bool keepsType = random.chance(30);
  SmallVector<std::string> arguments, names, types;
  for (int64_t left = random.pick({4, 20, 20}); left > 0; --left) {
    terms.clear();
    for (const char *letter : {"a", "b", "c"}) {
      std::string name = formatv("%{0}{1}", letter, left);
      terms.push_back({name, letter, idioms.type});
      arguments.push_back(name + ": " + spell(idioms.type));
    }
    Term x = terms.front();
    for (int64_t steps = random.between(2, 5); steps > 0; --steps)
      x = terms.emplace_back(step(x));
    if (keepsType || getBits(x.type) > 64 || random.chance(25))
      x = cast(x, keepsType ? idioms.type : drawType());
    names.push_back(x.name);
    types.push_back(spell(x.type));
    idioms.formulas.push_back(x.formula);
  }
  idioms.source =
      formatv("func.func @f({0}) -> ({1}) {{\n{2}return {3} : {1}\n}",
              llvm::join(arguments, ", "), llvm::join(types, ", "), body,
              llvm::join(names, ", "));
  return idioms;
}

Idioms Idioms::generate(uint64_t seed, int64_t length) {
  return IdiomGenerator(seed, length).run();
}

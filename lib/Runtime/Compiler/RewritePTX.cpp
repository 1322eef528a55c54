//===- RewritePTX.cpp - Replaces what ptxas would get wrong ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/RewritePTX.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace {
/// Replaces an instruction by some that use `zero`, a register of `bits` bits
/// that `ptxas` does not know the value of. Grids have one dimension.
struct Rule {
  Rule(StringRef opcode, StringRef operands, StringRef bits,
       StringRef instructions)
      : pattern((opcode + "[[:space:]]+" + operands + ";").str()),
        replacement(formatv("{{ .reg .b{0} zero, t; .reg .b32 y; "
                            "mov.u32 y, %ctaid.y; cvt.u{0}.u32 zero, y; {1} }",
                            bits, instructions)) {}

  Regex pattern;
  std::string replacement;
};
} // namespace

std::string elemops::rewriteMiscompiledPTX(StringRef ptx) {
  constexpr StringLiteral kTwo = "(.*), (.*)", kThree = "(.*, .*), (.*)";
  const Rule rules[] = {
      {"neg\\.s([0-9]+)", kTwo, R"(\1)", R"(sub.s\1 \2, zero, \3;)"},
      {"abs\\.s([0-9]+)", kTwo, R"(\1)",
       R"(sub.s\1 t, zero, \3; max.s\1 \2, \3, t;)"},
      {"((min|max)[.a-z]*[su]16)", kThree, "16",
       R"(or.b16 t, zero, \4; \1 \3, t;)"},
      {"((add|min|max)[.a-z]*[su]16x2)", kThree, "32",
       R"(or.b32 t, zero, \4; \1 \3, t;)"}};

  std::string result;
  for (StringRef line : split(ptx, '\n')) {
    std::string rewritten = line.str();
    // Matching every line would be slow.
    if (line.contains("neg.s") || line.contains("abs.s") ||
        line.contains("s16") || line.contains("u16")) {
      const Rule *rule = find_if(
          rules, [&](const Rule &rule) { return rule.pattern.match(line); });
      if (rule != std::end(rules))
        rewritten = rule->pattern.sub(rule->replacement, line);
    }
    result += rewritten + '\n';
  }
  return result;
}

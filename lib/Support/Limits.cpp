//===- Limits.cpp - The largest programs that are accepted ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Support/Limits.h"

using llvm::StringRef;

/// Drops a string literal, whose opening quote is already gone.
static StringRef skipString(StringRef text) {
  while (!text.empty() && !text.consume_front("\""))
    text = text.substr(text.front() == '\\' ? 2 : 1);
  return text;
}

std::optional<size_t> mlir::elemops::findExcessiveNesting(StringRef text) {
  int64_t depth = 0;
  for (StringRef rest = text; !rest.empty();) {
    size_t position = text.size() - rest.size();
    switch (rest = rest.drop_front(); text[position]) {
    case '"':
      rest = skipString(rest);
      break;
    case '/':
      if (rest.starts_with("/"))
        rest = rest.substr(rest.find_first_of("\r\n"));
      break;
    case '-':
      rest.consume_front(">");
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (++depth > kMaxBracketDepth)
        return position;
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      depth = std::max<int64_t>(depth - 1, 0);
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}

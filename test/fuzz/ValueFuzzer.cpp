//===- ValueFuzzer.cpp - Fuzzes the runner's numbers and literals ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Element.h"
#include "Fuzzer.h"
#include "Literal.h"

#include "llvm/ADT/Sequence.h"

using namespace elemops;
using namespace elemops::runner;
using elemops::test::require;

/// Prints `array`, and reads that back.
static void checkRoundTrip(const Array &array) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printLiteral(os, array);
  if (llvm::StringRef(text).contains("..."))
    return;
  auto again = expectedToOptional(parseLiteral(text, array.type));
  require(again && again->shape == array.shape &&
              !findDifference(array, *again),
          "a printed value must read back the same");
}

/// The first byte chooses the element type.
int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  if (size == 0)
    return 0;
  constexpr unsigned kNumTypes = static_cast<unsigned>(ElementType::F64) + 1;
  auto type = static_cast<ElementType>(static_cast<uint8_t>(*data) % kNumTypes);
  std::string text(data + 1, size - 1);

  if (!looksLikeNumber(text)) {
    if (auto array = expectedToOptional(parseLiteral(text, type)))
      checkRoundTrip(*array);
  } else if (auto bits = expectedToOptional(parseNumber(text, type))) {
    alignas(16) uint8_t element[16];
    llvm::StoreIntToMemory(*bits, element, getByteWidth(type));
    checkRoundTrip(Array::rowMajor(element, type, {}));
  }
  return 0;
}

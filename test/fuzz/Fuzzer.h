//===- Fuzzer.h - What the fuzzers share ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_FUZZ_FUZZER_H
#define ELEMOPS_TEST_FUZZ_FUZZER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size);

namespace elemops::test {

/// libFuzzer keeps the input that ends the process.
inline void require(bool holds, const char *property) {
  if (!holds)
    llvm::reportFatalInternalError(llvm::StringRef(property));
}

} // namespace elemops::test

#endif // ELEMOPS_TEST_FUZZ_FUZZER_H

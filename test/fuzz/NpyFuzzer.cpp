//===- NpyFuzzer.cpp - Fuzzes the reader of .npy files --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzzer.h"
#include "Npy.h"

#include "llvm/Support/MathExtras.h"

using namespace elemops::runner;
using elemops::test::require;

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::optional<NpyFile> file = expectedToOptional(parseNpy({data, size}));
  if (!file)
    return 0;
  uint64_t bytes = file->header.type.itemBytes;
  for (int64_t extent : file->header.shape)
    bytes = llvm::SaturatingMultiply<uint64_t>(bytes, extent);
  require(bytes == file->data.size() && file->data.end() == data + size,
          "the data must be the file's end, and as long as the header says");

  std::string written = formatNpyHeader(file->header) + file->data.str();
  std::optional<NpyFile> again = expectedToOptional(parseNpy(written));
  require(again && again->header.type == file->header.type &&
              again->header.shape == file->header.shape &&
              again->header.isFortranOrder == file->header.isFortranOrder &&
              again->data == file->data,
          "what is written must read back the same");
  return 0;
}

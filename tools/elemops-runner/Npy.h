//===- Npy.h - NumPy's .npy format ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_NPY_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_NPY_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>

namespace elemops::runner {

/// A plain NumPy dtype, such as `<i2`.
struct NpyType {
  /// NumPy's letter: `b`, `i`, `u`, `f`, or `V` for bytes it has no name for.
  char kind;
  unsigned itemBytes;

  bool operator==(const NpyType &) const = default;

  /// NumPy's name for the type, such as `int16`.
  std::string getName() const;
};

struct NpyHeader {
  NpyType type;
  llvm::SmallVector<int64_t> shape;
  bool isFortranOrder = false;
  bool isBigEndian = false;
};

struct NpyFile {
  NpyHeader header;
  /// Exactly the bytes of the elements.
  llvm::StringRef data;
};

/// Parses any `bytes` as a file of version 1, 2 or 3, without copying the data.
llvm::Expected<NpyFile> parseNpy(llvm::StringRef bytes);

/// Returns all that precedes the data in a file with this header.
std::string formatNpyHeader(const NpyHeader &header);

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_NPY_H

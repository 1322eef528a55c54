//===- NpyFiles.h - Arrays to and from .npy files -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_NPYFILES_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_NPYFILES_H

#include "OwnedArray.h"

#include <string>

namespace elemops::runner {

/// Reads a file whose elements must be of `type`, keeping its order of axes.
/// The array is read-only and in place in the mapped file, where it can be.
llvm::Expected<OwnedArray> readNpy(llvm::StringRef path, ElementType type);

/// Writes each host array to its path. No file appears or changes until all
/// have been written in full.
llvm::Error writeNpyFiles(llvm::ArrayRef<OwnedArray> arrays,
                          llvm::ArrayRef<std::string> paths);

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_NPYFILES_H

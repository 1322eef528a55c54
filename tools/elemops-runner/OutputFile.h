//===- OutputFile.h - A file that appears whole or not at all -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_OUTPUTFILE_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_OUTPUTFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/raw_ostream.h"

namespace elemops::runner {

/// Writes beside the destination, and renames on `commit`. Unlike with
/// `llvm::writeToOutput`, several files can be written before any is committed.
class OutputFile {
public:
  /// A pipe, a device or `-` cannot be replaced, so is written at once.
  llvm::Error
  write(llvm::StringRef target,
        llvm::function_ref<llvm::Error(llvm::raw_ostream &)> writeContents);

  llvm::Error commit();

  /// Whether `commit` has a file to rename.
  bool isPending() const { return !temporary.empty(); }

  /// The path with its symbolic links resolved.
  llvm::StringRef getDestination() const { return destination; }

private:
  std::error_code chooseTemporary(llvm::StringRef target);

  llvm::SmallString<128> destination, temporary;
  llvm::FileRemover remover;
};

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_OUTPUTFILE_H

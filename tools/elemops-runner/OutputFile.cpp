//===- OutputFile.cpp - A file that appears whole or not at all -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OutputFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace elemops::runner;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::error_code OutputFile::chooseTemporary(StringRef target) {
  if (fs::exists(target)) {
    if (std::error_code error = fs::access(target, fs::AccessMode::Write))
      return error;
    if (std::error_code error = fs::real_path(target, destination))
      return error;
  } else {
    StringRef folder = path::parent_path(target);
    if (std::error_code error =
            fs::real_path(folder.empty() ? "." : folder, destination))
      return error;
    path::append(destination, path::filename(target));
  }

  // The folder stays out of the model, where a `%` in it would be replaced.
  SmallString<32> name;
  fs::createUniquePath(".elemops-%%%%%%%%%%%%.tmp", name,
                       /*MakeAbsolute=*/false);
  path::append(temporary, path::parent_path(destination), name);
  remover.setFile(temporary);
  sys::RemoveFileOnSignal(temporary);
  return {};
}

Error OutputFile::write(StringRef target,
                        function_ref<Error(raw_ostream &)> writeContents) {
  bool isReplaceable =
      target != "-" && (!fs::exists(target) || fs::is_regular_file(target));
  if (isReplaceable)
    if (std::error_code error = chooseTemporary(target))
      return errorCodeToError(error);

  std::error_code error;
  raw_fd_ostream os(isReplaceable ? temporary.str() : target, error,
                    isReplaceable ? fs::CD_CreateNew : fs::CD_OpenAlways);
  if (error)
    return errorCodeToError(error);
  if (ErrorOr<fs::perms> permissions = fs::getPermissions(destination))
    error = fs::setPermissions(temporary, *permissions);
  if (error)
    return errorCodeToError(error);

  Error contentsError = writeContents(os);
  // Some file systems report a full disk only when the file is closed.
  if (isReplaceable)
    os.close();
  os.flush();
  error = os.error();
  os.clear_error();
  return joinErrors(std::move(contentsError), errorCodeToError(error));
}

Error OutputFile::commit() {
  return isPending() ? errorCodeToError(fs::rename(temporary, destination))
                     : Error::success();
}

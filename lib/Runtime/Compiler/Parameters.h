//===- Parameters.h - Fits a kernel's parameters on a GPU -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_PARAMETERS_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_PARAMETERS_H

#include "Compiler/HostCode.h"

#include "llvm/IR/Function.h"

namespace elemops {

/// Removes the parameters that a GPU kernel never reads, which are most of each
/// memref's descriptor, from it and from its launch in `launcher`. Fails if the
/// rest take more than `maxBytes`.
Error trimParameters(llvm::Function &kernel, HostCode &launcher,
                     int64_t maxBytes);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_PARAMETERS_H

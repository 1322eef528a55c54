//===- Retarget.h - From a GPU kernel's IR to the host's ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_RETARGET_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_RETARGET_H

#include "Support.h"

#include "llvm/IR/Module.h"

namespace elemops::simulator {

/// An exported byte: whether the kernel's threads ever wait for each other.
constexpr llvm::StringLiteral kSynchronizesSymbol = "elemops_synchronizes";

/// Turns an NVPTX module into one for the host that runs a single GPU thread,
/// and calls the functions of Intrinsics.h wherever it needs the GPU. Fails on
/// anything that it could not simulate or check.
Error retarget(llvm::Module &module);

} // namespace elemops::simulator

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_RETARGET_H

//===- Intrinsics.h - The GPU's instructions, on the host -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_INTRINSICS_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_INTRINSICS_H

#include "Devices/HostObject.h"

namespace elemops::simulator {

/// `ptr (ptr, i64 size, i64 alignment, i32 isWrite)`: checks an access, and
/// returns the address to make it at.
constexpr llvm::StringLiteral kAccessSymbol = "elemops_access";

/// `ptr (i64 key, i64 size, i64 alignment)`: finds a shared variable.
constexpr llvm::StringLiteral kSharedSymbol = "elemops_shared";

/// Those two, and a stand-in for each NVVM intrinsic that the simulator knows,
/// under its name less the leading `llvm.`.
ArrayRef<HostFunction> getIntrinsics();

} // namespace elemops::simulator

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_INTRINSICS_H

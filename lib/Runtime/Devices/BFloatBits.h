//===- BFloatBits.h - Moves bf16 values without changing them -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_BFLOATBITS_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_BFLOATBITS_H

#include "llvm/IR/Module.h"

namespace elemops {

/// LLVM's x86 back end takes a `bfloat` from one block to another by way of
/// `float`, which quiets a signalling NaN before a bitcast can see it. This
/// makes them cross as integers. A CPU's slots already hold them so, but a
/// simulated GPU's do not, and LLVM's optimiser can undo that.
void carryBFloatsAsBits(llvm::Module &module);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_BFLOATBITS_H

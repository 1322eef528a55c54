//===- PackLanes.h - Narrow lanes, a word at a time -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_PACKLANES_H
#define ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_PACKLANES_H

#include "mlir/IR/Operation.h"

namespace mlir::elemops::kernel {

/// Rewrites arithmetic on vectors of 8- and 16-bit integers to work on 32-bit
/// words, for as long as its operands are still packed as they were loaded.
void packLanes(Operation *root);

} // namespace mlir::elemops::kernel

#endif // ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_PACKLANES_H

//===- AssemblerBugs.h - Keeps clear of what ptxas gets wrong -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_GPUTONVVM_ASSEMBLERBUGS_H
#define ELEMOPS_LIB_CONVERSION_GPUTONVVM_ASSEMBLERBUGS_H

#include "mlir/IR/Operation.h"

namespace mlir::elemops {

/// Hides some `arith` results in `kernel` from LLVM, which would otherwise
/// form PTX that `ptxas` 13.0 miscompiles.
/// Unless the caller will rewrite the PTX, this hides all arithmetic that LLVM
/// could find such instructions in.
void avoidAssemblerBugs(Operation *kernel, bool callerRewritesPTX);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_GPUTONVVM_ASSEMBLERBUGS_H

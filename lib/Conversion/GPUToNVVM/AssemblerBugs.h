//===- AssemblerBugs.h - Keeps clear of what ptxas gets wrong -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_GPUTONVVM_ASSEMBLERBUGS_H
#define ELEMOPS_LIB_CONVERSION_GPUTONVVM_ASSEMBLERBUGS_H

#include "mlir/IR/Operation.h"

namespace mlir::elemops {

/// Hides some `arith` results in `kernels` from LLVM, which would otherwise
/// form PTX that `ptxas` 13.0 miscompiles.
void avoidAssemblerBugs(Operation *kernels);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_GPUTONVVM_ASSEMBLERBUGS_H

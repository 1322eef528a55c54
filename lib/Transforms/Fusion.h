//===- Fusion.h - Fusion of a run of generics -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_TRANSFORMS_FUSION_H
#define ELEMOPS_LIB_TRANSFORMS_FUSION_H

#include "IndexAlgebra.h"

namespace mlir::elemops {

/// Pointwise generics of one block, in order, that can all be put off until the
/// last of them: nothing between them uses their results or touches what they
/// read or write, and no load among them follows a store.
using Run = llvm::SetVector<Operation *>;

/// Replaces `run` by kernels that write its stores, and a new buffer for each
/// result that is used elsewhere.
void fuseRun(IndexAlgebra &algebra, const Run &run);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_TRANSFORMS_FUSION_H

//===- AllPasses.td - Every pass, for the manual --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_ALLPASSES_TD
#define ELEMOPS_ALLPASSES_TD

include "ElemOps/Conversion/Passes.td"
include "ElemOps/Dialect/ElemOps/Transforms/Passes.td"
include "ElemOps/Dialect/Kernel/Transforms/Passes.td"
include "ElemOps/Pipelines/Passes.td"
include "ElemOps/Transforms/Passes.td"

#endif // ELEMOPS_ALLPASSES_TD

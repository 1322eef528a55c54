//===- Snapshot.h - Copies of buffers that may be overwritten -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_TRANSFORMS_SNAPSHOT_H
#define ELEMOPS_LIB_TRANSFORMS_SNAPSHOT_H

#include "ElemOps/Transforms/Utils/ShapeValues.h"

namespace mlir::elemops {

/// Returns the buffer that `memref` is a view of. They have one base pointer.
Value getRoot(Value memref);

/// Returns a copy of `buffer`, with the same type and strides, if `condition`
/// holds, and otherwise `buffer` itself. The copy is freed just before each of
/// `ends`.
Value snapshotIf(FoldingBuilder &builder, ShapeValues &shapes, Expr condition,
                 Value buffer, ArrayRef<Operation *> ends);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_TRANSFORMS_SNAPSHOT_H

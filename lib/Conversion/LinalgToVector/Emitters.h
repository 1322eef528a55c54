//===- Emitters.h - The loops around the slots, for each target -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_EMITTERS_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_EMITTERS_H

#include "Indexing.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::elemops {

/// Builds a loop over blocks, around one over threads.
scf::ForallOp emitGPUGrid(const Indexing &indexing, linalg::GenericOp kernel);

/// The same for a `Boxes` plan. The numbers of `box` are `i64` host values.
scf::ForallOp emitGPUBoxes(const Indexing &indexing, linalg::GenericOp kernel,
                           const Box<Expr> &box);

/// Builds a loop over tasks, each of which loops over its own slots.
scf::ForallOp emitCPUTasks(const Indexing &indexing, linalg::GenericOp kernel,
                           const Box<Expr> &box);

/// Builds `scf.forall` over [0, count). The body gets an index of `indexType`.
scf::ForallOp buildForall(Expr count, Type indexType, Attribute mapping,
                          function_ref<void(Expr)> bodyBuilder);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_EMITTERS_H

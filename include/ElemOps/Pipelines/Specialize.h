//===- Specialize.h - One kernel, for one plan ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PIPELINES_SPECIALIZE_H
#define ELEMOPS_PIPELINES_SPECIALIZE_H

#include "ElemOps/Layout/Plan.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::elemops {

/// The function in a specialised module that sets up and starts the kernel.
constexpr llvm::StringLiteral kLauncherName = "launch";

/// Returns a module that runs the body of `kernel` over any nest whose plan is
/// `plan`. Its launcher takes, for each operand of the nest, in order:
///
///   - an input or output: a memref of the nest's rank, whose base is the
///     lowest address that the operand reaches;
///   - an index: its address and its strides, as indices;
///   - an immediate: its bits, as one `i64`, or two (low half first) if it is
///     wider;
///
/// then the numbers of the nest's box, as `i64`s, and last the kernel's
/// captures.
OwningOpRef<ModuleOp> specializeKernel(linalg::GenericOp kernel,
                                       const ::elemops::layout::Plan &plan);

} // namespace mlir::elemops

#endif // ELEMOPS_PIPELINES_SPECIALIZE_H

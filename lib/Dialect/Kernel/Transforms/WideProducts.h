//===- WideProducts.h - Keeps clear of what LLVM gets wrong on x86 --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_WIDEPRODUCTS_H
#define ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_WIDEPRODUCTS_H

#include "mlir/IR/Operation.h"

namespace mlir::elemops::kernel {

/// LLVM 22 makes `pmulhw` of a shifted vector product whose factors fit 16
/// bits, as if the product had 32. This keeps it from finding that they fit,
/// for each wider product in `root`.
void hideNarrowFactors(Operation *root);

} // namespace mlir::elemops::kernel

#endif // ELEMOPS_LIB_DIALECT_KERNEL_TRANSFORMS_WIDEPRODUCTS_H

//===- Explain.h - A plan in words ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LAYOUT_EXPLAIN_H
#define ELEMOPS_LAYOUT_EXPLAIN_H

#include "ElemOps/Layout/Nest.h"
#include "ElemOps/Layout/Plan.h"

#include <string>

namespace elemops::layout {

/// Describes, on several lines, what was found in a planned nest and why `plan`
/// follows. `names` has one entry per operand.
std::string explain(const Nest &nest, const Plan &plan,
                    llvm::ArrayRef<std::string> names);

} // namespace elemops::layout

#endif // ELEMOPS_LAYOUT_EXPLAIN_H

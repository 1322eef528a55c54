//===- BoxCriteria.h - When a nest is better walked in boxes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_LAYOUT_BOXCRITERIA_H
#define ELEMOPS_LIB_LAYOUT_BOXCRITERIA_H

#include "ElemOps/Layout/Plan.h"

namespace elemops::layout {

/// Whether a canonical nest is large enough for boxes, and has operands that
/// they can serve.
bool admitsBoxes(const Nest &nest);

/// Whether `plan`, which has no boxes, would use memory poorly. Its slots may
/// be narrower than `fullLanes`, to fit its rows.
bool needsBoxes(const Nest &nest, const Plan &plan, int64_t fullLanes);

} // namespace elemops::layout

#endif // ELEMOPS_LIB_LAYOUT_BOXCRITERIA_H

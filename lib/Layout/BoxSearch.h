//===- BoxSearch.h - Chooses a nest's box ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_LAYOUT_BOXSEARCH_H
#define ELEMOPS_LIB_LAYOUT_BOXSEARCH_H

#include "ElemOps/Layout/Plan.h"

namespace elemops::layout {

/// Grows `nest.box` for a `Boxes` plan whose accesses and pool are settled, and
/// fills in the options that depend on it.
void chooseBox(Nest &nest, Plan &plan);

} // namespace elemops::layout

#endif // ELEMOPS_LIB_LAYOUT_BOXSEARCH_H

//===- Element.h - Single values, in memory and as text -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_ELEMENT_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_ELEMENT_H

#include "ElemOps/Runtime/ElementType.h"

#include "llvm/ADT/APInt.h"
#include "llvm/Support/Error.h"

#include <string>

namespace elemops::runner {

/// Whether two elements in memory are the same value. All NaNs are.
bool isSameValue(ElementType type, const char *lhs, const char *rhs);

/// Spells an element in memory as MLIR reads it.
std::string formatElement(ElementType type, const char *element);

/// Whether `text` is meant as a number, though it may not be a valid one.
bool looksLikeNumber(llvm::StringRef text);

/// The bits that `text` has in memory. A number outside `type` is an error.
llvm::Expected<llvm::APInt> parseNumber(llvm::StringRef text, ElementType type);

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_ELEMENT_H

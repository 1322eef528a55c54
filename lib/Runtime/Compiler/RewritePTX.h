//===- RewritePTX.h - Replaces what ptxas would get wrong -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_REWRITEPTX_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_REWRITEPTX_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace elemops {

/// Replaces the instructions that `AssemblerBugs.cpp` lists. Doing so after
/// LLVM leaves it free to optimise the arithmetic that it finds them in.
std::string rewriteMiscompiledPTX(llvm::StringRef ptx);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_REWRITEPTX_H

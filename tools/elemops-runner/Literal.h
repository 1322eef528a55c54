//===- Literal.h - Arrays as MLIR's dense literals ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_LITERAL_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_LITERAL_H

#include "OwnedArray.h"

#include "llvm/Support/raw_ostream.h"

#include <string>

namespace elemops::runner {

/// Spells a type, such as `tensor<?x4xi8>`.
std::string formatTensorType(llvm::ArrayRef<int64_t> shape, ElementType type);

/// Reads a literal, such as `dense<[7, -7]> : tensor<2xi32>`, whose elements
/// must be of `type`. A splat has zero strides.
llvm::Expected<OwnedArray> parseLiteral(llvm::StringRef text, ElementType type);

/// Prints a host array on one line; of a large one, only the corners.
void printLiteral(llvm::raw_ostream &os, const Array &array);

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_LITERAL_H

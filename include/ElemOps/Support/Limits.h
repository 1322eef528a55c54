//===- Limits.h - The largest programs that are accepted ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each is far above real use, and is checked before any work that grows with
// it. docs/limits.md lists them for users.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_SUPPORT_LIMITS_H
#define ELEMOPS_SUPPORT_LIMITS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>

namespace mlir::elemops {

/// Of a function, once its calls are inlined.
inline constexpr int64_t kMaxOps = 100'000;
/// A function's arguments and results together, or the members of one tuple,
/// with tuples flattened. Also the operands of one ElemOps op.
inline constexpr int64_t kMaxOperands = 1024;
inline constexpr int64_t kMaxTupleDepth = 32;
inline constexpr int64_t kMaxCallDepth = 256;
/// MLIR's parser recurses on brackets, and sets no limit of its own.
inline constexpr int64_t kMaxBracketDepth = 64;

/// The position in MLIR `text` of the first bracket past `kMaxBracketDepth`.
std::optional<size_t> findExcessiveNesting(llvm::StringRef text);

} // namespace mlir::elemops

#endif // ELEMOPS_SUPPORT_LIMITS_H

//===- Inputs.h - From --input values to arrays ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_INPUTS_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_INPUTS_H

#include "ElemOps/Runtime/Program.h"
#include "OwnedArray.h"

#include <string>
#include <vector>

namespace elemops::runner {

/// An argument's value, on the host and laid out as its type says.
struct Input {
  OwnedArray array;
  /// A bare number stays on the host, and reaches a kernel by value.
  bool isHostScalar = false;
};

/// Reads one value for each argument of `program`.
llvm::Expected<std::vector<Input>>
readInputs(const Program &program, llvm::ArrayRef<std::string> values);

/// The offset that a memref declares, or 0 where it leaves that open.
inline int64_t getOffset(const Parameter &parameter) {
  return parameter.offset == kDynamic ? 0 : parameter.offset;
}

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_INPUTS_H

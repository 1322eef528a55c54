//===- Results.h - The shapes and layouts of results ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_RESULTS_H
#define ELEMOPS_LIB_RUNTIME_CALL_RESULTS_H

#include "Call/Schedule.h"

namespace elemops {

/// `Program::inferResults`, for arguments that were checked. It overwrites
/// `schedule`.
Expected<SmallVector<Array, 2>>
inferResults(Function &function, ArrayRef<Array> arguments, Schedule &schedule);

/// Checks that `results` have the shapes that `schedule` found for them.
Error checkResultShapes(const Schedule &schedule, ArrayRef<Array> results);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_RESULTS_H

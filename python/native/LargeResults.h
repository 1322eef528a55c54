//===- LargeResults.h - Memory for large NumPy results --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_LARGERESULTS_H
#define ELEMOPS_PYTHON_NATIVE_LARGERESULTS_H

#include <cstddef>

namespace elemops::python {

/// From this size on, `malloc` maps fresh pages for every request, and zeroing
/// them takes as long as a light op.
constexpr size_t kLargeResultBytes = 32 << 20;

/// These need the GIL. The memory comes from `malloc`, so `realloc` takes it.
/// Returns null if there is none.
void *allocateLargeResult(size_t bytes);
/// Keeps a few blocks for the next results, as pages that the operating system
/// may take back.
void freeLargeResult(void *data);

} // namespace elemops::python

#endif // ELEMOPS_PYTHON_NATIVE_LARGERESULTS_H

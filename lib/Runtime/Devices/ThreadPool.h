//===- ThreadPool.h - Splits a range over the cores -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_THREADPOOL_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_THREADPOOL_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstdint>

namespace elemops {

/// The cores that this process may run on.
unsigned getNumCores();

/// Calls `body(begin, end)` on ranges that partition [0, count), and returns
/// when all have run. The caller works too, and works alone if another thread
/// already has the other cores.
///
/// LLVM's pools allocate for each task, sleep between tasks and do not survive
/// a fork, so none of them will do.
void parallelFor(int64_t count,
                 llvm::function_ref<void(int64_t, int64_t)> body);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_THREADPOOL_H

//===- Locks.h - Locks that survive a fork --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A child of `fork` has only the thread that forked, so a lock that another
// thread held would stay locked. `fork` waits for these two, and all other
// locks are taken only while `holdOffFork` is.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_LOCKS_H
#define ELEMOPS_LIB_RUNTIME_LOCKS_H

#include <mutex>
#include <shared_mutex>

namespace elemops {

/// Held for as long as a thread compiles or loads code.
std::shared_lock<std::shared_mutex> holdOffFork();

/// Guards the tables that warm calls look things up in. Held only briefly.
std::unique_lock<std::mutex> lockTables();

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_LOCKS_H

//===- Locks.cpp - Locks that survive a fork ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Locks.h"

#include <memory>
#include <pthread.h>

namespace {

struct Locks {
  std::shared_mutex fork;
  std::mutex tables;
};
Locks locks;

void lockAll() {
  locks.fork.lock();
  locks.tables.lock();
}

void unlockAll() {
  locks.tables.unlock();
  locks.fork.unlock();
}

/// The child's thread is not the one that locked them, so it cannot unlock.
void renewAll() { std::construct_at(&locks); }

[[maybe_unused]] const int registration =
    pthread_atfork(lockAll, unlockAll, renewAll);

} // namespace

std::shared_lock<std::shared_mutex> elemops::holdOffFork() {
  return std::shared_lock(locks.fork);
}

std::unique_lock<std::mutex> elemops::lockTables() {
  return std::unique_lock(locks.tables);
}

//===- ThreadPool.cpp - Splits a range over the cores ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/ThreadPool.h"

#include "llvm/Support/Threading.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <pthread.h>
#include <thread>

using namespace elemops;

namespace {

using Body = llvm::function_ref<void(int64_t, int64_t)>;

class ThreadPool {
public:
  /// Fails if another thread is using the pool.
  bool tryRun(int64_t count, Body body);

private:
  void startWorkers();
  [[noreturn]] void serve();
  uint64_t awaitJobAfter(uint64_t seen);
  void work();

  std::atomic_flag isTaken;
  /// Counting the caller; 0 until the workers are started.
  int64_t numThreads = 0;

  // The job. Workers read it only while it is open and they are inside.
  Body body;
  int64_t chunk = 0;
  /// Each thread starts on a share of its own. Neighbouring chunks would have
  /// two threads fault on one fresh huge page, and both of them zero it.
  struct alignas(64) Share {
    std::atomic<int64_t> next;
    int64_t end;
  };
  std::unique_ptr<Share[]> shares;
  std::atomic<int64_t> numArrived;
  std::atomic<bool> isOpen;
  std::atomic<int> numInside;

  std::atomic<uint64_t> jobNumber;
  std::atomic<int> numAsleep;
  std::mutex sleepMutex;
  std::condition_variable wakeUp;
};

} // namespace

/// Waking a thread takes about this long, so spinning longer cannot pay.
static constexpr std::chrono::microseconds kSpinTime(50);
/// Enough to even out cores that start late or run slowly.
static constexpr int64_t kChunksPerThread = 16;

void ThreadPool::startWorkers() {
  auto run = [](void *pool) -> void * {
    static_cast<ThreadPool *>(pool)->serve();
  };
  // Where threads cannot be had, fewer will do; `std::thread` would abort.
  pthread_t worker;
  for (numThreads = 1; numThreads < getNumCores() &&
                       pthread_create(&worker, nullptr, run, this) == 0;
       ++numThreads)
    pthread_detach(worker);
  shares = std::make_unique<Share[]>(numThreads);
}

void ThreadPool::work() {
  int64_t own = numArrived++;
  for (int64_t i = 0; i < numThreads; ++i) {
    Share &share = shares[(own + i) % numThreads];
    while (share.next < share.end) {
      int64_t begin = share.next.fetch_add(chunk);
      if (begin < share.end)
        body(begin, std::min(begin + chunk, share.end));
    }
  }
}

uint64_t ThreadPool::awaitJobAfter(uint64_t seen) {
  auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  while (jobNumber == seen) {
    if (std::chrono::steady_clock::now() < deadline)
      continue;
    std::unique_lock lock(sleepMutex);
    ++numAsleep;
    wakeUp.wait(lock, [&] { return jobNumber != seen; });
    --numAsleep;
  }
  return jobNumber;
}

void ThreadPool::serve() {
  for (uint64_t seen = 0;;) {
    seen = awaitJobAfter(seen);
    ++numInside;
    if (isOpen)
      work();
    --numInside;
  }
}

bool ThreadPool::tryRun(int64_t count, Body body) {
  if (isTaken.test_and_set())
    return false;
  if (numThreads == 0)
    startWorkers();
  this->body = body;
  chunk = std::max<int64_t>(1, count / (numThreads * kChunksPerThread));
  for (int64_t i = 0; i < numThreads; ++i) {
    shares[i].next = count * i / numThreads;
    shares[i].end = count * (i + 1) / numThreads;
  }
  numArrived = 0;
  isOpen = true;
  ++jobNumber;
  if (numAsleep > 0) {
    std::scoped_lock lock(sleepMutex);
    wakeUp.notify_all();
  }

  work();
  // A worker that has not woken yet is not waited for.
  isOpen = false;
  auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  while (numInside > 0)
    if (std::chrono::steady_clock::now() > deadline)
      std::this_thread::yield();
  isTaken.clear();
  return true;
}

/// Never destroyed, since its workers never end. A forked child has none of
/// them, and starts afresh.
static ThreadPool *const pool = [] {
  pthread_atfork(nullptr, nullptr, [] { std::construct_at(pool); });
  return new ThreadPool;
}();

unsigned elemops::getNumCores() {
  return llvm::hardware_concurrency().compute_thread_count();
}

void elemops::parallelFor(int64_t count, Body body) {
  if (count <= 1 || !pool->tryRun(count, body))
    body(0, count);
}

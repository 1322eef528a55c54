//===- Grid.cpp - The threads of a simulated launch -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/Simulator/Grid.h"

#include "llvm/Support/Memory.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace elemops;
using namespace elemops::simulator;

/// Unoptimised code spills freely. Pages that it does not reach cost nothing.
static constexpr size_t kStackBytes = 512 << 10;

static thread_local Grid *current = nullptr;

Grid &Grid::getCurrent() { return *current; }

/// The index of the `number`th of `extents`, where x varies fastest.
static Grid::Index unravel(uint64_t number, const Grid::Index &extents) {
  Grid::Index index;
  for (auto [position, extent] : llvm::zip(index, extents)) {
    position = number % extent;
    number /= extent;
  }
  return index;
}

static uint64_t getVolume(const Grid::Index &extents) {
  return uint64_t{extents[0]} * extents[1] * extents[2];
}

Grid::Grid(const LaunchRequest &request, const GPULaunch &launch,
           HostObject::Entry *kernel, bool synchronizes)
    : memory(request), launch(launch), kernel(kernel),
      synchronizes(synchronizes), threads(getVolume(launch.block)) {
  for (auto [number, thread] : llvm::enumerate(threads))
    thread.index = unravel(number, launch.block);
}

void Grid::fail(const llvm::Twine &message) {
  if (failure.empty())
    failure = llvm::formatv(
        "simulated GPU fault in block ({0}), thread ({1}): {2}",
        llvm::make_range(blockIndex.begin(), blockIndex.end()),
        llvm::make_range(running->index.begin(), running->index.end()),
        message.str());
}

void Grid::suspend(Thread::State state) {
  running->state = state;
  swapcontext(&running->context, &scheduler);
}

void Grid::waitForBlock() { suspend(Thread::AtBarrier); }

uint32_t Grid::exchange(uint32_t mask, uint32_t value, unsigned sourceLane) {
  if (!(mask >> getLane() & 1))
    fail("a shuffle's mask leaves out the lane that executes it");
  running->mask = mask;
  running->offered = value;
  running->sourceLane = sourceLane;
  suspend(Thread::AtExchange);
  return running->received;
}

/// Releases the lanes whose partners have all arrived or exited.
bool Grid::completeExchanges(MutableArrayRef<Thread> warp) {
  uint32_t arrived = 0, elsewhere = 0;
  for (auto [lane, thread] : llvm::enumerate(warp)) {
    if (thread.state == Thread::AtExchange)
      arrived |= 1u << lane;
    else if (thread.state != Thread::Exited)
      elsewhere |= 1u << lane;
  }
  bool released = false;
  for (Thread &thread : warp) {
    if (thread.state != Thread::AtExchange || (thread.mask & elsewhere))
      continue;
    // What an absent lane gives is undefined.
    bool isPresent = (arrived & thread.mask) >> thread.sourceLane & 1;
    thread.received =
        isPresent ? warp[thread.sourceLane].offered : 0x01010101u * kGarbage;
    thread.state = Thread::Ready;
    released = true;
  }
  return released;
}

void Grid::runWarp(MutableArrayRef<Thread> warp) {
  do {
    for (Thread &thread : warp) {
      running = &thread;
      if (thread.state == Thread::Ready)
        swapcontext(&scheduler, &thread.context);
    }
  } while (completeExchanges(warp));

  for (Thread &thread : warp) {
    running = &thread;
    if (thread.state == Thread::AtExchange)
      fail("a shuffle waits for a lane that is at a barrier");
  }
}

void Grid::runBlockOnFibers(char *stacks) {
  for (Thread &thread : threads) {
    thread.state = Thread::Ready;
    getcontext(&thread.context);
    thread.context.uc_stack = {.ss_sp = stacks, .ss_size = kStackBytes};
    thread.context.uc_link = &scheduler;
    stacks += kStackBytes;
    makecontext(
        &thread.context,
        [] {
          current->runKernel();
          current->running->state = Thread::Exited;
        },
        0);
  }

  for (bool isWaiting = true; isWaiting && failure.empty();) {
    for (size_t first = 0; first < threads.size(); first += kWarpSize)
      runWarp(MutableArrayRef(threads).drop_front(first).take_front(kWarpSize));
    isWaiting = false;
    for (Thread &thread : threads) {
      if (thread.state == Thread::AtBarrier) {
        thread.state = Thread::Ready;
        isWaiting = true;
      }
    }
  }
}

Error Grid::run() {
  static thread_local llvm::sys::OwningMemoryBlock stacks;
  if (synchronizes && stacks.allocatedSize() < threads.size() * kStackBytes) {
    using llvm::sys::Memory;
    std::error_code status;
    std::ignore = stacks.release();
    stacks = llvm::sys::OwningMemoryBlock(Memory::allocateMappedMemory(
        threads.size() * kStackBytes, nullptr,
        Memory::MF_READ | Memory::MF_WRITE, status));
    if (status)
      return makeError("cannot allocate the simulator's stacks: {0}",
                       status.message());
  }

  llvm::SaveAndRestore makeCurrent(current, this);
  for (uint64_t block = 0; block < getVolume(launch.grid); ++block) {
    blockIndex = unravel(block, launch.grid);
    memory.resetShared();
    if (synchronizes) {
      runBlockOnFibers(static_cast<char *>(stacks.base()));
    } else {
      for (Thread &thread : threads) {
        running = &thread;
        runKernel();
      }
    }
    if (!failure.empty())
      return llvm::createStringError(failure);
  }
  return Error::success();
}

//===- Grid.h - The threads of a simulated launch -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_GRID_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_GRID_H

#include "Devices/Backend.h"
#include "Devices/HostObject.h"
#include "Devices/Simulator/Memory.h"

#include <ucontext.h>

namespace elemops::simulator {

constexpr unsigned kWarpSize = 32;

/// Runs the blocks of a launch one after another, on the calling thread. Each
/// thread of a block runs as far ahead of the next as barriers and shuffles let
/// it, so that a missing barrier shows as a wrong result.
class Grid {
public:
  using Index = std::array<uint32_t, 3>;

  /// Threads that never wait for each other need no stacks of their own.
  Grid(const LaunchRequest &request, const GPULaunch &launch,
       HostObject::Entry *kernel, bool synchronizes);
  Error run();

  /// The grid that this host thread is running. The rest is for its kernel.
  static Grid &getCurrent();

  const Index &getThreadIndex() const { return running->index; }
  const Index &getBlockIndex() const { return blockIndex; }
  const Index &getBlockSize() const { return launch.block; }
  const Index &getGridSize() const { return launch.grid; }
  unsigned getLane() const { return (running - threads.data()) % kWarpSize; }

  /// Waits for every thread of the block that has not exited.
  void waitForBlock();
  /// Waits for the lanes in `mask`, and returns the `value` of `sourceLane`.
  uint32_t exchange(uint32_t mask, uint32_t value, unsigned sourceLane);
  /// Ends the launch after this block. Only the first failure is reported.
  void fail(const llvm::Twine &message);

  Memory memory;

private:
  struct Thread {
    Index index;
    enum State : uint8_t { Ready, AtBarrier, AtExchange, Exited } state = Ready;
    uint32_t mask = 0, offered = 0, sourceLane = 0, received = 0;
    ucontext_t context;
  };

  void runKernel() { kernel(launch.slots.data(), 0, 0); }
  void suspend(Thread::State state);
  void runBlockOnFibers(char *stacks);
  void runWarp(MutableArrayRef<Thread> warp);
  static bool completeExchanges(MutableArrayRef<Thread> warp);

  GPULaunch launch;
  HostObject::Entry *kernel;
  bool synchronizes;
  std::vector<Thread> threads;
  Index blockIndex{};
  Thread *running = nullptr;
  ucontext_t scheduler{};
  std::string failure;
};

} // namespace elemops::simulator

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_GRID_H

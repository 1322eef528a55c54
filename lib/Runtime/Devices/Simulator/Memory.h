//===- Memory.h - What a simulated launch may touch -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_MEMORY_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_MEMORY_H

#include "Devices/Backend.h"

#include "llvm/ADT/AddressRanges.h"

namespace elemops::simulator {

/// The static shared memory that every supported GPU gives a block.
constexpr uint64_t kMaxSharedBytes = 48 << 10;

/// The bytes of anything whose value a GPU leaves undefined.
constexpr uint8_t kGarbage = 0xA5;

class Memory {
public:
  explicit Memory(const LaunchRequest &request);

  /// The address of the shared variable that `key` stands for.
  void *getShared(uint64_t key, uint64_t size, uint64_t alignment);
  /// Starts a new block, in which shared memory holds garbage.
  void resetShared();

  /// Fails if the access is misaligned, reads outside the operands' spans, or
  /// writes a byte that is not an output's element.
  Error check(int64_t address, uint64_t size, uint64_t alignment,
              bool isWrite) const;
  /// Where an access that failed can do no harm.
  void *getScratch(uint64_t size, uint64_t alignment);

private:
  struct SharedVariable {
    uint64_t key;
    std::vector<uint8_t> storage;
    llvm::AddressRange bytes;
  };
  std::string locate(int64_t address) const;

  const layout::Nest &nest;
  llvm::AddressRanges readable, writable;
  std::vector<SharedVariable> shared;
  std::vector<uint8_t> scratch;
};

} // namespace elemops::simulator

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_SIMULATOR_MEMORY_H

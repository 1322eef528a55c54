//===- LargeResults.cpp - Memory for large NumPy results ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LargeResults.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

using namespace elemops;

constexpr size_t kHugePageBytes = 2 << 20;
constexpr size_t kMaxSpareBytes = 512 << 20;

/// Oldest first. Never destroyed, since arrays may outlive static objects.
static auto &spares = *new llvm::SmallVector<void *>;

static void trimSparesTo(size_t bytes) {
  while (llvm::sum_of(llvm::map_range(spares, malloc_usable_size)) > bytes) {
    std::free(spares.front());
    spares.erase(spares.begin());
  }
}

void *python::allocateLargeResult(size_t bytes) {
  void **spare = llvm::find_if(spares, [&](void *data) {
    size_t size = malloc_usable_size(data);
    return size >= bytes && size - bytes <= bytes / 4;
  });
  if (spare != spares.end()) {
    void *data = *spare;
    spares.erase(spare);
    return data;
  }

  // Spares never add to a peak that a result of ours makes.
  trimSparesTo(0);
  // NumPy asks for huge pages too, but does not align to them. The 512 small
  // pages at the two ends then take as long to fault in as all the rest.
  void *data = nullptr;
  if (posix_memalign(&data, kHugePageBytes, bytes) == 0)
    madvise(data, bytes, MADV_HUGEPAGE);
  return data;
}

/// A spare would count against such a limit, and nothing would take it back.
static bool isAddressSpaceLimited() {
  return llvm::any_of(std::array{RLIMIT_AS, RLIMIT_DATA}, [](auto resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
  });
}

void python::freeLargeResult(void *data) {
  size_t size = malloc_usable_size(data);
  if (size < kLargeResultBytes || size > kMaxSpareBytes ||
      isAddressSpaceLimited() ||
      madvise(data, llvm::alignDown(size, kHugePageBytes), MADV_FREE) != 0)
    return std::free(data);
  trimSparesTo(kMaxSpareBytes - size);
  spares.push_back(data);
}

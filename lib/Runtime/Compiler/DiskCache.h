//===- DiskCache.h - Compiled kernels, kept between runs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The cache is the user's own: `ELEMOPS_CACHE_DIR`, or `elemops` in their cache
// directory. Setting that variable to nothing turns it off. It only saves time,
// so whatever goes wrong with it is a miss and not an error.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_DISKCACHE_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_DISKCACHE_H

#include "Support.h"

#include <optional>
#include <string>

namespace elemops {

class DiskCacheEntry {
public:
  /// `key` lists everything that the contents depend on, apart from the build
  /// of the compiler.
  explicit DiskCacheEntry(ArrayRef<StringRef> key);

  /// The contents, if they are there and undamaged.
  std::optional<std::string> read() const;
  /// Readers see the old contents or the new, and never a part.
  void write(StringRef contents) const;

private:
  std::string getChecksum(StringRef contents) const;

  /// Empty if there is no cache.
  std::string directory;
  std::string name;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_DISKCACHE_H

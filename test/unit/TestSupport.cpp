//===- TestSupport.cpp - What the unit tests share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <cstdlib>

using namespace elemops;
using namespace elemops::test;
namespace fs = llvm::sys::fs;

static constexpr const char *kCacheVariable = "ELEMOPS_CACHE_DIR";

/// Keeps the tests out of the user's cache.
[[maybe_unused]] static const int cacheOff =
    setenv(kCacheVariable, "", /*replace=*/0);

ScopedCache::ScopedCache()
    : previous(llvm::sys::Process::GetEnv(kCacheVariable)) {
  llvm::SmallString<128> parent;
  must(llvm::errorCodeToError(fs::createUniqueDirectory("elemops", parent)));
  path = (parent + "/cache").str();
  setenv(kCacheVariable, path.c_str(), /*replace=*/1);
}

ScopedCache::~ScopedCache() {
  setenv(kCacheVariable, previous.value_or("").c_str(), /*replace=*/1);
  EXPECT_FALSE(fs::remove_directories(llvm::sys::path::parent_path(path)));
}

std::vector<std::string> ScopedCache::getEntries() const {
  std::vector<std::string> entries;
  std::error_code status;
  for (fs::directory_iterator file(path, status), end; !status && file != end;
       file.increment(status))
    if (llvm::sys::path::filename(file->path()).starts_with("llvmcache-"))
      entries.push_back(file->path());
  return entries;
}

void DeviceTest::SetUp() {
  if (GetParam() == DeviceKind::CUDA &&
      must(Device::getDefault()).getKind() != DeviceKind::CUDA)
    GTEST_SKIP() << "there is no GPU";
  device = &getDevice(GetParam());
}

std::string
test::getDeviceName(const testing::TestParamInfo<DeviceKind> &info) {
  constexpr const char *names[] = {"cpu", "cuda", "sim", "reference"};
  return names[static_cast<unsigned>(info.param)];
}

Array test::view(const Array &array, int64_t offset, ArrayRef<int64_t> shape,
                 ArrayRef<int64_t> strides) {
  return {static_cast<char *>(array.data) + offset * getByteWidth(array.type),
          array.type, Dims(shape), Dims(strides), array.place};
}

std::string test::getXorSource(StringRef type) {
  return llvm::formatv(R"(
    func.func @xor(%a: tensor<{0}>, %b: tensor<{0}>) -> tensor<{0}> {{
      %r = elemops.xor %a, %b : tensor<{0}>
      return %r : tensor<{0}>
    })",
                       type);
}

//===- CacheTest.cpp - What gets compiled, and what does not --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fstream>
#include <random>

using namespace elemops;
using namespace elemops::test;
namespace fs = llvm::sys::fs;

namespace {

/// Kernels compiled, and kernels loaded from disk.
using Work = std::pair<uint64_t, uint64_t>;
constexpr Work kCompiled{1, 0}, kLoaded{0, 1};

Work measure(llvm::function_ref<void()> action) {
  Statistics before = getStatistics();
  action();
  Statistics after = getStatistics();
  return {after.kernelsCompiled - before.kernelsCompiled,
          after.diskCacheHits - before.diskCacheHits};
}

class Cache : public DeviceTest {
protected:
  /// Compiles a new program that adds `addend`, and checks a call of it.
  Work add(int32_t addend) {
    Program program = compile(llvm::formatv(R"(
      func.func @f(%a: tensor<?xi32>) -> tensor<?xi32> {{
        %c = elemops.constant dense<{0}> : tensor<i32>
        %r = elemops.add %a, %c : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
        return %r : tensor<?xi32>
      })",
                                            addend)
                                  .str());
    Array array = upload({100}, std::vector<int32_t>(100, 1));
    Work work =
        measure([&] { EXPECT_OK(program.call(*device, array, array)); });
    EXPECT_EQ(download(array), std::vector<int32_t>(100, 1 + addend));
    return work;
  }

  ScopedCache cache;
};
INSTANTIATE_FOR_DEVICES(Cache);

TEST_P(Cache, IsKeyedOnTheKernel) {
  EXPECT_EQ(add(5), kCompiled);
  EXPECT_EQ(add(6), kCompiled);
  EXPECT_EQ(add(5), kLoaded);
  EXPECT_EQ(cache.getEntries().size(), 2u);
}

TEST_P(Cache, TellsApartOpsThatDifferInAProperty) {
  Array a = upload({2}, {-7, 7}), b = upload({2}, {2, 2}),
        out = upload({2}, {0, 0});
  auto divide = [&](StringRef op) {
    std::string source = getXorSource("?xi32");
    source.replace(source.rfind("xor"), 3, op);
    EXPECT_OK(compile(source).call(*device, {a, b}, out));
    return download(out);
  };
  EXPECT_EQ(divide("floordiv"), std::vector({-4, 3}));
  EXPECT_EQ(divide("truncdiv"), std::vector({-3, 3}));
  EXPECT_EQ(divide("ceildiv"), std::vector({-3, 4}));
}

TEST_P(Cache, IsKeyedOnTheDevice) {
  EXPECT_EQ(add(5), kCompiled);
  device = &getDevice(GetParam() == DeviceKind::CUDASim ? DeviceKind::CPU
                                                        : DeviceKind::CUDASim);
  EXPECT_EQ(add(5), kCompiled);
}

TEST_P(Cache, IsPrivate) {
  add(5);
  std::string entry = cache.getEntries().at(0);
  EXPECT_EQ(*fs::getPermissions(cache.path), fs::owner_all);
  EXPECT_EQ(*fs::getPermissions(entry), fs::owner_read | fs::owner_write);
  ASSERT_FALSE(fs::setPermissions(entry, fs::all_read | fs::all_write));
  EXPECT_EQ(add(5), kCompiled);
}

TEST_P(Cache, ReplacesDamagedEntries) {
  add(6);
  std::string path = cache.getEntries().at(0);
  std::string intact = (*llvm::MemoryBuffer::getFile(path))->getBuffer().str();
  std::string flipped = intact;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string &damaged :
       {flipped, intact.substr(0, intact.size() - 1), std::string()}) {
    std::ofstream(path) << damaged;
    EXPECT_EQ(add(6), kCompiled);
    EXPECT_EQ(add(6), kLoaded);
  }
}

TEST_P(Cache, NeedNotBeWritable) {
  // Unlike a read-only folder, a file in its place stops root too.
  std::ofstream(cache.path) << "not a folder";
  EXPECT_EQ(add(5), kCompiled);
  EXPECT_EQ(add(5), kCompiled);
}

TEST_P(Cache, DropsWhatIsOldAndWhatIsTooMuch) {
  using namespace std::chrono_literals;
  ASSERT_FALSE(fs::create_directories(cache.path));
  // The files are sparse, and take no room on the disk.
  auto plant = [&](StringRef name, uint64_t bytes, std::chrono::hours age) {
    std::string path = cache.path + "/" + name.str();
    int file = -1;
    EXPECT_FALSE(fs::openFileForWrite(path, file));
    EXPECT_FALSE(fs::resize_file(file, bytes));
    EXPECT_FALSE(fs::setLastAccessAndModificationTime(
        file, std::chrono::system_clock::now() - age));
    EXPECT_FALSE(fs::closeFile(file));
    return path;
  };
  std::string expired = plant("llvmcache-expired", 1, 31 * 24h),
              older = plant("llvmcache-older", 200 << 20, 2h),
              newer = plant("llvmcache-newer", 200 << 20, 1h),
              foreign = plant("notes.txt", 1, 99 * 24h);
  EXPECT_EQ(add(5), kCompiled);
  EXPECT_FALSE(fs::exists(expired) || fs::exists(older));
  EXPECT_TRUE(fs::exists(newer) && fs::exists(foreign));
  EXPECT_EQ(add(5), kLoaded);
}

TEST_P(Cache, NewSizesCompileAHandfulOfKernels) {
  constexpr int64_t kMaxSide = 96;
  Program program = compile(getXorSource("?x?xi32"));
  std::vector<int32_t> zeros(kMaxSide * kMaxSide);
  Array a = upload(zeros.size(), zeros), b = upload(zeros.size(), zeros),
        out = upload(zeros.size(), zeros);
  std::mt19937 random(1);
  auto callOnRandomSizes = [&](bool broadcastsRows) {
    return measure([&] {
      for (int i = 0; i < 1000; ++i) {
        Dims shape(2);
        for (int64_t &side : shape)
          side = 1 + static_cast<int64_t>(random() % kMaxSide);
        Dims strides{shape[1], 1};
        Dims otherStrides{broadcastsRows ? 0 : shape[1], 1};
        ASSERT_OK(program.call(
            *device,
            {view(a, 0, shape, strides), view(b, 0, shape, otherStrides)},
            view(out, 0, shape, strides)));
      }
    });
  };
  Work contiguous = callOnRandomSizes(false),
       broadcast = callOnRandomSizes(true);
  EXPECT_LE(contiguous.first, 3u);
  EXPECT_LE(broadcast.first, 12u);
  // Repeats came from memory.
  EXPECT_EQ(contiguous.second + broadcast.second, 0u);
}

} // namespace

//===- TestSupport.h - What the unit tests share --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_UNIT_TESTSUPPORT_H
#define ELEMOPS_TEST_UNIT_TESTSUPPORT_H

#include "ElemOps/Runtime/Program.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>
#include <ranges>

namespace elemops::test {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::SmallVector;
using llvm::StringRef;

/// "ok", or the error's message.
inline std::string outcome(Error error) {
  return error ? toString(std::move(error)) : "ok";
}
template <typename T>
std::string outcome(Expected<T> value) {
  return outcome(value.takeError());
}

#define ASSERT_OK(result) ASSERT_EQ(::elemops::test::outcome(result), "ok")
#define EXPECT_OK(result) EXPECT_EQ(::elemops::test::outcome(result), "ok")
#define EXPECT_ERROR(result, part)                                             \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part,                              \
                      ::elemops::test::outcome(result))

/// Unwraps what a test cannot go on without.
inline const llvm::ExitOnError must("unexpected error: ");

inline Program compile(StringRef source, StringRef entry = "") {
  return must(Program::compile({source, "test.mlir"}, entry));
}

inline Device &getDevice(DeviceKind kind) { return must(Device::get(kind)); }

using Values = std::vector<int32_t>;

inline Values countTo(int32_t size) {
  return std::ranges::to<Values>(std::views::iota(0, size));
}

/// Points the disk cache at a new folder for as long as it lives.
class ScopedCache {
public:
  ScopedCache();
  ~ScopedCache();
  std::vector<std::string> getEntries() const;

  std::string path;

private:
  std::optional<std::string> previous;
};

/// Runs on each device, and skips CUDA where there is no GPU.
class DeviceTest : public testing::TestWithParam<DeviceKind> {
protected:
  void SetUp() override;

  /// A row-major array on the device, which lasts as long as the test.
  template <typename T>
  Array upload(ElementType type, ArrayRef<int64_t> shape,
               const std::vector<T> &values) {
    size_t bytes = values.size() * sizeof(T);
    void *data = buffers.emplace_back(must(device->allocate(bytes))).get();
    must(device->upload(data, values.data(), bytes));
    return Array::rowMajor(data, type, shape, device->getPlace());
  }
  Array upload(ArrayRef<int64_t> shape, const std::vector<int32_t> &values) {
    return upload(ElementType::I32, shape, values);
  }

  /// The contents of a dense array, in memory order.
  template <typename T = int32_t>
  std::vector<T> download(const Array &array) {
    std::vector<T> values(array.getNumElements());
    must(
        device->download(values.data(), array.data, values.size() * sizeof(T)));
    return values;
  }

  Device *device = nullptr;

private:
  std::vector<Buffer> buffers;
};

std::string getDeviceName(const testing::TestParamInfo<DeviceKind> &info);

#define INSTANTIATE_FOR_DEVICES(suite, ...)                                    \
  INSTANTIATE_TEST_SUITE_P(                                                    \
      , suite,                                                                 \
      testing::Values(DeviceKind::CPU, DeviceKind::CUDASim,                    \
                      DeviceKind::CUDA __VA_OPT__(, ) __VA_ARGS__),            \
      getDeviceName)

/// A view of `array`'s memory that starts `offset` elements into it.
Array view(const Array &array, int64_t offset, ArrayRef<int64_t> shape,
           ArrayRef<int64_t> strides);

/// A function that returns the xor of two tensors of `type`.
std::string getXorSource(StringRef type);

} // namespace elemops::test

#endif // ELEMOPS_TEST_UNIT_TESTSUPPORT_H

//===- Device.cpp - What all devices share --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Runtime/Device.h"

#include "Devices/Backend.h"
#include "Devices/HostDevice.h"

using namespace elemops;

namespace {

class ReferenceDevice final : public HostDevice {
public:
  ReferenceDevice() : HostDevice(DeviceKind::Reference, {}) {}
  std::string getDescription() const override { return "interpreter"; }
  Backend *getBackend() override { return nullptr; }
};

} // namespace

Device::~Device() = default;

void BufferDeleter::operator()(void *data) const { device->deallocate(data); }

Expected<Device &> Device::get(DeviceKind kind, int ordinal) {
  switch (kind) {
  case DeviceKind::CPU:
    return getCPUDevice();
  case DeviceKind::CUDA:
    return getCUDADevice(ordinal);
  case DeviceKind::CUDASim:
    return getSimulatedDevice();
  case DeviceKind::Reference:
    static auto *reference = new ReferenceDevice;
    return *reference;
  }
  llvm_unreachable("unknown kind of device");
}

Expected<Device &> Device::getDefault() {
  return get(hasCUDADevice() ? DeviceKind::CUDA : DeviceKind::CPU);
}

Expected<double> Device::benchmark(llvm::function_ref<Error()> work) {
  // A sample is a batch of runs, long enough to hide the cost of timing it.
  constexpr double kSampleSeconds = 2e-3, kTotalSeconds = 2;
  constexpr size_t kMinSamples = 3, kMaxSamples = 25;
  auto timeBatch = [&](int64_t runs) {
    return time([&]() -> Error {
      for (int64_t i = 0; i < runs; ++i)
        if (Error error = work())
          return error;
      return Error::success();
    });
  };

  if (Error error = work())
    return error;
  SmallVector<double, kMaxSamples> samples;
  int64_t runs = 1;
  double total = 0;
  while (samples.size() < (total < kTotalSeconds ? kMaxSamples : kMinSamples)) {
    Expected<double> seconds = timeBatch(runs);
    if (!seconds)
      return seconds.takeError();
    total += *seconds;
    if (samples.empty() && *seconds < kSampleSeconds)
      runs *= 2;
    else
      samples.push_back(*seconds / static_cast<double>(runs));
  }
  llvm::sort(samples);
  return samples[samples.size() / 2];
}

Expected<Bandwidth> Device::measureBandwidth(size_t bytes) {
  size_t half = llvm::alignTo(std::max<size_t>(bytes / 2, 1), kBufferAlignment);
  Expected<Buffer> buffer = allocate(2 * half);
  if (!buffer)
    return buffer.takeError();
  auto *data = static_cast<char *>(buffer->get());
  // The fill comes first, so that the copy reads pages that exist.
  Expected<double> fillSeconds =
      benchmark([&] { return fill(data, 1, 2 * half); });
  if (!fillSeconds)
    return fillSeconds.takeError();
  Expected<double> copySeconds =
      benchmark([&] { return copy(data + half, data, half); });
  if (!copySeconds)
    return copySeconds.takeError();
  auto moved = static_cast<double>(2 * half);
  return Bandwidth{moved / *copySeconds, moved / *fillSeconds};
}

Backend::Backend(const CodeTarget &target, const llvm::Twine &variety)
    : target(target), identity(target.getIdentity() + " " + variety.str()) {}

Expected<GPULaunch> GPULaunch::get(const LaunchRequest &request) {
  constexpr int64_t limits[] = {INT32_MAX, 65535, 65535, 1024, 1024, 64};
  ArrayRef<int64_t> grid = request.values.slice(0, 3);
  ArrayRef<int64_t> block = request.values.slice(3, 3);
  bool isInRange =
      llvm::all_of(llvm::zip(request.values, limits), [](auto pair) {
        auto [extent, limit] = pair;
        return extent >= 1 && extent <= limit;
      });
  if (!isInRange || block[0] * block[1] * block[2] > 1024)
    return makeError("a GPU cannot launch a grid of {0} blocks of {1} threads",
                     formatDims(grid), formatDims(block));
  GPULaunch launch{.slots = request.values.drop_front(6)};
  llvm::copy(grid, launch.grid.begin());
  llvm::copy(block, launch.block.begin());
  return launch;
}

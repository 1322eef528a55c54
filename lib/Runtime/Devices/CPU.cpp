//===- CPU.cpp - Kernels on the host's cores ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/BFloatBits.h"
#include "Devices/HostDevice.h"
#include "Devices/HostObject.h"
#include "Devices/ThreadPool.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

using namespace elemops;

/// A small nest is done, from the caches, before another thread has joined in.
static bool isWorthSharing(const layout::Nest &nest) {
  constexpr int64_t kMinBytes = 1 << 20;
  // A body of this many ops takes as long as its accesses to a cache.
  constexpr int64_t kLightBodySize = 3;
  int64_t pointBytes = 0;
  for (const layout::Operand &operand : nest.operands)
    pointBytes += operand.elementBytes;
  int64_t weight = std::max<int64_t>(nest.bodySize / kLightBodySize, 1);
  return countPoints(nest) > kMinBytes / (pointBytes * weight);
}

namespace {

/// Other libraries turn on flushing to zero for the whole process, and results
/// must not depend on that. `fesetenv` would cost as much as a small call.
class [[maybe_unused]] DefaultFloatMode {
#ifdef __SSE__
public:
  DefaultFloatMode() { _mm_setcsr(_MM_MASK_MASK); }
  ~DefaultFloatMode() { _mm_setcsr(saved); }

private:
  unsigned saved = _mm_getcsr();
#endif
};

class CPUExecutable final : public Executable {
public:
  Error launch(const LaunchRequest &request) const override {
    const int64_t *slots = request.values.data();
    int64_t firstTask = slots[0], numTasks = slots[1] - firstTask;
    auto run = [&](int64_t begin, int64_t end) {
      DefaultFloatMode mode;
      object->entry(slots, firstTask + begin, firstTask + end);
    };
    if (numTasks > 1 && isWorthSharing(request.nest))
      parallelFor(numTasks, run);
    else
      run(0, numTasks);
    return Error::success();
  }

  std::unique_ptr<HostObject> object;
};

class CPUDevice final : public HostBackend {
public:
  CPUDevice()
      : HostBackend(DeviceKind::CPU, {}, CodeTarget::getHost(), "cpu") {}

  std::string getDescription() const override {
    return llvm::formatv("{0} ({1} threads, {2}-bit vectors)", target.processor,
                         getNumCores(), 8 * target.planTarget.vectorBytes);
  }

  Expected<std::string> compile(llvm::Module &module,
                                llvm::TargetMachine &machine) override {
    carryBFloatsAsBits(module);
    HostObject::addEntry(module, /*takesRange=*/true);
    return emitCode(module, machine, llvm::CodeGenFileType::ObjectFile);
  }

  Expected<std::unique_ptr<Executable>> load(StringRef image) override {
    auto executable = std::make_unique<CPUExecutable>();
    if (Error error = HostObject::load(image).moveInto(executable->object))
      return error;
    return executable;
  }
};

} // namespace

Device &elemops::getCPUDevice() {
  static auto *device = new CPUDevice;
  return *device;
}

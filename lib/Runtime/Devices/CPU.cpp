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

/// A few tiles are done before another thread has woken.
static bool isWorthSharing(const layout::Nest &nest) {
  int64_t pointBytes = 0;
  for (const layout::Operand &operand : nest.operands)
    pointBytes += operand.elementBytes;
  return countPoints(nest) > layout::kTaskBytes / pointBytes;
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

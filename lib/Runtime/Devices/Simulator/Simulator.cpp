//===- Simulator.cpp - GPU kernels on the host, checked -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/BFloatBits.h"
#include "Devices/HostDevice.h"
#include "Devices/Simulator/Grid.h"
#include "Devices/Simulator/Intrinsics.h"
#include "Devices/Simulator/Retarget.h"

using namespace elemops;
using namespace elemops::simulator;

namespace {

class SimulatedExecutable final : public Executable {
public:
  Error launch(const LaunchRequest &request) const override {
    Expected<GPULaunch> launch = GPULaunch::get(request);
    if (!launch)
      return launch.takeError();
    return Grid(request, *launch, object->entry, synchronizes).run();
  }

  std::unique_ptr<HostObject> object;
  bool synchronizes = false;
};

class SimulatedDevice final : public HostBackend {
public:
  SimulatedDevice()
      : HostBackend(DeviceKind::CUDASim, {Place::Simulated},
                    CodeTarget::getPTX(),
                    "on " + CodeTarget::getHost().getIdentity()) {}

  std::string getDescription() const override {
    return "simulated GPU (" + target.processor + ")";
  }

  Expected<std::string> compile(llvm::Module &module,
                                llvm::TargetMachine &) override {
    if (Error error = retarget(module))
      return error;
    // Most simulated kernels run once, on small arrays.
    auto machine =
        CodeTarget::getHost().createMachine(llvm::CodeGenOptLevel::None);
    if (!machine)
      return machine.takeError();
    module.setTargetTriple((*machine)->getTargetTriple());
    module.setDataLayout((*machine)->createDataLayout());
    carryBFloatsAsBits(module);
    HostObject::addEntry(module, /*takesRange=*/false);
    return emitCode(module, **machine, llvm::CodeGenFileType::ObjectFile);
  }

  Expected<std::unique_ptr<Executable>> load(StringRef image) override {
    auto executable = std::make_unique<SimulatedExecutable>();
    if (Error error = HostObject::load(image, getIntrinsics())
                          .moveInto(executable->object))
      return error;
    Expected<void *> flag = executable->object->lookUp(kSynchronizesSymbol);
    if (!flag)
      return flag.takeError();
    executable->synchronizes = *static_cast<const bool *>(*flag);
    return executable;
  }
};

} // namespace

Device &elemops::getSimulatedDevice() {
  static auto *device = new SimulatedDevice;
  return *device;
}

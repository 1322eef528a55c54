//===- CUDA.cpp - Kernels on an NVIDIA GPU --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/Backend.h"
#include "Devices/CUDADriver.h"
#include "Locks.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

using namespace elemops;
using llvm::Twine;

namespace {

/// A device's primary context, which is the one that other libraries use too.
struct Context {
  /// Runs `work` with the context current. A thread that had none keeps it, as
  /// with CUDA's runtime, which saves the next call from switching.
  Error use(llvm::function_ref<Error()> work) const {
    CUcontext previous = nullptr;
    CUresult status = driver.cuCtxGetCurrent(&previous);
    if (status == CUDA_SUCCESS && previous != handle)
      status = driver.cuCtxSetCurrent(handle);
    if (Error error = driver.check(status, "switch to the GPU's context"))
      return error;
    Error result = work();
    if (!previous || previous == handle)
      return result;
    status = driver.cuCtxSetCurrent(previous);
    return joinErrors(
        std::move(result),
        driver.check(status, "restore the caller's CUDA context"));
  }

  /// Makes one call of the driver.
  template <typename Function, typename... Args>
  Error call(const Twine &action, Function function, Args... args) const {
    return use([&] { return driver.check(function(args...), action); });
  }

  const CUDADriver &driver;
  CUcontext handle;
};

class CUDAExecutable final : public Executable {
public:
  CUDAExecutable(const Context &context, CUmodule module)
      : context(context), module(module) {}
  ~CUDAExecutable() override;
  Error launch(const LaunchRequest &request) const override;

  const Context &context;
  CUmodule module;
  CUfunction function = nullptr;
};

class CUDADevice final : public Device, public Backend {
public:
  static Expected<CUDADevice *> create(const CUDADriver &driver, int ordinal);

  std::string getDescription() const override { return description; }
  Backend *getBackend() override { return this; }

  Expected<Buffer> allocate(size_t bytes) override;
  Error upload(void *to, const void *from, size_t bytes) override;
  Error download(void *to, const void *from, size_t bytes) override;
  Error copy(void *to, const void *from, size_t bytes, Stream stream) override;
  Error fill(void *to, uint8_t value, size_t bytes, Stream stream) override;
  Error synchronize(Stream stream) override;
  Expected<double> time(llvm::function_ref<Error()> work,
                        Stream stream) override;

  Expected<std::string> compile(llvm::Module &module,
                                llvm::TargetMachine &machine) override;
  Expected<std::unique_ptr<Executable>> load(StringRef image) override;
  Expected<void *> allocateTemporary(size_t bytes, Stream stream) override;
  Error freeTemporary(void *data, Stream stream) override;

private:
  CUDADevice(Context context, int ordinal, std::string description,
             const CodeTarget &target)
      : Device(DeviceKind::CUDA, {Place::CUDA, ordinal}),
        Backend(target, description + Twine(context.driver.version)),
        driver(context.driver), context(context),
        description(std::move(description)) {}
  void deallocate(void *data) override;

  const CUDADriver &driver;
  Context context;
  std::string description;
};

} // namespace

static CUdeviceptr toDevice(const void *data) { return toAddress(data); }
static CUstream toCUDA(Stream stream) { return static_cast<CUstream>(stream); }

//===----------------------------------------------------------------------===//
// Finding a device
//===----------------------------------------------------------------------===//

/// The newest target that the GPU can run and the driver can read. A GPU runs
/// PTX for any older architecture.
static std::optional<CodeTarget> chooseTarget(int architecture,
                                              int driverVersion) {
  struct Known {
    int architecture, ptxVersion, driverVersion;
  };
  constexpr Known newestFirst[] = {
      {121, 88, 12090}, {120, 87, 12080}, {110, 90, 13000}, {103, 88, 12090},
      {100, 86, 12080}, {90, 80, 12000},  {89, 80, 12000},  {87, 80, 12000},
      {86, 80, 12000},  {80, 80, 12000}};
  // PTX 8.1 has eight times the room for parameters.
  int oldestPTX = driverVersion >= 12010 ? 81 : 80;
  for (const Known &known : newestFirst)
    if (known.architecture <= architecture &&
        known.driverVersion <= driverVersion)
      return CodeTarget::getPTX(known.architecture,
                                std::max(known.ptxVersion, oldestPTX));
  return std::nullopt;
}

Expected<CUDADevice *> CUDADevice::create(const CUDADriver &driver,
                                          int ordinal) {
  if (ordinal < 0 || ordinal >= driver.numDevices)
    return makeError("there is no CUDA device {0}: the driver finds {1}",
                     ordinal, driver.numDevices);
  CUdevice device = 0;
  std::array<char, 256> name{};
  int major = 0, minor = 0;
  CUresult status = driver.cuDeviceGet(&device, ordinal);
  if (status == CUDA_SUCCESS)
    status = driver.cuDeviceGetName(name.data(), name.size() - 1, device);
  if (status == CUDA_SUCCESS)
    status = driver.cuDeviceGetAttribute(
        &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  if (status == CUDA_SUCCESS)
    status = driver.cuDeviceGetAttribute(
        &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  if (Error error = driver.check(status, "query CUDA device " + Twine(ordinal)))
    return error;

  int architecture = 10 * major + minor;
  std::string description =
      llvm::formatv("{0} (sm_{1})", name.data(), architecture);
  std::optional<CodeTarget> target = chooseTarget(architecture, driver.version);
  if (!target)
    return makeError("{0} is not supported: ElemOps needs sm_80 or later",
                     description);
  CUcontext handle = nullptr;
  if (Error error =
          driver.check(driver.cuDevicePrimaryCtxRetain(&handle, device),
                       "open " + description))
    return error;
  return new CUDADevice({driver, handle}, ordinal, description, *target);
}

Expected<Device &> elemops::getCUDADevice(int ordinal) {
  // Every call from C or Python asks, and should not need the lock.
  static thread_local CUDADevice *last;
  if (last && last->getPlace().ordinal == ordinal)
    return *last;
  Expected<const CUDADriver &> driver = CUDADriver::get();
  if (!driver)
    return driver.takeError();
  static auto &devices = *new std::map<int, CUDADevice *>;
  if (auto lock = lockTables(); devices.contains(ordinal)) {
    last = devices[ordinal];
    return *last;
  }

  // Making a context is too slow to do under the lock.
  Expected<CUDADevice *> created = CUDADevice::create(*driver, ordinal);
  if (!created)
    return created.takeError();
  auto lock = lockTables();
  auto [entry, isFirst] = devices.emplace(ordinal, *created);
  if (!isFirst)
    delete *created;
  return *entry->second;
}

bool elemops::hasCUDADevice() { return CUDADriver::seesGPU(); }

//===----------------------------------------------------------------------===//
// Memory and streams
//===----------------------------------------------------------------------===//

Expected<Buffer> CUDADevice::allocate(size_t bytes) {
  CUdeviceptr data = 0;
  if (Error error =
          context.call("allocate " + Twine(bytes) + " bytes on the GPU",
                       driver.cuMemAlloc_v2, &data, std::max<size_t>(bytes, 1)))
    return error;
  return Buffer(toPointer(data), {this});
}

void CUDADevice::deallocate(void *data) {
  // This fails only if the context is broken, which the next call reports.
  consumeError(
      context.call("free GPU memory", driver.cuMemFree_v2, toDevice(data)));
}

Expected<void *> CUDADevice::allocateTemporary(size_t bytes, Stream stream) {
  CUdeviceptr data = 0;
  if (Error error = context.call(
          "allocate a temporary of " + Twine(bytes) + " bytes on the GPU",
          driver.cuMemAllocAsync, &data, bytes, toCUDA(stream)))
    return error;
  return toPointer(data);
}

Error CUDADevice::freeTemporary(void *data, Stream stream) {
  return context.call("free a temporary on the GPU", driver.cuMemFreeAsync,
                      toDevice(data), toCUDA(stream));
}

Error CUDADevice::upload(void *to, const void *from, size_t bytes) {
  if (bytes == 0)
    return Error::success();
  if (Error error = context.call("copy to the GPU", driver.cuMemcpyHtoD_v2,
                                 toDevice(to), from, bytes))
    return error;
  // The driver may return with the bytes still in its staging buffer.
  return synchronize(nullptr);
}

Error CUDADevice::download(void *to, const void *from, size_t bytes) {
  if (bytes == 0)
    return Error::success();
  return context.call("copy from the GPU", driver.cuMemcpyDtoH_v2, to,
                      toDevice(from), bytes);
}

Error CUDADevice::copy(void *to, const void *from, size_t bytes,
                       Stream stream) {
  return context.call("copy on the GPU", driver.cuMemcpyDtoDAsync_v2,
                      toDevice(to), toDevice(from), bytes, toCUDA(stream));
}

Error CUDADevice::fill(void *to, uint8_t value, size_t bytes, Stream stream) {
  return context.call("fill GPU memory", driver.cuMemsetD8Async, toDevice(to),
                      value, bytes, toCUDA(stream));
}

Error CUDADevice::synchronize(Stream stream) {
  return context.call("finish the work on the GPU", driver.cuStreamSynchronize,
                      toCUDA(stream));
}

Expected<double> CUDADevice::time(llvm::function_ref<Error()> work,
                                  Stream stream) {
  constexpr const char *action = "time the GPU";
  std::array<CUevent, 2> events{};
  auto &[start, stop] = events;
  llvm::scope_exit destroyEvents([&] {
    for (CUevent event : events)
      if (event)
        consumeError(context.call(action, driver.cuEventDestroy_v2, event));
  });
  for (CUevent &event : events)
    if (Error error = context.call(action, driver.cuEventCreate, &event,
                                   CU_EVENT_DEFAULT))
      return error;

  if (Error error =
          context.call(action, driver.cuEventRecord, start, toCUDA(stream)))
    return error;
  if (Error error = work())
    return error;
  if (Error error =
          context.call(action, driver.cuEventRecord, stop, toCUDA(stream)))
    return error;
  if (Error error = context.call("finish the work on the GPU",
                                 driver.cuEventSynchronize, stop))
    return error;
  float milliseconds = 0;
  if (Error error = context.call(action, driver.cuEventElapsedTime,
                                 &milliseconds, start, stop))
    return error;
  return milliseconds / 1e3;
}

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

/// Goes by way of the driver's linker, which hands the cubin back for caching.
Expected<std::string> CUDADevice::compile(llvm::Module &module,
                                          llvm::TargetMachine &machine) {
  Expected<std::string> ptx =
      emitCode(module, machine, llvm::CodeGenFileType::AssemblyFile);
  if (!ptx)
    return ptx.takeError();

  // The linker uses these until it is destroyed.
  std::array<char, 4096> log{};
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER,
                            CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log.data(), toPointer(log.size() - 1)};
  std::string cubin;
  Error error = context.use([&]() -> Error {
    CUlinkState linker = nullptr;
    if (Error error =
            driver.check(driver.cuLinkCreate_v2(std::size(options), options,
                                                values, &linker),
                         "start the driver's compiler"))
      return error;
    void *image = nullptr;
    size_t size = 0;
    CUresult status = driver.cuLinkAddData_v2(linker, CU_JIT_INPUT_PTX,
                                              ptx->data(), ptx->size() + 1,
                                              "elemops", 0, nullptr, nullptr);
    if (status == CUDA_SUCCESS)
      status = driver.cuLinkComplete(linker, &image, &size);
    if (status == CUDA_SUCCESS)
      cubin.assign(static_cast<const char *>(image), size);
    return joinErrors(driver.check(status, "compile a kernel's PTX"),
                      driver.check(driver.cuLinkDestroy(linker),
                                   "stop the driver's compiler"));
  });
  if (error)
    return makeError("{0}{1}{2}", toString(std::move(error)),
                     log.front() ? "\n" : "", log.data());
  return cubin;
}

Expected<std::unique_ptr<Executable>> CUDADevice::load(StringRef image) {
  constexpr const char *action = "load a kernel on the GPU";
  auto aligned = llvm::MemoryBuffer::getMemBufferCopy(image);
  CUmodule module = nullptr;
  if (Error error = context.call(action, driver.cuModuleLoadData, &module,
                                 aligned->getBufferStart()))
    return error;
  auto executable = std::make_unique<CUDAExecutable>(context, module);
  if (Error error = context.call(action, driver.cuModuleGetFunction,
                                 &executable->function, module,
                                 kKernelSymbol.str().c_str()))
    return error;
  return executable;
}

CUDAExecutable::~CUDAExecutable() {
  // The kernel may still be running, on any stream.
  const CUDADriver &driver = context.driver;
  Error error =
      context.call("finish the work on the GPU", driver.cuCtxSynchronize);
  if (!error)
    error = context.call("unload a kernel", driver.cuModuleUnload, module);
  consumeError(std::move(error));
}

Error CUDAExecutable::launch(const LaunchRequest &request) const {
  Expected<GPULaunch> launch = GPULaunch::get(request);
  if (!launch)
    return launch.takeError();
  // A narrower parameter is read from the low bytes of its slot.
  static thread_local SmallVector<void *, 0> parameters;
  parameters.resize_for_overwrite(launch->slots.size());
  llvm::copy(llvm::make_pointer_range(launch->slots), parameters.begin());
  auto [grid, block, _] = *launch;
  return context.call("launch a kernel", context.driver.cuLaunchKernel,
                      function, grid[0], grid[1], grid[2], block[0], block[1],
                      block[2],
                      /*sharedMemBytes=*/0u, toCUDA(request.stream),
                      parameters.data(), /*extra=*/nullptr);
}

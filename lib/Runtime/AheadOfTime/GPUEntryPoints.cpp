//===- GPUEntryPoints.cpp - What upstream's GPU lowering calls ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Host code from `--gpu-to-llvm` reaches CUDA through these functions. They
// cannot report failure, so an error ends the program with a message.
//
//===----------------------------------------------------------------------===//

#include "Devices/CUDADriver.h"

#include <mutex>

using namespace elemops;

namespace {
/// A program registers its modules as it starts, but runs few of each kernel's
/// versions. So the driver gets to compile a module only when it is first used.
struct Module {
  const void *image;
  std::once_flag loading;
  CUmodule handle = nullptr;
};
} // namespace

static llvm::ExitOnError exitOnError() { return {"elemops: "}; }

static const CUDADriver &getDriver() {
  static const CUDADriver *driver = &exitOnError()(CUDADriver::get());
  return *driver;
}

static void check(CUresult result, const llvm::Twine &action) {
  exitOnError()(getDriver().check(result, action));
}

static void usePrimaryContext(int ordinal) {
  const CUDADriver &driver = getDriver();
  CUdevice device = 0;
  CUcontext context = nullptr;
  check(driver.cuDeviceGet(&device, ordinal), "find the GPU");
  check(driver.cuDevicePrimaryCtxRetain(&context, device), "open the GPU");
  check(driver.cuCtxSetCurrent(context), "switch to the GPU's context");
}

/// The driver, with the caller's context current, or else the first GPU's.
static const CUDADriver &cuda() {
  CUcontext context = nullptr;
  check(getDriver().cuCtxGetCurrent(&context), "read the current context");
  if (!context)
    usePrimaryContext(0);
  return getDriver();
}

extern "C" {

void mgpuSetDefaultDevice(int32_t ordinal) { usePrimaryContext(ordinal); }

Module *mgpuModuleLoad(const void *image, size_t /*bytes*/) {
  return new Module{image};
}

Module *mgpuModuleLoadJIT(const void *ptx, int32_t /*optimizationLevel*/) {
  return new Module{ptx};
}

void mgpuModuleUnload(Module *module) {
  // This runs at exit, when the driver may be gone already.
  if (module->handle)
    getDriver().cuModuleUnload(module->handle);
  delete module;
}

CUfunction mgpuModuleGetFunction(Module *module, const char *name) {
  std::call_once(module->loading, [&] {
    check(cuda().cuModuleLoadData(&module->handle, module->image),
          "load the kernel " + llvm::Twine(name));
  });
  CUfunction function = nullptr;
  check(cuda().cuModuleGetFunction(&function, module->handle, name),
        "find the kernel " + llvm::Twine(name));
  return function;
}

void mgpuLaunchKernel(CUfunction function, intptr_t gridX, intptr_t gridY,
                      intptr_t gridZ, intptr_t blockX, intptr_t blockY,
                      intptr_t blockZ, int32_t sharedBytes, CUstream stream,
                      void **parameters, void **extra, size_t /*count*/) {
  // An empty array has an empty grid, which the driver refuses.
  if (gridX == 0 || gridY == 0 || gridZ == 0)
    return;
  check(cuda().cuLaunchKernel(function, gridX, gridY, gridZ, blockX, blockY,
                              blockZ, sharedBytes, stream, parameters, extra),
        "launch a kernel");
}

/// Its work follows whatever the caller has put on the default stream.
CUstream mgpuStreamCreate() {
  CUstream stream = nullptr;
  check(cuda().cuStreamCreate(&stream, CU_STREAM_DEFAULT), "create a stream");
  return stream;
}

void mgpuStreamDestroy(CUstream stream) {
  check(cuda().cuStreamDestroy_v2(stream), "destroy a stream");
}

void mgpuStreamSynchronize(CUstream stream) {
  check(cuda().cuStreamSynchronize(stream), "finish a stream's work");
}

void mgpuStreamWaitEvent(CUstream stream, CUevent event) {
  check(cuda().cuStreamWaitEvent(stream, event, 0), "wait for an event");
}

CUevent mgpuEventCreate() {
  CUevent event = nullptr;
  check(cuda().cuEventCreate(&event, CU_EVENT_DISABLE_TIMING),
        "create an event");
  return event;
}

void mgpuEventDestroy(CUevent event) {
  check(cuda().cuEventDestroy_v2(event), "destroy an event");
}

void mgpuEventRecord(CUevent event, CUstream stream) {
  check(cuda().cuEventRecord(event, stream), "record an event");
}

void mgpuEventSynchronize(CUevent event) {
  check(cuda().cuEventSynchronize(event), "wait for an event");
}

void *mgpuMemAlloc(uint64_t bytes, CUstream, bool isHostShared) {
  CUdeviceptr address = 0;
  if (bytes > 0)
    check(isHostShared
              ? cuda().cuMemAllocManaged(&address, bytes, CU_MEM_ATTACH_GLOBAL)
              : cuda().cuMemAlloc_v2(&address, bytes),
          "allocate " + llvm::Twine(bytes) + " bytes on the GPU");
  return toPointer(static_cast<int64_t>(address));
}

void mgpuMemFree(void *data, CUstream) {
  if (data)
    check(cuda().cuMemFree_v2(toAddress(data)), "free memory on the GPU");
}

void mgpuMemcpy(void *to, const void *from, size_t bytes, CUstream stream) {
  if (bytes > 0)
    check(cuda().cuMemcpyAsync(toAddress(to), toAddress(from), bytes, stream),
          "copy memory");
}

void mgpuMemset16(void *to, uint16_t value, size_t count, CUstream stream) {
  check(cuda().cuMemsetD16Async(toAddress(to), value, count, stream),
        "fill memory");
}

void mgpuMemset32(void *to, uint32_t value, size_t count, CUstream stream) {
  check(cuda().cuMemsetD32Async(toAddress(to), value, count, stream),
        "fill memory");
}

} // extern "C"

//===- CUDADriver.cpp - The CUDA driver, loaded at run time ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/CUDADriver.h"

#include <dlfcn.h>

using namespace elemops;

static constexpr int kOldestVersion = 12000;

Error CUDADriver::load() {
  void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!library)
    return makeError("no NVIDIA driver is installed: {0}", dlerror());

  // `#name` is the name as listed, even where cuda.h makes it a macro for a
  // newer symbol of the same type.
  StringRef missing;
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ELEMOPS_LOAD(name)                                                     \
  name = reinterpret_cast<decltype(name)>(dlsym(library, #name));              \
  if (!name)                                                                   \
    missing = #name;
  ELEMOPS_CUDA_FUNCTIONS(ELEMOPS_LOAD)
#undef ELEMOPS_LOAD
  // NOLINTEND(bugprone-macro-parentheses)
  if (!cuInit || !cuGetErrorName || !cuGetErrorString || !cuDeviceGetCount ||
      !cuDriverGetVersion)
    return makeError("libcuda.so.1 is not an NVIDIA driver: it lacks {0}",
                     missing);

  CUresult status = cuInit(0);
  if (status == CUDA_SUCCESS)
    status = cuDeviceGetCount(&numDevices);
  if (status == CUDA_ERROR_NO_DEVICE || status == CUDA_ERROR_STUB_LIBRARY ||
      (status == CUDA_SUCCESS && numDevices == 0))
    return makeError("the NVIDIA driver finds no GPU");
  hasGPU = true;
  if (Error error = check(status, "start the NVIDIA driver"))
    return error;
  if (Error error =
          check(cuDriverGetVersion(&version), "read the driver's version"))
    return error;
  if (version < kOldestVersion)
    return makeError("the NVIDIA driver is too old: it supports CUDA {0}.{1}, "
                     "and ElemOps needs {2}.0",
                     version / 1000, version % 1000 / 10,
                     kOldestVersion / 1000);
  if (!missing.empty())
    return makeError("the NVIDIA driver lacks {0}", missing);
  return Error::success();
}

const CUDADriver &CUDADriver::getInstance() {
  static const auto *driver = new CUDADriver;
  return *driver;
}

Expected<const CUDADriver &> CUDADriver::get() {
  const CUDADriver &driver = getInstance();
  if (!driver.failure.empty())
    return llvm::createStringError(driver.failure);
  return driver;
}

bool CUDADriver::seesGPU() { return getInstance().hasGPU; }

Error CUDADriver::describe(CUresult result, const llvm::Twine &action) const {
  const char *name = nullptr, *text = nullptr;
  if (cuGetErrorName(result, &name) != CUDA_SUCCESS ||
      cuGetErrorString(result, &text) != CUDA_SUCCESS)
    return makeError("cannot {0}: CUDA error {1}", action.str(),
                     static_cast<int>(result));
  return makeError("cannot {0}: {1} ({2})", action.str(), text, name);
}

//===- Unsupported.cpp - The rest of the driver's functions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/CUDADriver.h"

// The runtime refuses a driver that lacks any. Those in Driver.cpp win.
#define ELEMOPS_DEFINE(name)                                                   \
  [[gnu::weak]] CUresult name##Unsupported() asm(#name);                       \
  CUresult name##Unsupported() { return CUDA_ERROR_NOT_SUPPORTED; }
ELEMOPS_CUDA_FUNCTIONS(ELEMOPS_DEFINE)

//===- GIL.cpp - Working without the GIL ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GIL.h"

#include <atomic>
#include <chrono>
#include <pthread.h>
#include <thread>
#include <unistd.h>

using namespace elemops::python;

static std::atomic<int> numAtWork;

void ReleasedGIL::initialize() {
  pthread_atfork(nullptr, nullptr, [] { numAtWork = 0; });
  Py_AtExit([] {
    while (numAtWork > 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  });
}

ReleasedGIL::ReleasedGIL() {
  ++numAtWork;
  state = PyEval_SaveThread();
}

ReleasedGIL::~ReleasedGIL() {
  --numAtWork;
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    // Python is exiting, and ends the thread by unwinding it, which would
    // release objects without the GIL. Python 3.14 parks it instead, like this.
    while (true)
      pause();
  }
}

//===- HostDevice.cpp - Devices that use the host's memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/HostDevice.h"

#include "Devices/ThreadPool.h"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>

using namespace elemops;

static constexpr size_t kHugePageBytes = 2 << 20;

Expected<Buffer> HostDevice::allocate(size_t bytes) {
  // Huge pages spare a large new array most of its page faults.
  bool isLarge = bytes >= 2 * kHugePageBytes;
  void *data = nullptr;
  if (posix_memalign(&data, isLarge ? kHugePageBytes : kBufferAlignment,
                     std::max<size_t>(bytes, 1)) != 0)
    return makeError("out of host memory: cannot allocate {0} bytes", bytes);
  if (isLarge)
    madvise(data, bytes, MADV_HUGEPAGE);
  return Buffer(data, {this});
}

void HostDevice::deallocate(void *data) { std::free(data); }

/// Calls `body(offset, size)` on all cores, for pieces that cover `bytes`.
static void forEachPiece(size_t bytes,
                         llvm::function_ref<void(size_t, size_t)> body) {
  constexpr size_t kPieceBytes = 128 << 10;
  if (bytes == 0)
    return;
  parallelFor(llvm::divideCeil(bytes, kPieceBytes),
              [&](size_t begin, size_t end) {
                body(begin * kPieceBytes,
                     std::min(end * kPieceBytes, bytes) - begin * kPieceBytes);
              });
}

Error HostDevice::copy(void *to, const void *from, size_t bytes, Stream) {
  forEachPiece(bytes, [&](size_t offset, size_t size) {
    std::memcpy(static_cast<char *>(to) + offset,
                static_cast<const char *>(from) + offset, size);
  });
  return Error::success();
}

Error HostDevice::fill(void *to, uint8_t value, size_t bytes, Stream) {
  forEachPiece(bytes, [&](size_t offset, size_t size) {
    std::memset(static_cast<char *>(to) + offset, value, size);
  });
  return Error::success();
}

Error HostDevice::upload(void *to, const void *from, size_t bytes) {
  return copy(to, from, bytes, nullptr);
}

Error HostDevice::download(void *to, const void *from, size_t bytes) {
  return copy(to, from, bytes, nullptr);
}

Expected<double> HostDevice::time(llvm::function_ref<Error()> work, Stream) {
  auto start = std::chrono::steady_clock::now();
  if (Error error = work())
    return error;
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

Expected<void *> HostBackend::allocateTemporary(size_t bytes, Stream) {
  Expected<Buffer> buffer = allocate(bytes);
  if (!buffer)
    return buffer.takeError();
  return buffer->release();
}

Error HostBackend::freeTemporary(void *data, Stream) {
  deallocate(data);
  return Error::success();
}

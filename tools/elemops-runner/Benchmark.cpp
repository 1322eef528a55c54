//===- Benchmark.cpp - Timing a call against the memory's speed -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Benchmark.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace elemops;
using namespace elemops::runner;

/// The fewest bytes that one pass over `array` moves. An element counts once
/// however often it is broadcast, and gaps too small to skip count with it.
static int64_t getBytesPerPass(const Array &array) {
  constexpr int64_t kSectorBytes = 32;
  if (array.getNumElements() == 0)
    return 0;
  int64_t width = getByteWidth(array.type);
  SmallVector<std::pair<int64_t, int64_t>> axes;
  for (auto [stride, extent] : zip_equal(array.strides, array.shape))
    axes.emplace_back(std::abs(stride) * width, extent);
  sort(axes);

  int64_t runBytes = width, runs = 1;
  for (auto [step, extent] : axes) {
    if (step - runBytes < kSectorBytes)
      runBytes += step * (extent - 1);
    else
      runs *= extent;
  }
  return runs * runBytes;
}

static int64_t getBytesMoved(const Call &call) {
  int64_t bytes = 0;
  for (auto [argument, parameter] : zip_equal(
           call.getArguments(), call.getProgram().getSignature().arguments))
    bytes +=
        getBytesPerPass(argument) * (parameter.isLoaded + parameter.isStored);
  for (const Array &result : call.getResults())
    bytes += getBytesPerPass(result);
  return bytes;
}

Error runner::printBenchmark(raw_ostream &os, const Call &call) {
  Statistics compilation = getStatistics();
  Device &device = call.getDevice();
  Expected<double> seconds = device.benchmark([&] { return call.launch(); });
  if (!seconds)
    return seconds.takeError();
  int64_t bytes = getBytesMoved(call);
  Expected<Bandwidth> bandwidth = device.measureBandwidth(bytes);
  if (!bandwidth)
    return bandwidth.takeError();

  double rate = static_cast<double>(bytes) / *seconds;
  os << formatv("device:         {0}\n", device.getDescription())
     << formatv("compile time:   {0:F1} ms (kernels: {1} compiled, {2} from "
                "the disk cache)\n",
                compilation.compileSeconds * 1e3, compilation.kernelsCompiled,
                compilation.diskCacheHits)
     << formatv("median time:    {0:F2} us\n", *seconds * 1e6)
     << formatv("bytes moved:    {0}\n", bytes)
     << formatv("throughput:     {0:F1} GB/s, {1:P1} of the copy bandwidth\n",
                rate / 1e9, bytes == 0 ? 0 : rate / bandwidth->copy)
     << formatv("copy bandwidth: {0:F1} GB/s\n", bandwidth->copy / 1e9)
     << formatv("fill bandwidth: {0:F1} GB/s\n", bandwidth->fill / 1e9);
  return Error::success();
}

//===- Benchmark.cpp - Timing a call against the memory's speed -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Benchmark.h"

#include "llvm/ADT/AddressRanges.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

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

/// Views of one array add up, but to no more than the bytes that they cover
/// between them, or than a pass over the whole array.
static Expected<int64_t> getBytesMoved(const Call &call) {
  Expected<std::vector<Access>> accesses =
      call.getProgram().listAccesses(call.getArguments(), call.getResults());
  if (!accesses)
    return accesses.takeError();
  struct Traffic {
    int64_t sum = 0;
    AddressRanges covered;
  };
  std::map<std::pair<size_t, bool>, Traffic> traffic;
  for (const auto &[array, isWrite, elements] : *accesses) {
    auto &[sum, covered] = traffic[{array, isWrite}];
    sum += getBytesPerPass(elements);
    auto begin = reinterpret_cast<uintptr_t>(getSpanBegin(elements));
    covered.insert({begin, begin + elements.getSpan().size()});
  }

  SmallVector<Array> arrays(call.getArguments());
  append_range(arrays, call.getResults());
  int64_t bytes = 0;
  for (const auto &[key, views] : traffic) {
    int64_t covered = sum_of(map_range(
        views.covered, [](AddressRange range) { return range.size(); }));
    bytes += std::min({views.sum, covered, getBytesPerPass(arrays[key.first])});
  }
  return bytes;
}

Error runner::printBenchmark(raw_ostream &os, const Call &call) {
  Statistics compilation = getStatistics();
  Device &device = call.getDevice();
  Expected<double> seconds = device.benchmark([&] { return call.launch(); });
  if (!seconds)
    return seconds.takeError();
  int64_t bytes = 0;
  if (Error error = getBytesMoved(call).moveInto(bytes))
    return error;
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

//===- Sweep.cpp - Runs sweeps on all cores -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sweep.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <atomic>
#include <deque>
#include <dlfcn.h>
#include <mutex>

using namespace elemops;
using namespace elemops::verify;

/// One batch in so many is also run with `kScalarStride`.
constexpr size_t kScalarPeriod = 31;

constexpr int64_t kQuickRows = 6;
constexpr int64_t kRowsPerGPUBatch = 4;
/// More than the arguments and results of any sweep take.
constexpr size_t kMaxRowBytes = 80 * kRowLength;
constexpr size_t kAlignment = 256;

namespace {

/// A sweep on its way.
struct Run {
  const Sweep &sweep;
  std::vector<int64_t> rows;
  std::vector<Program> programs;
  std::once_flag isCompiled;
  std::atomic<size_t> numDone, numScalar;
  std::atomic<bool> hasFailed;
};

/// Rows that travel to and from the device together.
struct Batch {
  Run *run;
  ArrayRef<int64_t> rows;
  bool isFirst, isAlsoScalar;
};

/// One thread's memory. A batch's arguments come first, and then its results.
class Worker {
public:
  explicit Worker(Device &device);
  void check(const Batch &batch);

private:
  void *take(const Parameter &parameter);
  Array describe(const Parameter &parameter, void *data, int64_t first,
                 int64_t stride, bool scalarsOnHost) const;
  void call(const Batch &batch, ArrayRef<Program> programs, const Row &row,
            int64_t first, int64_t stride);

  Device &device;
  Buffer deviceBuffer;
  char *host, *onDevice;
  size_t numTaken = 0;
};

} // namespace

/// Page-locked memory that is never freed. A GPU copies to it several times as
/// fast as to any other.
static char *allocatePageLocked(size_t bytes) {
  auto allocate = reinterpret_cast<int (*)(void **, size_t)>(
      dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemAllocHost_v2"));
  void *data = nullptr;
  if (allocate(&data, bytes) != 0)
    must(llvm::createStringError("cannot allocate page-locked memory"));
  return static_cast<char *>(data);
}

Worker::Worker(Device &device) : device(device) {
  size_t bytes = kRowsPerGPUBatch * kMaxRowBytes;
  deviceBuffer = must(device.allocate(bytes));
  host = onDevice = static_cast<char *>(deviceBuffer.get());
  if (device.getKind() == DeviceKind::CUDA)
    host = allocatePageLocked(bytes);
}

void *Worker::take(const Parameter &parameter) {
  size_t bytes =
      getByteWidth(parameter.type) * (parameter.shape.empty() ? 1 : kRowLength);
  return host +
         std::exchange(numTaken, numTaken + llvm::alignTo(bytes, kAlignment));
}

Array Worker::describe(const Parameter &parameter, void *data, int64_t first,
                       int64_t stride, bool scalarsOnHost) const {
  char *twin = onDevice + (static_cast<char *>(data) - host);
  if (parameter.shape.empty() && scalarsOnHost)
    return {data, parameter.type};
  if (parameter.shape.empty())
    return {twin, parameter.type, {}, {}, device.getPlace()};
  return {twin + first * getByteWidth(parameter.type),
          parameter.type,
          {(kRowLength - first + stride - 1) / stride},
          {stride},
          device.getPlace()};
}

/// Stops if a kernel is not the vector or scalar one that it is meant to be.
static void checkLanes(const Sweep &sweep, StringRef plan,
                       const Array &result) {
  bool isDense = result.strides.front() == 1;
  // One 128-bit element fills a GPU's vector.
  if (plan.contains(" 1 lane,") == isDense && getByteWidth(result.type) < 16)
    must(llvm::createStringError(sweep.name +
                                 " has an unexpected plan: " + plan));
}

void Worker::call(const Batch &batch, ArrayRef<Program> programs,
                  const Row &row, int64_t first, int64_t stride) {
  const Sweep &sweep = batch.run->sweep;
  ArrayRef<void *> unused = row.results;
  auto describeAll = [&](ArrayRef<Parameter> parameters,
                         ArrayRef<void *> data) {
    SmallVector<Array, 7> arrays;
    for (auto [parameter, address] : llvm::zip_first(parameters, data))
      arrays.push_back(
          describe(parameter, address, first, stride, sweep.scalarsOnHost));
    return arrays;
  };
  for (const Program &program : programs) {
    auto arguments =
        describeAll(program.getSignature().arguments, row.arguments);
    auto results = describeAll(program.getSignature().results, unused);
    unused = unused.drop_front(results.size());
    must(program.call(device, arguments, results));
    if (batch.isFirst && first == 0 && device.getBackend())
      checkLanes(sweep, must(program.explain(device, arguments, results)),
                 results.front());
  }
}

static std::vector<Program> compileAll(const Sweep &sweep, int64_t row) {
  std::vector<Program> programs;
  for (const std::string &source : sweep.getSources(row))
    programs.push_back(must(Program::compile({source, sweep.name})));
  return programs;
}

/// The bits of the arguments and results at `position`.
static std::string showPosition(ArrayRef<Program> programs, const Row &row,
                                int position) {
  std::string text;
  auto show = [&](const Parameter &parameter, const void *data) {
    int64_t width = getByteWidth(parameter.type);
    const auto *bytes = static_cast<const uint8_t *>(data) +
                        (parameter.shape.empty() ? 0 : position * width);
    auto highFirst = llvm::to_vector(llvm::reverse(ArrayRef(bytes, width)));
    text +=
        formatv(" {0}:0x{1}", getName(parameter.type), llvm::toHex(highFirst));
  };
  for (auto [parameter, data] : llvm::zip_equal(
           programs.front().getSignature().arguments, row.arguments))
    show(parameter, data);
  text += " gives";
  auto *result = row.results.begin();
  for (const Program &program : programs)
    for (const Parameter &parameter : program.getSignature().results)
      show(parameter, *result++);
  return text;
}

void Worker::check(const Batch &batch) {
  Run &run = *batch.run;
  const Sweep &sweep = run.sweep;
  std::vector<Program> ownPrograms;
  if (sweep.sourcesVary)
    ownPrograms = compileAll(sweep, batch.rows.front());
  else
    std::call_once(run.isCompiled,
                   [&] { run.programs = compileAll(sweep, 0); });
  ArrayRef<Program> programs = sweep.sourcesVary ? ownPrograms : run.programs;

  numTaken = 0;
  SmallVector<Row, kRowsPerGPUBatch> rows;
  for (int64_t index : batch.rows) {
    Row &row = rows.emplace_back(Row{index});
    for (const Parameter &parameter : programs.front().getSignature().arguments)
      row.arguments.push_back(take(parameter));
    sweep.fillArguments(row);
  }
  size_t argumentBytes = numTaken;
  for (Row &row : rows)
    for (const Program &program : programs)
      for (const Parameter &parameter : program.getSignature().results)
        row.results.push_back(take(parameter));
  size_t resultBytes = numTaken - argumentBytes;
  if (host != onDevice)
    must(device.upload(onDevice, host, argumentBytes));

  auto checkWithStride = [&](int64_t stride) {
    for (const Row &row : rows)
      for (int64_t first = 0; first < stride; ++first)
        call(batch, programs, row, first, stride);
    if (host != onDevice)
      must(device.download(host + argumentBytes, onDevice + argumentBytes,
                           resultBytes));
    for (const Row &row : rows)
      if (std::optional<int> position = sweep.findWrong(row);
          position && !run.hasFailed.exchange(true))
        report(formatv(
            "{0}: {1} is WRONG in row {2} at {3}, with stride {4}:{5}{6}",
            getName(device.getKind()), sweep.name, row.index, *position, stride,
            showPosition(programs, row, *position),
            sweep.sourcesVary ? sweep.getSources(row.index)[0] : ""));
  };
  checkWithStride(1);
  if (!batch.isAlsoScalar)
    return;
  must(device.fill(onDevice + argumentBytes, 0xA5, resultBytes));
  checkWithStride(kScalarStride);
  run.numScalar += rows.size();
}

static std::vector<int64_t> chooseRows(const Sweep &sweep,
                                       const Options &options, Random &random) {
  auto all = llvm::seq(sweep.numRows);
  if (options.isFull || sweep.numRows <= kQuickRows)
    return {all.begin(), all.end()};
  std::vector<int64_t> rows(sweep.sourcesVary ? 2 : kQuickRows);
  for (int64_t &row : rows)
    row = random.between(0, sweep.numRows - 1);
  // For the narrow types, these divide by 0, -1 and MIN.
  if (!sweep.sourcesVary)
    llvm::append_values(rows, 0, sweep.numRows - 1, sweep.numRows / 2);
  return rows;
}

static bool runOnDevice(ArrayRef<Sweep> sweeps, Device &device,
                        const Options &options) {
  StringRef name = getName(device.getKind());
  report(formatv("{0}: sweeping on {1}", name, device.getDescription()));
  Random random(options.seed);
  std::deque<Run> runs;
  std::vector<Batch> firstBatches, laterBatches;
  for (const Sweep &sweep : sweeps) {
    if (sweep.scalarsOnHost && device.getPlace() == Place())
      continue;
    Run &run = runs.emplace_back(sweep, chooseRows(sweep, options, random));
    bool isOnGPU = device.getPlace() != Place();
    size_t size = isOnGPU && !sweep.sourcesVary ? kRowsPerGPUBatch : 1;
    for (size_t i = 0; i * size < run.rows.size(); ++i)
      (i == 0 ? firstBatches : laterBatches)
          .push_back({&run,
                      ArrayRef(run.rows).drop_front(i * size).take_front(size),
                      i == 0, i % kScalarPeriod == 0});
  }
  // First batches compile the kernels, which threads can then do side by side.
  std::vector<Batch> batches = std::move(firstBatches);
  llvm::append_range(batches, laterBatches);

  std::atomic<size_t> next = 0;
  runOnThreads(options.numJobs, [&] {
    Worker worker(device);
    for (size_t i = 0; (i = next++) < batches.size();) {
      Run &run = *batches[i].run;
      if (!run.hasFailed)
        worker.check(batches[i]);
      size_t numDone = run.numDone += batches[i].rows.size();
      if (numDone == run.rows.size() && !run.hasFailed)
        report(formatv(
            "{0}: {1}: {2:N} inputs right, {3:N} also without vectors", name,
            run.sweep.name, numDone * kRowInputs, run.numScalar * kRowInputs));
    }
  });
  return llvm::none_of(runs,
                       [](const Run &run) { return run.hasFailed.load(); });
}

bool verify::runSweeps(const Options &options) {
  std::vector<Sweep> sweeps;
  addDivisionSweeps(sweeps, options.seed);
  addCastSweeps(sweeps, options.seed);
  llvm::erase_if(sweeps, [&](const Sweep &sweep) {
    return !StringRef(sweep.name).contains(options.filter);
  });
  if (sweeps.empty())
    must(llvm::createStringError("no sweep's name contains '" + options.filter +
                                 "'"));
  bool isRight = true;
  for (Device *device : openDevices(options, DeviceKind::CPU))
    isRight &= runOnDevice(sweeps, *device, options);
  return isRight;
}

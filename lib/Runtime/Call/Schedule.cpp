//===- Schedule.cpp - The launches of one call ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/Schedule.h"

#include "llvm/ADT/StringExtras.h"

using namespace elemops;

//===----------------------------------------------------------------------===//
// Evaluating the host code
//===----------------------------------------------------------------------===//

static void appendDescriptor(SmallVector<int64_t, 0> &values, int64_t buffer,
                             int64_t base, int64_t offset,
                             ArrayRef<int64_t> sizes,
                             ArrayRef<int64_t> strides) {
  values.append({buffer, base, offset});
  llvm::append_range(values, sizes);
  llvm::append_range(values, strides);
}

void Schedule::bindArray(const Array &array, const Parameter &parameter,
                         Storage::Kind kind) {
  // Host code may have folded a static offset. Any other is chosen to put the
  // base at the lowest element.
  int64_t elementBytes = getByteWidth(array.type);
  Array::Span span = array.getSpan();
  int64_t offset = parameter.isMemRef && parameter.offset != kDynamic
                       ? parameter.offset
                       : -span.begin >> llvm::Log2_64(elementBytes);
  int64_t lead = offset * elementBytes;
  int64_t base = toAddress(array.data) - lead;
  appendDescriptor(frame.registers, buffers.size(), base, offset, array.shape,
                   array.strides);
  buffers.push_back({kind, base, {lead + span.begin, lead + span.end}});
}

Error Schedule::handleEffect(Function &function, Opcode effect,
                             unsigned subject,
                             MutableArrayRef<int64_t> operands) {
  if (effect == Opcode::Return) {
    resultExtents.assign(operands.begin(), operands.end());
    return Error::success();
  }
  if (effect == Opcode::Allocate) {
    ArrayRef<int64_t> shape = operands.drop_front();
    std::optional<int64_t> bytes = getDenseBytes(shape, operands.front());
    if (!bytes)
      return makeError("a temporary of shape {0} is too large",
                       formatDims(shape));
    buffers[subject].extent.end = *bytes;
    return Error::success();
  }
  Kernel &kernel = function.kernels[subject];
  Launch launch{&kernel, kernel.rank, values.size()};
  llvm::append_range(values, operands);
  if (!llvm::is_contained(getSizes(launch), 0))
    launches.push_back(launch);
  return Error::success();
}

Error Schedule::build(Function &function, CallArrays arrays, bool isGPU) {
  buffers.clear();
  snapshots.clear();
  launches.clear();
  resultExtents.clear();
  values.clear();
  frame.registers.clear();

  const Signature &signature = function.signature;
  for (auto [array, parameter] :
       llvm::zip(arrays.arguments, signature.arguments))
    bindArray(array, parameter,
              isGPU && isHostScalar(array) && !parameter.isStored
                  ? Storage::Immediate
                  : Storage::Argument);
  for (auto [array, parameter] : llvm::zip(arrays.results, signature.results))
    bindArray(array, parameter, Storage::Result);
  for (const std::optional<layout::Span> &constant : function.ownBuffers)
    buffers.push_back(
        constant
            ? Storage{Storage::Constant, constant->begin, {0, constant->size()}}
            : Storage{Storage::Temporary});

  Error error = function.host.run(
      frame, [&](auto... effect) { return handleEffect(function, effect...); });
  if (!error || arrays.arguments.empty())
    return error;
  auto shapes = llvm::map_range(arrays.arguments, [](const Array &array) {
    return formatDims(array.shape);
  });
  return makeError("{0} (the arguments' shapes are {1})",
                   toString(std::move(error)), llvm::join(shapes, ", "));
}

layout::Footprint Schedule::getFootprint(const Launch &launch, unsigned index) {
  Descriptor<int64_t> operand = getOperand(launch, index);
  int64_t elementBytes = launch.kernel->operandBytes[index];
  return {buffers[operand.buffer()].base + operand.offset() * elementBytes,
          elementBytes, getSizes(launch), operand.strides()};
}

Error Schedule::checkBounds(CallArrays arrays) {
  std::optional<size_t> exceeded;
  for (const Launch &launch : launches) {
    for (unsigned i = 0; i < launch.kernel->operandBytes.size(); ++i) {
      int64_t buffer = getOperand(launch, i).buffer();
      layout::Span view = getSpan(getFootprint(launch, i));
      layout::Span whole = buffers[buffer].getBytes();
      if (view.begin < whole.begin || view.end > whole.end)
        exceeded = buffer;
    }
    forEachCapture(launch,
                   [&](MutableArrayRef<int64_t> capture, int64_t elementBytes) {
                     Descriptor<int64_t> flat{capture.data(), 1};
                     if (elementBytes != 0 &&
                         flat.offset() + flat.sizes().front() >
                             buffers[flat.buffer()].extent.end / elementBytes)
                       exceeded = flat.buffer();
                   });
  }
  if (!exceeded)
    return Error::success();
  return makeError("the function reaches outside {0}",
                   *exceeded < arrays.size() ? arrays.getName(*exceeded)
                                             : "a buffer of its own");
}

//===----------------------------------------------------------------------===//
// Overlap
//===----------------------------------------------------------------------===//

/// Whether each point of a launch reads `a` just where it writes `b`.
static bool isInPlace(const layout::Footprint &a, const layout::Footprint &b) {
  return a.address == b.address && a.elementBytes == b.elementBytes &&
         llvm::all_of(llvm::seq(a.sizes.size()), [&](size_t axis) {
           return a.sizes[axis] == 1 || a.strides[axis] == b.strides[axis];
         });
}

bool Schedule::isOverwritten(const layout::Footprint &read, size_t launchIndex,
                             bool mayBeInPlace) {
  for (size_t i = 0; i <= launchIndex; ++i) {
    const Launch &writer = launches[i];
    for (unsigned output = writer.kernel->numInputs;
         output < writer.kernel->operandBytes.size(); ++output) {
      if (buffers[getOperand(writer, output).buffer()].kind ==
          Storage::Temporary)
        continue;
      layout::Footprint written = getFootprint(writer, output);
      if (mayBeInPlace && i == launchIndex && isInPlace(read, written))
        continue;
      if (findOverlap(read, written) != layout::Overlap::No)
        return true;
    }
  }
  return false;
}

int64_t Schedule::takeSnapshot(Function &function, int64_t buffer,
                               const layout::Footprint &source,
                               ArrayRef<int64_t> strides) {
  auto temporary = static_cast<int64_t>(buffers.size());
  int64_t offset =
      (source.address - buffers[buffer].base) / source.elementBytes;
  snapshots.push_back({&function.getCopyKernel(source.elementBytes),
                       static_cast<unsigned>(strides.size()),
                       values.size() + snapshotValues.size()});
  appendDescriptor(snapshotValues, buffer, 0, offset, source.sizes,
                   source.strides);
  appendDescriptor(snapshotValues, temporary, 0, 0, source.sizes, strides);
  buffers.push_back(
      {Storage::Temporary, 0,
       layout::getSpan({0, source.elementBytes, source.sizes, strides})});
  return temporary;
}

/// The snapshot is dense, in the operand's own order, and keeps its broadcasts.
void Schedule::snapshotOperand(Function &function, const Launch &launch,
                               unsigned index) {
  layout::Footprint source = getFootprint(launch, index);
  Dims sizes(source.sizes);
  for (auto [size, stride] : llvm::zip(sizes, source.strides))
    if (stride == 0)
      size = 1;
  source.sizes = sizes;
  auto order = llvm::to_vector<kMaxRank>(llvm::seq(launch.rank));
  llvm::sort(order, [&](unsigned a, unsigned b) {
    return llvm::AbsoluteValue(source.strides[a]) >
           llvm::AbsoluteValue(source.strides[b]);
  });
  Dims strides = getDenseStrides(sizes, order);

  Descriptor<int64_t> operand = getOperand(launch, index);
  operand.buffer() = takeSnapshot(function, operand.buffer(), source, strides);
  operand.offset() = 0;
  for (auto [stride, dense] : llvm::zip(operand.strides(), strides))
    if (stride != 0)
      stride = dense;
}

/// A gather computes its own offsets, so its snapshot keeps the whole layout.
int64_t Schedule::snapshotArgument(Function &function, int64_t buffer,
                                   int64_t elementBytes) {
  Storage argument = buffers[buffer];
  int64_t size = argument.extent.size() / elementBytes, stride = 1;
  int64_t temporary = takeSnapshot(
      function, buffer,
      {argument.base + argument.extent.begin, elementBytes, size, stride},
      stride);
  buffers[temporary].extent = argument.extent;
  Descriptor<int64_t> copy{
      snapshotValues.end() - Descriptor<int64_t>::getLength(1), 1};
  copy.offset() = argument.extent.begin / elementBytes;
  return temporary;
}

void Schedule::protectArguments(Function &function, CallArrays arrays) {
  // Nearly always, no argument is anywhere near an output.
  auto isExposed = [&](int64_t buffer) {
    return buffers[buffer].kind == Storage::Argument &&
           llvm::any_of(llvm::seq(arrays.size()), [&](size_t other) {
             return isOutput(function.signature, other) &&
                    buffers[buffer].getBytes().intersects(
                        buffers[other].getBytes());
           });
  };

  snapshotValues.clear();
  for (auto [launchIndex, launch] : llvm::enumerate(launches)) {
    for (unsigned input = 0; input < launch.kernel->numInputs; ++input)
      if (isExposed(getOperand(launch, input).buffer()) &&
          isOverwritten(getFootprint(launch, input), launchIndex,
                        /*mayBeInPlace=*/true))
        snapshotOperand(function, launch, input);

    forEachCapture(
        launch, [&, launchIndex = launchIndex](MutableArrayRef<int64_t> capture,
                                               int64_t elementBytes) {
          int64_t &buffer = capture.front();
          if (elementBytes == 0)
            return;
          // A gather needs an immediate to be in the device's memory.
          if (buffers[buffer].kind == Storage::Immediate ||
              (isExposed(buffer) &&
               isOverwritten(elemops::getFootprint(arrays[buffer]), launchIndex,
                             /*mayBeInPlace=*/false)))
            buffer = snapshotArgument(function, buffer,
                                      getByteWidth(arrays[buffer].type));
        });
  }
  values.append(snapshotValues);
}

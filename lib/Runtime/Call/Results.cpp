//===- Results.cpp - The shapes and layouts of results --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The host code is run on dummy results whose strides are tags, one per axis.
// The launches that write a result then show which of their loops walks each of
// its axes, and what strides the inputs have along that loop.
//
//===----------------------------------------------------------------------===//

#include "Call/Results.h"

using namespace elemops;

/// The tag of axis `i` is `kFirstTag + i`, so no tag is a multiple of another.
static constexpr int64_t kFirstTag = 1 << 20;

namespace {

/// What the inputs say about the order of a result's axes.
class AxisVotes {
public:
  void add(Schedule &schedule, const Launch &launch, unsigned output);
  /// Outermost first. As in NumPy, a tie or a conflict keeps row-major order.
  SmallVector<unsigned, kMaxRank> getOrder(unsigned rank) const;

private:
  /// Bit `b` of entry `a` is set if some input steps further along `a` than
  /// `b`, or for `notFurther`, steps along both and does not.
  std::array<uint16_t, kMaxRank> further{}, notFurther{};
};

} // namespace

void AxisVotes::add(Schedule &schedule, const Launch &launch, unsigned output) {
  ArrayRef<int64_t> tags = schedule.getOperand(launch, output).strides();
  for (unsigned input = 0; input < launch.kernel->numInputs; ++input) {
    SmallVector<std::pair<unsigned, uint64_t>, kMaxRank> steps;
    for (auto [size, tag, stride] :
         llvm::zip(schedule.getSizes(launch), tags,
                   schedule.getOperand(launch, input).strides())) {
      uint64_t axis = llvm::AbsoluteValue(tag) - kFirstTag;
      if (size > 1 && stride != 0 && axis < kMaxRank)
        steps.emplace_back(axis, llvm::AbsoluteValue(stride));
    }
    for (auto [a, stepA] : steps)
      for (auto [b, stepB] : steps)
        (stepA > stepB ? further : notFurther)[a] |= 1 << b;
  }
}

SmallVector<unsigned, kMaxRank> AxisVotes::getOrder(unsigned rank) const {
  // Each axis in turn, from the last, moves inwards past those that all inputs
  // put outside it. It skips those that no input compares it with.
  SmallVector<unsigned, kMaxRank> order;
  for (unsigned axis = rank; axis-- > 0;) {
    size_t position = 0;
    for (auto [index, other] : llvm::enumerate(order)) {
      if (notFurther[other] >> axis & 1)
        break;
      if (further[other] >> axis & 1)
        position = index + 1;
    }
    order.insert(order.begin() + position, axis);
  }
  return order;
}

Expected<SmallVector<Array, 2>> elemops::inferResults(Function &function,
                                                      ArrayRef<Array> arguments,
                                                      Schedule &schedule) {
  SmallVector<Array, 2> results;
  for (const Parameter &parameter : function.signature.results) {
    Array &dummy = results.emplace_back();
    dummy.type = parameter.type;
    for (auto [axis, size] : llvm::enumerate(parameter.shape)) {
      dummy.shape.push_back(size == kDynamic ? 0 : size);
      dummy.strides.push_back(kFirstTag + static_cast<int64_t>(axis));
    }
  }
  if (Error error =
          schedule.build(function, {arguments, results}, /*isGPU=*/false))
    return error;

  SmallVector<AxisVotes, 4> votes(results.size());
  for (const Launch &launch : schedule.launches) {
    for (unsigned output = launch.kernel->numInputs;
         output < launch.kernel->operandBytes.size(); ++output) {
      int64_t buffer = schedule.getOperand(launch, output).buffer();
      if (schedule.buffers[buffer].kind == Storage::Result)
        votes[buffer - arguments.size()].add(schedule, launch, output);
    }
  }

  ArrayRef<int64_t> extents = schedule.resultExtents;
  for (auto [index, result] : llvm::enumerate(results)) {
    unsigned rank = result.getRank();
    result.shape.assign(extents.begin(), extents.begin() + rank);
    extents = extents.drop_front(rank);
    if (!getDenseBytes(result.shape, getByteWidth(result.type)))
      return makeError("result {0} is too large to address: shape {1}", index,
                       formatDims(result.shape));
    result.strides = getDenseStrides(result.shape, votes[index].getOrder(rank));
  }
  return results;
}

Error elemops::checkResultShapes(const Schedule &schedule,
                                 ArrayRef<Array> results) {
  ArrayRef<int64_t> extents = schedule.resultExtents;
  for (auto [index, result] : llvm::enumerate(results)) {
    ArrayRef<int64_t> shape = extents.take_front(result.getRank());
    if (shape != ArrayRef(result.shape))
      return makeError("result {0} has shape {1}, but these arguments give {2}",
                       index, formatDims(result.shape), formatDims(shape));
    extents = extents.drop_front(shape.size());
  }
  return Error::success();
}

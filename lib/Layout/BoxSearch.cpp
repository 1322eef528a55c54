//===- BoxSearch.cpp - Chooses a nest's box -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BoxSearch.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>
#include <optional>

using namespace elemops::layout;
using llvm::divideCeilSigned;

/// A run goes on across gaps of up to a sector.
constexpr int64_t kMaxGapBytes = 32;
/// A stride that is a multiple of this meets an eighth of the banks at most.
constexpr int64_t kConflictBytes = 32;

/// What a run and a block cost beyond their bytes, as memory traffic.
constexpr int64_t kRunOverheadBytes = 64;
constexpr int64_t kBlockOverheadBytes = 2048;
/// The sectors at the ends of such a run are written in parts, which is slow.
constexpr int64_t kGPUOutputRunOverheadBytes = 256;

/// An output with runs this long goes through shared memory, so that its stores
/// are whole sectors. A shorter one's ends would cost more than that saves.
constexpr int64_t kMinBoxedOutputBytes = 1024;

/// How much of a CPU's caches a box may take.
constexpr int64_t kCacheBytes = 64 << 10;

/// A small nest is still spread over all of a GPU.
constexpr int64_t kMinBoxCount = 1024;
constexpr int64_t kMinBoxPoints = 1024;

namespace {
/// An operand in memory, and the axes that it moves along, shortest step first.
struct Walk {
  const Operand &operand;
  Access &access;
  llvm::SmallVector<unsigned, 8> axes;
};

class BoxSearch {
public:
  BoxSearch(const Nest &nest, Plan &plan);

  /// Grows one axis at a time, always the one that saves most traffic.
  PerAxis findExtents() const;
  /// Returns whether there were any.
  bool boxLongOutputs(const PerAxis &extents);
  Box<int64_t>::Image layOut(const Walk &walk, const PerAxis &extents) const;
  int64_t sharedBytes(const Walk &walk, const Box<int64_t>::Image &image) const;

  llvm::SmallVector<Walk, 4> walks;

private:
  bool extendsRun(const Walk &walk, unsigned axis, int64_t runLength) const;
  std::optional<double> estimateTraffic(const PerAxis &extents) const;

  const Nest &nest;
  const Plan &plan;
  int64_t maxPoints;
};
} // namespace

BoxSearch::BoxSearch(const Nest &nest, Plan &plan)
    : nest(nest), plan(plan),
      maxPoints(std::max(countPoints(nest) / kMinBoxCount, kMinBoxPoints)) {
  for (auto [index, operand] : llvm::enumerate(nest.operands)) {
    Access &access = plan.accesses[index * plan.fields];
    if (access.kind == Access::Immediate || access.kind == Access::Uniform)
      continue;
    Walk &walk = walks.emplace_back(Walk{operand, access});
    for (unsigned axis : llvm::seq(plan.rank))
      if (operand.strides[axis] != 0)
        walk.axes.push_back(axis);
    llvm::sort(walk.axes, [&](unsigned lhs, unsigned rhs) {
      return std::pair(std::abs(operand.strides[lhs]), rhs) <
             std::pair(std::abs(operand.strides[rhs]), lhs);
    });
  }
}

bool BoxSearch::extendsRun(const Walk &walk, unsigned axis,
                           int64_t runLength) const {
  int64_t stride = walk.operand.strides[axis];
  int64_t bytes = walk.operand.elementBytes;
  if (walk.operand.role == Role::Output)
    return stride == runLength;
  // Neighbouring threads would read from a few banks, unless there is padding.
  if (plan.hasPool() && axis == plan.rank - 1 &&
      stride * bytes % kConflictBytes == 0)
    return false;
  return (std::abs(stride) - runLength) * bytes <= kMaxGapBytes;
}

Box<int64_t>::Image BoxSearch::layOut(const Walk &walk,
                                      const PerAxis &extents) const {
  unsigned shift = llvm::Log2_64(walk.operand.elementBytes);
  int64_t chunk = plan.target.vectorBytes >> shift;
  Box<int64_t>::Image image{.runLength = 1, .pitches = PerAxis(plan.rank, 0)};
  int64_t size = 1;
  for (unsigned axis : walk.axes) {
    int64_t stride = walk.operand.strides[axis], steps = extents[axis] - 1;
    if (axis == walk.axes.front())
      image.runAxis = axis;
    if (steps == 0)
      continue;
    if (image.loops.empty() && extendsRun(walk, axis, image.runLength)) {
      image.runAxis = axis;
      image.pitches[axis] = stride;
      image.below -= steps * std::min<int64_t>(stride, 0);
      size = image.runLength += steps * std::abs(stride);
      continue;
    }
    // No two runs share a chunk.
    int64_t pitch = size + chunk - 1;
    pitch += (stride - pitch) & (chunk - 1);
    // Neighbouring threads read a pitch apart, and should meet many banks.
    if ((pitch & (2 * chunk - 1)) == 0)
      pitch += chunk;
    image.pitches[axis] = pitch;
    image.loops.insert(image.loops.begin(),
                       {axis, extents[axis], stride, pitch});
    size += steps * pitch;
  }
  return image;
}

/// With room for the first run to start anywhere in a chunk.
int64_t BoxSearch::sharedBytes(const Walk &walk,
                               const Box<int64_t>::Image &image) const {
  int64_t size = image.runLength - 1;
  for (const Box<int64_t>::Loop &loop : image.loops)
    size += (loop.count - 1) * loop.pitch;
  int64_t chunkBytes = plan.target.vectorBytes;
  return int64_t(llvm::alignToPowerOf2(
      size * walk.operand.elementBytes + chunkBytes, chunkBytes));
}

namespace {
struct Threads {
  /// They cover the axes after this one, and as much of it as they can.
  unsigned axis;
  int64_t rowCount;
};
} // namespace

static Threads spreadThreads(const PerAxis &extents) {
  unsigned axis = extents.size() - 1;
  int64_t columns = 1;
  while (axis > 0 && columns * extents[axis] <= kThreadsPerBlock)
    columns *= extents[axis--];
  return {axis,
          llvm::product_of(llvm::ArrayRef(extents).take_front(axis)) *
              divideCeilSigned(extents[axis], kThreadsPerBlock / columns)};
}

/// For the whole nest, or nothing if such a box is too large.
std::optional<double> BoxSearch::estimateTraffic(const PerAxis &extents) const {
  if (plan.hasPool() && (llvm::product_of(extents) > maxPoints ||
                         spreadThreads(extents).rowCount > kMaxBoxRows))
    return std::nullopt;
  int64_t traffic = kBlockOverheadBytes, shared = 0;
  for (const Walk &walk : walks) {
    Box<int64_t>::Image image = layOut(walk, extents);
    int64_t bytes = image.runLength * walk.operand.elementBytes +
                    (plan.hasPool() && walk.operand.role == Role::Output
                         ? kGPUOutputRunOverheadBytes
                         : kRunOverheadBytes);
    for (const Box<int64_t>::Loop &loop : image.loops)
      bytes *= loop.count;
    traffic += bytes;
    if (walk.access.kind == Access::Boxed)
      shared += sharedBytes(walk, image);
  }
  if (plan.hasPool() ? shared > plan.poolBytes : traffic > kCacheBytes)
    return std::nullopt;
  auto total = double(traffic);
  for (auto [size, extent] : llvm::zip(nest.sizes, extents))
    total *= double(divideCeilSigned(size, extent));
  return total;
}

PerAxis BoxSearch::findExtents() const {
  PerAxis extents(plan.rank, 1);
  if (!plan.hasPool()) {
    extents.back() = plan.fields;
    extents[plan.laneAxis()] = plan.lanes;
  }
  // An axis is cut into equal parts: first half as many, then a fifth fewer.
  for (int64_t share : {2, 5}) {
    while (true) {
      std::optional<double> least;
      PerAxis best;
      for (unsigned axis : llvm::reverse(llvm::seq(plan.rank))) {
        int64_t size = nest.sizes[axis];
        int64_t parts = divideCeilSigned(size, extents[axis]);
        if (parts == 1)
          continue;
        PerAxis grown = extents;
        grown[axis] =
            divideCeilSigned(size, parts - std::max<int64_t>(parts / share, 1));
        std::optional<double> traffic = estimateTraffic(grown);
        if (traffic && (!least || traffic < least))
          least = traffic, best = grown;
      }
      if (!least)
        break;
      extents = best;
    }
  }
  return extents;
}

bool BoxSearch::boxLongOutputs(const PerAxis &extents) {
  bool any = false;
  for (Walk &walk : walks) {
    if (walk.operand.role == Role::Output &&
        layOut(walk, extents).runLength * walk.operand.elementBytes >=
            kMinBoxedOutputBytes) {
      walk.access.kind = Access::Boxed;
      any = true;
    }
  }
  return any;
}

void elemops::layout::chooseBox(Nest &nest, Plan &plan) {
  BoxSearch search(nest, plan);
  Box<int64_t> &box = nest.box;
  box.extents = search.findExtents();
  if (plan.hasPool()) {
    if (search.boxLongOutputs(box.extents))
      box.extents = search.findExtents();
    plan.threadAxis = int32_t(spreadThreads(box.extents).axis);
  }

  int64_t used = 0;
  for (const Walk &walk : search.walks) {
    if (plan.hasPool() && walk.access.kind != Access::Boxed)
      continue;
    Box<int64_t>::Image image = search.layOut(walk, box.extents);
    image.start = used / walk.operand.elementBytes;
    used += search.sharedBytes(walk, image);
    walk.access.loops = int32_t(image.loops.size());
    if (walk.access.hasImage())
      box.images.push_back(image);
  }
}

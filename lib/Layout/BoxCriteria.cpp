//===- BoxCriteria.cpp - When a nest is better walked in boxes ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Boxes suit any order of axes, but take transposed elements one by one. So
// they are for the nests in which rows and tiles would waste most of what they
// fetch.
//
//===----------------------------------------------------------------------===//

#include "BoxCriteria.h"

#include "llvm/ADT/Sequence.h"

#include <cstdlib>

using namespace elemops::layout;

constexpr int64_t kMinPoints = 4096;
constexpr int64_t kMinFullBoxPoints = 1 << 24;
/// They share a GPU's shared memory, and each needs a table there too.
constexpr int64_t kMaxArrays = 12;

/// A GPU's tiles beat boxes only while their slots are this wide.
constexpr int64_t kMinSlotBytes = 8, kMinSlotLanes = 4;

/// A CPU's caches hold this many lines until the rest of each is needed.
constexpr int64_t kCachedLines = 4096;

bool elemops::layout::admitsBoxes(const Nest &nest) {
  auto isArray = [](const Operand &operand) {
    return operand.role == Role::Output ||
           !llvm::all_of(operand.strides, std::logical_not());
  };
  return nest.sizes.size() > 1 && countPoints(nest) >= kMinPoints &&
         llvm::count_if(nest.operands, isArray) <= kMaxArrays &&
         llvm::none_of(nest.operands, [](const Operand &operand) {
           return operand.role == Role::Index;
         });
}

static bool isShortRun(const Plan &plan, int64_t bytes) {
  return bytes < (plan.target.isGPU() ? 64 : 32);
}

/// Whether the walk leaves an operand's run while it is short, and only an
/// outer axis comes back to it.
static bool isOutOfOrder(const Nest &nest, const Plan &plan,
                         const Operand &operand) {
  llvm::ArrayRef<int64_t> strides = operand.strides, sizes = nest.sizes;
  for (unsigned axis = plan.laneAxis(); axis > 0; --axis) {
    int64_t step = std::abs(strides[axis]);
    size_t outer = strides.take_front(axis)
                       .take_until([&](int64_t stride) {
                         return stride != 0 && std::abs(stride) < step;
                       })
                       .size();
    if (outer < axis)
      return plan.target.isGPU() ||
             llvm::product_of(sizes.slice(outer + 1, axis - outer)) >
                 kCachedLines;
    if (!isShortRun(plan, sizes[axis] * step * operand.elementBytes))
      return false;
  }
  return false;
}

/// Whether a tile cuts an operand into short runs. Those are measured in
/// elements of `bytes`.
static bool hasShortTileRuns(const Nest &nest, const Plan &plan,
                             const Operand &operand, const Access &access,
                             int64_t bytes) {
  unsigned inner = plan.laneAxis(), outer = plan.tileAxis();
  llvm::ArrayRef<int64_t> sizes = plan.alongRow(nest.sizes);
  if (access.kind == Access::Staged) {
    std::swap(inner, outer);
    sizes = plan.acrossRows(nest.sizes);
  }
  int64_t run = llvm::product_of(sizes) * std::abs(operand.strides[inner]);
  return access.hasWindow() && isShortRun(plan, run * bytes) &&
         std::abs(operand.strides[outer]) > run;
}

/// Whether an input is read in a way that a box beats, but only a full one: a
/// small nest has small boxes, which store their elements one by one.
static bool losesToFullBoxes(const Nest &nest, const Plan &plan,
                             unsigned stream) {
  const Operand &operand = nest.operands[stream / plan.fields];
  const Access &access = plan.accesses[stream];
  if (operand.role != Role::Input || countPoints(nest) < kMinFullBoxPoints)
    return false;
  switch (access.kind) {
  case Access::Strided:
    // Runs of bytes, loaded one by one. A broadcast comes from the cache.
    return plan.isFlat() && operand.elementBytes == 1 &&
           isSmallStep(operand.strides[plan.laneAxis()]) &&
           !llvm::is_contained(operand.strides, 0);
  case Access::Window:
    // Gaps that a later row fetches again.
    return plan.groupExtent(plan.leaderOf(stream)) < std::abs(access.step) &&
           isOutOfOrder(nest, plan, operand);
  case Access::Staged:
    // Short runs, each of which is shifted on its own.
    return access.shifted &&
           isShortRun(plan, llvm::product_of(plan.acrossRows(nest.sizes)) *
                                std::abs(access.step) * operand.elementBytes);
  default:
    return false;
  }
}

static bool isSlowOnGPU(const Nest &nest, const Plan &plan, unsigned stream,
                        int64_t fullLanes) {
  const Operand &operand = nest.operands[stream / plan.fields];
  const Access &access = plan.accesses[stream];
  bool isStrided = access.kind == Access::Strided;
  bool isStagedAlone = access.kind == Access::Staged && access.leader < 0 &&
                       plan.groupExtent(stream) == 1;
  bool isStoredSingly = access.exchanged && plan.lanes > 1 &&
                        access.chunkBytes == operand.elementBytes;
  bool hasNarrowFields = plan.fields > 1 && operand.elementBytes < 4;
  // A narrow output gives each thread a long stretch of a wide input.
  bool gathersFarApart =
      isStrided && plan.fields > 1 &&
      plan.lanes * operand.elementBytes > plan.target.vectorBytes;
  bool hasNarrowSlots = plan.lanes < fullLanes &&
                        (plan.lanes < kMinSlotLanes ||
                         plan.lanes * operand.elementBytes < kMinSlotBytes);
  return (hasNarrowFields && (isStrided || isStagedAlone || isStoredSingly)) ||
         (isStrided && isOutOfOrder(nest, plan, operand)) || gathersFarApart ||
         losesToFullBoxes(nest, plan, stream) ||
         (plan.hasTiles() &&
          ((operand.role == Role::Output && hasNarrowSlots) ||
           hasShortTileRuns(nest, plan, operand, access,
                            operand.elementBytes)));
}

bool elemops::layout::needsBoxes(const Nest &nest, const Plan &plan,
                                 int64_t fullLanes) {
  int64_t widest = 1;
  for (const Operand &operand : nest.operands)
    widest = std::max(widest, operand.elementBytes);
  return llvm::any_of(
      llvm::seq<unsigned>(plan.accesses.size()), [&](unsigned stream) {
        if (plan.target.isGPU())
          return isSlowOnGPU(nest, plan, stream, fullLanes);
        const Operand &operand = nest.operands[stream / plan.fields];
        return plan.hasTiles() ? hasShortTileRuns(nest, plan, operand,
                                                  plan.accesses[stream], widest)
                               : isOutOfOrder(nest, plan, operand);
      });
}

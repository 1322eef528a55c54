//===- Streams.cpp - Each operand's access, found on its own --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Streams.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>

using namespace elemops::layout;

/// A window with gaps this wide is mostly gaps.
constexpr int64_t kMaxWindowBytesPerLane = 16;

/// Shifts move 32-bit words.
constexpr int64_t kWordBytes = 4;

bool elemops::layout::fillsWindow(const Operand &operand, int64_t step,
                                  int64_t members) {
  // A wide store must not write between an output's elements.
  if (operand.role == Role::Output)
    return members == std::abs(step);
  return std::abs(step) * operand.elementBytes <=
         members * kMaxWindowBytesPerLane;
}

unsigned Streams::anchor() const {
  unsigned operand = 0;
  while (nest.operands[operand].role != Role::Output)
    ++operand;
  return plan.leaderOf(operand * plan.fields);
}

int64_t Streams::address(unsigned stream) const {
  const Operand &operand = operandOf(stream);
  int64_t first =
      operand.address >> llvm::countr_zero(uint64_t(operand.elementBytes));
  return plan.fields == 1
             ? first
             : first + int64_t(stream % plan.fields) * operand.strides.back();
}

Access Streams::classify(const Operand &operand) const {
  if (operand.role == Role::Immediate)
    return {Access::Immediate};
  if (operand.role == Role::Index)
    return {Access::Index};
  if (trust == Trust::Rank)
    return {Access::Strided};

  unsigned laneAxis = plan.laneAxis();
  auto strides = llvm::ArrayRef(operand.strides).take_front(laneAxis + 1);
  bool isInput = operand.role == Role::Input;
  if (isInput && llvm::all_of(strides, std::logical_not()))
    return {Access::Uniform};
  if (plan.hasPool())
    return {isInput ? Access::Boxed : Access::Strided};

  if (isInput && strides[laneAxis] == 0)
    return {Access::Splat};
  auto hasWindows = [&](unsigned first, unsigned last) {
    return isSmallStep(strides[last]) &&
           llvm::all_of(llvm::seq(first, last), [&](unsigned axis) {
             return isOneRun(nest, operand, axis, axis + 1);
           });
  };
  if (hasWindows(plan.flatAxis(), laneAxis))
    return {Access::Window, int32_t(strides[laneAxis])};
  if (isInput && plan.hasTiles() &&
      hasWindows(plan.outerRank(), plan.tileAxis()))
    return {Access::Staged, int32_t(strides[plan.tileAxis()])};
  return {Access::Strided};
}

void Streams::classify() {
  plan.accesses.clear();
  bool mayInterleave = plan.fields > 1;
  for (const Operand &operand : nest.operands) {
    Access access = classify(operand);
    mayInterleave |= std::abs(access.step) > 1;
    plan.accesses.append(plan.fields, access);
  }
  if (mayInterleave)
    group();
}

bool Streams::interleaves(unsigned leader, unsigned stream) const {
  const Operand &first = operandOf(leader), &second = operandOf(stream);
  auto walked = [&](const Operand &operand) {
    return llvm::ArrayRef(operand.strides).take_front(plan.laneAxis() + 1);
  };
  return first.role == second.role &&
         first.elementBytes == second.elementBytes &&
         walked(first) == walked(second) &&
         address(stream) - address(leader) <
             std::abs(plan.accesses[leader].step);
}

void Streams::group() {
  llvm::SmallVector<unsigned, 32> ascending, leaders;
  for (unsigned stream = 0; stream < size(); ++stream)
    if (plan.accesses[stream].hasWindow())
      ascending.push_back(stream);
  llvm::sort(ascending, [&](unsigned lhs, unsigned rhs) {
    return std::pair(address(lhs), lhs) < std::pair(address(rhs), rhs);
  });

  llvm::SmallVector<int32_t, 32> members(size(), 1);
  for (unsigned stream : ascending) {
    auto *leader = llvm::find_if(
        leaders, [&](unsigned other) { return interleaves(other, stream); });
    if (leader == leaders.end()) {
      leaders.push_back(stream);
      continue;
    }
    plan.accesses[stream].leader = int32_t(*leader);
    plan.accesses[stream].field = int32_t(address(stream) - address(*leader));
    ++members[*leader];
  }

  for (unsigned stream : ascending) {
    if (!fillsWindow(operandOf(stream), plan.accesses[stream].step,
                     members[plan.leaderOf(stream)]))
      plan.accesses[stream] = {Access::Strided};
  }
}

void Streams::choosePeel() {
  plan.peel = Plan::NoPeel;
  if (!plan.target.isGPU() || plan.lanes == 1)
    return;
  const Access &access = plan.accesses[anchor()];
  if (access.kind != Access::Window || access.step < 0)
    return;

  // The low bits in which some row's start differs from the first row's.
  int64_t pitches = 0;
  for (unsigned axis = 0; axis < plan.flatAxis(); ++axis)
    pitches |=
        trust >= Trust::Alignment ? operandOf(anchor()).strides[axis] : -1;
  int64_t first = trust >= Trust::Alignment ? address(anchor()) : -1;

  // Whole points of an even step cannot make up for an odd offset.
  int64_t granule = access.step & -access.step;
  if (((first | pitches) & (granule - 1)) == 0)
    plan.peel = pitches & (granule * plan.lanes - 1) ? Plan::PeelEachRow
                                                     : Plan::PeelOnce;
}

/// Whether each window of `leader` starts at a multiple of `elements`.
bool Streams::isAligned(unsigned leader, int64_t elements) const {
  const Access &access = plan.accesses[leader];
  bool isStaged = access.kind == Access::Staged;
  // Peeling moves all windows along the lane axis, by the anchor's offset.
  int64_t peeled = isStaged || plan.peel == Plan::NoPeel ? 0 : access.step;
  if (peeled != 0 && leader == anchor())
    return true;
  if (trust < Trust::Alignment)
    return elements == 1;

  StepInverse toPoints(plan.accesses[anchor()].step);
  int64_t offsets = address(leader) - peeled * toPoints(address(anchor()));
  if (access.step < 0)
    offsets += plan.groupExtent(leader);
  llvm::ArrayRef<int64_t> strides = operandOf(leader).strides;
  for (unsigned axis = 0;
       axis < (isStaged ? plan.outerRank() : plan.flatAxis()); ++axis)
    offsets |=
        strides[axis] - peeled * toPoints(operandOf(anchor()).strides[axis]);
  if (isStaged)
    for (int64_t stride : plan.alongRow(operandOf(leader).strides))
      offsets |= stride;
  return (offsets & (elements - 1)) == 0;
}

void Streams::chooseChunk(unsigned leader) {
  Access &access = plan.accesses[leader];
  const Operand &operand = operandOf(leader);
  int64_t lanes = access.kind == Access::Staged
                      ? plan.stagedLanes(leader, operand.elementBytes)
                      : plan.lanes;
  int64_t window = lanes * std::abs(access.step) * operand.elementBytes;
  int64_t chunk = std::min<int64_t>(window & -window, plan.target.vectorBytes);
  bool aligned = isAligned(
      leader, chunk >> llvm::countr_zero(uint64_t(operand.elementBytes)));
  // Elements of a word or more are quicker loaded one by one than shifted.
  access.shifted = !aligned && operand.role == Role::Input &&
                   chunk >= kWordBytes && operand.elementBytes < kWordBytes;
  access.chunkBytes =
      int32_t(aligned || access.shifted ? chunk : operand.elementBytes);
}

void Streams::align() {
  plan.headMargin = plan.tailMargin = 0;
  for (unsigned stream = 0; stream < size(); ++stream) {
    const Access &access = plan.accesses[stream];
    if (!access.ownsWindow())
      continue;
    if (plan.target.isGPU())
      chooseChunk(stream);
    // Staged windows are checked one by one against the operand's span.
    if (access.kind == Access::Staged)
      continue;
    int32_t step = std::abs(access.step);
    int32_t reach =
        access.shifted
            ? int32_t(llvm::divideCeil(access.chunkBytes,
                                       step * operandOf(stream).elementBytes))
            : 0;
    bool endsInGap = step > 1 && plan.groupExtent(stream) < step;
    plan.headMargin = std::max(plan.headMargin, reach);
    plan.tailMargin = std::max(plan.tailMargin, reach + endsInGap);
  }
}

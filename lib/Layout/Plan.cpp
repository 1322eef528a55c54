//===- Plan.cpp - How a kernel walks its operands -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Layout/Plan.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/TargetParser/Host.h"

#include <cstdlib>

using namespace llvm;

namespace elemops::layout {

// An odd number is its own inverse in three bits, and a Newton step doubles
// that. Eight bits are more than any alignment needs.
StepInverse::StepInverse(int32_t step) : shift(countr_zero(uint32_t(step))) {
  int64_t odd = step >> shift;
  inverse = odd * (2 - odd * odd);
  inverse = inverse * (2 - odd * inverse) & 0xFF;
}

Target Target::host() {
  static const Target host = [] {
    StringMap<bool> features = sys::getHostCPUFeatures();
    return cpu(features["avx512bw"] ? 64 : features["avx2"] ? 32 : 16);
  }();
  return host;
}

unsigned Plan::leaderOf(unsigned stream) const {
  return accesses[stream].leader < 0 ? stream : accesses[stream].leader;
}

int32_t Plan::groupExtent(unsigned leader) const {
  int32_t extent = 1;
  for (const Access &access : accesses)
    if (access.leader == int32_t(leader))
      extent = std::max(extent, access.field + 1);
  return extent;
}

int32_t Plan::stagedLanes(unsigned stream, int64_t elementBytes) const {
  int64_t widest = std::max<int64_t>(target.vectorBytes / elementBytes, 1);
  // On a CPU, the windows of one transposed block must fit in registers.
  if (!target.isGPU())
    widest = std::max<int64_t>(
        widest / bit_ceil(uint32_t(std::abs(accesses[stream].step))), 1);
  return int32_t(std::min<int64_t>(widest, tileRows));
}

int64_t Plan::sharedElements(unsigned stream, int64_t elementBytes) const {
  // A window of padding follows each slot's columns.
  return int64_t(stagedColumns()) * tileRows +
         int64_t(stagedColumns() / lanes) * stagedLanes(stream, elementBytes);
}

size_t Plan::countBoxNumbers() const {
  size_t count = 0;
  makeBox<int64_t>().forEachNumber([&](int64_t) { ++count; });
  return count;
}

static bool isPowerOf2UpTo(int64_t value, int64_t limit) {
  return value > 0 && value <= limit && has_single_bit(uint64_t(value));
}

static bool isWellFormedWindow(const Plan &plan, unsigned stream, Role role,
                               int64_t elementBytes) {
  const Access &access = plan.accesses[stream];
  if (!isSmallStep(access.step))
    return false;
  int64_t step = std::abs(access.step);
  if (access.leader >= 0)
    return access.field >= 0 && access.field < step;

  unsigned fields = 0;
  for (auto [id, other] : enumerate(plan.accesses))
    if (plan.leaderOf(id) == stream)
      fields |= 1U << (other.field & (kMaxStep - 1));
  if (access.field != 0 || (role == Role::Output && fields != (1U << step) - 1))
    return false;
  if (access.chunkBytes == 0)
    return !plan.target.isGPU() && !access.shifted;
  int64_t lanes = access.kind == Access::Staged
                      ? plan.stagedLanes(stream, elementBytes)
                      : plan.lanes;
  return isPowerOf2UpTo(access.chunkBytes, plan.target.vectorBytes) &&
         access.chunkBytes >= elementBytes &&
         lanes * step * elementBytes % access.chunkBytes == 0 &&
         (!access.shifted || (role == Role::Input && access.chunkBytes >= 4 &&
                              access.chunkBytes > elementBytes));
}

static bool isWellFormedTile(const Plan &plan) {
  constexpr int64_t kMaxSide = 1 << 16;
  return isPowerOf2UpTo(plan.tileRows, kMaxSide) &&
         isPowerOf2UpTo(plan.tileColumns, kMaxSide) &&
         plan.tileColumns >= plan.lanes && plan.tileSpan > 0 &&
         plan.laneSpan > 0 &&
         int64_t(plan.tileSpan) + plan.laneSpan <= plan.laneAxis() + 1;
}

static bool isWellFormedPool(const Plan &plan) {
  return plan.target.vectorBytes == 16 && plan.fields == 1 &&
         plan.poolBytes > 0 && plan.threadAxis >= 0 &&
         unsigned(plan.threadAxis) < plan.rank;
}

static bool isLegalAccess(const Plan &plan, Access::Kind kind, Role role) {
  if (role == Role::Immediate)
    return kind == Access::Immediate;
  bool isInput = role == Role::Input, hasPool = plan.hasPool();
  switch (kind) {
  case Access::Strided:
    return !isInput || !hasPool;
  case Access::Window:
    return !hasPool;
  case Access::Staged:
    return isInput && plan.hasTiles();
  case Access::Boxed:
    return hasPool;
  case Access::Splat:
    return isInput && !hasPool;
  case Access::Uniform:
    return isInput;
  case Access::Immediate:
  case Access::Index:
    return false;
  }
  llvm_unreachable("unknown access");
}

bool Plan::isWellFormed(ArrayRef<Role> roles,
                        ArrayRef<int64_t> elementBytes) const {
  constexpr int64_t kMaxLanes = 256;
  if (!isPowerOf2UpTo(target.vectorBytes, kMaxLanes) ||
      target.vectorBytes < 16 || !isPowerOf2UpTo(lanes, kMaxLanes) ||
      !isPowerOf2UpTo(unroll, kMaxLanes) || rounds < 1 || rowSlots < 0 ||
      rowSlots > (target.isGPU() ? 0 : 2) || fields < 1 || fields > kMaxStep ||
      rank < 1U + (fields > 1) ||
      (hasTiles() ? !isWellFormedTile(*this)
                  : tileSpan != 1 || laneSpan != 1) ||
      (isFlat() && !target.isGPU()) ||
      (hasPool() && !isWellFormedPool(*this)) ||
      (indexBits != 64 && (indexBits != 32 || !target.isGPU())))
    return false;

  return all_of(seq<unsigned>(accesses.size()), [&](unsigned stream) {
    const Access &access = accesses[stream];
    Role role = roles[stream / fields];
    int64_t bytes = elementBytes[stream / fields];
    unsigned leader = leaderOf(stream);
    if (leader >= accesses.size() || accesses[leader].leader >= 0 ||
        accesses[leader].kind != access.kind ||
        accesses[leader].step != access.step ||
        roles[leader / fields] != role ||
        elementBytes[leader / fields] != bytes ||
        (access.exchanged && (role != Role::Output || leader != stream)))
      return false;
    bool mayHaveLoops = hasPool() ? access.kind == Access::Boxed
                                  : kind == Boxes && role != Role::Immediate;
    if (!isLegalAccess(*this, access.kind, role) || access.loops < 0 ||
        unsigned(access.loops) > (mayHaveLoops ? rank : 0))
      return false;
    return access.hasWindow() ? isWellFormedWindow(*this, stream, role, bytes)
                              : leader == stream && access.step == 1;
  });
}

// Calls hash plans, so these mix only the fields that most often differ.
hash_code hash_value(const Access &access) {
  return access.kind + 8 * access.step + 256 * access.chunkBytes +
         8192 * access.shifted;
}

hash_code hash_value(const Plan &plan) {
  size_t accesses = 0;
  for (const Access &access : plan.accesses)
    accesses = 16411 * accesses + hash_value(access);
  return hash_combine(plan.kind, plan.rank, plan.lanes, accesses);
}

ArrayRef<StringLiteral> spellings(Target::Kind) {
  static constexpr StringLiteral kNames[] = {"cpu", "gpu"};
  return kNames;
}

ArrayRef<StringLiteral> spellings(Access::Kind) {
  static constexpr StringLiteral kNames[] = {"strided",   "window", "staged",
                                             "boxed",     "splat",  "uniform",
                                             "immediate", "index"};
  return kNames;
}

ArrayRef<StringLiteral> spellings(Plan::Kind) {
  static constexpr StringLiteral kNames[] = {"rows", "flat", "tiles", "boxes"};
  return kNames;
}

ArrayRef<StringLiteral> spellings(Plan::Peel) {
  static constexpr StringLiteral kNames[] = {"none", "once", "each_row"};
  return kNames;
}

template <typename T>
static void printValue(raw_ostream &os, T value) {
  if constexpr (std::is_enum_v<T>)
    os << spellings(value)[value];
  else
    os << int64_t(value);
}

/// Prints `kind(name = value, ...)`.
template <typename T>
static void printKindAndOptions(raw_ostream &os, const T &object) {
  printValue(os, object.kind);
  const T defaults;
  bool any = false;
  forEachOption(object, [&](StringRef name, auto member) {
    if (object.*member == defaults.*member)
      return;
    os << (any ? ", " : "(") << name << " = ";
    printValue(os, object.*member);
    any = true;
  });
  if (any)
    os << ')';
}

raw_ostream &operator<<(raw_ostream &os, const Access &access) {
  printKindAndOptions(os, access);
  return os;
}

raw_ostream &operator<<(raw_ostream &os, const Plan &plan) {
  printValue(os, plan.target.kind);
  os << '(' << plan.target.vectorBytes << "), ";
  printKindAndOptions(os, plan);
  return os << ", " << interleaved_array(plan.accesses);
}

} // namespace elemops::layout

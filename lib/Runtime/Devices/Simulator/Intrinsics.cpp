//===- Intrinsics.cpp - The GPU's instructions, on the host ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/Simulator/Intrinsics.h"

#include "Devices/Simulator/Grid.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"

#include <cmath>

using namespace elemops;
using namespace elemops::simulator;

static void *checkAccess(void *address, uint64_t size, uint64_t alignment,
                         uint32_t isWrite) {
  Grid &grid = Grid::getCurrent();
  Error error = grid.memory.check(toAddress(address), size, alignment, isWrite);
  if (!error)
    return address;
  grid.fail(toString(std::move(error)));
  return grid.memory.getScratch(size, alignment);
}

static void *findShared(uint64_t key, uint64_t size, uint64_t alignment) {
  return Grid::getCurrent().memory.getShared(key, size, alignment);
}

template <auto Getter, unsigned Axis>
static uint32_t readRegister() {
  return (Grid::getCurrent().*Getter)()[Axis];
}
static uint32_t readLane() { return Grid::getCurrent().getLane(); }
static uint32_t readWarpSize() { return kWarpSize; }

static void waitForBlock(uint32_t) { Grid::getCurrent().waitForBlock(); }
static void waitForWarp(uint32_t mask) {
  Grid::getCurrent().exchange(mask, 0, 0);
}

namespace {
enum class Shuffle : uint8_t { Up, Down, Butterfly, Index };
} // namespace

/// `control` holds a mask of the lane bits that select a segment of the warp,
/// above a bound on the source lane within it.
template <Shuffle Mode, typename T>
static T shuffle(uint32_t mask, T value, int32_t operand, int32_t control) {
  Grid &grid = Grid::getCurrent();
  auto lane = static_cast<int32_t>(grid.getLane());
  int32_t segmentBits = control >> 8 & 31;
  int32_t first = lane & segmentBits;
  int32_t bound = first | (control & 31 & ~segmentBits);
  operand &= 31;
  int32_t source = Mode == Shuffle::Up     ? lane - operand
                   : Mode == Shuffle::Down ? lane + operand
                   : Mode == Shuffle::Butterfly
                       ? lane ^ operand
                       : first | (operand & ~segmentBits);
  bool isInRange = Mode == Shuffle::Up ? source >= bound : source <= bound;
  return llvm::bit_cast<T>(grid.exchange(mask, llvm::bit_cast<uint32_t>(value),
                                         isInRange ? source : lane));
}

/// Each nibble of `selector` picks a byte, or with its top bit, that byte's
/// sign.
static uint32_t permuteBytes(uint32_t low, uint32_t high, uint32_t selector) {
  uint64_t bytes = llvm::Make_64(high, low);
  uint32_t result = 0;
  for (unsigned i = 0; i < 4; ++i, selector >>= 4) {
    auto byte = static_cast<uint8_t>(bytes >> 8 * (selector & 7));
    if (selector & 8)
      byte = byte & 0x80 ? 0xFF : 0;
    result |= uint32_t{byte} << 8 * i;
  }
  return result;
}

static float flushSubnormal(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0f, value)
                                                : value;
}

/// PTX promises only an error of at most one ulp. This uses all of that, in a
/// direction that depends on the input's bits.
static float approximateReciprocal(float value) {
  double exact = 1.0 / flushSubnormal(value);
  auto result = static_cast<float>(exact);
  if (!std::isnormal(result))
    return flushSubnormal(result);
  bool upwards = llvm::bit_cast<uint32_t>(value) * 0x9E3779B1u >> 31;
  if (upwards ? result <= exact : result >= exact)
    result = std::nextafter(result, upwards ? INFINITY : -INFINITY);
  return flushSubnormal(result);
}

ArrayRef<HostFunction> simulator::getIntrinsics() {
#define REGISTER(name, getter)                                                 \
  {"nvvm.read.ptx.sreg." name ".x", &readRegister<&Grid::getter, 0>},          \
      {"nvvm.read.ptx.sreg." name ".y", &readRegister<&Grid::getter, 1>},      \
      {"nvvm.read.ptx.sreg." name ".z", &readRegister<&Grid::getter, 2>}
#define SHUFFLE(name, mode)                                                    \
  {"nvvm.shfl.sync." name ".i32", &shuffle<Shuffle::mode, uint32_t>}, {        \
    "nvvm.shfl.sync." name ".f32", &shuffle<Shuffle::mode, float>              \
  }
  static const HostFunction functions[] = {
      {kAccessSymbol, &checkAccess},
      {kSharedSymbol, &findShared},
      REGISTER("tid", getThreadIndex),
      REGISTER("ctaid", getBlockIndex),
      REGISTER("ntid", getBlockSize),
      REGISTER("nctaid", getGridSize),
      {"nvvm.read.ptx.sreg.laneid", &readLane},
      {"nvvm.read.ptx.sreg.warpsize", &readWarpSize},
      {"nvvm.barrier.cta.sync.aligned.all", &waitForBlock},
      {"nvvm.barrier.cta.sync.all", &waitForBlock},
      {"nvvm.bar.warp.sync", &waitForWarp},
      SHUFFLE("up", Up),
      SHUFFLE("down", Down),
      SHUFFLE("bfly", Butterfly),
      SHUFFLE("idx", Index),
      {"nvvm.prmt", &permuteBytes},
      {"nvvm.rcp.approx.ftz.f", &approximateReciprocal},
  };
#undef SHUFFLE
#undef REGISTER
  return functions;
}

//===- Planner.cpp - Chooses a nest's plan --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Layout/Planner.h"

#include "BoxCriteria.h"
#include "BoxSearch.h"
#include "Streams.h"
#include "TileSides.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>
#include <optional>

using namespace elemops::layout;

/// Scalar ops per GPU thread or CPU loop. Compile time grows with it, and a
/// body this large is bound by arithmetic whatever its plan.
constexpr int64_t kCodeBudget = 4096;

/// A body of this many ops takes about as long as its memory accesses.
constexpr int64_t kHeavyBodySize = 12;
/// On a CPU, the registers in a slot of such a body, and the slots that a row
/// must then hold.
constexpr int64_t kMaxChainRegisters = 4;
constexpr int64_t kMinSlotsPerRow = 4;

/// What a GPU thread should have in flight to cover the memory's latency. More
/// is slower, as the accesses of the moment then spread over more DRAM pages.
constexpr int64_t kLoadBytesPerThread = 16;
constexpr int64_t kMaxStoreBytesPerThread = 32;
constexpr int64_t kMaxUnroll = 8;

/// An edge costs about as much as a slot, so rows need this many points to
/// each.
constexpr int64_t kMinPointsPerEdge = 12;

/// A smaller nest would not repay a kernel of its own for its rows' length.
constexpr int64_t kMinUnrolledRowPoints = 16 << 10;

constexpr int64_t kTileBytes = 16 << 10;
/// A tile's row that is peeled on its own shares a sector with each neighbour,
/// and needs a slot's columns more of each staged input.
constexpr int64_t kMinPeeledRowBytes = 256;

/// The static shared memory that every GPU gives a block.
constexpr int64_t kSharedBytes = 48 << 10;

/// One read of a table gives this many offsets.
constexpr int64_t kBoxLanes = 4;
/// With their tables, five blocks fit an SM of 228 KB.
constexpr int64_t kBoxPoolBytes = 40 << 10;

/// Leaves room for the slots that the last block overshoots by.
constexpr int64_t kMax32BitIndex = (int64_t(1) << 31) - (1 << 20);

static int64_t floorToPowerOf2(int64_t value) {
  return int64_t(llvm::bit_floor(uint64_t(std::max<int64_t>(value, 1))));
}

static int64_t ceilToPowerOf2(int64_t value) {
  return int64_t(llvm::bit_ceil(uint64_t(value)));
}

/// `bytes / unit`, rounded down to a power of two and without dividing.
static int64_t howManyFit(int64_t bytes, int64_t unit) {
  return std::max<int64_t>(bytes >> llvm::Log2_64_Ceil(unit), 1);
}

namespace {
class Planner {
public:
  Planner(Nest &nest, Target target, Trust trust)
      : nest(nest), streams(nest, plan, trust), trust(trust) {
    if (trust != Trust::Rank || nest.sizes.empty())
      axes = canonicalize(nest);
    else
      for (unsigned axis = 0; axis < nest.sizes.size(); ++axis)
        axes.push_back({axis, axis, /*flipped=*/false});
    plan.target = target;
    plan.rank = nest.sizes.size();
  }

  void run();

  Nest &nest;
  AxisMap axes;
  Plan plan;

private:
  bool isGPU() const { return plan.target.isGPU(); }
  /// How many times the code budget allows the body to be repeated per field.
  int64_t repeats() const {
    return howManyFit(kCodeBudget,
                      std::max<int64_t>(nest.bodySize, 1) * plan.fields);
  }
  int64_t rowLength() const {
    return llvm::product_of(plan.alongRow(nest.sizes));
  }

  std::optional<unsigned> findShortAxis() const;
  void shapeSlots(int64_t maxLanes);
  int64_t registersPerSlot(int64_t elementBytes) const;
  int64_t widestLanes() const;
  void chooseTile();
  void shapeTile(int64_t area, int64_t rowCount, int64_t length);
  int64_t stagedBytes() const;
  bool hasManyEdges() const;
  void avoidEdges();
  void chooseUnroll();
  void chooseExchanges();
  void chooseRounds();
  bool fits32BitIndices() const;
  bool mayMoveAxes() const;
  void unrollShortAxis();
  bool gathersShortRows() const;
  void arrangeAxes();
  void planForGPU();
  void planForCPU();
  void planBoxes();

  Streams streams;
  Trust trust;
};
} // namespace

/// An axis too short for lanes whose points are interleaved in memory, like the
/// channels of an image, in all outputs or in some input.
std::optional<unsigned> Planner::findShortAxis() const {
  unsigned last = plan.rank - 1;
  auto isInterleaved = [&](const Operand &operand, unsigned axis,
                           unsigned laneAxis) {
    return nest.sizes[axis] <= kMaxStep && nest.sizes[laneAxis] > kMaxStep &&
           std::abs(operand.strides[axis]) == 1 &&
           std::abs(operand.strides[laneAxis]) >= nest.sizes[axis] &&
           std::abs(operand.strides[laneAxis]) <= kMaxStep;
  };
  if (llvm::all_of(nest.operands, [&](const Operand &operand) {
        return operand.role != Role::Output ||
               (isInterleaved(operand, last, last - 1) &&
                std::abs(operand.strides[last - 1]) == nest.sizes[last]);
      }))
    return last;
  for (const Operand &operand : nest.operands)
    for (unsigned axis = 0; operand.role == Role::Input && axis < last; ++axis)
      if (isInterleaved(operand, axis, last))
        return axis;
  return std::nullopt;
}

/// A CPU overlaps the latencies of a long chain of ops only if they cover
/// several registers. In short rows, the last slot would repeat too much work.
int64_t Planner::registersPerSlot(int64_t elementBytes) const {
  if (isGPU() || nest.bodySize < kHeavyBodySize)
    return 1;
  if (plan.hasOneRow())
    return kMaxChainRegisters;
  if (trust != Trust::Shape)
    return 1;
  int64_t rowBytes = floorToPowerOf2(rowLength()) * elementBytes;
  return std::min(
      kMaxChainRegisters,
      howManyFit(rowBytes, kMinSlotsPerRow * plan.target.vectorBytes));
}

int64_t Planner::widestLanes() const {
  int64_t vectorBytes = plan.target.vectorBytes;
  int64_t limit = vectorBytes, narrowest = 0;
  for (unsigned stream = 0; stream < streams.size(); ++stream) {
    const Access &access = plan.accesses[stream];
    const Operand &operand = streams.operandOf(stream);
    if (!access.hasWindow() && access.kind != Access::Strided)
      continue;
    int64_t bytes = operand.elementBytes;
    int64_t step = access.kind == Access::Window ? std::abs(access.step) : 1;
    if (access.hasWindow())
      narrowest = narrowest ? std::min(narrowest, bytes) : bytes;
    else if (!isGPU())
      limit = std::min<int64_t>(limit, 16);

    // A GPU thread's accesses coalesce best if each is a single vector.
    limit = std::min(limit, howManyFit(4 * vectorBytes, step * bytes));
    if (isGPU() && operand.role == Role::Output)
      limit = std::min(limit, howManyFit(vectorBytes, (step & -step) * bytes));
    else if (isGPU())
      limit = std::min(limit, howManyFit(2 * vectorBytes, bytes));
  }
  if (narrowest == 0)
    return 1;
  return std::min(
      limit, howManyFit(vectorBytes * registersPerSlot(narrowest), narrowest));
}

void Planner::chooseTile() {
  int64_t pointBytes = 0;
  for (unsigned stream = 0; stream < streams.size(); ++stream)
    if (plan.accesses[stream].kind == Access::Staged)
      pointBytes += streams.operandOf(stream).elementBytes;
  int64_t area = howManyFit(kTileBytes, std::max<int64_t>(pointBytes, 1));
  if (isGPU()) {
    int64_t slots = plan.lanes <= 2 ? kMaxUnroll : kMaxUnroll / 2;
    area = std::min(area,
                    kThreadsPerBlock * std::min(repeats(), slots * plan.lanes));
  }
  shapeTile(area, llvm::product_of(plan.acrossRows(nest.sizes)), rowLength());
  if (isGPU())
    plan.unroll = int32_t(howManyFit(int64_t(plan.tileRows) * plan.tileColumns,
                                     kThreadsPerBlock * plan.lanes));
}

/// About square, unless one side of the matrix is shorter than that.
void Planner::shapeTile(int64_t area, int64_t rowCount, int64_t length) {
  int64_t maxRows =
      isGPU() ? ceilToPowerOf2(rowCount) : floorToPowerOf2(rowCount);
  int64_t maxColumns = ceilToPowerOf2(length);
  // A lone matrix that is smaller than a tile is not worth a kernel of its own.
  if (plan.outerRank() == 0)
    (rowCount < length ? maxColumns : maxRows) = area;
  int64_t side = int64_t(1) << ((llvm::Log2_64(area) + 1) / 2);
  int64_t outputBytes =
      plan.fields * streams.operandOf(streams.anchor()).elementBytes;
  if (plan.peel == Plan::PeelEachRow && length >= kLongSide)
    side = std::max(side, howManyFit(kMinPeeledRowBytes, outputBytes));
  int64_t columns = std::min(std::max(side, area / maxRows), maxColumns);
  columns = std::max<int64_t>(columns, plan.lanes);
  plan.tileColumns = int32_t(columns);
  plan.tileRows = int32_t(std::clamp<int64_t>(area / columns, 1, maxRows));
}

void Planner::shapeSlots(int64_t maxLanes) {
  streams.classify();
  plan.lanes = int32_t(std::min(widestLanes(), maxLanes));
  streams.choosePeel();
  if (plan.hasTiles())
    chooseTile();
  streams.align();
}

bool Planner::hasManyEdges() const {
  if (plan.hasOneRow())
    return false;
  int64_t length = rowLength();
  int64_t edges = plan.headMargin + plan.tailMargin;
  unsigned anchor = streams.anchor();
  int64_t anchorBytes = streams.operandOf(anchor).elementBytes;
  int64_t misalignment = streams.address(anchor) * anchorBytes &
                         (plan.accesses[anchor].chunkBytes - 1);
  bool startsAligned = plan.peel == Plan::NoPeel ||
                       (plan.peel == Plan::PeelOnce && misalignment == 0);
  if (!startsAligned)
    edges += plan.lanes - 1;
  edges += (length - edges) & (plan.lanes - 1);

  // A tile's edges read across rows. The alternative to rows is a gather,
  // which costs wide elements little.
  int64_t weight = plan.hasTiles() ? 2 : anchorBytes * anchorBytes;
  return edges * weight * kMinPointsPerEdge > length;
}

/// The shared memory that tiles take.
int64_t Planner::stagedBytes() const {
  int64_t total = 0;
  for (unsigned stream = 0; stream < streams.size(); ++stream) {
    int64_t bytes = streams.operandOf(stream).elementBytes;
    if (plan.accesses[stream].kind == Access::Staged)
      total += int64_t(llvm::alignTo(plan.sharedElements(stream, bytes) * bytes,
                                     plan.target.vectorBytes));
  }
  return total;
}

void Planner::avoidEdges() {
  if (!hasManyEdges())
    return;
  if (plan.kind == Plan::Rows) {
    plan.kind = Plan::Flat;
    shapeSlots(
        std::min(repeats(), floorToPowerOf2(nest.sizes[plan.laneAxis()])));
    return;
  }
  while (plan.lanes > 1 && hasManyEdges())
    shapeSlots(plan.lanes / 2);
}

void Planner::chooseUnroll() {
  // Broadcast operands come from cache, and do not count.
  int64_t loadBytes = 1;
  for (const Operand &operand : nest.operands)
    if (operand.role == Role::Input &&
        !llvm::is_contained(
            llvm::ArrayRef(operand.strides).take_front(plan.laneAxis() + 1), 0))
      loadBytes += plan.lanes * operand.elementBytes *
                   (operand.strides.back() == 0 ? 1 : plan.fields);
  int64_t wanted = howManyFit(kLoadBytesPerThread, floorToPowerOf2(loadBytes));
  int64_t outputBytes = 0;
  for (const Operand &operand : nest.operands)
    outputBytes += operand.role == Role::Output ? operand.elementBytes : 0;
  // A second slot hides the wait of the first behind work, unless several
  // outputs already make that long.
  if ((nest.bodySize >= kHeavyBodySize || plan.peel == Plan::PeelEachRow) &&
      outputBytes * plan.lanes < kMaxStoreBytesPerThread)
    wanted = std::max<int64_t>(wanted, 2);
  int64_t storeBytes = streams.operandOf(streams.anchor()).elementBytes *
                       plan.lanes * plan.fields;
  int64_t limit = std::clamp<int64_t>(
      howManyFit(kMaxStoreBytesPerThread, storeBytes), 2, kMaxUnroll);
  plan.unroll =
      int32_t(std::min({wanted, limit, howManyFit(repeats(), plan.lanes)}));
}

void Planner::chooseExchanges() {
  int64_t available = kSharedBytes - stagedBytes();
  for (unsigned stream = 0; stream < streams.size(); ++stream) {
    Access &access = plan.accesses[stream];
    const Operand &operand = streams.operandOf(stream);
    if (operand.role != Role::Output || access.leader >= 0)
      continue;
    int64_t bytes = operand.elementBytes * plan.lanes * std::abs(access.step);
    int64_t storeBytes =
        access.hasWindow() ? access.chunkBytes : operand.elementBytes;
    int64_t needed = bytes * plan.unroll * kThreadsPerBlock;
    access.exchanged = bytes > storeBytes && needed <= available;
    if (access.exchanged)
      available -= needed;
  }
}

void Planner::chooseRounds() {
  int64_t uniforms = llvm::count_if(plan.accesses, [](const Access &access) {
    return access.kind == Access::Uniform || access.kind == Access::Immediate;
  });
  bool usesSharedMemory =
      plan.hasTiles() ||
      llvm::any_of(plan.accesses, std::mem_fn(&Access::exchanged));
  if (uniforms > 1 && !usesSharedMemory)
    plan.rounds = int32_t(kMaxUnroll / plan.unroll);
}

bool Planner::fits32BitIndices() const {
  if (countPoints(nest) > kMax32BitIndex)
    return false;
  return llvm::all_of(nest.operands, [&](const Operand &operand) {
    int64_t span = 0;
    for (auto [size, stride] : llvm::zip(nest.sizes, operand.strides))
      span += (size - 1) * std::abs(stride);
    return operand.role == Role::Index || span <= kMax32BitIndex;
  });
}

void Planner::planForGPU() {
  shapeSlots(repeats());
  avoidEdges();
  if (stagedBytes() > kSharedBytes) {
    plan.kind = Plan::Rows;
    plan.tileSpan = plan.laneSpan = 1;
    shapeSlots(repeats());
    avoidEdges();
  }
  if (!plan.hasTiles())
    chooseUnroll();
  chooseExchanges();
  chooseRounds();
}

/// A CPU's op covers a register of lanes, whereas a GPU's is repeated for each.
void Planner::planForCPU() {
  int64_t maxLanes = repeats() * plan.target.vectorBytes / 8;
  shapeSlots(maxLanes);
  int64_t usable = rowLength() - plan.tailMargin;
  if (plan.hasOneRow() || trust == Trust::Rank)
    return;
  if (plan.lanes > usable)
    shapeSlots(floorToPowerOf2(usable));
  if (usable >= plan.lanes && usable <= 2 * plan.lanes &&
      countPoints(nest) >= kMinUnrolledRowPoints)
    plan.rowSlots = usable == plan.lanes ? 1 : 2;
}

void Planner::planBoxes() {
  plan = {.target = plan.target, .kind = Plan::Boxes, .rank = plan.rank};
  if (isGPU()) {
    plan.lanes = int32_t(std::min(repeats(), kBoxLanes));
    streams.classify();
    int64_t tables = llvm::count_if(plan.accesses, [](const Access &access) {
      return access.kind == Access::Boxed || access.kind == Access::Strided;
    });
    int64_t tableBytes = kMaxBoxRows * (fits32BitIndices() ? 4 : 8);
    plan.poolBytes =
        int32_t(std::min(kBoxPoolBytes, kSharedBytes - tables * tableBytes));
  } else {
    unrollShortAxis();
    planForCPU();
  }
  chooseBox(nest, plan);
}

bool Planner::mayMoveAxes() const {
  return plan.rank > 1 && trust != Trust::Rank && repeats() >= 2 * kMaxStep;
}

void Planner::unrollShortAxis() {
  if (auto axis = mayMoveAxes() ? findShortAxis() : std::nullopt) {
    moveAxis(nest, axes, *axis, plan.rank - 1);
    plan.fields = int32_t(nest.sizes.back());
  }
}

/// Whether the output's short rows are better walked flat on a GPU. As fields,
/// some wide input's rows would be loaded in parts, by threads far apart.
bool Planner::gathersShortRows() const {
  auto isGathered = [&](const Operand &operand) {
    return operand.role == Role::Input && operand.elementBytes >= 4 &&
           operand.elementBytes * plan.fields >= plan.target.vectorBytes &&
           std::abs(operand.strides[plan.laneAxis()]) > kMaxStep &&
           isSmallStep(operand.strides.back());
  };
  auto isWrittenInRows = [](const Operand &operand) {
    return operand.role != Role::Output ||
           std::abs(operand.strides.back()) == 1;
  };
  return isGPU() && llvm::any_of(nest.operands, isGathered) &&
         llvm::all_of(nest.operands, isWrittenInRows);
}

/// Moves inwards the axes that make fields and tiles.
void Planner::arrangeAxes() {
  std::optional<TileSides> sides = findTileSides(nest, plan.laneAxis());
  // A short axis that is part of a longer side needs no fields.
  if (!sides || !sides->spansAxes() || sides->rowCount <= kMaxStep) {
    unrollShortAxis();
    if (plan.fields > 1)
      sides = findTileSides(nest, plan.laneAxis());
  }
  if (!sides) {
    if (gathersShortRows())
      plan.fields = 1;
    return;
  }
  plan.kind = Plan::Tiles;
  plan.laneSpan = sides->laneSpan;
  plan.tileSpan = int32_t(sides->rowAxes.size());
  for (auto &moved = sides->rowAxes; !moved.empty();) {
    unsigned from = moved.pop_back_val();
    moveAxis(nest, axes, from, plan.tileAxis());
    for (unsigned &axis : moved)
      axis -= axis > from;
  }
}

void Planner::run() {
  nest.box = {};
  std::optional<std::pair<Nest, AxisMap>> inOutputOrder;
  if (trust == Trust::Shape && admitsBoxes(nest))
    inOutputOrder.emplace(nest, axes);

  if (mayMoveAxes())
    arrangeAxes();
  if (isGPU())
    planForGPU();
  else
    planForCPU();

  if (inOutputOrder &&
      needsBoxes(nest, plan, std::min(widestLanes(), repeats()))) {
    std::tie(nest, axes) = std::move(*inOutputOrder);
    planBoxes();
  }
  if (isGPU() && fits32BitIndices())
    plan.indexBits = 32;
}

Plan elemops::layout::makePlan(Nest &nest, Target target, AxisMap *axes,
                               Trust trust) {
  Planner planner(nest, target, trust);
  planner.run();
  if (axes)
    *axes = planner.axes;
  return std::move(planner.plan);
}

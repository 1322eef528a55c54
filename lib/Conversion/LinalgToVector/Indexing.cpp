//===- Indexing.cpp - From slots to memory offsets ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Indexing.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::elemops;

// 32-bit indices are below 2^31, where m = floor(2^(31 + l) / d) + 1, with
// l = ceil(log2 d), is exact (Granlund and Montgomery). Its 64-bit counterpart
// would need a 128-bit division, so there m = floor((2^64 - 1) / d), and the
// quotient may be one too small.
Delinearizer::Delinearizer(ArrayRef<Expr> sizes, Type indexType)
    : rank(sizes.size()) {
  for (size_t axis = 1; axis < rank; ++axis) {
    Expr size = sizes[axis].max(1);
    if (indexType.isInteger(64)) {
      divisors.push_back({size, size.literal(-1) / size, {}});
      continue;
    }
    Expr log = size.literal(64) -
               (size - 1).cast<math::CountLeadingZerosOp>(size.elementType());
    Expr reciprocal = (size.literal(1) << (log + 31)) / size + 1;
    divisors.push_back({size.resize(indexType), reciprocal.resize(indexType),
                        log.resize(indexType)});
  }
}

SmallVector<Expr> Delinearizer::operator()(Expr linear) const {
  SmallVector<Expr> coordinates(rank);
  for (size_t axis = rank; axis-- > 1;) {
    const Divisor &divisor = divisors[axis - 1];
    Expr quotient;
    if (divisor.shift) {
      quotient = (linear << 1).mulHigh(divisor.reciprocal) >> divisor.shift;
    } else {
      quotient = linear.mulHigh(divisor.reciprocal);
      quotient = quotient + (linear - quotient * divisor.value)
                                .ge(divisor.value)
                                .resize(linear.elementType());
    }
    coordinates[axis] = linear - quotient * divisor.value;
    linear = quotient;
  }
  if (rank > 0)
    coordinates.front() = linear;
  return coordinates;
}

Indexing::Indexing(ImplicitLocOpBuilder &builder, linalg::GenericOp kernel,
                   const Plan &plan, ArrayRef<Expr> sizes)
    : builder(builder), plan(plan),
      indexType(builder.getIntegerType(plan.indexBits)) {
  ArrayRef<Expr> walked = sizes.take_front(plan.laneAxis() + 1);
  rowSizes.assign(walked.begin(), walked.begin() + plan.flatAxis());
  flatSizes.assign(walked.begin() + plan.flatAxis(), walked.end());
  rowLength = Expr::product(flatSizes);
  splitFlatColumn = Delinearizer(flatSizes, indexType);
  rowCount = rowSizes.empty() ? rowLength.literal(1) : Expr::product(rowSizes);
  matrixSizes = rowSizes;
  if (plan.hasTiles()) {
    splitTileRow = Delinearizer(plan.acrossRows(rowSizes), indexType);
    matrixSizes.truncate(plan.outerRank());
    matrixSizes.push_back(Expr::product(plan.acrossRows(rowSizes)));
  }

  for (OpOperand &operand : kernel->getOpOperands()) {
    if (isa<MemRefType>(operand.get().getType())) {
      addStreams(operand.get(), kernel.isDpsInit(&operand), walked);
      continue;
    }
    streams.append(plan.fields, {{Access::Immediate}, false, operand.get()});
  }
}

/// The type in which slots hold elements between their loads and stores.
static Type storageType(Type element, const Plan &plan) {
  if (element.isInteger(1))
    return IntegerType::get(element.getContext(), 8);
  // On x86, LLVM converts a bf16 that lives across blocks to f32 and back.
  if (element.isBF16() && !plan.target.isGPU())
    return IntegerType::get(element.getContext(), 16);
  return element;
}

/// A view of `length` elements, from `offset` in the buffer `base`.
static Value flatten(ImplicitLocOpBuilder &builder, Value base, Expr offset,
                     Expr length, Type elementType) {
  auto baseType = cast<MemRefType>(base.getType());
  auto flatType = [&](Type element) {
    auto layout =
        StridedLayoutAttr::get(builder.getContext(), ShapedType::kDynamic, {1});
    return MemRefType::get({ShapedType::kDynamic}, element, layout,
                           baseType.getMemorySpace());
  };
  auto toIndex = [&](Expr value) -> OpFoldResult {
    return Value(value.resize(builder.getIndexType()));
  };
  Value flat = memref::ReinterpretCastOp::create(
      builder, flatType(baseType.getElementType()), base, toIndex(offset),
      {toIndex(length)}, {builder.getIndexAttr(1)});
  if (baseType.getElementType() == elementType)
    return flat;
  // No memref op changes the element type. In LLVM both types are the same.
  return UnrealizedConversionCastOp::create(builder, flatType(elementType),
                                            flat)
      .getResult(0);
}

void Indexing::addStreams(Value operand, bool isOutput, ArrayRef<Expr> sizes) {
  auto toI64 = [&](OpFoldResult value) {
    return Expr::fromIndex(builder, value);
  };
  auto metadata = memref::ExtractStridedMetadataOp::create(builder, operand);
  auto strides =
      llvm::map_to_vector(metadata.getConstifiedMixedStrides(), toI64);

  // How far a stream reaches below and above its first element.
  Expr zero = sizes.front().literal(0), below = zero, above = zero;
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    below = below - (size - 1) * stride.signedMin(0);
    above = above + (size - 1) * stride.signedMax(0);
  }
  Expr fieldStride = plan.fields > 1 ? strides.pop_back_val() : zero;
  Expr fieldsBelow = fieldStride.signedMin(0) * (1 - plan.fields);
  Expr fieldsAbove = fieldStride.signedMax(0) * (plan.fields - 1);

  Expr lowest =
      toI64(metadata.getConstifiedMixedOffset()) - below - fieldsBelow;
  Type elementType = storageType(getElementTypeOrSelf(operand), plan);
  Value buffer =
      flatten(builder, metadata.getBaseBuffer(), lowest,
              fieldsBelow + below + above + fieldsAbove + 1, elementType);
  int64_t elementBytes = elementType.getIntOrFloatBitWidth() / 8;
  Expr pointer =
      toI64(memref::ExtractAlignedPointerAsIndexOp::create(builder, operand)
                .getResult());
  Expr phase = toIndex((pointer >> llvm::Log2_64(elementBytes)) + lowest);
  for (Expr &stride : strides)
    stride = toIndex(stride);

  for (int64_t field = 0; field < plan.fields; ++field) {
    unsigned id = streams.size();
    const Access &access = plan.accesses[id];
    Expr begin = fieldsBelow + fieldStride * field;
    Stream &stream = streams.emplace_back(
        Stream{access, isOutput, buffer, elementType, elementBytes, phase,
               toIndex(begin + below), strides, toIndex(begin),
               toIndex(begin + below + above + plan.groupExtent(id))});
    if (access.kind == Access::Window)
      stream.strides.back() = index(access.step);
    else if (access.kind == Access::Staged)
      stream.strides[plan.tileAxis()] = index(access.step);
    else if (access.kind == Access::Splat)
      stream.strides.back() = index(0);
  }
}

Expr Indexing::laneNumbers(const Slot &slot) const {
  return Expr::constants(builder, indexType,
                         llvm::to_vector(llvm::seq(slot.lanes)));
}

SmallVector<Expr> Indexing::pointAt(ArrayRef<Expr> row, Expr column) const {
  SmallVector<Expr> point(row);
  point.append(splitFlatColumn(column));
  return point;
}

SmallVector<Expr> Indexing::rowAt(ArrayRef<Expr> outer, Expr number) const {
  SmallVector<Expr> row(outer);
  row.append(splitTileRow(number));
  return row;
}

Expr Indexing::byRow(const Slot &slot,
                     function_ref<Expr(ArrayRef<Expr>)> compute) const {
  auto findRun = [&](int64_t lane) {
    SmallVector<Expr> point = pointAt(slot.row, slot.column + lane);
    point.back() = point.back() - lane;
    return point;
  };
  if (plan.laneSpan > 1)
    return Expr::concat(
        llvm::map_to_vector(llvm::seq(slot.lanes), [&](int64_t lane) {
          return compute(findRun(lane));
        }));
  SmallVector<Expr> first = pointAt(slot.row, slot.column);
  if (!plan.isFlat() || slot.lanes == 1)
    return compute(first);
  // A flat slot crosses two runs at most.
  SmallVector<Expr> last = findRun(slot.lanes - 1);
  Expr isInLastRow = laneNumbers(slot).signedGe(-last.back());
  return isInLastRow.select(compute(last), compute(first));
}

Expr Indexing::coordinate(const Slot &slot, unsigned axis) const {
  Expr base = byRow(slot, [&](ArrayRef<Expr> point) { return point[axis]; });
  return axis == plan.laneAxis() ? base + laneNumbers(slot) : base;
}

Expr Indexing::offsets(const Stream &stream, const Slot &slot) const {
  if (slot.lanes == 1 && stream.access.kind == Access::Window)
    return firstOffset(stream, slot);
  if (flatSizes.size() > 1)
    return byRow(slot,
                 [&](ArrayRef<Expr> point) { return stream.offsetAt(point); }) +
           laneNumbers(slot) * stream.strides.back();
  // A CPU is slow to take a vector apart, and this one folds away.
  Expr first = firstOffset(stream, slot);
  return Expr::concat(
      llvm::map_to_vector(llvm::seq(slot.lanes), [&](int64_t lane) {
        return first + stream.strides.back() * lane;
      }));
}

Expr Indexing::firstOffset(const Stream &stream, const Slot &slot) const {
  return stream.offsetAt(slot.row) + slot.column * stream.strides.back();
}

Expr Indexing::stagedOffset(const Stream &stream, ArrayRef<Expr> outer,
                            Expr row, Expr column) const {
  return (stream.offsetAt(outer) + row * stream.access.step)
      .plusDot(splitFlatColumn(column), plan.alongRow(stream.strides));
}

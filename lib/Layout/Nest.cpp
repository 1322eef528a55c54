//===- Nest.cpp - Strided operands over one iteration space ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Layout/Nest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>

using namespace elemops::layout;

static const Operand &firstOutput(const Nest &nest) {
  return *llvm::find_if(nest.operands, [](const Operand &operand) {
    return operand.role == Role::Output;
  });
}

int64_t elemops::layout::countPoints(const Nest &nest) {
  uint64_t points = 1;
  for (uint64_t size : nest.sizes)
    points = llvm::SaturatingMultiply(points, size);
  return int64_t(std::min<uint64_t>(points, INT64_MAX));
}

static void flip(Nest &nest, unsigned axis) {
  for (Operand &operand : nest.operands) {
    int64_t &stride = operand.strides[axis];
    operand.address += (nest.sizes[axis] - 1) * stride * operand.elementBytes;
    stride = -stride;
  }
}

static bool canMerge(const Nest &nest, unsigned outer, unsigned inner) {
  return llvm::all_of(nest.operands, [&](const Operand &operand) {
    return isOneRun(nest, operand, outer, inner);
  });
}

AxisMap elemops::layout::canonicalize(Nest &nest) {
  const PerAxis &order = firstOutput(nest).strides;
  AxisMap axes;
  for (unsigned axis = 0; axis < nest.sizes.size(); ++axis) {
    if (nest.sizes[axis] == 1)
      continue;
    bool flipped = order[axis] < 0;
    if (flipped)
      flip(nest, axis);
    auto *place = llvm::partition_point(axes, [&](const SourceAxis &other) {
      return order[other.source] >= order[axis];
    });
    axes.insert(place, {axis, 0, flipped});
  }

  // A merged axis has the strides of its innermost part.
  PerAxis sizes;
  llvm::SmallVector<unsigned, 8> innermost;
  for (SourceAxis &axis : axes) {
    if (sizes.empty() || !canMerge(nest, innermost.back(), axis.source)) {
      sizes.push_back(1);
      innermost.emplace_back();
    }
    sizes.back() *= nest.sizes[axis.source];
    innermost.back() = axis.source;
    axis.target = sizes.size() - 1;
  }

  for (Operand &operand : nest.operands) {
    PerAxis strides;
    for (unsigned axis : innermost)
      strides.push_back(operand.strides[axis]);
    // A single point counts as a contiguous run, and so shares its kernel.
    if (strides.empty())
      strides.push_back(operand.role == Role::Immediate ? 0 : 1);
    operand.strides = strides;
  }
  if (sizes.empty())
    sizes.push_back(1);
  nest.sizes = sizes;
  return axes;
}

void elemops::layout::moveAxis(Nest &nest, AxisMap &axes, unsigned from,
                               unsigned to) {
  auto move = [&](PerAxis &values) {
    std::rotate(values.begin() + from, values.begin() + from + 1,
                values.begin() + to + 1);
  };
  move(nest.sizes);
  for (Operand &operand : nest.operands)
    move(operand.strides);
  for (SourceAxis &axis : axes) {
    if (axis.target == from)
      axis.target = to;
    else if (axis.target > from && axis.target <= to)
      --axis.target;
  }
}

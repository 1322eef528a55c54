//===- Explain.cpp - A plan in words --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Layout/Explain.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace elemops::layout;

static void describeAccess(raw_ostream &os, const Access &access) {
  switch (access.kind) {
  case Access::Strided:
    os << "strided: one element at a time";
    break;
  case Access::Boxed:
    os << "vector accesses to its runs, through shared memory";
    break;
  case Access::Splat:
    os << "broadcast along the lanes: one element for all";
    break;
  case Access::Uniform:
    os << "uniform: loaded once";
    break;
  case Access::Immediate:
    os << "scalar: passed by value";
    break;
  case Access::Index:
    os << "loop index: computed";
    break;
  case Access::Staged:
    os << "transposed, ";
    [[fallthrough]];
  case Access::Window:
    if (access.step == 1)
      os << "contiguous";
    else if (access.step == -1)
      os << "reversed";
    else
      os << "step " << access.step;
    if (access.shifted)
      os << ", misaligned: " << access.chunkBytes << "-byte loads and shifts";
    else if (access.chunkBytes)
      os << ": " << access.chunkBytes << "-byte accesses";
    else
      os << ": vector accesses";
    if (access.kind == Access::Staged)
      os << ", through a tile";
    break;
  }
  if (access.exchanged)
    os << ", regrouped in shared memory";
}

static void describeOperand(raw_ostream &os, const Nest &nest, const Plan &plan,
                            unsigned index, ArrayRef<std::string> names) {
  const Operand &operand = nest.operands[index];
  os << "  " << names[index] << ": ";
  if (operand.role == Role::Input || operand.role == Role::Output)
    os << "strides " << interleaved_array(operand.strides) << ", aligned to "
       << MinAlign(operand.address, plan.target.vectorBytes) << "; ";
  unsigned leader = plan.leaderOf(index * plan.fields);
  describeAccess(os, plan.accesses[leader]);
  if (leader / plan.fields != index)
    os << ", shared with " << names[leader / plan.fields];
  os << '\n';
}

static void describeKind(raw_ostream &os, const Nest &nest, const Plan &plan) {
  if (plan.kind == Plan::Boxes)
    os << interleaved(nest.box.extents, " x ")
       << " boxes, because the operands order their axes differently, or have "
          "short runs";
  else if (plan.kind == Plan::Tiles)
    os << plan.tileRows << " x " << plan.tileColumns
       << " tiles, because an input is contiguous across the output's rows";
  else if (plan.kind == Plan::Flat)
    os << "one flat run, because the rows are too short to fill vectors";
  else if (plan.hasOneRow())
    os << "one run, because the axes merge";
  else
    os << "row by row, because the axes do not merge";
  if (plan.tileSpan > 1 || plan.laneSpan > 1)
    os << "; their sides span " << plan.tileSpan << " and " << plan.laneSpan
       << " axes";
  if (plan.fields > 1)
    os << "; the short axis is unrolled into " << plan.fields << " fields";
  os << "; " << plan.lanes << (plan.lanes == 1 ? " lane" : " lanes") << ", "
     << plan.indexBits << "-bit indices\n";
}

std::string elemops::layout::explain(const Nest &nest, const Plan &plan,
                                     ArrayRef<std::string> names) {
  std::string text;
  raw_string_ostream os(text);
  os << "merged shape " << interleaved_array(nest.sizes) << '\n';
  for (unsigned index = 0; index < nest.operands.size(); ++index)
    describeOperand(os, nest, plan, index, names);
  os << "  walk: ";
  describeKind(os, nest, plan);
  os << "  plan: " << plan << '\n';
  return text;
}

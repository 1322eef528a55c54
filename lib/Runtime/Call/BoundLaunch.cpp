//===- BoundLaunch.cpp - A launch with its arguments filled in ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/BoundLaunch.h"

#include <cstring>

using namespace elemops;
using layout::Role;

/// A memref starts with its allocated and its aligned pointer.
static constexpr unsigned kNumPointers = 2;

layout::Plan BoundLaunch::plan(Schedule &schedule, const Launch &launch,
                               layout::Target target) {
  const Kernel &kernel = *launch.kernel;
  ArrayRef<int64_t> sizes = schedule.getSizes(launch);
  nest.sizes.assign(sizes.begin(), sizes.end());
  nest.bodySize = kernel.bodySize;
  nest.operands.resize(kernel.operandBytes.size() + kernel.indexedAxes.size());

  layout::Operand *operand = nest.operands.begin();
  for (unsigned i = 0; i < kernel.operandBytes.size(); ++i, ++operand) {
    layout::Footprint array = schedule.getFootprint(launch, i);
    operand->role = i < kernel.numInputs ? Role::Input : Role::Output;
    operand->elementBytes = array.elementBytes;
    operand->address = array.address;
    operand->strides.assign(array.strides.begin(), array.strides.end());
    if (schedule.buffers[schedule.getOperand(launch, i).buffer()].kind ==
        Storage::Immediate) {
      operand->role = Role::Immediate;
      llvm::fill(operand->strides, 0);
    }
  }
  for (unsigned axis : kernel.indexedAxes) {
    *operand = {Role::Index, 1, 0, layout::PerAxis(launch.rank, 0)};
    operand++->strides[axis] = 1;
  }
  moveUnit = getMoveUnit(target.isGPU());
  return layout::makePlan(nest, target);
}

Register BoundLaunch::addMovable(int64_t value, unsigned stableBits) {
  movable.push_back(
      {static_cast<Register>(frame.registers.size()), stableBits});
  frame.registers.push_back(value);
  return movable.back().argument;
}

BoundLaunch::Use BoundLaunch::addPointers(int64_t buffer, int64_t address) {
  Use use{static_cast<size_t>(buffer),
          static_cast<Register>(frame.registers.size())};
  for (unsigned i = 0; i < kNumPointers; ++i)
    addMovable(address, llvm::Log2_64(moveUnit));
  return use;
}

void BoundLaunch::readImmediate(const layout::Operand &operand, Use use) {
  std::memcpy(&frame.registers[use.first], toPointer(operand.address),
              operand.elementBytes);
}

void BoundLaunch::bind(Schedule &schedule, const Launch &launch) {
  SmallVector<int64_t, 0> &arguments = frame.registers;
  arguments.clear();
  gathered.clear();
  operandUses.clear();
  gatheredUses.clear();
  movable.clear();

  for (auto [index, operand] : llvm::enumerate(nest.operands)) {
    if (operand.role == Role::Index) {
      arguments.push_back(operand.address);
      arguments.append(operand.strides);
      continue;
    }
    int64_t buffer = schedule.getOperand(launch, index).buffer();
    if (operand.role == Role::Immediate) {
      operandUses.push_back({static_cast<size_t>(buffer), addMovable(0, 0)});
      if (operand.elementBytes > 8)
        addMovable(0, 0);
      readImmediate(operand, operandUses.back());
      continue;
    }
    int64_t base = layout::getSpan({operand.address, operand.elementBytes,
                                    nest.sizes, operand.strides})
                       .begin;
    operandUses.push_back(addPointers(buffer, base));
    arguments.push_back((operand.address - base) >>
                        llvm::Log2_64(operand.elementBytes));
    arguments.append(nest.sizes);
    arguments.append(operand.strides);
  }
  nest.box.forEachNumber([&](int64_t number) { arguments.push_back(number); });

  schedule.forEachCapture(
      launch, [&](ArrayRef<int64_t> capture, bool isBuffer) {
        if (isBuffer) {
          const Storage &buffer = schedule.buffers[capture.front()];
          gatheredUses.push_back(addPointers(capture.front(), buffer.base));
          gathered.push_back(buffer.getBytes());
          capture = capture.drop_front(kNumPointers);
        }
        llvm::append_range(arguments, capture);
      });
}

void BoundLaunch::move(ArrayRef<int64_t> shifts) {
  // The buffers after the arrays are the function's constants.
  auto getShift = [&](Use use) {
    return use.buffer < shifts.size() ? shifts[use.buffer] : 0;
  };
  auto movePointers = [&](Use use) {
    for (unsigned i = 0; i < kNumPointers; ++i)
      frame.registers[use.first + i] += getShift(use);
  };
  for (auto [use, operand] : llvm::zip_first(operandUses, nest.operands)) {
    operand.address += getShift(use);
    if (operand.role == Role::Immediate)
      readImmediate(operand, use);
    else
      movePointers(use);
  }
  for (auto [use, span] : llvm::zip_first(gatheredUses, gathered)) {
    span = span.shifted(getShift(use));
    movePointers(use);
  }
}

Error BoundLaunch::start(const HostCode &launcher, const Executable &executable,
                         Stream stream) {
  return launcher.run(
      frame, [&](Opcode, unsigned, MutableArrayRef<int64_t> values) {
        return executable.launch({values, nest, gathered, stream});
      });
}

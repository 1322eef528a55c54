//===- Memory.cpp - What a simulated launch may touch ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Devices/Simulator/Memory.h"

using namespace elemops;
using namespace elemops::simulator;
using layout::Role;
using llvm::AddressRange;

static bool hasMemory(const layout::Operand &operand) {
  return operand.role == Role::Input || operand.role == Role::Output;
}

static layout::Footprint getElements(const layout::Nest &nest,
                                     const layout::Operand &operand) {
  return {operand.address, operand.elementBytes, nest.sizes, operand.strides};
}

static AddressRange toRange(layout::Span span) {
  return {static_cast<uint64_t>(span.begin), static_cast<uint64_t>(span.end)};
}

/// Appends the runs of neighbouring elements that make up `array`.
static void appendRuns(layout::Footprint array,
                       std::vector<AddressRange> &runs) {
  Dims sizes(array.sizes);
  int64_t runBytes = array.elementBytes;
  for (auto [size, stride] : llvm::zip(sizes, array.strides)) {
    if (stride == 1 && size > 1) {
      runBytes *= std::exchange(size, 1);
      break;
    }
  }
  array.sizes = sizes;
  forEachElement(array, [&](int64_t address) {
    runs.push_back(toRange({address, address + runBytes}));
  });
}

Memory::Memory(const LaunchRequest &request) : nest(request.nest) {
  std::vector<AddressRange> runs;
  for (const layout::Operand &operand : nest.operands) {
    if (hasMemory(operand))
      readable.insert(toRange(getSpan(getElements(nest, operand))));
    if (operand.role == Role::Output)
      appendRuns(getElements(nest, operand), runs);
  }
  for (layout::Span span : request.gathered)
    readable.insert(toRange(span));
  // In ascending order, each insertion is at the end.
  llvm::sort(runs);
  for (AddressRange run : runs)
    writable.insert(run);
}

void *Memory::getShared(uint64_t key, uint64_t size, uint64_t alignment) {
  for (const SharedVariable &variable : shared)
    if (variable.key == key)
      return toPointer(variable.bytes.start());
  // It gets the alignment that it asks for, and no more by luck.
  std::vector<uint8_t> storage(size + 3 * alignment, kGarbage);
  uint64_t start =
      llvm::alignTo(toAddress(storage.data()), 2 * alignment) + alignment;
  shared.push_back({key, std::move(storage), {start, start + size}});
  return toPointer(start);
}

void Memory::resetShared() {
  for (SharedVariable &variable : shared)
    llvm::fill(variable.storage, kGarbage);
}

void *Memory::getScratch(uint64_t size, uint64_t alignment) {
  scratch.assign(size + alignment, 0);
  return toPointer(llvm::alignTo(toAddress(scratch.data()), alignment));
}

/// Describes `address` relative to the memory nearest to it.
std::string Memory::locate(int64_t address) const {
  std::string nearest = llvm::formatv("address {0:x}", address);
  int64_t least = std::numeric_limits<int64_t>::max();
  auto consider = [&](layout::Span span, const llvm::Twine &name) {
    int64_t distance = std::max(span.begin - address, address - span.end + 1);
    if (distance >= least)
      return;
    least = distance;
    nearest = llvm::formatv("byte {0} of the {1} that {2} spans",
                            address - span.begin, span.size(), name.str());
  };
  for (auto [index, operand] : llvm::enumerate(nest.operands))
    if (hasMemory(operand))
      consider(getSpan(getElements(nest, operand)),
               "operand " + llvm::Twine(index));
  for (const SharedVariable &variable : shared)
    consider({static_cast<int64_t>(variable.bytes.start()),
              static_cast<int64_t>(variable.bytes.end())},
             "a shared variable");
  return nearest;
}

Error Memory::check(int64_t address, uint64_t size, uint64_t alignment,
                    bool isWrite) const {
  auto refuse = [&](const llvm::Twine &reason) {
    return makeError("the {0}-byte {1} at {2} {3}", size,
                     isWrite ? "store" : "load", locate(address), reason.str());
  };
  if ((address & (alignment - 1)) != 0)
    return refuse("is misaligned: it claims " + llvm::Twine(alignment) +
                  " bytes");
  if (address > 0) {
    AddressRange bytes(address, address + size);
    if ((isWrite ? writable : readable).contains(bytes) ||
        llvm::any_of(shared, [&](const SharedVariable &variable) {
          return variable.bytes.contains(bytes);
        }))
      return Error::success();
    if (readable.contains(bytes))
      return refuse("writes a byte that is not an output's element");
  }
  return refuse("is out of bounds");
}

//===- RandomCase.cpp - A case as text and as memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RandomCase.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/Process.h"

#include <map>

using namespace elemops;
using namespace elemops::verify;

void RandomCase::removeUnusedStatements() {
  llvm::BitVector isUsed(values.size());
  for (Returned result : returned)
    isUsed.set(result.value);
  std::vector<Statement> kept;
  for (Statement &statement : llvm::reverse(statements)) {
    if (!statement.results.empty() &&
        llvm::none_of(statement.results, [&](unsigned v) { return isUsed[v]; }))
      continue;
    for (unsigned operand : statement.operands)
      isUsed.set(operand);
    kept.push_back(std::move(statement));
  }
  statements.assign(kept.rbegin(), kept.rend());
}

SmallVector<unsigned> RandomCase::getArguments() const {
  SmallVector<unsigned> arguments;
  for (const Statement &statement : statements)
    if (statement.text.empty())
      llvm::append_range(arguments, statement.results);
  return arguments;
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

std::vector<int64_t> verify::getOffsets(const PlacedArray &array) {
  const Array &layout = array.layout;
  std::vector<int64_t> offsets = {array.offset};
  for (auto [extent, stride] : llvm::zip_equal(layout.shape, layout.strides))
    for (int64_t offset : std::exchange(offsets, {}))
      for (int64_t i = 0; i < extent; ++i)
        offsets.push_back(offset + i * stride * getByteWidth(layout.type));
  return offsets;
}

/// Appends pages for `arrays`, whose offsets are relative to one another so
/// far, and a guard page.
static void addArena(Image &image, ArrayRef<PlacedArray *> arrays,
                     const Placement &first, int64_t page) {
  int64_t begin = 0, end = 0, unit = 1;
  for (const PlacedArray *array : arrays) {
    begin = std::min(begin, array->offset + array->layout.getSpan().begin);
    end = std::max(end, array->offset + array->layout.getSpan().end);
    unit = std::max(unit, getByteWidth(array->layout.type));
  }
  begin = (begin & -unit) - first.misalignment * unit;
  int64_t size = llvm::alignTo(end - begin, unit);
  int64_t start = image.guards.back() + page;
  image.guards.push_back(start + llvm::alignTo(size, page));
  for (PlacedArray *array : arrays)
    array->offset +=
        (first.endsAtGuard ? image.guards.back() - size : start) - begin;
}

Image RandomCase::createImage() const {
  SmallVector<unsigned> arguments = getArguments();
  Image image{.guards = {0}};
  image.arguments.resize(arguments.size());
  image.results.resize(returned.size());

  struct Arena {
    const Placement *first;
    SmallVector<PlacedArray *> arrays;
  };
  std::vector<Arena> arenas;
  std::map<unsigned, std::pair<size_t, int64_t>> arenaAndOffset;
  auto place = [&](PlacedArray &array, const Value &value, unsigned number) {
    const Placement &placement = placements[number];
    array = {Array::rowMajor(nullptr, value.type, value.shape), 0,
             placement.isHostScalar};
    if (!placement.strides.empty())
      array.layout.strides = placement.strides;
    size_t arena = arenas.size();
    if (placement.neighbour && arenaAndOffset.contains(*placement.neighbour)) {
      std::tie(arena, array.offset) = arenaAndOffset[*placement.neighbour];
      int64_t width = getByteWidth(value.type);
      array.offset = (array.offset & -width) + placement.shift * width;
    } else {
      arenas.push_back({&placement});
    }
    arenas[arena].arrays.push_back(&array);
    arenaAndOffset[number] = {arena, array.offset};
  };
  for (auto [array, value] : llvm::zip_equal(image.arguments, arguments))
    place(array, values[value], values[value].placement);
  for (auto [array, result] : llvm::zip_equal(image.results, returned))
    place(array, values[result.value], result.placement);

  int64_t page = llvm::sys::Process::getPageSizeEstimate();
  for (const Arena &arena : arenas)
    addArena(image, arena.arrays, *arena.first, page);
  image.bytes.resize(image.guards.back() + page);
  Random noise(seed);
  for (size_t i = 0; i < image.bytes.size(); i += sizeof(uint64_t))
    llvm::support::endian::write64le(&image.bytes[i], noise());
  for (auto [array, value] : llvm::zip_equal(image.arguments, arguments)) {
    Random random(~seed, value);
    for (int64_t offset : getOffsets(array))
      drawElement(random, array.layout.type, &image.bytes[offset]);
  }
  return image;
}

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

std::string verify::spellType(ArrayRef<int64_t> shape, StringRef element,
                              StringRef container) {
  std::string text = (container + "<").str();
  for (int64_t extent : shape)
    text += (extent == kDynamic ? "?" : std::to_string(extent)) + "x";
  return (text + element + ">").str();
}

static std::string spellElement(ElementType type, const uint8_t *element) {
  if (type == ElementType::I1)
    return *element ? "true" : "false";
  llvm::APInt bits(8 * getByteWidth(type), 0);
  llvm::LoadIntFromMemory(bits, element, getByteWidth(type));
  return isFloat(type) ? "0x" + toString(bits, 16, /*Signed=*/false)
                       : toString(bits, 10, isSigned(type));
}

std::string verify::getLiteral(const PlacedArray &array,
                               ArrayRef<uint8_t> image) {
  std::vector<std::string> items;
  for (int64_t offset : getOffsets(array))
    items.push_back(spellElement(array.layout.type, &image[offset]));
  if (items.empty())
    return "dense<>";
  for (int64_t extent : llvm::reverse(array.layout.shape)) {
    std::vector<std::string> inner = std::exchange(items, {});
    for (auto first = inner.begin(); first != inner.end(); first += extent)
      items.push_back("[" + llvm::join(first, first + extent, ", ") + "]");
  }
  return "dense<" + items.front() + ">";
}

std::string RandomCase::getSource(const Image *constants) const {
  SmallVector<std::string> names, types, declarations, lines;
  for (auto [index, number] : llvm::enumerate(getArguments())) {
    const Value &value = values[number];
    bool isReplaced = constants && value.kind == Value::Tensor;
    names.push_back(formatv("%{0}{1}", isReplaced ? "ignored" : "", number));
    types.push_back(value.spelling);
    declarations.push_back(names.back() + ": " + types.back());
    if (!isReplaced)
      continue;
    StringRef element = StringRef(value.spelling).drop_back();
    element = element.drop_front(element.find_last_of("x<") + 1);
    lines.push_back(formatv(
        "%c{0} = elemops.constant {1} : {2}\n  %{0} = tensor.cast %c{0} : {2} "
        "to {3}",
        number, getLiteral(constants->arguments[index], constants->bytes),
        spellType(value.shape, element), value.spelling));
  }
  if (zipsArguments && !names.empty()) {
    std::string members = llvm::join(types, ", ");
    declarations = {"%all: tuple<" + members + ">"};
    lines.insert(lines.begin(),
                 formatv("{0} = elemops.unzip %all : (tuple<{1}>) -> ({1})",
                         llvm::join(names, ", "), members));
  }
  for (const Statement &statement : statements)
    if (!statement.text.empty())
      lines.push_back(statement.text);

  names.clear();
  types.clear();
  for (Returned result : returned) {
    names.push_back(formatv("%{0}", result.value));
    types.push_back(values[result.value].spelling);
  }
  lines.push_back(names.empty() ? "return"
                                : "return " + llvm::join(names, ", ") + " : " +
                                      llvm::join(types, ", "));
  return formatv("func.func @random({0}) -> ({1}) {{\n  {2}\n}\n",
                 llvm::join(declarations, ", "), llvm::join(types, ", "),
                 llvm::join(lines, "\n  "));
}

std::string RandomCase::describe() const {
  constexpr int64_t kMaxShownElements = 64;
  Image image = createImage();
  std::string text = getSource();
  auto show = [&](StringRef role, ArrayRef<PlacedArray> arrays) {
    for (auto [index, array] : llvm::enumerate(arrays)) {
      text +=
          formatv("// {0} {1}: shape {2}, strides {3}, at byte {4:x}{5}", role,
                  index, llvm::interleaved_array(array.layout.shape).str(),
                  llvm::interleaved_array(array.layout.strides).str(),
                  array.offset, array.isHostScalar ? " on the host" : "");
      if (role == "argument" &&
          array.layout.getNumElements() <= kMaxShownElements)
        text += ", " + getLiteral(array, image.bytes);
      text += '\n';
    }
  };
  show("argument", image.arguments);
  show("result", image.results);
  return text;
}

//===- ProgramBuilder.cpp - Writes a random program's statements ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProgramBuilder.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace elemops;
using namespace elemops::verify;

static std::string joinMapped(const auto &items, auto spell) {
  return llvm::join(llvm::map_range(items, spell), ", ");
}

static std::string joinNames(ArrayRef<unsigned> values) {
  return joinMapped(values, [](unsigned v) { return "%" + std::to_string(v); });
}

ProgramBuilder::ProgramBuilder(RandomCase &test)
    : random(test.seed, 1), test(test),
      dynamism(random.pick({0, 50, 100, 100})), layouts(random, test) {}

std::optional<unsigned>
ProgramBuilder::find(llvm::function_ref<bool(const Value &)> matches) {
  SmallVector<unsigned> found;
  for (auto [number, value] : llvm::enumerate(test.values))
    if (value.kind != Value::IndexOrTuple && matches(value))
      found.push_back(number);
  return found.empty() ? std::nullopt : std::optional(random.pickFrom(found));
}

Dims ProgramBuilder::hideSome(Dims numbers) {
  for (int64_t &number : numbers)
    number = random.chance(dynamism) ? kDynamic : number;
  return numbers;
}

std::string ProgramBuilder::drawTypeName(ElementType type) {
  return (isSigned(type) && random.chance(3) ? "s" : "") + getName(type).str();
}

std::string ProgramBuilder::joinTypes(ArrayRef<unsigned> values) const {
  return joinMapped(values, [&](unsigned v) { return get(v).spelling; });
}

unsigned ProgramBuilder::add(Value value) {
  if (value.kind == Value::Tensor)
    tensors.push_back(test.values.size());
  test.values.push_back(std::move(value));
  return test.values.size() - 1;
}

unsigned ProgramBuilder::addTensor(ElementType type, const Dims &shape) {
  std::string element = drawTypeName(type);
  return add({Value::Tensor, type, shape, spellType(hideSome(shape), element)});
}

unsigned ProgramBuilder::addArgument(ElementType type, const Dims &shape) {
  unsigned value = addTensor(type, shape);
  test.values[value].placement = layouts.place(get(value), /*isOutput=*/false);
  test.statements.push_back({"", {}, {value}});
  return value;
}

unsigned ProgramBuilder::addMemRef(ElementType type, const Dims &shape) {
  Value memref{Value::MemRef, type, shape};
  memref.placement = layouts.place(memref, /*isOutput=*/true);
  const Dims &strides = test.placements[memref.placement].strides;
  std::string contents = drawTypeName(type);
  if (strides != Array::rowMajor(nullptr, type, shape).strides ||
      random.chance(50))
    contents +=
        formatv(", strided<[{0}], offset: ?>",
                joinMapped(hideSome(strides), [](int64_t stride) {
                  return stride == kDynamic ? "?" : std::to_string(stride);
                }));
  memref.spelling = spellType(hideSome(shape), contents, "memref");
  unsigned value = add(memref);
  test.statements.push_back({"", {}, {value}});
  return value;
}

unsigned ProgramBuilder::addConstant(ElementType type, const Dims &shape,
                                     bool isSplat) {
  PlacedArray array{Array::rowMajor(nullptr, type, isSplat ? Dims() : shape)};
  std::vector<uint8_t> bytes(array.layout.getSpan().end);
  for (int64_t offset : getOffsets(array))
    drawElement(random, type, &bytes[offset]);
  unsigned value =
      add({Value::Tensor, type, shape, spellType(shape, drawTypeName(type))});
  test.statements.push_back(
      {formatv("%{0} = elemops.constant {1} : {2}", value,
               getLiteral(array, bytes), get(value).spelling),
       {},
       {value}});
  return value;
}

void ProgramBuilder::emit(StringRef op, ArrayRef<unsigned> operands,
                          StringRef suffix, ArrayRef<unsigned> results) {
  test.statements.push_back(
      {formatv(results.size() == 1
                   ? "{0} = elemops.{1} {2}{3} : ({4}) -> {5}"
                   : "{0} = elemops.{1} {2}{3} : ({4}) -> ({5})",
               joinNames(results), op, joinNames(operands), suffix,
               joinTypes(operands), joinTypes(results)),
       SmallVector<unsigned, 3>(operands), SmallVector<unsigned, 3>(results)});
}

unsigned ProgramBuilder::addOp(StringRef op, ArrayRef<unsigned> operands,
                               ElementType type, const Dims &shape,
                               StringRef suffix, unsigned numResults) {
  SmallVector<unsigned> results;
  while (results.size() < numResults)
    results.push_back(addTensor(type, shape));
  emit(op, operands, suffix, results);
  return results.front();
}

unsigned ProgramBuilder::addOpWithExtents(StringRef op,
                                          ArrayRef<unsigned> operands,
                                          ElementType type, const Dims &shape,
                                          const Dims &extents,
                                          StringRef suffix) {
  SmallVector<unsigned> indices;
  SmallVector<std::string> spelled;
  for (int64_t extent : extents) {
    std::optional<unsigned> source = find([&](const Value &value) {
      return llvm::is_contained(value.shape, extent);
    });
    if (!source || !random.chance(dynamism)) {
      spelled.push_back(std::to_string(extent));
      continue;
    }
    Value from = get(*source);
    unsigned index = indices.emplace_back(add({Value::IndexOrTuple}));
    spelled.push_back(joinNames(index));
    test.statements.push_back(
        {formatv("%axis{0} = arith.constant {1} : index\n"
                 "  %{0} = {2}.dim %{3}, %axis{0} : {4}",
                 index, llvm::find(from.shape, extent) - from.shape.begin(),
                 from.kind == Value::Tensor ? "tensor" : "memref", *source,
                 from.spelling),
         {*source},
         {index}});
  }
  unsigned result = addOp(op, operands, type, shape,
                          formatv("{0}[{1}]{2}", operands.empty() ? "" : " to ",
                                  llvm::join(spelled, ", "), suffix)
                              .str());
  llvm::append_range(test.statements.back().operands, indices);
  return result;
}

unsigned ProgramBuilder::addZipAndUnzip(ArrayRef<unsigned> members) {
  unsigned tuple =
      add({Value::IndexOrTuple, {}, {}, "tuple<" + joinTypes(members) + ">"});
  emit("zip", members, "", tuple);
  SmallVector<unsigned> results;
  for (unsigned member : members) {
    Value copy = get(member);
    copy.placement = 0;
    results.push_back(add(copy));
  }
  emit("unzip", tuple, "", results);
  return results.front();
}

unsigned ProgramBuilder::addLoad(unsigned memref) {
  return addOp("load", memref, get(memref).type, get(memref).shape);
}

void ProgramBuilder::addStore(unsigned value, unsigned memref) {
  test.statements.push_back({formatv("elemops.store %{0}, %{1} : {2}", value,
                                     memref, joinTypes({value, memref})),
                             {value, memref}});
}

void ProgramBuilder::addReturn(unsigned value) {
  test.returned.push_back(
      {value, layouts.place(get(value), /*isOutput=*/true)});
}

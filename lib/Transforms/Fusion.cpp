//===- Fusion.cpp - Fusion of a run of generics ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A kernel starts out as a demand for its outputs' elements. The run is then
// visited backwards. By its turn all demands on a generic are known, so it is
// inlined once for each distinct position, and makes demands of its own.
//
//===----------------------------------------------------------------------===//

#include "Fusion.h"
#include "Deallocation.h"
#include "KernelBuilder.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace mlir::elemops {
namespace {

/// A generic may always be inlined at this many positions.
constexpr size_t kFreeCopies = 8;
/// It may be inlined at up to this many while the run's allowance lasts, which
/// grows with the run's length. Stencils would otherwise grow quadratically.
constexpr size_t kMaxCopies = 128;
constexpr size_t kBaseAllowance = 1024;
constexpr size_t kAllowancePerGeneric = 2;
/// Long chains of views with run-time bounds would, too.
constexpr size_t kMaxIndexCost = 256;

/// A memref to fill with what `generic` yields as its result `number`.
struct Output {
  Value memref;
  linalg::GenericOp generic;
  unsigned number;
};

/// Outputs that one kernel can write.
struct Group {
  Extents extents;
  SmallVector<Output> outputs;
};

class Fusion {
public:
  Fusion(IndexAlgebra &algebra, const Run &run)
      : algebra(algebra), run(run),
        allowance(kBaseAllowance + kAllowancePerGeneric * run.size()) {}

  void apply();

private:
  /// For each kernel and position, a placeholder for each result, or null.
  using Demands = std::map<std::pair<size_t, Indices>, SmallVector<Value, 1>>;

  bool escapes(OpOperand &use) const {
    Operation *user = use.getOwner();
    return !run.contains(user) && !run.contains(user->getParentOp());
  }

  /// Returns a builder for what is to run before all kernels so far.
  FoldingBuilder getFrontBuilder(Location loc) const;
  Value allocate(FoldingBuilder &builder, Value tensor);
  SmallVector<Group> groupOutputs(FoldingBuilder &builder);
  void addFinalKernels();
  void addKernels(FoldingBuilder &builder, ArrayRef<Group> groups);
  size_t addKernel(FoldingBuilder &builder, ValueRange memrefs);

  Value demand(size_t kernel, Operation *generic, unsigned number,
               ArrayRef<Polynomial> point);
  SmallVector<Value> inlineAt(size_t kernel, linalg::GenericOp generic,
                              ArrayRef<Polynomial> point);
  bool shouldInline(linalg::GenericOp generic, const Demands &wanted);
  SmallVector<Value> materialize(linalg::GenericOp generic, size_t lastReader);
  void satisfy(linalg::GenericOp generic);

  IndexAlgebra &algebra;
  const Run &run;
  size_t allowance;
  /// The final kernels, then those of the temporaries, last to first.
  std::deque<KernelBuilder> kernels;

  size_t numFinalKernels = 0;
  DenseMap<Operation *, Demands> demands;
  SmallVector<std::pair<Value, Value>> escapingBuffers;
};

} // namespace

FoldingBuilder Fusion::getFrontBuilder(Location loc) const {
  FoldingBuilder builder(loc, loc.getContext());
  builder.setInsertionPointAfter(run.back());
  return builder;
}

Value Fusion::allocate(FoldingBuilder &builder, Value tensor) {
  auto type = cast<ShapedType>(tensor.getType());
  return memref::AllocOp::create(
      builder, tensor.getLoc(),
      MemRefType::get(type.getShape(), type.getElementType()),
      getDynamicExtents(builder, type, algebra.shapes.getExtents(tensor)),
      builder.getI64IntegerAttr(kBufferAlignment));
}

//===----------------------------------------------------------------------===//
// The final kernels
//===----------------------------------------------------------------------===//

SmallVector<Group> Fusion::groupOutputs(FoldingBuilder &builder) {
  SmallVector<Group> groups;
  std::map<Indices, size_t> groupOfShape;
  auto add = [&](const Output &output) {
    Extents extents = algebra.shapes.getExtents(output.memref);
    Indices shape;
    for (OpFoldResult extent : extents)
      shape.push_back(algebra.getInvariant(extent));
    auto [entry, isNew] = groupOfShape.try_emplace(shape, groups.size());
    if (isNew)
      groups.push_back({extents, {}});
    groups[entry->second].outputs.push_back(output);
  };

  for (Operation *op : run) {
    auto generic = cast<linalg::GenericOp>(op);
    if (op->getNumResults() == 0)
      add({generic.getOutputs().front(), generic, 0});
    for (OpResult result : op->getResults()) {
      if (llvm::none_of(result.getUses(),
                        [&](OpOperand &use) { return escapes(use); }))
        continue;
      escapingBuffers.push_back({result, allocate(builder, result)});
      add({escapingBuffers.back().second, generic, result.getResultNumber()});
    }
  }
  return groups;
}

static bool mayBeEqual(ArrayRef<OpFoldResult> lhs, ArrayRef<OpFoldResult> rhs) {
  return llvm::all_of_zip(lhs, rhs, [](OpFoldResult x, OpFoldResult y) {
    return x == y || isa<Value>(x) || isa<Value>(y);
  });
}

/// Joins the groups whose shapes may be equal, and builds the test that they
/// are.
static std::pair<SmallVector<Group>, Value> joinGroups(FoldingBuilder &builder,
                                                       ArrayRef<Group> groups) {
  SmallVector<Group> joined;
  Expr allEqual = builder.boolean(true);
  for (const Group &group : groups) {
    auto *match = llvm::find_if(joined, [&](const Group &other) {
      return mayBeEqual(other.extents, group.extents);
    });
    if (match == joined.end()) {
      joined.push_back(group);
      continue;
    }
    for (auto [common, extent] : llvm::zip(match->extents, group.extents)) {
      allEqual = allEqual & builder(common).eq(builder(extent));
      if (isa<Attribute>(extent))
        common = extent;
    }
    match->outputs.append(group.outputs);
  }
  return {joined, allEqual};
}

size_t Fusion::addKernel(FoldingBuilder &builder, ValueRange memrefs) {
  kernels.emplace_back(algebra, builder, algebra.createLoops(memrefs));
  return kernels.size() - 1;
}

void Fusion::addKernels(FoldingBuilder &builder, ArrayRef<Group> groups) {
  for (const Group &group : groups) {
    SmallVector<Value> memrefs;
    SmallVector<Location> locations;
    for (Output output : group.outputs) {
      memrefs.push_back(output.memref);
      locations.push_back(output.generic.getLoc());
    }
    builder.setLoc(builder.getFusedLoc(locations));
    size_t id = addKernel(builder, memrefs);
    for (auto [memref, generic, number] : group.outputs)
      kernels[id].addOutput(
          memref, demand(id, generic, number, kernels[id].getLoops()));
    if (&group != groups.begin())
      kernels[id].getOp()->setDiscardableAttr(kSimultaneousAttr,
                                              builder.getUnitAttr());
  }
}

void Fusion::addFinalKernels() {
  FoldingBuilder builder = getFrontBuilder(run.back()->getLoc());
  SmallVector<Group> groups = groupOutputs(builder);
  auto [joined, allEqual] = joinGroups(builder, groups);
  buildIf(
      builder(allEqual), [&] { addKernels(builder, joined); },
      [&] { addKernels(builder, groups); });

  for (auto [tensor, buffer] : escapingBuffers)
    tensor.replaceUsesWithIf(
        createOwningTensor(builder, tensor.getLoc(), tensor.getType(), buffer),
        [&](OpOperand &use) { return escapes(use); });
}

//===----------------------------------------------------------------------===//
// Demands
//===----------------------------------------------------------------------===//

Value Fusion::demand(size_t kernel, Operation *generic, unsigned number,
                     ArrayRef<Polynomial> point) {
  auto yielded = cast<linalg::GenericOp>(generic)
                     .getBody()
                     ->getTerminator()
                     ->getOperands();
  SmallVector<Value, 1> &placeholders =
      demands[generic][{kernel, Indices(point)}];
  placeholders.resize(yielded.size());
  if (!placeholders[number])
    placeholders[number] =
        kernels[kernel].createPlaceholder(yielded[number].getType());
  return placeholders[number];
}

/// Returns the element of `tensor` at `indices`, if it is a known constant.
static TypedAttr getConstantElement(Value tensor,
                                    ArrayRef<Polynomial> indices) {
  DenseElementsAttr elements;
  if (!matchPattern(tensor, m_Constant(&elements)))
    return {};
  if (elements.isSplat())
    return elements.getSplatValue<TypedAttr>();
  SmallVector<uint64_t> position;
  for (const Polynomial &index : indices)
    position.push_back(index.getConstant().value_or(-1));
  if (!ElementsAttr::isValidIndex(elements.getType(), position))
    return {};
  return cast<TypedAttr>(elements.getValues<Attribute>()[position]);
}

SmallVector<Value> Fusion::inlineAt(size_t kernel, linalg::GenericOp generic,
                                    ArrayRef<Polynomial> point) {
  auto read = [&](Value source, ArrayRef<Polynomial> indices) {
    if (auto result = dyn_cast<OpResult>(source);
        result && run.contains(result.getOwner()))
      return demand(kernel, result.getOwner(), result.getResultNumber(),
                    indices);
    if (TypedAttr constant = getConstantElement(source, indices))
      return kernels[kernel].createConstant(constant);
    return kernels[kernel].read(source, indices);
  };
  return kernels[kernel].inlineBody(generic, point, read);
}

bool Fusion::shouldInline(linalg::GenericOp generic, const Demands &wanted) {
  // A temporary saves nothing where no other generic lies behind this one.
  auto isComputed = [&](Value value) {
    return run.contains(value.getDefiningOp());
  };
  if (generic->getNumResults() == 0 ||
      (llvm::none_of(generic.getInputs(), isComputed) &&
       llvm::none_of(generic.getBody()->getOps<tensor::ExtractOp>(),
                     [&](auto op) { return isComputed(op.getTensor()); })))
    return true;

  for (const auto &[key, placeholders] : wanted)
    for (const Polynomial &index : key.second)
      if (algebra.getCost(index) > kMaxIndexCost)
        return false;
  if (wanted.size() <= kFreeCopies)
    return true;
  if (wanted.size() > std::min(kMaxCopies, allowance))
    return false;
  allowance -= wanted.size();
  return true;
}

/// Computes the results of `generic` into temporaries, which it returns. They
/// are freed after the kernel `lastReader`, or after all final ones if it is
/// one.
SmallVector<Value> Fusion::materialize(linalg::GenericOp generic,
                                       size_t lastReader) {
  FoldingBuilder builder = getFrontBuilder(generic.getLoc());
  SmallVector<Value> buffers;
  for (Value result : generic.getResults())
    buffers.push_back(allocate(builder, result));
  size_t id = addKernel(builder, buffers);
  for (auto [buffer, element] :
       llvm::zip_equal(buffers, inlineAt(id, generic, kernels[id].getLoops())))
    kernels[id].addOutput(buffer, element);

  lastReader = std::max(lastReader, numFinalKernels - 1);
  builder.setInsertionPointAfter(
      generic->getBlock()->findAncestorOpInBlock(*kernels[lastReader].getOp()));
  for (Value buffer : buffers)
    memref::DeallocOp::create(builder, buffer);
  return buffers;
}

void Fusion::satisfy(linalg::GenericOp generic) {
  Demands wanted = std::move(demands[generic]);
  // A `stack` that is read at a constant index has dropped the others.
  std::erase_if(wanted, [](const auto &entry) {
    return llvm::all_of(entry.second, [](Value placeholder) {
      return !placeholder || placeholder.use_empty();
    });
  });

  SmallVector<Value> buffers;
  if (!wanted.empty() && !shouldInline(generic, wanted))
    buffers = materialize(generic, wanted.begin()->first.first);

  for (auto &[key, placeholders] : wanted) {
    const auto &[kernel, point] = key;
    SmallVector<Value> elements;
    if (buffers.empty())
      elements = inlineAt(kernel, generic, point);
    for (Value buffer : buffers)
      elements.push_back(kernels[kernel].read(buffer, point));
    for (auto [placeholder, element] : llvm::zip_equal(placeholders, elements))
      if (placeholder)
        placeholder.replaceAllUsesWith(element);
  }
}

void Fusion::apply() {
  addFinalKernels();
  numFinalKernels = kernels.size();
  for (Operation *op : llvm::reverse(run))
    satisfy(cast<linalg::GenericOp>(op));
  for (KernelBuilder &kernel : kernels)
    kernel.finish();
  for (Operation *op : llvm::reverse(run))
    op->erase();
}

void fuseRun(IndexAlgebra &algebra, const Run &run) {
  if (!run.empty())
    Fusion(algebra, run).apply();
}

} // namespace mlir::elemops

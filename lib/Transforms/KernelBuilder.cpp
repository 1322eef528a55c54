//===- KernelBuilder.cpp - A kernel made of other generics ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelBuilder.h"

#include "ElemOps/Transforms/Utils/Generics.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::elemops {

using Kind = IndexAlgebra::Meaning::Kind;

SmallVector<linalg::GenericOp> getFusedKernels(func::FuncOp function) {
  SmallVector<linalg::GenericOp> kernels;
  function.walk<WalkOrder::PreOrder>([&](linalg::GenericOp generic) {
    if (generic.hasPureBufferSemantics() && isPointwise(generic) &&
        generic.getBody()->getOps<tensor::ExtractOp>().empty())
      kernels.push_back(generic);
    return WalkResult::skip();
  });
  return kernels;
}

KernelBuilder::KernelBuilder(IndexAlgebra &algebra, FoldingBuilder &builder,
                             Indices indices)
    : host(builder), algebra(algebra), loops(std::move(indices)),
      prologue(builder), body(builder) {
  SmallVector<utils::IteratorType> iterators(loops.size(),
                                             utils::IteratorType::parallel);
  generic = linalg::GenericOp::create(builder, ValueRange(), ValueRange(),
                                      ArrayRef<AffineMap>(), iterators);
  host.setInsertionPoint(generic);
  body.createBlock(&generic.getRegion());
  divider = UnrealizedConversionCastOp::create(body, TypeRange(), ValueRange());
  linalg::YieldOp::create(body);
  prologue.setInsertionPoint(divider);
}

//===----------------------------------------------------------------------===//
// Indices
//===----------------------------------------------------------------------===//

Value KernelBuilder::createSymbol(Symbol symbol) {
  const IndexAlgebra::Meaning &meaning = algebra.getMeaning(symbol);
  if (meaning.kind == Kind::Loop)
    return linalg::IndexOp::create(
        prologue, llvm::find(loops, Polynomial({symbol}, 1)) - loops.begin());
  Expr dividend = prologue(createIndex(meaning.dividend));
  return dividend / prologue(algebra.createInvariant(host, meaning.bound));
}

/// Builds `index` in the form that `IndexAlgebra::Evaluation` reads back.
Value KernelBuilder::createIndex(const Polynomial &index) {
  if (auto known = indexValues.find(index); known != indexValues.end())
    return known->second;

  Expr sum = prologue.index(0);
  for (const auto &[monomial, coefficient] : llvm::reverse(index)) {
    auto [invariant, varying] = algebra.separate(monomial);
    if (!varying.empty() && index == Polynomial({varying.front()}, 1))
      return indexValues[index] = createSymbol(varying.front());

    Monomial factors, tests;
    for (Symbol symbol : invariant)
      (algebra.getMeaning(symbol).kind == Kind::Host ? factors : tests)
          .push_back(symbol);
    Expr term = prologue(algebra.createInvariant(host, {factors, coefficient}));
    for (Symbol symbol : varying)
      term = prologue(createIndex({{symbol}, 1})) * term;
    for (Symbol symbol : tests) {
      Value isOne = host(algebra.getMeaning(symbol).value).eq(1);
      term = prologue(isOne).select(sum.literal(0), term);
    }
    sum = sum + term;
  }
  return indexValues[index] = sum;
}

//===----------------------------------------------------------------------===//
// Inlining
//===----------------------------------------------------------------------===//

Value KernelBuilder::read(Value source, ArrayRef<Polynomial> indices) {
  Value &element = reads[source][Indices(indices)];
  if (!element)
    element =
        createRead(prologue, source,
                   llvm::map_to_vector(indices, [&](const Polynomial &index) {
                     return createIndex(index);
                   }));
  return element;
}

Value KernelBuilder::createPlaceholder(Type type) {
  return UnrealizedConversionCastOp::create(prologue, type, ValueRange())
      .getResult(0);
}

static Indices applyMap(AffineMap map, ArrayRef<Polynomial> point) {
  return llvm::map_to_vector<2>(map.getResults(), [&](AffineExpr result) {
    auto dim = dyn_cast<AffineDimExpr>(result);
    return dim ? point[dim.getPosition()] : 0;
  });
}

SmallVector<Value> KernelBuilder::inlineBody(linalg::GenericOp source,
                                             ArrayRef<Polynomial> point,
                                             Reader read) {
  body.setInsertionPointAfter(divider);
  body.setLoc(source.getLoc());
  prologue.setLoc(source.getLoc());
  IndexAlgebra::Evaluation indices(algebra, source, point);
  IRMapping mapping;
  for (OpOperand *input : source.getDpsInputOperands())
    mapping.map(source.getMatchingBlockArgument(input),
                read(input->get(),
                     applyMap(source.getMatchingIndexingMap(input), point)));

  for (Operation &op : source.getBody()->without_terminator()) {
    if (op.use_empty() || op.getResult(0).getType().isIndex())
      continue;
    body.setLoc(op.getLoc());
    if (isa<tensor::ExtractOp, memref::LoadOp>(op)) {
      ValueRange position = op.getOperands().drop_front();
      mapping.map(op.getResult(0), read(op.getOperand(0), indices[position]));
      continue;
    }

    for (Value operand : op.getOperands())
      if (operand.getType().isIndex())
        mapping.map(operand, createIndex(indices[operand]));
    Operation *clone = body.clone(op, mapping);
    if (SmallVector<Value> folded;
        succeeded(body.tryFold(clone, folded)) && !folded.empty()) {
      mapping.map(op.getResults(), folded);
      clone->erase();
    }
  }
  return llvm::map_to_vector(
      source.getBody()->getTerminator()->getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

void KernelBuilder::inlineKernel(linalg::GenericOp kernel,
                                 ArrayRef<Polynomial> point) {
  SmallVector<Value> elements = inlineBody(
      kernel, point, [&](Value source, ArrayRef<Polynomial> indices) {
        return read(source, indices);
      });
  for (auto [output, element] : llvm::zip_equal(kernel.getOutputs(), elements))
    addOutput(createView(output, point), element);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

Polynomial KernelBuilder::getExtent(const Polynomial &loop) const {
  return loop == 0 ? 1 : algebra.getMeaning(loop.begin()->first.front()).bound;
}

Value KernelBuilder::createView(Value buffer, ArrayRef<Polynomial> indices) {
  auto spansAxis = [&](const Polynomial &loop, OpFoldResult size) {
    if (algebra.getInvariant(size) == getExtent(loop))
      return true;
    return loop != 0 && isa<Value>(size) &&
           llvm::is_contained(
               algebra.getMeaning(loop.begin()->first.front()).extents,
               cast<Value>(size));
  };
  if (indices == ArrayRef(loops) &&
      llvm::all_of_zip(loops, algebra.shapes.getExtents(buffer), spansAxis))
    return buffer;

  StridedView source = algebra.shapes.getView(buffer);
  Address address =
      algebra.decompose(algebra.linearize(source, indices), loops);
  StridedView view{source.base, algebra.createInvariant(host, address.offset)};
  for (auto [loop, stride] : llvm::zip_equal(loops, address.strides)) {
    view.sizes.push_back(algebra.createInvariant(host, getExtent(loop)));
    view.strides.push_back(algebra.createInvariant(host, stride));
  }
  return view.create(host);
}

Value KernelBuilder::addInput(Value memref) {
  inputs.push_back(memref);
  return generic.getBody()->addArgument(getElementTypeOrSelf(memref),
                                        body.getLoc());
}

void KernelBuilder::addOutput(Value memref, Value element) {
  outputs.push_back(memref);
  Operation *yield = generic.getBody()->getTerminator();
  yield->insertOperands(yield->getNumOperands(), element);
}

linalg::GenericOp KernelBuilder::finish() {
  divider->erase();
  for (Value output : outputs)
    generic.getBody()->addArgument(getElementTypeOrSelf(output),
                                   output.getLoc());
  generic.getInputsMutable().assign(inputs);
  generic.getOutputsMutable().assign(outputs);
  generic.setIndexingMapsAttr(host.getAffineMapArrayAttr(SmallVector<AffineMap>(
      generic->getNumOperands(), host.getMultiDimIdentityMap(loops.size()))));
  eraseDeadOps(generic);
  return generic;
}

} // namespace mlir::elemops

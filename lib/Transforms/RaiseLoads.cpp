//===- RaiseLoads.cpp - Loads as strided inputs ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelBuilder.h"

#include "ElemOps/Dialect/Kernel/IR/Kernel.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <set>

namespace mlir::elemops {

#define GEN_PASS_DEF_RAISELOADSPASS
#include "ElemOps/Transforms/Passes.h.inc"

namespace {

class LoadRaiser {
public:
  LoadRaiser(IndexAlgebra &algebra, linalg::GenericOp kernel)
      : algebra(algebra), kernel(kernel), b(kernel.getLoc(), kernel),
        loops(algebra.createLoops(kernel.getOutputs())) {}

  void apply();

private:
  void build(const std::set<Polynomial> &vanishing);

  IndexAlgebra &algebra;
  linalg::GenericOp kernel;
  FoldingBuilder b;
  Indices loops;
};

/// A quotient's coefficient has the form `outer stride - extent * inner
/// stride`, which is 0 for axes that merge. One term alone is 0 only for a
/// broadcast.
bool mayVanish(const Polynomial &coefficient) { return coefficient.size() > 1; }

/// Returns all of the buffer behind `view` that the view can reach, as a
/// `memref<?xT>` that starts at its base pointer.
Value createFlatView(FoldingBuilder &host, const StridedView &view) {
  auto type = cast<MemRefType>(view.base.getType());
  return memref::ReinterpretCastOp::create(
      host,
      MemRefType::get(ShapedType::kDynamic, type.getElementType(), AffineMap(),
                      type.getMemorySpace()),
      view.base, host.getIndexAttr(0), {Value(view.createSpan(host).second)},
      {host.getIndexAttr(1)});
}

/// Leaves the strategy for each division of an index to the target.
void deferIndexDivisions(linalg::GenericOp kernel) {
  for (auto op :
       llvm::make_early_inc_range(kernel.getBody()->getOps<arith::DivUIOp>())) {
    if (!op.getType().isIndex())
      continue;
    FoldingBuilder b(op.getLoc(), op);
    Value dividend = b(op.getLhs()).resize(b.getI64Type());
    auto division = kernel::DivModOp::create(
        b, dividend, b(op.getRhs()).resize(b.getI64Type()),
        kernel::Rounding::Trunc, /*isSigned=*/false, /*nonzero=*/false);
    op.replaceAllUsesWith(
        Value(b(division.getQuotient()).resize(b.getIndexType())));
    op.erase();
  }
}

/// Builds the kernel for the case that the coefficients in `vanishing` are 0.
void LoadRaiser::build(const std::set<Polynomial> &vanishing) {
  KernelBuilder builder(algebra, b, loops);
  DenseMap<Value, std::map<Polynomial, Value>> elements;
  DenseMap<Value, Value> flatViews;

  auto read = [&](Value buffer, ArrayRef<Polynomial> indices) {
    StridedView view = algebra.shapes.getView(buffer);
    Polynomial position = algebra.linearize(view, indices);
    Value &element = elements[view.base][position];
    if (element)
      return element;
    if (llvm::all_of(
            algebra.decompose(position, loops).nonlinear,
            [&](const auto &term) { return vanishing.contains(term); }))
      return element = builder.addInput(builder.createView(buffer, indices));
    Value &flat = flatViews[buffer];
    if (!flat)
      flat = createFlatView(builder.host, view);
    return element = builder.read(flat, position);
  };
  for (auto [output, element] : llvm::zip_equal(
           kernel.getOutputs(), builder.inlineBody(kernel, loops, read)))
    builder.addOutput(output, element);
  deferIndexDivisions(builder.finish());
}

void LoadRaiser::apply() {
  std::set<Polynomial> vanishing;
  IndexAlgebra::Evaluation indices(algebra, kernel, loops);
  for (auto load : kernel.getBody()->getOps<memref::LoadOp>()) {
    Polynomial position =
        algebra.linearize(algebra.shapes.getView(load.getMemref()),
                          indices[ValueRange(load.getIndices())]);
    Address address = algebra.decompose(position, loops);
    if (llvm::all_of(address.nonlinear, mayVanish))
      vanishing.insert(address.nonlinear.begin(), address.nonlinear.end());
  }

  Expr merges = b.boolean(true);
  for (const Polynomial &coefficient : vanishing)
    merges = merges & b(algebra.createInvariant(b, coefficient)).eq(0);
  buildIf(merges, [&] { build(vanishing); }, [&] { build({}); });
  kernel.erase();
}

struct RaiseLoadsPass : impl::RaiseLoadsPassBase<RaiseLoadsPass> {
  void runOnOperation() override {
    IndexAlgebra algebra(getOperation());
    for (linalg::GenericOp kernel : getFusedKernels(getOperation()))
      LoadRaiser(algebra, kernel).apply();
    eraseDeadOps(getOperation());
  }
};

} // namespace
} // namespace mlir::elemops

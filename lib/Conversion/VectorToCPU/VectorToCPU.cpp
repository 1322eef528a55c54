//===- VectorToCPU.cpp - Outlines CPU kernels -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/Kernel/Transforms/Outline.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_VECTORTOCPUPASS
#include "ElemOps/Conversion/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using namespace mlir::elemops;

/// Fills `function` with a loop over the tasks between its first two arguments.
static void buildKernelBody(func::FuncOp function, scf::ForallOp grid,
                            const kernel::Outliner &outliner) {
  auto builder = ImplicitLocOpBuilder::atBlockBegin(grid.getLoc(),
                                                    function.addEntryBlock());
  IRMapping mapping =
      outliner.bind(builder, function.getArguments().drop_front(2));
  auto loop = scf::ForOp::create(builder, function.getArgument(0),
                                 function.getArgument(1),
                                 arith::ConstantIndexOp::create(builder, 1));
  func::ReturnOp::create(builder);

  mapping.map(grid.getInductionVar(0), loop.getInductionVar());
  for (Operation &op : grid.getBody()->without_terminator()) {
    // One task after another uses the same stack buffers.
    builder.setInsertionPoint(
        isa<memref::AllocaOp>(op) ? loop : loop.getBody()->getTerminator());
    builder.clone(op, mapping);
  }
}

static void outline(scf::ForallOp grid, SymbolTable &symbols) {
  kernel::Outliner outliner(grid);
  ImplicitLocOpBuilder builder(grid.getLoc(), grid);
  SmallVector<Value> operands = {arith::ConstantIndexOp::create(builder, 0),
                                 grid.getUpperBound(builder).front()};
  llvm::append_range(operands, outliner.getCaptures());

  auto function = func::FuncOp::create(
      grid.getLoc(), outliner.getName(),
      builder.getFunctionType(ValueRange(operands).getTypes(), {}));
  function.setPrivate();
  symbols.insert(function);
  buildKernelBody(function, grid, outliner);
  func::CallOp::create(builder, function, operands);
  grid.erase();
}

namespace {
struct VectorToCPUPass
    : mlir::elemops::impl::VectorToCPUPassBase<VectorToCPUPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (scf::ForallOp grid :
         kernel::findGrids(getOperation(), /*forGPU=*/false))
      outline(grid, symbols);
  }
};
} // namespace

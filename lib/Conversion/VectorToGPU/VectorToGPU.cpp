//===- VectorToGPU.cpp - Outlines GPU kernels -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"
#include "ElemOps/Dialect/Kernel/Transforms/Outline.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_VECTORTOGPUPASS
#include "ElemOps/Conversion/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using namespace mlir::elemops;

/// Left alone, `ptxas` spends registers on overlapping arithmetic until too few
/// threads are left to cover the memory's latency.
constexpr int64_t kMinThreadsPerSM = 1024;

/// Fills `function` with one thread's share of `grid`.
static void buildKernelBody(gpu::GPUFuncOp function, scf::ForallOp grid,
                            scf::ForallOp threads,
                            const kernel::Outliner &outliner) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(grid.getLoc(), &function.front());
  IRMapping mapping = outliner.bind(builder, function.getArguments());
  mapping.map(grid.getInductionVar(0),
              gpu::BlockIdOp::create(builder, gpu::Dimension::x));
  mapping.map(threads.getInductionVar(0),
              gpu::ThreadIdOp::create(builder, gpu::Dimension::x));

  for (Operation &op : grid.getBody()->without_terminator()) {
    if (auto shared = dyn_cast<memref::AllocOp>(op)) {
      unsigned index = function.getNumWorkgroupAttributions();
      mapping.map(shared.getResult(), function.addWorkgroupAttribution(
                                          shared.getType(), shared.getLoc()));
      function.setWorkgroupAttributionAttr(
          index, LLVM::LLVMDialect::getAlignAttrName(),
          shared.getAlignmentAttr());
    } else if (&op == threads) {
      for (Operation &inner : threads.getBody()->without_terminator())
        builder.clone(inner, mapping);
    } else {
      builder.clone(op, mapping);
    }
  }
  gpu::ReturnOp::create(builder);
}

static LogicalResult outline(scf::ForallOp grid, SymbolTable &symbols) {
  auto inner = grid.getBody()->getOps<scf::ForallOp>();
  if (grid.getRank() != 1 || !llvm::hasSingleElement(inner))
    return grid.emitOpError(
        "must loop over blocks, around a loop over threads");
  scf::ForallOp threads = *inner.begin();
  std::optional<int64_t> threadCount =
      getConstantIntValue(threads.getMixedUpperBound().front());
  if (!threadCount || *threadCount < 1)
    return threads.emitOpError("must have a constant number of threads");

  kernel::Outliner outliner(grid);
  ImplicitLocOpBuilder builder(grid.getLoc(), grid.getContext());
  auto module = gpu::GPUModuleOp::create(builder, outliner.getName());
  symbols.insert(module);
  builder.setInsertionPointToStart(module.getBody());
  auto function = gpu::GPUFuncOp::create(
      builder, module.getName(),
      builder.getFunctionType(ValueRange(outliner.getCaptures()).getTypes(),
                              {}));
  function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                    builder.getUnitAttr());
  function->setAttr(kernel::KernelDialect::kLinearGridAttrName,
                    builder.getUnitAttr());
  function.setKnownBlockSize(ArrayRef<int32_t>{int32_t(*threadCount), 1, 1});
  function->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(),
                    builder.getI32IntegerAttr(int32_t(
                        llvm::divideCeil(kMinThreadsPerSM, *threadCount))));
  buildKernelBody(function, grid, threads, outliner);

  builder.setInsertionPoint(grid);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  Value blockSize = arith::ConstantIndexOp::create(builder, *threadCount);
  gpu::LaunchFuncOp::create(
      builder, function, {grid.getUpperBound(builder).front(), one, one},
      {blockSize, one, one}, /*dynamicSharedMemorySize=*/nullptr,
      outliner.getCaptures());
  grid.erase();
  return success();
}

namespace {
struct VectorToGPUPass
    : mlir::elemops::impl::VectorToGPUPassBase<VectorToGPUPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTable symbols(module);
    for (scf::ForallOp grid : kernel::findGrids(module, /*forGPU=*/true)) {
      if (failed(outline(grid, symbols)))
        return signalPassFailure();
      module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                      UnitAttr::get(&getContext()));
    }
  }
};
} // namespace

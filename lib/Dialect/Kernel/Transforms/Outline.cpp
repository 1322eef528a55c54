//===- Outline.cpp - What outlining shares between targets ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/Kernel/Transforms/Outline.h"

#include "ElemOps/Dialect/Kernel/IR/Kernel.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::elemops::kernel;

SmallVector<scf::ForallOp> mlir::elemops::kernel::findGrids(ModuleOp module,
                                                            bool forGPU) {
  // Dead code would keep needless captures alive.
  IRRewriter rewriter(module.getContext());
  (void)runRegionDCE(rewriter, module->getRegions());

  SmallVector<scf::ForallOp> grids;
  module.walk([&](scf::ForallOp loop) {
    if (loop->hasAttr(KernelDialect::kGridAttrName) &&
        loop.getMapping().has_value() == forGPU)
      grids.push_back(loop);
  });
  return grids;
}

Outliner::Outliner(scf::ForallOp grid) : grid(grid) {
  SetVector<Value> used;
  getUsedValuesDefinedAbove(grid.getRegion(), grid.getRegion(), used);
  for (Value value : used)
    (matchPattern(value, m_Constant()) ? constants : captures).push_back(value);
}

std::string Outliner::getName() const {
  std::string name = "kernel_";
  if (auto function = grid->getParentOfType<FunctionOpInterface>())
    for (char character : function.getName())
      name += llvm::isAlnum(character) ? character : '_';
  return name;
}

IRMapping Outliner::bind(OpBuilder &builder, ValueRange arguments) const {
  IRMapping mapping;
  mapping.map(captures, arguments);
  for (Value constant : constants)
    builder.clone(*constant.getDefiningOp(), mapping);
  return mapping;
}

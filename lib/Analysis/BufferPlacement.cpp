//===- BufferPlacement.cpp - Which memory each buffer needs ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Analysis/BufferPlacement.h"

#include "ElemOps/Analysis/KernelInterface.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::elemops;

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

static void insertMemRefs(DenseSet<Value> &set, ValueRange values) {
  set.insert_range(llvm::make_filter_range(values, isMemRef));
}

BufferPlacement::BufferPlacement(ModuleOp module) {
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto generic = dyn_cast<linalg::GenericOp>(op);
    if (!generic || !isKernel(generic)) {
      visit(op);
      return WalkResult::advance();
    }
    op->walk([&](Operation *inner) {
      insertMemRefs(usedByKernels, inner->getOperands());
    });
    return WalkResult::skip();
  });

  for (DenseSet<Value> *used : {&usedByKernels, &usedByHost})
    for (Value memref : std::exchange(*used, {}))
      used->insert(classes.getOrInsertLeaderValue(memref));
}

Placement BufferPlacement::get(Value memref) const {
  if (!classes.contains(memref))
    return Placement::Host;
  Value leader = classes.getLeaderValue(memref);
  if (!usedByKernels.contains(leader))
    return Placement::Host;
  return usedByHost.contains(leader) ? Placement::Shared : Placement::Device;
}

void BufferPlacement::join(ArrayRef<Value> values) {
  auto memrefs = llvm::make_filter_range(values, isMemRef);
  for (Value memref : memrefs)
    classes.unionSets(*memrefs.begin(), memref);
}

void BufferPlacement::visitCall(Operation *op) {
  auto callee = dyn_cast_if_present<func::FuncOp>(
      cast<CallOpInterface>(op).resolveCallableInTable(&symbols));
  if (!callee || callee.isExternal()) {
    insertMemRefs(usedByHost, op->getOperands());
    return;
  }
  for (auto [operand, argument] : llvm::zip(
           cast<CallOpInterface>(op).getArgOperands(), callee.getArguments()))
    join({operand, argument});
  for (auto exit : callee.getOps<func::ReturnOp>())
    for (auto [result, value] : llvm::zip(op->getResults(), exit.getOperands()))
      join({result, value});
}

void BufferPlacement::visit(Operation *op) {
  if (isa<CallOpInterface>(op))
    return visitCall(op);
  if (isa<FunctionOpInterface, func::ReturnOp, memref::DeallocOp>(op))
    return;

  // Any memref that an op takes may be any that it gives or passes on.
  SmallVector<Value> related(op->getOperands());
  llvm::append_range(related, op->getResults());
  for (Block *successor : op->getSuccessors())
    llvm::append_range(related, successor->getArguments());
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      llvm::append_range(related, block.getArguments());
      if (block.mightHaveTerminator())
        llvm::append_range(related, block.getTerminator()->getOperands());
    }
  }
  join(related);

  if (!isa<RegionBranchOpInterface, memref::CopyOp>(op) &&
      !isMemoryEffectFree(op))
    insertMemRefs(usedByHost, op->getOperands());
}

//===- GuardArguments.cpp - Keeps arguments as they were at the call ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Footprint.h"
#include "KernelBuilder.h"
#include "Snapshot.h"

#include "ElemOps/Transforms/Passes.h"

#include "mlir/Analysis/CallGraph.h"
#include "mlir/Analysis/SliceWalk.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_GUARDARGUMENTSPASS
#include "ElemOps/Transforms/Passes.h.inc"

namespace {

/// What a function does with its memref arguments, by their numbers.
struct Accesses {
  explicit Accesses(unsigned count = 0)
      : used(count), written(count), escaping(count) {}

  /// By kernels, its callees' included.
  BitVector used, written;
  /// Given to another op that might write it or pass it on.
  BitVector escaping;
};

using Summaries = DenseMap<Operation *, Accesses>;

class ArgumentGuard {
public:
  ArgumentGuard(func::FuncOp function, const Summaries &callees,
                SymbolTableCollection &symbols)
      : function(function), callees(callees), symbols(symbols),
        kernels(llvm::from_range, getFusedKernels(function)),
        total(function.getNumArguments()),
        writtenEarlier(function.getNumArguments(), total.written) {}

  Accesses run() {
    visit(function.getBody(), total.written);
    buildGuards();
    return total;
  }

private:
  void mark(BitVector &arguments, Value memref) const;
  Accesses getAccesses(Operation *op) const;
  BitVector getAllWritten(Operation *root) const;
  BitVector visit(Region &region, BitVector written);
  BitVector visit(Block &block, BitVector written);
  void buildGuards();

  func::FuncOp function;
  const Summaries &callees;
  SymbolTableCollection &symbols;
  DenseSet<Operation *> kernels;
  Accesses total;
  /// For each argument, those that may be written before a use of it.
  SmallVector<BitVector> writtenEarlier;
};

/// Marks each argument that `memref` may be a view of, on any path.
void ArgumentGuard::mark(BitVector &arguments, Value memref) const {
  (void)walkSlice(memref, [&](Value value) {
    if (Value root = getRoot(value); root != value)
      return WalkContinuation::advanceTo(root);
    auto argument = dyn_cast<BlockArgument>(value);
    if (!argument || argument.getOwner() != &function->getRegion(0).front())
      return WalkContinuation::advanceTo(
          getControlFlowPredecessors(value).value_or(SmallVector<Value>()));
    auto type = dyn_cast<MemRefType>(argument.getType());
    if (type && type.isStrided() && type.getElementType().isIntOrFloat())
      arguments.set(argument.getArgNumber());
    return WalkContinuation::skip();
  });
}

/// Whether `op` does nothing with its memrefs that `mark` cannot follow.
static bool onlyForwards(Operation *op) {
  return isa<SelectLikeOpInterface, BranchOpInterface, RegionBranchOpInterface>(
             op) ||
         (isa<RegionBranchTerminatorOpInterface>(op) &&
          isa<RegionBranchOpInterface>(op->getParentOp()));
}

Accesses ArgumentGuard::getAccesses(Operation *op) const {
  Accesses own(writtenEarlier.size());
  if (kernels.contains(op)) {
    auto kernel = cast<linalg::GenericOp>(op);
    for (Value output : kernel.getOutputs())
      mark(own.written, output);
    own.used = own.written;
    for (auto load : kernel.getBody()->getOps<memref::LoadOp>())
      mark(own.used, load.getMemref());
    return own;
  }

  if (onlyForwards(op))
    return own;

  auto call = dyn_cast<func::CallOp>(op);
  auto callee =
      callees.find(call ? call.resolveCallableInTable(&symbols) : nullptr);
  for (auto [number, operand] : llvm::enumerate(op->getOperands())) {
    if (!isa<MemRefType>(operand.getType()))
      continue;
    if (callee != callees.end()) {
      for (auto part :
           {&Accesses::used, &Accesses::written, &Accesses::escaping})
        if ((callee->second.*part)[number])
          mark(own.*part, operand);
    } else if (!isa<memref::DimOp, memref::ExtractStridedMetadataOp,
                    memref::LoadOp>(op) &&
               (op->getNumResults() != 1 ||
                getRoot(op->getResult(0)) != getRoot(operand))) {
      mark(own.escaping, operand);
    }
  }
  return own;
}

BitVector ArgumentGuard::getAllWritten(Operation *root) const {
  BitVector written;
  root->walk([&](Operation *op) { written |= getAccesses(op).written; });
  return written;
}

/// Returns what may have been written on leaving `block`.
BitVector ArgumentGuard::visit(Block &block, BitVector written) {
  BitVector beforeUpdate = written;
  for (Operation &op : block) {
    // What happens within one update is for GuardOverlap, or for the callee.
    bool isKernel = kernels.contains(&op);
    if (isKernel && !op.hasAttr(kSimultaneousAttr))
      beforeUpdate = written;
    Accesses own = getAccesses(&op);
    for (unsigned number : own.used.set_bits())
      writtenEarlier[number] |= isKernel ? beforeUpdate : written;
    total.used |= own.used;
    total.written |= own.written;
    total.escaping |= own.escaping;
    written |= own.written;
    if (isKernel)
      continue;

    // Only one region of a choice runs, and once. Others may, in any order.
    if (op.getNumRegions() > 0 && !isa<scf::IfOp, scf::IndexSwitchOp>(op))
      written |= getAllWritten(&op);
    BitVector onEntry = written;
    for (Region &region : op.getRegions())
      written |= visit(region, onEntry);
  }
  return written;
}

BitVector ArgumentGuard::visit(Region &region, BitVector written) {
  if (!region.empty() && !region.hasOneBlock())
    written |= getAllWritten(region.getParentOp());
  for (Block &block : region)
    written = visit(block, written);
  return written;
}

void ArgumentGuard::buildGuards() {
  FoldingBuilder b(function.getLoc(), &function.front().front());
  SmallVector<Operation *> exits(function.getOps<func::ReturnOp>());
  // A snapshot takes over the uses that the guards themselves do not add.
  SmallVector<SmallVector<OpOperand *>> uses;
  for (Value argument : function.getArguments())
    uses.emplace_back(llvm::make_pointer_range(argument.getUses()));

  ShapeValues shapes;
  auto getFootprint = [&](unsigned number) {
    Value memref = function.getArgument(number);
    Value pointer = memref::ExtractAlignedPointerAsIndexOp::create(b, memref);
    return Footprint(b, shapes.getView(memref), b(pointer));
  };
  for (auto [number, earlier] : llvm::enumerate(writtenEarlier)) {
    bool isReadOnly = !total.written[number] && !total.escaping[number];
    Expr overlaps;
    for (unsigned other : earlier.set_bits()) {
      if (other == number)
        continue;
      Footprint own = getFootprint(number), theirs = getFootprint(other);
      if (isReadOnly)
        overlaps =
            overlaps ? overlaps | own.spanMeets(theirs) : own.spanMeets(theirs);
      else if (other < number || !writtenEarlier[other][number])
        own.requireDisjointFrom(b, theirs);
    }
    if (!overlaps)
      continue;
    Value snapshot =
        snapshotIf(b, shapes, overlaps, function.getArgument(number), exits);
    for (OpOperand *use : uses[number])
      use->set(snapshot);
  }
}

struct GuardArgumentsPass : impl::GuardArgumentsPassBase<GuardArgumentsPass> {
  void runOnOperation() override {
    Summaries summaries;
    SymbolTableCollection symbols;
    const CallGraph graph(getOperation());
    for (CallGraphNode *node : llvm::post_order(&graph)) {
      if (node->isExternal())
        continue;
      if (auto function = dyn_cast<func::FuncOp>(
              node->getCallableRegion()->getParentOp())) {
        Accesses accesses = ArgumentGuard(function, summaries, symbols).run();
        summaries.try_emplace(function, std::move(accesses));
      }
    }
  }
};

} // namespace
} // namespace mlir::elemops

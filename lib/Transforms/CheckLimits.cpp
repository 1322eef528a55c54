//===- CheckLimits.cpp - Refuses programs that are too large --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Support/Limits.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_CHECKLIMITSPASS
#include "ElemOps/Transforms/Passes.h.inc"

namespace {

/// Aliases and calls let a short text stand for exponentially much, so each
/// tuple and each function is measured once.
class LimitChecker {
public:
  LogicalResult check(func::FuncOp function) {
    return success(succeeded(measure(function, /*depth=*/0)));
  }

private:
  /// The leaves of a tuple or the ops of a function, and the levels of tuples
  /// or calls below it.
  struct Size {
    int64_t count = 0, height = 0;

    void addChild(Size child) {
      count += child.count;
      height = std::max(height, child.height + 1);
    }
  };

  FailureOr<Size> measure(Type type, int64_t depth, Location loc);
  FailureOr<Size> measure(func::FuncOp function, int64_t depth);
  LogicalResult checkSignature(func::FuncOp function);
  LogicalResult checkOp(Operation *op);

  DenseMap<Type, Size> tuples;
  DenseMap<Operation *, Size> functions;
  SymbolTableCollection symbols;
};

struct CheckLimitsPass : impl::CheckLimitsPassBase<CheckLimitsPass> {
  void runOnOperation() override {
    LimitChecker checker;
    WalkResult result = getOperation().walk([&](func::FuncOp function) {
      return WalkResult(checker.check(function));
    });
    if (result.wasInterrupted())
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

} // namespace

FailureOr<LimitChecker::Size> LimitChecker::measure(Type type, int64_t depth,
                                                    Location loc) {
  auto tuple = dyn_cast<TupleType>(type);
  if (!tuple)
    return Size{1, 0};
  Size size = tuples.lookup(tuple);
  if (depth + std::max<int64_t>(size.height, 1) > kMaxTupleDepth)
    return emitError(loc) << "tuples nest more than " << kMaxTupleDepth
                          << " deep";
  if (size.height > 0)
    return size;

  for (Type member : tuple) {
    FailureOr<Size> child = measure(member, depth + 1, loc);
    if (failed(child))
      return failure();
    size.addChild(*child);
  }
  // An empty tuple takes as long to visit as a leaf.
  size = {std::max<int64_t>(size.count, 1), std::max<int64_t>(size.height, 1)};
  if (size.count > kMaxOperands)
    return emitError(loc) << "a tuple holds more than " << kMaxOperands
                          << " values";
  return tuples[tuple] = size;
}

LogicalResult LimitChecker::checkSignature(func::FuncOp function) {
  int64_t count = 0;
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes())) {
    FailureOr<Size> size = measure(type, /*depth=*/0, function.getLoc());
    if (failed(size))
      return failure();
    count += size->count;
  }
  if (count > kMaxOperands)
    return emitError(function.getLoc())
           << "'" << function.getName() << "' has " << count
           << " arguments and results, but the limit is " << kMaxOperands;
  return success();
}

LogicalResult LimitChecker::checkOp(Operation *op) {
  if (isa_and_present<ElemOpsDialect>(op->getDialect()) &&
      op->getNumOperands() > kMaxOperands)
    return emitError(op->getLoc())
           << "'" << op->getName() << "' has " << op->getNumOperands()
           << " operands, but the limit is " << kMaxOperands;
  return success(llvm::all_of(op->getResultTypes(), [&](Type type) {
    return succeeded(measure(type, /*depth=*/0, op->getLoc()));
  }));
}

FailureOr<LimitChecker::Size> LimitChecker::measure(func::FuncOp function,
                                                    int64_t depth) {
  // A recursive call counts as nothing. It is never inlined.
  auto [known, isNew] = functions.try_emplace(function);
  Size size = known->second;
  if (depth + size.height > kMaxCallDepth)
    return emitError(function.getLoc())
           << "calls nest more than " << kMaxCallDepth << " deep";
  if (!isNew)
    return size;
  if (failed(checkSignature(function)))
    return failure();

  WalkResult result = function.getBody().walk([&](Operation *op) -> WalkResult {
    auto call = dyn_cast<func::CallOp>(op);
    if (auto callee = dyn_cast_if_present<func::FuncOp>(
            call ? call.resolveCallableInTable(&symbols) : nullptr)) {
      FailureOr<Size> child = measure(callee, depth + 1);
      if (failed(child))
        return failure();
      size.addChild(*child);
    }
    if (++size.count > kMaxOps)
      return emitError(function.getLoc())
             << "'" << function.getName() << "' has more than " << kMaxOps
             << " ops, counting those of the functions that it calls";
    return checkOp(op);
  });
  if (result.wasInterrupted())
    return failure();
  return functions[function] = size;
}

} // namespace mlir::elemops

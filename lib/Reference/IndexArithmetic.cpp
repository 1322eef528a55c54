//===- IndexArithmetic.cpp - Scalar arith ops, for extents ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IndexArithmetic.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

llvm::Expected<APInt>
elemops::reference::evaluateArith(Operation *op, ArrayRef<APInt> operands) {
  using namespace llvm::APIntOps;
  using namespace mlir::arith;
  using Rounding = APInt::Rounding;
  if (isa<DivSIOp, DivUIOp, RemSIOp, RemUIOp, FloorDivSIOp, CeilDivSIOp,
          CeilDivUIOp>(op) &&
      operands[1].isZero())
    return llvm::createStringError("divides by zero");

  const APInt &a = operands.front();
  const APInt &b = operands.back();
  unsigned width =
      ConstantIntRanges::getStorageBitwidth(op->getResult(0).getType());
  return TypeSwitch<Operation *, llvm::Expected<APInt>>(op)
      .Case([&](AddIOp) { return a + b; })
      .Case([&](SubIOp) { return a - b; })
      .Case([&](MulIOp) { return a * b; })
      .Case([&](DivSIOp) { return a.sdiv(b); })
      .Case([&](DivUIOp) { return a.udiv(b); })
      .Case([&](RemSIOp) { return a.srem(b); })
      .Case([&](RemUIOp) { return a.urem(b); })
      .Case([&](FloorDivSIOp) { return RoundingSDiv(a, b, Rounding::DOWN); })
      .Case([&](CeilDivSIOp) { return RoundingSDiv(a, b, Rounding::UP); })
      .Case([&](CeilDivUIOp) { return RoundingUDiv(a, b, Rounding::UP); })
      .Case([&](MinSIOp) { return smin(a, b); })
      .Case([&](MaxSIOp) { return smax(a, b); })
      .Case([&](MinUIOp) { return umin(a, b); })
      .Case([&](MaxUIOp) { return umax(a, b); })
      .Case([&](AndIOp) { return a & b; })
      .Case([&](OrIOp) { return a | b; })
      .Case([&](XOrIOp) { return a ^ b; })
      .Case([&](ShLIOp) { return a.shl(b); })
      .Case([&](ShRSIOp) { return a.ashr(b); })
      .Case([&](ShRUIOp) { return a.lshr(b); })
      .Case([&](CmpIOp cmp) {
        return APInt(1, applyCmpPredicate(cmp.getPredicate(), a, b));
      })
      .Case([&](SelectOp) { return operands[a.isOne() ? 1 : 2]; })
      .Case([&](IndexCastOp) { return a.sextOrTrunc(width); })
      .Case([&](IndexCastUIOp) { return a.zextOrTrunc(width); })
      .Default([](Operation *) {
        return llvm::createStringError("is not known to the interpreter");
      });
}

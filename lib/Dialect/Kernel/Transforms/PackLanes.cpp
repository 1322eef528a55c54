//===- PackLanes.cpp - Narrow lanes, a word at a time ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A GPU register holds four bytes, but its arithmetic has no lanes: left alone,
// LLVM extracts each byte, computes, and inserts it again.
//
//===----------------------------------------------------------------------===//

#include "PackLanes.h"

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops;

namespace {
/// Arithmetic on words of lanes, with no carry from one lane to the next. A
/// *mask* has all or none of each lane's bits set.
class Lanes {
public:
  explicit Lanes(unsigned width)
      : width(width), all((1 << width) - 1), ones(0xFFFFFFFF / all),
        tops(ones << (width - 1)) {}

  Expr add(Expr a, Expr b) const {
    return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
  }
  Expr subtract(Expr a, Expr b) const {
    return ((a | tops) - (b & ~tops)) ^ (~(a ^ b) & tops);
  }
  /// Alternate lanes have room for their whole products.
  Expr multiply(Expr a, Expr factor) const {
    int64_t even = 0xFFFFFFFF / (all + 2);
    return ((a & even) * factor & even) | ((a & ~even) * factor & ~even);
  }
  Expr shiftLeft(Expr a, Expr count) const {
    return (a << count) & ((a.literal(all) << count) & all) * ones;
  }
  Expr shiftRight(Expr a, Expr count) const {
    return (a >> count) & (a.literal(all) >> count) * ones;
  }
  Expr shiftRightSigned(Expr a, Expr count) const {
    Expr sign = maskOfTops(a);
    return shiftRight(a ^ sign, count) ^ sign;
  }
  Expr countOnesOfBytes(Expr a) const {
    Expr pairs = a - (a >> 1 & 0x55555555);
    Expr nibbles = (pairs & 0x33333333) + (pairs >> 2 & 0x33333333);
    return (nibbles + (nibbles >> 4)) & 0x0F0F0F0F;
  }
  Expr lowestBits(Expr mask) const { return mask & ones; }
  Expr compare(arith::CmpIPredicate predicate, Expr a, Expr b) const;

private:
  Expr maskOfTops(Expr a) const { return (a >> (width - 1) & ones) * all; }
  Expr isNonzero(Expr a) const { return maskOfTops(((a & ~tops) + ~tops) | a); }
  /// If the top bits agree, the borrow from the lower bits decides.
  Expr isLess(Expr a, Expr b, bool isSigned) const {
    Expr borrow = ~((a | tops) - (b & ~tops));
    return maskOfTops(((a ^ b) & (isSigned ? a : b)) | (~(a ^ b) & borrow));
  }

  int64_t width, all, ones, tops;
};

class Packer {
public:
  explicit Packer(MLIRContext *context)
      : builder(UnknownLoc::get(context), context) {}

  void visit(Operation *op);

private:
  struct Mask {
    Expr words;
    unsigned width = 0;
  };

  Expr words(Value value) {
    return Expr(builder, value).reinterpret(builder.getI32Type());
  }
  /// A value that is the same in all lanes, as one `i32`.
  Expr uniform(Value value) {
    Expr scalar = Expr(builder, value).uniform();
    return scalar.isVector() ? Expr() : scalar.resize(32);
  }
  Expr maskOf(Value condition, unsigned width);
  Mask packCondition(Operation *op);
  Expr packInteger(Operation *op, unsigned width);

  ImplicitLocOpBuilder builder;
  DenseMap<Value, Mask> masks;
};
} // namespace

Expr Lanes::compare(arith::CmpIPredicate predicate, Expr a, Expr b) const {
  using enum arith::CmpIPredicate;
  switch (predicate) {
  case ne:
    return isNonzero(a ^ b);
  case slt:
  case ult:
    return isLess(a, b, predicate == slt);
  case sgt:
  case ugt:
    return isLess(b, a, predicate == sgt);
  default:
    return ~compare(arith::invertPredicate(predicate), a, b);
  }
}

static Expr blend(Expr mask, Expr ifSet, Expr ifClear) {
  return (ifSet & mask) | (ifClear & ~mask);
}

/// The width of the lanes if `type` is whole words of narrow integers, else 0.
static unsigned narrowWidth(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.getRank() != 1 || vector.isScalable())
    return 0;
  for (unsigned width : {8, 16})
    if (vector.getElementType().isInteger(width) &&
        vector.getNumElements() * width % 32 == 0)
      return width;
  return 0;
}

/// What was computed or gathered lane by lane would first have to be packed.
static bool isPacked(Value value) {
  Operation *op = value.getDefiningOp();
  return narrowWidth(value.getType()) &&
         !(op && (op->hasTrait<OpTrait::Elementwise>() ||
                  isa<vector::FromElementsOp>(op)));
}

Expr Packer::maskOf(Value condition, unsigned width) {
  if (Mask mask = masks.lookup(condition); mask.width == width)
    return mask.words;
  Expr scalar = Expr(builder, condition).uniform();
  return scalar.isVector() ? Expr() : scalar.resize(32, /*isSigned=*/true);
}

static Expr applyBitwise(Operation *op, Expr a, Expr b) {
  return isa<arith::AndIOp>(op) ? a & b : isa<arith::OrIOp>(op) ? a | b : a ^ b;
}

Packer::Mask Packer::packCondition(Operation *op) {
  if (auto compare = dyn_cast<arith::CmpIOp>(op)) {
    if (!isPacked(compare.getLhs()) || !isPacked(compare.getRhs()))
      return {};
    unsigned width = narrowWidth(compare.getLhs().getType());
    return {Lanes(width).compare(compare.getPredicate(),
                                 words(compare.getLhs()),
                                 words(compare.getRhs())),
            width};
  }
  if (!isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op))
    return {};
  unsigned width = std::max(masks.lookup(op->getOperand(0)).width,
                            masks.lookup(op->getOperand(1)).width);
  if (width == 0)
    return {};
  Expr a = maskOf(op->getOperand(0), width),
       b = maskOf(op->getOperand(1), width);
  return a && b ? Mask{applyBitwise(op, a, b), width} : Mask{};
}

Expr Packer::packInteger(Operation *op, unsigned width) {
  Lanes lanes(width);
  if (auto extend = dyn_cast<arith::ExtUIOp>(op)) {
    Mask mask = masks.lookup(extend.getIn());
    return mask.width == width ? lanes.lowestBits(mask.words) : Expr();
  }

  ValueRange operands = op->getOperands();
  operands = operands.drop_front(isa<arith::SelectOp>(op));
  if (operands.empty() || !llvm::all_of(operands, [&](Value operand) {
        return operand.getType() == op->getResult(0).getType() &&
               (isPacked(operand) || uniform(operand));
      }))
    return {};
  Expr a = words(operands.front()), b = words(operands.back());
  auto byUniform = [&](Expr (Lanes::*apply)(Expr, Expr) const) {
    Expr scalar = uniform(operands.back());
    return scalar ? (lanes.*apply)(a, scalar) : Expr();
  };
  auto chooseIf = [&](arith::CmpIPredicate predicate) {
    return blend(lanes.compare(predicate, a, b), a, b);
  };

  using enum arith::CmpIPredicate;
  return TypeSwitch<Operation *, Expr>(op)
      .Case<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(
          [&](auto) { return applyBitwise(op, a, b); })
      .Case([&](arith::AddIOp) { return lanes.add(a, b); })
      .Case([&](arith::SubIOp) { return lanes.subtract(a, b); })
      .Case([&](arith::MulIOp) { return byUniform(&Lanes::multiply); })
      .Case([&](arith::ShLIOp) { return byUniform(&Lanes::shiftLeft); })
      .Case([&](arith::ShRUIOp) { return byUniform(&Lanes::shiftRight); })
      .Case([&](arith::ShRSIOp) { return byUniform(&Lanes::shiftRightSigned); })
      .Case([&](arith::MinSIOp) { return chooseIf(slt); })
      .Case([&](arith::MinUIOp) { return chooseIf(ult); })
      .Case([&](arith::MaxSIOp) { return chooseIf(sgt); })
      .Case([&](arith::MaxUIOp) { return chooseIf(ugt); })
      .Case([&](math::CtPopOp) {
        return width == 8 ? lanes.countOnesOfBytes(a) : Expr();
      })
      .Case([&](arith::SelectOp select) {
        Expr mask = maskOf(select.getCondition(), width);
        return mask ? blend(mask, a, b) : Expr();
      })
      .Default(Expr());
}

void Packer::visit(Operation *op) {
  if (op->getNumResults() != 1 || !op->hasTrait<OpTrait::Elementwise>())
    return;
  Value result = op->getResult(0);
  Type element = getElementTypeOrSelf(result);
  builder.setLoc(op->getLoc());
  builder.setInsertionPoint(op);

  // A condition stays as it is, for any users that cannot take its mask.
  if (element.isInteger(1)) {
    if (Mask mask = packCondition(op); mask.words)
      masks[result] = mask;
  } else if (unsigned width = narrowWidth(result.getType())) {
    if (Expr packed = packInteger(op, width)) {
      result.replaceAllUsesWith(packed.reinterpret(element));
      op->erase();
    }
  }
}

void mlir::elemops::kernel::packLanes(Operation *root) {
  Packer packer(root->getContext());
  root->walk([&](Operation *op) { packer.visit(op); });
}

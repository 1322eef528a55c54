//===- Flatten.cpp - From MLIR to a register program ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Flatten.h"

#include "Compiler/Flattener.h"
#include "ElemOps/Analysis/KernelInterface.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace elemops {

int64_t getElementBytes(Type memref) {
  return llvm::divideCeil(cast<MemRefType>(memref).getElementTypeBitWidth(), 8);
}

static unsigned getWidth(Value value) {
  Type type = value.getType();
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

static bool fitsRegisters(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return memref.isStrided() && memref.getElementType().isIntOrFloat();
  return type.isIndex() ||
         (type.isInteger() && llvm::is_contained({1u, 8u, 16u, 32u, 64u},
                                                 type.getIntOrFloatBitWidth()));
}

LogicalResult Flattener::refuse(Operation *op) {
  return op->emitOpError("cannot run in the host code of a JIT-compiled "
                         "function");
}

Register Flattener::addRegister(int64_t initialValue) {
  code.initialRegisters.push_back(initialValue);
  return code.initialRegisters.size() - 1;
}

void Flattener::addRegisters(Value value) {
  auto memref = dyn_cast<MemRefType>(value.getType());
  Registers fields(memref ? Descriptor<Register>::getLength(memref.getRank())
                          : 1);
  for (Register &field : fields)
    field = addRegister();
  registers[value] = fields;
}

Register Flattener::getConstant(int64_t value) {
  auto [entry, isNew] = constants.try_emplace(value);
  if (isNew)
    entry->second = addRegister(value);
  return entry->second;
}

Register Flattener::getScalar(OpFoldResult value) {
  if (auto dynamic = dyn_cast<Value>(value))
    return registers.at(dynamic).front();
  return getConstant(*getConstantIntValue(value));
}

Registers Flattener::getAll(ValueRange values) {
  Registers all;
  for (Value value : values)
    all.append(registers.at(value));
  return all;
}

LogicalResult Flattener::define(Value value, ArrayRef<Register> fields) {
  registers[value] = Registers(fields);
  return success();
}

Register Flattener::emit(Opcode opcode, unsigned width, Register a, Register b,
                         Register c) {
  Register result = addRegister();
  code.instructions.push_back(
      {opcode, static_cast<uint16_t>(width), result, a, b, c});
  return result;
}

void Flattener::emitEffect(Opcode effect, unsigned subject,
                           ArrayRef<Register> list) {
  code.instructions.push_back({.opcode = effect,
                               .a = subject,
                               .b = static_cast<uint32_t>(code.lists.size()),
                               .c = static_cast<uint32_t>(list.size())});
  llvm::append_range(code.lists, list);
}

void Flattener::emitAssert(Register condition, StringRef message) {
  code.instructions.push_back({.opcode = Opcode::Assert,
                               .a = condition,
                               .b = static_cast<uint32_t>(code.text.size()),
                               .c = static_cast<uint32_t>(message.size())});
  llvm::append_range(code.text, message);
}

void Flattener::emitLaunch(Operation *op, ValueRange operands) {
  emitEffect(Opcode::Launch, flat.launches.size(), getAll(operands));
  flat.launches.push_back(op);
}

Register Flattener::compare(arith::CmpIPredicate predicate, Register a,
                            Register b) {
  using enum arith::CmpIPredicate;
  switch (predicate) {
  case eq:
    return emit(Opcode::Equal, 1, a, b);
  case slt:
    return emit(Opcode::LessS, 1, a, b);
  case sgt:
    return emit(Opcode::LessS, 1, b, a);
  case ult:
    return emit(Opcode::LessU, 1, a, b);
  case ugt:
    return emit(Opcode::LessU, 1, b, a);
  default:
    Register inverse = compare(arith::invertPredicate(predicate), a, b);
    return emit(Opcode::Xor, 1, inverse, getConstant(-1));
  }
}

static std::optional<Opcode> getArithmeticOpcode(Operation *op) {
  using enum Opcode;
  return TypeSwitch<Operation *, std::optional<Opcode>>(op)
      .Case([](arith::AddIOp) { return Add; })
      .Case([](arith::SubIOp) { return Sub; })
      .Case([](arith::MulIOp) { return Mul; })
      .Case([](arith::DivSIOp) { return DivS; })
      .Case([](arith::DivUIOp) { return DivU; })
      .Case([](arith::RemSIOp) { return RemS; })
      .Case([](arith::RemUIOp) { return RemU; })
      .Case([](arith::CeilDivSIOp) { return CeilDivS; })
      .Case([](arith::CeilDivUIOp) { return CeilDivU; })
      .Case([](arith::FloorDivSIOp) { return FloorDivS; })
      .Case([](arith::MinSIOp) { return MinS; })
      .Case([](arith::MinUIOp) { return MinU; })
      .Case([](arith::MaxSIOp) { return MaxS; })
      .Case([](arith::MaxUIOp) { return MaxU; })
      .Case([](arith::AndIOp) { return And; })
      .Case([](arith::OrIOp) { return Or; })
      .Case([](arith::XOrIOp) { return Xor; })
      .Case([](arith::ShLIOp) { return Shl; })
      .Case([](arith::ShRSIOp) { return ShrS; })
      .Case([](arith::ShRUIOp) { return ShrU; })
      .Case([](math::CountLeadingZerosOp) { return CountLeadingZeros; })
      .Default(std::nullopt);
}

LogicalResult Flattener::flattenScalarOp(Operation *op) {
  Registers operands = getAll(op->getOperands());
  if (std::optional<Opcode> opcode = getArithmeticOpcode(op))
    return define(op->getResult(0), emit(*opcode, getWidth(op->getResult(0)),
                                         operands.front(), operands.back()));

  auto resize = [&](bool isSigned) {
    unsigned from = getWidth(op->getOperand(0)),
             to = getWidth(op->getResult(0));
    Register value = operands.front();
    if (to < from)
      value = emit(Opcode::Move, to, value);
    else if (to > from && !isSigned)
      value = emit(Opcode::And, to, value, getConstant(llvm::maxUIntN(from)));
    return define(op->getResult(0), value);
  };
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](arith::ConstantOp op) {
        APInt value = cast<IntegerAttr>(op.getValue()).getValue();
        return define(op, getConstant(value.getSExtValue()));
      })
      .Case([&](arith::CmpIOp op) {
        return define(op, compare(op.getPredicate(), operands[0], operands[1]));
      })
      .Case([&](arith::SelectOp op) {
        Registers fields;
        for (auto [a, b] : llvm::zip_equal(getAll(op.getTrueValue()),
                                           getAll(op.getFalseValue())))
          fields.push_back(emit(Opcode::Select, 64, a, b, operands.front()));
        return define(op, fields);
      })
      .Case<arith::ExtSIOp, arith::TruncIOp, arith::IndexCastOp>(
          [&](auto) { return resize(/*isSigned=*/true); })
      .Case<arith::ExtUIOp, arith::IndexCastUIOp>(
          [&](auto) { return resize(/*isSigned=*/false); })
      .Default(refuse);
}

LogicalResult Flattener::flattenIf(scf::IfOp op) {
  for (Value result : op.getResults())
    addRegisters(result);
  // Each branch is skipped by the jump before it.
  auto emitJump = [&](Register unless) {
    code.instructions.push_back({.opcode = Opcode::JumpUnless, .a = unless});
    return code.instructions.size() - 1;
  };
  size_t skipThen = emitJump(getScalar(op.getCondition()));
  if (failed(flatten(*op.thenBlock())))
    return failure();
  size_t skipElse = emitJump(getConstant(0));
  code.instructions[skipThen].b = code.instructions.size();
  if (op.elseBlock() && failed(flatten(*op.elseBlock())))
    return failure();
  code.instructions[skipElse].b = code.instructions.size();
  return success();
}

LogicalResult Flattener::flatten(Operation *op) {
  if (!llvm::all_of(op->getResultTypes(), fitsRegisters))
    return refuse(op);
  if (isa_and_present<memref::MemRefDialect>(op->getDialect()))
    return flattenMemRefOp(op);
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](UnrealizedConversionCastOp op) {
        auto getRank = [](TypeRange types) {
          auto memref =
              types.size() == 1 ? dyn_cast<MemRefType>(types[0]) : nullptr;
          return memref ? memref.getRank() : -1;
        };
        int64_t rank = getRank(op.getResultTypes());
        if (rank < 0 || rank != getRank(op.getOperandTypes()))
          return refuse(op);
        return define(op.getResult(0), getAll(op.getInputs()));
      })
      .Case([&](cf::AssertOp op) {
        emitAssert(getScalar(op.getArg()), op.getMsg());
        return success();
      })
      .Case([&](scf::IfOp op) { return flattenIf(op); })
      .Case([&](scf::YieldOp op) {
        for (auto [to, from] :
             llvm::zip_equal(getAll(op->getParentOp()->getResults()),
                             getAll(op.getResults())))
          code.instructions.push_back({Opcode::Move, 64, to, from});
        return success();
      })
      .Case([&](func::ReturnOp op) {
        if (op.getNumOperands() > 0)
          emitEffect(Opcode::Return, 0, getAll(op.getOperands()));
        return success();
      })
      .Case([&](linalg::GenericOp op) {
        if (!mlir::elemops::isKernel(op))
          return refuse(op);
        SmallVector<Value> operands(op->getOperands());
        operands.append(mlir::elemops::KernelInterface(op).captures);
        if (!llvm::all_of(ValueRange(operands).getTypes(), fitsRegisters))
          return refuse(op);
        emitLaunch(op, operands);
        return success();
      })
      .Case([&](gpu::LaunchFuncOp op) {
        if (op.getDynamicSharedMemorySize() || op.hasClusterSize())
          return refuse(op);
        emitLaunch(op, op->getOperands());
        return success();
      })
      .Case([&](func::CallOp op) {
        if (op.getNumResults() > 0)
          return refuse(op);
        emitLaunch(op, op.getOperands());
        return success();
      })
      .Default([&](Operation *op) { return flattenScalarOp(op); });
}

LogicalResult Flattener::flatten(Block &block) {
  for (Operation &op : block) {
    // Constants of other types are for kernels, which have their own copy.
    if (op.hasTrait<OpTrait::ConstantLike>() &&
        !fitsRegisters(op.getResult(0).getType()))
      continue;
    if (!llvm::all_of(op.getOperandTypes(), fitsRegisters))
      return refuse(&op);
    if (failed(flatten(&op)))
      return failure();
  }
  return success();
}

FailureOr<FlatFunction> Flattener::run(func::FuncOp function) {
  if (!function.getBody().hasOneBlock() ||
      !llvm::all_of(function.getArgumentTypes(), fitsRegisters))
    return refuse(function);
  numArguments = function.getNumArguments();
  for (Value argument : function.getArguments())
    addRegisters(argument);
  if (failed(flatten(function.front())))
    return failure();
  return std::move(flat);
}

FailureOr<FlatFunction> flatten(func::FuncOp function) {
  return Flattener().run(function);
}

} // namespace elemops

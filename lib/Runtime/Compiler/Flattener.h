//===- Flattener.h - Builds a register program op by op -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_FLATTENER_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_FLATTENER_H

#include "Compiler/Flatten.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <map>

namespace elemops {

using Registers = SmallVector<Register, 7>;

/// The state of `flatten`. Memref ops are in FlattenMemRefs.cpp.
class Flattener {
public:
  mlir::FailureOr<FlatFunction> run(mlir::func::FuncOp function);

private:
  mlir::LogicalResult flatten(mlir::Block &block);
  mlir::LogicalResult flatten(mlir::Operation *op);
  mlir::LogicalResult flattenIf(mlir::scf::IfOp op);
  mlir::LogicalResult flattenScalarOp(mlir::Operation *op);
  mlir::LogicalResult flattenMemRefOp(mlir::Operation *op);
  Register compare(mlir::arith::CmpIPredicate predicate, Register a,
                   Register b);
  /// Describes a new row-major buffer that `owner` provides.
  Registers describeBuffer(mlir::Operation *owner,
                           ArrayRef<mlir::OpFoldResult> sizes);
  void checkSubView(mlir::memref::SubViewOp op, Descriptor<Register> source);
  Registers describeSubView(mlir::memref::SubViewOp op,
                            Descriptor<Register> source);
  static mlir::LogicalResult refuse(mlir::Operation *op);
  void emitAssert(Register condition, StringRef message);
  void emitLaunch(mlir::Operation *op, mlir::ValueRange operands);
  void emitEffect(Opcode effect, unsigned subject, ArrayRef<Register> list);
  Register emit(Opcode opcode, unsigned width, Register a, Register b = 0,
                Register c = 0);

  Register addRegister(int64_t initialValue = 0);
  void addRegisters(mlir::Value value);
  Register getConstant(int64_t value);
  Register getScalar(mlir::OpFoldResult value);
  Registers getAll(mlir::ValueRange values);
  mlir::LogicalResult define(mlir::Value value, ArrayRef<Register> fields);

  FlatFunction flat;
  HostCode &code = flat.code;
  unsigned numArguments = 0;
  mlir::DenseMap<mlir::Value, Registers> registers;
  /// DenseMap reserves two keys, and a constant may be either.
  std::map<int64_t, Register> constants;
  mlir::SymbolTableCollection symbols;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_FLATTENER_H

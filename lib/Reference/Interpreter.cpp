//===- Interpreter.cpp - The reference interpreter ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Reference/Interpreter.h"

#include "ElemOps/Dialect/ElemOps/IR/Evaluate.h"
#include "ElemOps/Support/Limits.h"
#include "IndexArithmetic.h"
#include "Memory.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

#include <variant>

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::reference;
using llvm::Error;
using llvm::Expected;

/// A tensor, a memref or a scalar.
using Leaf = std::variant<Array, MemoryView, APInt>;
/// Some values, with tuples flattened.
using Leaves = std::vector<Leaf>;

static Error fail(const Twine &message) {
  return llvm::createStringError(message);
}

SmallVector<Type> reference::flattenTuples(TypeRange types) {
  SmallVector<Type> leaves;
  for (Type type : types) {
    if (auto tuple = dyn_cast<TupleType>(type))
      tuple.getFlattenedTypes(leaves);
    else
      leaves.push_back(type);
  }
  return leaves;
}

static const Shape &getShape(const Leaf &leaf) {
  if (const auto *view = std::get_if<MemoryView>(&leaf))
    return view->shape;
  return std::get<Array>(leaf).shape;
}

/// Checks `leaves` against `types`, which may be more static than their source.
static Expected<Leaves> conform(Leaves leaves, TypeRange types) {
  for (auto [leaf, type] : llvm::zip_equal(leaves, flattenTuples(types))) {
    if (!isa<ShapedType>(type))
      continue;
    if (Error error = checkShape(getShape(leaf), type))
      return error;
    if (auto *array = std::get_if<Array>(&leaf))
      array->elementType = getElementTypeOrSelf(type);
  }
  return leaves;
}

static Expected<Leaves> runConstant(Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return Leaves{integer.getValue()};
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (!dense || !isElementType(dense.getElementType()))
    return fail("has a value of an unsupported type");
  Expected<Array> array = Array::fromAttribute(dense);
  if (!array)
    return array.takeError();
  return Leaves{std::move(*array)};
}

static Expected<Leaves> runTensorOp(TensorOpInterface op,
                                    ArrayRef<Leaf> operands) {
  SmallVector<Array, 3> arrays;
  Shape extents;
  for (const Leaf &operand : operands) {
    if (const auto *extent = std::get_if<APInt>(&operand))
      extents.push_back(extent->getSExtValue());
    else
      arrays.push_back(std::get<Array>(operand));
  }
  auto results = evaluate(op, arrays, extents);
  if (!results)
    return results.takeError();
  return Leaves(results->begin(), results->end());
}

static Expected<Leaves> runLoad(LoadOp op, const Leaf &memref) {
  return conform({std::get<MemoryView>(memref).load()}, op.getType());
}

static Expected<Leaves> runStore(const Leaf &value, const Leaf &memref) {
  const auto &array = std::get<Array>(value);
  const auto &view = std::get<MemoryView>(memref);
  Expected<Shape> shape = broadcastShapeTo(array.shape, view.shape);
  if (!shape)
    return shape.takeError();
  if (Error error = view.store(array.broadcastTo(*shape)))
    return error;
  return Leaves();
}

static Expected<Leaves> runSubView(memref::SubViewOp op,
                                   ArrayRef<Leaf> operands) {
  Expected<MemoryView> view =
      std::get<MemoryView>(operands[0])
          .subview(op, llvm::map_to_vector(
                           operands.drop_front(), [](const Leaf &leaf) {
                             return std::get<APInt>(leaf).getSExtValue();
                           }));
  if (!view)
    return view.takeError();
  return Leaves{*view};
}

static Leaves runTranspose(memref::TransposeOp op, const Leaf &memref) {
  return {std::get<MemoryView>(memref).transpose(op.getPermutation())};
}

static Expected<Leaves> runDim(const Leaf &source, const Leaf &index) {
  const Shape &shape = getShape(source);
  const auto &axis = std::get<APInt>(index);
  if (axis.uge(shape.size()))
    return fail("asks for an axis that shape " + formatShape(shape) + " lacks");
  return Leaves{APInt(64, shape[axis.getZExtValue()])};
}

static Expected<Leaves> runAssert(cf::AssertOp op, const Leaf &condition) {
  if (std::get<APInt>(condition).isZero())
    return fail("failed: " + op.getMsg());
  return Leaves();
}

static Expected<Leaves> runScalarOp(Operation *op, ArrayRef<Leaf> operands) {
  auto isScalar = [](Type type) { return type.isIntOrIndex(); };
  if (!isa_and_present<arith::ArithDialect>(op->getDialect()) ||
      !llvm::all_of(op->getOperandTypes(), isScalar) ||
      !llvm::all_of(op->getResultTypes(), isScalar))
    return fail("is not known to the interpreter");
  Expected<APInt> result =
      evaluateArith(op, llvm::map_to_vector(operands, [](const Leaf &leaf) {
                      return std::get<APInt>(leaf);
                    }));
  if (!result)
    return result.takeError();
  return Leaves{*result};
}

/// Runs any op but a call or a return.
static Expected<Leaves> runOp(Operation *op, const Leaves &operands) {
  Expected<Leaves> results =
      TypeSwitch<Operation *, Expected<Leaves>>(op)
          .Case<ConstantOp, arith::ConstantOp>(
              [](auto constant) { return runConstant(constant.getValue()); })
          .Case([&](TensorOpInterface tensorOp) {
            return runTensorOp(tensorOp, operands);
          })
          .Case([&](LoadOp load) { return runLoad(load, operands[0]); })
          .Case([&](StoreOp) { return runStore(operands[0], operands[1]); })
          .Case([&](memref::SubViewOp view) {
            return runSubView(view, operands);
          })
          .Case([&](memref::TransposeOp view) {
            return runTranspose(view, operands[0]);
          })
          .Case([](CheckShapeOp) { return Leaves(); })
          .Case<ZipOp, UnzipOp, tensor::CastOp, memref::CastOp,
                memref::AssumeAlignmentOp>(
              [&](auto) { return conform(operands, op->getResultTypes()); })
          .Case<tensor::DimOp, memref::DimOp>(
              [&](auto) { return runDim(operands[0], operands[1]); })
          .Case(
              [&](cf::AssertOp check) { return runAssert(check, operands[0]); })
          .Default([&](Operation *) { return runScalarOp(op, operands); });
  if (results)
    return results;

  std::string where;
  if (auto loc = op->getLoc()->findInstanceOf<FileLineColLoc>())
    where = (loc.getFilename().getValue() + ":" + Twine(loc.getLine()) + ":" +
             Twine(loc.getColumn()) + ": ")
                .str();
  return fail(where + "'" + op->getName().getStringRef() + "' op " +
              toString(results.takeError()));
}

namespace {
/// The values of one call, each kept until its last use.
class Frame {
public:
  void define(ValueRange values, ArrayRef<Leaf> leaves) {
    for (Value value : values) {
      size_t count = flattenTuples(value.getType()).size();
      if (!value.use_empty())
        slots[value] = {leaves.take_front(count), value.getNumUses()};
      leaves = leaves.drop_front(count);
    }
  }

  Leaves use(ValueRange values) {
    Leaves leaves;
    for (Value value : values) {
      auto slot = slots.find(value);
      llvm::append_range(leaves, slot->second.leaves);
      if (--slot->second.usesLeft == 0)
        slots.erase(slot);
    }
    return leaves;
  }

private:
  struct Slot {
    Leaves leaves;
    unsigned usesLeft = 0;
  };
  DenseMap<Value, Slot> slots;
};
} // namespace

static Expected<Leaves> runFunction(func::FuncOp function, Leaves arguments,
                                    SymbolTableCollection &symbols,
                                    unsigned depth) {
  if (!function.getBody().hasOneBlock())
    return fail("function '" + function.getName() +
                "' needs a body of one block");
  if (depth > kMaxCallDepth)
    return fail("calls nest more than " + Twine(kMaxCallDepth) + " deep");

  Frame frame;
  frame.define(function.getArguments(), std::exchange(arguments, {}));
  for (Operation &op : function.front()) {
    Leaves operands = frame.use(op.getOperands());
    if (isa<func::ReturnOp>(op))
      return operands;
    auto call = dyn_cast<func::CallOp>(op);
    Expected<Leaves> results =
        call ? runFunction(symbols.lookupNearestSymbolFrom<func::FuncOp>(
                               call, call.getCalleeAttr()),
                           std::move(operands), symbols, depth + 1)
             : runOp(&op, operands);
    if (!results)
      return results;
    frame.define(op.getResults(), *results);
  }
  return fail("function '" + function.getName() + "' does not return");
}

static Expected<Array> borrow(const Buffer &buffer, Type type) {
  if (!isa<RankedTensorType, MemRefType>(type) ||
      !isElementType(getElementTypeOrSelf(type)))
    return fail("expected a ranked tensor or memref of a supported type");
  if (buffer.shape.size() != buffer.strides.size() ||
      llvm::any_of(buffer.shape, [](int64_t extent) { return extent < 0; }))
    return fail("expected a stride and a non-negative extent for each axis");
  if (Error error = checkShape(buffer.shape, type))
    return error;
  Array array{getElementTypeOrSelf(type), buffer.shape, buffer.strides,
              static_cast<std::byte *>(buffer.data)};
  for (int64_t &stride : array.strides)
    stride *= getElementBytes(type);
  return array;
}

Expected<std::vector<Result>> reference::interpret(func::FuncOp function,
                                                   ArrayRef<Buffer> arguments) {
  SmallVector<Type> types = flattenTuples(function.getArgumentTypes());
  if (types.size() != arguments.size())
    return fail("expected " + Twine(types.size()) + " arguments, but got " +
                Twine(arguments.size()));
  if (!llvm::all_of(flattenTuples(function.getResultTypes()),
                    llvm::IsaPred<TensorType>))
    return fail("expected every result to be a tensor");

  std::vector<Memory> memories(arguments.size());
  Leaves leaves;
  for (const auto &[index, buffer, type] : llvm::enumerate(arguments, types)) {
    Expected<Array> array = borrow(buffer, type);
    if (!array)
      return fail("argument " + Twine(index) + ": " +
                  toString(array.takeError()));
    memories[index] = {index, *array, buffer.readOnly};
    leaves.push_back(isa<MemRefType>(type) ? Leaf(MemoryView(memories[index]))
                                           : *array);
  }

  SymbolTableCollection symbols;
  Expected<Leaves> returned =
      runFunction(function, std::move(leaves), symbols, 0);
  if (!returned)
    return returned.takeError();

  // Results that are views of arguments are copied before any store lands.
  std::vector<Result> results;
  for (const Leaf &leaf : *returned) {
    Expected<Array> dense = std::get<Array>(leaf).toDense();
    if (!dense)
      return dense.takeError();
    results.push_back(
        {dense->elementType, dense->shape, {dense->storage, dense->data}});
  }
  if (Error error = commitStores(memories))
    return error;
  return results;
}

//===- Entry.cpp - The function that a program calls ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Entry.h"

#include "ElemOps/Analysis/KernelInterface.h"
#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Reference/Interpreter.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using mlir::elemops::reference::flattenTuples;

namespace elemops {

static_assert(kDynamic == ShapedType::kDynamic);

Expected<func::FuncOp> findEntry(ModuleOp module, StringRef name) {
  SmallVector<func::FuncOp> candidates;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    if (!name.empty() && function.getName() == name)
      return function;
    if (function.isPublic())
      candidates.push_back(function);
  }
  if (name.empty() && candidates.size() == 1)
    return candidates.front();

  std::string names = llvm::join(
      llvm::map_range(candidates, [](func::FuncOp f) { return f.getName(); }),
      ", ");
  if (!name.empty())
    return makeError("there is no function '{0}' (public functions: {1})", name,
                     candidates.empty() ? "none" : names);
  if (candidates.empty())
    return makeError("there is no public function to call");
  return makeError("there are several public functions, so name the entry: {0}",
                   names);
}

static std::optional<ElementType> convertElementType(Type type) {
  if (!mlir::elemops::isElementType(type))
    return std::nullopt;
  if (type.isSignedInteger())
    type = IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth());
  std::string name = debugString(type);
  for (ElementType candidate :
       llvm::enum_seq_inclusive(ElementType::I1, ElementType::F64,
                                llvm::force_iteration_on_noniterable_enum))
    if (getName(candidate) == name)
      return candidate;
  return std::nullopt;
}

static Expected<Parameter> readParameter(Type type, StringRef role,
                                         size_t index) {
  auto refuse = [&](const Twine &reason) {
    return makeError("{0} {1} has type {2}, but {3}", role, index, type,
                     reason.str());
  };
  if (!isa<RankedTensorType, MemRefType>(type))
    return refuse("only ranked tensors and memrefs can be passed");
  auto shaped = cast<ShapedType>(type);
  std::optional<ElementType> element =
      convertElementType(shaped.getElementType());
  if (!element)
    return refuse("that element type is not supported");
  if (shaped.getRank() > kMaxRank)
    return refuse("the highest rank is " + Twine(kMaxRank));

  Parameter parameter{*element, Dims(shaped.getShape())};
  if (auto memref = dyn_cast<MemRefType>(type)) {
    if (role == "result")
      return refuse("only tensors can be returned");
    parameter.isMemRef = true;
    parameter.isRowMajor = memref.getLayout().isIdentity();
    if (failed(memref.getStridesAndOffset(parameter.strides, parameter.offset)))
      return refuse("its layout is not strided");
  }
  return parameter;
}

static Error readParameters(TypeRange types, StringRef role,
                            std::vector<Parameter> &parameters) {
  for (auto [index, type] : llvm::enumerate(flattenTuples(types)))
    if (Error error = readParameter(type, role, index)
                          .moveInto(parameters.emplace_back()))
      return error;
  return Error::success();
}

Expected<Signature> readSignature(func::FuncOp entry) {
  Signature signature;
  if (Error error = readParameters(entry.getArgumentTypes(), "argument",
                                   signature.arguments))
    return error;
  if (Error error =
          readParameters(entry.getResultTypes(), "result", signature.results))
    return error;
  return signature;
}

/// For each leaf of a value, the argument that it is a view of, or null.
using Origins = SmallVector<Parameter *, 2>;

/// Follows memrefs through `function`, and returns the origins of its results.
static Origins traceStores(func::FuncOp function,
                           ArrayRef<Parameter *> inputs) {
  DenseMap<Value, Origins> origins;
  auto distribute = [&](ValueRange values, ArrayRef<Parameter *> leaves) {
    for (Value value : values) {
      size_t count = flattenTuples(value.getType()).size();
      Origins &own = origins[value] = Origins(leaves.take_front(count));
      leaves = leaves.drop_front(own.size());
      own.resize(count);
    }
  };
  distribute(function.getArguments(), inputs);

  Origins returned;
  function.walk([&](Operation *op) {
    Origins leaves;
    for (Value operand : op->getOperands())
      leaves.append(origins.lookup(operand));
    if (isa<mlir::elemops::StoreOp>(op)) {
      for (Parameter *origin : leaves)
        if (origin)
          origin->isStored = true;
    } else if (isa<func::ReturnOp>(op)) {
      returned = leaves;
    } else if (auto call = dyn_cast<func::CallOp>(op)) {
      auto callee = cast<func::FuncOp>(call.resolveCallable());
      leaves = traceStores(callee, leaves);
    } else if (llvm::none_of(op->getResultTypes(),
                             llvm::IsaPred<BaseMemRefType, TupleType>)) {
      leaves.clear();
    }
    // Zipping and unzipping keep the leaves in order, and a view's source is
    // its first operand.
    distribute(op->getResults(), leaves);
  });
  return returned;
}

/// The memrefs among `views`, and all that they may be views of.
static SetVector<Value> addSources(ValueRange views) {
  SetVector<Value> memrefs;
  auto add = [&](ValueRange values) {
    for (Value value : values)
      if (isa<MemRefType>(value.getType()))
        memrefs.insert(value);
  };
  add(views);
  for (size_t i = 0; i < memrefs.size(); ++i)
    if (Operation *view = memrefs[i].getDefiningOp())
      view->walk([&](Operation *op) { add(op->getOperands()); });
  return memrefs;
}

void markAccesses(func::FuncOp entry, func::FuncOp kernelForm,
                  Signature &signature) {
  traceStores(entry, llvm::map_to_vector(signature.arguments, [](Parameter &p) {
                return p.isMemRef ? &p : nullptr;
              }));

  SmallVector<Value> inputs, outputs;
  kernelForm.walk([&](linalg::GenericOp kernel) {
    llvm::append_range(inputs, kernel.getInputs());
    inputs.append(mlir::elemops::KernelInterface(kernel).captures);
    llvm::append_range(outputs, kernel.getOutputs());
  });
  SetVector<Value> read = addSources(inputs), written = addSources(outputs);
  for (auto [parameter, argument] :
       llvm::zip(signature.arguments, kernelForm.getArguments())) {
    parameter.isLoaded = read.contains(argument);
    parameter.isStored |= written.contains(argument);
  }
}

} // namespace elemops

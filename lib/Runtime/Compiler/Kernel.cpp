//===- Kernel.cpp - A kernel and its compiled variants --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Kernel.h"

#include "Compiler/DiskCache.h"
#include "Compiler/Flatten.h"
#include "Compiler/Lowering.h"
#include "ElemOps/Analysis/KernelInterface.h"
#include "Locks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using mlir::elemops::KernelInterface;

namespace elemops {

/// Far more layouts than one kernel meets in real use.
static constexpr size_t kMaxVariants = 1024;

Kernel::Kernel(Compiler &compiler, linalg::GenericOp op)
    : rank(op.getNumLoops()), numInputs(op.getInputs().size()),
      compiler(compiler), op(op) {
  KernelInterface interface(op);
  indexedAxes = interface.indexedAxes;
  bodySize = interface.bodySize;
  for (Type type : op.getOperandTypes())
    operandBytes.push_back(getElementBytes(type));
  for (Type type : ValueRange(interface.captures).getTypes())
    captureBytes.push_back(isa<MemRefType>(type) ? getElementBytes(type) : 0);
}

linalg::GenericOp Kernel::createCopy(ModuleOp module, int64_t elementBytes) {
  module.getContext()->loadDialect<linalg::LinalgDialect>();
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  Location loc = builder.getUnknownLoc();
  auto type = MemRefType::get({ShapedType::kDynamic},
                              builder.getIntegerType(8 * elementBytes));
  auto function = func::FuncOp::create(
      builder, loc, "copy", builder.getFunctionType({type, type}, {}));
  builder.setInsertionPointToStart(function.addEntryBlock());
  auto copy = linalg::GenericOp::create(
      builder, loc, function.getArgument(0), function.getArgument(1),
      SmallVector<AffineMap>(2, builder.getDimIdentityMap()),
      utils::IteratorType::parallel,
      [](OpBuilder &body, Location loc, ValueRange elements) {
        linalg::YieldOp::create(body, loc, elements.front());
      });
  func::ReturnOp::create(builder, loc);
  return copy;
}

/// Spells out all of `kernel` that its code depends on. MLIR's printer would
/// leave out the constants and captures that are defined outside it.
static std::string describe(linalg::GenericOp kernel) {
  std::string text;
  llvm::raw_string_ostream os(text);
  DenseMap<Value, unsigned> numbers;
  auto declare = [&](ValueRange values) {
    for (Value value : values) {
      numbers.try_emplace(value, numbers.size());
      os << value.getType() << ',';
    }
    os << ';';
  };
  // Not all properties are attributes, so `getAttrDictionary` would miss some.
  auto printOp = [&](Operation *op) {
    os << op->getName() << op->getPropertiesAsAttribute()
       << op->getRawDictionaryAttrs();
  };
  os << kernel.getInputs().size() << kernel->getDiscardableAttrDictionary();
  declare(kernel.getBody()->getArguments());
  declare(KernelInterface(kernel).captures);
  for (Operation &op : *kernel.getBody()) {
    printOp(&op);
    for (Value operand : op.getOperands()) {
      if (auto number = numbers.find(operand); number != numbers.end())
        os << '%' << number->second;
      else
        printOp(operand.getDefiningOp());
      os << ':' << operand.getType() << ',';
    }
    declare(op.getResults());
  }
  return text;
}

std::shared_ptr<const Variant> Kernel::lookUp(size_t hash,
                                              const Backend &backend,
                                              const layout::Plan &plan) const {
  auto lock = lockTables();
  for (const auto &[_, variant] : llvm::make_range(variants.equal_range(hash)))
    if (variant->backend == &backend && variant->plan == plan)
      return variant;
  return nullptr;
}

void Kernel::remember(size_t hash, std::shared_ptr<const Variant> variant) {
  decltype(variants)::node_type evicted; // Unloaded once the lock is released.
  auto lock = lockTables();
  if (history.size() == kMaxVariants) {
    evicted = variants.extract(history.front());
    history.pop_front();
  }
  variants.emplace(hash, std::move(variant));
  history.push_back(hash);
}

Expected<std::string> Kernel::compile(Backend &backend,
                                      const layout::Plan &plan) {
  DiskCacheEntry entry({describe(op), llvm::to_string(plan), backend.identity});
  if (std::optional<std::string> cached = entry.read()) {
    ++getCounters().diskCacheHits;
    return std::move(*cached);
  }

  Expected<LoweredKernel> lowered =
      lowerKernel(compiler, op, plan, backend.target);
  if (!lowered)
    return lowered.takeError();
  Expected<std::string> image =
      backend.compile(*lowered->module, *lowered->machine);
  if (!image)
    return image.takeError();
  std::string contents;
  lowered->launcher.encode(contents);
  contents += *image;
  entry.write(contents);
  ++getCounters().kernelsCompiled;
  return contents;
}

Expected<std::shared_ptr<const Variant>>
Kernel::getVariant(Backend &backend, const layout::Plan &plan,
                   ArrayRef<HostCode::Change> movable) {
  size_t hash = hash_value(plan);
  if (auto variant = lookUp(hash, backend, plan))
    return variant;

  Compiler::Job job(compiler);
  // Another thread may have compiled it while this one waited.
  if (auto variant = lookUp(hash, backend, plan))
    return variant;
  Expected<std::string> contents = compile(backend, plan);
  if (!contents)
    return contents.takeError();
  StringRef rest = *contents;
  auto variant = std::make_shared<Variant>(
      Variant{&backend, plan, HostCode::decode(rest)});
  variant->relauncher = variant->launcher.slice(movable);
  if (Error error = backend.load(rest).moveInto(variant->executable))
    return error;
  remember(hash, variant);
  return variant;
}

Expected<std::string> Kernel::emit(Backend &backend, const layout::Plan &plan) {
  Compiler::Job job(compiler);
  Expected<LoweredKernel> lowered =
      lowerKernel(compiler, op, plan, backend.target);
  if (!lowered)
    return lowered.takeError();
  return emitCode(*lowered->module, *lowered->machine,
                  llvm::CodeGenFileType::AssemblyFile);
}

} // namespace elemops

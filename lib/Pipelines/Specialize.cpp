//===- Specialize.cpp - One kernel, for one plan --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Pipelines/Specialize.h"

#include "ElemOps/Analysis/KernelInterface.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"
#include "ElemOps/Dialect/Kernel/Transforms/PlannedKernel.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::elemops;
using ::elemops::layout::Access;
using ::elemops::layout::Plan;

/// The type that states what `plan` knows about an operand's layout.
static MemRefType getPlannedType(Type element, const Plan &plan,
                                 const Access &access) {
  SmallVector<int64_t> shape(plan.rank, ShapedType::kDynamic), strides = shape;
  if (plan.fields > 1)
    shape.back() = plan.fields;
  if (access.kind == Access::Window)
    strides[plan.laneAxis()] = access.step;
  else if (access.kind == Access::Staged)
    strides[plan.tileAxis()] = access.step;
  else if (access.kind == Access::Splat)
    strides[plan.laneAxis()] = 0;
  else if (access.kind == Access::Uniform)
    std::fill_n(strides.begin(), plan.laneAxis() + 1, 0);
  return MemRefType::get(shape, element,
                         StridedLayoutAttr::get(element.getContext(),
                                                ShapedType::kDynamic, strides));
}

OwningOpRef<ModuleOp> mlir::elemops::specializeKernel(linalg::GenericOp kernel,
                                                      const Plan &plan) {
  kernel.getContext()->loadDialect<kernel::KernelDialect>();
  OwningOpRef<ModuleOp> module = ModuleOp::create(kernel.getLoc());
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(kernel.getLoc(), module->getBody());
  auto launcher = func::FuncOp::create(builder, kLauncherName,
                                       builder.getFunctionType({}, {}));
  Block *entry = launcher.addEntryBlock();
  auto addArguments = [&](Type type, int64_t count = 1) {
    kernel::PlannedOperand added;
    for (int64_t i = 0; i < count; ++i)
      added.push_back(entry->addArgument(type, kernel.getLoc()));
    return added;
  };

  SmallVector<kernel::PlannedOperand> operands;
  for (auto [index, operand] : llvm::enumerate(kernel.getOperands())) {
    Type element = getElementTypeOrSelf(operand);
    const Access &access = plan.accesses[index * plan.fields];
    operands.push_back(
        access.kind == Access::Immediate
            ? addArguments(builder.getI64Type(),
                           storageBytes(element) > 8 ? 2 : 1)
            : addArguments(getPlannedType(element, plan, access)));
  }
  KernelInterface interface(kernel);
  for (size_t i = 0; i < interface.indexedAxes.size(); ++i)
    operands.push_back(addArguments(builder.getIndexType(), 1 + plan.rank));
  kernel::PlannedOperand boxNumbers =
      addArguments(builder.getI64Type(), int64_t(plan.countBoxNumbers()));
  IRMapping captures;
  for (Value capture : interface.captures)
    captures.map(capture, addArguments(capture.getType()).front());
  launcher.setType(builder.getFunctionType(entry->getArgumentTypes(), {}));

  builder.setInsertionPointToEnd(entry);
  kernel::buildPlannedKernel(builder, kernel, plan, operands, boxNumbers,
                             captures);
  func::ReturnOp::create(builder);
  return module;
}

//===- Attributes.td - ElemOps attributes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_ATTRIBUTES_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_ATTRIBUTES_TD

include "ElemOps/Dialect/ElemOps/IR/Base.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def ElemOps_CmpPredicate : I64EnumAttr<"CmpPredicate", "comparison predicate", [
  I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>, I64EnumAttrCase<"lt", 2>,
  I64EnumAttrCase<"le", 3>, I64EnumAttrCase<"gt", 4>, I64EnumAttrCase<"ge", 5>
]> {
  let cppNamespace = "::mlir::elemops";
}

def ElemOps_SubscriptsAttr : AttrDef<ElemOps_Dialect, "Subscripts"> {
  let mnemonic = "subscripts";
  let summary = "a list of NumPy's basic subscripts";
  let parameters = (ins ArrayRefParameter<"::mlir::elemops::Subscript">:$value);
  let returnType = "::llvm::ArrayRef<::mlir::elemops::Subscript>";
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall =
      "::mlir::elemops::SubscriptsAttr::get($_builder.getContext(), $0)";
  let hasCustomAssemblyFormat = 1;
}

def ElemOps_DenseAttr : ElementsAttrBase<
    CPred<"::llvm::isa<::mlir::DenseIntOrFPElementsAttr>($_self)">,
    "dense integer or float elements"> {
  let storageType = "::mlir::DenseElementsAttr";
  let returnType = "::mlir::DenseElementsAttr";
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_ATTRIBUTES_TD

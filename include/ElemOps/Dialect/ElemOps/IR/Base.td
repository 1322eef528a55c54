//===- Base.td - ElemOps dialect, types and op classes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_BASE_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_BASE_TD

include "ElemOps/Dialect/ElemOps/IR/Interfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ElemOps_Dialect : Dialect {
  let name = "elemops";
  let cppNamespace = "::mlir::elemops";
  let summary = "Total elementwise operations on tensors";
  let description = [{
    Every op is total: no element value traps or gives poison. Signless integers
    are signed, so `i8` and `si8` match wherever types are compared, and `i1` is
    a Boolean. Operands are ranked tensors of rank 16 at most, whose shapes
    broadcast by NumPy's rule. A result type may be more or less static than the
    inferred one; what the types leave open is checked at run time.

    In the syntax below, `custom<Signature>` is a functional type or, if every
    tensor has the same type, that type alone.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::tensor::TensorDialect"];
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

def ElemOps_Integer : Type<CPred<"::mlir::elemops::isInteger($_self)">,
                           "8/16/32/64/128-bit integer">;
def ElemOps_Float : Type<CPred<"::mlir::elemops::isFloat($_self)">,
                         "f16, bf16, f32 or f64">;
def ElemOps_Element : Type<CPred<"::mlir::elemops::isElementType($_self)">,
                           "Boolean, 8/16/32/64/128-bit integer or float">;

def ElemOps_WithinMaxRank : CPred<[{
  ::llvm::cast<::mlir::ShapedType>($_self).getRank() <= ::mlir::elemops::kMaxRank
}]>;

class ElemOps_TensorOf<list<Type> elements> : RankedTensorOf<elements,
    [ElemOps_WithinMaxRank], "tensor (rank 0 to 16)">;

def ElemOps_Tensor : ElemOps_TensorOf<[ElemOps_Element]>;
def ElemOps_BoolTensor : ElemOps_TensorOf<[I1]>;
def ElemOps_IntegerTensor : ElemOps_TensorOf<[ElemOps_Integer]>;
def ElemOps_BitsTensor : ElemOps_TensorOf<[I1, ElemOps_Integer]>;
def ElemOps_NumberTensor : ElemOps_TensorOf<[ElemOps_Integer, ElemOps_Float]>;

def ElemOps_MemRef : ShapedContainerType<[ElemOps_Element],
    And<[IsMemRefTypePred, HasStridesPred, ElemOps_WithinMaxRank]>,
    "strided memref (rank 0 to 16)", "::mlir::MemRefType">;

//===----------------------------------------------------------------------===//
// Op classes
//===----------------------------------------------------------------------===//

class ElemOps_Op<string mnemonic, list<Trait> traits = []>
    : Op<ElemOps_Dialect, mnemonic, traits>;

// Infers result types, and accepts any that are compatible with them.
def ElemOps_InferType : InferTypeOpAdaptorBase<[{
  static bool isCompatibleReturnTypes(::mlir::TypeRange lhs,
                                      ::mlir::TypeRange rhs) {
    return ::mlir::elemops::areCompatibleTypes(lhs, rhs);
  }
}]>;

// An op that computes tensors from tensors.
class ElemOps_TensorOp<string mnemonic, list<Trait> traits = []>
    : ElemOps_Op<mnemonic, [
        NoMemoryEffect,
        DeclareOpInterfaceMethods<TensorOpInterface>,
        DeclareOpInterfaceMethods<ConditionallySpeculatable>,
        DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>,
        DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                                  ["reifyResultShapes"]>] # traits> {
  code tensorOpDefinition = [{
    ::mlir::Speculation::Speculatability $cppClass::getSpeculatability() {
      return mayFailShapeCheck() ? ::mlir::Speculation::NotSpeculatable
                                 : ::mlir::Speculation::Speculatable;
    }
    ::llvm::LogicalResult $cppClass::reifyResultShapes(
        ::mlir::OpBuilder &builder, ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return detail::reifyResultShapes(*this, builder, shapes);
    }
    void $cppClass::inferResultRanges(
        ::llvm::ArrayRef<::mlir::ConstantIntRanges> operands,
        ::mlir::SetIntRangeFn setResultRange) {
      detail::inferResultRanges(*this, operands, setResultRange);
    }
  }];
  let extraClassDefinition = tensorOpDefinition;
}

class ElemOps_ElementwiseOp<string mnemonic, list<Trait> traits = []>
    : ElemOps_TensorOp<mnemonic, [ElementwiseOpInterface] # traits> {
  code elementwiseDefinition = tensorOpDefinition # [{
    ::llvm::Expected<Shape> $cppClass::inferShape(::llvm::ArrayRef<Shape> shapes,
                                                  ::llvm::ArrayRef<int64_t>) {
      return broadcastShapes(shapes);
    }
  }];
  let extraClassDefinition = elementwiseDefinition;
}

// An elementwise op whose operands and results have one element type.
class ElemOps_UniformOp<string mnemonic, list<Trait> traits, int numResults = 1>
    : ElemOps_ElementwiseOp<mnemonic,
        [ElemOps_InferType, MatchingElementTypes] # traits> {
  let extraClassDefinition = elementwiseDefinition # [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *, std::optional<::mlir::Location> location,
        Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      ::mlir::ValueRange operands = adaptor.getOperands();
      return detail::inferResultTypes(location,
          broadcastShapes(getShapes(operands)),
          ::mlir::getElementTypeOrSelf(operands[0]), types, }] # numResults # [{);
    }
  }];
}

class ElemOps_UnaryOp<string mnemonic, Type type>
    : ElemOps_UniformOp<mnemonic, []> {
  let arguments = (ins type:$input);
  let results = (outs type:$result);
  let assemblyFormat = [{
    $input attr-dict `:` custom<Signature>("1", type($input), type($result))
  }];
}

class ElemOps_BinaryOp<string mnemonic, Type type, list<Trait> traits = []>
    : ElemOps_UniformOp<mnemonic, traits> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  string binaryFormat = [{
    $lhs `,` $rhs attr-dict `:`
    custom<Signature>("2", type($lhs), type($rhs), type($result))
  }];
  let assemblyFormat = binaryFormat;
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_BASE_TD

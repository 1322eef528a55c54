//===- ViewOps.td - Index arithmetic --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_VIEWOPS_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_VIEWOPS_TD

include "ElemOps/Dialect/ElemOps/IR/Attributes.td"

class ElemOps_ViewOp<string mnemonic>
    : ElemOps_TensorOp<mnemonic,
                       [ElemOps_InferType, MatchingElementTypes]> {
  let results = (outs ElemOps_Tensor:$result);
}

// `static_extents` has `ShapedType::kDynamic` where an operand gives the extent.
defvar ElemOps_ExtentsDeclaration = [{
  ::llvm::SmallVector<::mlir::OpFoldResult> getMixedExtents() {
    return ::mlir::getMixedValues(getStaticExtents(), getExtents(), getContext());
  }
}];

class ElemOps_ViewToExtentsOp<string mnemonic> : ElemOps_ViewOp<mnemonic> {
  let arguments = (ins ElemOps_Tensor:$input, Variadic<Index>:$extents,
                       DenseI64ArrayAttr:$static_extents);
  let assemblyFormat = [{
    $input `to` custom<DynamicIndexList>($extents, $static_extents) attr-dict
    `:` custom<Signature>("1", type($input), type($result))
  }];
  let builders = [
    OpBuilder<(ins "::mlir::Value":$input,
                   "::llvm::ArrayRef<::mlir::OpFoldResult>":$extents), [{
      auto [fixed, dynamic] = ::mlir::decomposeMixedValues(extents);
      build($_builder, $_state, input, dynamic, fixed);
    }]>
  ];
  let extraClassDeclaration = ElemOps_ExtentsDeclaration;
}

def ElemOps_IotaOp : ElemOps_TensorOp<"iota"> {
  let summary = "Each element's index along one axis";
  let description = [{
    One plane of NumPy's `indices`, or `arange` at rank 1. The index is
    converted to the element type as by `cast`, so it wraps. A negative extent
    is an error.

    ```mlir
    %columns = elemops.iota [4, %n] axis 1 : tensor<4x?xi32>
    ```
  }];
  let arguments = (ins Variadic<Index>:$extents,
                       DenseI64ArrayAttr:$static_extents, I64Attr:$axis);
  let results = (outs ElemOps_Tensor:$result);
  let assemblyFormat = [{
    custom<DynamicIndexList>($extents, $static_extents) `axis` $axis attr-dict
    `:` custom<Signature>("0", type($result))
  }];
  let extraClassDeclaration = ElemOps_ExtentsDeclaration;
}

def ElemOps_BroadcastOp : ElemOps_ViewToExtentsOp<"broadcast"> {
  let summary = "Repetition along new and unit axes";
  let description = [{
    NumPy's `broadcast_to`. Axes are matched from the last, and each of the
    input's extents must be 1 or the extent asked for.

    ```mlir
    %r = elemops.broadcast %a to [%n, 4] : (tensor<4xi8>) -> tensor<?x4xi8>
    ```
  }];
}

def ElemOps_ReshapeOp : ElemOps_ViewToExtentsOp<"reshape"> {
  let summary = "The same elements in another shape";
  let description = [{
    NumPy's `reshape` in row-major order. One static extent may be -1, and then
    takes what the others leave; their product must not be 0. An extent given at
    run time must not be negative.

    ```mlir
    %r = elemops.reshape %a to [%n, -1, 3] : (tensor<?xi8>) -> tensor<?x?x3xi8>
    ```
  }];
}

def ElemOps_PermuteOp : ElemOps_ViewOp<"permute"> {
  let summary = "Reordered axes";
  let description = [{
    NumPy's `transpose`: axis `i` of the result is axis `permutation[i]` of the
    input.

    ```mlir
    %r = elemops.permute %a [2, 0, 1] : (tensor<?x?x3xi8>) -> tensor<3x?x?xi8>
    ```
  }];
  let arguments = (ins ElemOps_Tensor:$input, DenseI64ArrayAttr:$permutation);
  let assemblyFormat = [{
    $input $permutation attr-dict `:`
    custom<Signature>("1", type($input), type($result))
  }];
}

def ElemOps_SliceOp : ElemOps_ViewOp<"slice"> {
  let summary = "Basic indexing";
  let description = [{
    NumPy's basic indexing, with one range or integer for each of the input's
    axes.

    A range `start:stop:step` may leave out any part. Negative bounds count from
    the end, bounds beyond the axis are clamped, and the step may be negative
    but not 0. An integer picks one position and drops the axis; it counts from
    the end if negative, and is an error outside the axis. `newaxis` inserts an
    axis of extent 1.

    ```mlir
    %r = elemops.slice %a[1:, newaxis, ::-2, -1]
        : (tensor<?x5x?xi8>) -> tensor<?x1x3xi8>
    ```
  }];
  let arguments = (ins ElemOps_Tensor:$input, ElemOps_SubscriptsAttr:$subscripts);
  let assemblyFormat = [{
    $input `` $subscripts attr-dict `:`
    custom<Signature>("1", type($input), type($result))
  }];
}

def ElemOps_StackOp : ElemOps_ViewOp<"stack"> {
  let summary = "Tensors joined along a new axis";
  let description = [{
    NumPy's `stack`. The inputs must have one shape; they do not broadcast.
    `axis` is the new axis' place in the result, from 0 to the inputs' rank.

    ```mlir
    %r = elemops.stack %low, %high axis 1
        : (tensor<?xi8>, tensor<?xi8>) -> tensor<?x2xi8>
    ```
  }];
  let arguments = (ins Variadic<ElemOps_Tensor>:$inputs, I64Attr:$axis);
  let assemblyFormat = [{
    $inputs `axis` $axis attr-dict `:` functional-type($inputs, $result)
  }];
}

def ElemOps_CheckShapeOp : ElemOps_Op<"check_shape"> {
  let summary = "A use of a tensor's shape, and not of its elements";
  let description = [{
    Computes nothing, but the ops behind `input` still check their shapes at run
    time. The lowering pipelines add it where a result is unused.

    ```mlir
    elemops.check_shape %x : tensor<?xi64>
    ```
  }];
  let arguments = (ins ElemOps_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_VIEWOPS_TD

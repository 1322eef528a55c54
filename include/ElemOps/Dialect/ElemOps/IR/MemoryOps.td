//===- MemoryOps.td - Memory and tuples -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_MEMORYOPS_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_MEMORYOPS_TD

include "ElemOps/Dialect/ElemOps/IR/Base.td"

def ElemOps_LoadOp : ElemOps_Op<"load", [ElemOps_InferType,
    MatchingElementTypes,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                              ["reifyResultShapes"]>]> {
  let summary = "A memref's contents as a tensor";
  let description = [{
    The result is a value: it holds earlier stores to the same memref, and no
    later store changes it.

    ```mlir
    %x = elemops.load %m : memref<?xi64, strided<[2], offset: ?>>
    ```
  }];
  let arguments = (ins Arg<ElemOps_MemRef, "", [MemRead]>:$memref);
  let results = (outs ElemOps_Tensor:$result);
  let assemblyFormat = [{
    $memref attr-dict `:` custom<LoadTypes>(type($memref), type($result))
  }];
  let hasVerifier = 1;
}

def ElemOps_StoreOp : ElemOps_Op<"store", [MatchingElementTypes]> {
  let summary = "A tensor written to a memref";
  let description = [{
    Writes every element of the memref; the value must broadcast to its shape.
    The last store wins.

    ```mlir
    elemops.store %x, %m : tensor<i64>, memref<?xi64>
    ```
  }];
  let arguments = (ins ElemOps_Tensor:$value,
                       Arg<ElemOps_MemRef, "", [MemWrite]>:$memref);
  let assemblyFormat = [{
    $value `,` $memref attr-dict `:`
    custom<StoreTypes>(type($value), type($memref))
  }];
  let hasVerifier = 1;
}

def ElemOps_Zippable : AnyTypeOf<[ElemOps_Tensor, ElemOps_MemRef, AnyTuple]>;

def ElemOps_ZipOp : ElemOps_Op<"zip",
    [Pure, InferTypeOpAdaptorWithIsCompatible]> {
  let summary = "Several values as one tuple";
  let description = [{
    Takes tensors, memrefs and other tuples, of any shapes. `--elemops-unzip`
    removes it, so it costs nothing.

    ```mlir
    %pair = elemops.zip %a, %m
        : (tensor<?xi8>, memref<?xf32>) -> tuple<tensor<?xi8>, memref<?xf32>>
    ```
  }];
  let arguments = (ins Variadic<ElemOps_Zippable>:$inputs);
  let results = (outs AnyTuple:$result);
  let assemblyFormat = "$inputs attr-dict `:` functional-type($inputs, $result)";
  let hasFolder = 1;
}

def ElemOps_UnzipOp : ElemOps_Op<"unzip", [Pure, ElemOps_InferType]> {
  let summary = "A tuple's members";
  let description = [{
    The inverse of `zip`.

    ```mlir
    %a, %m = elemops.unzip %pair
        : (tuple<tensor<?xi8>, memref<?xf32>>) -> (tensor<?xi8>, memref<?xf32>)
    ```
  }];
  let arguments = (ins AnyTuple:$input);
  let results = (outs Variadic<ElemOps_Zippable>:$outputs);
  let assemblyFormat = "$input attr-dict `:` functional-type($input, $outputs)";
  let hasFolder = 1;
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_MEMORYOPS_TD

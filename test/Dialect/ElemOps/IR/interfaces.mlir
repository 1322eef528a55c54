// RUN: elemops-opt %s --loop-invariant-code-motion | FileCheck %s --check-prefix=LICM
// RUN: elemops-opt %s --cse | FileCheck %s --check-prefix=CSE
// RUN: elemops-opt %s --inline | FileCheck %s --check-prefix=INLINE

!v = tensor<?xi8>

// Division cannot trap, but shapes may fail to broadcast.
// LICM-LABEL: @speculation
// LICM-NEXT: elemops.floordiv
// LICM-NEXT: elemops.slice %arg0[1:]
// LICM-NEXT: scf.for
// LICM-NEXT: elemops.xor
// LICM-NEXT: elemops.slice %arg0[1]
// LICM-NEXT: elemops.not
// LICM-NEXT: elemops.bitcast
// LICM-NEXT: elemops.load
func.func @speculation(%x: !v, %y: !v, %s: tensor<i8>, %m: memref<i8>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = elemops.xor %x, %y : !v
    %1 = elemops.floordiv %x, %s : (!v, tensor<i8>) -> !v
    %2 = elemops.slice %x[1] : (!v) -> tensor<i8>
    %3 = elemops.slice %x[1:] : !v
    %4 = elemops.not %x : (!v) -> tensor<4xi8>
    %5 = elemops.bitcast %x : (!v) -> tensor<?xi16>
    %6 = elemops.load %m : memref<i8>
  }
  return
}

// CSE-LABEL: @effects
// CSE-NEXT: %[[OLD:.+]] = elemops.load
// CSE-NEXT: elemops.store
// CSE-NEXT: %[[NEW:.+]] = elemops.load
// CSE-NEXT: return %[[OLD]], %[[OLD]], %[[NEW]]
func.func @effects(%m: memref<?xi8>, %x: !v) -> (!v, !v, !v) {
  %0 = elemops.load %m : memref<?xi8>
  %1 = elemops.load %m : memref<?xi8>
  elemops.store %x, %m : !v, memref<?xi8>
  %2 = elemops.load %m : memref<?xi8>
  return %0, %1, %2 : !v, !v, !v
}

// INLINE-LABEL: @caller
// INLINE-NEXT: elemops.clz %arg0
func.func @caller(%x: !v) -> !v {
  %0 = call @callee(%x) : (!v) -> !v
  return %0 : !v
}

func.func private @callee(%x: !v) -> !v {
  %0 = elemops.clz %x : !v
  return %0 : !v
}

// ElemOps ops among loops, calls and another dialect's stores give the same
// results through ElemOps' own pipeline and through upstream's.

// DEFINE: %{run} = mlir-runner --entry-point-result=void \
// DEFINE:   --shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | FileCheck %s
// RUN: elemops-opt %s --elemops-lower-to-llvm | %{run}
// RUN: elemops-opt %s --convert-elemops-to-linalg | mlir-opt \
// RUN:   --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops" \
// RUN:   --convert-linalg-to-loops --convert-scf-to-cf --convert-to-llvm \
// RUN:   --reconcile-unrealized-casts | %{run}

func.func private @printMemrefI32(tensor<*xi32>)

func.func private @print(%a: tensor<?xui8>) {
  %0 = elemops.cast %a : (tensor<?xui8>) -> tensor<?xi32>
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%1) : (tensor<*xi32>) -> ()
  return
}

func.func private @double(%a: tensor<?xui8>, %times: index) -> tensor<?xui8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %times step %c1 iter_args(%x = %a) -> tensor<?xui8> {
    %1 = elemops.add %x, %x : tensor<?xui8>
    scf.yield %1 : tensor<?xui8>
  }
  return %0 : tensor<?xui8>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?xui8>
  %values = elemops.constant dense<[1, 20, 200]> : tensor<3xui8>
  elemops.store %values, %m : tensor<3xui8>, memref<?xui8>
  %before = elemops.load %m : memref<?xui8>
  %first = tensor.extract %before[%c0] : tensor<?xui8>
  %c2 = arith.constant 2 : index
  memref.store %first, %m[%c2] : memref<?xui8>
  %after = elemops.load %m : memref<?xui8>
  memref.dealloc %m : memref<?xui8>

  // CHECK: [8, 160, 64]
  %0 = call @double(%before, %c3) : (tensor<?xui8>, index) -> tensor<?xui8>
  call @print(%0) : (tensor<?xui8>) -> ()
  // CHECK: [1, 20, 1]
  %1 = call @double(%after, %c0) : (tensor<?xui8>, index) -> tensor<?xui8>
  call @print(%1) : (tensor<?xui8>) -> ()
  return
}

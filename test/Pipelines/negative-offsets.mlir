// DEFINE: %{run} = mlir-runner %t --entry-point-result=void --shared-libs=%mlir_c_runner_utils -e
// RUN: elemops-opt %s --elemops-lower-to-llvm -o %t
// RUN: %{run} in_place | FileCheck %s
// RUN: not --crash %{run} overlapping
// RUN: elemops-opt %s --elemops-lower-to-kernels | FileCheck %s --check-prefix=ASSERT
// RUN: elemops-opt %s --elemops-lower-to-nvvm --canonicalize -o /dev/null

// A caller may point at the first element of a reversed array, so that the
// others lie before the base pointer.
!reversed = memref<4xi32, strided<[-1]>>

func.func @invert(%a: !reversed) {
  %x = elemops.load %a : !reversed
  %r = elemops.not %x : tensor<4xi32>
  elemops.store %r, %a : tensor<4xi32>, !reversed
  return
}

func.func @read(%a: !reversed) -> tensor<4xi32> {
  %x = elemops.load %a : !reversed
  %r = elemops.not %x : tensor<4xi32>
  return %r : tensor<4xi32>
}

// No copy of such an input can have its type.
// ASSERT-LABEL: func.func @copy
// ASSERT: cf.assert {{.*}} elements before its base pointer
func.func @copy(%a: !reversed, %b: memref<4xi32>) {
  %x = elemops.load %a : !reversed
  elemops.store %x, %b : tensor<4xi32>, memref<4xi32>
  return
}

func.func @empty(%a: memref<0xi32, strided<[2]>>, %b: memref<0xi32, strided<[-1]>>) {
  %x = elemops.load %a : memref<0xi32, strided<[2]>>
  elemops.store %x, %b : tensor<0xi32>, memref<0xi32, strided<[-1]>>
  return
}

func.func @in_place() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<32xi8>
  %all = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %value = arith.index_cast %i : index to i32
    memref.store %value, %all[%i] : memref<8xi32>
  }
  %sixth = memref.view %bytes[%c20][] : memref<32xi8> to memref<1xi32>
  %a = memref.reinterpret_cast %sixth to offset: [0], sizes: [4], strides: [-1] : memref<1xi32> to !reversed
  call @invert(%a) : (!reversed) -> ()
  // CHECK: 0, 1, -3, -4, -5, -6, 6, 7,
  scf.for %i = %c0 to %c8 step %c1 {
    %value = memref.load %all[%i] : memref<8xi32>
    vector.print %value : i32 punctuation <comma>
  }
  memref.dealloc %bytes : memref<32xi8>
  return
}

func.func @overlapping() {
  %c12 = arith.constant 12 : index
  %bytes = memref.alloc() : memref<32xi8>
  %b = memref.view %bytes[%c12][] : memref<32xi8> to memref<4xi32>
  %a = memref.reinterpret_cast %b to offset: [0], sizes: [4], strides: [-1] : memref<4xi32> to !reversed
  call @copy(%a, %b) : (!reversed, memref<4xi32>) -> ()
  memref.dealloc %bytes : memref<32xi8>
  return
}

// RUN: elemops-opt %s --elemops-lower-to-llvm \
// RUN:   | mlir-runner --entry-point-result=void --shared-libs=%mlir_runner_utils,%mlir_c_runner_utils \
// RUN:   | FileCheck %s

!array = memref<4xi32, strided<[?], offset: ?>>

// An argument reads as it was at the call in every iteration, also when it
// arrives through a choice and a block argument.
func.func @repeat(%a: !array, %other: !array, %out: !array, %count: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = arith.cmpi ugt, %count, %c0 : index
  %chosen = arith.select %any, %a, %other : !array
  cf.br ^loop(%c0, %chosen : index, !array)
^loop(%i: index, %source: !array):
  %x = elemops.load %source : !array
  %r = elemops.not %x : tensor<4xi32>
  elemops.store %r, %out : tensor<4xi32>, !array
  %next = arith.addi %i, %c1 : index
  %again = arith.cmpi ult, %next, %count : index
  cf.cond_br %again, ^loop(%next, %source : index, !array), ^done
^done:
  return
}

memref.global "private" @data : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @printMemrefI32(memref<*xi32>)

// CHECK: [-5, -4, -3, -2]
func.func @main() {
  %data = memref.get_global @data : memref<4xi32>
  %reversed = memref.reinterpret_cast %data to offset: [3], sizes: [4], strides: [-1]
      : memref<4xi32> to memref<4xi32, strided<[-1], offset: 3>>
  %a = memref.cast %data : memref<4xi32> to !array
  %out = memref.cast %reversed : memref<4xi32, strided<[-1], offset: 3>> to !array
  %twice = arith.constant 2 : index
  call @repeat(%a, %a, %out, %twice) : (!array, !array, !array, index) -> ()
  %unranked = memref.cast %data : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
  return
}

// DEFINE: %{run} = mlir-runner %t --entry-point-result=void \
// DEFINE:   --shared-libs=%mlir_runner_utils,%mlir_c_runner_utils -e
// RUN: elemops-opt %s --elemops-lower-to-llvm -o %t
// RUN: %{run} valid | FileCheck %s
// RUN: not --crash %{run} outputs_overlap
// RUN: not --crash %{run} output_overlaps_itself

!view = memref<?x?xi32, strided<[?, ?], offset: ?>>

func.func private @printMemrefI32(memref<*xi32>)

func.func private @copy(%from: !view, %to: !view) {
  %0 = elemops.load %from : !view
  elemops.store %0, %to : tensor<?x?xi32>, !view
  return
}

func.func private @swap(%a: !view, %b: !view) {
  %x = elemops.load %a : !view
  %y = elemops.load %b : !view
  elemops.store %y, %a : tensor<?x?xi32>, !view
  elemops.store %x, %b : tensor<?x?xi32>, !view
  return
}

// Two rows of 0 to 7, viewed with the given columns.
func.func private @columns(%m: memref<8xi32>, %first: index, %count: index,
                           %step: index) -> !view {
  %0 = memref.reinterpret_cast %m to offset: [%first], sizes: [2, %count],
      strides: [4, %step]
      : memref<8xi32> to memref<2x?xi32, strided<[4, ?], offset: ?>>
  %1 = memref.cast %0 : memref<2x?xi32, strided<[4, ?], offset: ?>> to !view
  return %1 : !view
}

// Applies `update` to two views with `count` columns, and prints the buffer.
func.func private @try(%update: (!view, !view) -> (), %count: index,
                       %firstA: index, %stepA: index, %firstB: index,
                       %stepB: index) {
  %m = memref.alloca() : memref<8xi32>
  %0 = elemops.iota [8] axis 0 : tensor<8xi32>
  elemops.store %0, %m : tensor<8xi32>, memref<8xi32>
  %a = call @columns(%m, %firstA, %count, %stepA)
      : (memref<8xi32>, index, index, index) -> !view
  %b = call @columns(%m, %firstB, %count, %stepB)
      : (memref<8xi32>, index, index, index) -> !view
  call_indirect %update(%a, %b) : (!view, !view) -> ()
  %unranked = memref.cast %m : memref<8xi32> to memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
  return
}

!update = (!view, !view) -> ()

func.func @valid() {
  %back = arith.constant -1 : index
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index
  %4 = arith.constant 4 : index
  %copy = constant @copy : !update
  %swap = constant @swap : !update
  // Shifted. CHECK: [0, 0, 1, 2, 4, 4, 5, 6]
  call @try(%copy, %3, %0, %1, %1, %1) : (!update, index, index, index, index, index) -> ()
  // Reversed. CHECK: [3, 2, 1, 0, 7, 6, 5, 4]
  call @try(%copy, %4, %3, %back, %0, %1) : (!update, index, index, index, index, index) -> ()
  // Halves. CHECK: [2, 3, 0, 1, 6, 7, 4, 5]
  call @try(%swap, %2, %0, %1, %2, %1) : (!update, index, index, index, index, index) -> ()
  // Odd and even. CHECK: [1, 0, 3, 2, 5, 4, 7, 6]
  call @try(%swap, %2, %1, %2, %0, %2) : (!update, index, index, index, index, index) -> ()
  // Empty. CHECK: [0, 1, 2, 3, 4, 5, 6, 7]
  call @try(%swap, %0, %0, %0, %0, %0) : (!update, index, index, index, index, index) -> ()
  return
}

func.func @outputs_overlap() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %swap = constant @swap : !update
  call @try(%swap, %2, %0, %1, %1, %1) : (!update, index, index, index, index, index) -> ()
  return
}

func.func @output_overlaps_itself() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %copy = constant @copy : !update
  call @try(%copy, %2, %0, %1, %2, %0) : (!update, index, index, index, index, index) -> ()
  return
}

// RUN: elemops-opt %s --elemops-forward-stores | FileCheck %s

!t = tensor<4xi8>
!m = memref<4xi8>

// CHECK-LABEL: @stores_sink
// CHECK-NEXT: %[[A:.+]] = elemops.load %arg0
// CHECK-NEXT: %[[B:.+]] = elemops.load %arg1
// CHECK-NEXT: elemops.store %[[A]], %arg2
// CHECK-NEXT: elemops.store %[[B]], %arg0
// CHECK-NEXT: return
func.func @stores_sink(%a: !m, %b: !m, %c: !m) {
  %x = elemops.load %a : !m
  elemops.store %x, %c : !t, !m
  %y = elemops.load %b : !m
  elemops.store %y, %a : !t, !m
  return
}

// CHECK-LABEL: @last_store_wins
// CHECK-NOT: elemops.store
// CHECK: %[[N:.+]] = elemops.not %arg1
// CHECK-NEXT: elemops.store %[[N]], %arg0
// CHECK-NEXT: return %[[N]]
func.func @last_store_wins(%m: !m, %x: !t) -> !t {
  elemops.store %x, %m : !t, !m
  %0 = elemops.load %m : !m
  %1 = elemops.not %0 : !t
  elemops.store %1, %m : !t, !m
  %2 = elemops.load %m : !m
  return %2 : !t
}

// CHECK-LABEL: @forwarded_value_broadcasts
// CHECK: %[[N:.+]] = memref.dim %arg0
// CHECK: %[[B:.+]] = elemops.broadcast %arg1 to [%[[N]], 3]
// CHECK: return %[[B]]
func.func @forwarded_value_broadcasts(%m: memref<?x3xi8>, %x: tensor<i8>) -> tensor<?x3xi8> {
  elemops.store %x, %m : tensor<i8>, memref<?x3xi8>
  %0 = elemops.load %m : memref<?x3xi8>
  return %0 : tensor<?x3xi8>
}

// CHECK-LABEL: @dead_store_keeps_its_check
// CHECK: tensor.dim %arg1
// CHECK: cf.assert {{.*}} does not broadcast
// CHECK-NEXT: elemops.store %arg2, %arg0
// CHECK-NEXT: return
func.func @dead_store_keeps_its_check(%m: !m, %x: tensor<?xi8>, %y: !t) {
  elemops.store %x, %m : tensor<?xi8>, !m
  elemops.store %y, %m : !t, !m
  return
}

func.func private @opaque()

// CHECK-LABEL: @foreign_effects
// CHECK-NEXT: elemops.store
// CHECK-NEXT: call @opaque
// CHECK-NEXT: elemops.load
// CHECK-NEXT: elemops.store
// CHECK-NEXT: memref.load
// CHECK-NEXT: elemops.store
func.func @foreign_effects(%m: !m, %x: !t, %i: index) {
  elemops.store %x, %m : !t, !m
  call @opaque() : () -> ()
  %0 = elemops.load %m : !m
  elemops.store %x, %m : !t, !m
  %1 = memref.load %m[%i] : !m
  elemops.store %0, %m : !t, !m
  return
}

// CHECK-LABEL: @views_of_one_argument
// CHECK: elemops.store %arg1, %arg0
// CHECK-NEXT: elemops.store %arg2
// CHECK-NEXT: elemops.load %arg0
func.func @views_of_one_argument(%m: !m, %x: !t, %y: tensor<i8>) -> !t {
  %half = memref.subview %m[0] [2] [1] : !m to memref<2xi8, strided<[1]>>
  elemops.store %x, %m : !t, !m
  elemops.store %y, %half : tensor<i8>, memref<2xi8, strided<[1]>>
  %0 = elemops.load %m : !m
  return %0 : !t
}

// CHECK-LABEL: @unknown_memory
// CHECK: elemops.store
// CHECK-NEXT: elemops.load
func.func @unknown_memory(%a: !m, %b: !m, %c: i1, %x: !t) -> !t {
  %either = arith.select %c, %a, %b : !m
  elemops.store %x, %either : !t, !m
  %0 = elemops.load %a : !m
  return %0 : !t
}

// CHECK-LABEL: @in_a_loop
// CHECK-NEXT: elemops.store
// CHECK-NEXT: scf.for
// CHECK-NEXT: elemops.load
// CHECK-NEXT: elemops.not
// CHECK-NEXT: elemops.store
// CHECK-NEXT: }
func.func @in_a_loop(%m: !m, %x: !t, %n: index) {
  elemops.store %x, %m : !t, !m
  scf.for %i = %n to %n step %n {
    %0 = elemops.load %m : !m
    elemops.store %0, %m : !t, !m
    %1 = elemops.not %0 : !t
    elemops.store %1, %m : !t, !m
  }
  return
}

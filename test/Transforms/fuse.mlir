// RUN: elemops-opt %s --convert-elemops-to-linalg --elemops-fuse \
// RUN:   | FileCheck %s --implicit-check-not=linalg.generic \
// RUN:       --implicit-check-not=memref.alloc

// The sum is reached along two paths of broadcasts, and computed once.
// CHECK-LABEL: func @fan_out(
// CHECK:         memref.alloc
// CHECK:         linalg.generic
// CHECK-COUNT-3:   tensor.extract
// CHECK-NEXT:      %[[SUM:.+]] = arith.addi
// CHECK-NEXT:      %[[PRODUCT:.+]] = arith.muli %[[SUM]]
// CHECK-NEXT:      arith.xori %[[PRODUCT]], %[[SUM]]
func.func @fan_out(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %0 = elemops.add %a, %b : tensor<?xi32>
  %1 = elemops.mul %0, %c : tensor<?xi32>
  %2 = elemops.xor %1, %0 : tensor<?xi32>
  return %2 : tensor<?xi32>
}

// CHECK-LABEL: func @one_shape(
// CHECK:         %[[RESULT:.+]] = memref.alloc
// CHECK:         linalg.generic {{.+}} outs(%[[RESULT]], %arg1 :
func.func @one_shape(%a: tensor<4xi8>, %m: memref<4xi8>) -> tensor<4xi8> {
  %0 = elemops.not %a : tensor<4xi8>
  elemops.store %a, %m : tensor<4xi8>, memref<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func @two_shapes(
// CHECK-NOT:     scf.if
// CHECK:         linalg.generic {{.+}} outs(%arg1 :
// CHECK:         linalg.generic {{.+}} outs(%arg2 : {{.+}} {elemops.simultaneous}
func.func @two_shapes(%a: tensor<i8>, %m: memref<4xi8>, %n: memref<5xi8>) {
  elemops.store %a, %m : tensor<i8>, memref<4xi8>
  elemops.store %a, %n : tensor<i8>, memref<5xi8>
  return
}

// CHECK-LABEL: func @shapes_may_be_equal(
// CHECK:         scf.if
// CHECK:           linalg.generic {{.+}} outs(%arg0, %arg1 :
// CHECK:         } else {
// CHECK:           linalg.generic {{.+}} outs(%arg0 :
// CHECK:           linalg.generic {{.+}} outs(%arg1 :
func.func @shapes_may_be_equal(%a: memref<?xi64>, %b: memref<?xi64>) {
  %x = elemops.load %a : memref<?xi64>
  %y = elemops.load %b : memref<?xi64>
  elemops.store %y, %a : tensor<?xi64>, memref<?xi64>
  elemops.store %x, %b : tensor<?xi64>, memref<?xi64>
  return
}

// CHECK-LABEL: func @borrowed_results(
// CHECK-NOT:     dense
// CHECK-COUNT-2: memref.alloc
// CHECK:         linalg.generic
// CHECK:           %[[ELEMENT:.+]] = tensor.extract %arg0
// CHECK:           linalg.yield %[[ELEMENT]], %c7_i8
func.func @borrowed_results(%a: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = elemops.constant dense<7> : tensor<4xi8>
  return %a, %0 : tensor<4xi8>, tensor<4xi8>
}

// The load cannot be put off past another dialect's store.
// CHECK-LABEL: func @foreign_store(
// CHECK:         memref.alloc
// CHECK:         linalg.generic
// CHECK:           memref.load %arg0
// CHECK:         memref.store
// CHECK:         linalg.generic {{.+}} outs(%arg1 :
func.func @foreign_store(%m: memref<i8>, %n: memref<i8>, %x: i8) {
  %0 = elemops.load %m : memref<i8>
  memref.store %x, %m[] : memref<i8>
  elemops.store %0, %n : tensor<i8>, memref<i8>
  return
}

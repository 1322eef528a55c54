// RUN: elemops-opt %s --convert-elemops-to-linalg --elemops-fuse \
// RUN:   --elemops-bufferize --elemops-split-loops | FileCheck %s

// CHECK-LABEL: func @flatten(
// CHECK-NOT:     scf.if
// CHECK:         linalg.generic {{.+}} outs(%{{.+}} : memref<?x?x?xi8,
// CHECK-DAG:       %[[I:.+]] = linalg.index 0
// CHECK-DAG:       %[[J:.+]] = linalg.index 1
// CHECK-DAG:       %[[K:.+]] = linalg.index 2
// CHECK:           memref.load %arg0[%[[I]], %[[J]], %[[K]]]
func.func @flatten(%a: tensor<?x?x?xi8>) -> tensor<?xi8> {
  %0 = elemops.reshape %a to [-1] : (tensor<?x?x?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// The output's extent is a multiple of the row's unless a 1 is broadcast.
// CHECK-LABEL: func @flatten_into(
// CHECK:         scf.if
// CHECK:           linalg.generic {{.+}} outs(%{{.+}} : memref<?x?xi8,
// CHECK-NOT:         arith.divui
// CHECK:         } else {
// CHECK:           linalg.generic {{.+}} outs(%arg1 :
// CHECK:             arith.divui
func.func @flatten_into(%a: tensor<?x?xi8>, %m: memref<?xi8>) {
  %0 = elemops.reshape %a to [-1] : (tensor<?x?xi8>) -> tensor<?xi8>
  elemops.store %0, %m : tensor<?xi8>, memref<?xi8>
  return
}

// CHECK-LABEL: func @no_common_factor(
// CHECK-NOT:     scf.if
// CHECK:         linalg.generic {{.+}} outs(%{{.+}} : memref<3x5xi8>)
// CHECK:           arith.divui
func.func @no_common_factor(%a: tensor<5x3xi8>) -> tensor<3x5xi8> {
  %0 = elemops.reshape %a to [3, 5] : (tensor<5x3xi8>) -> tensor<3x5xi8>
  return %0 : tensor<3x5xi8>
}

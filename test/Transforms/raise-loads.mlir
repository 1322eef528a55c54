// RUN: elemops-opt %s --convert-elemops-to-linalg --elemops-fuse --elemops-bufferize \
// RUN:   --elemops-raise-loads --cse | FileCheck %s --implicit-check-not=memref.load

// CHECK-LABEL: func @static_view(
// CHECK:         %[[VIEW:.+]] = memref.reinterpret_cast %arg0
// CHECK-SAME:      to memref<2x4x3xi8, strided<[0, -6, 2], offset: 19>>
// CHECK:         linalg.generic {{.+}} ins(%[[VIEW]] :
func.func @static_view(%a: tensor<4x6xi8>) -> tensor<2x4x3xi8> {
  %0 = elemops.slice %a[::-1, 1::2] : (tensor<4x6xi8>) -> tensor<4x3xi8>
  %1 = elemops.broadcast %0 to [2, 4, 3] : (tensor<4x3xi8>) -> tensor<2x4x3xi8>
  return %1 : tensor<2x4x3xi8>
}

// CHECK-LABEL: func @stride_of_zero_if_one(
// CHECK:         %[[STRIDE:.+]] = arith.select %{{.+}}, %c0, %c1
// CHECK:         %[[VIEW:.+]] = memref.reinterpret_cast %arg0 {{.+}} strides: [%[[STRIDE]]]
// CHECK:         linalg.generic {{.+}} ins(%[[VIEW]], %arg1 :
func.func @stride_of_zero_if_one(%a: tensor<?xi8>, %b: tensor<8xi8>) -> tensor<8xi8> {
  %0 = elemops.add %a, %b : (tensor<?xi8>, tensor<8xi8>) -> tensor<8xi8>
  %1 = elemops.mul %0, %a : (tensor<8xi8>, tensor<?xi8>) -> tensor<8xi8>
  return %1 : tensor<8xi8>
}

// CHECK-LABEL: func @dense_reshape(
// CHECK-NOT:     scf.if
// CHECK:         memref.reinterpret_cast %arg0 {{.+}} strides: [3, 1]
func.func @dense_reshape(%a: tensor<?x?xi8>) -> tensor<?x3xi8> {
  %0 = elemops.reshape %a to [-1, 3] : (tensor<?x?xi8>) -> tensor<?x3xi8>
  return %0 : tensor<?x3xi8>
}

// CHECK-LABEL: func @strides_may_merge(
// CHECK:         scf.if
// CHECK:           linalg.generic {{.+}} ins(
// CHECK:         } else {
// CHECK:           %[[FLAT:.+]] = memref.reinterpret_cast %arg0 {{.+}} to memref<?xi8>
// CHECK:             elemops_kernel.divmod trunc %
// CHECK:             memref.load %[[FLAT]]
func.func @strides_may_merge(%m: memref<5x3xi8, strided<[?, ?]>>) -> tensor<3x5xi8> {
  %0 = elemops.load %m : memref<5x3xi8, strided<[?, ?]>>
  %1 = elemops.reshape %0 to [3, 5] : (tensor<5x3xi8>) -> tensor<3x5xi8>
  return %1 : tensor<3x5xi8>
}

// CHECK-LABEL: func @strides_never_merge(
// CHECK-NOT:     scf.if
// CHECK:           memref.load
func.func @strides_never_merge(%a: tensor<3x5xi8>) -> tensor<3x5xi8> {
  %0 = elemops.permute %a [1, 0] : (tensor<3x5xi8>) -> tensor<5x3xi8>
  %1 = elemops.reshape %0 to [3, 5] : (tensor<5x3xi8>) -> tensor<3x5xi8>
  return %1 : tensor<3x5xi8>
}

// CHECK-LABEL: func @longest_step(
// CHECK:         memref.reinterpret_cast %arg0 {{.+}} strides: [0]
func.func @longest_step(%a: tensor<?xi8>) -> tensor<?xi8> {
  %0 = elemops.slice %a[::-9223372036854775808] : tensor<?xi8>
  return %0 : tensor<?xi8>
}

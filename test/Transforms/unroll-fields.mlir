// RUN: elemops-opt %s --convert-elemops-to-linalg --elemops-fuse --elemops-bufferize \
// RUN:   --elemops-split-loops --elemops-unroll-fields | FileCheck %s

// CHECK-LABEL: func @interleave(
// CHECK:         %[[EVEN:.+]] = memref.reinterpret_cast %{{.+}} offset: [0], {{.+}} strides: [2]
// CHECK:         %[[ODD:.+]] = memref.reinterpret_cast %{{.+}} offset: [1], {{.+}} strides: [2]
// CHECK:         linalg.generic {{.+}} outs(%[[EVEN]], %[[ODD]] :
// CHECK-DAG:       %[[A:.+]] = memref.load %arg0
// CHECK-DAG:       %[[B:.+]] = memref.load %arg1
// CHECK-NEXT:      linalg.yield %[[A]], %[[B]]
func.func @interleave(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %0 = elemops.stack %a, %b axis 1 : (tensor<?xi8>, tensor<?xi8>) -> tensor<?x2xi8>
  %1 = elemops.reshape %0 to [-1] : (tensor<?x2xi8>) -> tensor<?xi8>
  return %1 : tensor<?xi8>
}

// CHECK-LABEL: func @bytes(
// CHECK-COUNT-4: memref.reinterpret_cast {{.+}} strides: [4]
// CHECK:           %[[WORD:.+]] = memref.load %arg0
// CHECK-NOT:       memref.load
// CHECK:           arith.shrui %[[WORD]], %c24_i32
func.func @bytes(%a: tensor<?xi32>) -> tensor<?xui8> {
  %0 = elemops.bitcast %a : (tensor<?xi32>) -> tensor<?xui8>
  return %0 : tensor<?xui8>
}

// CHECK-LABEL: func @long_axis(
// CHECK:         linalg.generic {{.+}} outs(%{{.+}} : memref<100xi8>)
func.func @long_axis() -> tensor<100xi8> {
  %0 = elemops.iota [100] axis 0 : tensor<100xi8>
  return %0 : tensor<100xi8>
}

// CHECK-LABEL: func @index_only_in_addresses(
// CHECK:         linalg.generic {{.+}} outs(%{{.+}} : memref<?x2xi8>)
func.func @index_only_in_addresses(%a: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %0 = elemops.slice %a[:, ::-1] : tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}

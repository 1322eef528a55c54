// RUN: elemops-opt %s --convert-elemops-to-linalg --cse | FileCheck %s

// CHECK-LABEL: func @permute(
// CHECK:         %[[I:.+]] = linalg.index 0
// CHECK:         %[[J:.+]] = linalg.index 1
// CHECK:         %[[K:.+]] = linalg.index 2
// CHECK:         tensor.extract %arg0[%[[J]], %[[K]], %[[I]]]
func.func @permute(%a: tensor<2x3x4xi8>) -> tensor<4x2x3xi8> {
  %0 = elemops.permute %a [2, 0, 1] : (tensor<2x3x4xi8>) -> tensor<4x2x3xi8>
  return %0 : tensor<4x2x3xi8>
}

// CHECK-LABEL: func @slice(
// CHECK:         cf.assert %{{.+}}, "slice of (?, ?): index -3 is outside axis 0"
// CHECK:         %[[STEP:.+]] = arith.muli %{{.+}}, %c2
// CHECK:         %[[AT:.+]] = arith.addi %[[STEP]], %c1
// CHECK:         tensor.extract %arg0[%{{.+}}, %[[AT]]]
func.func @slice(%a: tensor<?x?xi8>) -> tensor<?xi8> {
  %0 = elemops.slice %a[-3, 1::2] : (tensor<?x?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// The shared leading axis keeps its index, and cancels in the inferred extent.
// CHECK-LABEL: func @reshape(
// CHECK:         cf.assert %{{.+}}, "reshape of (?, ?): the extent -1 is ambiguous
// CHECK:         cf.assert %{{.+}}, "reshape of (?, ?): the number of elements is not a multiple
// CHECK:         %[[ROW:.+]] = linalg.index 0
// CHECK-NOT:     arith.divui
// CHECK:         tensor.extract %arg0[%[[ROW]],
func.func @reshape(%a: tensor<?x?xi8>) -> tensor<?x?x3xi8> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xi8>
  %0 = elemops.reshape %a to [%rows, -1, 3] : (tensor<?x?xi8>) -> tensor<?x?x3xi8>
  return %0 : tensor<?x?x3xi8>
}

// CHECK-LABEL: func @reshape_to_given(
// CHECK:         cf.assert %{{.+}}, "reshape of (?): the extent given for axis 0 is negative"
// CHECK:         cf.assert %{{.+}}, "reshape of (?): there are too many elements to index"
// CHECK:         cf.assert %{{.+}}, "reshape of (?): the new shape has a different number of elements"
func.func @reshape_to_given(%a: tensor<?xi8>, %n: index) -> tensor<?x4xi8> {
  %0 = elemops.reshape %a to [%n, 4] : (tensor<?xi8>) -> tensor<?x4xi8>
  return %0 : tensor<?x4xi8>
}

// CHECK-LABEL: func @stack(
// CHECK:         cf.assert %{{.+}}, "stack of (?) and (?): shapes differ along axis 0"
// CHECK-DAG:     %[[FIRST:.+]] = tensor.extract %arg0
// CHECK-DAG:     %[[SECOND:.+]] = tensor.extract %arg1
// CHECK:         arith.select %{{.+}}, %[[SECOND]], %[[FIRST]]
func.func @stack(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?x2xi8> {
  %0 = elemops.stack %a, %b axis 1 : (tensor<?xi8>, tensor<?xi8>) -> tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}

// CHECK-LABEL: func @bitcast_wider(
// CHECK:         cf.assert %{{.+}}, "bitcast of (?): the last axis is not a multiple of 2"
// CHECK-COUNT-2: tensor.extract
// CHECK:         arith.shli %{{.+}}, %c8_i16
// CHECK:         arith.bitcast %{{.+}} : i16 to f16
func.func @bitcast_wider(%a: tensor<?xui8>) -> tensor<?xf16> {
  %0 = elemops.bitcast %a : (tensor<?xui8>) -> tensor<?xf16>
  return %0 : tensor<?xf16>
}

// CHECK-LABEL: func @iota(
// CHECK:         %[[INDEX:.+]] = linalg.index 1
// CHECK-NEXT:    arith.index_castui %[[INDEX]]
func.func @iota() -> tensor<2x300xui8> {
  %0 = elemops.iota [2, 300] axis 1 : tensor<2x300xui8>
  return %0 : tensor<2x300xui8>
}

// CHECK-LABEL: func @broadcast(
// CHECK:         cf.assert %{{.+}}, "broadcast of (?): shapes do not broadcast
func.func @broadcast(%a: tensor<?xi8>) -> tensor<2x5xi8> {
  %0 = elemops.broadcast %a to [2, 5] : (tensor<?xi8>) -> tensor<2x5xi8>
  return %0 : tensor<2x5xi8>
}

// RUN: elemops-opt %s --convert-tosa-to-elemops --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope | FileCheck %s

// RUN: elemops-runner %s --entry=round --check \
// RUN:   --input 'dense<[0.5, 1.5, -2.5, -2.75, 1000.0, 0x7FC0]> : tensor<6xbf16>' \
// RUN:   | FileCheck %s --check-prefix=ROUND
// ROUND: [0, 2, -2, -3, 127, 0]

// RUN: not elemops-runner %s --entry=shared_constant --input random:1x2x2 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REFUSED
// REFUSED: tosa.mlir:{{[0-9]+}}:{{[0-9]+}}: error:

// CHECK-LABEL: func @broadcast(
// CHECK-NEXT:    %[[Q:.+]] = elemops.truncdiv %arg0, %arg1 {{.+}} -> tensor<3x4xi32> loc("here")
// CHECK-NEXT:    tensor.cast %[[Q]] : tensor<3x4xi32> to tensor<?x4xi32> loc("here")
func.func @broadcast(%a: tensor<3x1xi32>, %b: tensor<1x4xi32>) -> tensor<?x4xi32> {
  %0 = tosa.intdiv %a, %b : (tensor<3x1xi32>, tensor<1x4xi32>) -> tensor<?x4xi32> loc("here")
  return %0 : tensor<?x4xi32>
}

// CHECK-LABEL: func @round(
// CHECK-NOT:     = tosa.
func.func @round(%a: tensor<?xbf16>) -> tensor<?xi8> {
  %0 = tosa.cast %a : (tensor<?xbf16>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: func @shared_constant(
// CHECK-NEXT:    %[[OURS:.+]] = elemops.constant dense<3>
// CHECK-NEXT:    %[[THEIRS:.+]] = "tosa.const"
// CHECK-NEXT:    %[[SUM:.+]] = elemops.add %arg0, %[[OURS]]
// CHECK-NEXT:    tosa.concat %[[SUM]], %[[THEIRS]]
func.func @shared_constant(%a: tensor<1x2x2xi8>) -> tensor<2x2x2xi8> {
  %k = "tosa.const"() {values = dense<3> : tensor<1x2x2xi8>} : () -> tensor<1x2x2xi8>
  %0 = tosa.add %a, %k : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi8>
  %1 = tosa.concat %0, %k {axis = 0 : i32} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<2x2x2xi8>
  return %1 : tensor<2x2x2xi8>
}

// CHECK-LABEL: func @left_alone(
// CHECK-NOT:     elemops.
// CHECK:         return
func.func @left_alone(%f: tensor<4xf32>, %wide: tensor<4xi48>, %i: tensor<4xi32>,
                      %unranked: tensor<*xi32>, %u: tensor<4xui8>) {
  %0 = tosa.add %f, %f : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.abs %wide : (tensor<4xi48>) -> tensor<4xi48>
  %2 = tosa.reduce_sum %i {axis = 0 : i32} : (tensor<4xi32>) -> tensor<1xi32>
  %3 = tosa.abs %unranked : (tensor<*xi32>) -> tensor<*xi32>
  %4 = tosa.cast %u : (tensor<4xui8>) -> tensor<4xi32>
  %5 = tosa.maximum %u, %u : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  return
}

// RUN: elemops-opt %s --convert-elemops-to-linalg --allow-unregistered-dialect \
// RUN:   --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK: memref.global "private" @table : memref<2xi8> = dense<[1, -1]>
memref.global "private" @table : memref<2xui8> = dense<[1, 255]>

// CHECK-LABEL: func @tuple(
// CHECK-SAME:    tensor<2xi8> {{.+}}: memref<2xi8>
func.func @tuple(%pair: tuple<tensor<2xui8>, memref<2xui8>>) {
  %value, %buffer = elemops.unzip %pair
      : (tuple<tensor<2xui8>, memref<2xui8>>) -> (tensor<2xui8>, memref<2xui8>)
  elemops.store %value, %buffer : tensor<2xui8>, memref<2xui8>
  return
}

// CHECK-LABEL: func @loop(
// CHECK:         scf.for {{.+}} -> (tensor<?xi8>)
// CHECK:           arith.xori {{.+}} loc("flip")
// CHECK:           func.call @loop({{.+}}) : (tensor<?xi8>, index) -> tensor<?xi8>
func.func @loop(%a: tensor<?xui8>, %n: index) -> tensor<?xui8> {
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> tensor<?xui8> {
    %1 = elemops.not %x : tensor<?xui8> loc("flip")
    %2 = func.call @loop(%1, %i) : (tensor<?xui8>, index) -> tensor<?xui8>
    scf.yield %2 : tensor<?xui8>
  }
  return %0 : tensor<?xui8>
}

// An op that may depend on signedness keeps it.
// CHECK-LABEL: func @unknown_op(
// CHECK:         %[[CAST:.+]] = builtin.unrealized_conversion_cast %{{.+}} : tensor<2xi8> to tensor<2xui8>
// CHECK:         "other.use"(%[[CAST]])
func.func @unknown_op(%a: tensor<2xui8>) {
  %0 = elemops.not %a : tensor<2xui8>
  "other.use"(%0) : (tensor<2xui8>) -> ()
  return
}

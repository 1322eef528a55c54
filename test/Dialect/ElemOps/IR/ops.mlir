// RUN: elemops-opt %s | elemops-opt | FileCheck %s
// RUN: elemops-opt %s --mlir-print-op-generic | elemops-opt | FileCheck %s
// RUN: elemops-opt %s --emit-bytecode | elemops-opt | FileCheck %s

// CHECK-LABEL: @bitwise
func.func @bitwise(%a: tensor<?xi32>, %b: tensor<?xi1>) {
  // CHECK-NEXT: elemops.and %arg0, %arg0 : tensor<?xi32>
  %0 = elemops.and %a, %a : tensor<?xi32>
  // CHECK-NEXT: elemops.or %arg1, %arg1 : tensor<?xi1>
  %1 = elemops.or %b, %b : tensor<?xi1>
  // CHECK-NEXT: elemops.xor %arg0, %arg0 {note} : tensor<?xi32>
  %2 = elemops.xor %a, %a {note} : tensor<?xi32>
  // CHECK-NEXT: elemops.not %arg1 : tensor<?xi1>
  %3 = elemops.not %b : tensor<?xi1>
  // CHECK-NEXT: elemops.shl %arg0, %arg0 : tensor<?xi32>
  %4 = elemops.shl %a, %a : tensor<?xi32>
  // CHECK-NEXT: elemops.shr inrange %arg0, %arg0 : tensor<?xi32>
  %5 = elemops.shr inrange %a, %a : tensor<?xi32>
  // CHECK-NEXT: elemops.rotl %arg0, %arg0 : tensor<?xi32>
  %6 = elemops.rotl %a, %a : tensor<?xi32>
  // CHECK-NEXT: elemops.rotr %arg0, %arg0 : tensor<?xi32>
  %7 = elemops.rotr %a, %a : tensor<?xi32>
  // CHECK-NEXT: elemops.popcount %arg0 : tensor<?xi32>
  %8 = elemops.popcount %a : tensor<?xi32>
  // CHECK-NEXT: elemops.clz %arg0 : tensor<?xi32>
  %9 = elemops.clz %a : tensor<?xi32>
  // CHECK-NEXT: elemops.ctz %arg0 : tensor<?xi32>
  %10 = elemops.ctz %a : tensor<?xi32>
  return
}

// CHECK-LABEL: @division
func.func @division(%a: tensor<4xui128>) {
  // CHECK-NEXT: elemops.floordiv %arg0, %arg0 : tensor<4xui128>
  %0 = elemops.floordiv %a, %a : tensor<4xui128>
  // CHECK-NEXT: elemops.remainder nonzero %arg0, %arg0 : tensor<4xui128>
  %1 = elemops.remainder nonzero %a, %a : tensor<4xui128>
  // CHECK-NEXT: elemops.divmod %arg0, %arg0 : tensor<4xui128>
  %q, %r = elemops.divmod %a, %a : tensor<4xui128>
  // CHECK-NEXT: elemops.truncdiv %arg0, %arg0 : tensor<4xui128>
  %2 = elemops.truncdiv %a, %a : tensor<4xui128>
  // CHECK-NEXT: elemops.truncrem %arg0, %arg0 : tensor<4xui128>
  %3 = elemops.truncrem %a, %a : tensor<4xui128>
  // CHECK-NEXT: elemops.ceildiv %arg0, %arg0 : tensor<4xui128>
  %4 = elemops.ceildiv %a, %a : tensor<4xui128>
  return
}

// CHECK-LABEL: @arithmetic
func.func @arithmetic(%a: tensor<i8>, %f: tensor<?xbf16>) {
  // CHECK-NEXT: elemops.add %arg1, %arg1 : tensor<?xbf16>
  %0 = elemops.add %f, %f : tensor<?xbf16>
  // CHECK-NEXT: elemops.sub %arg0, %arg0 : tensor<i8>
  %1 = elemops.sub %a, %a : tensor<i8>
  // CHECK-NEXT: elemops.mul %arg0, %arg0 : tensor<i8>
  %2 = elemops.mul %a, %a : tensor<i8>
  // CHECK-NEXT: elemops.mulhi %arg0, %arg0 : tensor<i8>
  %3 = elemops.mulhi %a, %a : tensor<i8>
  // CHECK-NEXT: elemops.neg %arg0 : tensor<i8>
  %4 = elemops.neg %a : tensor<i8>
  // CHECK-NEXT: elemops.abs %arg0 : tensor<i8>
  %5 = elemops.abs %a : tensor<i8>
  // CHECK-NEXT: elemops.min %arg0, %arg0 : tensor<i8>
  %6 = elemops.min %a, %a : tensor<i8>
  // CHECK-NEXT: elemops.max %arg0, %arg0 : tensor<i8>
  %7 = elemops.max %a, %a : tensor<i8>
  // CHECK-NEXT: elemops.cmp lt %arg0, %arg0 : (tensor<i8>, tensor<i8>) -> tensor<i1>
  %8 = elemops.cmp lt %a, %a : (tensor<i8>, tensor<i8>) -> tensor<i1>
  // CHECK-NEXT: elemops.select %8, %arg1, %0 : (tensor<i1>, tensor<?xbf16>, tensor<?xbf16>) -> tensor<?xbf16>
  %9 = elemops.select %8, %f, %0 : (tensor<i1>, tensor<?xbf16>, tensor<?xbf16>) -> tensor<?xbf16>
  return
}

// CHECK-LABEL: @casts
func.func @casts(%a: tensor<?x3xi32>) {
  // CHECK-NEXT: elemops.constant dense<[7, -7]> : tensor<2xsi16>
  %0 = elemops.constant dense<[7, -7]> : tensor<2xsi16>
  // CHECK-NEXT: elemops.cast %arg0 : (tensor<?x3xi32>) -> tensor<?x3xf16>
  %1 = elemops.cast %a : (tensor<?x3xi32>) -> tensor<?x3xf16>
  // CHECK-NEXT: elemops.cast saturate %arg0 : (tensor<?x3xi32>) -> tensor<?x3xui8>
  %2 = elemops.cast saturate %a : (tensor<?x3xi32>) -> tensor<?x3xui8>
  // CHECK-NEXT: elemops.bitcast %arg0 : (tensor<?x3xi32>) -> tensor<?x12xui8>
  %3 = elemops.bitcast %a : (tensor<?x3xi32>) -> tensor<?x12xui8>
  return
}

// CHECK-LABEL: @signatures
func.func @signatures(%a: tensor<6x1xi8>, %b: tensor<?xsi8>, %c: tensor<0xi8>) {
  // CHECK-NEXT: elemops.xor %arg0, %arg0 : tensor<6x1xi8>
  %0 = elemops.xor %a, %a : (tensor<6x1xi8>, tensor<6x1xi8>) -> tensor<6x1xi8>
  // CHECK-NEXT: (tensor<6x1xi8>, tensor<?xsi8>) -> tensor<?x5xsi8>
  %1 = elemops.xor %a, %b : (tensor<6x1xi8>, tensor<?xsi8>) -> tensor<?x5xsi8>
  // CHECK-NEXT: (tensor<6x1xi8>, tensor<0xi8>) -> (tensor<6x0xi8>, tensor<?x?xi8>)
  %q, %r = elemops.divmod %a, %c : (tensor<6x1xi8>, tensor<0xi8>) -> (tensor<6x0xi8>, tensor<?x?xi8>)
  return
}

// CHECK-LABEL: @views
func.func @views(%a: tensor<?x5x?xi8>, %n: index) {
  // CHECK-NEXT: elemops.iota [4, %arg1] axis 1 : tensor<4x?xi32>
  %0 = elemops.iota [4, %n] axis 1 : tensor<4x?xi32>
  // CHECK-NEXT: elemops.broadcast %arg0 to [2, %arg1, 5, 3] : (tensor<?x5x?xi8>) -> tensor<2x?x5x3xi8>
  %1 = elemops.broadcast %a to [2, %n, 5, 3] : (tensor<?x5x?xi8>) -> tensor<2x?x5x3xi8>
  // CHECK-NEXT: elemops.reshape %arg0 to [%arg1, -1] : (tensor<?x5x?xi8>) -> tensor<?x?xi8>
  %2 = elemops.reshape %a to [%n, -1] : (tensor<?x5x?xi8>) -> tensor<?x?xi8>
  // CHECK-NEXT: elemops.permute %arg0 [2, 1, 0] : tensor<?x5x?xi8>
  %3 = elemops.permute %a [2, 1, 0] : tensor<?x5x?xi8>
  // CHECK-NEXT: elemops.slice %arg0[1:, newaxis, ::-2, -1] : (tensor<?x5x?xi8>) -> tensor<?x1x3xi8>
  %4 = elemops.slice %a[1:, newaxis, ::-2, -1] : (tensor<?x5x?xi8>) -> tensor<?x1x3xi8>
  // CHECK-NEXT: elemops.slice %arg0[:, :9, 0:-1:3] : tensor<?x5x?xi8>
  %5 = elemops.slice %a[::, :9:1, 0:-1:3] : tensor<?x5x?xi8>
  // CHECK-NEXT: elemops.stack %arg0, %3 axis 3 : (tensor<?x5x?xi8>, tensor<?x5x?xi8>) -> tensor<?x5x?x2xi8>
  %6 = elemops.stack %a, %3 axis 3 : (tensor<?x5x?xi8>, tensor<?x5x?xi8>) -> tensor<?x5x?x2xi8>
  return
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<?xi64, strided<[2], offset: ?>>, %s: memref<f32>) {
  // CHECK-NEXT: elemops.load %arg0 : memref<?xi64, strided<[2], offset: ?>>
  %0 = elemops.load %m : memref<?xi64, strided<[2], offset: ?>>
  // CHECK-NEXT: elemops.load %arg1 : memref<f32>
  %1 = elemops.load %s : (memref<f32>) -> tensor<f32>
  // CHECK-NEXT: elemops.load %arg0 : (memref<?xi64, strided<[2], offset: ?>>) -> tensor<4xsi64>
  %2 = elemops.load %m : (memref<?xi64, strided<[2], offset: ?>>) -> tensor<4xsi64>
  // CHECK-NEXT: elemops.store %2, %arg0 : tensor<4xsi64>, memref<?xi64, strided<[2], offset: ?>>
  elemops.store %2, %m : tensor<4xsi64>, memref<?xi64, strided<[2], offset: ?>>
  // CHECK-NEXT: elemops.store %1, %arg1 : tensor<f32>, memref<f32>
  elemops.store %1, %s : (tensor<f32>, memref<f32>) -> ()
  // CHECK-NEXT: elemops.zip %0, %arg1 : (tensor<?xi64>, memref<f32>) -> tuple<tensor<?xsi64>, memref<f32>>
  %3 = elemops.zip %0, %s : (tensor<?xi64>, memref<f32>) -> tuple<tensor<?xsi64>, memref<f32>>
  // CHECK-NEXT: elemops.unzip %3 : (tuple<tensor<?xsi64>, memref<f32>>) -> (tensor<?xi64>, memref<f32>)
  %4:2 = elemops.unzip %3 : (tuple<tensor<?xsi64>, memref<f32>>) -> (tensor<?xi64>, memref<f32>)
  return
}

// CHECK-LABEL: func @functional_constant(
// CHECK-NEXT:    elemops.constant dense<1> : tensor<i8>{{$}}
// CHECK-NEXT:    elemops.constant dense<2> : tensor<i8>{{$}}
// CHECK-NEXT:    elemops.constant {note} dense<[3, 255]> : tensor<2xui8>{{$}}
func.func @functional_constant() {
  %0 = elemops.constant dense<1> : tensor<i8> : () -> tensor<i8>
  %1 = elemops.constant dense<2> : () -> tensor<i8>
  %2 = elemops.constant {note} dense<[3, 255]>
      : () -> (tensor<2xui8>)
  return
}

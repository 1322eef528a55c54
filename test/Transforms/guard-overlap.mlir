// RUN: elemops-opt %s --convert-elemops-to-linalg --elemops-fuse \
// RUN:   --elemops-bufferize --elemops-guard-overlap \
// RUN:   | FileCheck %s --implicit-check-not="output overlaps" \
// RUN:       --implicit-check-not="outputs overlap" --implicit-check-not="ins(" \
// RUN:       --implicit-check-not=scf.if --implicit-check-not=simultaneous

// CHECK-LABEL: func @in_place(
func.func @in_place(%m: memref<?x?xi8>) {
  %0 = elemops.load %m : memref<?x?xi8>
  %1 = elemops.not %0 : tensor<?x?xi8>
  elemops.store %1, %m : tensor<?x?xi8>, memref<?x?xi8>
  return
}

// CHECK-LABEL: func @into_result(
func.func @into_result(%m: memref<?xi8>) -> tensor<?xi8> {
  %0 = elemops.load %m : memref<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: func @always_overlaps(
// CHECK:         %[[STORAGE:.+]] = memref.alloc
// CHECK:         linalg.generic {{.+}} ins(
// CHECK:         %[[SNAPSHOT:.+]] = memref.reinterpret_cast %[[STORAGE]]
// CHECK:           memref.load %[[SNAPSHOT]]
// CHECK:         memref.dealloc %[[STORAGE]]
func.func @always_overlaps(%m: memref<2x2xi8>) {
  %0 = elemops.load %m : memref<2x2xi8>
  %1 = elemops.permute %0 [1, 0] : tensor<2x2xi8>
  elemops.store %1, %m : tensor<2x2xi8>, memref<2x2xi8>
  return
}

// CHECK-LABEL: func @may_overlap(
// CHECK:         %[[SNAPSHOT:.+]] = scf.if %[[OVERLAPS:.+]] -> (memref<8xi8>)
// CHECK:           linalg.generic {{.+}} ins(
// CHECK:           scf.yield %arg0
// CHECK:         linalg.generic
// CHECK:         scf.if %[[OVERLAPS]]
// CHECK-NEXT:      memref.dealloc %[[SNAPSHOT]]
func.func @may_overlap(%from: memref<8xi8>, %to: memref<8xi8>) {
  %0 = elemops.load %from : memref<8xi8>
  elemops.store %0, %to : tensor<8xi8>, memref<8xi8>
  return
}

// CHECK-LABEL: func @unknown_outputs(
// CHECK:         cf.assert %{{.+}}, "an output overlaps itself"
// CHECK:         scf.if
// CHECK-COUNT-2:   cf.assert %{{.+}}, "two outputs overlap"
// CHECK-COUNT-2: linalg.generic
func.func @unknown_outputs(%a: memref<4xi8, strided<[?]>>, %b: memref<5xi8>) {
  %0 = elemops.constant dense<0> : tensor<i8>
  elemops.store %0, %a : tensor<i8>, memref<4xi8, strided<[?]>>
  elemops.store %0, %b : tensor<i8>, memref<5xi8>
  return
}

// CHECK-LABEL: func @odd_and_even_columns(
func.func @odd_and_even_columns(%m: memref<4x5xi8>) {
  %even = memref.subview %m[0, 0] [4, 3] [1, 2]
      : memref<4x5xi8> to memref<4x3xi8, strided<[5, 2]>>
  %odd = memref.subview %m[0, 1] [4, 2] [1, 2]
      : memref<4x5xi8> to memref<4x2xi8, strided<[5, 2], offset: 1>>
  %0 = elemops.constant dense<0> : tensor<i8>
  elemops.store %0, %even : tensor<i8>, memref<4x3xi8, strided<[5, 2]>>
  elemops.store %0, %odd : tensor<i8>, memref<4x2xi8, strided<[5, 2], offset: 1>>
  return
}

// RUN: elemops-opt %s --elemops-lower-to-kernels --elemops-place-on-device \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc \
// RUN:       --implicit-check-not=memref.copy --implicit-check-not=host_shared

// CHECK-LABEL: func @result_and_constant(
// CHECK:         %[[STORAGE:.+]], %{{.+}} = gpu.alloc async {{.+}} : memref<2xi8>
// CHECK:         %[[TABLE:.+]] = memref.assume_alignment %[[STORAGE]], 256
// CHECK:         gpu.memcpy async [%{{.+}}] %[[TABLE]],
// CHECK:         gpu.alloc async {{.+}} : memref<?x2xi8>
// CHECK:         linalg.generic
// CHECK:         gpu.dealloc async [%{{.+}}] %[[TABLE]]
func.func @result_and_constant(%a: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %k = elemops.constant dense<[1, 2]> : tensor<2xi8>
  %0 = elemops.xor %a, %k : (tensor<?x2xi8>, tensor<2xi8>) -> tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}

func.func private @invert(%m: memref<4xi8>) {
  %0 = elemops.load %m : memref<4xi8>
  %1 = elemops.not %0 : tensor<4xi8>
  elemops.store %1, %m : tensor<4xi8>, memref<4xi8>
  return
}

// CHECK-LABEL: func @used_by_both(
// CHECK:         gpu.alloc host_shared
// CHECK:         call @invert
// CHECK:         memref.load
// CHECK:         gpu.dealloc
func.func @used_by_both(%i: index) -> i8 {
  %m = memref.alloca() : memref<4xi8>
  call @invert(%m) : (memref<4xi8>) -> ()
  %0 = memref.load %m[%i] : memref<4xi8>
  return %0 : i8
}

// CHECK-LABEL: func @copy(
// CHECK:         gpu.alloc async
// CHECK:         linalg.generic
// CHECK:         gpu.dealloc
func.func @copy(%from: memref<4xi8, strided<[2]>>, %to: memref<4xi8>) {
  %m = memref.alloc() : memref<4xi8>
  memref.copy %from, %m : memref<4xi8, strided<[2]>> to memref<4xi8>
  %0 = elemops.load %m : memref<4xi8>
  elemops.store %0, %to : tensor<4xi8>, memref<4xi8>
  memref.dealloc %m : memref<4xi8>
  return
}

// CHECK-LABEL: func @host_only(
// CHECK:         memref.alloc
// CHECK:         memref.copy
func.func @host_only(%from: memref<4xi8>) -> memref<4xi8> {
  %m = memref.alloc() : memref<4xi8>
  memref.copy %from, %m : memref<4xi8> to memref<4xi8>
  return %m : memref<4xi8>
}

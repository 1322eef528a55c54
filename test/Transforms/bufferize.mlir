// RUN: elemops-opt %s --convert-elemops-to-linalg --elemops-fuse --elemops-bufferize \
// RUN:   | FileCheck %s --implicit-check-not=tensor --implicit-check-not=memref.copy \
// RUN:       --implicit-check-not=memref.alloc --implicit-check-not=memref.dealloc \
// RUN:       --implicit-check-not=bufferization

// CHECK: memref.global "private" constant @[[$TABLE:.+]] : memref<2xi8> = dense<[1, 2]>

// CHECK-LABEL: func @add_table(
// CHECK-SAME:    memref<?x2xi8>) -> memref<?x2xi8>
// CHECK:         memref.get_global @[[$TABLE]]
// CHECK:         %[[RESULT:.+]] = memref.alloc
// CHECK:         return %[[RESULT]]
func.func @add_table(%a: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %table = elemops.constant dense<[1, 2]> : tensor<2xi8>
  %0 = elemops.add %a, %table : (tensor<?x2xi8>, tensor<2xi8>) -> tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}

// CHECK-LABEL: func @temporary(
// CHECK:         %[[RESULT:.+]] = call @add_table
// CHECK:         %[[BASE:[^,]+]], {{.+}} = memref.extract_strided_metadata %[[RESULT]]
// CHECK:         memref.dealloc %[[BASE]]
func.func @temporary(%a: tensor<?x2xi8>, %m: memref<?x2xi8>) {
  %0 = call @add_table(%a) : (tensor<?x2xi8>) -> tensor<?x2xi8>
  elemops.store %0, %m : tensor<?x2xi8>, memref<?x2xi8>
  return
}

func.func private @keep(memref<4xi8>, i8)

// The program's own buffer is left to it.
// CHECK-LABEL: func @own_buffer(
// CHECK:         memref.alloc
// CHECK:         %[[TEMPORARY:.+]] = memref.alloc
// CHECK:         memref.dealloc %[[TEMPORARY]]
func.func @own_buffer(%a: tensor<4xi8>, %i: index) {
  %own = memref.alloc() : memref<4xi8>
  %0 = elemops.not %a : tensor<4xi8>
  %1 = tensor.extract %0[%i] : tensor<4xi8>
  call @keep(%own, %1) : (memref<4xi8>, i8) -> ()
  return
}

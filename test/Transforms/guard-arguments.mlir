// RUN: elemops-opt %s --convert-elemops-to-linalg --elemops-fuse \
// RUN:   --elemops-bufferize --elemops-guard-arguments \
// RUN:   | FileCheck %s --implicit-check-not=scf.if --implicit-check-not=cf.assert

// One update is not this pass's concern.
// CHECK-LABEL: func private @copy(
func.func private @copy(%from: memref<8xi8>, %to: memref<8xi8>) {
  %0 = elemops.load %from : memref<8xi8>
  elemops.store %0, %to : tensor<8xi8>, memref<8xi8>
  return
}

// CHECK-LABEL: func @read_after_call(
// CHECK:         %[[SNAPSHOT:.+]] = scf.if %[[OVERLAPS:.+]] -> (memref<8xi8>)
// CHECK-COUNT-2: call @copy(%[[SNAPSHOT]], %arg1)
// CHECK:         scf.if %[[OVERLAPS]]
// CHECK-NEXT:      memref.dealloc %[[SNAPSHOT]]
func.func @read_after_call(%a: memref<8xi8>, %b: memref<8xi8>) {
  call @copy(%a, %b) : (memref<8xi8>, memref<8xi8>) -> ()
  call @copy(%a, %b) : (memref<8xi8>, memref<8xi8>) -> ()
  return
}

// CHECK-LABEL: func @both_written(
// CHECK:         scf.if
// CHECK-COUNT-2:   cf.assert %{{.+}}, "two outputs overlap"
// CHECK-COUNT-2: call @copy
func.func @both_written(%a: memref<8xi8>, %b: memref<8xi8>) {
  call @copy(%a, %b) : (memref<8xi8>, memref<8xi8>) -> ()
  call @copy(%b, %a) : (memref<8xi8>, memref<8xi8>) -> ()
  return
}

// CHECK-LABEL: func @one_branch_or_the_other(
// CHECK-NEXT:    scf.if %arg2
func.func @one_branch_or_the_other(%a: memref<8xi8>, %b: memref<8xi8>, %c: i1) {
  scf.if %c {
    func.call @copy(%a, %b) : (memref<8xi8>, memref<8xi8>) -> ()
  } else {
    func.call @copy(%b, %a) : (memref<8xi8>, memref<8xi8>) -> ()
  }
  return
}

// RUN: elemops-opt %s --elemops-pass-buffers --split-input-file --verify-diagnostics

// expected-error @below {{result 0 has type 'memref<4xi8>', but only tensors}}
func.func @returns_memref(%m: memref<4xi8>) -> memref<4xi8> {
  return %m : memref<4xi8>
}

// -----

// expected-error @below {{the function's body must be one block}}
func.func @branches() {
  cf.br ^exit
^exit:
  return
}

// -----

func.func @conditional_store(%a: tensor<i8>, %m: memref<i8>, %c: i1) -> tensor<i8> {
  scf.if %c {
    elemops.store %a, %m : tensor<i8>, memref<i8>
  }
  // expected-error @below {{cannot see an earlier store across control flow}}
  %0 = elemops.load %m : memref<i8>
  return %0 : tensor<i8>
}

// -----

!tail = memref<3xi8, strided<[1], offset: 1>>
func.func @store_through_view(%a: tensor<i8>, %m: memref<4xi8>) -> tensor<4xi8> {
  %tail = memref.subview %m[1] [3] [1] : memref<4xi8> to !tail
  elemops.store %a, %tail : tensor<i8>, !tail
  // expected-error @below {{cannot see an earlier store through another view}}
  %0 = elemops.load %m : memref<4xi8>
  return %0 : tensor<4xi8>
}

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

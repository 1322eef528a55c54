// RUN: elemops-opt %s --elemops-lower-to-gpu --split-input-file --verify-diagnostics

memref.global @state : memref<4xi8>

func.func @mutable_global(%x: tensor<4xi8>) {
  // expected-error @+1 {{so it must be a constant}}
  %m = memref.get_global @state : memref<4xi8>
  elemops.store %x, %m : tensor<4xi8>, memref<4xi8>
  return
}

// -----

memref.global constant @table : memref<2xi8> = dense<[1, 2]>

func.func @returned_constant(%out: memref<2xi8>) -> memref<2xi8> {
  // expected-error @+1 {{so it cannot be returned}}
  %m = memref.get_global @table : memref<2xi8>
  %x = elemops.load %m : memref<2xi8>
  elemops.store %x, %out : tensor<2xi8>, memref<2xi8>
  return %m : memref<2xi8>
}

// -----

!stepped = memref<4xi8, strided<[2]>>

func.func @strided(%x: tensor<4xi8>) -> !stepped {
  // expected-error @+1 {{its layout must be the identity}}
  %m = memref.alloc() : !stepped
  elemops.store %x, %m : tensor<4xi8>, !stepped
  return %m : !stepped
}

// -----

func.func private @use(memref<4xi8>)

func.func @stack_in_a_branch(%x: tensor<4xi8>, %c: i1) {
  scf.if %c {
    // expected-error @+1 {{first block of its allocation scope}}
    %m = memref.alloca() : memref<4xi8>
    elemops.store %x, %m : tensor<4xi8>, memref<4xi8>
    func.call @use(%m) : (memref<4xi8>) -> ()
  }
  return
}

// -----

func.func @unranked_copy(%x: tensor<4xi8>, %m: memref<4xi8>, %to: memref<*xi8>) {
  elemops.store %x, %m : tensor<4xi8>, memref<4xi8>
  // expected-error @+1 {{must have a known rank}}
  memref.copy %m, %to : memref<4xi8> to memref<*xi8>
  return
}

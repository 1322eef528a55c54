// RUN: elemops-opt %s --split-input-file --verify-diagnostics

func.func @load_tensor(%a: tensor<4xi8>) {
  // expected-error @below {{expected a ranked memref, not 'tensor<4xi8>'}}
  %0 = elemops.load %a : tensor<4xi8>
  return
}

// -----

func.func @load_shape(%a: memref<4xi8>) {
  // expected-error @below {{expected a result of shape (4), but got (5)}}
  %0 = elemops.load %a : (memref<4xi8>) -> tensor<5xi8>
  return
}

// -----

func.func @load_layout(%a: memref<4xi8, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @below {{must be strided memref}}
  %0 = elemops.load %a : memref<4xi8, affine_map<(i) -> (i mod 2)>>
  return
}

// -----

func.func @store_type(%a: tensor<4xi8>, %m: memref<4xui8>) {
  // expected-error @below {{element types 'i8' and 'ui8' do not match}}
  elemops.store %a, %m : tensor<4xi8>, memref<4xui8>
  return
}

// -----

func.func @store_shape(%a: tensor<4xi8>, %m: memref<1xi8>) {
  // expected-error @below {{shape (4) does not broadcast to (1)}}
  elemops.store %a, %m : tensor<4xi8>, memref<1xi8>
  return
}

// -----

func.func @zip_scalar(%a: i32) {
  // expected-error @below {{but got 'i32'}}
  %0 = elemops.zip %a : (i32) -> tuple<i32>
  return
}

// -----

func.func @zip_result(%a: tensor<4xi8>) {
  // expected-error @below {{failed to infer returned types}}
  // expected-error @below {{are incompatible with return type(s)}}
  %0 = elemops.zip %a : (tensor<4xi8>) -> tuple<tensor<5xi8>>
  return
}

// -----

func.func @unzip_result(%a: tuple<tensor<i8>, tensor<i8>>) {
  // expected-error @below {{failed to infer returned types}}
  // expected-error @below {{are incompatible with return type(s)}}
  %0 = elemops.unzip %a : (tuple<tensor<i8>, tensor<i8>>) -> tensor<i8>
  return
}

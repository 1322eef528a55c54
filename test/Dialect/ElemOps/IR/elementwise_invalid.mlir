// RUN: elemops-opt %s --split-input-file --verify-diagnostics

func.func @boolean_arithmetic(%a: tensor<4xi1>) {
  // expected-error @below {{operand #0 must be tensor (rank 0 to 16) of 8/16/32/64/128-bit integer or f16}}
  %0 = elemops.add %a, %a : tensor<4xi1>
  return
}

// -----

func.func @boolean_shift(%a: tensor<4xi1>) {
  // expected-error @below {{must be tensor (rank 0 to 16) of 8/16/32/64/128-bit integer values}}
  %0 = elemops.shl %a, %a : tensor<4xi1>
  return
}

// -----

func.func @float_division(%a: tensor<4xf32>) {
  // expected-error @below {{must be tensor (rank 0 to 16) of 8/16/32/64/128-bit integer values}}
  %0 = elemops.floordiv %a, %a : tensor<4xf32>
  return
}

// -----

func.func @float_min(%a: tensor<4xf32>) {
  // expected-error @below {{but got 'tensor<4xf32>'}}
  %0 = elemops.min %a, %a : tensor<4xf32>
  return
}

// -----

func.func @odd_width(%a: tensor<4xi7>) {
  // expected-error @below {{but got 'tensor<4xi7>'}}
  %0 = elemops.not %a : tensor<4xi7>
  return
}

// -----

func.func @unranked(%a: tensor<*xi8>) {
  // expected-error @below {{tensor<*xi8>}}
  %0 = elemops.not %a : tensor<*xi8>
  return
}

// -----

func.func @rank_17(%a: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xi8>) {
  // expected-error @below {{must be tensor (rank 0 to 16)}}
  %0 = elemops.not %a : tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xi8>
  return
}

// -----

func.func @mixed_width(%a: tensor<4xi8>, %b: tensor<4xi16>) {
  // expected-error @below {{element types 'i8' and 'i16' do not match}}
  %0 = elemops.xor %a, %b : (tensor<4xi8>, tensor<4xi16>) -> tensor<4xi16>
  return
}

// -----

func.func @mixed_sign(%a: tensor<4xi8>, %b: tensor<4xui8>) {
  // expected-error @below {{element types 'i8' and 'ui8' do not match}}
  %0 = elemops.cmp lt %a, %b : (tensor<4xi8>, tensor<4xui8>) -> tensor<4xi1>
  return
}

// -----

func.func @result_type(%a: tensor<4xi8>) {
  // expected-error @below {{element types 'i8' and 'ui8' do not match}}
  %0 = elemops.neg %a : (tensor<4xi8>) -> tensor<4xui8>
  return
}

// -----

func.func @select_types(%c: tensor<i1>, %a: tensor<i8>, %b: tensor<f16>) {
  // expected-error @below {{element types 'i8' and 'f16' do not match}}
  %0 = elemops.select %c, %a, %b : (tensor<i1>, tensor<i8>, tensor<f16>) -> tensor<i8>
  return
}

// -----

func.func @cmp_result(%a: tensor<4xi8>, %b: tensor<4xi8>) {
  // expected-error @below {{result #0 must be tensor (rank 0 to 16) of 1-bit signless integer}}
  %0 = elemops.cmp eq %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----

func.func @no_broadcast(%a: tensor<2x3xi8>, %b: tensor<2xi8>) {
  // expected-error @below {{shapes (2, 3) and (2) do not broadcast}}
  %0 = elemops.and %a, %b : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  return
}

// -----

func.func @result_shape(%a: tensor<6x1xi8>, %b: tensor<?xi8>) {
  // expected-error @below {{expected a result of shape (6, ?), but got (5, ?)}}
  %0 = elemops.and %a, %b : (tensor<6x1xi8>, tensor<?xi8>) -> tensor<5x?xi8>
  return
}

// -----

func.func @cast_shape(%a: tensor<4xi8>) {
  // expected-error @below {{expected a result of shape (4), but got (1, 4)}}
  %0 = elemops.cast %a : (tensor<4xi8>) -> tensor<1x4xi16>
  return
}

// -----

func.func @too_many_elements(%a: tensor<4294967296x1xi8>, %b: tensor<4294967296xi8>) {
  // expected-error @below {{has too many elements}}
  %0 = elemops.or %a, %b : (tensor<4294967296x1xi8>, tensor<4294967296xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @signature(%a: tensor<i8>) {
  // expected-error @below {{expected 2 operand and 1 result types}}
  %0 = elemops.or %a, %a : (tensor<i8>) -> tensor<i8>
  return
}

// -----

func.func @constant_type() {
  // expected-error @below {{but got 'tensor<2xindex>'}}
  %0 = elemops.constant dense<1> : tensor<2xindex>
  return
}

// -----

func.func @constant_kind() {
  // expected-error @below {{invalid kind of attribute}}
  %0 = elemops.constant 1 : i32
  return
}

// -----

func.func @constant_size() {
  // expected-error @below {{has too many elements}}
  %0 = elemops.constant dense<1> : tensor<4294967296x4294967296xi8>
  return
}

// -----

// expected-error @+1 {{expected the value's type, 'tensor<i8>'}}
%0 = elemops.constant dense<1> : tensor<i8> : () -> tensor<i16>

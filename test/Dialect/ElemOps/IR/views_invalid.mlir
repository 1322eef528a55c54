// RUN: elemops-opt %s --split-input-file --verify-diagnostics

func.func @bitcast_boolean(%a: tensor<4xi1>) {
  // expected-error @below {{but got 'tensor<4xi1>'}}
  %0 = elemops.bitcast %a : (tensor<4xi1>) -> tensor<4xi8>
  return
}

// -----

func.func @bitcast_rank_0(%a: tensor<i32>) {
  // expected-error @below {{cannot change the element width at rank 0}}
  %0 = elemops.bitcast %a : (tensor<i32>) -> tensor<i8>
  return
}

// -----

func.func @bitcast_leftover(%a: tensor<2x3xi8>) {
  // expected-error @below {{cannot view 3 elements of 8 bits as elements of 16 bits}}
  %0 = elemops.bitcast %a : (tensor<2x3xi8>) -> tensor<2x?xi16>
  return
}

// -----

func.func @iota_axis() {
  // expected-error @below {{axis 1 is outside a result of rank 1}}
  %0 = elemops.iota [4] axis 1 : tensor<4xi8>
  return
}

// -----

func.func @iota_extent() {
  // expected-error @below {{extent -1 is negative}}
  %0 = elemops.iota [-1] axis 0 : tensor<?xi8>
  return
}

// -----

func.func @extent_operands(%n: index) {
  // expected-error @below {{expected 0 extent operands, but got 1}}
  %0 = "elemops.iota"(%n) <{static_extents = array<i64: 4>, axis = 0}> : (index) -> tensor<4xi8>
  return
}

// -----

func.func @broadcast_extent(%a: tensor<2x3xi8>) {
  // expected-error @below {{shape (2, 3) does not broadcast to (2, 1)}}
  %0 = elemops.broadcast %a to [2, 1] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @broadcast_rank(%a: tensor<2x3xi8>) {
  // expected-error @below {{shape (2, 3) does not broadcast to (3)}}
  %0 = elemops.broadcast %a to [3] : (tensor<2x3xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @reshape_count(%a: tensor<2x3xi8>) {
  // expected-error @below {{cannot reshape (2, 3) to (4, 2)}}
  %0 = elemops.reshape %a to [4, 2] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @reshape_leftover(%a: tensor<2x3xi8>) {
  // expected-error @below {{cannot reshape (2, 3) to (4, -1)}}
  %0 = elemops.reshape %a to [4, -1] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @reshape_ambiguous(%a: tensor<0xi8>) {
  // expected-error @below {{cannot reshape (0) to (0, -1)}}
  %0 = elemops.reshape %a to [0, -1] : (tensor<0xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @reshape_two_open(%a: tensor<2x3xi8>) {
  // expected-error @below {{at most one extent may be -1}}
  %0 = elemops.reshape %a to [-1, -1] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @reshape_negative(%a: tensor<2x3xi8>) {
  // expected-error @below {{extent -2 is negative}}
  %0 = elemops.reshape %a to [-2, -3] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @permute_repeated(%a: tensor<2x3xi8>) {
  // expected-error @below {{expected a permutation of the input's 2 axes}}
  %0 = elemops.permute %a [0, 0] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @permute_type(%a: tensor<2x3xi8>) {
  // expected-error @below {{element types 'i8' and 'i16' do not match}}
  %0 = elemops.permute %a [1, 0] : (tensor<2x3xi8>) -> tensor<3x2xi16>
  return
}

// -----

func.func @slice_count(%a: tensor<2x3xi8>) {
  // expected-error @below {{expected a range or an index for each of 2 axes, but got 1}}
  %0 = elemops.slice %a[:, newaxis] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @slice_step(%a: tensor<2x3xi8>) {
  // expected-error @below {{a range's step must not be 0}}
  %0 = elemops.slice %a[:, ::0] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @slice_index(%a: tensor<2x3xi8>) {
  // expected-error @below {{index -3 is outside an axis of extent 2}}
  %0 = elemops.slice %a[-3, :] : (tensor<2x3xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @slice_syntax(%a: tensor<2x3xi8>) {
  // expected-error @below {{expected an integer, a range or 'newaxis'}}
  %0 = elemops.slice %a[all, :] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @slice_overflow(%a: tensor<2x3xi8>) {
  // expected-error @below {{subscript does not fit in 64 bits}}
  %0 = elemops.slice %a[:9223372036854775808, :] : (tensor<2x3xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @stack_shapes(%a: tensor<2x3xi8>, %b: tensor<1x3xi8>) {
  // expected-error @below {{cannot stack shapes (2, 3) and (1, 3)}}
  %0 = elemops.stack %a, %b axis 0 : (tensor<2x3xi8>, tensor<1x3xi8>) -> tensor<?x?x?xi8>
  return
}

// -----

func.func @stack_axis(%a: tensor<2x3xi8>) {
  // expected-error @below {{axis 3 is outside a result of rank 3}}
  %0 = elemops.stack %a axis 3 : (tensor<2x3xi8>) -> tensor<?x?x?xi8>
  return
}

// -----

func.func @stack_nothing() {
  // expected-error @below {{expected at least one input}}
  %0 = elemops.stack axis 0 : () -> tensor<0xi8>
  return
}

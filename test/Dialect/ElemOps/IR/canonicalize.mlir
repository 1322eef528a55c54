// RUN: elemops-opt %s --canonicalize | FileCheck %s

// The values that these rewrites give are checked in unit/RewriteTest.cpp.

!v = tensor<?xi8>
!s = tensor<i8>

// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0
func.func @identities(%x: !v) -> !v {
  %zero = elemops.constant dense<0> : !s
  %one = elemops.constant dense<1> : !s
  %max = elemops.constant dense<127> : !s
  %0 = elemops.add %zero, %x : (!s, !v) -> !v
  %1 = elemops.floordiv %0, %one : (!v, !s) -> !v
  %2 = elemops.min %1, %max : (!v, !s) -> !v
  %3 = elemops.and %2, %2 : !v
  %4 = elemops.not %3 : !v
  %5 = elemops.not %4 : !v
  %6 = elemops.slice %5[:] : !v
  %7 = elemops.cast saturate %6 : !v
  return %7 : !v
}

// CHECK-LABEL: @identity_across_spellings
// CHECK-NEXT: elemops.cast %arg0 : (tensor<?xi8>) -> tensor<?xsi8>
// CHECK-NEXT: return
func.func @identity_across_spellings(%x: !v) -> tensor<?xsi8> {
  %0 = elemops.or %x, %x : (!v, !v) -> tensor<?xsi8>
  return %0 : tensor<?xsi8>
}

// CHECK-LABEL: @identity_that_broadcasts_or_checks
// CHECK: elemops.add
// CHECK: elemops.or
// CHECK: elemops.select
func.func @identity_that_broadcasts_or_checks(%s: !s, %x: !v, %c: tensor<?xi1>)
    -> (tensor<4xi8>, tensor<4xi8>, !v) {
  %zero = elemops.constant dense<0> : tensor<4xi8>
  %0 = elemops.add %s, %zero : (!s, tensor<4xi8>) -> tensor<4xi8>
  %1 = elemops.or %x, %zero : (!v, tensor<4xi8>) -> tensor<4xi8>
  %2 = elemops.select %c, %x, %x : (tensor<?xi1>, !v, !v) -> !v
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, !v
}

// -0.0 + 0.0 is 0.0, and inf - inf is NaN.
// CHECK-LABEL: @floats_stay
// CHECK: elemops.add
// CHECK: elemops.sub
func.func @floats_stay(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %zero = elemops.constant dense<0.0> : tensor<f32>
  %0 = elemops.add %x, %zero : tensor<f32>
  %1 = elemops.sub %x, %x : tensor<f32>
  return %0, %1 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: @zero
// CHECK-NEXT: %[[ZERO:.+]] = elemops.constant dense<0> : tensor<4xi8>
// CHECK-NEXT: return %[[ZERO]], %[[ZERO]]
func.func @zero(%x: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %zero = elemops.constant dense<0> : !s
  %0 = elemops.floordiv %x, %zero : (tensor<4xi8>, !s) -> tensor<4xi8>
  %1 = elemops.xor %x, %x : tensor<4xi8>
  return %0, %1 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: @zero_keeps_a_shape_check
// CHECK: elemops.add
func.func @zero_keeps_a_shape_check(%x: tensor<4xi8>, %y: !v) -> tensor<4xi8> {
  %0 = elemops.add %x, %y : (tensor<4xi8>, !v) -> tensor<4xi8>
  %1 = elemops.sub %0, %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: @reassociate
// CHECK-NEXT: %[[C:.+]] = elemops.constant dense<-56>
// CHECK-NEXT: elemops.add %arg0, %[[C]]
// CHECK-NEXT: return
func.func @reassociate(%x: !v) -> !v {
  %c = elemops.constant dense<100> : !s
  %0 = elemops.add %x, %c : (!v, !s) -> !v
  %1 = elemops.add %c, %0 : (!s, !v) -> !v
  return %1 : !v
}

// CHECK-LABEL: @cast_chains
// CHECK-NEXT: elemops.cast saturate %arg0 : (tensor<i32>) -> tensor<i8>
// CHECK-NEXT: %[[LOSSY:.+]] = elemops.cast %arg0 : (tensor<i32>) -> tensor<ui8>
// CHECK-NEXT: elemops.cast %[[LOSSY]]
// CHECK-NEXT: %[[WHOLE:.+]] = elemops.cast %arg1 : (tensor<f32>) -> tensor<i64>
// CHECK-NEXT: elemops.cast %[[WHOLE]]
func.func @cast_chains(%x: tensor<i32>, %f: tensor<f32>) -> (!s, tensor<i32>, tensor<f32>) {
  %0 = elemops.cast %x : (tensor<i32>) -> tensor<i64>
  %1 = elemops.cast saturate %0 : (tensor<i64>) -> !s
  %2 = elemops.cast %x : (tensor<i32>) -> tensor<ui8>
  %3 = elemops.cast %2 : (tensor<ui8>) -> tensor<i32>
  %4 = elemops.cast %f : (tensor<f32>) -> tensor<i64>
  %5 = elemops.cast %4 : (tensor<i64>) -> tensor<f32>
  return %1, %3, %5 : !s, tensor<i32>, tensor<f32>
}

// CHECK-LABEL: @permutes
// CHECK-NEXT: elemops.permute %arg0 [2, 1, 0]
// CHECK-NEXT: return
func.func @permutes(%x: tensor<2x3x4xi8>) -> tensor<4x3x2xi8> {
  %0 = elemops.permute %x [1, 2, 0] : (tensor<2x3x4xi8>) -> tensor<3x4x2xi8>
  %1 = elemops.permute %0 [1, 0, 2] : (tensor<3x4x2xi8>) -> tensor<4x3x2xi8>
  return %1 : tensor<4x3x2xi8>
}

// CHECK-LABEL: @power_of_two
// CHECK-DAG: %[[COUNT:.+]] = elemops.constant dense<4>
// CHECK-DAG: %[[MASK:.+]] = elemops.constant dense<15>
// CHECK: elemops.shr %arg0, %[[COUNT]]
// CHECK: elemops.and %arg0, %[[MASK]]
// CHECK: elemops.truncdiv
func.func @power_of_two(%x: !v) -> (!v, !v, !v) {
  %c = elemops.constant dense<16> : !s
  %q, %r = elemops.divmod %x, %c : (!v, !s) -> (!v, !v)
  %t = elemops.truncdiv %x, %c : (!v, !s) -> !v
  return %q, %r, %t : !v, !v, !v
}

// CHECK-LABEL: @share_division
// CHECK-NEXT: %[[Q:.+]], %[[R:.+]] = elemops.divmod %arg0, %arg1
// CHECK-NEXT: %[[N:.+]] = elemops.not %[[R]]
// CHECK-NEXT: %[[OTHER:.+]] = elemops.floordiv %arg1, %arg0
// CHECK-NEXT: return %[[Q]], %[[N]], %[[OTHER]]
func.func @share_division(%x: !v, %y: !v) -> (!v, !v, !v) {
  %r = elemops.remainder %x, %y : !v
  %n = elemops.not %r : !v
  %q = elemops.floordiv %x, %y : !v
  %other = elemops.floordiv %y, %x : !v
  return %q, %n, %other : !v, !v, !v
}

// CHECK-LABEL: @share_unsigned_truncation
// CHECK-NEXT: elemops.divmod
// CHECK-NEXT: return
func.func @share_unsigned_truncation(%x: tensor<ui8>, %y: tensor<ui8>) -> (tensor<ui8>, tensor<ui8>) {
  %q = elemops.truncdiv %x, %y : tensor<ui8>
  %r = elemops.truncrem %x, %y : tensor<ui8>
  return %q, %r : tensor<ui8>, tensor<ui8>
}

// CHECK-LABEL: @refine_shapes
// CHECK-NEXT: %[[N:.+]] = elemops.neg %arg0 : tensor<4xi8>
// CHECK-NEXT: tensor.cast %[[N]]
func.func @refine_shapes(%x: tensor<4xi8>) -> !v {
  %0 = tensor.cast %x : tensor<4xi8> to !v
  %1 = elemops.neg %0 : !v
  return %1 : !v
}

// CHECK-LABEL: @run_time_error_stays_one
// CHECK: elemops.add {{.*}} : (tensor<?xi8>, tensor<3xi8>)
func.func @run_time_error_stays_one(%x: tensor<4xi8>, %y: tensor<3xi8>) -> tensor<3xi8> {
  %0 = tensor.cast %x : tensor<4xi8> to !v
  %1 = elemops.add %0, %y : (!v, tensor<3xi8>) -> tensor<3xi8>
  return %1 : tensor<3xi8>
}

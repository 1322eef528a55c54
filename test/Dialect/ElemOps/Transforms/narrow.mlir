// RUN: elemops-opt %s --elemops-narrow | FileCheck %s

// The values that narrowed programs give are checked in unit/RewriteTest.cpp.

!v = tensor<?xi64>
!s = tensor<i64>

// CHECK-LABEL: @days_fit_32_bits
// CHECK: %[[DAYS:.+]] = elemops.floordiv nonzero %arg0, {{.*}} -> tensor<?xi64>
// CHECK: elemops.cast %[[DAYS]] : (tensor<?xi64>) -> tensor<?xui32>
// CHECK-NOT: i64
// CHECK: elemops.divmod nonzero {{.*}} -> (tensor<?xui32>, tensor<?xui32>)
// CHECK-NOT: i64
// CHECK: elemops.sub {{.*}} : tensor<?xi32>
// CHECK-NEXT: elemops.cast {{.*}} : (tensor<?xi32>) -> tensor<?xi16>
func.func @days_fit_32_bits(%ns: !v) -> tensor<?xi16> {
  %day = elemops.constant dense<86400000000000> : !s
  %epoch = elemops.constant dense<719468> : !s
  %cycle = elemops.constant dense<146097> : !s
  %days = elemops.floordiv %ns, %day : (!v, !s) -> !v
  %z = elemops.add %days, %epoch : (!v, !s) -> !v
  %era, %doe = elemops.divmod %z, %cycle : (!v, !s) -> (!v, !v)
  %d = elemops.sub %era, %doe : !v
  %r = elemops.cast %d : (!v) -> tensor<?xi16>
  return %r : tensor<?xi16>
}

// -128 // -1 needs more than 8 bits, and the remainder does not.
// CHECK-LABEL: @varying_divisor
// CHECK: elemops.floordiv %{{.*}} : tensor<?xi16>
// CHECK: elemops.remainder %arg0, %arg1 : tensor<?xi8>
func.func @varying_divisor(%a: tensor<?xi8>, %b: tensor<?xi8>) -> (!v, !v) {
  %x = elemops.cast %a : (tensor<?xi8>) -> !v
  %y = elemops.cast %b : (tensor<?xi8>) -> !v
  %q = elemops.floordiv %x, %y : !v
  %r = elemops.remainder %x, %y : !v
  return %q, %r : !v, !v
}

// CHECK-LABEL: @not_negative
// CHECK: elemops.floordiv nonzero {{.*}} : tensor<?xui64>
func.func @not_negative(%a: !v, %b: !v) -> !v {
  %one = elemops.constant dense<1> : !s
  %x = elemops.max %a, %one : (!v, !s) -> !v
  %y = elemops.max %b, %one : (!v, !s) -> !v
  %q = elemops.floordiv %x, %y : !v
  return %q : !v
}

// CHECK-LABEL: @lifted_dividend
// CHECK: %[[BASE:.+]] = elemops.constant dense<-130> : tensor<i32>
// CHECK: elemops.sub %{{.+}}, %[[BASE]]
// CHECK: elemops.floordiv nonzero {{.*}} : tensor<ui32>
// CHECK: %[[LEAST:.+]] = elemops.constant dense<-13> : tensor<i32>
// CHECK: elemops.add %{{.+}}, %[[LEAST]]
func.func @lifted_dividend(%a: tensor<i8>) -> tensor<i32> {
  %ten = elemops.constant dense<10> : tensor<i32>
  %x = elemops.cast %a : (tensor<i8>) -> tensor<i32>
  %q = elemops.floordiv %x, %ten : tensor<i32>
  return %q : tensor<i32>
}

// CHECK-LABEL: @guards
// CHECK: elemops.shl inrange
// CHECK: elemops.shr %
// CHECK: elemops.cast %
// CHECK: elemops.cast saturate
func.func @guards(%x: tensor<i32>, %n: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i8>, tensor<i8>) {
  %mask = elemops.constant dense<31> : tensor<i32>
  %count = elemops.and %n, %mask : tensor<i32>
  %0 = elemops.shl %x, %count : tensor<i32>
  %1 = elemops.shr %x, %n : tensor<i32>
  %2 = elemops.cast saturate %count : (tensor<i32>) -> tensor<i8>
  %3 = elemops.cast saturate %n : (tensor<i32>) -> tensor<i8>
  return %0, %1, %2, %3 : tensor<i32>, tensor<i32>, tensor<i8>, tensor<i8>
}

// CHECK-LABEL: @through_views
// CHECK: elemops.mul {{.*}} : tensor<1000xui32>
func.func @through_views() -> tensor<1000xi64> {
  %i = elemops.iota [1000] axis 0 : tensor<1000xi64>
  %j = elemops.slice %i[::-1] : tensor<1000xi64>
  %p = elemops.mul %i, %j : tensor<1000xi64>
  return %p : tensor<1000xi64>
}

// CHECK-LABEL: @unknown_ranges
// CHECK-NEXT: elemops.add %arg0, %arg1 : tensor<?xi64>
// CHECK-NEXT: elemops.floordiv %0, %arg1 : tensor<?xi64>
func.func @unknown_ranges(%a: !v, %b: !v) -> !v {
  %0 = elemops.add %a, %b : !v
  %1 = elemops.floordiv %0, %b : !v
  return %1 : !v
}

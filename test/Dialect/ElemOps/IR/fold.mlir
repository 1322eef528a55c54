// RUN: elemops-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @division_rounding(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<[-1, -4, -3, 2]> : tensor<4xi32>
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<[-1, 1, -2, -1]> : tensor<4xi32>
// CHECK-DAG: %[[TRUNCDIV:.+]] = elemops.constant dense<[0, -3, -2, 2]> : tensor<4xi32>
// CHECK-DAG: %[[TRUNCREM:.+]] = elemops.constant dense<[1, -1, 1, -1]> : tensor<4xi32>
// CHECK-DAG: %[[CEILDIV:.+]] = elemops.constant dense<[0, -3, -2, 3]> : tensor<4xi32>
// CHECK: return %[[FLOORDIV]], %[[REMAINDER]], %[[TRUNCDIV]], %[[TRUNCREM]], %[[CEILDIV]] :
func.func @division_rounding() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %a = elemops.constant dense<[1, -7, 7, -7]> : tensor<4xi32>
  %b = elemops.constant dense<[-2, 2, -3, -3]> : tensor<4xi32>
  %floordiv = elemops.floordiv %a, %b : tensor<4xi32>
  %remainder = elemops.remainder %a, %b : tensor<4xi32>
  %truncdiv = elemops.truncdiv %a, %b : tensor<4xi32>
  %truncrem = elemops.truncrem %a, %b : tensor<4xi32>
  %ceildiv = elemops.ceildiv %a, %b : tensor<4xi32>
  return %floordiv, %remainder, %truncdiv, %truncrem, %ceildiv : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @overflowing_quotient_i8(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<-128> : tensor<i8>
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<0> : tensor<i8>
// CHECK: return %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]], %[[REMAINDER]], %[[REMAINDER]] :
func.func @overflowing_quotient_i8() -> (tensor<i8>, tensor<i8>, tensor<i8>, tensor<i8>, tensor<i8>) {
  %a = elemops.constant dense<-128> : tensor<i8>
  %b = elemops.constant dense<-1> : tensor<i8>
  %floordiv = elemops.floordiv %a, %b : tensor<i8>
  %truncdiv = elemops.truncdiv %a, %b : tensor<i8>
  %ceildiv = elemops.ceildiv %a, %b : tensor<i8>
  %remainder = elemops.remainder %a, %b : tensor<i8>
  %truncrem = elemops.truncrem %a, %b : tensor<i8>
  return %floordiv, %truncdiv, %ceildiv, %remainder, %truncrem : tensor<i8>, tensor<i8>, tensor<i8>, tensor<i8>, tensor<i8>
}

// CHECK-LABEL: @overflowing_quotient_i16(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<-32768> : tensor<i16>
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<0> : tensor<i16>
// CHECK: return %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]], %[[REMAINDER]], %[[REMAINDER]] :
func.func @overflowing_quotient_i16() -> (tensor<i16>, tensor<i16>, tensor<i16>, tensor<i16>, tensor<i16>) {
  %a = elemops.constant dense<-32768> : tensor<i16>
  %b = elemops.constant dense<-1> : tensor<i16>
  %floordiv = elemops.floordiv %a, %b : tensor<i16>
  %truncdiv = elemops.truncdiv %a, %b : tensor<i16>
  %ceildiv = elemops.ceildiv %a, %b : tensor<i16>
  %remainder = elemops.remainder %a, %b : tensor<i16>
  %truncrem = elemops.truncrem %a, %b : tensor<i16>
  return %floordiv, %truncdiv, %ceildiv, %remainder, %truncrem : tensor<i16>, tensor<i16>, tensor<i16>, tensor<i16>, tensor<i16>
}

// CHECK-LABEL: @overflowing_quotient_i32(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<-2147483648> : tensor<i32>
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<0> : tensor<i32>
// CHECK: return %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]], %[[REMAINDER]], %[[REMAINDER]] :
func.func @overflowing_quotient_i32() -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
  %a = elemops.constant dense<-2147483648> : tensor<i32>
  %b = elemops.constant dense<-1> : tensor<i32>
  %floordiv = elemops.floordiv %a, %b : tensor<i32>
  %truncdiv = elemops.truncdiv %a, %b : tensor<i32>
  %ceildiv = elemops.ceildiv %a, %b : tensor<i32>
  %remainder = elemops.remainder %a, %b : tensor<i32>
  %truncrem = elemops.truncrem %a, %b : tensor<i32>
  return %floordiv, %truncdiv, %ceildiv, %remainder, %truncrem : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
}

// CHECK-LABEL: @overflowing_quotient_i64(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<-9223372036854775808> : tensor<i64>
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<0> : tensor<i64>
// CHECK: return %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]], %[[REMAINDER]], %[[REMAINDER]] :
func.func @overflowing_quotient_i64() -> (tensor<i64>, tensor<i64>, tensor<i64>, tensor<i64>, tensor<i64>) {
  %a = elemops.constant dense<-9223372036854775808> : tensor<i64>
  %b = elemops.constant dense<-1> : tensor<i64>
  %floordiv = elemops.floordiv %a, %b : tensor<i64>
  %truncdiv = elemops.truncdiv %a, %b : tensor<i64>
  %ceildiv = elemops.ceildiv %a, %b : tensor<i64>
  %remainder = elemops.remainder %a, %b : tensor<i64>
  %truncrem = elemops.truncrem %a, %b : tensor<i64>
  return %floordiv, %truncdiv, %ceildiv, %remainder, %truncrem : tensor<i64>, tensor<i64>, tensor<i64>, tensor<i64>, tensor<i64>
}

// CHECK-LABEL: @overflowing_quotient_i128(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<-170141183460469231731687303715884105728> : tensor<i128>
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<0> : tensor<i128>
// CHECK: return %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]], %[[REMAINDER]], %[[REMAINDER]] :
func.func @overflowing_quotient_i128() -> (tensor<i128>, tensor<i128>, tensor<i128>, tensor<i128>, tensor<i128>) {
  %a = elemops.constant dense<-170141183460469231731687303715884105728> : tensor<i128>
  %b = elemops.constant dense<-1> : tensor<i128>
  %floordiv = elemops.floordiv %a, %b : tensor<i128>
  %truncdiv = elemops.truncdiv %a, %b : tensor<i128>
  %ceildiv = elemops.ceildiv %a, %b : tensor<i128>
  %remainder = elemops.remainder %a, %b : tensor<i128>
  %truncrem = elemops.truncrem %a, %b : tensor<i128>
  return %floordiv, %truncdiv, %ceildiv, %remainder, %truncrem : tensor<i128>, tensor<i128>, tensor<i128>, tensor<i128>, tensor<i128>
}

// CHECK-LABEL: @zero_divisor(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<0> : tensor<3xi16>
// CHECK: return %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]], %[[FLOORDIV]] :
func.func @zero_divisor() -> (tensor<3xi16>, tensor<3xi16>, tensor<3xi16>, tensor<3xi16>, tensor<3xi16>) {
  %a = elemops.constant dense<[0, 1, -1]> : tensor<3xi16>
  %b = elemops.constant dense<0> : tensor<3xi16>
  %floordiv = elemops.floordiv %a, %b : tensor<3xi16>
  %remainder = elemops.remainder %a, %b : tensor<3xi16>
  %truncdiv = elemops.truncdiv %a, %b : tensor<3xi16>
  %truncrem = elemops.truncrem %a, %b : tensor<3xi16>
  %ceildiv = elemops.ceildiv %a, %b : tensor<3xi16>
  return %floordiv, %remainder, %truncdiv, %truncrem, %ceildiv : tensor<3xi16>, tensor<3xi16>, tensor<3xi16>, tensor<3xi16>, tensor<3xi16>
}

// CHECK-LABEL: @divmod(
// CHECK-DAG: %[[Q:.+]] = elemops.constant dense<[0, 0, 0, -4]> : tensor<4xi8>
// CHECK-DAG: %[[R:.+]] = elemops.constant dense<[0, 0, 0, 1]> : tensor<4xi8>
// CHECK: return %[[Q]], %[[R]] :
func.func @divmod() -> (tensor<4xi8>, tensor<4xi8>) {
  %a = elemops.constant dense<[0, 1, -1, -7]> : tensor<4xi8>
  %b = elemops.constant dense<[0, 0, 0, 2]> : tensor<4xi8>
  %q, %r = elemops.divmod %a, %b : tensor<4xi8>
  return %q, %r : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: @ceildiv_near_min(
// CHECK-DAG: %[[CEILDIV:.+]] = elemops.constant dense<[-18, -7]> : tensor<2xi8>
// CHECK: return %[[CEILDIV]] :
func.func @ceildiv_near_min() -> tensor<2xi8> {
  %a = elemops.constant dense<[-128, -36]> : tensor<2xi8>
  %b = elemops.constant dense<[7, 5]> : tensor<2xi8>
  %ceildiv = elemops.ceildiv %a, %b : tensor<2xi8>
  return %ceildiv : tensor<2xi8>
}

// CHECK-LABEL: @large_remainder(
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<392486996386868> : tensor<i64>
// CHECK: return %[[REMAINDER]] :
func.func @large_remainder() -> tensor<i64> {
  %a = elemops.constant dense<-23500> : tensor<i64>
  %b = elemops.constant dense<392486996410368> : tensor<i64>
  %remainder = elemops.remainder %a, %b : tensor<i64>
  return %remainder : tensor<i64>
}

// CHECK-LABEL: @unsigned_division(
// CHECK-DAG: %[[FLOORDIV:.+]] = elemops.constant dense<[25, 1, 0]> : tensor<3xui8>
// CHECK-DAG: %[[REMAINDER:.+]] = elemops.constant dense<[8, 0, 254]> : tensor<3xui8>
// CHECK-DAG: %[[CEILDIV:.+]] = elemops.constant dense<[26, 1, 1]> : tensor<3xui8>
// CHECK: return %[[FLOORDIV]], %[[REMAINDER]], %[[CEILDIV]] :
func.func @unsigned_division() -> (tensor<3xui8>, tensor<3xui8>, tensor<3xui8>) {
  %a = elemops.constant dense<[233, 255, 254]> : tensor<3xui8>
  %b = elemops.constant dense<[9, 255, 255]> : tensor<3xui8>
  %floordiv = elemops.floordiv %a, %b : tensor<3xui8>
  %remainder = elemops.remainder %a, %b : tensor<3xui8>
  %ceildiv = elemops.ceildiv %a, %b : tensor<3xui8>
  return %floordiv, %remainder, %ceildiv : tensor<3xui8>, tensor<3xui8>, tensor<3xui8>
}

// CHECK-LABEL: @shift_count(
// CHECK-DAG: %[[SHR:.+]] = elemops.constant dense<[0, -1, 0, -4]> : tensor<4xi64>
// CHECK-DAG: %[[SHL:.+]] = elemops.constant dense<[0, 0, 0, -16]> : tensor<4xi64>
// CHECK: return %[[SHR]], %[[SHL]] :
func.func @shift_count() -> (tensor<4xi64>, tensor<4xi64>) {
  %a = elemops.constant dense<[1000, -5, 1, -8]> : tensor<4xi64>
  %b = elemops.constant dense<[64, 64, -1, 1]> : tensor<4xi64>
  %shr = elemops.shr %a, %b : tensor<4xi64>
  %shl = elemops.shl %a, %b : tensor<4xi64>
  return %shr, %shl : tensor<4xi64>, tensor<4xi64>
}

// CHECK-LABEL: @unsigned_shift(
// CHECK-DAG: %[[SHR:.+]] = elemops.constant dense<[100, 0]> : tensor<2xui8>
// CHECK-DAG: %[[SHL:.+]] = elemops.constant dense<[144, 0]> : tensor<2xui8>
// CHECK: return %[[SHR]], %[[SHL]] :
func.func @unsigned_shift() -> (tensor<2xui8>, tensor<2xui8>) {
  %a = elemops.constant dense<[200, 200]> : tensor<2xui8>
  %b = elemops.constant dense<[1, 8]> : tensor<2xui8>
  %shr = elemops.shr %a, %b : tensor<2xui8>
  %shl = elemops.shl %a, %b : tensor<2xui8>
  return %shr, %shl : tensor<2xui8>, tensor<2xui8>
}

// CHECK-LABEL: @rotate(
// CHECK-DAG: %[[ROTL:.+]] = elemops.constant dense<[3, -128, 4]> : tensor<3xi8>
// CHECK-DAG: %[[ROTR:.+]] = elemops.constant dense<[-64, 2, 64]> : tensor<3xi8>
// CHECK: return %[[ROTL]], %[[ROTR]] :
func.func @rotate() -> (tensor<3xi8>, tensor<3xi8>) {
  %a = elemops.constant dense<[-127, 1, 1]> : tensor<3xi8>
  %b = elemops.constant dense<[1, -1, 10]> : tensor<3xi8>
  %rotl = elemops.rotl %a, %b : tensor<3xi8>
  %rotr = elemops.rotr %a, %b : tensor<3xi8>
  return %rotl, %rotr : tensor<3xi8>, tensor<3xi8>
}

// CHECK-LABEL: @bit_counts(
// CHECK-DAG: %[[POPCOUNT:.+]] = elemops.constant dense<[8, 0, 2]> : tensor<3xi8>
// CHECK-DAG: %[[CLZ:.+]] = elemops.constant dense<[0, 8, 4]> : tensor<3xi8>
// CHECK-DAG: %[[CTZ:.+]] = elemops.constant dense<[0, 8, 2]> : tensor<3xi8>
// CHECK: return %[[POPCOUNT]], %[[CLZ]], %[[CTZ]] :
func.func @bit_counts() -> (tensor<3xi8>, tensor<3xi8>, tensor<3xi8>) {
  %a = elemops.constant dense<[-1, 0, 12]> : tensor<3xi8>
  %popcount = elemops.popcount %a : tensor<3xi8>
  %clz = elemops.clz %a : tensor<3xi8>
  %ctz = elemops.ctz %a : tensor<3xi8>
  return %popcount, %clz, %ctz : tensor<3xi8>, tensor<3xi8>, tensor<3xi8>
}

// CHECK-LABEL: @unary(
// CHECK-DAG: %[[NEG:.+]] = elemops.constant dense<[-128, 3, -5]> : tensor<3xi8>
// CHECK-DAG: %[[ABS:.+]] = elemops.constant dense<[-128, 3, 5]> : tensor<3xi8>
// CHECK-DAG: %[[NOT:.+]] = elemops.constant dense<[127, 2, -6]> : tensor<3xi8>
// CHECK: return %[[NEG]], %[[ABS]], %[[NOT]] :
func.func @unary() -> (tensor<3xi8>, tensor<3xi8>, tensor<3xi8>) {
  %a = elemops.constant dense<[-128, -3, 5]> : tensor<3xi8>
  %neg = elemops.neg %a : tensor<3xi8>
  %abs = elemops.abs %a : tensor<3xi8>
  %not = elemops.not %a : tensor<3xi8>
  return %neg, %abs, %not : tensor<3xi8>, tensor<3xi8>, tensor<3xi8>
}

// CHECK-LABEL: @signed_arithmetic(
// CHECK-DAG: %[[ADD:.+]] = elemops.constant dense<[-56, -127]> : tensor<2xi8>
// CHECK-DAG: %[[SUB:.+]] = elemops.constant dense<[0, 127]> : tensor<2xi8>
// CHECK-DAG: %[[MUL:.+]] = elemops.constant dense<[16, -128]> : tensor<2xi8>
// CHECK-DAG: %[[MULHI:.+]] = elemops.constant dense<[39, -1]> : tensor<2xi8>
// CHECK-DAG: %[[MIN:.+]] = elemops.constant dense<[100, -128]> : tensor<2xi8>
// CHECK-DAG: %[[MAX:.+]] = elemops.constant dense<[100, 1]> : tensor<2xi8>
// CHECK-DAG: %[[LT:.+]] = elemops.constant dense<[false, true]> : tensor<2xi1>
// CHECK: return %[[ADD]], %[[SUB]], %[[MUL]], %[[MULHI]], %[[MIN]], %[[MAX]], %[[LT]] :
func.func @signed_arithmetic() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi1>) {
  %a = elemops.constant dense<[100, -128]> : tensor<2xi8>
  %b = elemops.constant dense<[100, 1]> : tensor<2xi8>
  %add = elemops.add %a, %b : tensor<2xi8>
  %sub = elemops.sub %a, %b : tensor<2xi8>
  %mul = elemops.mul %a, %b : tensor<2xi8>
  %mulhi = elemops.mulhi %a, %b : tensor<2xi8>
  %min = elemops.min %a, %b : tensor<2xi8>
  %max = elemops.max %a, %b : tensor<2xi8>
  %lt = elemops.cmp lt %a, %b : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi1>
  return %add, %sub, %mul, %mulhi, %min, %max, %lt : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi1>
}

// CHECK-LABEL: @unsigned_arithmetic(
// CHECK-DAG: %[[MULHI:.+]] = elemops.constant dense<[254, 0]> : tensor<2xui8>
// CHECK-DAG: %[[MIN:.+]] = elemops.constant dense<[255, 1]> : tensor<2xui8>
// CHECK-DAG: %[[MAX:.+]] = elemops.constant dense<[255, 128]> : tensor<2xui8>
// CHECK-DAG: %[[GT:.+]] = elemops.constant dense<[false, true]> : tensor<2xi1>
// CHECK: return %[[MULHI]], %[[MIN]], %[[MAX]], %[[GT]] :
func.func @unsigned_arithmetic() -> (tensor<2xui8>, tensor<2xui8>, tensor<2xui8>, tensor<2xi1>) {
  %a = elemops.constant dense<[255, 128]> : tensor<2xui8>
  %b = elemops.constant dense<[255, 1]> : tensor<2xui8>
  %mulhi = elemops.mulhi %a, %b : tensor<2xui8>
  %min = elemops.min %a, %b : tensor<2xui8>
  %max = elemops.max %a, %b : tensor<2xui8>
  %gt = elemops.cmp gt %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %mulhi, %min, %max, %gt : tensor<2xui8>, tensor<2xui8>, tensor<2xui8>, tensor<2xi1>
}

// CHECK-LABEL: @booleans(
// CHECK-DAG: %[[AND:.+]] = elemops.constant dense<[false, false, false, true]> : tensor<4xi1>
// CHECK-DAG: %[[OR:.+]] = elemops.constant dense<[false, true, true, true]> : tensor<4xi1>
// CHECK-DAG: %[[XOR:.+]] = elemops.constant dense<[false, true, true, false]> : tensor<4xi1>
// CHECK-DAG: %[[LT:.+]] = elemops.constant dense<[false, true, false, false]> : tensor<4xi1>
// CHECK: return %[[AND]], %[[OR]], %[[XOR]], %[[AND]], %[[LT]] :
func.func @booleans() -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %a = elemops.constant dense<[false, false, true, true]> : tensor<4xi1>
  %b = elemops.constant dense<[false, true, false, true]> : tensor<4xi1>
  %and = elemops.and %a, %b : tensor<4xi1>
  %or = elemops.or %a, %b : tensor<4xi1>
  %xor = elemops.xor %a, %b : tensor<4xi1>
  %min = elemops.min %a, %b : tensor<4xi1>
  %lt = elemops.cmp lt %a, %b : tensor<4xi1>
  return %and, %or, %xor, %min, %lt : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: @floats(
// CHECK-DAG: %[[ADD:.+]] = elemops.constant dense<[2.048000e+03, -5.000000e-01]> : tensor<2xf16>
// CHECK-DAG: %[[SUB:.+]] = elemops.constant dense<[2.047000e+03, 3.500000e+00]> : tensor<2xf16>
// CHECK-DAG: %[[MUL:.+]] = elemops.constant dense<[2.048000e+03, -3.000000e+00]> : tensor<2xf16>
// CHECK: return %[[ADD]], %[[SUB]], %[[MUL]] :
func.func @floats() -> (tensor<2xf16>, tensor<2xf16>, tensor<2xf16>) {
  %a = elemops.constant dense<[2048.0, 1.5]> : tensor<2xf16>
  %b = elemops.constant dense<[1.0, -2.0]> : tensor<2xf16>
  %add = elemops.add %a, %b : tensor<2xf16>
  %sub = elemops.sub %a, %b : tensor<2xf16>
  %mul = elemops.mul %a, %b : tensor<2xf16>
  return %add, %sub, %mul : tensor<2xf16>, tensor<2xf16>, tensor<2xf16>
}

// CHECK-LABEL: @float_comparison(
// CHECK-DAG: %[[EQ:.+]] = elemops.constant dense<[false, true, false]> : tensor<3xi1>
// CHECK-DAG: %[[NE:.+]] = elemops.constant dense<[true, false, true]> : tensor<3xi1>
// CHECK-DAG: %[[LE:.+]] = elemops.constant dense<[false, true, true]> : tensor<3xi1>
// CHECK: return %[[EQ]], %[[NE]], %[[LE]], %[[EQ]] :
func.func @float_comparison() -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>) {
  %a = elemops.constant dense<[0x7FC00000, -0.0, 1.0]> : tensor<3xf32>
  %b = elemops.constant dense<[0x7FC00000, 0.0, 2.0]> : tensor<3xf32>
  %eq = elemops.cmp eq %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %ne = elemops.cmp ne %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %le = elemops.cmp le %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %ge = elemops.cmp ge %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return %eq, %ne, %le, %ge : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>
}

// CHECK-LABEL: @select(
// CHECK-DAG: %[[R:.+]] = elemops.constant dense<[1, 9]> : tensor<2xi8>
// CHECK: return %[[R]] :
func.func @select() -> tensor<2xi8> {
  %c = elemops.constant dense<[true, false]> : tensor<2xi1>
  %a = elemops.constant dense<[1, 2]> : tensor<2xi8>
  %b = elemops.constant dense<9> : tensor<i8>
  %r = elemops.select %c, %a, %b : (tensor<2xi1>, tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: @wrap_between_ops(
// CHECK-DAG: %[[Q:.+]] = elemops.constant dense<-28> : tensor<i8>
// CHECK: return %[[Q]] :
func.func @wrap_between_ops() -> tensor<i8> {
  %a = elemops.constant dense<100> : tensor<i8>
  %b = elemops.constant dense<2> : tensor<i8>
  %p = elemops.mul %a, %b : tensor<i8>
  %q = elemops.floordiv %p, %b : tensor<i8>
  return %q : tensor<i8>
}

// CHECK-LABEL: @negated_unsigned(
// CHECK-DAG: %[[R:.+]] = elemops.constant dense<false> : tensor<i1>
// CHECK: return %[[R]] :
func.func @negated_unsigned() -> tensor<i1> {
  %a = elemops.constant dense<6> : tensor<ui8>
  %b = elemops.constant dense<4> : tensor<ui8>
  %n = elemops.neg %a : tensor<ui8>
  %r = elemops.cmp lt %n, %b : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
  return %r : tensor<i1>
}

// CHECK-LABEL: @integer_casts(
// CHECK-DAG: %[[UI8:.+]] = elemops.constant dense<[16, 255, 0]> : tensor<3xui8>
// CHECK-DAG: %[[UI8_SAT:.+]] = elemops.constant dense<[255, 0, 255]> : tensor<3xui8>
// CHECK-DAG: %[[I8_SAT:.+]] = elemops.constant dense<[127, -1, 127]> : tensor<3xi8>
// CHECK-DAG: %[[UI32:.+]] = elemops.constant dense<[10000, 4294967295, 256]> : tensor<3xui32>
// CHECK-DAG: %[[I1:.+]] = elemops.constant dense<true> : tensor<3xi1>
// CHECK: return %[[UI8]], %[[UI8_SAT]], %[[I8_SAT]], %[[UI32]], %[[I1]] :
func.func @integer_casts() -> (tensor<3xui8>, tensor<3xui8>, tensor<3xi8>, tensor<3xui32>, tensor<3xi1>) {
  %a = elemops.constant dense<[10000, -1, 256]> : tensor<3xi32>
  %ui8 = elemops.cast %a : (tensor<3xi32>) -> tensor<3xui8>
  %ui8_sat = elemops.cast saturate %a : (tensor<3xi32>) -> tensor<3xui8>
  %i8_sat = elemops.cast saturate %a : (tensor<3xi32>) -> tensor<3xi8>
  %ui32 = elemops.cast %a : (tensor<3xi32>) -> tensor<3xui32>
  %i1 = elemops.cast %a : (tensor<3xi32>) -> tensor<3xi1>
  return %ui8, %ui8_sat, %i8_sat, %ui32, %i1 : tensor<3xui8>, tensor<3xui8>, tensor<3xi8>, tensor<3xui32>, tensor<3xi1>
}

// CHECK-LABEL: @from_boolean(
// CHECK-DAG: %[[I64:.+]] = elemops.constant dense<[1, 0]> : tensor<2xi64>
// CHECK-DAG: %[[F32:.+]] = elemops.constant dense<[1.000000e+00, 0.000000e+00]> : tensor<2xf32>
// CHECK: return %[[I64]], %[[F32]] :
func.func @from_boolean() -> (tensor<2xi64>, tensor<2xf32>) {
  %a = elemops.constant dense<[true, false]> : tensor<2xi1>
  %i64 = elemops.cast %a : (tensor<2xi1>) -> tensor<2xi64>
  %f32 = elemops.cast %a : (tensor<2xi1>) -> tensor<2xf32>
  return %i64, %f32 : tensor<2xi64>, tensor<2xf32>
}

// CHECK-LABEL: @rounded_once(
// CHECK-DAG: %[[C:.+]] = elemops.constant dense<16908288> : tensor<i32>
// CHECK: return %[[C]] :
func.func @rounded_once() -> tensor<i32> {
  %a = elemops.constant dense<16842753> : tensor<i32>
  %b = elemops.cast %a : (tensor<i32>) -> tensor<bf16>
  %c = elemops.cast %b : (tensor<bf16>) -> tensor<i32>
  return %c : tensor<i32>
}

// CHECK-LABEL: @float_out_of_range(
// CHECK-DAG: %[[I32:.+]] = elemops.constant dense<[0, 2147483647, -1, 1]> : tensor<4xi32>
// CHECK-DAG: %[[UI16:.+]] = elemops.constant dense<[0, 65535, 0, 1]> : tensor<4xui16>
// CHECK-DAG: %[[I1:.+]] = elemops.constant dense<true> : tensor<4xi1>
// CHECK: return %[[I32]], %[[UI16]], %[[I1]] :
func.func @float_out_of_range() -> (tensor<4xi32>, tensor<4xui16>, tensor<4xi1>) {
  %a = elemops.constant dense<[0x7FC00000, 0x7F800000, -1.0, 1.7]> : tensor<4xf32>
  %i32 = elemops.cast %a : (tensor<4xf32>) -> tensor<4xi32>
  %ui16 = elemops.cast %a : (tensor<4xf32>) -> tensor<4xui16>
  %i1 = elemops.cast %a : (tensor<4xf32>) -> tensor<4xi1>
  return %i32, %ui16, %i1 : tensor<4xi32>, tensor<4xui16>, tensor<4xi1>
}

// CHECK-LABEL: @float_at_limit(
// CHECK-DAG: %[[I64:.+]] = elemops.constant dense<9223372036854775807> : tensor<i64>
// CHECK-DAG: %[[UI128:.+]] = elemops.constant dense<9223372036854775808> : tensor<ui128>
// CHECK-DAG: %[[F16:.+]] = elemops.constant dense<0x7C00> : tensor<f16>
// CHECK: return %[[I64]], %[[UI128]], %[[F16]] :
func.func @float_at_limit() -> (tensor<i64>, tensor<ui128>, tensor<f16>) {
  %a = elemops.constant dense<9223372036854775808.0> : tensor<f64>
  %i64 = elemops.cast %a : (tensor<f64>) -> tensor<i64>
  %ui128 = elemops.cast %a : (tensor<f64>) -> tensor<ui128>
  %f16 = elemops.cast %a : (tensor<f64>) -> tensor<f16>
  return %i64, %ui128, %f16 : tensor<i64>, tensor<ui128>, tensor<f16>
}

// CHECK-LABEL: @bitcast(
// CHECK-DAG: %[[N:.+]] = elemops.constant dense<[1, 2, 255, 255]> : tensor<4xui8>
// CHECK-DAG: %[[W:.+]] = elemops.constant dense<4294902273> : tensor<1xui32>
// CHECK: return %[[N]], %[[W]] :
func.func @bitcast() -> (tensor<4xui8>, tensor<1xui32>) {
  %a = elemops.constant dense<[513, -1]> : tensor<2xi16>
  %n = elemops.bitcast %a : (tensor<2xi16>) -> tensor<4xui8>
  %w = elemops.bitcast %a : (tensor<2xi16>) -> tensor<1xui32>
  return %n, %w : tensor<4xui8>, tensor<1xui32>
}

// CHECK-LABEL: @broadcast_shapes(
// CHECK-DAG: %[[R:.+]] = elemops.constant dense<{{\[}}[5, 9], [6, 10]]> : tensor<2x2xi8>
// CHECK-DAG: %[[Z:.+]] = elemops.constant dense<> : tensor<2x0xi8>
// CHECK: return %[[R]], %[[Z]] :
func.func @broadcast_shapes() -> (tensor<2x2xi8>, tensor<2x0xi8>) {
  %a = elemops.constant dense<[[1], [2]]> : tensor<2x1xi8>
  %b = elemops.constant dense<[[4, 8]]> : tensor<1x2xi8>
  %e = elemops.constant dense<> : tensor<0xi8>
  %r = elemops.or %a, %b : (tensor<2x1xi8>, tensor<1x2xi8>) -> tensor<2x2xi8>
  %z = elemops.or %a, %e : (tensor<2x1xi8>, tensor<0xi8>) -> tensor<2x0xi8>
  return %r, %z : tensor<2x2xi8>, tensor<2x0xi8>
}

// CHECK-LABEL: @views(
// CHECK-DAG: %[[R:.+]] = elemops.constant dense<[0, 3, 1, 4, 2, 5]> : tensor<6xi8>
// CHECK-DAG: %[[S:.+]] = elemops.constant dense<{{\[}}[5, 3]]> : tensor<1x2xi8>
// CHECK-DAG: %[[T:.+]] = elemops.constant dense<{{\[\[}}[5, 5], [3, 3]]]> : tensor<1x2x2xi8>
// CHECK: return %[[R]], %[[S]], %[[T]] :
func.func @views() -> (tensor<6xi8>, tensor<1x2xi8>, tensor<1x2x2xi8>) {
  %a = elemops.constant dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi8>
  %p = elemops.permute %a [1, 0] : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %r = elemops.reshape %p to [-1] : (tensor<3x2xi8>) -> tensor<6xi8>
  %s = elemops.slice %a[-1, newaxis, 9::-2] : (tensor<2x3xi8>) -> tensor<1x2xi8>
  %t = elemops.stack %s, %s axis 2 : (tensor<1x2xi8>, tensor<1x2xi8>) -> tensor<1x2x2xi8>
  return %r, %s, %t : tensor<6xi8>, tensor<1x2xi8>, tensor<1x2x2xi8>
}

// CHECK-LABEL: @huge_splat
// CHECK-NEXT: elemops.constant dense<-8> : tensor<1000000000000xi8>
// CHECK-NEXT: return
func.func @huge_splat() -> tensor<1000000000000xi8> {
  %a = elemops.constant dense<7> : tensor<i8>
  %b = elemops.broadcast %a to [1000000, 1000000] : (tensor<i8>) -> tensor<1000000x1000000xi8>
  %c = elemops.not %b : tensor<1000000x1000000xi8>
  %d = elemops.reshape %c to [-1] : (tensor<1000000x1000000xi8>) -> tensor<1000000000000xi8>
  return %d : tensor<1000000000000xi8>
}

// CHECK-LABEL: @no_huge_constant
// CHECK: elemops.xor
// CHECK: elemops.bitcast
// CHECK: elemops.iota
func.func @no_huge_constant() -> (tensor<1000000x2xi16>, tensor<1000000x2xi8>, tensor<4xi8>) {
  %a = elemops.constant dense<7> : tensor<1000000x1xi16>
  %b = elemops.constant dense<[1, 2]> : tensor<2xi16>
  %c = elemops.xor %a, %b : (tensor<1000000x1xi16>, tensor<2xi16>) -> tensor<1000000x2xi16>
  %d = elemops.bitcast %a : (tensor<1000000x1xi16>) -> tensor<1000000x2xi8>
  %e = elemops.iota [4] axis 0 : tensor<4xi8>
  return %c, %d, %e : tensor<1000000x2xi16>, tensor<1000000x2xi8>, tensor<4xi8>
}

// CHECK-LABEL: @iota_of_one
// CHECK-NEXT: elemops.constant dense<0> : tensor<3x1xi8>
func.func @iota_of_one() -> tensor<3x1xi8> {
  %0 = elemops.iota [3, 1] axis 1 : tensor<3x1xi8>
  return %0 : tensor<3x1xi8>
}

// CHECK-LABEL: @dynamic_result
// CHECK-NEXT: %[[C:.+]] = elemops.constant dense<[-2, -3]> : tensor<2xsi8>
// CHECK-NEXT: tensor.cast %[[C]]
func.func @dynamic_result() -> tensor<?xsi8> {
  %a = elemops.constant dense<[1, 2]> : tensor<2xi8>
  %b = elemops.not %a : (tensor<2xi8>) -> tensor<?xsi8>
  return %b : tensor<?xsi8>
}

// CHECK-LABEL: @shape_error_stays
// CHECK: elemops.reshape
func.func @shape_error_stays() -> tensor<3xi8> {
  %n = arith.constant 3 : index
  %a = elemops.constant dense<[1, 2]> : tensor<2xi8>
  %b = elemops.reshape %a to [%n] : (tensor<2xi8>) -> tensor<3xi8>
  return %b : tensor<3xi8>
}

// CHECK-LABEL: @tuples
// CHECK-NEXT: return %arg0, %arg1
func.func @tuples(%a: tensor<i8>, %t: tuple<memref<i8>>) -> (tensor<i8>, tuple<memref<i8>>) {
  %0 = elemops.zip %a : (tensor<i8>) -> tuple<tensor<i8>>
  %1 = elemops.unzip %0 : (tuple<tensor<i8>>) -> tensor<i8>
  %2 = elemops.unzip %t : (tuple<memref<i8>>) -> memref<i8>
  %3 = elemops.zip %2 : (memref<i8>) -> tuple<memref<i8>>
  return %1, %3 : tensor<i8>, tuple<memref<i8>>
}

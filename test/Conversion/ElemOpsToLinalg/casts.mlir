// RUN: elemops-opt %s --convert-elemops-to-linalg --canonicalize | FileCheck %s

// CHECK-LABEL: func @saturate(
// CHECK:         arith.maxsi %{{.+}}, %c0_i32
// CHECK-NEXT:    arith.minsi %{{.+}}, %c255_i32
// CHECK-NEXT:    arith.trunci
func.func @saturate(%a: tensor<4xi32>) -> tensor<4xui8> {
  %0 = elemops.cast saturate %a : (tensor<4xi32>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func @byte_to_half(
// CHECK:       ^bb0
// CHECK-NEXT:    arith.uitofp %{{.+}} : i8 to f32
// CHECK-NEXT:    arith.addf
// CHECK-NEXT:    arith.truncf
// CHECK-NEXT:    linalg.yield
func.func @byte_to_half(%a: tensor<4xui8>) -> tensor<4xf16> {
  %0 = elemops.cast %a : (tensor<4xui8>) -> tensor<4xf16>
  return %0 : tensor<4xf16>
}

// Rounds to odd first, so that it rounds once.
// CHECK-LABEL: func @word_to_bf16(
// CHECK:         math.ctlz
// CHECK:         arith.uitofp %{{.+}} : i32 to f32
// CHECK:         arith.truncf %{{.+}} : f32 to bf16
func.func @word_to_bf16(%a: tensor<4xi32>) -> tensor<4xbf16> {
  %0 = elemops.cast %a : (tensor<4xi32>) -> tensor<4xbf16>
  return %0 : tensor<4xbf16>
}

// CHECK-LABEL: func @double_to_half(
// CHECK:         arith.truncf %{{.+}} : f64 to f32
// CHECK:         arith.ori
// CHECK:         arith.truncf %{{.+}} : f32 to f16
func.func @double_to_half(%a: tensor<4xf64>) -> tensor<4xf16> {
  %0 = elemops.cast %a : (tensor<4xf64>) -> tensor<4xf16>
  return %0 : tensor<4xf16>
}

// No processor converts 128 bits at once.
// CHECK-LABEL: func @wide(
// CHECK:         arith.uitofp %{{.+}} : i64 to f64
// CHECK-COUNT-2: arith.fptoui %{{.+}} : f32 to i64
func.func @wide(%a: tensor<4xi128>) -> tensor<4xi128> {
  %0 = elemops.cast %a : (tensor<4xi128>) -> tensor<4xf32>
  %1 = elemops.cast %0 : (tensor<4xf32>) -> tensor<4xi128>
  return %1 : tensor<4xi128>
}

// The conversion sees only values that it can represent.
// CHECK-LABEL: func @float_to_integer(
// CHECK:         arith.cmpf ogt
// CHECK:         arith.cmpf olt
// CHECK-NEXT:    %[[CLAMPED:.+]] = arith.select
// CHECK-NEXT:    arith.fptosi %[[CLAMPED]]
// CHECK:         arith.select %{{.+}}, %c2147483647_i32
// CHECK-NEXT:    arith.cmpf uno
func.func @float_to_integer(%a: tensor<4xf32>) -> tensor<4xi32> {
  %0 = elemops.cast %a : (tensor<4xf32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

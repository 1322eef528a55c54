// RUN: elemops-opt %s --convert-elemops-to-linalg=keep-division | FileCheck %s
// RUN: elemops-opt %s --convert-elemops-to-linalg \
// RUN:   | FileCheck %s --check-prefix=PORTABLE --implicit-check-not=elemops

// CHECK-DAG: #[[$ROW:.+]] = affine_map<(d0, d1) -> (d1)>
// CHECK-DAG: #[[$COLUMN:.+]] = affine_map<(d0, d1) -> (d0, 0)>

// CHECK-LABEL: func @static_broadcast(
// CHECK-SAME:    tensor<3xi8>, %{{.+}}: tensor<2x1xi8>) -> tensor<2x3xi8>
// CHECK-NOT:     cf.assert
// CHECK:         linalg.generic {indexing_maps = [#[[$ROW]], #[[$COLUMN]],
// CHECK:           arith.xori
func.func @static_broadcast(%a: tensor<3xui8>, %b: tensor<2x1xui8>) -> tensor<2x3xui8> {
  %0 = elemops.xor %a, %b : (tensor<3xui8>, tensor<2x1xui8>) -> tensor<2x3xui8>
  return %0 : tensor<2x3xui8>
}

// A `?` may be 1. What one op has checked, the next does not check again.
// CHECK-LABEL: func @dynamic_broadcast(
// CHECK-SAME:    %[[A:.+]]: tensor<?xi32>, %[[B:.+]]: tensor<?xi32>)
// CHECK:         cf.assert %{{.+}}, "add of (?) and (?): shapes do not broadcast
// CHECK:         linalg.generic
// CHECK:           %[[I:.+]] = linalg.index 0
// CHECK:           %[[AT:.+]] = arith.select %{{.+}}, %c0{{.*}}, %[[I]]
// CHECK:           tensor.extract %[[A]][%[[AT]]]
// CHECK-NOT:     cf.assert
// CHECK:         return
func.func @dynamic_broadcast(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %0 = elemops.add %a, %b : tensor<?xi32>
  %1 = elemops.mul %0, %b : tensor<?xi32>
  return %1 : tensor<?xi32>
}

// CHECK-LABEL: func @declared_extent(
// CHECK:         cf.assert %{{.+}}, "not of (?): axis 0 of the result does not have the extent 4
func.func @declared_extent(%a: tensor<?xi1>) -> tensor<4xi1> {
  %0 = elemops.not %a : (tensor<?xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @shifts(
// CHECK:         %[[COUNT:.+]] = arith.andi %{{.+}}, %c7_i8
// CHECK:         arith.shli %{{.+}}, %[[COUNT]]
// CHECK:         arith.select
// CHECK:         %[[CLAMPED:.+]] = arith.minui %{{.+}}, %c7_i8
// CHECK-NEXT:    arith.shrsi %{{.+}}, %[[CLAMPED]]
// CHECK:       ^bb0
// CHECK-NEXT:    arith.shli
// CHECK-NEXT:    linalg.yield
func.func @shifts(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %0 = elemops.shl %a, %b : tensor<4xi8>
  %1 = elemops.shr %0, %b : tensor<4xi8>
  %2 = elemops.shl inrange %1, %b : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func @signedness(
// CHECK:         arith.maxui
// CHECK:         arith.mului_extended
// CHECK:         arith.cmpi ult
func.func @signedness(%a: tensor<4xui16>, %b: tensor<4xui16>) -> tensor<4xi1> {
  %0 = elemops.max %a, %b : tensor<4xui16>
  %1 = elemops.mulhi %0, %b : tensor<4xui16>
  %2 = elemops.cmp lt %1, %a : (tensor<4xui16>, tensor<4xui16>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func @wide_not(
// CHECK:         arith.xori %{{.+}}, %c-1_i128
func.func @wide_not(%a: tensor<4xui128>) -> tensor<4xui128> {
  %0 = elemops.not %a : tensor<4xui128>
  return %0 : tensor<4xui128>
}

// CHECK-LABEL: func @division(
// CHECK:         %[[Q:.+]], %[[R:.+]] = elemops_kernel.divmod floor signed %
// CHECK-NEXT:    linalg.yield %[[Q]], %[[R]]
// CHECK:         elemops_kernel.divmod ceil signed nonzero %
// PORTABLE-LABEL: func @division(
// PORTABLE:         arith.divui
func.func @division(%a: tensor<4xi64>, %b: tensor<4xi64>) -> tensor<4xi64> {
  %q, %r = elemops.divmod %a, %b : tensor<4xi64>
  %0 = elemops.ceildiv nonzero %q, %r : tensor<4xi64>
  return %0 : tensor<4xi64>
}

// CHECK-LABEL: func @bf16_arithmetic(
// CHECK-COUNT-2: arith.extf %{{.+}} : bf16 to f32
// CHECK-NEXT:    arith.mulf %{{.+}} : f32
// CHECK-NEXT:    arith.truncf %{{.+}} : f32 to bf16
func.func @bf16_arithmetic(%a: tensor<4xbf16>, %b: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = elemops.mul %a, %b : tensor<4xbf16>
  return %0 : tensor<4xbf16>
}

// CHECK-LABEL: func @huge_splat(
// CHECK-NEXT:    arith.constant dense<-1> : tensor<1000000000000xi8>
func.func @huge_splat() -> tensor<1000000000000xui8> {
  %0 = elemops.constant dense<255> : tensor<1000000000000xui8>
  return %0 : tensor<1000000000000xui8>
}

// CHECK-LABEL: func @load_store(
// CHECK-SAME:    %[[FROM:.+]]: memref<i8>, %[[TO:.+]]: memref<?xi8>)
// CHECK:         %[[VALUE:.+]] = linalg.generic
// CHECK:           memref.load %[[FROM]][]
// CHECK:         linalg.generic {{.+}} outs(%[[TO]] :
// CHECK:           tensor.extract %[[VALUE]][]
func.func @load_store(%from: memref<ui8>, %to: memref<?xui8>) {
  %0 = elemops.load %from : memref<ui8>
  elemops.store %0, %to : tensor<ui8>, memref<?xui8>
  return
}

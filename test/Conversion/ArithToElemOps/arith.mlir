// RUN: elemops-opt %s --convert-arith-to-elemops --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @signedness(
// CHECK-NEXT:    %[[Q:.+]] = elemops.truncdiv %arg0, %arg1 : tensor<?xi8> loc("signed")
// CHECK-NEXT:    %[[A:.+]] = elemops.cast %[[Q]] : (tensor<?xi8>) -> tensor<?xui8> loc("unsigned")
// CHECK-NEXT:    %[[B:.+]] = elemops.cast %arg1 : (tensor<?xi8>) -> tensor<?xui8> loc("unsigned")
// CHECK-NEXT:    %[[R:.+]] = elemops.shr %[[A]], %[[B]] : tensor<?xui8> loc("unsigned")
// CHECK-NEXT:    elemops.cast %[[R]] : (tensor<?xui8>) -> tensor<?xi8> loc("unsigned")
func.func @signedness(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.divsi %a, %b : tensor<?xi8> loc("signed")
  %1 = arith.shrui %0, %b : tensor<?xi8> loc("unsigned")
  return %1 : tensor<?xi8>
}

// CHECK-LABEL: func @in_a_region(
// CHECK:         %[[K:.+]] = elemops.constant dense<3>
// CHECK-NOT:     arith.constant
// CHECK:         scf.if
// CHECK-NEXT:      elemops.xor %arg0, %[[K]]
func.func @in_a_region(%a: tensor<4xi32>, %c: i1) -> tensor<4xi32> {
  %k = arith.constant dense<3> : tensor<4xi32>
  %0 = scf.if %c -> tensor<4xi32> {
    %1 = arith.xori %a, %k : tensor<4xi32>
    scf.yield %1 : tensor<4xi32>
  } else {
    scf.yield %a : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @left_alone(
// CHECK-NOT:     elemops.
// CHECK:         return
func.func @left_alone(%s: i32, %c: i1, %v: vector<4xi32>, %odd: tensor<4xi4>,
    %index: tensor<4xindex>, %unranked: tensor<*xi8>, %f: tensor<4xf32>) -> tensor<4xi8> {
  %0 = arith.addi %s, %s : i32
  %1 = arith.addi %v, %v : vector<4xi32>
  %2 = arith.addi %odd, %odd : tensor<4xi4>
  %3 = arith.addi %index, %index : tensor<4xindex>
  %4 = arith.addi %unranked, %unranked : tensor<*xi8>
  %5 = arith.addf %f, %f : tensor<4xf32>
  %6 = arith.truncf %f toward_zero : tensor<4xf32> to tensor<4xf16>
  %7 = arith.select %c, %f, %f : tensor<4xf32>
  %8 = arith.constant dense<1> : tensor<4xi8>
  return %8 : tensor<4xi8>
}

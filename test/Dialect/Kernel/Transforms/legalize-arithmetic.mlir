// RUN: elemops-opt %s --elemops-legalize-arithmetic --canonicalize \
// RUN:   | FileCheck %s --check-prefixes=BOTH,CPU --implicit-check-not='arith.div{{[su]}}i'
// RUN: elemops-opt %s --elemops-legalize-arithmetic=gpu --canonicalize \
// RUN:   | FileCheck %s --check-prefixes=BOTH,GPU --implicit-check-not='arith.div{{[su]}}i'

// BOTH-LABEL: @bytes
//        CPU: arith.divf {{.*}} : vector<4xf32>
//        CPU: math.floor
//GPU-COUNT-4: nvvm.rcp.approx.ftz.f
//        GPU: math.fma {{.*}} : vector<4xf16>
func.func @bytes(%a: vector<4xi8>, %b: vector<4xi8>) -> vector<4xi8> {
  %q, %r = elemops_kernel.divmod floor signed %a, %b : vector<4xi8>
  return %q : vector<4xi8>
}

// BOTH-LABEL: @uniform_divisor
//        CPU: arith.divf {{.*}} : f32
//        CPU: arith.mului_extended {{.*}} : vector<4xi16>
//        GPU: nvvm.rcp.approx.ftz.f
//    GPU-NOT: nvvm.rcp
//        GPU: math.fma {{.*}} : vector<4xf32>
func.func @uniform_divisor(%a: vector<4xi16>, %b: i16) -> vector<4xi16> {
  %all = vector.broadcast %b : i16 to vector<4xi16>
  %q, %r = elemops_kernel.divmod trunc %a, %all : vector<4xi16>
  return %q : vector<4xi16>
}

// BOTH-LABEL: @wide
//       BOTH: arith.divf {{.*}} : vector<2xf64>
//GPU-COUNT-2: arith.fptoui
//    CPU-NOT: arith.{{fptoui|select}}
//CPU-COUNT-2: math.floor
//   BOTH-NOT: arith.{{fptoui|select}}
func.func @wide(%a: vector<2xi64>, %b: vector<2xi64>) -> vector<2xi64> {
  %q, %r = elemops_kernel.divmod trunc nonzero %a, %b : vector<2xi64>
  return %r : vector<2xi64>
}

// BOTH-LABEL: @packed
//        CPU: arith.addi {{.*}} : vector<8xi8>
//    GPU-NOT: arith.{{.*}} : vector<8xi8>
//        GPU: arith.addi {{.*}} : vector<2xi32>
//    GPU-NOT: arith.{{.*}} : vector<8xi{{8|1}}>
func.func @packed(%a: vector<8xi8>, %b: vector<8xi8>) -> vector<8xi8> {
  %sum = arith.addi %a, %b : vector<8xi8>
  %less = arith.cmpi ult, %sum, %a : vector<8xi8>
  %r = arith.select %less, %b, %sum : vector<8xi1>, vector<8xi8>
  return %r : vector<8xi8>
}

// Lanes that are already apart are not packed again for one op.
// BOTH-LABEL: @unpacked
//       BOTH: arith.addi {{.*}} : vector<4xi8>
func.func @unpacked(%a: vector<4xi32>, %b: vector<4xi8>) -> vector<4xi8> {
  %narrow = arith.trunci %a : vector<4xi32> to vector<4xi8>
  %sum = arith.addi %narrow, %b : vector<4xi8>
  return %sum : vector<4xi8>
}

// BOTH-LABEL: @to_bf16
//    CPU-NOT: arith.truncf
//        GPU: arith.truncf
func.func @to_bf16(%a: f32) -> bf16 {
  %r = arith.truncf %a : f32 to bf16
  return %r : bf16
}

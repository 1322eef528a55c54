// LLVM finds a negation and an absolute value here, which ptxas would not wrap.
// RUN: elemops-runner %s --input random:99 --input random:99 --emit ptx > %t.ptx
// RUN: FileCheck %s --implicit-check-not=abs.s --implicit-check-not=neg.s16 < %t.ptx
// RUN: ptxas -arch=sm_80 %t.ptx -o %t.cubin
// Ahead of time, where the PTX cannot be changed, it must not find them.
// RUN: elemops-opt %s --elemops-lower-to-nvvm=chip=sm_90 --gpu-module-to-binary=format=isa \
// RUN:   | FileCheck %s --check-prefix=AHEAD --implicit-check-not=abs.s --implicit-check-not=neg.s16
// AHEAD: gpu.binary

// CHECK: sub.s16 t, zero, [[X:%rs[0-9]+]]; max.s16 %rs{{[0-9]+}}, [[X]], t;
func.func @f(%a: tensor<?xi16>, %b: tensor<?xi16>) -> (tensor<?xi16>, tensor<?xi16>) {
  %sum = elemops.add %a, %b : tensor<?xi16>
  %minus_a = elemops.sub %b, %sum : tensor<?xi16>
  %abs = elemops.max %a, %minus_a : tensor<?xi16>
  return %minus_a, %abs : tensor<?xi16>, tensor<?xi16>
}

// RUN: elemops-opt %s --elemops-lower-to-gpu \
// RUN:   | FileCheck %s --check-prefix=GPU --implicit-check-not=elemops
// RUN: elemops-opt %s --elemops-lower-to-nvvm=chip=sm_90 > %t.mlir
// RUN: FileCheck %s --check-prefix=NVVM --implicit-check-not=elemops < %t.mlir
// RUN: elemops-opt %t.mlir --gpu-module-to-binary=format=isa | FileCheck %s --check-prefix=BINARY

// The chain is one kernel, in three versions.
// GPU: func.func @chain
// GPU-COUNT-3: gpu.launch_func
// GPU-NOT: gpu.launch_func
// GPU: gpu.module
// GPU: vector.load {{.*}} {alignment = 16 : i64} {{.*}} vector<8xi16>

// NVVM: gpu.module {{.*}} [#nvvm.target<chip = "sm_90"
// NVVM: llvm.func {{.*}} nvvm.kernel
// NVVM: llvm.load {{.*}} {alignment = 16 : i64} {{.*}} vector<8xi16>

// BINARY: gpu.binary {{.*}}.target sm_90{{.*}}ld.global.v4.b32
func.func @chain(%a: tensor<?xi16>, %b: tensor<?xi16>) -> tensor<?xi16> {
  %q = elemops.floordiv %a, %b : tensor<?xi16>
  %x = elemops.xor %q, %a : tensor<?xi16>
  %r = elemops.not %x : tensor<?xi16>
  return %r : tensor<?xi16>
}

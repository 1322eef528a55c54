// RUN: elemops-opt %s --elemops-vector-to-gpu --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

// CHECK: module attributes {gpu.container_module}
// CHECK: func.func @"a; b"(%[[OUT:.*]]: memref<?xi8>, %[[BLOCKS:.*]]: index)
// CHECK:   gpu.launch_func @kernel_a__b::@kernel_a__b blocks in (%[[BLOCKS]], {{.*}} args(%[[OUT]] : memref<?xi8>)
// CHECK: gpu.func @kernel_a__b(%{{.*}}: memref<?xi8>) workgroup(%{{.*}} {llvm.align = 16 : i64}) kernel
// CHECK-SAME: known_block_size = array<i32: 32, 1, 1>
// CHECK:   arith.constant 7
// CHECK:   gpu.block_id x
// CHECK:   gpu.thread_id x
!shared = memref<32xi8, #gpu.address_space<workgroup>>
func.func @"a; b"(%out: memref<?xi8>, %blocks: index) {
  %seven = arith.constant 7 : i8
  scf.forall (%block) in (%blocks) {
    %tile = memref.alloc() {alignment = 16} : !shared
    scf.forall (%thread) in (32) {
      memref.store %seven, %tile[%thread] : !shared
      memref.store %seven, %out[%block] : memref<?xi8>
    } {mapping = [#gpu.thread<x>]}
  } {elemops_kernel.grid, mapping = [#gpu.block<x>]}
  return
}

// -----

func.func @no_threads(%out: memref<?xindex>) {
  // expected-error @+1 {{must loop over blocks, around a loop over threads}}
  scf.forall (%block) in (4) {
    memref.store %block, %out[%block] : memref<?xindex>
  } {elemops_kernel.grid, mapping = [#gpu.block<x>]}
  return
}

// -----

func.func @unknown_threads(%out: memref<?xindex>, %threads: index) {
  scf.forall (%block) in (4) {
    // expected-error @+1 {{must have a constant number of threads}}
    scf.forall (%thread) in (%threads) {
      memref.store %block, %out[%thread] : memref<?xindex>
    } {mapping = [#gpu.thread<x>]}
  } {elemops_kernel.grid, mapping = [#gpu.block<x>]}
  return
}

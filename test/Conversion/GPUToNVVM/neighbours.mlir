// RUN: elemops-opt %s --elemops-lower-to-nvvm | FileCheck %s
// RUN: not elemops-opt %s --elemops-lower-to-nvvm=chip=sm_75 2>&1 | FileCheck %s --check-prefix=OLD

// Another's kernel may have a grid of any shape, and is left as it is.
// CHECK-LABEL: llvm.func @theirs
// CHECK-NOT: {{ctaid|inline_asm}}
// CHECK: llvm.return
gpu.module @neighbour {
  gpu.func @theirs(%values: memref<8xi32>, %floor: i32) kernel {
    %thread = gpu.thread_id x
    %value = memref.load %values[%thread] : memref<8xi32>
    %lowered = arith.subi %value, %floor : i32
    %clamped = arith.maxsi %lowered, %floor : i32
    memref.store %clamped, %values[%thread] : memref<8xi32>
    gpu.return
  }
}

// CHECK-LABEL: llvm.func @kernel_ours
// CHECK-NOT: linear_grid
// CHECK: nvvm.read.ptx.sreg.ctaid.y
// OLD: [[@LINE+2]]:{{.*}} error: ElemOps needs sm_80 or later, not 'sm_75'
func.func @ours(%a: tensor<8xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
  %r = elemops.max %a, %b : tensor<8xi32>
  return %r : tensor<8xi32>
}

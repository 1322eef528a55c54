// RUN: elemops-opt %s --elemops-gpu-to-nvvm | FileCheck %s --implicit-check-not=__nv_

// CHECK: llvm.func @kernel({{.*}} nvvm.kernel
// CHECK:   nvvm.read.ptx.sreg.tid.x
// CHECK:   llvm.intr.fabs
// CHECK:   llvm.intr.maxnum
// CHECK:   nvvm.barrier
gpu.module @kernels {
  gpu.func @kernel(%out: memref<?xf32>, %x: f32) kernel {
    %thread = gpu.thread_id x
    %magnitude = math.absf %x : f32
    %larger = arith.maxnumf %magnitude, %x : f32
    gpu.barrier
    memref.store %larger, %out[%thread] : memref<?xf32>
    gpu.return
  }
}

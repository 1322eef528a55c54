// RUN: elemops-opt %s --elemops-vector-to-cpu | FileCheck %s

// CHECK: func.func @fill(%[[OUT:.*]]: memref<?xindex>, %[[TASKS:.*]]: index)
// CHECK:   call @kernel_fill(%c0, %[[TASKS]], %[[OUT]])
// CHECK:   scf.forall
// CHECK: func.func private @kernel_fill(%[[BEGIN:.*]]: index, %[[END:.*]]: index, %{{.*}}: memref<?xindex>)
// CHECK:   memref.alloca
// CHECK:   scf.for %{{.*}} = %[[BEGIN]] to %[[END]]
func.func @fill(%out: memref<?xindex>, %tasks: index) {
  scf.forall (%task) in (%tasks) {
    %tile = memref.alloca() : memref<4xindex>
    memref.store %task, %tile[%task] : memref<4xindex>
    memref.store %task, %out[%task] : memref<?xindex>
  } {elemops_kernel.grid}
  // Not one of ours.
  scf.forall (%task) in (%tasks) {
    memref.store %task, %out[%task] : memref<?xindex>
  }
  return
}

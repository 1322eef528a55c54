// RUN: elemops-opt %s --elemops-linalg-to-vector --canonicalize --cse \
// RUN:   | FileCheck %s --implicit-check-not=linalg.generic

#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#line = {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
#plane = {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}

// The last slot is loaded first, since it overlaps the one before.
// CHECK-LABEL: @rows
// CHECK: scf.forall
// CHECK:   %[[LAST:.*]] = vector.load {{.*}} vector<16xi32>
// CHECK:   scf.for
// CHECK:     vector.load {{.*}} vector<16xi32>
// CHECK:     vector.store
// CHECK:   vector.store %[[LAST]]
// CHECK:   memref.load
// CHECK: } {elemops_kernel.grid}
func.func @rows(%a: memref<?x?xi32>, %b: memref<?x?xi32>) {
  linalg.generic #plane ins(%a : memref<?x?xi32>) outs(%b : memref<?x?xi32>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        cpu(64), rows(rank = 2, lanes = 16), [window, window]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @large
// CHECK: scf.if %{{.*}} {
// CHECK:   vector.store {{.*}} {alignment = 64 : i64, nontemporal = true}
// CHECK: } else {
// CHECK:   vector.store
// CHECK: llvm.fence seq_cst
func.func @large(%a: memref<16777216xi32>, %b: memref<16777216xi32>) {
  linalg.generic #line ins(%a : memref<16777216xi32>) outs(%b : memref<16777216xi32>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        cpu(64), rows(lanes = 16), [window, window]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @small
// CHECK-NOT: {{nontemporal|llvm.fence}}
func.func @small(%a: memref<65536xi32>, %b: memref<65536xi32>) {
  linalg.generic #line ins(%a : memref<65536xi32>) outs(%b : memref<65536xi32>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        cpu(64), rows(lanes = 16), [window, window]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @short_rows
// CHECK: scf.for {{.*}} {
// CHECK-NOT: scf.
// CHECK-COUNT-2: vector.load {{.*}} vector<4xi32>
// CHECK-NOT: scf.
// CHECK: } {elemops_kernel.grid}
func.func @short_rows(%a: memref<?x?xi32>, %b: memref<?x?xi32>) {
  linalg.generic #plane ins(%a : memref<?x?xi32>) outs(%b : memref<?x?xi32>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        cpu(64), rows(rank = 2, lanes = 4, row_slots = 2), [window, window]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @transposed
// CHECK: %[[TILE:.*]] = memref.alloca()
// CHECK-COUNT-4: vector.load
// CHECK-COUNT-8: vector.shuffle
// CHECK-COUNT-4: vector.store %{{.*}}, %[[TILE]]
// CHECK: vector.load %[[TILE]]
func.func @transposed(%a: memref<?x?xi32, strided<[1, ?]>>, %b: memref<?x?xi32>) {
  linalg.generic #plane ins(%a : memref<?x?xi32, strided<[1, ?]>>) outs(%b : memref<?x?xi32>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        cpu(16), tiles(rank = 2, lanes = 4, tile_rows = 32, tile_columns = 32),
        [staged, window]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}

// A gather's offsets stay scalars.
// CHECK-LABEL: @gather
// CHECK-NOT: vector.extract
// CHECK-COUNT-4: memref.load
// CHECK: vector.from_elements {{.*}} : vector<4xi8>
!spaced = memref<?xi8, strided<[?]>>
func.func @gather(%a: !spaced, %b: memref<?xi8>) {
  linalg.generic #line ins(%a : !spaced) outs(%b : memref<?xi8>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<cpu(32), rows(lanes = 4), [strided, window]>} {
  ^bb0(%x: i8, %unused: i8):
    linalg.yield %x : i8
  }
  return
}

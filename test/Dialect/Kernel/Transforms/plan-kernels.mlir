// RUN: elemops-opt %s --elemops-plan-kernels=gpu --canonicalize | FileCheck %s
// RUN: elemops-opt %s --elemops-plan-kernels=vector-bytes=32 | FileCheck %s --check-prefix=CPU
// RUN: not elemops-opt %s --elemops-plan-kernels=vector-bytes=24 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: vector-bytes must be 16, 32 or 64

#id = affine_map<(i, j) -> (i, j)>
#copy = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}

// All is known, so there is one version, over one merged axis.
// CHECK-LABEL: @known
//   CHECK-NOT: scf.if
//       CHECK: linalg.generic {{.*}} memref<4096xi16
//  CHECK-SAME: rows(lanes = 8, index = 32, peel = once), [window(chunk = 16), window(chunk = 16)]
//   CHECK-NOT: linalg.generic
//   CPU-LABEL: @known
//         CPU: cpu(32), rows(lanes = 16), [window, window]
func.func @known(%a: memref<64x64xi16>, %b: memref<64x64xi16>) {
  %in = memref.assume_alignment %a, 16 : memref<64x64xi16>
  %out = memref.assume_alignment %b, 16 : memref<64x64xi16>
  linalg.generic #copy ins(%in : memref<64x64xi16>) outs(%out : memref<64x64xi16>) {
  ^bb0(%x: i16, %unused: i16):
    linalg.yield %x : i16
  }
  return
}

// Aligned, else shifted, else any strides at all.
// CHECK-LABEL: @unknown
//       CHECK: memref.extract_aligned_pointer_as_index
//       CHECK: scf.if
//       CHECK:   [window(chunk = 16), window(chunk = 16)]
//       CHECK: } else {
//       CHECK:   scf.if
//       CHECK:     [window(chunk = 16, shifted = 1), window(chunk = 16)]
//       CHECK:   } else {
//       CHECK:     rows(rank = 2, {{.*}}), [strided, strided]
!any = memref<?x?xi16, strided<[?, ?], offset: ?>>
func.func @unknown(%a: !any, %b: memref<?x?xi16>) {
  linalg.generic #copy ins(%a : !any) outs(%b : memref<?x?xi16>) {
  ^bb0(%x: i16, %unused: i16):
    linalg.yield %x : i16
  }
  return
}

// CHECK-LABEL: @no_kernel
//   CHECK-NOT: elemops_kernel.plan
func.func @no_kernel(%a: memref<4x4xi16>, %b: memref<4x4xi16>) {
  linalg.generic #copy ins(%a : memref<4x4xi16>) outs(%b : memref<4x4xi16>) {
  ^bb0(%x: i16, %sum: i16):
    %0 = arith.addi %x, %sum : i16
    linalg.yield %0 : i16
  }
  return
}

// RUN: elemops-opt %s --elemops-print-contiguity 2>%t.remarks | FileCheck %s --check-prefix=IR
// RUN: FileCheck %s < %t.remarks
// RUN: elemops-opt %s --elemops-print-contiguity=gpu=false 2>&1 | FileCheck %s --check-prefix=CPU

// IR: elemops.load
// IR-NOT: linalg
// CPU: plan: cpu(

// Unit axes go, and the rest are flipped, reordered and merged.
// CHECK: remark: merged shape [4096]
// CHECK: walk: one run, because the axes merge; 4 lanes, 32-bit indices
// CHECK: checks at run time that buffers are aligned
func.func @equally_permuted(%a: memref<64x1x64xi32, strided<[-1, 7, 64], offset: 63>>, %b: memref<64x1x64xi32, strided<[-1, 9, 64], offset: 63>>) {
  %x = elemops.load %a : memref<64x1x64xi32, strided<[-1, 7, 64], offset: 63>>
  elemops.store %x, %b : tensor<64x1x64xi32>, memref<64x1x64xi32, strided<[-1, 9, 64], offset: 63>>
  return
}

// CHECK: remark: merged shape [64, 1024]
// CHECK: strides [1, 0], {{.*}} broadcast along the lanes
// CHECK: walk: row by row
func.func @column_broadcast(%a: memref<64x1024xi8, strided<[1, 0]>>, %b: memref<64x1024xi8>) {
  %x = elemops.load %a : memref<64x1024xi8, strided<[1, 0]>>
  elemops.store %x, %b : tensor<64x1024xi8>, memref<64x1024xi8>
  return
}

// The awkward input does not make the output scalar.
// CHECK: remark: merged shape [1000, 21]
// CHECK: strides [23, 1], {{.*}} strided
// CHECK: strides [21, 1], {{.*}} contiguous: 16-byte accesses
// CHECK: walk: one flat run
func.func @short_rows(%a: memref<1000x21xi8, strided<[23, 1]>>, %b: memref<1000x21xi8>) {
  %x = elemops.load %a : memref<1000x21xi8, strided<[23, 1]>>
  elemops.store %x, %b : tensor<1000x21xi8>, memref<1000x21xi8>
  return
}

// CHECK: remark: merged shape [4096, 3]
// CHECK: step 3: 16-byte accesses, regrouped in shared memory
// CHECK: the short axis is unrolled into 3 fields
func.func @planar_to_interleaved(%a: memref<4096x3xi8, strided<[1, 4096]>>, %b: memref<4096x3xi8>) {
  %x = elemops.load %a : memref<4096x3xi8, strided<[1, 4096]>>
  elemops.store %x, %b : tensor<4096x3xi8>, memref<4096x3xi8>
  return
}

// Fields would load these rows in parts.
// CHECK: remark: merged shape [4096, 7]
// CHECK: walk: one flat run, {{.*}}vectors; 4 lanes
func.func @sparse_short_rows(%a: memref<4096x7xi32, strided<[28, 1]>>, %b: memref<4096x7xi32>) {
  %x = elemops.load %a : memref<4096x7xi32, strided<[28, 1]>>
  elemops.store %x, %b : tensor<4096x7xi32>, memref<4096x7xi32>
  return
}

// CHECK: remark: merged shape [2, 4096]
// CHECK: 64-bit indices
func.func @beyond_32_bits(%a: memref<2x4096xi8, strided<[4294967296, 1]>>, %b: memref<2x4096xi8>) {
  %x = elemops.load %a : memref<2x4096xi8, strided<[4294967296, 1]>>
  elemops.store %x, %b : tensor<2x4096xi8>, memref<2x4096xi8>
  return
}

// CHECK: remark: no kernel: there is nothing to write
func.func @empty(%a: tensor<0x4xi8>) -> tensor<0x4xi8> {
  %r = elemops.not %a : tensor<0x4xi8>
  return %r : tensor<0x4xi8>
}

// CHECK: remark: merged shape
// CHECK: checks at run time that the dynamic extents and strides, which are guessed above, suit the plan
func.func @dynamic(%a: tensor<?xi8>) -> tensor<?xi8> {
  %r = elemops.not %a : tensor<?xi8>
  return %r : tensor<?xi8>
}

// Facts come through view ops and assumptions, so nothing is left to check.
// CHECK: remark: merged shape [512, 256]
// CHECK: input %arg0: strides [1, 1024], aligned to 2; transposed, contiguous, misaligned
// CHECK: walk: {{.*}} tiles
// CHECK-NOT: checks at run time
!part = memref<256x512xi16, strided<[1024, 1], offset: 1025>>
!turned = memref<512x256xi16, strided<[1, 1024], offset: 1025>>
func.func @views(%a: memref<1024x1024xi16>) -> tensor<512x256xi16> {
  %aligned = memref.assume_alignment %a, 16 : memref<1024x1024xi16>
  %part = memref.subview %aligned[1, 1] [256, 512] [1, 1] : memref<1024x1024xi16> to !part
  %turned = memref.transpose %part (i, j) -> (j, i) : !part to !turned
  %x = elemops.load %turned : !turned
  return %x : tensor<512x256xi16>
}

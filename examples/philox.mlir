// The Philox4x32-10 generator: four random words from each four-word counter
// and a two-word key.
//
//   elemops-runner examples/philox.mlir \
//     --input 'dense<0> : tensor<1x4xui32>' --input 0 --input 0

func.func @philox(%counters: tensor<?x4xui32>, %key0: tensor<ui32>,
                  %key1: tensor<ui32>) -> tensor<?x4xui32> {
  %m0 = elemops.constant dense<0xD2511F53> : tensor<ui32>
  %m1 = elemops.constant dense<0xCD9E8D57> : tensor<ui32>
  %bump0 = elemops.constant dense<0x9E3779B9> : tensor<ui32>
  %bump1 = elemops.constant dense<0xBB67AE85> : tensor<ui32>
  %a0 = elemops.slice %counters[:, 0] : (tensor<?x4xui32>) -> tensor<?xui32>
  %b0 = elemops.slice %counters[:, 1] : (tensor<?x4xui32>) -> tensor<?xui32>
  %c0 = elemops.slice %counters[:, 2] : (tensor<?x4xui32>) -> tensor<?xui32>
  %d0 = elemops.slice %counters[:, 3] : (tensor<?x4xui32>) -> tensor<?xui32>

  // Round 1.
  %p1 = elemops.mulhi %c0, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q1 = elemops.xor %p1, %b0 : tensor<?xui32>
  %a1 = elemops.xor %q1, %key0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b1 = elemops.mul %c0, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r1 = elemops.mulhi %a0, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s1 = elemops.xor %r1, %d0 : tensor<?xui32>
  %c1 = elemops.xor %s1, %key1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d1 = elemops.mul %a0, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 2.
  %k2 = elemops.add %key0, %bump0 : tensor<ui32>
  %l2 = elemops.add %key1, %bump1 : tensor<ui32>
  %p2 = elemops.mulhi %c1, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q2 = elemops.xor %p2, %b1 : tensor<?xui32>
  %a2 = elemops.xor %q2, %k2 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b2 = elemops.mul %c1, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r2 = elemops.mulhi %a1, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s2 = elemops.xor %r2, %d1 : tensor<?xui32>
  %c2 = elemops.xor %s2, %l2 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d2 = elemops.mul %a1, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 3.
  %k3 = elemops.add %k2, %bump0 : tensor<ui32>
  %l3 = elemops.add %l2, %bump1 : tensor<ui32>
  %p3 = elemops.mulhi %c2, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q3 = elemops.xor %p3, %b2 : tensor<?xui32>
  %a3 = elemops.xor %q3, %k3 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b3 = elemops.mul %c2, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r3 = elemops.mulhi %a2, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s3 = elemops.xor %r3, %d2 : tensor<?xui32>
  %c3 = elemops.xor %s3, %l3 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d3 = elemops.mul %a2, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 4.
  %k4 = elemops.add %k3, %bump0 : tensor<ui32>
  %l4 = elemops.add %l3, %bump1 : tensor<ui32>
  %p4 = elemops.mulhi %c3, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q4 = elemops.xor %p4, %b3 : tensor<?xui32>
  %a4 = elemops.xor %q4, %k4 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b4 = elemops.mul %c3, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r4 = elemops.mulhi %a3, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s4 = elemops.xor %r4, %d3 : tensor<?xui32>
  %c4 = elemops.xor %s4, %l4 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d4 = elemops.mul %a3, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 5.
  %k5 = elemops.add %k4, %bump0 : tensor<ui32>
  %l5 = elemops.add %l4, %bump1 : tensor<ui32>
  %p5 = elemops.mulhi %c4, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q5 = elemops.xor %p5, %b4 : tensor<?xui32>
  %a5 = elemops.xor %q5, %k5 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b5 = elemops.mul %c4, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r5 = elemops.mulhi %a4, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s5 = elemops.xor %r5, %d4 : tensor<?xui32>
  %c5 = elemops.xor %s5, %l5 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d5 = elemops.mul %a4, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 6.
  %k6 = elemops.add %k5, %bump0 : tensor<ui32>
  %l6 = elemops.add %l5, %bump1 : tensor<ui32>
  %p6 = elemops.mulhi %c5, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q6 = elemops.xor %p6, %b5 : tensor<?xui32>
  %a6 = elemops.xor %q6, %k6 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b6 = elemops.mul %c5, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r6 = elemops.mulhi %a5, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s6 = elemops.xor %r6, %d5 : tensor<?xui32>
  %c6 = elemops.xor %s6, %l6 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d6 = elemops.mul %a5, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 7.
  %k7 = elemops.add %k6, %bump0 : tensor<ui32>
  %l7 = elemops.add %l6, %bump1 : tensor<ui32>
  %p7 = elemops.mulhi %c6, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q7 = elemops.xor %p7, %b6 : tensor<?xui32>
  %a7 = elemops.xor %q7, %k7 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b7 = elemops.mul %c6, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r7 = elemops.mulhi %a6, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s7 = elemops.xor %r7, %d6 : tensor<?xui32>
  %c7 = elemops.xor %s7, %l7 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d7 = elemops.mul %a6, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 8.
  %k8 = elemops.add %k7, %bump0 : tensor<ui32>
  %l8 = elemops.add %l7, %bump1 : tensor<ui32>
  %p8 = elemops.mulhi %c7, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q8 = elemops.xor %p8, %b7 : tensor<?xui32>
  %a8 = elemops.xor %q8, %k8 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b8 = elemops.mul %c7, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r8 = elemops.mulhi %a7, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s8 = elemops.xor %r8, %d7 : tensor<?xui32>
  %c8 = elemops.xor %s8, %l8 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d8 = elemops.mul %a7, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 9.
  %k9 = elemops.add %k8, %bump0 : tensor<ui32>
  %l9 = elemops.add %l8, %bump1 : tensor<ui32>
  %p9 = elemops.mulhi %c8, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q9 = elemops.xor %p9, %b8 : tensor<?xui32>
  %a9 = elemops.xor %q9, %k9 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b9 = elemops.mul %c8, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r9 = elemops.mulhi %a8, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s9 = elemops.xor %r9, %d8 : tensor<?xui32>
  %c9 = elemops.xor %s9, %l9 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d9 = elemops.mul %a8, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Round 10.
  %k10 = elemops.add %k9, %bump0 : tensor<ui32>
  %l10 = elemops.add %l9, %bump1 : tensor<ui32>
  %p10 = elemops.mulhi %c9, %m1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %q10 = elemops.xor %p10, %b9 : tensor<?xui32>
  %a10 = elemops.xor %q10, %k10
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %b10 = elemops.mul %c9, %m1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %r10 = elemops.mulhi %a9, %m0
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %s10 = elemops.xor %r10, %d9 : tensor<?xui32>
  %c10 = elemops.xor %s10, %l10
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %d10 = elemops.mul %a9, %m0 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  %random = elemops.stack %a10, %b10, %c10, %d10 axis 1
      : (tensor<?xui32>, tensor<?xui32>, tensor<?xui32>, tensor<?xui32>)
        -> tensor<?x4xui32>
  return %random : tensor<?x4xui32>
}

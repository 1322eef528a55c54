// Hashes each 4-byte key with MurmurHash3 (x86, 32 bits) and takes the hash
// modulo a bucket count. The count is a run-time value, so a new one compiles
// nothing.
//
//   elemops-runner examples/murmur3_bucket.mlir \
//     --input random:1000000 --input 42 --input 1000003

func.func @murmur3_bucket(%keys: tensor<?xui32>, %seed: tensor<ui32>,
                          %count: tensor<ui32>) -> tensor<?xui32> {
  %by13 = elemops.constant dense<13> : tensor<ui32>
  %by15 = elemops.constant dense<15> : tensor<ui32>
  %by16 = elemops.constant dense<16> : tensor<ui32>

  // Mix the one block into the seed.
  %c1 = elemops.constant dense<0xCC9E2D51> : tensor<ui32>
  %c2 = elemops.constant dense<0x1B873593> : tensor<ui32>
  %five = elemops.constant dense<5> : tensor<ui32>
  %offset = elemops.constant dense<0xE6546B64> : tensor<ui32>
  %k0 = elemops.mul %keys, %c1
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %k1 = elemops.rotl %k0, %by15
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %k2 = elemops.mul %k1, %c2 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %h0 = elemops.xor %k2, %seed
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %h1 = elemops.rotl %h0, %by13
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %h2 = elemops.mul %h1, %five
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %h3 = elemops.add %h2, %offset
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>

  // Finalise.
  %length = elemops.constant dense<4> : tensor<ui32>
  %f1 = elemops.constant dense<0x85EBCA6B> : tensor<ui32>
  %f2 = elemops.constant dense<0xC2B2AE35> : tensor<ui32>
  %h4 = elemops.xor %h3, %length
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %top4 = elemops.shr %h4, %by16
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %h5 = elemops.xor %h4, %top4 : tensor<?xui32>
  %h6 = elemops.mul %h5, %f1 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %top6 = elemops.shr %h6, %by13
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %h7 = elemops.xor %h6, %top6 : tensor<?xui32>
  %h8 = elemops.mul %h7, %f2 : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %top8 = elemops.shr %h8, %by16
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  %hash = elemops.xor %h8, %top8 : tensor<?xui32>

  %buckets = elemops.remainder %hash, %count
      : (tensor<?xui32>, tensor<ui32>) -> tensor<?xui32>
  return %buckets : tensor<?xui32>
}

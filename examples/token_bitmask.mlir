// Constrained decoding: sets the logit of each forbidden token to -inf. Token
// `t` is allowed if bit `t % 32` of word `t // 32` in its row of the mask is
// set. The vocabulary is padded to a multiple of 32.
//
//   elemops-runner examples/token_bitmask.mlir \
//     --input random:8x128256 --input random:8x4008

func.func @token_bitmask(%logits: tensor<?x?xf32>, %mask: tensor<?x?xi32>)
    -> tensor<?x?xf32> {
  %one = elemops.constant dense<1> : tensor<i32>
  %positions = elemops.iota [32] axis 0 : tensor<32xi32>
  %words = elemops.slice %mask[:, :, newaxis]
      : (tensor<?x?xi32>) -> tensor<?x?x1xi32>
  %shifted = elemops.shr %words, %positions
      : (tensor<?x?x1xi32>, tensor<32xi32>) -> tensor<?x?x32xi32>
  %bits = elemops.and %shifted, %one
      : (tensor<?x?x32xi32>, tensor<i32>) -> tensor<?x?x32xi32>
  %flags = elemops.cast %bits : (tensor<?x?x32xi32>) -> tensor<?x?x32xi1>

  %c0 = arith.constant 0 : index
  %rows = tensor.dim %mask, %c0 : tensor<?x?xi32>
  %allowed = elemops.reshape %flags to [%rows, -1]
      : (tensor<?x?x32xi1>) -> tensor<?x?xi1>

  %never = elemops.constant dense<0xFF800000> : tensor<f32>
  %masked = elemops.select %allowed, %logits, %never
      : (tensor<?x?xi1>, tensor<?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
  return %masked : tensor<?x?xf32>
}

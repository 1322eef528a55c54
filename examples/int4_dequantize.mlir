// Unpacks 4-bit weights, two to a byte with the low half first and a zero point
// of 8, and scales each row to f16. The stack and the reshape cost nothing:
// each byte is read once, and its two weights are written side by side.
//
//   elemops-runner examples/int4_dequantize.mlir \
//     --input 'dense<[[0x80, 0xF9]]> : tensor<1x2xui8>' \
//     --input 'dense<[0.5]> : tensor<1xf16>'

func.func @int4_dequantize(%packed: tensor<?x?xui8>, %scales: tensor<?xf16>)
    -> tensor<?x?xf16> {
  %mask = elemops.constant dense<15> : tensor<ui8>
  %four = elemops.constant dense<4> : tensor<ui8>
  %low = elemops.and %packed, %mask
      : (tensor<?x?xui8>, tensor<ui8>) -> tensor<?x?xui8>
  %high = elemops.shr %packed, %four
      : (tensor<?x?xui8>, tensor<ui8>) -> tensor<?x?xui8>
  %pairs = elemops.stack %low, %high axis 2
      : (tensor<?x?xui8>, tensor<?x?xui8>) -> tensor<?x?x2xui8>

  %c0 = arith.constant 0 : index
  %rows = tensor.dim %packed, %c0 : tensor<?x?xui8>
  %codes = elemops.reshape %pairs to [%rows, -1]
      : (tensor<?x?x2xui8>) -> tensor<?x?xui8>

  %zero_point = elemops.constant dense<8.0> : tensor<f16>
  %levels = elemops.cast %codes : (tensor<?x?xui8>) -> tensor<?x?xf16>
  %centred = elemops.sub %levels, %zero_point
      : (tensor<?x?xf16>, tensor<f16>) -> tensor<?x?xf16>
  %scale = elemops.slice %scales[:, newaxis]
      : (tensor<?xf16>) -> tensor<?x1xf16>
  %weights = elemops.mul %centred, %scale
      : (tensor<?x?xf16>, tensor<?x1xf16>) -> tensor<?x?xf16>
  return %weights : tensor<?x?xf16>
}

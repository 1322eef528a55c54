// Requantises 32-bit accumulators to i8: multiplies each column by a fixed-
// point `multiplier / 2^shift`, rounds halves up, adds the zero point and
// saturates.
//
//   elemops-runner examples/requantize.mlir --input random:1024x512 \
//     --input random:512 --input 55 --input 3

func.func @requantize(%sums: tensor<?x?xi32>, %multipliers: tensor<?xi32>,
                      %shift: tensor<i64>, %zero_point: tensor<i64>)
    -> tensor<?x?xi8> {
  %one = elemops.constant dense<1> : tensor<i64>
  %unit = elemops.shl %one, %shift : tensor<i64>
  %half = elemops.shr %unit, %one : tensor<i64>

  %wide = elemops.cast %sums : (tensor<?x?xi32>) -> tensor<?x?xi64>
  %factors = elemops.cast %multipliers : (tensor<?xi32>) -> tensor<?xi64>
  %products = elemops.mul %wide, %factors
      : (tensor<?x?xi64>, tensor<?xi64>) -> tensor<?x?xi64>
  %biased = elemops.add %products, %half
      : (tensor<?x?xi64>, tensor<i64>) -> tensor<?x?xi64>
  %scaled = elemops.shr %biased, %shift
      : (tensor<?x?xi64>, tensor<i64>) -> tensor<?x?xi64>
  %centred = elemops.add %scaled, %zero_point
      : (tensor<?x?xi64>, tensor<i64>) -> tensor<?x?xi64>
  %result = elemops.cast saturate %centred : (tensor<?x?xi64>) -> tensor<?x?xi8>
  return %result : tensor<?x?xi8>
}

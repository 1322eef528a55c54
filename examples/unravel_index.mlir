// NumPy's `unravel_index` into four axes, whose inner extents are run-time
// values. Each division is by a uniform divisor, and so becomes a
// multiplication.
//
//   elemops-runner examples/unravel_index.mlir \
//     --input 'dense<[0, 1621]> : tensor<2xi64>' --input 7 --input 8 --input 9

func.func @unravel_index(%flat: tensor<?xi64>, %depth: tensor<i64>,
                         %height: tensor<i64>, %width: tensor<i64>)
    -> (tensor<?xi64>, tensor<?xi64>, tensor<?xi64>, tensor<?xi64>) {
  %lines, %x = elemops.divmod %flat, %width
      : (tensor<?xi64>, tensor<i64>) -> (tensor<?xi64>, tensor<?xi64>)
  %planes, %y = elemops.divmod %lines, %height
      : (tensor<?xi64>, tensor<i64>) -> (tensor<?xi64>, tensor<?xi64>)
  %batch, %z = elemops.divmod %planes, %depth
      : (tensor<?xi64>, tensor<i64>) -> (tensor<?xi64>, tensor<?xi64>)
  return %batch, %z, %y, %x
      : tensor<?xi64>, tensor<?xi64>, tensor<?xi64>, tensor<?xi64>
}

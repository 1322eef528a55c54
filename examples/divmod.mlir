// Python's `//` and `%`, from one division. Every input has an answer: a zero
// divisor gives 0, and -32768 // -1 wraps.
//
//   elemops-runner examples/divmod.mlir \
//     --input 'dense<[7, -7, 7, -32768]> : tensor<4xi16>' \
//     --input 'dense<[2, 2, 0, -1]> : tensor<4xi16>'

func.func @divmod(%a: tensor<?xi16>, %b: tensor<?xi16>)
    -> (tensor<?xi16>, tensor<?xi16>) {
  %quotient, %remainder = elemops.divmod %a, %b : tensor<?xi16>
  return %quotient, %remainder : tensor<?xi16>, tensor<?xi16>
}

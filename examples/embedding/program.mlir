// Returns -4: -7 is floor-divided by 2, and a zero divisor is harmless.
func.func @main() -> i32 {
  %a = arith.constant dense<[-7, 5]> : tensor<2xi32>
  %b = arith.constant dense<[2, 0]> : tensor<2xi32>
  %q = call @divide(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.extract %q[%c0] : tensor<2xi32>
  %second = tensor.extract %q[%c1] : tensor<2xi32>
  %sum = arith.addi %first, %second : i32
  return %sum : i32
}

func.func @divide(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %q = arith.floordivsi %a, %b : tensor<2xi32>
  return %q : tensor<2xi32>
}

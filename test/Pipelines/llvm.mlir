// DEFINE: %{run} = mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils
// RUN: elemops-opt %s --elemops-lower-to-llvm | %{run} | FileCheck %s
// RUN: elemops-opt %s --elemops-lower-to-llvm=vector-bytes=16 | %{run} | FileCheck %s

func.func @floordiv(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %q = elemops.floordiv %a, %b : tensor<?xi32>
  return %q : tensor<?xi32>
}

func.func @show(%a: tensor<?xi32>, %b: tensor<?xi32>) {
  %q = call @floordiv(%a, %b) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %q, %c0 : tensor<?xi32>
  scf.for %i = %c0 to %size step %c1 {
    %element = tensor.extract %q[%i] : tensor<?xi32>
    vector.print %element : i32 punctuation <comma>
  }
  vector.print punctuation <newline>
  return
}

func.func @main() {
  %0 = arith.constant dense<[1, -7, 7, 5, -2147483648]> : tensor<5xi32>
  %1 = arith.constant dense<[-2, 2, -3, 0, -1]> : tensor<5xi32>
  %2 = arith.constant dense<2> : tensor<1xi32>
  %a = tensor.cast %0 : tensor<5xi32> to tensor<?xi32>
  %b = tensor.cast %1 : tensor<5xi32> to tensor<?xi32>
  %two = tensor.cast %2 : tensor<1xi32> to tensor<?xi32>
  // CHECK: -1, -4, -3, 0, -2147483648,
  call @show(%a, %b) : (tensor<?xi32>, tensor<?xi32>) -> ()
  // A `?` that turns out to be 1.
  // CHECK: 0, -4, 3, 2, -1073741824,
  call @show(%a, %two) : (tensor<?xi32>, tensor<?xi32>) -> ()
  return
}

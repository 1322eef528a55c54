// RUN: elemops-opt %s --elemops-lower-to-llvm --split-input-file --verify-diagnostics

// expected-error @+1 {{can be lowered only inside a func.func}}
%0 = elemops.constant dense<1> : tensor<i8>

// -----

module {
  module @inner {
    func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
      // expected-error @+1 {{is in a nested module}}
      %0 = elemops.not %a : tensor<?xi8>
      return %0 : tensor<?xi8>
    }
  }
}

// -----

func.func @in_a_kernel(%m: memref<4xi8>, %n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
             threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    // expected-error @+1 {{cannot be inside one}}
    %0 = elemops.load %m : memref<4xi8>
    gpu.terminator
  }
  return
}

// -----

func.func @not_bufferizable(%a: tensor<4xi32>) -> tensor<1xi32> {
  %0 = elemops.not %a : tensor<4xi32>
  // expected-error @+1 {{op was not bufferized}}
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<4xi32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

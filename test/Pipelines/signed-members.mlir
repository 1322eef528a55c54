// `si8` matches `i8` in a tuple's memrefs and nested tuples too.

// DEFINE: %{run} = elemops-runner %s --input 'dense<[1, -2]> : tensor<2xi8>' --input 3 --check
// RUN: %{run} | FileCheck %s
// CHECK:      [4, 1]
// CHECK-NEXT: [4, 1]

// RUN: elemops-opt %s --elemops-lower-to-llvm | FileCheck %s --check-prefix=LLVM
// LLVM-NOT: unrealized_conversion_cast

func.func @f(%m: memref<2xi8>, %a: tensor<i8>) -> tensor<2xi8> {
  %inner = elemops.zip %a : (tensor<i8>) -> tuple<tensor<i8>>
  %all = elemops.zip %m, %inner : (memref<2xi8>, tuple<tensor<i8>>)
      -> tuple<memref<2xsi8>, tuple<tensor<si8>>>
  %signed, %rest = elemops.unzip %all : (tuple<memref<2xsi8>, tuple<tensor<si8>>>)
      -> (memref<2xsi8>, tuple<tensor<i8>>)
  %b = elemops.unzip %rest : (tuple<tensor<i8>>) -> tensor<si8>
  %x = elemops.load %signed : memref<2xsi8>
  %sum = elemops.add %x, %b : (tensor<2xsi8>, tensor<si8>) -> tensor<2xsi8>
  elemops.store %sum, %signed : tensor<2xsi8>, memref<2xsi8>
  %again = elemops.load %m : memref<2xi8>
  return %again : tensor<2xi8>
}

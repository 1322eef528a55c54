// UNSUPPORTED: sanitized
// RUN: mlir-opt %s --load-dialect-plugin=%plugin | FileCheck %s --check-prefix=PARSE
// PARSE: elemops.floordiv

// RUN: mlir-opt %s --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(elemops-import,elemops-lower-to-llvm)' \
// RUN:   | mlir-runner --entry-point-result=i32 | FileCheck %s
// CHECK: {{^}}-4{{$}}

// RUN: mlir-opt %s --load-dialect-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(elemops-import,elemops-lower-to-nvvm{chip=sm_90})' \
// RUN:   | FileCheck %s --check-prefix=NVVM
// NVVM: gpu.module {{.+}} [#nvvm.target<chip = "sm_90"

func.func @divide(%a: tensor<2xi32>) -> tensor<2xi32> {
  %two = elemops.constant dense<2> : tensor<2xi32>
  %q = elemops.floordiv %a, %two : tensor<2xi32>
  return %q : tensor<2xi32>
}

func.func @main() -> i32 {
  %a = "tosa.const"() {values = dense<[7, -7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %q = call @divide(%a) : (tensor<2xi32>) -> tensor<2xi32>
  %c1 = arith.constant 1 : index
  %second = tensor.extract %q[%c1] : tensor<2xi32>
  return %second : i32
}

// ElemOps ops among other dialects' ops, in regions, and across calls.

// RUN: elemops-opt %s --elemops-lower-to-llvm \
// RUN:   | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s

// RUN: elemops-opt %s --elemops-lower-to-nvvm \
// RUN:   | mlir-opt --gpu-module-to-binary=format=isa --gpu-to-llvm \
// RUN:       --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir -o /dev/null

// RUN: elemops-opt %s --elemops-lower-to-nvvm --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope | FileCheck %s --check-prefix=LOCATION
// LOCATION: gpu.module
// LOCATION: llvm.xor {{.+}}"the xor"

!v = tensor<4xi32>

func.func private @printI64(i64)
func.func private @printNewline()

func.func private @print_sum(%x: !v) {
  %zero = arith.constant dense<0> : tensor<i32>
  %sum = linalg.reduce { arith.addi } ins(%x : !v) outs(%zero : tensor<i32>) dimensions = [0]
  %element = tensor.extract %sum[] : tensor<i32>
  %wide = arith.extsi %element : i32 to i64
  call @printI64(%wide) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @halve(%x: !v, %times: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %times, %c0 : index
  %r = scf.if %done -> !v {
    scf.yield %x : !v
  } else {
    %two = elemops.constant dense<2> : !v
    %half = elemops.floordiv %x, %two : !v
    %fewer = arith.subi %times, %c1 : index
    %rest = func.call @halve(%half, %fewer) : (!v, index) -> !v
    scf.yield %rest : !v
  }
  return %r : !v
}

func.func private @gray_code(%x: !v, %times: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %times step %c1 iter_args(%y = %x) -> !v {
    %half = func.call @halve(%y, %c1) : (!v, index) -> !v
    %next = elemops.xor %y, %half : !v loc("the xor")
    scf.yield %next : !v
  }
  return %r : !v
}

func.func private @through_floats(%x: !v) -> !v {
  %f = elemops.cast %x : (!v) -> tensor<4xf32>
  %four = arith.constant dense<4.0> : tensor<4xf32>
  %quarter = arith.divf %f, %four : tensor<4xf32>
  %r = elemops.cast %quarter : (tensor<4xf32>) -> !v
  return %r : !v
}

func.func private @branches(%x: !v, %c: i1) -> !v {
  cf.cond_br %c, ^negate, ^exit(%x : !v)
^negate:
  %negated = elemops.neg %x : !v
  cf.br ^exit(%negated : !v)
^exit(%r: !v):
  return %r : !v
}

func.func @in_a_memory_space(%from: memref<4xi8, 1>, %to: memref<4xi8, 1>) {
  %0 = elemops.load %from : memref<4xi8, 1>
  elemops.store %0, %to : tensor<4xi8>, memref<4xi8, 1>
  return
}

// A tensor argument is not the function's to overwrite.
// RUN: elemops-opt %s --elemops-lower-to-kernels | FileCheck %s --check-prefix=ARGUMENT
// ARGUMENT-LABEL: func @sum(
// ARGUMENT:         %[[RESULT:.+]] = memref.alloc
// ARGUMENT:         outs(%[[RESULT]]
func.func @sum(%x: !v, %y: !v) -> !v {
  %0 = arith.addi %x, %y : !v
  return %0 : !v
}

func.func @main() {
  %x = elemops.constant dense<[-7, 9, 100, 1]> : !v
  %c2 = arith.constant 2 : index
  %true = arith.constant true

  // -2 + 2 + 25 + 0
  // CHECK: {{^}}25{{$}}
  %0 = call @halve(%x, %c2) : (!v, index) -> !v
  call @print_sum(%0) : (!v) -> ()

  // 7 + 11 + 125 + 1
  // CHECK-NEXT: {{^}}144{{$}}
  %1 = call @gray_code(%x, %c2) : (!v, index) -> !v
  call @print_sum(%1) : (!v) -> ()

  // -1 + 2 + 25 + 0
  // CHECK-NEXT: {{^}}26{{$}}
  %2 = call @through_floats(%x) : (!v) -> !v
  call @print_sum(%2) : (!v) -> ()

  // CHECK-NEXT: {{^}}-103{{$}}
  %3 = call @branches(%x, %true) : (!v, i1) -> !v
  call @print_sum(%3) : (!v) -> ()
  return
}

// Each tensor's buffer is freed once, and none of the program's own memrefs is
// freed or copied. `malloc` and `free` are renamed to versions that count.

// RUN: elemops-opt %s --elemops-lower-to-llvm \
// RUN:   | sed -e '/llvm.func @\(malloc\|free\)(/d' \
// RUN:       -e 's/@\(malloc\|free\)(/@counted_\1(/' \
// RUN:       -e 's/@real_/@/' \
// RUN:   | mlir-runner --entry-point-result=void --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// RUN: elemops-opt %s --elemops-lower-to-nvvm | FileCheck %s --check-prefix=GPU

// GPU-LABEL: func @branches(
// GPU:         gpu.dealloc
// GPU-LABEL: func @loop(
// GPU:         gpu.dealloc

memref.global "private" @live : memref<i64> = dense<0>

func.func private @real_malloc(i64) -> !llvm.ptr
func.func private @real_free(!llvm.ptr)

func.func @count(%change: i64) -> i64 {
  %live = memref.get_global @live : memref<i64>
  %old = memref.load %live[] : memref<i64>
  %new = arith.addi %old, %change : i64
  memref.store %new, %live[] : memref<i64>
  return %new : i64
}

func.func @counted_malloc(%bytes: i64) -> !llvm.ptr {
  %one = arith.constant 1 : i64
  %0 = call @count(%one) : (i64) -> i64
  %pointer = call @real_malloc(%bytes) : (i64) -> !llvm.ptr
  return %pointer : !llvm.ptr
}

func.func @counted_free(%pointer: !llvm.ptr) {
  %minus_one = arith.constant -1 : i64
  %0 = call @count(%minus_one) : (i64) -> i64
  call @real_free(%pointer) : (!llvm.ptr) -> ()
  return
}

func.func @show(%a: tensor<?xi32>) {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract %a[%c1] : tensor<?xi32>
  vector.print %0 : i32
  return
}

func.func @branches(%a: tensor<?xi32>, %early: i1) -> tensor<?xi32> {
  %0 = elemops.not %a : tensor<?xi32>
  call @show(%0) : (tensor<?xi32>) -> ()
  cf.cond_br %early, ^early, ^late
^early:
  return %a : tensor<?xi32>
^late:
  %1 = elemops.mul %0, %0 : tensor<?xi32>
  return %1 : tensor<?xi32>
}

func.func @loop(%a: tensor<?xi32>, %times: i32) -> tensor<?xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^head(%a, %times : tensor<?xi32>, i32)
^head(%x: tensor<?xi32>, %left: i32):
  %done = arith.cmpi eq, %left, %zero : i32
  cf.cond_br %done, ^exit, ^body
^body:
  %twice = elemops.add %x, %x : tensor<?xi32>
  %fewer = arith.subi %left, %one : i32
  cf.br ^head(%twice, %fewer : tensor<?xi32>, i32)
^exit:
  return %x : tensor<?xi32>
}

func.func @fill(%a: tensor<?xi32>, %m: memref<2xi32>)
    -> (memref<2xi32>, tensor<?xi32>) {
  %0 = elemops.neg %a : tensor<?xi32>
  call @show(%0) : (tensor<?xi32>) -> ()
  elemops.store %0, %m : tensor<?xi32>, memref<2xi32>
  return %m, %a : memref<2xi32>, tensor<?xi32>
}

func.func @same(%a: tensor<?xi32>) -> tensor<?xi32> {
  return %a : tensor<?xi32>
}

func.func @fresh(%a: tensor<?xi32>) -> (memref<2xi32>, memref<?xi32>) {
  %own = memref.alloc() : memref<2xi32>
  %0 = elemops.not %a : tensor<?xi32>
  %buffer = bufferization.to_buffer %0 : tensor<?xi32> to memref<?xi32>
  return %own, %buffer : memref<2xi32>, memref<?xi32>
}

func.func @work(%a: tensor<?xi32>) {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32

  // CHECK:      -6
  // CHECK-NEXT: -6
  // CHECK-NEXT: 36
  %0 = call @branches(%a, %true) : (tensor<?xi32>, i1) -> tensor<?xi32>
  %1 = call @branches(%0, %false) : (tensor<?xi32>, i1) -> tensor<?xi32>
  call @show(%1) : (tensor<?xi32>) -> ()

  // CHECK-NEXT: 288
  %2 = call @loop(%1, %three) : (tensor<?xi32>, i32) -> tensor<?xi32>
  %3 = call @loop(%2, %zero) : (tensor<?xi32>, i32) -> tensor<?xi32>
  %4 = call @same(%3) : (tensor<?xi32>) -> tensor<?xi32>
  call @show(%4) : (tensor<?xi32>) -> ()

  // CHECK-NEXT: -288
  // CHECK-NEXT: 288
  // CHECK-NEXT: -288
  %own, %buffer = call @fresh(%a)
      : (tensor<?xi32>) -> (memref<2xi32>, memref<?xi32>)
  memref.dealloc %buffer : memref<?xi32>
  %alias, %5 = call @fill(%4, %own)
      : (tensor<?xi32>, memref<2xi32>) -> (memref<2xi32>, tensor<?xi32>)
  call @show(%5) : (tensor<?xi32>) -> ()
  %c1 = arith.constant 1 : index
  %stored = memref.load %alias[%c1] : memref<2xi32>
  vector.print %stored : i32

  // CHECK-NEXT: -288
  %view = bufferization.to_tensor %own restrict : memref<2xi32> to tensor<2xi32>
  %6 = tensor.cast %view : tensor<2xi32> to tensor<?xi32>
  call @show(%6) : (tensor<?xi32>) -> ()
  memref.dealloc %alias : memref<2xi32>
  return
}

func.func @main() {
  %values = arith.constant dense<[4, 5]> : tensor<2xi32>
  %a = tensor.cast %values : tensor<2xi32> to tensor<?xi32>
  call @work(%a) : (tensor<?xi32>) -> ()
  // CHECK-NEXT: 0
  %zero = arith.constant 0 : i64
  %live = call @count(%zero) : (i64) -> i64
  vector.print %live : i64
  return
}

// RUN: elemops-opt %s --elemops-lower-to-nvvm=chip=sm_90 --gpu-module-to-binary=format=isa \
// RUN:   | FileCheck %s --check-prefix=AHEAD --implicit-check-not=abs.s --implicit-check-not=neg.s16
// RUN: elemops-runner %s --input random:99 --input random:99 --input random:99 --emit ptx > %t.ptx
// RUN: FileCheck %s --implicit-check-not=abs.s --implicit-check-not=neg.s16 < %t.ptx
// RUN: ptxas -arch=sm_80 %t.ptx -o %t.cubin

// AHEAD: gpu.binary
// A float's bits reach a narrow store only by way of a move.
// CHECK: add.rn.f32 [[SUM:%r[0-9]+]],
// CHECK: mov.b32 %r{{[0-9]+}}, [[SUM]];
func.func @f(%a: tensor<99xi16>, %b: tensor<99xi64>, %c: tensor<99xf32>)
    -> (tensor<99xi64>, tensor<99xi64>, tensor<99xi64>, tensor<99xi8>) {
  %negated = elemops.neg %a : tensor<99xi16>
  %wide = elemops.cast %negated : (tensor<99xi16>) -> tensor<99xi64>
  %abs = elemops.abs %b : tensor<99xi64>

  %top = elemops.constant dense<63> : tensor<99xi64>
  %sign = elemops.shr %b, %top : tensor<99xi64>
  %flipped = elemops.xor %b, %sign : tensor<99xi64>
  %by_hand = elemops.sub %flipped, %sign : tensor<99xi64>

  %sum = elemops.add %c, %c : tensor<99xf32>
  %bits = elemops.bitcast %sum : (tensor<99xf32>) -> tensor<99xi32>
  %low = elemops.cast %bits : (tensor<99xi32>) -> tensor<99xi8>
  return %wide, %abs, %by_hand, %low
      : tensor<99xi64>, tensor<99xi64>, tensor<99xi64>, tensor<99xi8>
}

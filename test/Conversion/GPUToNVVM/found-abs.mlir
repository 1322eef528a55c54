// LLVM would make `abs` of a product and of a difference here.
// RUN: elemops-opt %s --elemops-lower-to-nvvm=chip=sm_90 --gpu-module-to-binary=format=isa \
// RUN:   | FileCheck %s --implicit-check-not=abs.s

// CHECK: gpu.binary
func.func @f(%a: tensor<99xi32>) -> (tensor<99xi64>, tensor<99xi64>) {
  %zero = elemops.constant dense<0> : tensor<99xi32>
  %plus = elemops.constant dense<1> : tensor<99xi32>
  %minus = elemops.constant dense<-1> : tensor<99xi32>
  %is_negative = elemops.cmp lt %a, %zero : (tensor<99xi32>, tensor<99xi32>) -> tensor<99xi1>
  %sign = elemops.select %is_negative, %minus, %plus
      : (tensor<99xi1>, tensor<99xi32>, tensor<99xi32>) -> tensor<99xi32>
  %by_sign = elemops.mul %a, %sign : tensor<99xi32>
  %high = elemops.max %a, %zero : tensor<99xi32>
  %low = elemops.min %a, %zero : tensor<99xi32>
  %by_distance = elemops.sub %high, %low : tensor<99xi32>
  %x = elemops.cast %by_sign : (tensor<99xi32>) -> tensor<99xi64>
  %y = elemops.cast %by_distance : (tensor<99xi32>) -> tensor<99xi64>
  return %x, %y : tensor<99xi64>, tensor<99xi64>
}

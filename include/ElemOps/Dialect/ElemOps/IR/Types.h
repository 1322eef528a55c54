//===- Types.h - Element types and how they compare -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_TYPES_H
#define ELEMOPS_DIALECT_ELEMOPS_IR_TYPES_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeRange.h"

namespace mlir::elemops {

inline constexpr int64_t kMaxRank = 16;

/// Whether `type` is an integer of 8 to 128 bits. A Boolean is not.
bool isInteger(Type type);

/// Whether `type` is `f16`, `bf16`, `f32` or `f64`.
bool isFloat(Type type);

/// Whether `type` is a Boolean, or `isInteger` or `isFloat` holds.
bool isElementType(Type type);

/// Whether `type`, or its element type, is an integer that reads as signed.
/// Signless integers do, and Booleans do not.
bool isSigned(Type type);

/// The width in bits of `type`, or of its element type.
unsigned getElementWidth(Type type);

/// The bytes that an element of `type` takes in memory.
unsigned getElementBytes(Type type);

/// Whether the element types are equal, reading `si8` as `i8`.
bool haveMatchingElementTypes(Type lhs, Type rhs);

/// Whether the types are pairwise equal, but for `si8` in place of `i8` and, in
/// a tensor, `?` in place of a static extent. Tuples go by their members.
bool areCompatibleTypes(TypeRange lhs, TypeRange rhs);

} // namespace mlir::elemops

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_TYPES_H

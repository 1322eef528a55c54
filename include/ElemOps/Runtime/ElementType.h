//===- ElementType.h - The types of array elements ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_RUNTIME_ELEMENTTYPE_H
#define ELEMOPS_RUNTIME_ELEMENTTYPE_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace elemops {

/// The signless and the signed spelling of an integer type are one type here.
enum class ElementType : uint8_t {
  // clang-format off
  I1,
  I8, I16, I32, I64, I128,
  UI8, UI16, UI32, UI64, UI128,
  F16, BF16, F32, F64,
  // clang-format on
};

/// The size of an element in memory, which is also its alignment.
constexpr int64_t getByteWidth(ElementType type) {
  constexpr uint8_t widths[] = {1, 1, 2, 4, 8, 16, 1, 2, 4, 8, 16, 2, 2, 4, 8};
  return widths[static_cast<unsigned>(type)];
}

constexpr bool isFloat(ElementType type) { return type >= ElementType::F16; }

constexpr bool isSigned(ElementType type) {
  return type >= ElementType::I8 && type <= ElementType::I128;
}

constexpr bool isUnsigned(ElementType type) {
  return type >= ElementType::UI8 && type <= ElementType::UI128;
}

/// The type as MLIR spells it: `i1`, `i8`, `ui8`, `bf16`.
constexpr llvm::StringRef getName(ElementType type) {
  constexpr llvm::StringLiteral names[] = {
      "i1",   "i8",   "i16",   "i32", "i64",  "i128", "ui8", "ui16",
      "ui32", "ui64", "ui128", "f16", "bf16", "f32",  "f64"};
  return names[static_cast<unsigned>(type)];
}

} // namespace elemops

#endif // ELEMOPS_RUNTIME_ELEMENTTYPE_H

//===- Element.cpp - Single values, in memory and as text -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Element.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace llvm;
using namespace elemops;

static unsigned getBitWidth(ElementType type) { return 8 * getByteWidth(type); }

static const fltSemantics &getSemantics(ElementType type) {
  switch (type) {
  case ElementType::F16:
    return APFloat::IEEEhalf();
  case ElementType::BF16:
    return APFloat::BFloat();
  case ElementType::F32:
    return APFloat::IEEEsingle();
  default:
    return APFloat::IEEEdouble();
  }
}

static APInt readBits(ElementType type, const char *element) {
  APInt bits(getBitWidth(type), 0);
  LoadIntFromMemory(bits, reinterpret_cast<const uint8_t *>(element),
                    getByteWidth(type));
  return bits;
}

static APFloat readFloat(ElementType type, const char *element) {
  return APFloat(getSemantics(type), readBits(type, element));
}

bool runner::isSameValue(ElementType type, const char *lhs, const char *rhs) {
  return std::memcmp(lhs, rhs, getByteWidth(type)) == 0 ||
         (isFloat(type) && readFloat(type, lhs).isNaN() &&
          readFloat(type, rhs).isNaN());
}

/// The fewest digits that read back as `value`. MLIR wants a point in every
/// float, and has only the bits for those that are not finite.
static std::string formatFloat(const APFloat &value) {
  if (!value.isFinite())
    return "0x" + toString(value.bitcastToAPInt(), 16, /*Signed=*/false);

  constexpr unsigned kMaxDigits = 17, kMaxPaddingZeros = 8;
  // The largest f16 reads better as 65504 than as 65500.
  bool isModestInteger = value.isInteger() && ilogb(value) < 32;
  SmallString<32> text;
  for (unsigned digits = isModestInteger ? kMaxDigits : 1; digits <= kMaxDigits;
       ++digits) {
    text.clear();
    value.toString(text, digits, kMaxPaddingZeros);
    if (APFloat(value.getSemantics(), text).bitwiseIsEqual(value))
      break;
  }
  if (!text.str().contains('.'))
    text += ".0";
  return std::string(text);
}

std::string runner::formatElement(ElementType type, const char *element) {
  if (type == ElementType::I1)
    return *element ? "true" : "false";
  if (isFloat(type))
    return formatFloat(readFloat(type, element));
  return toString(readBits(type, element), 10, isSigned(type));
}

/// Removes the sign from `text`, and returns whether it was a minus.
static bool consumeSign(StringRef &text) {
  return !text.consume_front("+") && text.consume_front("-");
}

bool runner::looksLikeNumber(StringRef text) {
  consumeSign(text);
  if (is_contained({"nan", "inf", "true", "false"}, text.lower()))
    return true;
  text.consume_front(".");
  return !text.empty() && isDigit(text.front()) && !text.contains('/');
}

static Expected<APInt> parseFloat(StringRef text, ElementType type) {
  bool isNegative = consumeSign(text);
  APFloat value(getSemantics(type));
  std::optional<APFloat::opStatus> status = expectedToOptional(
      value.convertFromString(text.lower(), APFloat::rmNearestTiesToEven));
  if (!status)
    return createStringError("not a number");
  if (*status & APFloat::opOverflow)
    return createStringError("outside the range of " + getName(type));
  return (isNegative ? -value : value).bitcastToAPInt();
}

static Expected<APInt> parseInteger(StringRef text, ElementType type) {
  bool isNegative = consumeSign(text);
  unsigned radix = text.consume_front_insensitive("0x") ? 16 : 10;
  APInt magnitude;
  if (text.getAsInteger(radix, magnitude))
    return createStringError("not an integer, as " + getName(type) + " needs");
  APSInt value(magnitude.zext(magnitude.getBitWidth() + 1),
               /*isUnsigned=*/false);
  if (isNegative)
    value.negate();

  unsigned valueBits = type == ElementType::I1 ? 1 : getBitWidth(type);
  APSInt min = APSInt::getMinValue(valueBits, !isSigned(type));
  APSInt max = APSInt::getMaxValue(valueBits, !isSigned(type));
  if (APSInt::compareValues(value, min) < 0 ||
      APSInt::compareValues(value, max) > 0)
    return createStringError(formatv("outside the range of {0}, {1} to {2}",
                                     getName(type), toString(min, 10),
                                     toString(max, 10)));
  return value.sextOrTrunc(getBitWidth(type));
}

Expected<APInt> runner::parseNumber(StringRef text, ElementType type) {
  if (isFloat(type))
    return parseFloat(text, type);
  if (type == ElementType::I1 && text.equals_insensitive("true"))
    text = "1";
  if (type == ElementType::I1 && text.equals_insensitive("false"))
    text = "0";
  return parseInteger(text, type);
}

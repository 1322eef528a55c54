//===- Kernel.cpp - Kernel dialect ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/Kernel/IR/Kernel.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops::kernel;
using ::elemops::layout::Plan;

#include "ElemOps/Dialect/Kernel/IR/KernelOpsDialect.cpp.inc"
#include "ElemOps/Dialect/Kernel/IR/KernelOpsEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "ElemOps/Dialect/Kernel/IR/KernelOpsAttributes.cpp.inc"

#define GET_OP_CLASSES
#include "ElemOps/Dialect/Kernel/IR/KernelOps.cpp.inc"

void KernelDialect::initialize() {
  addAttributes<PlanAttr>();
  addOperations<DivModOp>();
}

template <typename T>
static ParseResult parseValue(AsmParser &parser, T &value) {
  if constexpr (std::is_enum_v<T>) {
    ArrayRef<StringLiteral> names = spellings(value);
    for (auto [index, name] : llvm::enumerate(names))
      if (succeeded(parser.parseOptionalKeyword(name))) {
        value = T(index);
        return success();
      }
    return parser.emitError(parser.getCurrentLocation(), "expected one of ")
           << llvm::join(names, ", ");
  } else {
    int32_t number = 0;
    ParseResult result = parser.parseInteger(number);
    value = T(number);
    return result;
  }
}

/// Parses `kind(name = value, ...)`.
template <typename T>
static ParseResult parseKindAndOptions(AsmParser &parser, T &object) {
  auto parseOption = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    StringRef key;
    if (parser.parseKeyword(&key) || parser.parseEqual())
      return failure();
    std::optional<ParseResult> result;
    forEachOption(object, [&](StringRef name, auto member) {
      if (name == key)
        result = parseValue(parser, object.*member);
    });
    if (!result)
      return parser.emitError(loc, "unknown option '") << key << "'";
    return *result;
  };
  return failure(parseValue(parser, object.kind) ||
                 parser.parseCommaSeparatedList(
                     AsmParser::Delimiter::OptionalParen, parseOption));
}

Attribute PlanAttr::parse(AsmParser &parser, Type) {
  Plan plan;
  auto parseAccess = [&] {
    return parseKindAndOptions(parser, plan.accesses.emplace_back());
  };
  if (parser.parseLess() || parseValue(parser, plan.target.kind) ||
      parser.parseLParen() || parseValue(parser, plan.target.vectorBytes) ||
      parser.parseRParen() || parser.parseComma() ||
      parseKindAndOptions(parser, plan) || parser.parseComma() ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                     parseAccess) ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), plan);
}

void PlanAttr::print(AsmPrinter &printer) const {
  printer.getStream() << '<' << getPlan() << '>';
}

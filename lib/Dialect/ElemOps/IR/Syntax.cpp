//===- Syntax.cpp - Custom directives of the ops' formats -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/DialectImplementation.h"

#include <cstring>

using namespace mlir;
using namespace mlir::elemops;

static ParseResult unpack(OpAsmParser &parser, SMLoc loc, FunctionType function,
                          size_t numInputs, ArrayRef<Type *> types) {
  size_t numResults = types.size() - numInputs;
  if (function.getNumInputs() != numInputs ||
      function.getNumResults() != numResults)
    return parser.emitError(loc) << "expected " << numInputs << " operand and "
                                 << numResults << " result types";
  for (auto [index, type] : llvm::enumerate(types))
    *type = index < numInputs ? function.getInput(index)
                              : function.getResult(index - numInputs);
  return success();
}

ParseResult elemops::parseSignatureTypes(OpAsmParser &parser, size_t numInputs,
                                         ArrayRef<Type *> types) {
  SMLoc loc = parser.getCurrentLocation();
  Type parsed;
  if (parser.parseType(parsed))
    return failure();
  if (auto function = dyn_cast<FunctionType>(parsed))
    return unpack(parser, loc, function, numInputs, types);
  for (Type *type : types)
    *type = parsed;
  return success();
}

void elemops::printSignatureTypes(OpAsmPrinter &printer, size_t numInputs,
                                  ArrayRef<Type> types) {
  if (llvm::all_equal(types))
    printer << types.front();
  else
    printer.printFunctionalType(types.take_front(numInputs),
                                types.drop_front(numInputs));
}

/// The `T` of a `dense<...> : () -> T` that comes next, or null. MLIR reads a
/// literal only with its type beside it or known beforehand.
static Type peekResultType(OpAsmParser &parser) {
  // The literal, the arrow and the type each end at a '>'.
  const char *next = parser.getCurrentLocation().getPointer();
  std::array<StringRef, 3> parts;
  for (StringRef &part : parts) {
    const char *last = std::strchr(next, '>');
    if (!last)
      return {};
    part = StringRef(next, last + 1 - next).ltrim();
    next = last + 1;
  }
  auto [literal, arrow, type] = parts;
  type = type.ltrim("( ");
  if (!literal.starts_with("dense") || !arrow.consume_front(":") ||
      !arrow.ltrim().starts_with("(") || !type.starts_with("tensor"))
    return {};
  return parseType(type, parser.getContext());
}

ParseResult elemops::parseConstant(OpAsmParser &parser,
                                   DenseElementsAttr &value) {
  if (parser.parseAttribute(value, peekResultType(parser)))
    return failure();
  if (failed(parser.parseOptionalColon()))
    return success();
  SMLoc loc = parser.getCurrentLocation();
  FunctionType function;
  Type result;
  if (parser.parseType(function) || unpack(parser, loc, function, 0, {&result}))
    return failure();
  if (result != value.getType())
    return parser.emitError(loc)
           << "expected the value's type, " << value.getType();
  return success();
}

void elemops::printConstant(OpAsmPrinter &printer, Operation *,
                            DenseElementsAttr value) {
  printer << value;
}

static Type getLoadedType(MemRefType type) {
  return RankedTensorType::get(type.getShape(), type.getElementType());
}

ParseResult elemops::parseLoadTypes(OpAsmParser &parser, Type &memref,
                                    Type &result) {
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseType(memref))
    return failure();
  if (auto function = dyn_cast<FunctionType>(memref))
    return unpack(parser, loc, function, 1, {&memref, &result});
  auto type = dyn_cast<MemRefType>(memref);
  if (!type)
    return parser.emitError(loc) << "expected a ranked memref, not " << memref;
  result = getLoadedType(type);
  return success();
}

void elemops::printLoadTypes(OpAsmPrinter &printer, Operation *op,
                             MemRefType memref, Type result) {
  if (result == getLoadedType(memref))
    printer << memref;
  else
    printer.printFunctionalType(op);
}

ParseResult elemops::parseStoreTypes(OpAsmParser &parser, Type &value,
                                     Type &memref) {
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseType(value))
    return failure();
  if (auto function = dyn_cast<FunctionType>(value))
    return unpack(parser, loc, function, 2, {&value, &memref});
  return failure(parser.parseComma() || parser.parseType(memref));
}

void elemops::printStoreTypes(OpAsmPrinter &printer, Operation *, Type value,
                              Type memref) {
  printer << value << ", " << memref;
}

static ParseResult parseBound(AsmParser &parser,
                              std::optional<int64_t> &bound) {
  SMLoc loc = parser.getCurrentLocation();
  APInt value;
  OptionalParseResult parsed = parser.parseOptionalInteger(value);
  if (!parsed.has_value())
    return success();
  if (failed(*parsed))
    return failure();
  bound = value.trySExtValue();
  if (!bound)
    return parser.emitError(loc, "subscript does not fit in 64 bits");
  return success();
}

static ParseResult parseSubscript(AsmParser &parser, Subscript &subscript) {
  if (succeeded(parser.parseOptionalKeyword("newaxis"))) {
    subscript.kind = Subscript::Kind::NewAxis;
    return success();
  }
  if (parseBound(parser, subscript.start))
    return failure();
  if (failed(parser.parseOptionalColon())) {
    if (!subscript.start)
      return parser.emitError(parser.getCurrentLocation(),
                              "expected an integer, a range or 'newaxis'");
    subscript.kind = Subscript::Kind::Index;
    return success();
  }
  std::optional<int64_t> step;
  if (parseBound(parser, subscript.stop) ||
      (succeeded(parser.parseOptionalColon()) && parseBound(parser, step)))
    return failure();
  subscript.step = step.value_or(1);
  return success();
}

Attribute SubscriptsAttr::parse(AsmParser &parser, Type) {
  SmallVector<Subscript> subscripts;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        return parseSubscript(parser, subscripts.emplace_back());
      }))
    return {};
  return get(parser.getContext(), subscripts);
}

void SubscriptsAttr::print(AsmPrinter &printer) const {
  printer << '[';
  llvm::interleaveComma(getValue(), printer, [&](const Subscript &subscript) {
    if (subscript.kind == Subscript::Kind::NewAxis)
      printer << "newaxis";
    if (subscript.start)
      printer << *subscript.start;
    if (subscript.kind == Subscript::Kind::Range)
      printer << ':';
    if (subscript.stop)
      printer << *subscript.stop;
    if (subscript.step != 1)
      printer << ':' << subscript.step;
  });
  printer << ']';
}

//===- Syntax.h - Custom directives of the ops' formats -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_DIALECT_ELEMOPS_IR_SYNTAX_H
#define ELEMOPS_LIB_DIALECT_ELEMOPS_IR_SYNTAX_H

#include "mlir/IR/OpImplementation.h"

namespace mlir::elemops {

/// A functional type with `numInputs` inputs, or the one type that all share.
ParseResult parseSignatureTypes(OpAsmParser &parser, size_t numInputs,
                                ArrayRef<Type *> types);
void printSignatureTypes(OpAsmPrinter &printer, size_t numInputs,
                         ArrayRef<Type> types);

template <typename... Types>
ParseResult parseSignature(OpAsmParser &parser, size_t numInputs,
                           Types &...types) {
  return parseSignatureTypes(parser, numInputs, {&types...});
}

template <typename... Types>
void printSignature(OpAsmPrinter &printer, Operation *, size_t numInputs,
                    Types... types) {
  printSignatureTypes(printer, numInputs, {types...});
}

/// A dense literal with its type, a functional type, or both.
ParseResult parseConstant(OpAsmParser &parser, DenseElementsAttr &value);
void printConstant(OpAsmPrinter &printer, Operation *, DenseElementsAttr value);

/// A functional type, or the memref's type alone.
ParseResult parseLoadTypes(OpAsmParser &parser, Type &memref, Type &result);
void printLoadTypes(OpAsmPrinter &printer, Operation *, MemRefType memref,
                    Type result);

/// A functional type, or the two operand types.
ParseResult parseStoreTypes(OpAsmParser &parser, Type &value, Type &memref);
void printStoreTypes(OpAsmPrinter &printer, Operation *, Type value,
                     Type memref);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_DIALECT_ELEMOPS_IR_SYNTAX_H

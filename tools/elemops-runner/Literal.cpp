//===- Literal.cpp - Arrays as MLIR's dense literals ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Literal.h"

#include "ElemOps/Runtime/Program.h"
#include "ElemOps/Support/Limits.h"
#include "Element.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace elemops;
using namespace elemops::runner;

std::string runner::formatTensorType(ArrayRef<int64_t> shape,
                                     ElementType type) {
  std::string text = "tensor<";
  for (int64_t extent : shape)
    text += (extent == kDynamic ? "?" : itostr(extent)) + "x";
  return (text + getName(type) + ">").str();
}

Expected<OwnedArray> runner::parseLiteral(StringRef text, ElementType type) {
  if (mlir::elemops::findExcessiveNesting(text))
    return createStringError("the literal is nested too deeply");
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  std::string problem = "not a dense literal";
  mlir::ScopedDiagnosticHandler handler(
      &context, [&](mlir::Diagnostic &error) { problem = error.str(); });
  auto literal = dyn_cast_if_present<mlir::DenseIntOrFPElementsAttr>(
      mlir::parseAttribute(text, &context));
  if (!literal)
    return createStringError(problem);

  std::string typeName;
  raw_string_ostream(typeName) << literal.getElementType();
  if (StringRef(typeName).ltrim('s') != getName(type))
    return createStringError("the literal holds " + typeName +
                             ", but the function takes " + getName(type));

  ArrayRef<int64_t> shape = literal.getType().getShape();
  Expected<OwnedArray> array = allocateLike(
      Array::rowMajor(nullptr, type,
                      literal.isSplat() ? ArrayRef<int64_t>() : shape),
      getHost());
  if (!array)
    return array;

  auto *bytes = static_cast<char *>(array->data);
  if (type == ElementType::I1)
    std::copy_n(literal.value_begin<bool>(), array->getNumElements(), bytes);
  else
    copy(literal.getRawData(), bytes);
  array->shape = Dims(shape);
  array->strides.resize(shape.size(), 0);
  return array;
}

namespace {
class ElementPrinter {
public:
  ElementPrinter(raw_ostream &os, const Array &array) : os(os), array(array) {}

  /// Prints the part of the array whose indices start with `index`.
  void print() {
    if (index.size() == array.getRank()) {
      os << formatElement(array.type, getElement(array, index));
      ++printed;
      return;
    }
    int64_t extent = array.shape[index.size()];
    bool skipsMiddle =
        array.getNumElements() > kMaxElements && extent > 2 * kEdgeElements;
    ListSeparator comma;
    os << '[';
    for (int64_t i = 0; i < extent; ++i) {
      // Many short axes make a large array too.
      if (printed == kMaxElements) {
        os << comma << "...";
        break;
      }
      if (skipsMiddle && i == kEdgeElements) {
        os << comma << "...";
        i = extent - kEdgeElements;
      }
      os << comma;
      index.push_back(i);
      print();
      index.pop_back();
    }
    os << ']';
  }

private:
  static constexpr int64_t kMaxElements = 1000;
  static constexpr int64_t kEdgeElements = 3;

  raw_ostream &os;
  const Array &array;
  Dims index;
  int64_t printed = 0;
};
} // namespace

void runner::printLiteral(raw_ostream &os, const Array &array) {
  os << "dense<";
  if (array.getNumElements() != 0)
    ElementPrinter(os, array).print();
  os << "> : " << formatTensorType(array.shape, array.type) << '\n';
}

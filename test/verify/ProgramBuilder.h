//===- ProgramBuilder.h - Writes a random program's statements ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_VERIFY_PROGRAMBUILDER_H
#define ELEMOPS_TEST_VERIFY_PROGRAMBUILDER_H

#include "RandomCase.h"

namespace elemops::verify {

/// Adds values to a case, and makes the random choices of how they are spelled
/// and laid out. Values go by their numbers.
class ProgramBuilder {
public:
  explicit ProgramBuilder(RandomCase &test);

  /// Returns a copy, since adding values moves them.
  Value get(unsigned value) const { return test.values[value]; }
  /// The tensors so far, in order.
  ArrayRef<unsigned> getTensors() const { return tensors; }
  /// One of the values so far that `matches`.
  std::optional<unsigned> find(llvm::function_ref<bool(const Value &)> matches);

  unsigned addArgument(ElementType type, const Dims &shape);
  unsigned addMemRef(ElementType type, const Dims &shape);
  unsigned addConstant(ElementType type, const Dims &shape, bool isSplat);
  unsigned addLoad(unsigned memref);
  void addStore(unsigned value, unsigned memref);
  void addReturn(unsigned value);

  /// Adds `elemops.<op> <operands><suffix>`, and returns its first result.
  unsigned addOp(StringRef op, ArrayRef<unsigned> operands, ElementType type,
                 const Dims &shape, StringRef suffix = "",
                 unsigned numResults = 1);
  /// Adds an op that takes `extents`, some of which it reads off other values.
  unsigned addOpWithExtents(StringRef op, ArrayRef<unsigned> operands,
                            ElementType type, const Dims &shape,
                            const Dims &extents, StringRef suffix = "");
  /// Packs `members` into a tuple and unpacks it. Returns the first again.
  unsigned addZipAndUnzip(ArrayRef<unsigned> members);

  Random random;

private:
  unsigned add(Value value);
  unsigned addTensor(ElementType type, const Dims &shape);
  Dims hideSome(Dims numbers);
  std::string drawTypeName(ElementType type);
  std::string joinTypes(ArrayRef<unsigned> values) const;
  void emit(StringRef op, ArrayRef<unsigned> operands, StringRef suffix,
            ArrayRef<unsigned> results);

  RandomCase &test;
  /// The percentage of extents that types leave open.
  int dynamism;
  LayoutGenerator layouts;
  std::vector<unsigned> tensors;
};

} // namespace elemops::verify

#endif // ELEMOPS_TEST_VERIFY_PROGRAMBUILDER_H

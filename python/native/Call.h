//===- Call.h - One call from Python --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_CALL_H
#define ELEMOPS_PYTHON_NATIVE_CALL_H

#include "Library.h"
#include "Scalars.h"

#include "ElemOps/Runtime/Program.h"

#include "llvm/ADT/SmallString.h"

#include <vector>

namespace elemops::python {

/// How calls with one key map onto a program.
///
/// The *leaves* of a call are its arguments, then its keyword arguments, then
/// `out`, with sequences flattened. The leaves that are arrays, with `scalars`
/// inserted among them, are the program's arguments. Any that are left over
/// receive its results, which are otherwise allocated.
struct Specialization {
  std::shared_ptr<const Program> program;
  nb::object source;

  /// A position among the program's arguments, and an index among the leaves
  /// or the values that `derive` returns. Positions ascend.
  using Scalar = std::pair<unsigned, unsigned>;
  std::vector<Scalar> scalars;
  /// None, or a function from the leaves to a list of values.
  nb::object derive;

  /// Which results are allocated in row-major order, whatever the inputs' is.
  std::vector<unsigned> rowMajorResults;
  /// What the call returns: None, result `i` as `i`, leaf `i` as `~i`, or a
  /// tuple or list of these.
  nb::object returned;
  /// Whether this serves every call with the same key.
  bool isGeneral;
};

/// What can be shown in place of running a call.
enum class Listing : uint8_t { Plan, PTX, Assembly };

/// Gathers the arguments of a call, then makes it. Needs the GIL, and releases
/// it while the runtime works.
class Call {
public:
  /// `statics` numbers the static arguments that the function has seen.
  explicit Call(nb::handle statics) : statics(statics) {}

  void addArgument(nb::handle argument);
  void addKeyword(nb::handle name, nb::handle argument);
  void addOut(nb::handle out);

  bool isTraced() const { return traced; }

  /// Tells apart calls that differ in their sequences, static arguments, types
  /// of scalars, or dtypes or ranks of arrays.
  llvm::StringRef getKey() const { return key; }

  /// For each leaf, an array's dtype and shape, or None.
  nb::list describeLeaves() const;

  /// Fails if a scalar is outside the type that `specialization` gives it.
  bool bind(const Specialization &specialization);

  /// These two follow `bind`.
  nb::object run(const Specialization &specialization);
  std::string list(const Specialization &specialization, Listing listing);

private:
  void addStatic(nb::handle value);
  void addSequence(nb::handle sequence);
  void addArray(nb::handle object, TypeInfo info);
  void addToKey(uint32_t number);
  void allocateResults(const Specialization &specialization, Place place);
  /// An array of the library at `place`, of the most derived class.
  nb::handle findModel(Place place) const;
  void markOutputs(const Signature &signature) const;
  nb::object assemble(nb::handle returned) const;

  nb::handle statics;
  llvm::SmallString<64> key;
  bool traced = false;

  llvm::SmallVector<nb::handle, 8> leaves;
  llvm::SmallVector<Array, 8> arrays;
  /// For each array that was passed, its object if it is a `Library`'s.
  llvm::SmallVector<nb::handle, 8> libraryObjects;
  llvm::SmallVector<Element, 4> scalars;
  llvm::SmallVector<nb::object, 4> results;
  /// What the leaves and the arrays point into.
  llvm::SmallVector<nb::object, 8> owners;

  /// The library of the results, or null for NumPy.
  const Library *library = nullptr;
};

} // namespace elemops::python

#endif // ELEMOPS_PYTHON_NATIVE_CALL_H

//===- RandomCase.h - A random program on random layouts ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_VERIFY_RANDOMCASE_H
#define ELEMOPS_TEST_VERIFY_RANDOMCASE_H

#include "Verify.h"

namespace elemops::verify {

/// Where an argument or a result lies. The default is dense and aligned.
struct Placement {
  /// Empty for row-major.
  Dims strides;
  /// An earlier placement, whose first element lies `shift` elements before
  /// this one's.
  std::optional<unsigned> neighbour;
  int64_t shift = 0;
  /// Elements between the start of the memory and the array.
  int64_t misalignment = 0;
  /// Whether the array's end touches a guard page, rather than its start.
  bool endsAtGuard = false;
  bool isHostScalar = false;

  bool operator==(const Placement &) const = default;
};

struct Value {
  enum Kind : uint8_t { Tensor, MemRef, IndexOrTuple } kind;
  ElementType type;
  Dims shape;
  /// The type as the program declares it, where extents may be `?`.
  std::string spelling;
  /// For when it is an argument.
  unsigned placement = 0;
};

/// A line of the program. One without results is a store, and one without text
/// makes its results arguments. Value `n` is called `%n`.
struct Statement {
  std::string text;
  SmallVector<unsigned, 3> operands, results;
};

struct Returned {
  unsigned value, placement;
};

/// An array in an image.
struct PlacedArray {
  /// Without data or place.
  Array layout;
  /// Of its first element, in bytes.
  int64_t offset = 0;
  bool isHostScalar = false;
};

/// All of a case's memory before the call. What lies around and between the
/// arrays' elements is random, and must stay as it is.
struct Image {
  std::vector<uint8_t> bytes;
  /// The offsets of the pages that fence the arrays in.
  std::vector<int64_t> guards;
  std::vector<PlacedArray> arguments, results;
};

struct RandomCase {
  uint64_t seed = 0;
  /// The first argument's shape, from which the others derive.
  Dims shape;
  std::vector<Value> values;
  std::vector<Statement> statements;
  std::vector<Returned> returned;
  /// The first is the default.
  std::vector<Placement> placements = {{}};
  bool zipsArguments = false;

  /// With `shape`, the result differs from the seed's own case in little else.
  static RandomCase generate(uint64_t seed, std::optional<Dims> shape = {});

  void removeUnusedStatements();
  SmallVector<unsigned> getArguments() const;
  Image createImage() const;

  /// With `constants`, the function ignores its tensor arguments and holds
  /// their values from that image instead.
  std::string getSource(const Image *constants = nullptr) const;
  /// The source, and the layouts and values of its arrays.
  std::string describe() const;
};

/// Draws shapes and layouts, leaning towards those that have plans of their
/// own, and their borders.
class LayoutGenerator {
public:
  LayoutGenerator(Random &random, RandomCase &test);

  static Dims drawShape(Random &random);
  /// Adds a placement for `value` to the case, and returns its number.
  unsigned place(const Value &value, bool isOutput);

private:
  Dims drawStrides(ArrayRef<int64_t> shape);
  void drawNeighbour(const Value &value, Placement &placement);

  Random &random;
  RandomCase &test;
  /// The value of each placement but the default.
  std::vector<Value> tenants;
  /// The axes of most arrays, innermost first.
  SmallVector<unsigned> commonOrder;
  /// The percentage of arrays that have each kind of irregularity.
  int wildness;
};

SmallVector<unsigned> drawPermutation(Random &random, unsigned size);

/// Fills `element` with bits that lean towards the boundaries of `type`.
void drawElement(Random &random, ElementType type, uint8_t *element);

/// The offsets of an array's elements in its image, in row-major order.
std::vector<int64_t> getOffsets(const PlacedArray &array);

/// The array's value as a `dense<...>` literal, without a type.
std::string getLiteral(const PlacedArray &array, ArrayRef<uint8_t> image);

/// `tensor<2x?xi8>`, or whatever else `container` names.
std::string spellType(ArrayRef<int64_t> shape, StringRef element,
                      StringRef container = "tensor");

struct Verdict {
  enum Kind : uint8_t {
    Agreed,
    /// All devices refused outputs that overlap, and wrote nothing.
    Refused,
    NotCompiled,
    NotInterpreted,
    Disagreed,
  } kind;
  std::string message;

  bool isFailure() const { return kind > Refused; }
};

/// Compares `devices` with the interpreter. The reference device stands for the
/// folder here.
Verdict compare(const RandomCase &test, ArrayRef<Device *> devices);

/// Returns a small case that still `fails`, as `test` does.
RandomCase shrink(RandomCase test,
                  llvm::function_ref<bool(const RandomCase &)> fails);

} // namespace elemops::verify

#endif // ELEMOPS_TEST_VERIFY_RANDOMCASE_H

//===- Shapes.cpp - NumPy's shape rules -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/Shapes.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::elemops;
using llvm::Expected;

static constexpr int64_t kDynamic = ShapedType::kDynamic;

template <typename... Args>
static llvm::Error fail(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// Resolves a range's bound. Walking backwards, -1 is the place before the
/// first element.
static int64_t clampBound(int64_t bound, int64_t extent, int64_t step) {
  int64_t lowest = step < 0 ? -1 : 0;
  return std::clamp(bound < 0 ? bound + extent : bound, lowest,
                    extent + lowest);
}

int64_t Subscript::getFirst(int64_t extent) const {
  if (kind == Kind::Index)
    return *start < 0 ? *start + extent : *start;
  if (start)
    return clampBound(*start, extent, step);
  return step < 0 ? extent - 1 : 0;
}

int64_t Subscript::getCount(int64_t extent) const {
  if (extent == kDynamic)
    return kDynamic;
  int64_t end = step < 0 ? -1 : extent;
  if (stop)
    end = clampBound(*stop, extent, step);
  return std::max<int64_t>(
      0, llvm::divideCeilSigned(end - getFirst(extent), step));
}

llvm::hash_code elemops::hash_value(const Subscript &subscript) {
  return llvm::hash_combine(subscript.kind, subscript.start, subscript.stop,
                            subscript.step);
}

std::string elemops::formatShape(ArrayRef<int64_t> shape) {
  auto extents = llvm::map_range(shape, [](int64_t extent) {
    return extent == kDynamic ? "?" : std::to_string(extent);
  });
  return "(" + llvm::join(extents, ", ") + ")";
}

SmallVector<Shape> elemops::getShapes(ValueRange values) {
  SmallVector<Shape> shapes;
  for (Type type : values.getTypes())
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      shapes.emplace_back(shaped.getShape());
  return shapes;
}

std::optional<int64_t> elemops::countElements(ArrayRef<int64_t> shape) {
  // Like NumPy, refuse an empty shape too if its strides would overflow.
  int64_t count = 1;
  for (int64_t extent : shape)
    if (extent != 0 && llvm::MulOverflow(count, extent, count))
      return std::nullopt;
  return llvm::is_contained(shape, 0) ? 0 : count;
}

Expected<Shape> elemops::mergeExtents(ArrayRef<int64_t> fixed,
                                      ArrayRef<int64_t> dynamic) {
  size_t expected = llvm::count(fixed, kDynamic);
  if (expected != dynamic.size())
    return fail("expected {0} extent operands, but got {1}", expected,
                dynamic.size());
  Shape extents(fixed);
  for (int64_t &extent : extents)
    if (extent == kDynamic)
      extent = dynamic.consume_front();
  return extents;
}

static llvm::Error checkNotNegative(ArrayRef<int64_t> extents) {
  for (int64_t extent : extents)
    if (extent < 0 && extent != kDynamic)
      return fail("extent {0} is negative", extent);
  return llvm::Error::success();
}

Expected<Shape> elemops::broadcastShapes(ArrayRef<Shape> shapes) {
  Shape result;
  for (const Shape &shape : shapes) {
    if (shape.size() > result.size())
      result.insert(result.begin(), shape.size() - result.size(), 1);
    for (auto [merged, extent] :
         llvm::zip(llvm::reverse(result), llvm::reverse(shape))) {
      if (merged == 1 || (merged == kDynamic && extent != 1))
        merged = extent;
      else if (extent != 1 && extent != kDynamic && extent != merged)
        return fail("shapes {0} do not broadcast",
                    llvm::join(llvm::map_range(shapes, formatShape), " and "));
    }
  }
  return result;
}

Expected<Shape> elemops::broadcastShapeTo(ArrayRef<int64_t> shape,
                                          ArrayRef<int64_t> extents) {
  if (llvm::Error error = checkNotNegative(extents))
    return error;
  bool fits = shape.size() <= extents.size();
  for (auto [from, to] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(extents)))
    fits &= from == 1 || from == to || from == kDynamic || to == kDynamic;
  if (!fits)
    return fail("shape {0} does not broadcast to {1}", formatShape(shape),
                formatShape(extents));
  return Shape(extents);
}

/// The product of the extents: dynamic if one is, and nothing on overflow.
static std::optional<int64_t> countOrDynamic(ArrayRef<int64_t> shape) {
  return ShapedType::isDynamicShape(shape) ? kDynamic : countElements(shape);
}

Expected<Shape> elemops::reshapeShape(ArrayRef<int64_t> shape,
                                      ArrayRef<int64_t> extents) {
  if (llvm::count(extents, -1) > 1)
    return fail("at most one extent may be -1");
  Shape result(extents);
  int64_t *open = llvm::find(result, -1);
  bool hasOpen = open != result.end();
  if (hasOpen)
    *open = 1;
  if (llvm::Error error = checkNotNegative(result))
    return error;

  auto mismatch = [&] {
    return fail("cannot reshape {0} to {1}", formatShape(shape),
                formatShape(extents));
  };
  std::optional<int64_t> total = countOrDynamic(shape);
  std::optional<int64_t> given = countOrDynamic(result);
  if (!total || !given || (hasOpen && llvm::is_contained(result, 0)))
    return mismatch();
  bool known = *total != kDynamic && *given != kDynamic;
  if (known && (hasOpen ? *total % *given != 0 : *total != *given))
    return mismatch();
  if (hasOpen)
    *open = known ? *total / *given : kDynamic;
  return result;
}

Expected<Shape> elemops::permuteShape(ArrayRef<int64_t> shape,
                                      ArrayRef<int64_t> permutation) {
  auto axes = llvm::seq<int64_t>(shape.size());
  if (!std::is_permutation(axes.begin(), axes.end(), permutation.begin(),
                           permutation.end()))
    return fail("expected a permutation of the input's {0} axes", shape.size());
  return applyPermutation(shape, permutation);
}

Expected<Shape> elemops::sliceShape(ArrayRef<int64_t> shape,
                                    ArrayRef<Subscript> subscripts) {
  size_t numAxes = llvm::count_if(subscripts, [](const Subscript &subscript) {
    return subscript.kind != Subscript::Kind::NewAxis;
  });
  if (numAxes != shape.size())
    return fail(
        "expected a range or an index for each of {0} axes, but got {1}",
        shape.size(), numAxes);

  Shape result;
  for (const Subscript &subscript : subscripts) {
    if (subscript.kind == Subscript::Kind::NewAxis) {
      result.push_back(1);
      continue;
    }
    int64_t extent = shape.consume_front();
    if (subscript.kind == Subscript::Kind::Range) {
      if (subscript.step == 0)
        return fail("a range's step must not be 0");
      result.push_back(subscript.getCount(extent));
    } else if (extent != kDynamic &&
               (*subscript.start < -extent || *subscript.start >= extent)) {
      return fail("index {0} is outside an axis of extent {1}",
                  *subscript.start, extent);
    }
  }
  return result;
}

Expected<Shape> elemops::stackShapes(ArrayRef<Shape> shapes, int64_t axis) {
  if (shapes.empty())
    return fail("expected at least one input");
  Shape result = shapes.front();
  if (axis < 0 || axis > std::ssize(result))
    return fail("axis {0} is outside a result of rank {1}", axis,
                result.size() + 1);
  for (const Shape &shape : shapes) {
    if (failed(verifyCompatibleShape(result, shape)))
      return fail("cannot stack shapes {0} and {1}", formatShape(result),
                  formatShape(shape));
    for (auto [merged, extent] : llvm::zip_equal(result, shape))
      if (merged == kDynamic)
        merged = extent;
  }
  result.insert(result.begin() + axis, std::ssize(shapes));
  return result;
}

Expected<Shape> elemops::bitcastShape(ArrayRef<int64_t> shape,
                                      unsigned fromWidth, unsigned toWidth) {
  Shape result(shape);
  if (fromWidth == toWidth)
    return result;
  if (shape.empty())
    return fail("cannot change the element width at rank 0");
  int64_t &last = result.back();
  if (last == kDynamic)
    return result;
  int64_t bytes = 0;
  if (llvm::MulOverflow<int64_t>(last, fromWidth / 8, bytes) ||
      bytes % (toWidth / 8) != 0)
    return fail("cannot view {0} elements of {1} bits as elements of {2} bits",
                last, fromWidth, toWidth);
  last = bytes / (toWidth / 8);
  return result;
}

Expected<Shape> elemops::iotaShape(ArrayRef<int64_t> extents, int64_t axis) {
  if (llvm::Error error = checkNotNegative(extents))
    return error;
  if (axis < 0 || axis >= std::ssize(extents))
    return fail("axis {0} is outside a result of rank {1}", axis,
                extents.size());
  return Shape(extents);
}

//===- Shrink.cpp - Makes a failing case small ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RandomCase.h"

using namespace elemops;
using namespace elemops::verify;

namespace {

class Shrinker {
public:
  /// Each of these returns whether it kept a change.
  bool shrinkShape();
  bool shrinkOutputs();
  bool cutStatements();
  bool simplifyLayouts();

  RandomCase test;
  llvm::function_ref<bool(const RandomCase &)> fails;

private:
  /// Keeps what `edit` does to the case, if it still fails then.
  bool attempt(llvm::function_ref<void(RandomCase &)> edit);
};

} // namespace

static bool isStore(const Statement &statement) {
  return statement.results.empty();
}

bool Shrinker::attempt(llvm::function_ref<void(RandomCase &)> edit) {
  RandomCase edited = test;
  edit(edited);
  edited.removeUnusedStatements();
  if (edited.describe() == test.describe() || !fails(edited))
    return false;
  test = std::move(edited);
  return true;
}

bool Shrinker::shrinkShape() {
  for (auto [axis, extent] : llvm::enumerate(Dims(test.shape)))
    // Keeping the low bits keeps the tail.
    for (int64_t smaller : {int64_t(1), extent % 16, extent % 64, extent / 2,
                            extent - extent / 128 * 64, extent * 3 / 4}) {
      Dims shape = test.shape;
      shape[axis] = smaller;
      if (smaller > 0 && smaller < extent && attempt([&](RandomCase &edited) {
            edited = RandomCase::generate(test.seed, shape);
          }))
        return true;
    }
  return false;
}

bool Shrinker::shrinkOutputs() {
  // The earliest value that goes wrong by itself.
  for (const Statement &statement : std::vector(test.statements))
    for (unsigned value : statement.results) {
      if (test.returned.size() == 1 && test.returned.front().value == value)
        break;
      if (test.values[value].kind == Value::Tensor &&
          attempt([&](RandomCase &edited) {
            edited.returned = {{value, 0}};
            llvm::erase_if(edited.statements, isStore);
          }))
        return true;
    }
  for (size_t i = 0; i < test.returned.size(); ++i)
    if (attempt([&](RandomCase &edited) {
          edited.returned.erase(edited.returned.begin() + i);
        }))
      return true;
  return false;
}

bool Shrinker::cutStatements() {
  auto isTensor = [&](unsigned value) {
    return test.values[value].kind == Value::Tensor;
  };
  // A store goes, and any other statement's results become arguments.
  for (size_t i = test.statements.size(); i-- > 0;)
    if (llvm::all_of(test.statements[i].results, isTensor) &&
        attempt([&](RandomCase &edited) {
          if (isStore(edited.statements[i]))
            edited.statements.erase(edited.statements.begin() + i);
          else
            edited.statements[i] = {"", {}, edited.statements[i].results};
        }))
      return true;
  return attempt([](RandomCase &edited) { edited.zipsArguments = false; });
}

bool Shrinker::simplifyLayouts() {
  bool hasChanged = false;
  for (size_t i = 0; i < test.placements.size(); ++i)
    hasChanged |=
        attempt([&](RandomCase &edited) { edited.placements[i] = {}; }) ||
        attempt([&](RandomCase &edited) {
          edited.placements[i] = {edited.placements[i].strides};
        });
  return hasChanged;
}

RandomCase verify::shrink(RandomCase test,
                          llvm::function_ref<bool(const RandomCase &)> fails) {
  Shrinker shrinker{std::move(test), fails};
  // A new shape means a new case, so it has to come before the other edits.
  while (shrinker.shrinkShape())
    ;
  while (shrinker.shrinkOutputs() || shrinker.cutStatements() ||
         shrinker.simplifyLayouts())
    ;
  return shrinker.test;
}

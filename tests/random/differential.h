// Checks that every way of running a program does what the interpreter does with the front end's IR.
#pragma once

#include "strategies/registry.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <ostream>

namespace funarg::test {

/// One way of compiling a pipeline's result. The code then runs with each mode of collector stress.
struct NativeBuild {
  unsigned optLevel;
  bool instrumented; ///< Such code is never optimised.

  friend auto operator<=>(NativeBuild, NativeBuild) = default;
};

struct Trial {
  strategies::Pipeline pipeline;
  std::vector<NativeBuild> builds;
};

struct TestPlan {
  ir::Layout layout = ir::Layout::Compact;
  std::vector<Trial> trials;
};

/// Compiling to native code takes far longer than all the rest.
enum class NativeShare : uint8_t {
  None,
  Single,  ///< One build of one pipeline in one setting, which consecutive seeds take in turn. No other is checked.
  Rotated, ///< Those of one pipeline, which consecutive seeds take in turn, and `best` at -O2.
  All,     ///< Each pipeline at -O0, at -O2 and instrumented, and for some seeds at -O1 or -O3.
};

/// Every strategy in the registry, and a few random legal lists of its passes.
TestPlan planFor(uint64_t seed, NativeShare share);

struct Step {
  std::string pipeline;
  std::string action;

  friend auto operator<=>(const Step&, const Step&) = default;
};

struct Disagreement {
  Step step;
  std::string detail;

  friend std::ostream& operator<<(std::ostream& out, const Disagreement& found) {
    return out << found.step.pipeline << ", " << found.step.action << ": " << found.detail;
  }
};

/// Each pipeline's result is interpreted, dumped and read back, and built as the plan says. One that prints the same
/// as an earlier one gets only the builds that the earlier one did not. `starting` is told of each step.
std::optional<Disagreement> findDisagreement(const std::string& source, const TestPlan& plan,
                                             llvm::function_ref<void(const Step&)> starting = nullptr);

} // namespace funarg::test

// funarg_random: the differential check over any range of seeds.
#include "tests/random/driver/isolate.h"
#include "tests/random/generator/generator.h"
#include "tests/random/reduce.h"
#include "tests/support/support.h"

#include <CLI/CLI.hpp>
#include <llvm/ADT/STLExtras.h>

#include <iostream>

namespace funarg::test {
namespace {

struct Options {
  uint64_t firstSeed = 0;
  uint64_t count = 1;
  NativeShare share = NativeShare::Rotated;
  unsigned timeoutSeconds = 60;
  bool reduces = false;
  bool printsOnly = false;
};

/// What tells one fault from another while a program shrinks: the detail's first line, without names and numbers.
std::string kindOf(const Disagreement& disagreement) {
  std::string kind = disagreement.detail.substr(0, disagreement.detail.find_first_of("\n`"));
  std::erase_if(kind, [](unsigned char each) { return std::isdigit(each); });
  return kind;
}

std::string shrink(const std::string& source, TestPlan plan, Disagreement& disagreement) {
  constexpr unsigned timeoutSeconds = 2; // An edit may remove what made the program end.
  std::erase_if(plan.trials, [&](const Trial& trial) { return trial.pipeline.name != disagreement.step.pipeline; });
  return reduce(source, [&](const std::string& edit) {
    const auto found = checkInChild(edit, plan, timeoutSeconds).disagreement;
    if (!found || found->step != disagreement.step || kindOf(*found) != kindOf(disagreement)) return false;
    disagreement = *found;
    return true;
  });
}

int runSeeds(const Options& options) {
  const std::vector<std::string> strategies = strategyNames();
  std::map<std::string, std::map<std::string, uint64_t>> runs; // By action, then by pipeline.
  uint64_t failures = 0;
  for (uint64_t seed = options.firstSeed; seed - options.firstSeed < options.count; ++seed) {
    std::string source = generateProgram(seed);
    if (options.printsOnly) {
      std::cout << source;
      continue;
    }
    const TestPlan plan = planFor(seed, options.share);
    auto [steps, disagreement] = checkInChild(source, plan, options.timeoutSeconds);
    for (const auto& [pipeline, action] : steps)
      ++runs[action][pipeline == "front end" || llvm::is_contained(strategies, pipeline) ? pipeline : "pass lists"];
    if (!disagreement) continue;
    ++failures;
    if (options.reduces) source = shrink(source, plan, *disagreement);
    std::cout << "seed " << seed << ": " << *disagreement << '\n' << source << '\n' << std::flush;
  }
  if (options.printsOnly) return EXIT_SUCCESS;

  for (const auto& [action, byPipeline] : runs) {
    std::cout << action << ':';
    for (const auto& [pipeline, count] : byPipeline) std::cout << ' ' << pipeline << '=' << count;
    std::cout << '\n';
  }
  std::cout << failures << " of " << options.count << " programs had a disagreement\n";
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace
} // namespace funarg::test

int main(int argc, char** argv) {
  using namespace funarg::test;
  Options options;
  const std::map<std::string, NativeShare> shares{{"none", NativeShare::None},
                                                  {"single", NativeShare::Single},
                                                  {"rotated", NativeShare::Rotated},
                                                  {"all", NativeShare::All}};
  CLI::App app("Checks random programs under every strategy, and under random lists of passes.");
  app.add_option("seed", options.firstSeed, "The first seed")->required();
  app.add_option("count", options.count, "How many programs to check")->capture_default_str();
  app.add_option("--native", options.share,
                 "Which pipelines run as native code: none, single (one, and no other is checked), rotated (one, and "
                 "best) or all")
      ->transform(CLI::CheckedTransformer(shares))
      ->option_text("SHARE [rotated]");
  app.add_option("--timeout", options.timeoutSeconds, "Seconds for one program")->capture_default_str();
  app.add_flag("--reduce", options.reduces, "Shrink a failing program before printing it");
  app.add_flag("--print", options.printsOnly, "Print the programs, and check nothing");
  CLI11_PARSE(app, argc, argv);
  return runSeeds(options);
}

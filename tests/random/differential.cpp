#include "tests/random/differential.h"

#include "ir/editing.h"
#include "ir/identity.h"
#include "ir/traverse.h"
#include "tests/random/dice.h"
#include "tests/support/samples.h"
#include "tests/support/support.h"

#include <llvm/ADT/StringExtras.h>

#include <set>
#include <sstream>

namespace funarg::test {
namespace {

constexpr int randomPassLists = 4;

/// Low values are the ones that small programs can feel.
std::string withRandomOptions(const strategies::Pass& pass, Dice& dice) {
  std::string spelling = pass.name;
  for (const strategies::Option& option : pass.options) {
    const uint32_t value = std::min(dice.pick(std::array{0U, 1U, 2U, 2 * option.fallback}), option.most);
    if (dice.oneIn(4)) spelling += ":" + std::string(option.name) + "=" + std::to_string(value);
  }
  return spelling;
}

strategies::Pipeline randomPipeline(Dice& dice, Dice& optionDice) {
  std::vector<std::string> names;
  const auto add = [&](strategies::Stage stage, int count) {
    std::vector<std::string> candidates;
    for (const strategies::Pass& pass : registry().passes())
      if (pass.stage == stage) candidates.push_back(withRandomOptions(pass, optionDice));
    for (; count > 0; --count) names.push_back(dice.pick(candidates));
  };
  add(strategies::Stage::BeforeConversion, dice.pick(std::array{0, 0, 0, 1, 1, 2}));
  add(strategies::Stage::Conversion, 1);
  add(strategies::Stage::AfterConversion, dice.between(1, 6));
  add(strategies::Stage::Last, dice.between(0, 1));
  return unwrap(registry().pipeline(names));
}

template <class Value> void expectEqual(const char* what, const Value& found, const Value& wanted) {
  if (found == wanted) return;
  std::ostringstream detail;
  detail << what << " differs\nfound:  " << found << "\nwanted: " << wanted;
  throw std::runtime_error(detail.str());
}

/// From the line on which two outputs part.
void expectSameOutput(llvm::StringRef found, llvm::StringRef wanted) {
  const size_t common = std::ranges::mismatch(found, wanted).in1 - found.begin();
  const size_t line = found.take_front(common).rfind('\n') + 1;
  const auto excerpt = [&](llvm::StringRef output) { return output.slice(line, common + 60).str(); };
  expectEqual("the output", excerpt(found), excerpt(wanted));
}

size_t countOrphans(const ir::Module& module) {
  size_t count = 0;
  for (const ir::Function& function : module.functions) {
    count += !function.where.id;
    ir::walk(function.body, [&](const ir::Stmt& stmt) { count += !stmt.where.id; });
  }
  return count;
}

size_t countTailCalls(ir::Module module) {
  ir::removeUnreachableFunctions(module);
  size_t count = 0;
  for (const ir::Function& function : module.functions)
    ir::walk(function.body, [&](const ir::Stmt& stmt) { count += ir::isTailCall(stmt.op); });
  return count;
}

class Comparison {
public:
  Comparison(const TestPlan& plan, llvm::function_ref<void(const Step&)> starting) : plan_(plan), starting_(starting) {}

  std::optional<Disagreement> run(const std::string& source) {
    try {
      const ir::Module module = checkFrontEnd(source);
      for (const Trial& trial : plan_.trials) checkTrial(module, trial);
    } catch (const std::runtime_error& error) {
      return Disagreement{step_, error.what()};
    }
    return std::nullopt;
  }

private:
  void start(std::string action) {
    step_.action = std::move(action);
    if (starting_) starting_(step_);
  }

  ir::Module withLayout(ir::Module module) const {
    module.defaultLayout = plan_.layout;
    return module;
  }

  ir::Module checkFrontEnd(const std::string& source) {
    step_.pipeline = "front end";
    start("compile");
    const ir::SourceFile file = unwrap(ir::SourceFile::fromBytes("random.lam", source));
    ir::Module module = withLayout(unwrap(tryCompile(file)));
    ir::assignIdentities(module);
    invocation_ = invocationFor(file);
    invocation_.args = {"3"};

    start("interpret");
    reference_ = interpret(module, invocation_);
    if (reference_.outcome.failure && reference_.outcome.failure->cause != ir::Failure::Cause::Program)
      throw std::runtime_error(reference_.failure());
    start("read back");
    expectSameRun(interpret(compile(dump(module)), invocation_), false);
    return module;
  }

  void checkTrial(const ir::Module& original, const Trial& trial) {
    step_.pipeline = trial.pipeline.name;
    start("lower");
    const ir::Module module = lower(original, trial.pipeline);
    expectEqual("the number of statements and functions with no origin", countOrphans(module), size_t{0});
    start("interpret");
    const Observation interpreted = interpret(module, invocation_);
    expectSameRun(interpreted, true);

    const std::string text = dump(module);
    const auto [seen, isNew] = buildsByDump_.try_emplace({text, module.isDivided()});
    if (isNew) {
      start("read back");
      const ir::Module readBack = withLayout(lower(compile(text), "none"));
      expectEqual("the number of tail calls", countTailCalls(readBack), countTailCalls(module));
      const Observation dumped = interpret(readBack, invocation_);
      expectSameRun(dumped, false);
      for (const ir::ObjectKind kind : ir::objectKinds)
        expectEqual(ir::nameOf(kind), dumped.profile.allocations(kind), interpreted.profile.allocations(kind));
    }
    for (const NativeBuild build : trial.builds)
      if (seen->second.insert(build).second) checkNative(module, build, interpreted.profile);
  }

  void checkNative(const ir::Module& module, NativeBuild build, const ir::Profile& profile) {
    const std::string name = build.instrumented ? "instrumented" : "-O" + std::to_string(build.optLevel);
    start(name + ": compile");
    jit::Program program = compileNative(module, build.optLevel, build.instrumented);
    for (const auto& [stress, action] : {std::pair{jit::GcStress::Off, ": run"},
                                         {jit::GcStress::Frequent, ": collect often"},
                                         {jit::GcStress::EveryAllocation, ": collect always"}}) {
      start(name + action);
      const Observation seen = test::run(program, {.invocation = invocation_, .stress = stress});
      expectSameRun(seen, true);
      expectEqual("the number of bytes taken from the heap", seen.allocatedBytes, profile.allAllocations().bytes);
      if (build.instrumented) expectEqual("the profile", seen.profile, profile);
    }
  }

  /// A dump that is read back has positions of its own.
  void expectSameRun(const Observation& seen, bool hasSourcePositions) const {
    const auto failure = [&](const Observation& each) {
      return hasSourcePositions || !each.outcome.failure ? each.failure() : "failed: " + each.outcome.failure->message;
    };
    expectEqual("the failure", failure(seen), failure(reference_));
    expectSameOutput(seen.output, reference_.output);
  }

  const TestPlan& plan_;
  llvm::function_ref<void(const Step&)> starting_;
  Step step_;
  ir::Invocation invocation_;
  Observation reference_;
  std::map<std::pair<std::string, bool>, std::set<NativeBuild>> buildsByDump_;
};

} // namespace

TestPlan planFor(uint64_t seed, NativeShare share) {
  Dice dice(~seed), optionDice(seed);
  TestPlan plan{.layout = dice.oneIn(4) ? ir::Layout::Clr : ir::Layout::Compact};
  for (const std::string& name : strategyNames()) plan.trials.push_back({pipeline(name)});
  for (int count = 0; count < randomPassLists; ++count) plan.trials.push_back({randomPipeline(dice, optionDice)});
  plan.trials.push_back({pipeline(eagerlyAdaptive)});
  const size_t firstOfSettings = plan.trials.size();
  const auto inSetting = [&](uint64_t turn, const char* setting) {
    return pipeline(plan.trials[turn % firstOfSettings].pipeline.name + setting);
  };
  constexpr std::array settings{"", "+rc", "+function", "+rc+function"};
  if (share == NativeShare::Single) {
    const NativeBuild build = dice.oneIn(4) ? NativeBuild{0, true} : NativeBuild{2, false};
    return {plan.layout, {{inSetting(seed / settings.size(), settings[seed % settings.size()]), {build}}}};
  }

  // Each seed takes other pipelines through the other settings.
  for (const auto [turn, setting] : llvm::enumerate(llvm::drop_begin(settings)))
    plan.trials.push_back({inSetting(seed + 5 * turn, setting)});
  plan.trials.push_back({pipeline("best+rc")});
  if (share == NativeShare::None) return plan;

  std::vector<NativeBuild> builds{{0, false}, {2, false}, {0, true}};
  if (dice.oneIn(4)) builds.push_back({dice.oneIn(2) ? 1U : 3U, false});
  for (Trial& trial : plan.trials) {
    if (share == NativeShare::All || &trial == &plan.trials[seed % plan.trials.size()])
      trial.builds = builds;
    else if (trial.pipeline.name == "best" || &trial == &plan.trials[firstOfSettings + seed % 4])
      trial.builds = {{2, false}};
  }
  return plan;
}

std::optional<Disagreement> findDisagreement(const std::string& source, const TestPlan& plan,
                                             llvm::function_ref<void(const Step&)> starting) {
  std::optional<Disagreement> found;
  onLargeStack([&] { found = Comparison(plan, starting).run(source); });
  return found;
}

} // namespace funarg::test

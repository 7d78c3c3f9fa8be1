#include "strategies/registry.h"

#include "strategies/builtin.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::strategies {
namespace {

template <class... Args> llvm::Error refuse(const char* format, const Args&... args) {
  return llvm::createStringError(llvm::formatv(format, args...).str());
}

template <class Entries> std::string namesOf(const Entries& entries) {
  return llvm::join(llvm::map_range(entries, [](const auto& entry) { return entry.name; }), ", ");
}

bool isConversion(const Pass& pass) { return pass.stage == Stage::Conversion; }

llvm::Error checkNeighbours(const Pass& first, const Pass& second) {
  if (first.stage == Stage::Last)
    return refuse("`{0}` cannot follow `{1}`: `{1}` must come last, as a later pass could undo what it proved",
                  second.name, first.name);
  if (second.stage == Stage::BeforeConversion && first.stage != Stage::BeforeConversion)
    return refuse("`{0}` cannot follow `{1}`: it works on lambdas, so it must come before the conversion", second.name,
                  first.name);
  if (isConversion(second) && first.stage == Stage::AfterConversion)
    return refuse("`{0}` cannot come before `{1}`: it works on converted closures, so it must follow the conversion",
                  first.name, second.name);
  return llvm::Error::success();
}

llvm::Error checkOrder(const std::vector<Pass>& chosen, const std::vector<Pass>& known) {
  const auto conversions = llvm::to_vector<2>(llvm::make_filter_range(chosen, isConversion));
  if (conversions.size() > 1)
    return refuse("`{0}` and `{1}` are both conversions, and a list of passes takes one", conversions[0].name,
                  conversions[1].name);
  for (size_t index = 1; index < chosen.size(); ++index)
    if (llvm::Error error = checkNeighbours(chosen[index - 1], chosen[index])) return error;
  if (conversions.empty() && !chosen.empty()) {
    const bool goesFirst = chosen.back().stage == Stage::BeforeConversion;
    return refuse("`{0}` needs a conversion {1} it: one of {2}", chosen.back().name, goesFirst ? "after" : "before",
                  namesOf(llvm::make_filter_range(known, isConversion)));
  }
  return llvm::Error::success();
}

} // namespace

Registry::Registry() : passes_(builtinPasses()), strategies_(builtinStrategies()) {}

const Pass* Registry::findPass(llvm::StringRef name) const {
  const auto found = llvm::find_if(passes_, [&](const Pass& pass) { return pass.name == name; });
  return found == passes_.end() ? nullptr : &*found;
}

const Strategy* Registry::findStrategy(llvm::StringRef name) const {
  const auto found = llvm::find_if(strategies_, [&](const Strategy& strategy) {
    return strategy.name == name || llvm::is_contained(strategy.aliases, name);
  });
  return found == strategies_.end() ? nullptr : &*found;
}

llvm::Expected<Pipeline> Registry::strategy(llvm::StringRef name) const {
  const Strategy* strategy = findStrategy(name);
  if (!strategy) return refuse("unknown strategy `{0}`; the strategies are {1}", name, namesOf(strategies_));
  llvm::Expected<Pipeline> result = pipeline(strategy->passes);
  if (result) result->name = strategy->name;
  return result;
}

llvm::Expected<Pipeline> Registry::pipeline(const std::vector<std::string>& passNames) const {
  Pipeline result{.name = llvm::join(passNames, ",")};
  for (const std::string& name : passNames) {
    const Pass* pass = findPass(name);
    if (!pass) return refuse("unknown pass `{0}`; the passes are {1}", name, namesOf(passes_));
    result.passes.push_back(*pass);
  }
  if (llvm::Error error = checkOrder(result.passes, passes_)) return error;
  return result;
}

llvm::Error Registry::add(const Plugin& plugin) {
  // The command line separates names with commas.
  const auto checkName = [](const char* what, llvm::StringRef name, bool isTaken) -> llvm::Error {
    if (name.empty() || name.contains(',')) return refuse("`{0}` cannot be the name of a {1}", name, what);
    return isTaken ? refuse("there is already a {0} named `{1}`", what, name) : llvm::Error::success();
  };

  Registry extended = *this;
  for (const Pass& pass : plugin.passes) {
    if (llvm::Error error = checkName("pass", pass.name, extended.findPass(pass.name) != nullptr)) return error;
    if (!pass.run) return refuse("pass `{0}` has no function to run", pass.name);
    extended.passes_.push_back(pass);
  }
  for (const Strategy& strategy : plugin.strategies) {
    std::vector<std::string> names = strategy.aliases;
    names.push_back(strategy.name);
    for (const std::string& name : names)
      if (llvm::Error error = checkName("strategy", name, extended.findStrategy(name) != nullptr)) return error;
    if (llvm::Error error = extended.pipeline(strategy.passes).takeError())
      return refuse("in strategy `{0}`, {1}", strategy.name, llvm::toString(std::move(error)));
    extended.strategies_.push_back(strategy);
  }
  *this = std::move(extended);
  return llvm::Error::success();
}

} // namespace funarg::strategies

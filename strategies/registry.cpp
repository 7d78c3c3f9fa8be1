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

template <class Entries> std::string namesIn(const Entries& entries) {
  return llvm::join(llvm::map_range(entries, [](const auto& entry) { return std::string(entry.name); }), ", ");
}

llvm::Error applySetting(Pass& pass, llvm::StringRef setting) {
  const auto [name, number] = setting.split('=');
  const auto option =
      llvm::find_if(pass.options, [name = name](const Option& each) { return name == llvm::StringRef(each.name); });
  if (pass.options.empty()) return refuse("pass `{0}` has no options", pass.name);
  if (option == pass.options.end())
    return refuse("pass `{0}` has no option `{1}`; its options are {2}", pass.name, name, namesIn(pass.options));
  uint32_t value = 1;
  const bool isBareSwitch = option->most == 1 && !setting.contains('=');
  if (!isBareSwitch && (number.getAsInteger(10, value) || value > option->most))
    return refuse("`{0}:{1}` takes a number from 0 to {2}, as in `{0}:{1}={3}`", pass.name, name, option->most,
                  option->fallback);
  if (!pass.settings.given.emplace(option->name, value).second)
    return refuse("`{0}:{1}` is set twice", pass.name, name);
  return llvm::Error::success();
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
                  namesIn(llvm::make_filter_range(known, isConversion)));
  }
  return llvm::Error::success();
}

} // namespace

std::string spell(const Pass& pass) {
  std::string text = pass.name;
  for (const auto& [name, value] : pass.settings.given) text += llvm::formatv(":{0}={1}", std::string(name), value);
  return text;
}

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
  if (!strategy) return refuse("unknown strategy `{0}`; the strategies are {1}", name, namesIn(strategies_));
  llvm::Expected<Pipeline> result = pipeline(strategy->passes);
  if (result) *result = {strategy->name, std::move(result->passes), strategy->description};
  return result;
}

llvm::Expected<Pipeline> Registry::pipeline(const std::vector<std::string>& spellings) const {
  Pipeline result{.name = llvm::join(spellings, ",")};
  for (const llvm::StringRef spelling : spellings) {
    const auto words = llvm::to_vector(llvm::split(spelling, ':'));
    const llvm::StringRef name = words.empty() ? "" : words.front();
    const Pass* pass = findPass(name);
    if (!pass) return refuse("unknown pass `{0}`; the passes are {1}", name, namesIn(passes_));
    result.passes.push_back(*pass);
    for (const llvm::StringRef setting : llvm::drop_begin(words))
      if (llvm::Error error = applySetting(result.passes.back(), setting)) return error;
  }
  if (llvm::Error error = checkOrder(result.passes, passes_)) return error;
  return result;
}

llvm::Error Registry::add(const Plugin& plugin) {
  // The command line separates names with commas, and puts options after a colon.
  const auto checkName = [](const char* what, llvm::StringRef name, bool isTaken) -> llvm::Error {
    if (name.empty() || name.find_first_of(",:") != llvm::StringRef::npos)
      return refuse("`{0}` cannot be the name of a {1}", name, what);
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

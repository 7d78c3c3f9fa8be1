#include "tools/lab/measure/lineup.h"

#include "tools/lab/errors.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

using strategies::Pipeline;

llvm::Expected<Pipeline> orUsageError(llvm::Expected<Pipeline> pipeline) {
  if (!pipeline) return fail(ExitStatus::Usage, pipeline.takeError());
  return pipeline;
}

llvm::Expected<Pipeline> findStrategy(const strategies::Registry& registry, llvm::StringRef name) {
  return orUsageError(registry.strategy(name));
}

llvm::Expected<Pipeline> parsePassList(const strategies::Registry& registry, llvm::StringRef list) {
  std::vector<std::string> spellings;
  for (const llvm::StringRef spelling : llvm::split(list, ',')) spellings.push_back(spelling.trim().str());
  return orUsageError(registry.pipeline(spellings));
}

std::vector<std::string> strategyNames(const strategies::Registry& registry, const Choice& choice) {
  if (!choice.strategies.empty() || !choice.passLists.empty()) return choice.strategies;
  std::vector<std::string> names;
  for (const auto& strategy : registry.strategies())
    if (strategy.isComparedByDefault) names.push_back(strategy.name);
  return names;
}

bool hasPipeline(const Lineup& lineup, llvm::StringRef name) {
  return llvm::any_of(lineup.pipelines, [&](const Pipeline& pipeline) { return pipeline.name == name; });
}

/// A pipeline that is there already, as in `-s flat -p flat`, gets a number after its name.
llvm::Error addPipeline(Lineup& lineup, llvm::Expected<Pipeline> pipeline) {
  if (!pipeline) return pipeline.takeError();
  const std::string name = pipeline->name;
  for (int copy = 2; hasPipeline(lineup, pipeline->name); ++copy) pipeline->name = name + "#" + std::to_string(copy);
  lineup.pipelines.push_back(std::move(*pipeline));
  return llvm::Error::success();
}

} // namespace

std::vector<strategies::Setting> Choice::settings() const {
  std::vector<strategies::Setting> all;
  for (const ir::Unit unit : units)
    for (const strategies::Memory memory : memories)
      if (!llvm::is_contained(all, strategies::Setting{memory, unit})) all.push_back({memory, unit});
  return all;
}

llvm::Expected<Pipeline> choosePipeline(const strategies::Registry& registry, const Choice& choice, Language language) {
  // A C# programmer is asking about .NET.
  const char* usual = language == Language::CSharp ? "roslyn" : "best";
  auto pipeline = !choice.passLists.empty()
                      ? parsePassList(registry, choice.passLists.front())
                      : findStrategy(registry, choice.strategies.empty() ? usual : choice.strategies.front());
  if (pipeline) pipeline->setting = choice.settings().front();
  return pipeline;
}

llvm::Expected<Lineup> chooseLineup(const strategies::Registry& registry, const Choice& choice) {
  Lineup lineup;
  for (const std::string& name : strategyNames(registry, choice))
    if (llvm::Error error = addPipeline(lineup, findStrategy(registry, name))) return error;
  for (const std::string& list : choice.passLists)
    if (llvm::Error error = addPipeline(lineup, parsePassList(registry, list))) return error;
  lineup.baseline = choice.baseline.value_or("");
  if (choice.baseline && !hasPipeline(lineup, lineup.baseline)) {
    auto baseline = findStrategy(registry, lineup.baseline);
    if (!baseline) return baseline.takeError();
    lineup.baseline = baseline->name;
    if (!hasPipeline(lineup, lineup.baseline)) lineup.pipelines.insert(lineup.pipelines.begin(), std::move(*baseline));
  }
  return withSetting(std::move(lineup), choice.settings().front());
}

Lineup withSetting(Lineup lineup, strategies::Setting setting) {
  for (Pipeline& pipeline : lineup.pipelines) pipeline.setting = setting;
  return lineup;
}

Lineup withBaseline(Lineup lineup, Language language) {
  if (lineup.baseline.empty()) lineup.baseline = language == Language::CSharp ? "roslyn" : "flat";
  if (!hasPipeline(lineup, lineup.baseline))
    lineup.baseline = hasPipeline(lineup, "flat") ? "flat" : lineup.pipelines.front().name;
  return lineup;
}

} // namespace funarg::lab

#include "tools/lab/csharp_listing.h"

#include "frontend/lowered_csharp.h"
#include "strategies/conversion/roslyn.h"

namespace funarg::lab {
namespace {

using frontend::ClosureLayout;

ClosureLayout layoutOf(const ir::Module& outline, bool cachesStaticMethodGroups) {
  const ir::ScopeTree tree(outline);
  strategies::Journal journal;
  const strategies::ClosurePlan plan = strategies::planRoslyn(outline, tree, cachesStaticMethodGroups, journal);
  std::unordered_map<strategies::RecordId, ir::OriginId> scopeOf;
  for (const auto& [scope, record] : plan.environments) scopeOf[record] = tree[scope].block->where.id;

  ClosureLayout layout;
  for (const auto& [scope, id] : plan.environments) {
    const strategies::RecordPlan& record = plan.records[id];
    ClosureLayout::DisplayClass& displayClass = layout.displayClasses[scopeOf[id]];
    displayClass = {.parent = scopeOf[record.link], .isStruct = record.placement == ir::Placement::Stack};
    for (const ir::VarId var : record.variables) {
      displayClass.holdsThis |= outline.variables[var].isReceiver;
      if (!outline.variables[var].isReceiver) displayClass.variables.push_back(outline.variables[var].where.id);
    }
  }
  for (const auto& [lambda, value] : plan.lambdas) {
    const strategies::RecordPlan& delegate = plan.records[value.closure];
    layout.functions[tree.lambda(lambda).stmt->where.id] = {scopeOf[delegate.link], !delegate.variables.empty(),
                                                            delegate.link && plan.records[delegate.link].isSingleton};
  }
  for (const auto& [local, method] : plan.methods) {
    ClosureLayout::Function& function = layout.functions[tree.lambda(local).stmt->where.id];
    function = {scopeOf[method.target], static_cast<bool>(method.receiver)};
    for (const strategies::RecordId each : method.stackEnvironments) function.structs.push_back(scopeOf[each]);
  }
  for (const strategies::Decision& decision : journal.decisions)
    if (std::holds_alternative<strategies::Cached>(decision.verdict)) layout.cached.insert(decision.subject.id);
  return layout;
}

} // namespace

llvm::Expected<std::string> listAsCSharp(const Input& input, const strategies::Pipeline& pipeline) {
  if (input.language != Language::CSharp || (pipeline.name != "roslyn" && pipeline.name != "roslyn10"))
    return fail(ExitStatus::Usage,
                "--emit cs needs a C# program, and the strategy roslyn or roslyn10; --emit ir takes any");
  auto survey = frontend::surveyCSharp(input.sources, input.settings);
  if (!survey) return failIn(input.sources, ExitStatus::BadInput, survey.takeError());
  if (survey->isOnlyInvalid() && !input.obstacle)
    if (llvm::Error errors = compileModule(input).takeError()) return errors;
  auto text = frontend::printLoweredCSharp(input.sources, input.settings, [&](const ir::Module& outline) {
    return layoutOf(outline, /*cachesStaticMethodGroups=*/pipeline.name == "roslyn");
  });
  if (!text) return failIn(input.sources, ExitStatus::BadInput, text.takeError());
  return text;
}

} // namespace funarg::lab

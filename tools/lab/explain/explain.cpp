// Runs a program once with counters if it can, and gathers which lines allocate, why, and what closures keep alive.
#include "ir/identity.h"
#include "tools/lab/explain/trials.h"
#include "tools/lab/measure/counting.h"
#include "tools/lab/measure/observations.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_sha1_ostream.h>

namespace funarg::lab {
namespace {

/// A local function that is an ordinary function in all but its place, or library code that never ran.
bool saysNothing(const Item& item) {
  if (item.kind == ItemKind::Closure)
    return item.where.isLibrary() && item.residences == std::set{Residence::Heap} && item.cost.objects == 0;
  return item.kind == ItemKind::LocalFunction && item.residences.empty() && item.advice.empty() &&
         llvm::all_of(item.captures, [](const Capture& capture) { return capture.storage == Storage::None; });
}

/// Gives each remark, once, to the item that it is about. Returns those that have none.
std::vector<strategies::Remark> attachRemarks(const ir::Sources& sources, const strategies::Journal& journal,
                                              Items& items) {
  std::vector<strategies::Remark> rest;
  std::set<std::pair<ir::Origin, std::string>> said;
  for (const strategies::Remark& remark : remarksOf(journal, sources)) {
    if (!remark.where || !said.emplace(remark.where, remark.text).second) continue;
    const auto item = items.lower_bound({remark.where, ir::objectKinds.front()});
    (item != items.end() && item->first.where == remark.where ? item->second.remarks : rest).push_back(remark);
  }
  return rest;
}

std::vector<ExplainedLine> groupByLine(const ir::Sources& sources, const ir::Profile& profile,
                                       const strategies::Journal& journal, Items items) {
  std::erase_if(items, [](const auto& entry) { return saysNothing(entry.second); });
  std::map<uint32_t, ExplainedLine> byNumber;
  for (strategies::Remark& remark : attachRemarks(sources, journal, items))
    byNumber[remark.where.line].remarks.push_back(std::move(remark));
  const std::vector<std::string> texts = sources.lines();
  for (auto& [site, item] : items) {
    for (Advice& advice : item.advice) advice.changes = changesOf(texts, advice.edits);
    ExplainedLine& line = byNumber[site.where.line];
    (site.kind == ir::ObjectKind::Data ? line.dataCost : line.closureCost) += item.cost;
    line.items.push_back(std::move(item));
  }
  for (const auto& [where, count] : profile.indirectCalls) byNumber[where.line].indirectCalls += count;

  std::vector<ExplainedLine> lines;
  for (auto& [number, line] : byNumber) {
    line.number = number;
    if (number > 0 && number <= texts.size()) line.text = texts[number - 1];
    lines.push_back(std::move(line));
  }
  std::ranges::stable_sort(lines, std::greater{}, [](const ExplainedLine& line) {
    return std::tuple(line.closureCost.bytes, line.dataCost.bytes, line.indirectCalls);
  });
  return lines;
}

/// Only the collector can see into frames. Counting changes no type and no function, so its paths fit a counted run.
llvm::Expected<std::vector<jit::RetainedPath>> findRetainedIfCollected(const Program& program,
                                                                       strategies::Pipeline pipeline,
                                                                       const jit::CompileOptions& counting,
                                                                       jit::RunOptions surveying) {
  pipeline.setting.memory = strategies::Memory::Collected;
  surveying.invocation.output = nullptr;
  auto lowered = applyPasses(program, pipeline);
  if (!lowered) return lowered.takeError();
  auto run = runInstrumented(program, *lowered, counting, surveying);
  if (!run) return run.takeError();
  return std::move(run->retained);
}

/// Adds advice to the items of a run, which behaved as given.
using Advise = llvm::function_ref<void(const Evidence&, const Behaviour&, Items&)>;

llvm::Expected<Explanation> explainRun(const Program& program, const strategies::Pipeline& pipeline,
                                       const Options& options, Advise advise, Outlined outlined = {}) {
  ir::Module converted = program.module;
  auto lowered = applyPasses(program, pipeline, [&](const strategies::Pass& pass, const ir::Module& module) {
    if (pass.stage == strategies::Stage::Conversion) converted = module;
  });
  if (!lowered) return lowered.takeError();

  const jit::CompileOptions counting = compileOptions(options, program);
  jit::RunOptions surveying = runOptions(options);
  llvm::raw_sha1_ostream output;
  surveying.invocation.output = &output;
  surveying.findRetained = true;
  surveying.timeout = timeoutOf(options);
  jit::RunResult run;
  const auto forgetOutput = [&] {
    output.flush();
    output.resetHash();
  };
  if (llvm::Error error = runInstrumented(program, *lowered, counting, surveying, forgetOutput).moveInto(run))
    return error;
  if (run.outcome.failure && run.outcome.failure->cause == ir::Failure::Cause::Timeout) {
    run = {.outcome = run.outcome};
    run.outcome.failure->message += " after " + formatTime(surveying.timeout->count()) + " (--timeout raises it)";
  }

  if (lowered->module.isCounted && !program.module.isCounted && !run.outcome.failure)
    if (llvm::Error error = findRetainedIfCollected(program, pipeline, counting, surveying).moveInto(run.retained))
      return error;

  // Identities are no variables of the user's, so they should not show as captures.
  ir::Module source = program.module;
  ir::dropIdentities(source);
  const ir::ScopeTree scopes(source);
  const std::set<ir::TypeId> unsized;
  const Evidence evidence{program.language, counting.layout, program.source,   source, scopes,
                          converted,        lowered->module, lowered->journal, run,    unsized};
  Items items = findItems(evidence);
  if (advise) advise(evidence, {output.sha1(), run.outcome.exitStatus}, items);

  Explanation explanation{.sources = program.source,
                          .language = program.language,
                          .strategy = pipeline.name,
                          .layout = counting.layout,
                          .outcome = run.outcome,
                          .closureCost = run.profile.closureAllocations(),
                          .dataCost = run.profile.allocations(ir::ObjectKind::Data),
                          .hiddenReferences = findHiddenReferences(evidence, items),
                          .setting = Result(program, pipeline).setting,
                          .cycles = findCycles(evidence, items)};
  if (lowered->module.isCounted && !run.outcome.failure) explanation.references = run.profile.references;
  addUnreached(std::move(outlined), items, lowered->journal);
  explanation.lines = groupByLine(program.source, run.profile, lowered->journal, std::move(items));
  return explanation;
}

std::string firstMessageOf(llvm::Error errors) {
  std::string first;
  llvm::handleAllErrors(std::move(errors), [&](const CommandError& error) {
    if (first.empty()) first = error.text;
  });
  return first;
}

llvm::Expected<Explanation> explainCSharpRun(const Input& input, const Program& program,
                                             const strategies::Pipeline& pipeline, const Options& options,
                                             frontend::Refactorer& refactorer, Outlined outlined = {}) {
  const auto advise = [&](const Evidence& evidence, const Behaviour& behaviour, Items& items) {
    addAdvice(evidence, &refactorer, items);
    const bool mayVary = readsMemoryCounter(program.module) || readsClock(program.module);
    // A run that failed has nothing to hold a trial against.
    const uint64_t bytes = evidence.run.outcome.failure ? 0 : evidence.run.profile.allAllocations().bytes;
    tryAdvice({input, pipeline, mayVary ? std::nullopt : std::optional(behaviour), bytes}, options, items);
  };
  return explainRun(program, pipeline, options, advise, std::move(outlined));
}

llvm::Expected<Explanation> explainCSharp(const Input& input, const strategies::Pipeline& pipeline,
                                          const Options& options) {
  auto survey = frontend::surveyCSharp(input.sources, input.settings);
  if (!survey) return failIn(input.sources, ExitStatus::BadInput, survey.takeError());
  frontend::Refactorer refactorer(input.sources, input.settings, survey->outline.spellings);
  if (pipeline.passes.size() != 1) {
    auto program = compileProgram(input);
    if (!program) return program.takeError();
    return explainCSharpRun(input, *program, pipeline, options, refactorer);
  }
  if (survey->isOnlyInvalid() && !input.obstacle)
    if (llvm::Error errors = compileModule(input).takeError()) return errors;
  const ir::Layout layout = options.layout.value_or(ir::Layout::Clr);
  Outlined outlined = explainOutline(input.sources, survey->outline, pipeline.passes.front(), layout, refactorer);

  NotRun notRun{.problems = std::move(survey->problems), .unread = std::move(survey->unread)};
  if (input.obstacle) {
    notRun.reason = "in the project, " + input.obstacle->text.substr(0, input.obstacle->text.find(';'));
  } else if (notRun.problems.empty()) {
    auto program = compileProgram(input);
    if (program) return explainCSharpRun(input, *program, pipeline, options, refactorer, std::move(outlined));
    notRun.reason = firstMessageOf(program.takeError());
  } else {
    notRun.reason = "it needs more than these files and funarg's library hold";
  }
  return Explanation{.sources = input.sources,
                     .language = input.language,
                     .strategy = pipeline.name,
                     .layout = layout,
                     .lines = groupByLine(input.sources, {}, outlined.journal, std::move(outlined.items)),
                     .setting = pipeline.setting,
                     .notRun = std::move(notRun)};
}

} // namespace

llvm::Expected<Explanation> explainProgram(const Input& input, const strategies::Pipeline& pipeline,
                                           const Options& options) {
  if (input.language == Language::CSharp) return explainCSharp(input, pipeline, options);
  auto program = compileProgram(input);
  if (!program) return program.takeError();
  return explainRun(*program, pipeline, options, [](const Evidence& evidence, const Behaviour&, Items& items) {
    addAdvice(evidence, nullptr, items);
  });
}

llvm::Expected<Explanation> describeRun(const Program& program, const strategies::Pipeline& pipeline,
                                        const Options& options) {
  return explainRun(program, pipeline, options, nullptr);
}

} // namespace funarg::lab

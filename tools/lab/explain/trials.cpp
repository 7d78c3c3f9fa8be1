#include "tools/lab/explain/trials.h"

#include "tools/lab/quick_start.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_sha1_ostream.h>

namespace funarg::lab {
namespace {

/// Each costs a compilation and a run.
constexpr size_t maxTrials = 20;

struct Trial {
  ir::Outcome outcome;
  std::array<uint8_t, 20> outputDigest;
  uint64_t bytes;
};

llvm::Expected<Trial> runUntimed(const Program& program, const Lowered& lowered, const Options& options) {
  jit::CompileOptions compiling = compileOptions(options, program);
  jit::RunOptions running = runOptions(options);
  llvm::raw_sha1_ostream interpreted, output;
  running.invocation.output = &interpreted;
  if (const auto ended = tryQuickStart(lowered.module, compiling.layout, running.invocation))
    return Trial{ended->outcome, interpreted.sha1(), ended->profile.allAllocations().bytes};

  compiling.optLevel = 0; // It changes no count.
  auto native = compileNative(program, lowered, compiling);
  if (!native) return native.takeError();
  running.invocation.output = &output;
  running.timeout = timeoutOf(options);
  const jit::RunResult run = native->run(running);
  return Trial{run.outcome, output.sha1(), run.allocatedBytes};
}

/// Gives what the changed program allocates, or an error if it does not compile or behaves differently.
llvm::Expected<uint64_t> runChanged(const Original& original, const ir::Edits& edits, const Options& options) {
  Input input = original.input;
  input.sources = ir::applyEdits(input.sources, edits);
  auto program = compileProgram(std::move(input));
  if (!program) return program.takeError();
  auto lowered = applyPasses(*program, original.pipeline);
  if (!lowered) return lowered.takeError();
  auto trial = runUntimed(*program, *lowered, options);
  if (!trial) return trial.takeError();
  if (trial->outcome.failure ||
      (original.behaviour && *original.behaviour != Behaviour{trial->outputDigest, trial->outcome.exitStatus}))
    return fail(ExitStatus::CheckFailed, "the changed program behaves differently");
  return trial->bytes;
}

Change changeOf(llvm::ArrayRef<std::string> lines, uint32_t first, uint32_t last, ir::Edits edits) {
  llvm::ArrayRef<std::string> before = lines.slice(first - 1, last - first + 1);
  const std::vector<std::string> edited =
      ir::SourceFile{.text = ir::applyEdits(llvm::join(before, "\n"), {first, 1}, std::move(edits))}.lines();
  llvm::ArrayRef<std::string> after = edited;
  for (; !before.empty() && !after.empty() && before.front() == after.front(); ++first) {
    before = before.drop_front();
    after = after.drop_front();
  }
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.drop_back();
    after = after.drop_back();
  }
  return {first, before, after};
}

} // namespace

void tryAdvice(const Original& original, const Options& options, Items& items) {
  std::vector<Item*> costliest;
  for (Item& item : llvm::make_second_range(items)) costliest.push_back(&item);
  // A local function's delegates are charged to where they are made, so it goes by no cost of its own.
  std::ranges::stable_sort(costliest, std::greater(), [](const Item* item) {
    return item->kind == ItemKind::LocalFunction ? UINT64_MAX : item->cost.bytes;
  });
  size_t trials = 0;
  for (Item* item : costliest) {
    for (Advice& advice : item->advice) {
      if (!advice.needsTrial || original.bytes == 0 || ++trials > maxTrials) continue;
      const std::optional<uint64_t> bytes = llvm::expectedToStdOptional(runChanged(original, advice.edits, options));
      if (bytes && *bytes < original.bytes) advice.savedBytes = original.bytes - *bytes;
    }
    std::erase_if(item->advice, [](const Advice& advice) { return advice.needsTrial && !advice.savedBytes; });
  }
}

std::vector<Change> changesOf(llvm::ArrayRef<std::string> lines, ir::Edits edits) {
  std::ranges::stable_sort(edits, {}, &ir::Edit::begin);
  std::vector<Change> changes;
  for (auto first = edits.begin(), end = first; first != edits.end(); first = end) {
    uint32_t lastLine = first->end.line;
    for (; end != edits.end() && end->begin.line <= lastLine; ++end) lastLine = std::max(lastLine, end->end.line);
    changes.push_back(changeOf(lines, first->begin.line, lastLine, {first, end}));
  }
  return changes;
}

} // namespace funarg::lab

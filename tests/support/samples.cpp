#include "tests/support/samples.h"

#include "tests/support/support.h"

#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include <cstdlib>
#include <filesystem>
#include <set>
#include <span>

namespace funarg::test {
namespace {

namespace fs = std::filesystem;

ir::SourceFile read(const fs::path& path) { return unwrap(ir::SourceFile::read(path.string())); }

uint64_t parseSize(const std::string& size) {
  const size_t unit = std::string_view("KMG").find(size.back());
  return std::stoull(size) << (unit == std::string_view::npos ? 0 : 10 * (unit + 1));
}

class Sample {
public:
  explicit Sample(ir::SourceFile file) : path_(file.name), file_(std::move(file)), lines_(file_.lines()) {}

  const ir::SourceFile& file() const { return file_; }
  bool isCSharp() const { return path_.extension() == ".cs"; }

  /// The words of the line `// key: ...`.
  std::vector<std::string> header(const std::string& key) const {
    llvm::SmallVector<llvm::StringRef> words;
    for (llvm::StringRef line : lines_)
      if (line.consume_front("// " + key + ": ")) llvm::SplitString(line, words);
    return {words.begin(), words.end()};
  }

  /// In the line `// key: ...`, the word that follows `word`.
  std::optional<std::string> wordAfter(const std::string& key, const std::string& word) const {
    const std::vector<std::string> words = header(key);
    const auto found = std::ranges::find(words, word);
    return words.end() - found > 1 ? std::optional(found[1]) : std::nullopt;
  }

  /// In the line `// key: ...`, the rest of the word that starts with `prefix`.
  std::optional<std::string> restOf(const std::string& key, const std::string& prefix) const {
    for (const std::string& word : header(key))
      if (word.starts_with(prefix)) return word.substr(prefix.size());
    return std::nullopt;
  }

  /// Whether its output depends on memory counters, which the interpreter need not agree on.
  bool measuresMemory() const { return measuresDotnet() || !header("prints").empty(); }

  std::optional<std::string> output(const std::string& strategy) const {
    if (std::optional<std::string> lines = restOf("prints", strategy + "=")) {
      std::ranges::replace(*lines, ',', '\n');
      return *lines + "\n";
    }
    if (measuresDotnet() && strategy != "roslyn" && strategy != "roslyn10") return std::nullopt;
    for (const char* extension : {strategy == "roslyn10" ? ".cs10.out" : ".out", ".out"})
      if (const fs::path path = fs::path(path_).replace_extension(extension); fs::exists(path)) return read(path).text;
    return std::nullopt;
  }

  ir::Invocation invocation() const {
    ir::Invocation invocation;
    if (const auto size = wordAfter("flags", "--max-stack")) invocation.maxStackBytes = parseSize(*size);
    if (const auto size = wordAfter("flags", "--max-heap")) invocation.maxHeapBytes = parseSize(*size);
    return invocation;
  }

private:
  bool measuresDotnet() const {
    const fs::path folder = path_.parent_path().filename();
    return isCSharp() && (folder == "bytes" || folder == "retention");
  }

  fs::path path_;
  ir::SourceFile file_;
  std::vector<std::string> lines_;
};

// ---- Programs that must be refused, or must fail ----

void expectError(const Sample& sample, ir::SourceLoc where, llvm::StringRef message) {
  const std::string word = sample.wordAfter("expect", "mentions").value_or(sample.header("expect").front());
  EXPECT_THAT(message.lower(), testing::HasSubstr(llvm::StringRef(word).lower()));
  if (const auto line = sample.wordAfter("expect", "line")) {
    EXPECT_EQ(std::to_string(where.line), *line) << message.str();
  }
}

void checkRefusal(const Sample& sample) {
  llvm::Expected<ir::Module> module = tryCompile(sample.file());
  ASSERT_FALSE(static_cast<bool>(module)) << "it compiles";
  throwIfFailed(llvm::handleErrors(module.takeError(),
                                   [&](const ir::Diagnostic& error) { expectError(sample, error.where, error.text); }));
}

void checkFailure(const Sample& sample, const ir::Module& module) {
  ir::Invocation invocation = sample.invocation();
  invocation.maxStackBytes = std::min(invocation.maxStackBytes, parseSize("8M")); // Endless recursion ends sooner.
  jit::Program optimised = compileNative(module, 2);
  for (const Observation& seen :
       {interpret(module, invocation), runNative(module, 0, {invocation}), run(optimised, {invocation})}) {
    ASSERT_TRUE(seen.outcome.failure);
    expectError(sample, seen.outcome.failure->where, seen.outcome.failure->message);
  }
}

// ---- Programs that must run ----

void expectOutput(const Observation& seen, const std::string& output, const std::string& how) {
  EXPECT_EQ(seen.failure(), "") << how;
  EXPECT_EQ(seen.outcome.exitStatus, 0) << how;
  EXPECT_EQ(seen.output, output) << how;
}

void checkCounts(const Sample& sample, const std::string& strategy, const ir::Module& module,
                 const ir::Profile& profile) {
  const auto exactly = sample.restOf("objects", strategy + "="), atMost = sample.restOf("objects", strategy + "<=");
  if (!exactly && !atMost) return;
  EXPECT_LE(profile.closureAllocations().objects, std::stoull(exactly ? *exactly : *atMost)) << profile;
  EXPECT_GE(profile.closureAllocations().objects, exactly ? std::stoull(*exactly) : 0) << profile;
  EXPECT_EQ(runNative(module, 0, {sample.invocation()}).profile, profile) << "instrumented";
}

/// Interprets `module` and its dump, and returns the profile that they agree on.
ir::Profile checkInterpreted(const Sample& sample, const ir::Module& module, const std::string& output) {
  const Observation direct = interpret(module, sample.invocation());
  expectOutput(direct, output, "interpreted");
  const Observation dumped = interpret(roundTrip(module), sample.invocation());
  expectOutput(dumped, output, "dumped, read back and interpreted");
  for (const ir::ObjectKind kind : ir::objectKinds)
    EXPECT_EQ(dumped.profile.allocations(kind), direct.profile.allocations(kind)) << ir::nameOf(kind) << ", read back";
  return direct.profile;
}

void checkRun(const Sample& sample, const std::string& strategy, const ir::Module& module) {
  const std::string output = *sample.output(strategy);
  std::optional<ir::Profile> profile;
  if (!sample.measuresMemory()) {
    profile = checkInterpreted(sample, module, output);
    checkCounts(sample, strategy, module, *profile);
  }

  const ir::Invocation invocation = sample.invocation();
  const std::pair<const char*, jit::RunOptions> modes[] = {
      {"", {invocation}},
      {" collecting often", {.invocation = invocation, .stress = jit::GcStress::Frequent}},
      {" with a 4K nursery", {.invocation = invocation, .nurseryBytes = parseSize("4K")}},
      {" collecting at every allocation", {.invocation = invocation, .stress = jit::GcStress::EveryAllocation}}};
  for (const unsigned level : {0, 2}) {
    jit::Program program = compileNative(module, level);
    // C# programs bring their library, and allocate far more.
    const size_t modeCount = !sample.isCSharp() ? std::size(modes) : level == 0 ? 1 : 2;
    for (const auto& [mode, options] : std::span(modes).first(modeCount)) {
      const std::string how = "-O" + std::to_string(level) + mode;
      const Observation seen = run(program, options);
      expectOutput(seen, output, how);
      if (profile) {
        EXPECT_EQ(seen.allocatedBytes, profile->allAllocations().bytes) << how;
      }
    }
  }
}

// ---- One test for each sample ----

/// A slow build takes one strategy, and `turn` says which. C# takes so long to compile that a sample
/// which names no strategies takes `roslyn` and one other, unless FUNARG_ALL_STRATEGIES is set.
std::vector<std::string> shareOf(const Sample& sample, std::vector<std::string> strategies, size_t turn) {
  const std::string chosen = strategies[turn % strategies.size()];
  if (!isFastBuild) return {chosen};
  if (sample.isCSharp() && sample.header("strategies").empty() && !std::getenv("FUNARG_ALL_STRATEGIES"))
    std::erase_if(strategies, [&](const std::string& name) { return name != "roslyn" && name != chosen; });
  return strategies;
}

/// The strategies with their settings that a sample also runs under: one of each setting by rotation, or with
/// FUNARG_ALL_STRATEGIES all. Only one C# sample in four takes any.
std::vector<std::string> settingsFor(const Sample& sample, const std::vector<std::string>& strategies, size_t turn) {
  const bool takesAll = std::getenv("FUNARG_ALL_STRATEGIES");
  std::vector<std::string> specs;
  for (const char* setting : {"+rc", "+function", "+rc+function"})
    for (const std::string& strategy :
         takesAll ? strategies : std::vector{strategies[(turn + 5 * specs.size()) % strategies.size()]})
      specs.push_back(strategy + setting);
  if (sample.measuresMemory()) return {};
  if (takesAll || (isFastBuild && !sample.isCSharp())) return specs;
  return sample.isCSharp() && turn % 4 != 0 ? std::vector<std::string>{} : std::vector{specs[turn % specs.size()]};
}

/// The interpreter also checks each count, and that nothing but a cycle is left at the end.
void checkUnderSetting(const Sample& sample, const std::string& spec, const ir::Module& module) {
  const std::string output = *sample.output(spec.substr(0, spec.find('+')));
  const ir::Profile profile = checkInterpreted(sample, module, output);
  jit::Program program = compileNative(module, 2);
  const Observation seen = run(program, {sample.invocation()});
  expectOutput(seen, output, "-O2");
  EXPECT_EQ(seen.allocatedBytes, profile.allAllocations().bytes);
  if (module.isCounted) {
    EXPECT_EQ(runNative(module, 0, {sample.invocation()}).profile, profile) << "instrumented";
  }
}

class SampleTest : public testing::Test {
public:
  SampleTest(const fs::path& path, size_t number) : sample_(read(path)), number_(number) {}

  void TestBody() override {
    const bool fails = sample_.wordAfter("expect", "exit") == "3";
    if (!fails && !sample_.header("expect").empty()) return checkRefusal(sample_);
    std::vector<std::string> strategies = sample_.header("strategies");
    if (strategies.empty()) strategies = strategyNames();
    std::erase_if(strategies, [&](const std::string& strategy) { return !fails && !sample_.output(strategy); });
    ASSERT_FALSE(strategies.empty()) << "the sample does not say what it must do";

    const ir::Module source = unwrap(tryCompile(sample_.file()));
    if (const auto output = sample_.output("")) expectOutput(interpret(source, sample_.invocation()), *output, "as is");
    for (const std::string& strategy : shareOf(sample_, strategies, number_)) {
      SCOPED_TRACE(strategy);
      const ir::Module module = lower(source, strategy);
      fails ? checkFailure(sample_, module) : checkRun(sample_, strategy, module);
    }
    for (const std::string& spec : settingsFor(sample_, strategies, number_)) {
      SCOPED_TRACE(spec);
      const ir::Module module = lower(source, spec);
      fails ? checkFailure(sample_, module) : checkUnderSetting(sample_, spec, module);
    }
  }

private:
  Sample sample_;
  size_t number_;
};

} // namespace

ir::Invocation invocationFor(const ir::SourceFile& file) { return Sample(file).invocation(); }

int registerSamples(const std::string& folder) {
  const fs::path root = fs::path(FUNARG_SOURCE_DIR) / folder;
  std::set<fs::path> paths;
  for (const fs::path& path : fs::recursive_directory_iterator(root))
    if (path.extension() == ".lam" || path.extension() == ".cs") paths.insert(path);
  int count = 0;
  for (const fs::path& path : paths) {
    const int number = count++;
    if (!isFastBuild && path.extension() == ".cs" && number % 5 != 0 && !std::getenv("FUNARG_ALL_SAMPLES")) continue;
    const fs::path suite = path.parent_path().lexically_relative(root);
    testing::RegisterTest(suite.c_str(), path.stem().c_str(), nullptr, nullptr, path.c_str(), 1,
                          [path, number] { return new SampleTest(path, number); });
  }
  return count;
}

} // namespace funarg::test

// What each pass makes of a small program. For `NAME.lam` in this folder:
//
//   // passes: flat,cache      the list that is run
//   // shows: cache            the pass under test
//   // prints: 42              what the program prints
//   NAME.golden                the program before and after that pass, and the pass's decisions
//
// With FUNARG_UPDATE_GOLDEN=1 the `.golden` files are written. The `.lam` files, and so the outputs, never are.
#include "strategies/runner.h"
#include "strategies/wording.h"
#include "tests/support/support.h"

#include <gtest/gtest.h>
#include <llvm/Support/Process.h>

#include <filesystem>
#include <fstream>
#include <regex>

namespace funarg::test {
namespace {

std::string pathOf(const std::string& file) { return "tests/passes/" + file; }

std::vector<std::string> caseNames() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(pathOf("")))
    if (entry.path().extension() == ".lam") names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

std::string read(const std::string& file) { return unwrap(ir::SourceFile::read(pathOf(file))).text; }

std::string setting(llvm::StringRef source, const std::string& key) {
  return source.split("// " + key + ": ").second.split('\n').first.str();
}

/// Without the marks of positions, which only get in a reader's way.
std::string listing(const ir::Module& module) {
  static const std::regex noise(R"(@at\(\d+:\d+\) |@format 1;\n\n)");
  return std::regex_replace(dump(module), noise, "");
}

using Golden = testing::TestWithParam<std::string>;

TEST_P(Golden, ShowsWhatThePassMakes) {
  const std::string source = read(GetParam() + ".lam"), shown = setting(source, "shows");
  ir::Module module = compile(source);
  std::string before = listing(module), text;
  const auto observe = [&](const strategies::Pass& pass, const ir::Module& after) {
    if (pass.name == shown) text = "==== before ====\n" + before + "\n==== after ====\n" + listing(after);
    EXPECT_TRUE(pass.name != shown || before != listing(after)) << "the pass changed nothing";
    before = listing(after);
  };
  const strategies::Journal journal = unwrap(runPipeline(pipeline(setting(source, "passes")), module, observe));
  ASSERT_FALSE(text.empty()) << "`" << shown << "` did not run";
  text += "\n==== decisions ====\n";
  for (const strategies::Remark& remark : remarksOf(journal))
    if (remark.pass == shown) text += "line " + std::to_string(remark.where.line) + ": " + remark.text + "\n";

  ASSERT_EQ(interpret(module).output, setting(source, "prints") + "\n");
  if (llvm::sys::Process::GetEnv("FUNARG_UPDATE_GOLDEN") == "1") std::ofstream(pathOf(GetParam() + ".golden")) << text;
  EXPECT_EQ(text, read(GetParam() + ".golden"));
}

INSTANTIATE_TEST_SUITE_P(Passes, Golden, testing::ValuesIn(caseNames()), [](const auto& each) { return each.param; });

TEST(GoldenFiles, CoverEveryPass) {
  std::set<std::string> shown;
  for (const std::string& name : caseNames()) shown.insert(setting(read(name + ".lam"), "shows"));
  for (const strategies::Pass& pass : registry().passes()) EXPECT_TRUE(shown.contains(pass.name)) << pass.name;
}

} // namespace
} // namespace funarg::test

// Runs every funarg command that the README and docs/ show, and follows their links.
//
// A command is a line of an `sh` block, or a `$ ` line of a `console` block, that starts with `funarg` or `tools/run`.
// It must succeed, unless it ends in the comment `# exits with N`.
#include "tests/tools/shell.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

namespace fs = std::filesystem;

/// Makes a measurement take one sample, however many the page asks for.
constexpr const char* quickFunarg = R"(funarg() {
  local words=()
  while (($#)); do
    case $1 in
    compare | bench | diff) words+=("$1" --runs 1) ;;
    --runs | --time) shift ;;
    *) words+=("$1") ;;
    esac
    shift
  done
  command funarg "${words[@]}"
}
tools/run() { funarg "$@"; }
)";

std::vector<std::string> commandsIn(llvm::StringRef page) {
  std::vector<std::string> commands;
  llvm::StringRef block;
  for (llvm::StringRef line : llvm::split(page, '\n')) {
    line = line.ltrim();
    if (line.consume_front("```"))
      block = line;
    else if (!commands.empty() && commands.back().ends_with('\\'))
      commands.back() += "\n" + line.str();
    else if ((block == "sh" || (block == "console" && line.consume_front("$ "))) &&
             (line.starts_with("funarg ") || line.starts_with("tools/run ")))
      commands.push_back(line.str());
  }
  return commands;
}

std::vector<std::string> pages() {
  std::vector<std::string> paths{"README.md"};
  for (const auto& entry : fs::directory_iterator("docs"))
    if (entry.path().extension() == ".md") paths.push_back(entry.path());
  llvm::sort(paths);
  return paths;
}

class Manual : public Shell, public testing::WithParamInterface<std::string> {
protected:
  const std::string page = read(fs::absolute(GetParam()));
};

TEST_P(Manual, CommandsRun) {
  fs::create_directory_symlink(FUNARG_BUILD_DIR, folder / "build");
  for (const std::string& command : commandsIn(page)) {
    int expected = 0;
    llvm::to_integer(llvm::StringRef(command).split("# exits with ").second, expected);
    const Answer answer = sh(quickFunarg + command);
    EXPECT_EQ(answer.status, expected) << command << '\n' << answer.err;
  }
}

TEST_P(Manual, LinksLeadSomewhere) {
  for (const llvm::StringRef rest : llvm::drop_begin(llvm::split(page, "]("))) {
    const llvm::StringRef target = rest.split(')').first.split('#').first;
    const bool isPath = target.contains('/') || target.ends_with(".md");
    if (!isPath || target.contains("://") || target.contains(' ')) continue;
    EXPECT_TRUE(fs::exists(fs::path(GetParam()).parent_path() / target.str())) << target.str();
  }
}

INSTANTIATE_TEST_SUITE_P(, Manual, testing::ValuesIn(pages()));

using Transcripts = Shell;

TEST_F(Transcripts, ShowWhatIsPrinted) {
  for (const char* path : {"README.md", "docs/tour.md", "docs/explain.md"}) {
    const std::string page = read(fs::absolute(path));
    ASSERT_THAT(page, testing::HasSubstr("```console\n$ "));
    for (const llvm::StringRef rest : llvm::drop_begin(llvm::split(page, "```console\n$ "))) {
      const auto [command, shown] = rest.split("```").first.split('\n');
      const std::string printed = output(quickFunarg + command.str() + " 2>&1");
      for (const llvm::StringRef passage : llvm::split(shown, "...\n"))
        EXPECT_THAT(printed, testing::HasSubstr(passage.str())) << command.str();
    }
  }
}

using StrategiesPage = Shell;

TEST_F(StrategiesPage, QuotesWhatEachStrategyMakes) {
  const std::string page = read(fs::absolute("docs/strategies.md"));
  size_t excerpts = 0;
  for (const llvm::StringRef section : llvm::drop_begin(llvm::split(page, "\n## `"))) {
    const std::string strategy = section.split('`').first.str();
    const std::string listing = output("funarg dump examples/scale.lam --plain -s " + strategy);
    const llvm::StringRef excerpt = section.split("\n## ").first.split("```rust\n").second.split("```").first;
    excerpts += !excerpt.empty();
    for (const llvm::StringRef line : llvm::split(excerpt, '\n'))
      EXPECT_THAT(listing, testing::HasSubstr(line.split("//").first.trim().str())) << strategy;
  }
  EXPECT_EQ(excerpts, 12U);
}

TEST(ManualReader, FindsCommandsAndNothingElse) {
  EXPECT_THAT(commandsIn("funarg is\n```sh\ncmake .\ntools/run a \\\n  b\n```\n```text\nfunarg FILE\n```\n"
                         "```console\n$ funarg c\nfunarg 0.1\n```\n"),
              testing::ElementsAre("tools/run a \\\nb", "funarg c"));
}

} // namespace
} // namespace funarg::lab

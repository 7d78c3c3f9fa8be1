// What users stored or wrote for a release keeps working. See tests/released/README.md.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using llvm::json::Value;
using Released = Shell;

/// A reader of `old` finds each key in `now` too, with the same kind of value.
void expectShapeOf(const Value& old, const Value& now, const std::string& path) {
  ASSERT_EQ(now.kind(), old.kind()) << path;
  if (const auto* object = old.getAsObject())
    for (const auto& [key, value] : *object) expectShapeOf(value, at(now, key), path + "/" + key.str());
  if (const auto* array = old.getAsArray())
    for (size_t index = 0; index < array->size(); ++index)
      expectShapeOf((*array)[index], at(now, std::to_string(index)), path + "/" + std::to_string(index));
}

TEST_F(Released, DumpsPrintAndAllocateWhatTheyDid) {
  struct Dump {
    std::string name, strategy, prints;
    double bytes; ///< As that release counted them.
  };
  for (const Dump& dump : std::vector<Dump>{{"scale.frontend", "roslyn", "16250\n", 88},
                                            {"scale.flat", "none", "16250\n", 8024},
                                            {"scale.linked", "none", "16250\n", 8024},
                                            {"scale.display", "none", "16250\n", 7224},
                                            {"scale.defunc", "none", "16250\n", 0},
                                            {"scale.best", "none", "16250\n", 0},
                                            {"events.frontend", "roslyn", "right", 536},
                                            {"events.roslyn", "none", "right", 536}}) {
    EXPECT_EQ(output("funarg run tests/released/" + dump.name + ".lam --stats-json stats.json -s " + dump.strategy),
              dump.prints);
    const Value stats = parseJson(read("stats.json"));
    double bytes = 0;
    for (const auto& [kind, count] : *at(stats, "programs/0/results/0/allocations").getAsObject())
      bytes += numberAt(count, "bytes");
    EXPECT_EQ(bytes, dump.bytes) << dump.name;
  }
}

TEST_F(Released, JsonHasEveryKeyThatItHad) {
  output("funarg compare adders.lam -s flat,cache --sweep 10,20 --runs 2 -o compare.json");
  output("funarg run adders.lam -s flat --stats-json run.json");
  output("funarg explain adders.lam -s flat -o explain.json");
  for (const std::string name : {"compare.json", "run.json", "explain.json"}) {
    const Value now = parseJson(read(name));
    EXPECT_EQ(numberAt(now, "schema"), 1);
    expectShapeOf(parseJson(read("tests/released/" + name)), now, name);
  }
}

TEST_F(Released, CsvStartsWithTheColumnsThatItHad) {
  const std::string old = read("tests/released/compare.csv");
  EXPECT_THAT(output("funarg compare adders.lam -s flat --runs 1 --format csv"),
              testing::StartsWith(old.substr(0, old.find_first_of("\r\n")) + ","));
}

TEST_F(Released, PluginBuildsAndSinksItsClosure) {
  output("cmake --install '" FUNARG_BUILD_DIR "' --prefix \"$PWD/usr\"");
  output("cmake -S tests/released/plugin -B out -DCMAKE_PREFIX_PATH=\"$PWD/usr\" && cmake --build out");
  output(
      "usr/bin/funarg run tests/released/plugin/rare_branch.lam --plugin out/*.so -s sink --stats-json s.json -- 1000");
  // One for the global's first value, and one for each hundredth call.
  EXPECT_EQ(numberAt(parseJson(read("s.json")), "programs/0/results/0/allocations/closure/objects"), 1 + 10);
}

} // namespace
} // namespace funarg::lab

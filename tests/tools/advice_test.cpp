// Follows advice to the letter, and holds the changed program against what was promised.
#include "tests/tools/shell.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace funarg::lab {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string withChanges(llvm::StringRef source, const llvm::json::Value& advice) {
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(source, '\n')) lines.push_back(line.str());
  for (const llvm::json::Value& change : llvm::reverse(*at(advice, "changes").getAsArray())) {
    auto next = lines.begin() + static_cast<int>(numberAt(change, "line")) - 1;
    next = lines.erase(next, next + static_cast<int>(at(change, "before").getAsArray()->size()));
    for (const llvm::json::Value& line : *at(change, "after").getAsArray())
      next = lines.insert(next, line.getAsString()->str()) + 1;
  }
  return llvm::join(lines, "\n");
}

class Advised : public Shell {
protected:
  /// The interpreter counts, apart from the native run that the promise came from.
  std::pair<std::string, double> outputAndBytes(const std::string& source) {
    write("run.cs", source);
    const std::string printed = output("funarg run run.cs --interpret -s roslyn --stats-json stats.json");
    const auto stats = parseJson(read("stats.json"));
    double bytes = 0;
    for (const auto& kind : *at(stats, "programs/0/results/0/allocations").getAsObject())
      bytes += numberAt(kind.second, "bytes");
    return {printed, bytes};
  }

  /// Gives the kinds of the advice that saves something.
  std::multiset<std::string> followAll(const std::string& source) {
    write("a.cs", source);
    const auto report = parseJson(output("funarg explain a.cs --format json"));
    const auto [printed, bytes] = outputAndBytes(source);
    std::multiset<std::string> kinds;
    for (const auto& line : *at(report, "lines").getAsArray())
      for (const auto& item : *at(line, "items").getAsArray())
        for (const auto& advice : *at(item, "advice").getAsArray()) {
          const std::string changed = withChanges(source, advice);
          const double saved = at(advice, "saved_bytes").getAsNumber().value_or(0);
          EXPECT_NE(changed, source);
          EXPECT_EQ(outputAndBytes(changed), std::pair(printed, bytes - saved)) << changed;
          if (saved > 0) kinds.insert(textAt(advice, "kind"));
        }
    return kinds;
  }
};

TEST_F(Advised, StateIsPassedThroughEachShapeOfDelegate) {
  EXPECT_EQ(followAll(R"(class P {
    static void Twice(Action work) { work(); work?.Invoke(); }
    static int Count<T>(T[] all, Predicate<T> fits, int limit = 9) {
      int n = 0;
      foreach (T each in all) if (n < limit && fits(each)) n++;
      return n;
    }
    static (int, int) Pair(Func<(int, int)> make) => make();
    static void Step(int é, string name) {
      Twice(() => Console.Write(name + é));
      Console.Write($"{Count(new[] { 1, 2, 3 }, (int x) => x > é)} {Pair(() => (é, 1))}");
    }
    static void Main() { for (int i = 0; i < 5; i++) Step(i, "n"); } })")
                .count("pass_as_state"),
            3U);
}

TEST_F(Advised, LambdasMoveOffTheFastPath) {
  EXPECT_EQ(followAll(R"(class Table<T> {
    List<(T Key, int Size)> rows = [];
    int floor = 1;
    public int Find(T key, int size) {
      if (size % 8 > 0) return 0;
      else if (size >= 0)
        return rows.FindIndex(row =>
          row.Key.Equals(key) && row.Size > floor + size);
      return 1;
    }
    public int Short(int size) => size % 8 > 0 ? 0 : rows.FindIndex(row => row.Size == size);
    }
    class P { static void Main() {
      var table = new Table<string>();
      for (int i = 0; i < 40; i++) Console.Write(table.Find("a", i) + table.Short(i)); } })")
                .count("environment_on_cold_path"),
            2U);
}

TEST_F(Advised, DelegatesAreKeptOnlyWhereThatPays) {
  EXPECT_EQ(followAll(R"(class Sum {
    int total;
    void Add(int n) => total += n;
    public int Often(List<int> all) { all.ForEach(this.Add); return total; }
    }
    class Once { public Action Kept; public Once() { Kept = Run; } void Run() { } }
    class P { static void Main() {
      var sum = new Sum();
      for (int i = 0; i < 9; i++) { Console.Write(sum.Often([i])); new Once().Kept(); } } })"),
            std::multiset<std::string>{"keep_in_field"});
}

TEST_F(Advised, StaticGoesOnlyWhereItCompiles) {
  EXPECT_EQ(followAll(R"(int n = args.Length;
    Func<int> dead = () => false ? n : 1;
    Func<Task<int>> later = async () => await Task.FromResult(2);
    Func<int> old = delegate { return 3; };
    for (int i = 0; i < 3; i++)
      switch (i) {
        case 0: (int, int) Both(int x) => (x, x); goto default;
        default: Console.Write(new[] { i }.Select(Both).First()); break;
      }
    Console.Write(dead() + later().Result + old() + (from a in args select a.Length).Sum());)"),
            std::multiset<std::string>{"could_be_static"});
}

TEST_F(Advised, AnObjectThatMayBeCopiedKeepsNoDelegate) {
  write("a.cs", R"(var one = new Sum();
    for (int i = 0; i < 9; i++) one.Run();
    record Sum { void Add() { } public void Run() => new Action(Add)(); })");
  EXPECT_THAT(output("funarg explain a.cs"), Not(HasSubstr("advice")));
}

TEST_F(Advised, AFileWithOtherLineBreaksGetsTheSameAdvice) {
  output("sed 's/$/\\r/' examples/csharp/callbacks.cs > a.cs");
  const std::string saved = output("funarg explain a.cs");
  EXPECT_THAT(saved, HasSubstr("CountWithState"));
  EXPECT_EQ(saved, output("cp examples/csharp/callbacks.cs a.cs; funarg explain a.cs"));
}

TEST_F(Advised, SarifCarriesTheEdits) {
  const auto report = parseJson(output("funarg explain tests/tools/reports/instance_method_group.cs --format sarif"));
  const std::string replacement = "runs/0/results/0/fixes/0/artifactChanges/0/replacements/1/";
  EXPECT_EQ(textAt(report, replacement + "insertedContent/text"), "_add ?\?= Add");
  EXPECT_EQ(numberAt(report, replacement + "deletedRegion/startColumn"), 34);
  EXPECT_EQ(numberAt(report, replacement + "deletedRegion/endColumn"), 37);
}

} // namespace
} // namespace funarg::lab

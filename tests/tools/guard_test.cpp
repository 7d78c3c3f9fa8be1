// `run --max-closure-bytes --in`.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

class Guard : public Shell {
protected:
  static std::string guard(const std::string& name, const std::string& file = "a.cs") {
    return "funarg run " + file + " --max-closure-bytes 0 --in " + name;
  }
};

TEST_F(Guard, LeavesOutStartUpAndTheFirstUseOfACache) {
  EXPECT_EQ(output(guard("Router.Route", "tests/tools/reports/route_clean.cs")), "1034\n");
  expectFailure(guard("Router.Route", "tests/tools/reports/route_allocates.cs"), 4,
                "allocated 88000 bytes in Router.Route");
}

constexpr const char* shop = R"(namespace Shop;
class Tables { public static readonly Func<int> Size = Make(3); public static Func<int> Make(int n) => () => n; }
class Router {
  public static int Clean(int n) => Tables.Size() + new[] { n }.Count(x => x > 0);
  public static int Rare(int n) => n == 7 ? Tables.Make(n)() : 0;
  public static int Throws(int n) => throw new Exception();
  public static int Never(int n) => n;
  public int Size => Tables.Make(1)();
  static void Main(string[] args) {
    for (int i = 0; i < 9; i++) {
      Clean(i); Rare(i);
      try { Throws(i); } catch { }
      Tables.Make(i);
    }
    if (args.Length > 0) Never(1);
    _ = new Router().Size;
  }
})";

TEST_F(Guard, CountsWhatAMethodCallsAndNothingElse) {
  write("a.cs", shop);
  for (const char* name : {"Clean", "Shop.Router.Clean", "Throws", "Clean -s best"})
    EXPECT_EQ(sh(guard(name)).status, 0) << name;
  expectFailure(guard("Router.Rare"), 4, "allocated 88 bytes");
  expectFailure(guard("Router.Size"), 4, "allocated 88 bytes");
}

TEST_F(Guard, NeverPassesForWantOfEvidence) {
  write("a.cs", shop);
  for (const char* name : {"Missing", "Tables.Clean", "lean", "''"})
    expectFailure(guard(name), 2, "no function called");
  expectFailure(guard("Never"), 4, "never ran");
  expectFailure("funarg run a.cs --in Clean", 2, "--max-closure-bytes");
}

TEST_F(Guard, FollowsAsyncMethodsAcrossTheirWaits) {
  write("a.cs", R"(for (int i = 0; i < 5; i++) { await Clean(); Make(i); await Outer(i); Make(i); }
    static Func<int> Make(int n) => () => n;
    static async Task Clean() => await Task.Yield();
    static async Task Outer(int n) => await Inner(n);
    static async Task Inner(int n) { await Task.Yield(); Make(n); })");
  EXPECT_EQ(sh(guard("Clean")).status, 0);
  expectFailure(guard("Outer"), 4, "allocated 440 bytes");
}

TEST_F(Guard, TakesLamFunctions) { expectFailure(guard("adder -s flat", "adders.lam"), 4, "allocated 2400 bytes"); }

} // namespace
} // namespace funarg::lab

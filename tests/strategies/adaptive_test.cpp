// The passes that learn from a rehearsal. `Lowered` checks that each result prints what its source does.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using testing::Not;

const std::string formulas = R"(
  fn variable() { x => x }
  fn constant(n) { _ => n }
  fn plus(left, right) { x => left(x) + right(x) }
  fn times(left, right) { x => left(x) * right(x) % 1009 }
  fn grow(depth, seed) -> fn(int) -> int {
    if depth == 0 { return if seed % 3 == 0 { constant(seed) } else { variable() }; }
    let left = grow(depth - 1, seed * 7 % 1013);
    let right = grow(depth - 1, seed * 11 % 1019);
    if seed % 2 == 0 { plus(left, right) } else { times(left, right) }
  }
  fn total(f, count) { var sum = 0; for i in 0..count { sum += f(i); } sum }
)";

std::string withMain(const std::string& body) { return formulas + "fn main() {" + body + "}"; }

ir::Module lowerFor(const std::string& source, llvm::StringRef passes, std::vector<std::string> arguments) {
  strategies::Pipeline chosen = pipeline(passes);
  chosen.arguments = std::move(arguments);
  return lower(compile(source), chosen);
}

TEST(Shapes, LeaveOneIndirectCallForAWholeTree) {
  // A tree of depth 3 has 15 nodes.
  const std::string source = withMain("print(total(grow(3, 5), 500));");
  const Lowered general(source, "flat"), shaped(source, "flat,shapes");
  EXPECT_EQ(general.indirectCalls(), 15 * 500);
  EXPECT_EQ(shaped.indirectCalls(), 500);
  EXPECT_EQ(shaped.run.profile.allAllocations(), general.run.profile.allAllocations());
}

TEST(Shapes, ServeTreesThatDifferOnlyInTheirNumbers) {
  const std::string source =
      withMain("print(total(opaque(plus)(variable(), constant(arg(0, 1))), 500), grow(1, 2)(0));");
  const Observation run = interpret(lowerFor(source, "flat,shapes", {"1"}), {.args = {"1000"}});
  EXPECT_THAT(run.output, testing::StartsWith(std::to_string(499 * 500 / 2 + 500 * 1000) + " "));
  EXPECT_LE(run.profile.indirectCallCount(), 500 + 1 + 3); // With the call of `plus`, and the small tree.
}

TEST(Shapes, AreRightForTreesThatTheRehearsalNeverSaw) {
  const std::string source = withMain("print(total(grow(arg(0, 4), arg(1, 5)), 300));");
  const ir::Module original = compile(source), adapted = lowerFor(source, "adaptive", {"4", "5"});
  jit::Program native = compileNative(adapted, 2);
  for (int seed = 1; seed < 40; ++seed) {
    const ir::Invocation invocation{.args = {std::to_string(seed % 6), std::to_string(seed)}};
    const std::string expected = interpret(original, invocation).output;
    EXPECT_EQ(interpret(adapted, invocation).output, expected);
    EXPECT_EQ(run(native, {.invocation = invocation, .stress = jit::GcStress::Frequent}).output, expected);
  }
}

TEST(Shapes, FollowTheProgramsArguments) {
  const std::string source = withMain("print(total(grow(3, arg(0, 5)), 500));");
  const auto callsWith = [&](const char* rehearsed) {
    return interpret(lowerFor(source, "flat,shapes", {rehearsed}), {.args = {"12"}}).profile.indirectCallCount();
  };
  EXPECT_EQ(callsWith("12"), 500);
  EXPECT_GT(callsWith("5"), 500);
}

TEST(Shapes, LeaveAProgramAloneIfItsTreesAreColdOrShortLived) {
  for (const char* body : {"print(total(grow(3, 5), 5));", "for seed in 0..900 { print(grow(3, seed)(1)); }"}) {
    const ir::Module module = compile(withMain(body));
    EXPECT_EQ(dump(lower(module, "flat,shapes")), dump(lower(module, "flat"))) << body;
  }
}

TEST(Shapes, StayWithinTheirBudget) {
  const std::string source = withMain("print(total(grow(7, 5), 200));");
  const Lowered none(source, "flat,shapes:budget=0"), some(source, "flat,shapes:budget=200"),
      all(source, "flat,shapes");
  EXPECT_EQ(none.indirectCalls(), 255 * 200);
  EXPECT_EQ(all.indirectCalls(), 200);
  EXPECT_THAT(some.indirectCalls(), testing::AllOf(testing::Gt(200), testing::Lt(255 * 200)));
  // Each copy has at least ten statements, with its tests.
  EXPECT_LE(some.module.functions.size(), none.module.functions.size() + 200 / 10);
}

TEST(Shapes, LeaveAChildThatIsAssignedLater) {
  const Lowered lowered(withMain(R"(
    var child = grow(1, 2);
    let parent = opaque(x => child(x) + 1);
    print(total(parent, 500));
    child = grow(1, 3);
    print(total(parent, 500));)"),
                        "flat,shapes");
  EXPECT_EQ(lowered.indirectCalls(), 2 * 2 * 500);
}

TEST(Rehearsal, EndsWithinItsStepsAndSurvivesAFailure) {
  for (const char* ending : {"while true {}", "fail(\"stop\");", "fn deeper(n) -> int { deeper(n + 1) + 1 } deeper(0);",
                             "while true { opaque(array(1_000_000, 0)); }", "opaque(array(1 << 40, 0));"}) {
    const std::string source =
        withMain("print(total(grow(3, 5), 500)); if arg(0, 0) == 1 {" + std::string(ending) + "}");
    EXPECT_EQ(interpret(lowerFor(source, "flat,shapes:steps=200000", {"1"})).profile.indirectCallCount(), 500)
        << ending;
  }
}

const std::string hierarchy = R"(
  abstract class Node { public abstract int At(int x); public abstract int Accept(IVisitor visitor); }
  interface IVisitor { int Visit(Leaf leaf); int Visit(Pair pair); int Visit(Hook hook); }
  class Leaf(int n) : Node {
    public int N => n;
    public override int At(int x) => x + n;
    public override int Accept(IVisitor visitor) => visitor.Visit(this);
  }
  class Hook(Func<int, int> f) : Node {
    public override int At(int x) => f(x);
    public override int Accept(IVisitor visitor) => visitor.Visit(this);
  }
  class Pair(Node left, Node right) : Node {
    public Node Left { get; } = left;
    public Node Right { get; } = right;
    public override int At(int x) => (Left is Pair ? 1 : 2) * Left.At(x) + (Right?.At(x) ?? 7);
    public override int Accept(IVisitor visitor) => visitor.Visit(this);
  }
  class Adder : IVisitor {
    public int Visit(Leaf leaf) => leaf.N;
    public int Visit(Hook hook) => 1;
    public int Visit(Pair pair) => pair.Left.Accept(this) + pair.Right.Accept(this);
  }
  static class Trees {
    static Func<int, int> Through(Node node, int k) => k % 2 == 0 ? x => node.At(x) + 1 : x => node.At(x + 1);
    public static Node Grow(int depth, int k) => depth == 0 ? new Leaf(k)
      : k % 5 == 0 ? new Hook(Through(Grow(depth - 1, k + 2), k)) : new Pair(Grow(depth - 1, k + 1), Grow(depth - 1, k + 3));
  }
)";

Lowered withObjects(const std::string& statements, llvm::StringRef passes = "flat,shapes") {
  return {"int sum = 0; Node tree = Trees.Grow(4, 1);" + statements + "Console.WriteLine(sum);" + hierarchy, passes,
          "test.cs"};
}

TEST(Shapes, CoverObjectsAndTheDelegatesBetweenThem) {
  const Lowered lowered = withObjects("for (int i = 0; i < 500; i++) sum += tree.At(i);");
  EXPECT_EQ(lowered.indirectCalls(), 500);
  EXPECT_THAT(lowered, hasRemark("Pair(Leaf, Leaf)"));
}

TEST(Shapes, CoverAVisitor) {
  EXPECT_EQ(
      withObjects("var adder = new Adder(); for (int i = 0; i < 500; i++) sum += tree.Accept(adder);").indirectCalls(),
      500);
}

TEST(Shapes, KeepAnObjectsClassAndAllowNullChildren) {
  const std::string statements = R"(
    Node MakePair(Node right) => new Pair(tree, right);
    Node[] trees = [MakePair(null), MakePair(tree)];
    for (int i = 0; i < 500; i++) sum += trees[i % 2].At(i);
    Console.WriteLine($"{tree is Pair} {trees[0].GetType()} {trees[0].GetType() == trees[1].GetType()}");)";
  for (const char* passes : {"flat,shapes", "adaptive", "adaptive+rc"}) {
    const Lowered lowered = withObjects(statements, passes);
    EXPECT_THAT(lowered.run.output, testing::StartsWith("True Pair True\n"));
    EXPECT_THAT(lowered, hasRemark("specialised for"));
    EXPECT_EQ(runNative(lowered.module).output, lowered.run.output);
  }
}

TEST(Shapes, LeaveDelegatesThatTheProgramCompares) {
  const Lowered lowered(R"(
    Func<int, int> Grow(int depth) { if (depth == 0) return x => x; var inner = Grow(depth - 1); return x => inner(x) + 1; }
    Func<int, int> f = Grow(3), both = f + f;
    int sum = 0;
    for (int i = 0; i < 500; i++) sum += f(i);
    Console.WriteLine($"{sum} {both - f == f} {Grow(3) == f}");)",
                        "adaptive", "test.cs");
  EXPECT_EQ(lowered.run.output, std::to_string(499 * 500 / 2 + 3 * 500) + " True False\n");
}

TEST(SeenGuards, TestForTheCommonestTargetFirstAndOnlyIfOneStandsOut) {
  const auto withTargets = [](const std::string& list) {
    return Lowered("fn a(x) { x + 1 } fn b(x) { x * 2 } fn c(x) { x - 3 } fn main() { let fs = [" + list +
                       "]; var sum = 0; for i in 0..12000 { sum += fs[i % len(fs)](i); } print(sum); }",
                   "flat,guard-seen");
  };
  const Lowered skewed = withTargets("a, c, c, c"), even = withTargets("a, b, c");
  EXPECT_THAT(skewed, hasRemark("tests for `c_group` (75% of the calls seen), then `a_group` (25% of the calls seen)"));
  EXPECT_EQ(skewed.indirectCalls(), 0);
  EXPECT_THAT(even, Not(hasRemark("tests for")));
  EXPECT_EQ(even.indirectCalls(), 12000);
}

} // namespace
} // namespace funarg::test

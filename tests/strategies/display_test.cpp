// The `display`, `roslyn` and `roslyn10` conversions, as far as `.lam` shows them. tests/csharp has .NET's own bytes.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using ir::ObjectKind;
using testing::ElementsAre;
using testing::IsEmpty;

/// Lowers a program in which `body` is that of `f(a)`, and `keep` takes a function.
Lowered lowerBody(const std::string& body, llvm::StringRef passes) {
  return {"fn keep(g) { print(g()); }  fn one() { 1 }  fn main() { f(5); }  fn f(a) { " + body + " }", passes};
}

/// The same for a method.
Lowered lowerMethod(const std::string& body, llvm::StringRef passes) {
  return {"record Box(size: int);  fn keep(g) { print(g()); }  fn main() { Box(1).f(5); }  fn Box.f(self, a) { " +
              body + " }",
          passes};
}

TEST(Display, AScopesClosuresShareOneEnvironment) {
  const Lowered display = lowerBody("var b = 0; let unused = 1; keep(() => a); keep(() => b);", "display");
  EXPECT_THAT(display.environments(), ElementsAre("(a, b)"));
  EXPECT_THAT(display.closures(), ElementsAre("(target)", "(target)"));
  EXPECT_THAT(display.cells(), IsEmpty());
}

TEST(Display, LinksOnlyWhenNeeded) {
  EXPECT_THAT(lowerBody("{ let b = one(); keep(() => a + b); }", "display").environments(),
              ElementsAre("(a)", "(parent, b)"));
  EXPECT_THAT(lowerBody("{ let b = one(); keep(() => a); keep(() => b); }", "display").environments(),
              ElementsAre("(a)", "(b)"));
}

TEST(Display, MakesAnEnvironmentForEachTurnOfALoop) {
  EXPECT_EQ(lowerBody("for i in 0..3 { if i == 9 { keep(() => i); } }", "display").objects(), 3);
}

TEST(Display, ALambdaOfTheReceiverAloneTargetsIt) {
  const Lowered display = lowerMethod("keep(() => self.size); keep(() => a);", "display");
  EXPECT_THAT(display.closures(), ElementsAre("(self)", "(target)"));
  EXPECT_THAT(display.environments(), ElementsAre("(a)"));
}

TEST(Display, KeepsALocalFunctionsVariablesOnTheHeap) {
  EXPECT_EQ(lowerBody("fn get() { a } print(get());", "display").objects(ObjectKind::Environment), 1);
}

// The inner lambda's link goes straight to `a`, as the lambda around it does not hold `b`'s environment.
constexpr const char* linkGoesAround = R"(keep(() => a);
  { let b = one(); keep(() => b); keep(() => { let c = one(); keep(() => a + c); 0 }); })";

TEST(Display, MakesNoLinkThatNothingFollows) {
  EXPECT_THAT(lowerBody(linkGoesAround, "display").environments(), ElementsAre("(a)", "(b)", "(parent, c)"));
}

TEST(Roslyn, LinksEveryScopeInBetween) {
  EXPECT_THAT(lowerBody(linkGoesAround, "roslyn").environments(), ElementsAre("(a)", "(parent, b)", "(parent, c)"));
}

TEST(Roslyn, MergesScopesThatTheSameFunctionsReach) {
  const Lowered roslyn = lowerBody("match (a, a) { (b, _) => keep(() => a + b) }", "roslyn");
  EXPECT_THAT(roslyn.environments(), ElementsAre("(a, b)"));
  EXPECT_THAT(roslyn, hasRemark("also holds `b`"));
}

TEST(Roslyn, DoesNotMergeAcrossALoopOrForAnExtraLambda) {
  EXPECT_THAT(lowerBody("for b in 0..2 { keep(() => a + b); }", "roslyn").environments(),
              ElementsAre("(a)", "(parent, b)"));
  EXPECT_THAT(lowerBody("keep(() => a); { let b = one(); keep(() => a + b); }", "roslyn").environments(),
              ElementsAre("(a)", "(parent, b)"));
}

TEST(Roslyn, TheReceiverSharesTheOutermostEnvironment) {
  EXPECT_THAT(lowerMethod("keep(() => self.size); keep(() => a);", "roslyn").environments(), ElementsAre("(self, a)"));
}

TEST(Roslyn, AnEnvironmentOfTheReceiverAloneGivesWayToIt) {
  const Lowered roslyn = lowerMethod("for i in 0..2 { keep(() => self.size + i); }", "roslyn");
  EXPECT_THAT(roslyn.environments(), ElementsAre("(self, i)"));
}

TEST(Roslyn, KeepsTheVariablesOfCalledFunctionsOnTheStack) {
  const Lowered roslyn = lowerMethod("var sum = 0; fn add() { sum += a * self.size; } add(); print(sum);", "roslyn");
  EXPECT_EQ(roslyn.parameters("add"), "(self, env)");
  EXPECT_EQ(roslyn.objects(), 0);
}

TEST(Roslyn, AFunctionUsedAsAValueMovesItsCalleesVariablesToTheHeap) {
  const Lowered roslyn = lowerBody("fn inner() { a } fn outer() { inner() } keep(outer); keep(outer);", "roslyn");
  EXPECT_EQ(roslyn.objects(ObjectKind::Environment), 1);
  EXPECT_EQ(roslyn.objects(ObjectKind::Closure), 2);
}

TEST(Roslyn, CachesInALoopThatDeclaresSomething) {
  const Lowered roslyn = lowerBody("for i in 0..3 { keep(() => a); }", "roslyn");
  EXPECT_THAT(roslyn.environments(), ElementsAre("(a, cached_delegate)"));
  EXPECT_EQ(roslyn.objects(ObjectKind::Closure), 1);
}

TEST(Roslyn, DoesNotCacheInALoopThatDeclaresNothing) {
  const Lowered roslyn = lowerBody("var i = 0; while i < 3 { keep(() => a); i += 1; }", "roslyn");
  EXPECT_EQ(roslyn.objects(ObjectKind::Closure), 3);
}

TEST(Roslyn, CachesStaticMethodGroupsFromVersion11) {
  const std::string groups = "static fn two() { 2 } keep(one); keep(one); keep(two); keep(two);";
  EXPECT_EQ(lowerBody(groups, "roslyn").objects(), 2);
  EXPECT_EQ(lowerBody(groups, "roslyn10").objects(), 4);
}

TEST(Roslyn, MakesNoDelegateThatNothingReads) {
  const Lowered roslyn = lowerBody("let unread = () => a;", "roslyn");
  EXPECT_EQ(roslyn.objects(ObjectKind::Environment), 1);
  EXPECT_EQ(roslyn.objects(ObjectKind::Closure), 0);
}

} // namespace
} // namespace funarg::test

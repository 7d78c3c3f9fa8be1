// What passes and reports rely on in the IR that the `.lam` front end makes.
#include "ir/traverse.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

using namespace ir;
using testing::ElementsAre;

template <class Node> std::vector<const Stmt*> findAll(const Module& module) {
  std::vector<const Stmt*> found;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (stmt.as<Node>()) found.push_back(&stmt);
    });
  return found;
}

std::vector<std::string> functionNames(const Module& module) {
  std::vector<std::string> names;
  for (const Function& function : module.functions) names.push_back(function.name);
  return names;
}

TEST(Lowering, CopiesAFunctionOncePerTypeAndOnlyIfReached) {
  EXPECT_THAT(functionNames(compile("fn id(x) { x } fn unused() {} fn main() { id(1); id(2); id(true); }")),
              ElementsAre("main", "id", "id"));
}

TEST(Lowering, AFileWithoutMainHasNoEntry) {
  EXPECT_FALSE(compile("fn f() {}").entry);
  EXPECT_FALSE(compile("").entry);
}

TEST(Lowering, ALetNamesItsLambdaWithoutACopy) {
  const Module module = compile("fn main() { let f = x => x; fn g() {} }");
  const std::vector<const Stmt*> lambdas = findAll<Lambda>(module);
  ASSERT_EQ(lambdas.size(), 2U);
  EXPECT_EQ(module.variables[lambdas[0]->result].name, "f");
  EXPECT_EQ(lambdas[1]->as<Lambda>()->syntax, LambdaSyntax::LocalFunction);
  EXPECT_TRUE(findAll<Copy>(module).empty());
}

TEST(Lowering, AForBodyIsAScopeOnlyIfItDeclares) {
  EXPECT_EQ(findAll<Nested>(compile("fn main() { for i in 0..1 { print(i); } }")).size(), 0U);
  const Module module = compile("fn main() { for i in 0..1 { let j = i; } }");
  const std::vector<const Stmt*> scopes = findAll<Nested>(module);
  ASSERT_EQ(scopes.size(), 1U);
  EXPECT_TRUE(module.csharp.declaringScopes.contains(scopes[0]->as<Nested>()->body.where.id));
  EXPECT_EQ(scopes[0]->as<Nested>()->body.where.position(), (SourceLoc{1, 27}));
}

TEST(Lowering, MarksExactlyTheTailCalls) {
  const Module module = compile(R"(fn yes() { true } fn no() { true }
    fn main() { no(); branches(); arms((1, 2)); leaves(); }
    fn branches() { if no() { no() && yes() } else { { no() || yes() } } }
    fn arms(p) { match p { (0, _) => yes(), (_, 0) => !no(), _ => yes() } }
    fn leaves() { while no() { return yes(); } no(); true })");
  for (const Stmt* stmt : findAll<Call>(module))
    EXPECT_EQ(stmt->as<Call>()->isTail, module.functions[stmt->as<Call>()->callee].name == "yes") << stmt->where;
}

TEST(Lowering, AllocationsAreAtTheirOwnPositions) {
  const Module module =
      compile("record R(); fn R.m(self) {}\nfn main() { let é = R().m; [static () => (), main]; \"a\" + str(1); }");
  std::vector<uint32_t> columns;
  const Profile profile = interpret(lower(module, "flat")).profile;
  for (const auto& [site, count] : profile.sites) columns.push_back(site.where.column);
  EXPECT_THAT(columns, ElementsAre(21, 25, 28, 29, 46, 57, 59));
}

TEST(Lowering, ChecksOnlyTheGlobalsThatCouldBeUnset) {
  const Module module = compile(R"(let f = n => f(n) + a; let a = 1; let b = get(); let c = 2;
    fn get() { a + c } fn main() { print(f(b), c); })");
  std::vector<std::string> names;
  for (const Global& global : module.globals) names.push_back(global.name);
  EXPECT_THAT(names, ElementsAre("f", "a", "b", "c", "c_is_set"));
  EXPECT_EQ(findAll<If>(module).size(), 1U);
}

} // namespace
} // namespace funarg::test

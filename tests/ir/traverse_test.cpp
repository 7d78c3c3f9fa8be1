#include "ir/verifier.h"
#include "tests/ir/building.h"

#include <gmock/gmock.h>

#include <set>

namespace funarg::test {
namespace {

using namespace ir;
using testing::ElementsAre;

TEST(Traverse, FindsUsesInExitsArmsAndLambdas) {
  Module module = compile(R"(type V = A | B(int);
    fn f(v: V, unused: int, inArm: int, inLambda: int) -> fn() -> int {
      var assigned = 0;
      match v { A => { assigned = inArm; } B(_) => () }
      () => inLambda
    }
    fn main() { f(A, 1, 2, 3); })");
  std::set<std::string> names;
  walkUses(functionNamed(module, "f").body, [&](VarId var) { names.insert(module.variables[var].name); });
  names.erase("");
  EXPECT_THAT(names, ElementsAre("assigned", "inArm", "inLambda", "v"));
}

TEST(Traverse, VisitsANodesOwnOperandsInOrder) {
  const Op loop = For{{}, Atom::ofInt(1), Atom::ofInt(2), {.exit = Return{Atom::ofInt(3)}}};
  std::vector<int64_t> seen;
  forEachOperand(loop, [&](const Atom& atom) { seen.push_back(atom.constant()->bits); });
  EXPECT_THAT(seen, ElementsAre(1, 2));
}

TEST(Traverse, MarksExactlyTheCallsInTailPosition) {
  Module module = compile(R"(fn g(n: int) -> int { n }
    fn f(n: int) -> int {
      for i in 0..n { if i == 5 { return g(1); } g(2); }
      let h = () => g(3);
      if g(4) == 0 { g(5) + 1 } else { g(6) }
    }
    fn main() { f(0); })");
  Block& body = functionNamed(module, "f").body;
  walk(body, [](Stmt& stmt) {
    if (bool* isTail = tailFlagOf(stmt.op)) *isTail = !*isTail;
  });
  markTailCalls(module, body);
  std::vector<int64_t> marked;
  walk(body, [&](Stmt& stmt) {
    if (isTailCall(stmt.op)) marked.push_back(stmt.as<Call>()->args[0].constant()->bits);
  });
  EXPECT_THAT(marked, ElementsAre(1, 3, 6));
}

TEST(Rewrite, ReplacesStatementsAtAnyDepthAndKeepsTheirPositions) {
  Module module = compile("fn main() { let f = x => {\n 8 / x }; print(f(2)); f(0); }");
  rewrite(module, functionNamed(module, "main").body, [](Stmt& stmt, Builder& builder) {
    const auto* prim = stmt.as<Prim>();
    if (!prim || prim->op != PrimOp::Div) return false;
    builder.define(stmt.result, Prim{PrimOp::Neg, {builder.emit(intType, *prim)}});
    return true;
  });
  throwIfFailed(verify(module));
  const Observation seen = interpret(module);
  EXPECT_EQ(seen.output, "-4\n");
  EXPECT_THAT(seen.failure(), testing::StartsWith("2:"));
}

} // namespace
} // namespace funarg::test

// Addresses: what they mean in the interpreter, and what the analyses make of them.
#include "ir/editing.h"
#include "ir/scopes.h"
#include "ir/verifier.h"
#include "tests/ir/building.h"
#include "tests/ir/lowered.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

using namespace ir;

TEST(Addresses, LeadToVariablesGlobalsFieldsAndElements) {
  EXPECT_EQ(runLowered(R"(@global g: int; record R(a: int, b: int);
    fn bump(p: &int) -> &int { *p += 1; p }
    fn main() {
      var x = 10; let r = R(20, 30); let items = [40, 50];
      *bump(&x) *= 2; bump(&g); bump(&r.b); bump(bump(&items[1]));
      print(x, g, r.a, r.b, items[0], items[1]);
    })"),
            "22 1 20 31 40 52\n");
}

TEST(Addresses, AStoreIntoAValueLeavesItsCopiesAlone) {
  EXPECT_EQ(runLowered(R"(@value record V(n: int, pair: (int, int));
    fn main() {
      var v = @zero(V);
      let inner = &v.pair.1;
      let before = v;
      *inner = 5;
      let items = array(2, v);
      *&items[0].pair.0 = 7;
      v = V(1, (2, 3));
      print(before.pair.1, items[0].pair.0, items[0].pair.1, items[1].pair.0, *inner);
    })"),
            "0 7 5 0 3\n");
}

TEST(Addresses, ACapturedVariableOutlivesItsBlock) {
  EXPECT_EQ(runLowered(R"(fn bump(p: &int) -> int { *p += 1; *p }
    fn counter() -> fn() -> int { var n = 0; bump(&n); () => bump(&n) }
    fn main() { let next = counter(); print(next(), next()); })"),
            "2 3\n");
}

TEST(Addresses, KeepTheirObjectAlive) {
  EXPECT_EQ(runLowered(R"(record R(v: (int, int));
    fn second() -> &int { &R((1, 2)).v.1 }
    fn main() { let p = second(); print(live_bytes(), *p); })"),
            "24 2\n");
}

TEST(Addresses, MisuseFailsWhereItHappens) {
  EXPECT_EQ(runLowered("fn f() -> &int { var x = 1; &x } fn main() { let p = f();\n *p; }"),
            "2: the address of a variable is used after its block ended");
  EXPECT_EQ(runLowered("fn main() {\n *@zero(&int) = 1; }"), "2: null reference");
  EXPECT_EQ(runLowered("fn main() {\n *&(*@zero(&(int, int))).1 = 1; }"), "2: null reference");
  EXPECT_EQ(runLowered("fn main() {\n &[1][1]; }"), "2: index 1 is out of range for length 1");
}

TEST(Addresses, ACallThatMayBeGivenOneOfTheFrameIsNoTailCall) {
  Module module = compileLowered(R"(@global g: int;
    fn take(n: int, p: &int) -> &int { p }
    fn f(n: int, outer: &int) -> &int {
      var x = 0; var pair = (0, 0);
      match n {
        1 => take(1, &x), 2 => take(2, &pair.0), 3 => take(3, outer), 4 => take(4, &g),
        5 => take(5, take(0, &x)), _ => take(6, if n > 9 { outer } else { &x }),
      }
    }
    fn main() { f(1, &g); })");
  std::vector<int64_t> marked;
  walk(functionNamed(module, "f").body, [&](const Stmt& stmt) {
    if (isTailCall(stmt.op)) marked.push_back(stmt.as<Call>()->args[0].constant()->bits);
  });
  EXPECT_THAT(marked, testing::ElementsAre(3, 4));
}

TEST(Addresses, CountAsAssignmentsAndAreRenamedInCopies) {
  Module module = compileLowered("fn main() { var x = 1; let f = () => *&x; print(f()); }");
  const VariableFacts facts = ScopeTree(module).variable(first<VariableAddress>(module).var);
  EXPECT_TRUE(facts.isAssigned && facts.isAddressed && facts.isCaptured);

  module.entry = module.functions.add({"copy", unitType, cloneBody(module, functionNamed(module, "main").body)});
  throwIfFailed(verify(module));
  EXPECT_EQ(interpret(module).output, "1\n");
}

} // namespace
} // namespace funarg::test

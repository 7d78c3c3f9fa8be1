// `Try`, `Throw` and `Search`, under every pass.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

std::string withErrors(const std::string& rest) {
  return R"(@format 1;
record Error(code: fn() -> int);  @class Errors();
record Box(n: int);
fn error(n: int) -> object { @cast<object>(@class(Errors) Error(() => n)) }
fn code(e: object) -> int { @cast<Error>(e).code() }
fn raise(n: int) -> int { let e = error(n); @search(e); @throw(e) }
)" + rest;
}

std::string mainWithErrors(const std::string& body) {
  return withErrors("fn main() { let n = arg(0, 5); " + body + " }");
}

TEST(Exceptions, CarryFunctionsToTheHandler) {
  expectEverywhere(mainWithErrors("print(@try { raise(n) } @filter(e) { code(e) == 5 } @catch(e) { code(e) + 1 });"),
                   "6\n");
}

TEST(Exceptions, LetAFilterChangeWhatTheBodyThenReads) {
  expectEverywhere(mainWithErrors(R"(let box = Box(1); var x = 1;
                             @try { print(box.n, x); @search(error(n)); print(box.n, x); }
                             @filter(e) { box.n = 2; x = 2; true } @catch(e) { })"),
                   "1 1\n2 2\n");
}

TEST(Exceptions, ShowAHandlerWhatTheBodyChanged) {
  expectEverywhere(mainWithErrors(R"(let box = Box(1); var x = 1; let get = () => x;
                             @try { box.n = 2; x = 2; raise(n); box.n = 3; x = 3; }
                             @filter(e) { print(box.n, get()); true } @catch(e) { print(box.n, get()); })"),
                   "2 2\n2 2\n");
}

TEST(Exceptions, RunAFilterOnOneObjectEachTime) {
  expectEverywhere(mainWithErrors(R"(let box = Box(0);
                             @try { @search(error(n)); @search(error(n)); }
                             @filter(e) { opaque(box).n += 1; print(box.n); true } @catch(e) { })"),
                   "1\n2\n");
}

TEST(Exceptions, GiveEachRunOfAFilterItsOwnVariables) {
  expectEverywhere(mainWithErrors(R"(var k = n; var first = () => 0; var last = () => 0;
                             @try { @search(error(1)); @search(error(2)); }
                             @filter(e) { let c = code(e); first = last; last = () => c + k; true } @catch(e) { }
                             print(first(), last());)"),
                   "6 7\n");
}

TEST(Simplify, MakesNoTailCallOutOfATry) {
  expectEverywhere(withErrors(R"(
    @noinline fn fail(n: int) -> int { raise(n) }
    fn pass_on(n: int) -> int { if n > 0 { return fail(n); } 0 }
    @noinline fn run(n: int) -> int { @try { return pass_on(n); } @filter(e) { true } @catch(e) { -1 } }
    fn main() { print(run(3), run(0)); })"),
                   "-1 0\n");
}

TEST(Simplify, InlinesNoReturnOrThrowOutOfAFilter) {
  expectEverywhere(withErrors(R"(
    fn accepts(n: int) -> bool { if n > 9 { return true; } n == 5 }
    fn checked(n: int) -> int { if n < 0 { raise(n) } else { n } }
    fn main() { print(@try { raise(arg(0, 5)) } @filter(e) { accepts(checked(code(e))) } @catch(e) { 1 }); })"),
                   "1\n");
}

TEST(Simplify, DropsOnlyATryWhoseBodyCannotThrow) {
  const auto tries = [](const std::string& call) {
    return Lowered(mainWithErrors("print(@try { " + call + " } @filter(e) { true } @catch(e) { 0 });"), "flat,simplify")
        .count<ir::Try>();
  };
  EXPECT_EQ(tries("opaque(() => n)()"), 0);
  EXPECT_EQ(tries("opaque(() => raise(n))()"), 1);
  EXPECT_EQ(tries("if @search(error(n)) { 1 } else { 2 }"), 1);
}

TEST(Roslyn, MakesNoEnvironmentForAFilter) {
  const Lowered lowered(
      mainWithErrors("var x = n; @try { raise(x); } @filter(e) { x += 1; true } @catch(e) { print(x); }"), "roslyn");
  EXPECT_THAT(lowered.environments(), testing::ElementsAre("(n)")) << "only that of `error`";
}

TEST(Stack, LeavesWhatIsThrown) {
  const Lowered lowered(mainWithErrors("let e = @cast<object>(@class(Errors) Error(() => n));"
                                       "print(@try { @throw(e) } @filter(e) { true } @catch(e) { code(e) });"),
                        "flat,stack-data");
  EXPECT_EQ(lowered.allObjects(), 2);
  EXPECT_THAT(lowered, hasRemark("closure on the heap: is thrown"));
}

} // namespace
} // namespace funarg::test

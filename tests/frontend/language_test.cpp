// What `.lam` programs mean. Each also runs from its own dump, before and after conversion.
#include "tests/support/support.h"

#include <gtest/gtest.h>

namespace funarg::test {
namespace {

void expectOutput(llvm::StringRef source, const std::string& expected) {
  const ir::Module module = compile(source);
  for (const ir::Module& form : {module, compile(dump(module)), roundTrip(lower(module, "flat"))}) {
    const Observation seen = interpret(form);
    EXPECT_EQ(seen.output + seen.failure(), expected) << dump(form);
  }
}

TEST(Language, Literals) {
  expectOutput(R"(fn main() {
    print(1_000, 0xff, 0xffff_ffff_ffff_ffff, -9223372036854775808, 0x1e+1, 1.5, 1e-9, 2E+3, -0.0);
    print('a', 'é', '\n', '\0', '\'', "a\t\"b\\", str_len("é\0"), char_at("é", 0));
  })",
               "1000 255 -1 -9223372036854775808 31 1.5 1e-09 2000.0 -0.0\n97 233 10 0 39 a\t\"b\\ 3 195\n");
}

TEST(Language, Precedence) {
  expectOutput(R"(fn main() {
    let n = 3;
    print(1 + 2 * n, 10 - n - 2, 10 - (n - 2), 1 << 2 + 1, 6 & n == 2, 1 | 2 ^ n & 4, -n * -n, - -n, -(1));
    print(true || false && false, (true || false) && false, !true == false, 1 < 2 == true);
  })",
               "7 5 9 8 true 3 9 3 -1\ntrue false true true\n");
}

TEST(Language, NamesOfAnyScriptAndTrailingCommas) {
  expectOutput(R"(record Paar<A, B,>(größe: A, 数: B,); /* a comment */
    fn main() { let λ = (x,) => x; let p: Paar<int, Paar<int, int>>= Paar(1, Paar(2, 3),); print(λ(p.数.größe), [1,][0],); })",
               "2 1\n");
}

TEST(Language, ABracedStatementEndsAtItsBrace) {
  expectOutput(R"(fn f(c) { if c { print("c"); } -1 }
    fn g(n) { match n { 0 => { 1 } -1 => { 2 } _ => 3 } }
    fn main() { print(f(true), g(-1), 1 + if false { 1 } else { 2 }); })",
               "c\n-1 2 3\n");
}

TEST(Language, FunctionsAreGenericInAnyOrder) {
  expectOutput(R"(fn main() { print(twice(1), twice("a"), twice(0.5), even(4, "e"), even(3, 1.5), len(none())); }
    fn twice(x) { id(x) + id(x) }
    fn id<T>(x: T) -> T { x }
    fn even<A>(n, x: A) { if n == 0 { x } else { odd(n - 1, x) } }
    fn odd<B>(n, x: B) { if n == 0 { x } else { even(n - 1, x) } }
    fn none() { [] })",
               "2 aa 1.0 e 1.5 0\n");
}

TEST(Language, AnExpectedTypeReachesALambda) {
  expectOutput(R"(record A(x: int); record B(x: str); record Box<T>(item: T);
    fn call<T, R>(value: T, f: fn(T) -> R) { f(value) }
    fn main() {
      let boxed: Box<fn(B) -> str> = Box(b => b.x);
      let pair: (int, [fn(A) -> int]) = (0, [a => a.x]);
      let (_, getters) = pair;
      print(call(A(1), a => a.x), boxed.item(B("b")), getters[0](A(2)), shared.x);
    }
    let shared = A(3);)",
               "1 b 2 3\n");
}

TEST(Language, OwnNamesHideBuiltIns) {
  expectOutput(R"(fn len(x) { -1 } var array = 2;
    fn main() { print(len([1]), array, char_at("a", 0)); let int = 5; print(int + char_at("a", 0)); })",
               "-1 2 97\n102\n");
}

TEST(Language, NestedPatternsAreTriedInOrder) {
  expectOutput(
      R"(type List<T> = Nil | Cons(T, List<T>); type Pair = Pair(int, (bool, int)); record Point(x: int, y: int);
    fn kind(list) { match list { Cons(0, _) => 0, Cons(a, Cons(b, Nil)) => a + b, Nil => -1, Nil => 9, other => 7 } }
    fn both(p) { match p { (true, true) => 3, (true, _) => 2, (false, true) => 1, (false, false) => 0 } }
    fn letter(c) { match c { 'a' => "a", -1 => "minus", n => str(n), 5 => "never" } }
    fn sum(Pair(a, (_, b)), Point(x, _)) { a + b + x }
    fn main() {
      print(kind(Cons(0, Cons(1, Nil))), kind(Cons(2, Cons(3, Nil))), kind(Nil), kind(Cons(1, Nil)));
      print(both((true, false)), both((false, false)), letter(97), letter(-1), letter(5), sum(Pair(1, (true, 2)), Point(4, 8)));
      print(match false { true => 1, false => 0 }, match (1, 2) { (a, b) => a - b }, match () { () => 1 });
    })",
      "0 5 -1 7\n2 0 a minus 5 7\n0 -1 1\n");
}

TEST(Language, JumpsLeaveFromInsideExpressions) {
  expectOutput(R"(fn first(xs) { for i in 0..len(xs) { xs[i] < 0 || return xs[i]; } fail("none"); }
    fn dead() { print(1 + return 2); let f = () => 3; f() }
    fn main() {
      var n = 0;
      while n < 9 { n += 1; let odd = if n % 2 == 0 { continue } else { n }; if odd > 4 { break; } print(odd); }
      print(first([-1, 4, 5]), dead(), n);
    })",
               "1\n3\n4 2 5\n");
}

TEST(Language, AnAssignmentReadsItsPlaceFirst) {
  expectOutput(R"(record Box(n: int); var total = 1;
    fn main() {
      var box = Box(1); let first = box; var i = 0; let xs = [10, 20];
      box.n += { box.n = 50; box = Box(7); 2 };
      xs[i] *= { i = 1; 3 };
      total -= { total = 100; 5 };
      print(first.n, box.n, xs[0], xs[1], total);
    })",
               "3 7 30 20 -4\n");
}

TEST(Language, StaticFunctionsMayUseEachOther) {
  expectOutput(R"(let base = 1;
    fn main() { static fn a(n) { if n == 0 { base } else { b(n) } } static fn b(n) { a(n - 1) }
                print((static n => (() => a(n))())(3)); })",
               "1\n");
}

TEST(Language, GlobalsAreSetInOrder) {
  expectOutput(R"(let fib = n => if n < 2 { n } else { fib(n - 1) + fib(n - 2) };
    let a = say(fib(10)); let later = () => b; let b = say(a + 1);
    fn say(n) { print(n); n } fn main() { print(later()); 5 })",
               "55\n56\n56\n");
}

TEST(Language, ReadingAnUnsetGlobalIsALocatedError) {
  const auto failureOf = [](const char* source) { return interpret(compile(source)).failure(); };
  EXPECT_EQ(failureOf("let a = b; let b = 1; fn main() {}"), "1:9: the global `b` is read before it is set");
  EXPECT_EQ(failureOf("fn f() { b } let a = f(); let b = 1; fn main() {}"),
            "1:10: the global `b` is read before it is set");
  EXPECT_EQ(failureOf("let f = () => c; let b = f(); let c = 1; fn main() {}"),
            "1:15: the global `c` is read before it is set");
  EXPECT_EQ(failureOf("let f = () => c; let b = len([f]); let c = 1; let d = f(); fn main() {}"), "");
  EXPECT_EQ(failureOf("let a = { b = 2; b }; var b = 1; fn main() {}"), "");
}

} // namespace
} // namespace funarg::test

// The interpreter's limits, counts and checks. The samples cover the meaning of ordinary programs.
#include "ir/verifier.h"
#include "tests/ir/building.h"

#include <gmock/gmock.h>

#include <cmath>

namespace funarg::test {
namespace {

using namespace ir;
using testing::EndsWith;
using testing::HasSubstr;

constexpr uint64_t kilobyte = 1024, megabyte = 1024 * kilobyte;

Observation verifyAndInterpret(const Module& module) {
  throwIfFailed(verify(module));
  return interpret(module);
}

void print(Builder& b, std::vector<Atom> values) { b.perform(Prim{PrimOp::Print, std::move(values)}); }

// ---- Limits ----

constexpr const char* deepSum =
    "fn sum(n) { if n == 0 { 0 } else { n + sum(n - 1) } } fn main() { print(sum(200_000)); }";

TEST(Interpreter, RecursesAsDeepAsTheLimitAllows) {
  EXPECT_EQ(interpret(compile(deepSum)).output, "20000100000\n");
  EXPECT_EQ(interpret(compile(deepSum), {.maxStackBytes = megabyte}).outcome.failure->cause,
            Failure::Cause::StackOverflow);
}

TEST(Interpreter, ReclaimsCyclesAndTakesNoStackForTailCalls) {
  const Module module = compile(R"(
    fn spin(n) { var self = () => 0; self = () => if n == 0 { 7 } else { self; spin(n - 1) }; self() }
    fn main() { print(spin(50_000)); })");
  EXPECT_EQ(interpret(module, {.maxHeapBytes = 16 * kilobyte, .maxStackBytes = kilobyte}).output, "7\n");
}

TEST(Interpreter, KeepsALongListUntilTheHeapIsFull) {
  const Module module = compile(R"(
    type List = Nil | Cons(int, List);
    fn sum(list, total) { match list { Nil => total, Cons(x, rest) => sum(rest, total + x) } }
    fn main() { var list = Nil; for i in 0..200_000 { list = Cons(i, list); } print(sum(list, 0)); })");
  EXPECT_EQ(interpret(module).output, "19999900000\n");
  EXPECT_EQ(interpret(module, {.maxHeapBytes = megabyte}).outcome.failure->cause, Failure::Cause::OutOfMemory);
}

TEST(Interpreter, ChargesAnArrayByItsElements) {
  EXPECT_EQ(interpret(compile("fn main() { print(len(array(900_000, byte(0))), len(array(1 << 62, ()))); }"),
                      {.maxHeapBytes = megabyte})
                .output,
            "900000 4611686018427387904\n");
  EXPECT_THAT(interpret(compile("fn main() { array(1 << 62, 0); }")).failure(), HasSubstr("out of memory"));
}

// ---- Failures ----

TEST(Interpreter, LocatesAFailureAndKeepsEarlierOutput) {
  const std::pair<const char*, const char*> cases[] = {{"1 / arg(1, 0)", "division by zero"},
                                                       {"1 % arg(1, 0)", "division by zero"},
                                                       {"[1, 2][-1]", "index -1 is out of range for length 2"},
                                                       {"char_at(\"ab\", 2)", "index 2 is out of range for length 2"},
                                                       {"array(-3, 0)", "negative length -3"},
                                                       {"arg(0, 0)", "argument 0 is not a 64-bit integer"},
                                                       {"fail(\"né\" + str(1))", "né1"}};
  for (const auto& [expression, message] : cases) {
    const Observation seen = interpret(compile(std::string("fn main() { print(1);\n") + expression + "; }"), {{"1x"}});
    EXPECT_EQ(seen.output, "1\n");
    EXPECT_THAT(seen.failure(), testing::AllOf(testing::StartsWith("2:"), EndsWith(message)));
  }
}

TEST(Interpreter, FailsOnEveryUseOfNull) {
  const Module original = compile(R"(record R(x: int); type V = A | B(int);
    fn main() { let r = R(1); r.x = r.x; let a = [1]; a[0] = a[0]; opaque(() => ())(); match B(1) { A => (), B(_) => () } })");
  Atom& (*const operands[])(Module&) = {[](Module& m) -> Atom& { return first<GetField>(m).object; },
                                        [](Module& m) -> Atom& { return first<SetField>(m).object; },
                                        [](Module& m) -> Atom& { return first<GetElement>(m).sequence; },
                                        [](Module& m) -> Atom& { return first<SetElement>(m).sequence; },
                                        [](Module& m) -> Atom& { return first<Apply>(m).callee; },
                                        [](Module& m) -> Atom& { return first<Match>(m).subject; }};
  for (const auto operand : operands) {
    Module module = original;
    operand(module) = Atom::zero(module.typeOf(operand(module)));
    EXPECT_THAT(verifyAndInterpret(module).failure(), EndsWith("null reference"));
  }
}

TEST(Interpreter, RefusesToWriteToALiteral) {
  const Module module = buildMain([](Builder& b) {
    b.perform(SetElement{b.module.literal("x", textType), Atom::ofInt(0), Atom::ofInt('y', charType)});
  });
  EXPECT_THAT(verifyAndInterpret(module).failure(), HasSubstr("literal"));
}

// ---- Placements ----

/// Runs `functions` with the first record that `f` makes on the stack.
Observation withRecordOnStack(const std::string& functions) {
  Module module = compile("record R(x: int); fn get(r: R) { r.x } fn main() { print(f()); }" + functions);
  first<New>(module, "f").placement = Placement::Stack;
  return verifyAndInterpret(module);
}

TEST(Interpreter, CountsNothingForAStackObject) {
  const Observation seen = withRecordOnStack("fn f() { get(R(1)) + 1 }");
  EXPECT_EQ(seen.output, "2\n");
  EXPECT_EQ(seen.profile, Profile{});
}

TEST(Interpreter, CatchesAStackObjectThatOutlivesItsBlock) {
  for (const char* function : {
           "fn f() { let r = if arg(0, 0) == 0 { R(1) } else { R(2) }; r.x }",
           "fn f() { get(R(1)) }",
           "fn ignore(r: R) { 0 } fn f() { ignore(R(1)) }",
           "fn f() { var get = () => 0; for i in 0..2 { let r = R(i); get(); get = () => r.x; } 0 }",
       })
    EXPECT_THAT(withRecordOnStack(function).failure(), HasSubstr("after its block ended")) << function;
}

TEST(Interpreter, MakesAStaticObjectOnce) {
  Module module = compile("record R(x: int); fn f() { R(1) } fn main() { print(f() == f(), allocated_bytes()); }");
  EXPECT_EQ(interpret(module).output, "false 32\n");
  first<New>(module, "f").placement = Placement::Static;
  EXPECT_EQ(verifyAndInterpret(module).output, "true 0\n");
}

// ---- Counts ----

TEST(Interpreter, CountsEachSite) {
  Module module = lower(compile("fn main() { for i in 0..3 {\n"
                                "var n = i;\n"
                                "let f = opaque(() => { n += i; (n, i) });\n"
                                "f(); f();\n"
                                "str(true) + str(i); } }"),
                        "flat");
  Profile profile = interpret(module).profile;
  EXPECT_EQ(profile.allocations(ObjectKind::Cell), (AllocationCount{3, 3 * 16}));
  EXPECT_EQ(profile.allocations(ObjectKind::Closure), (AllocationCount{3, 3 * 32}));
  EXPECT_EQ(profile.allocations(ObjectKind::Data), (AllocationCount{6, 6 * 24}));
  EXPECT_EQ(profile.indirectCallCount(), 6);
  std::vector<uint32_t> lines;
  for (const auto& [site, count] : profile.sites) lines.push_back(site.where.line);
  EXPECT_THAT(lines, testing::ElementsAre(2, 3, 5, 5));

  module.defaultLayout = Layout::Clr;
  EXPECT_EQ(interpret(module).profile.closureAllocations(), (AllocationCount{6, 3 * (24 + 72)}));
}

// ---- What only C# and the passes write ----

TEST(Interpreter, WrapsAndSaturatesAtEachWidth) {
  const Module module = buildMain([](Builder& b) {
    const auto binary = [&](PrimOp op, TypeId type, int64_t left, int64_t right) {
      return b.prim(type, op, {Atom::ofInt(left, type), Atom::ofInt(right, type)});
    };
    const auto convert = [&](TypeId type, double value) {
      return b.prim(type, PrimOp::Convert, {Atom::ofFloat(value)});
    };
    print(b, {binary(PrimOp::Add, byteType, 200, 100), binary(PrimOp::Sub, charType, 0, 1),
              binary(PrimOp::Div, int32Type, INT32_MIN, -1), binary(PrimOp::Rem, intType, INT64_MIN, -1),
              binary(PrimOp::Shl, int32Type, 1, 63), binary(PrimOp::Shr, byteType, 128, 9)});
    print(b, {convert(int32Type, 1e10), convert(intType, -1e30), convert(byteType, 257.9), convert(intType, NAN),
              b.prim(floatType, PrimOp::Round, {Atom::ofFloat(2.5)})});
  });
  EXPECT_EQ(verifyAndInterpret(module).output,
            "44 65535 -2147483648 0 -2147483648 64\n2147483647 -9223372036854775808 1 0 2.0\n");
}

TEST(Interpreter, TakesZeroAsTheFirstCaseOfAnUnboxedVariantOrUnion) {
  const Module module = buildMain([](Builder& b) {
    const TypeId pair = b.module.types.tuple({intType, floatType});
    const TypeId unboxed = b.module.types.add(VariantType{"V", {{"A", {pair}}, {"B"}}, VariantForm::Unboxed});
    const VarId payload = b.module.newVariable(pair);
    const Block taken = b.makeBlock([&](Builder& arm) { return arm.getField(payload, 1); }, {payload});
    print(b, {b.emit(floatType, Match{Atom::zero(unboxed), {{0, taken}, {std::nullopt, {.exit = Unreachable{}}}}})});

    const TypeId either = b.module.types.add(VariantType{"U", {{"Null"}, {"Text", {textType}}}, VariantForm::Union});
    const auto wrap = [&] { return b.emit(either, Construct{1, {b.module.literal("t", textType)}}); };
    print(b, {b.prim(boolType, PrimOp::IsNull, {b.emit(either, Construct{0})}),
              b.prim(boolType, PrimOp::Eq, {wrap(), wrap()})});
  });
  const Observation seen = verifyAndInterpret(module);
  EXPECT_EQ(seen.output, "0.0\ntrue true\n");
  EXPECT_EQ(seen.profile, Profile{});
}

TEST(Interpreter, ComparesMethodGroupsByFunctionAndReceiver) {
  const Module module = buildMain([](Builder& b) {
    const TypeId thunk = b.module.types.function({}, unitType);
    const auto method = [&](TypeId self) {
      return b.module.functions.add({"m", unitType, {{b.module.newVariable(self)}}});
    };
    const FuncId one = method(intType), other = method(intType), invoke = method(thunk);
    const auto group = [&](FuncId function, Atom receiver) { return b.emit(thunk, FunctionRef{function, receiver}); };
    const auto same = [&](Atom left, Atom right) { return b.prim(boolType, PrimOp::SameFunction, {left, right}); };
    const Atom five = Atom::ofInt(5), base = group(one, five);
    print(b, {same(base, group(one, five)), same(base, group(other, five)), same(base, group(one, Atom::ofInt(6))),
              same(group(invoke, base), group(invoke, group(one, five))),
              same(group(invoke, base), group(invoke, Atom::zero(thunk)))});
  });
  EXPECT_EQ(verifyAndInterpret(module).output, "true false false true false\n");
}

TEST(Interpreter, GivesTheEntryFunctionsExitStatus) {
  Module module = buildMain([](Builder& b) { b.block.exit = Return{Atom::ofInt(42, int32Type)}; });
  module.functions[module.entry].result = int32Type;
  EXPECT_EQ(verifyAndInterpret(module).outcome.exitStatus, 42);
}

} // namespace
} // namespace funarg::test

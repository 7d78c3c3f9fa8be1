// Each near miss is a valid module with one thing wrong.
#include "ir/verifier.h"
#include "tests/ir/building.h"

#include <gmock/gmock.h>

#include <cstring>

namespace funarg::test {
namespace {

using namespace ir;
using testing::HasSubstr;

constexpr const char* program = R"(record Pair(left: int, right: str);
type Shape = Dot | Line(int);
var total = 0;
fn add(a: int, b: int) -> int { a + b }
fn next(n: int) -> int { add(n, 1) }
fn pick(s: Shape) -> int { match s { Dot => 0, Line(n) => n } }
fn main() {
  var n = next(arg(0, 1));
  let pair = Pair(n, "x");
  pair.left = pair.left + pick(Line(n));
  let items = [n, 2];
  items[0] = len(array(items[1], true));
  for i in 0..3 { if i == n { break; } n += i; }
  let f = (x: int) => { if x < 0 { return n; } x };
  let g = opaque(next);
  total = f(g(total));
})";

std::string verdict(const Module& module) { return llvm::toString(verify(module)); }

struct NearMiss {
  const char* name;
  const char* message;
  void (*damage)(Module&);
  const char* passes = nullptr;
};

constexpr uint32_t wild = 1 << 30;

TypeId pairType(Module& m) { return m.typeOf(firstStmt<New>(m).result); }
VariantType& shape(Module& m) { return m.types.variant(m.typeOf(firstStmt<Construct>(m).result)); }
Block& mainBody(Module& m) { return functionNamed(m, "main").body; }
Block& breakingBlock(Module& m) { return first<If>(m).then; }

// clang-format off
const NearMiss nearMisses[] = {
  {"WildVariable", "variable is used that does not", [](Module& m) { first<Assign>(m).value = VarId{wild}; }},
  {"NoResult", "variable is used that does not", [](Module& m) { firstStmt<SetField>(m).result = {}; }},
  {"WildFunction", "function is used that does not", [](Module& m) { first<Call>(m).callee = {wild}; }},
  {"WildEntry", "function is used that does not", [](Module& m) { m.entry = {wild}; }},
  {"WildGlobal", "global is used that does not", [](Module& m) { first<SetGlobal>(m).global = {wild}; }},
  {"WildType", "type is used that does not", [](Module& m) { first<Assign>(m).value = Atom::zero({wild}); }},
  {"WildFieldType", "type is used that does not", [](Module& m) { m.types.record(pairType(m)).fields[1].type = {}; }},
  {"WildLabel", "label is used that does not", [](Module& m) { first<For>(m).label = {wild}; }},
  {"WildOperation", "one that exists", [](Module& m) { std::memset(&first<Prim>(m).op, 200, 1); }},
  {"WildLiteral", "no constant of type str", [](Module& m) { first<New>(m).fields[1] = Constant{strType, wild}; }},
  {"BoolOfTwo", "no constant of type bool", [](Module& m) { first<If>(m).condition = Constant{boolType, 2}; }},
  {"AddressAsConstant", "no constant", [](Module& m) { first<SetField>(m).object = Constant{pairType(m), 8}; }},

  {"UseBeforeBinding", "not in scope", [](Module& m) { std::ranges::reverse(mainBody(m).stmts); }},
  {"UseAfterBlock", "`i` is not in scope", [](Module& m) { first<Apply>(m).args[0] = first<For>(m).body.params[0]; }},
  {"UseInOwnLambda", "not in scope", [](Module& m) { first<Lambda>(m).identity = firstStmt<Lambda>(m).result; }},
  {"UseInAnotherFunction", "`a` is not in scope",
   [](Module& m) { first<Assign>(m).value = functionNamed(m, "add").body.params[0]; }},
  {"BoundTwice", "bound twice", [](Module& m) { mainBody(m).stmts.push_back(Stmt(firstStmt<SetField>(m))); }},
  {"MutableAsOperand", "must be read", [](Module& m) { first<Assign>(m).value = first<Assign>(m).var; }},
  {"AssignToLet", "not mutable", [](Module& m) { first<Assign>(m).var = first<For>(m).body.params[0]; }},
  {"MutableCounter", "only a copy", [](Module& m) { m.variables[first<For>(m).body.params[0]].isMutable = true; }},

  {"MissingArgument", "expected 2 arguments, but found 1", [](Module& m) { first<Call>(m, "next").args.pop_back(); }},
  {"WrongArgument", "argument 1 has type bool", [](Module& m) { first<Apply>(m).args[0] = Atom::ofBool(true); }},
  {"CallOfAnInt", "expected a function", [](Module& m) { first<Apply>(m).callee = Atom::ofInt(1); }},
  {"WrongResult", "leaves the block", [](Module& m) { functionNamed(m, "add").body.exit = Yield{Atom::ofFloat(1)}; }},
  {"WrongReturn", "leaves the block", [](Module& m) { first<Lambda>(m).body.exit = Return{}; }},
  {"MixedOperands", "not (int, float) to int", [](Module& m) { first<Prim>(m, "add").args[1] = Atom::ofFloat(1); }},
  {"MissingOperand", "not (int) to int", [](Module& m) { first<Prim>(m, "add").args.pop_back(); }},
  {"IntCondition", "the condition", [](Module& m) { first<If>(m).condition = Atom::ofInt(1); }},
  {"NarrowIndex", "the index", [](Module& m) { first<GetElement>(m).index = Atom::ofInt(0, int32Type); }},
  {"WrongFill", "the element", [](Module& m) { first<NewArray>(m).fill = Atom::ofInt(0); }},
  {"WriteToStr", "cannot be written", [](Module& m) { first<SetElement>(m).sequence = m.literal("s"); }},
  {"MissingField", "has no field 2", [](Module& m) { first<GetField>(m).field = 2; }},
  {"AssignToValue", "is a value", [](Module& m) { m.types.record(pairType(m)).form = RecordForm::Value; }},
  {"FailWithInt", "the message", [](Module& m) { mainBody(m).exit = Fail{Atom::ofInt(1)}; }},
  {"EntryWithParameters", "entry function", [](Module& m) { m.entry = first<Call>(m).callee; }},
  {"GroupOfWrongType", "do not fit", [](Module& m) { first<FunctionRef>(m).receiver = Atom::ofInt(1); }},

  {"MissingCase", "has no case 2", [](Module& m) { first<Construct>(m).caseIndex = 2; }},
  {"MissingArm", "no arm takes the case `Line`", [](Module& m) { first<Match>(m, "pick").arms.pop_back(); }},
  {"RepeatedArm", "two arms", [](Module& m) { first<Match>(m, "pick").arms[1].caseIndex = 0; }},
  {"EarlyDefault", "only the last arm", [](Module& m) { first<Match>(m, "pick").arms[0].caseIndex.reset(); }},
  {"DefaultThatBinds", "expected 0 parameters", [](Module& m) { first<Match>(m, "pick").arms[1].caseIndex.reset(); }},
  {"UnionOfInt", "must hold a record object", [](Module& m) { shape(m).form = VariantForm::Union; }},
  {"UnionOfTwins", "same type",
   [](Module& m) { shape(m) = {"U", {{"A", {textType}}, {"B", {textType}}}, VariantForm::Union}; }},
  {"UnionWithLateNull", "exactly one",
   [](Module& m) { shape(m) = {"U", {{"A", {textType}}, {"B"}}, VariantForm::Union}; }},
  {"InfiniteValue", "contains itself", [](Module& m) {
     shape(m).form = VariantForm::Unboxed;
     shape(m).cases[0].payload = {m.types.tuple({intType, m.typeOf(firstStmt<Construct>(m).result)})};
   }},
  {"HugeValue", "holds more than", [](Module& m) {
     TypeId type = intType;
     for (int depth = 0; depth < 60; ++depth) type = m.types.tuple({type, type});
     m.globals.add({"huge", type});
   }},

  {"BreakAfterLoop", "no enclosing label", [](Module& m) { mainBody(m).exit = Break{first<For>(m).label}; }},
  {"BreakOutOfLambda", "no enclosing label", [](Module& m) {
     Block lambda{.exit = Break{first<For>(m).label}};
     Builder(m, breakingBlock(m)).emit(m.types.function({}, unitType), Lambda{lambda});
   }},
  {"BreakWithValue", "leaves the block", [](Module& m) { std::get<Break>(breakingBlock(m).exit).value = Atom::ofInt(1); }},
  {"ContinueOfBlock", "no loop", [](Module& m) {
     const LabelId label = m.newLabel();
     Builder(m, mainBody(m)).perform(Nested{label, {.exit = Continue{label}}});
   }},
  {"LabelTwice", "defined twice", [](Module& m) { Builder(m, mainBody(m)).perform(Nested{first<For>(m).label}); }},
  {"FalseTailCall", "is not one", [](Module& m) { first<Call>(m).isTail = true; }},
  {"DroppedTailResult", "is not one", [](Module& m) { functionNamed(m, "next").body.exit = Yield{Atom::ofInt(0)}; }},
  {"TailCallEndsTurn", "is not one", [](Module& m) {
     Builder builder(m, mainBody(m));
     const Block body = builder.makeBlock([&](Builder& inner) { return inner.call(m.entry, {}, true); });
     mainBody(m).exit = Yield{builder.emit(unitType, Loop{m.newLabel(), body})};
   }},

  {"StaticWithVariable", "only constants", [](Module& m) { first<New>(m).placement = Placement::Static; }},
  {"StaticAssigned", "static object cannot be assigned",
   [](Module& m) { first<New>(m) = {{Atom::ofInt(1), Atom::zero(strType)}, Placement::Static}; }},
  {"StaticArray", "array cannot be static", [](Module& m) { first<ArrayOf>(m).placement = Placement::Static; }},
  {"PlacedValue", "never allocated", [](Module& m) { first<Construct>(m) = {0, {}, Placement::Stack}; }},

  {"BindOfPlainFunction", "must be a closure record", [](Module& m) { first<Bind>(m).code = first<Call>(m).callee; }, "flat"},
  {"BindOfOtherRecord", "the closure record", [](Module& m) { first<Bind>(m).closure = Atom::ofInt(0); }, "flat"},
  {"ClosureWithTwoCodes", "is bound to both", [](Module& m) {
     const Stmt bind = firstStmt<Bind>(m);
     const Atom closure = bind.as<Bind>()->closure;
     const Block body{.params = {m.newVariable(m.typeOf(closure)), m.newVariable(intType)}, .exit = Unreachable{}};
     Builder(m, mainBody(m)).emit(m.typeOf(bind.result), Bind{m.functions.add({"twin", intType, body}), closure});
   }, "flat"},
};
// clang-format on

class VerifierRefuses : public testing::TestWithParam<size_t> {};

TEST_P(VerifierRefuses, It) {
  const NearMiss& miss = nearMisses[GetParam()];
  Module module = miss.passes ? lower(compile(program), miss.passes) : compile(program);
  miss.damage(module);
  EXPECT_THAT(verdict(module), HasSubstr(miss.message));
}

INSTANTIATE_TEST_SUITE_P(NearMiss, VerifierRefuses, testing::Range<size_t>(0, std::size(nearMisses)),
                         [](const auto& each) { return nearMisses[each.param].name; });

TEST(Verifier, LocatesAFaultAndNamesItsFunction) {
  Module module = compile(program);
  first<Call>(module, "next").args.clear();
  EXPECT_THAT(verdict(module), testing::AllOf(testing::StartsWith("5:"), HasSubstr("in `next`")));
}

TEST(Verifier, TakesTheZeroOfAnyType) {
  Module module = compile(program);
  first<SetField>(module).object = Atom::zero(pairType(module));
  first<Match>(module, "pick").subject = Atom::zero(module.typeOf(firstStmt<Construct>(module).result));
  EXPECT_EQ(verdict(module), "");
}

TEST(Verifier, IgnoresABadTypeThatNothingUses) {
  Module module = compile(program);
  const TypeId bad = module.types.add(RecordType{"Bad", {{"field", {wild}}}});
  module.newVariable(bad);
  EXPECT_EQ(verdict(module), "");
}

TEST(Verifier, LetsOnlyAnUnbrokenRunOfLocalFunctionsSeeAhead) {
  Module module = compile("fn main() { fn even(n) { n == 0 || odd(n - 1) } fn odd(n) { even(n - 1) } print(odd(1)); }");
  std::vector<Stmt>& stmts = mainBody(module).stmts;
  const auto even = std::ranges::find_if(stmts, [](const Stmt& stmt) { return stmt.as<Lambda>(); });
  stmts.insert(even + 1, {module.newVariable(unitType), Copy{}});
  EXPECT_THAT(verdict(module), HasSubstr("`odd` is not in scope"));
}

TEST(FindUnconverted, FindsTheFirstLambdaUntilConversion) {
  Module module = compile(program);
  EXPECT_EQ(findUnconverted(module), &firstStmt<Lambda>(module));
  EXPECT_EQ(findUnconverted(lower(module, "flat")), nullptr);
}

} // namespace
} // namespace funarg::test

// A quick batch of random programs, and proof that the check behind it can fail.
#include "ir/traverse.h"
#include "tests/random/differential.h"
#include "tests/random/generator/generator.h"
#include "tests/random/reduce.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

#include <set>

namespace funarg::test {
namespace {

using testing::HasSubstr;

class RandomProgram : public testing::TestWithParam<int> {};

TEST_P(RandomProgram, BehavesAsInTheInterpreter) {
  const std::string source = generateProgram(GetParam());
  if (const auto found = findDisagreement(source, planFor(GetParam(), NativeShare::Rotated)))
    FAIL() << "seed " << GetParam() << ": " << *found << '\n' << source;
}

// The rotation comes round to every strategy in 15 seeds.
INSTANTIATE_TEST_SUITE_P(Seeds, RandomProgram, testing::Range(0, isFastBuild ? 90 : 15),
                         testing::PrintToStringParamName());

TEST(Generator, GivesOneProgramForOneSeed) {
  EXPECT_EQ(generateProgram(7), generateProgram(7));
  EXPECT_NE(generateProgram(7), generateProgram(8));
}

TEST(Generator, MostProgramsCallClosuresAndSomeFail) {
  constexpr int count = 100;
  int calling = 0, failing = 0;
  for (int seed = 0; seed < count; ++seed) {
    const Observation seen = interpret(lower(compile(generateProgram(seed)), "flat"));
    calling += seen.profile.indirectCallCount() >= 5 && seen.profile.closureAllocations().objects >= 5;
    failing += seen.outcome.failure.has_value();
  }
  EXPECT_GT(calling, count / 2);
  EXPECT_GT(failing, 0);
  EXPECT_LT(failing, count / 4);
}

TEST(Generator, WritesEveryNode) {
  std::set<size_t> written;
  for (int seed = 1; seed < 40; seed += 2) {
    const ir::Module module = compile(generateProgram(seed));
    for (const ir::Module& stage : {module, lower(module, "flat,guard")})
      for (const ir::Function& function : stage.functions)
        ir::walk(function.body, [&](const ir::Stmt& stmt) { written.insert(stmt.op.index()); });
  }
  EXPECT_EQ(written.size(), std::variant_size_v<ir::Op>);
}

// ---- Passes that are wrong on purpose. Each leaves IR that the verifier accepts. ----

void forEachStmt(ir::Module& module, llvm::function_ref<void(ir::Stmt&)> visit) {
  for (ir::Function& function : module.functions) ir::walk(function.body, visit);
}

/// As if a closure's maker and its code disagreed on the order of two captures.
void swapCaptures(ir::Module& module, strategies::Journal&) {
  forEachStmt(module, [&](ir::Stmt& stmt) {
    const auto* record = module.types.as<ir::RecordType>(module.typeOf(stmt.result));
    if (!stmt.as<ir::New>() || !record || !record->holdsCode() || record->fields.size() < 2) return;
    if (record->fields[0].type == ir::intType && record->fields[1].type == ir::intType)
      std::swap(stmt.as<ir::New>()->fields[0], stmt.as<ir::New>()->fields[1]);
  });
}

/// As if nothing escaped.
void placeEveryClosureOnStack(ir::Module& module, strategies::Journal&) {
  forEachStmt(module, [&](ir::Stmt& stmt) {
    const auto* record = module.types.as<ir::RecordType>(module.typeOf(stmt.result));
    if (stmt.as<ir::New>() && record && record->holdsCode()) stmt.as<ir::New>()->placement = ir::Placement::Stack;
  });
}

void forgetTailCalls(ir::Module& module, strategies::Journal&) {
  forEachStmt(module, [](ir::Stmt& stmt) {
    if (bool* isTail = ir::tailFlagOf(stmt.op)) *isTail = false;
  });
}

TestPlan flatThen(void (*wrong)(ir::Module&, strategies::Journal&)) {
  strategies::Pipeline passes = pipeline("flat");
  passes.passes.push_back({"wrong", "", strategies::Stage::Last, wrong});
  return {.trials = {{passes}}};
}

/// The first program on which `plan` disagrees, and how.
std::pair<std::string, Disagreement> firstCatch(const TestPlan& plan) {
  for (int seed = 0; seed < 200; ++seed) {
    const std::string source = generateProgram(seed);
    if (const auto found = findDisagreement(source, plan); found && found->step == Step{"flat", "interpret"})
      return {source, *found};
  }
  throw std::runtime_error("no program showed the fault");
}

TEST(WrongPass, SwappedCapturesAreCaught) {
  EXPECT_THAT(firstCatch(flatThen(swapCaptures)).second.detail, HasSubstr("the output differs"));
}

TEST(WrongPass, EscapeFromTheStackIsCaught) {
  EXPECT_THAT(firstCatch(flatThen(placeEveryClosureOnStack)).second.detail, HasSubstr("after its block ended"));
}

TEST(WrongPass, LostTailCallIsCaught) {
  EXPECT_THAT(firstCatch(flatThen(forgetTailCalls)).second.detail, HasSubstr("stack overflow"));
}

TEST(Reducer, KeepsOnlyWhatTheFaultNeeds) {
  const auto dividesByZero = [](const std::string& source) {
    const auto module = llvm::expectedToStdOptional(tryCompile({"edit.lam", source}));
    return module && module->entry && interpret(*module).failure().ends_with("division by zero");
  };
  const std::string source = "fn f(x) { x }\nfn main() {\n  let a = f(2);\n  print(a);\n  print(f(a / (a - 2)));\n}\n";
  EXPECT_EQ(reduce(source, dividesByZero), "fn main() {\n  let a = 0;\n  a / (0);\n}\n");
}

} // namespace
} // namespace funarg::test

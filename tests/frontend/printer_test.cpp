// Dumps read as the source did, and read back to the same program.
#include "ir/builder.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

using namespace ir;
using testing::HasSubstr;
using testing::Not;

/// Checks that `code`, which is written as the printer would write it, prints as itself.
void expectReprinted(const std::string& code) {
  const std::string text = "@format 1;\n" + code;
  EXPECT_EQ(dump(compile(text)), text);
}

/// The dump of a `main` whose body is `body`, in a lowered program.
std::string dumpOfMain(const std::string& body) {
  return dump(compile("@format 1; fn f(n: int) -> int { print(n); n } fn main() { var x = 1;" + body + "}"));
}

TEST(Printer, EveryLoweredFormPrintsAsItWasRead) {
  for (const std::string path : {"tests/frontend/lowered.lam", "tests/frontend/objects.lam"})
    EXPECT_EQ(dump(compileFile(path)), unwrap(SourceFile::read(path)).text);
}

TEST(Printer, EveryFormForObjectsRuns) {
  EXPECT_EQ(interpret(compileFile("tests/frontend/objects.lam")).output,
            "-1 4 -inf 18446744073709551615 7 1\n8 1 1073741824\n7 true true\n");
}

TEST(Printer, AProgramsNamesHideBuiltInTypesAndConversions) {
  const Module module = compile(R"(@format 1; record `object`(n: int);
    fn int8(o: `object`) -> int { o.n }
    fn main() { print(int8(`object`(300)), @int8(300)); })");
  EXPECT_EQ(interpret(module).output, "300 44\n");
  EXPECT_EQ(interpret(compile(dump(module))).output, "300 44\n");
}

TEST(Printer, FunctionsAreComparedByIdentity) {
  expectReprinted("\nfn main() {\n  let f = @zero(fn());\n  print(f == f);\n}\n");
}

TEST(Printer, EveryLoweredFormRuns) {
  const Module module = compileFile("tests/frontend/lowered.lam");
  EXPECT_EQ(module.defaultLayout, Layout::Clr);
  EXPECT_FALSE(module.promisesTailCalls);
  const Observation seen = interpret(module);
  EXPECT_EQ(seen.output, "-9223372036854775808 -2147483648 255 97 55296 -inf nan 5e-324 -0.0\né\n3 97 2 7 false 1.5\n"
                         "4 8.0 true 255\n1 9 2 21\n3 21 1.5 true\nx");
  EXPECT_EQ(seen.outcome.exitStatus, 7);
  std::vector<std::pair<uint32_t, ObjectKind>> sites;
  for (const auto& [site, count] : seen.profile.sites) sites.emplace_back(site.where.line, site.kind);
  EXPECT_THAT(sites, testing::ElementsAre(std::pair(2U, ObjectKind::Data), std::pair(12U, ObjectKind::Environment),
                                          std::pair(15U, ObjectKind::Cell)));
}

TEST(Printer, KeepsTheSourcesControlFlow) {
  expectReprinted(R"(
fn split(n: int) -> (int, int) {
  (n >> 1, (n + 1) & 1)
}

fn main() {
  var n = 27;
  while n > 1 && (n < 99 || n == 100) {
    let (half, even) = split(n);
    if even == 1 {
      n = half;
    } else if n == 3 {
      break;
    } else {
      n -= 1 - (n - 2) * 0;
    }
  }
  for i in 0..n {
    let j = i;
    print(j);
  }
}
)");
}

TEST(Printer, KeepsMethods) {
  expectReprinted(R"(
record Word(text: str);

fn Word.at(self: Word, index: int) -> int {
  char_at(self.text, index)
}

fn main() {
  let at = @at(1:2) (@at(3:4) Word("a")).at;
  print((@at(5:6) Word("b")).at(0), (@at(7:8) (@at(9:1) Word("c")).at)(0), at(0));
}
)");
}

TEST(Printer, TellsTailCallsFromOthers) {
  expectReprinted(R"(
fn plain(n: int) -> int {
  if n > 0 { @notail plain(n - 1) } else { plain(n) }
}

fn last(n: int) {
  if n > 0 {
    last(n - 1)
  }
}

fn main() {
  plain(1);
  last(1);
}
)");
}

TEST(Printer, FoldsTemporariesThatAreInOrder) {
  EXPECT_THAT(dumpOfMain("let $1 = f(1); let $2 = f(2); print($1 - $2);"), HasSubstr("print(f(1) - f(2));"));
  EXPECT_THAT(dumpOfMain("let $1 = x + 1; let $2 = x * 2; print($2 - $1);"), HasSubstr("print(x * 2 - (x + 1));"));
}

TEST(Printer, KeepsTemporariesWhoseOrderMatters) {
  EXPECT_THAT(dumpOfMain("let $1 = f(1); let $2 = f(2); print($2 - $1);"), HasSubstr("print(f(2) - $1);"));
  EXPECT_THAT(dumpOfMain("let $1 = x; x = 2; print($1);"), HasSubstr("print($1);"));
  EXPECT_THAT(dumpOfMain("let $1 = x; let $2 = f(2); print($2, $1);"), HasSubstr("print(f(2), $1);"));
  EXPECT_THAT(dumpOfMain("let $1 = f(1); while x < $1 {}"), HasSubstr("while x < $1"));
  EXPECT_THAT(dumpOfMain("let $1 = f(1); print($1 + $1);"), HasSubstr("print($1 + $1);"));
}

TEST(Printer, RenamesOnlyWhatClashes) {
  const std::string text = dump(compile(R"(record Unused(); fn id(x) { x } fn n() { 1 }
    fn other() { let n = 2; n }
    fn main() { { let a = n(); } let a = id(1); let a = id(a > other()); let n = a; })"));
  for (const char* line : {"fn id(x: int)", "fn id_2(x: bool)", "let n = 2;", "let a = n();", "let a = id(1);",
                           "let a_2 = id_2(a > other());", "let n_2 = a_2;"})
    EXPECT_THAT(text, HasSubstr(line));
  EXPECT_THAT(text, Not(HasSubstr("Unused")));
}

TEST(Printer, AnyNameReadsBack) {
  for (const char* name :
       {"", "_", "fn", "main", "print", "int", "Upper", "$1", "@print", "a`b\n", "1st", "\xFF", "größe"}) {
    Module module;
    const TypeId record = module.types.add(RecordType{name, {{name, intType}, {name, intType}}});
    const TypeId variant = module.types.add(VariantType{name, {{name}, {name, {record}}}});
    const GlobalId global = module.globals.add({name, intType});
    module.entry = module.functions.add({name, unitType});
    Builder builder(module, module.functions[module.entry].body);
    const VarId zero = builder.emit(intType, GetGlobal{global}, name);
    const VarId object = builder.emit(record, New{{zero, Atom::ofInt(7)}}, name);
    Match match{builder.emit(variant, Construct{1, {object}}, name)};
    const VarId payload = module.newVariable(record, name);
    match.arms.push_back({0, builder.makeBlock([&](Builder&) { return zero; })});
    match.arms.push_back({1, builder.makeBlock([&](Builder& arm) { return arm.getField(payload, 1); }, {payload})});
    builder.prim(unitType, PrimOp::Print, {zero, builder.emit(intType, std::move(match), name)});
    EXPECT_EQ(interpret(compile(dump(module))).output, "0 7\n") << dump(module);
  }
}

TEST(Printer, GivesLongTypesAnAlias) {
  const std::string text = dump(compile(R"(fn pair(x) { (x, x) }
    fn main() { pair(pair(pair(pair(pair(pair(pair(pair(pair(1))))))))); })"));
  EXPECT_LT(text.size(), 1'500U) << text;
  EXPECT_EQ(dump(compile(text)), text);
}

} // namespace
} // namespace funarg::test

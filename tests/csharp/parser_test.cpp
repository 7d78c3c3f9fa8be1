// The C# lexer and parser: literals, the grammar's ambiguities, messages and limits.
#include "frontend/csharp/library/sources.h"
#include "frontend/csharp/syntax/parser.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::frontend::csharp::ast {
namespace {

using test::repeat;
using testing::HasSubstr;

CompilationUnit parsed(const std::string& text) { return test::unwrap(parse(text, Origin::User)); }

/// `line:column: message`, or nothing if the text parses.
std::string errorIn(const std::string& text, Origin origin = Origin::User) {
  std::string message;
  test::onLargeStack([&] { message = llvm::toString(parse(text, origin).takeError()); });
  return message;
}

ExprPtr expression(const std::string& text) {
  CompilationUnit unit = parsed("return " + text + ";");
  return std::move(std::get<Return>(unit.statements.at(0)->node).value);
}

template <class Node> Node nodeOf(const std::string& text) { return std::get<Node>(std::move(expression(text)->node)); }

std::string shape(const ExprPtr& expr);

std::string shape(const std::vector<Argument>& arguments) {
  std::string text;
  for (const Argument& argument : arguments) text += " " + shape(argument.value);
  return text;
}

/// The tree in prefix form, with `_` for what these tests do not look into.
std::string shape(const ExprPtr& expr) {
  static constexpr const char* operators[] = {"+",   "-",  "*",  "/", "%",  "&", "|",  "^",  "<<", ">>",
                                              ">>>", "==", "!=", "<", "<=", ">", ">=", "&&", "||", "??"};
  const auto spell = [](BinaryOp op) { return std::string(operators[static_cast<int>(op)]); };
  const auto form = [](const std::string& head, const auto&... parts) {
    return "(" + head + ((" " + shape(parts)) + ...) + ")";
  };
  if (const auto* node = expr->as<Identifier>()) return node->name + (node->typeArguments.empty() ? "" : "<>");
  if (const auto* node = expr->as<Binary>()) return form(spell(node->op), node->left, node->right);
  if (const auto* node = expr->as<Assignment>())
    return form((node->op ? spell(*node->op) : "") + "=", node->target, node->value);
  if (const auto* node = expr->as<Conditional>()) return form("if", node->condition, node->then, node->otherwise);
  if (const auto* node = expr->as<ConditionalAccess>()) return form("?", node->target, node->access);
  if (const auto* node = expr->as<MemberAccess>()) return form("." + node->name.text, node->target);
  if (const auto* node = expr->as<Invocation>()) return "(call " + shape(node->callee) + shape(node->arguments) + ")";
  if (const auto* node = expr->as<ElementAccess>()) return "(at " + shape(node->target) + shape(node->arguments) + ")";
  if (const auto* node = expr->as<Tuple>()) return "(tuple" + shape(node->elements) + ")";
  if (const auto* node = expr->as<Declaration>()) return "new:" + node->name.text;
  if (const auto* node = expr->as<Cast>()) return form("cast", node->operand);
  if (const auto* node = expr->as<Unary>()) return form("unary", node->operand);
  if (const auto* node = expr->as<Is>()) return form("is", node->operand);
  if (const auto* node = expr->as<As>()) return form("as", node->operand);
  if (const auto* node = expr->as<Lambda>(); node && node->body.expression) return form("fn", node->body.expression);
  return "_";
}

TEST(Parser, TakesTheWholeLibrary) {
  ASSERT_FALSE(librarySources().empty());
  for (const LibrarySource& source : librarySources())
    EXPECT_EQ(errorIn(source.text.str(), Origin::Library), "") << source.name.str();
}

TEST(Parser, SettlesAmbiguitiesAsCSharpDoes) {
  const std::pair<const char*, const char*> cases[] = {
      {"a - b - c * d", "(- (- a b) (* c d))"},
      {"a ?? b ?? c || d", "(?? a (?? b (|| c d)))"},
      {"a | b ^ c & d == e", "(| a (^ b (& c (== d e))))"},
      {"a >> b > c >>> d", "(> (>> a b) (>>> c d))"},
      {"a >>= b ?\?= c", "(>>= a (?\?= b c))"},
      {"f(a < b, c > d)", "(call f (< a b) (> c d))"},
      {"f(a<b, c>(d))", "(call f (call a<> d))"},
      {"a < b >> c", "(< a (>> b c))"},
      {"A<B<int>>.c", "(.c A<>)"},
      {"(a) - b", "(- a b)"},
      {"(int) - b", "(cast (unary b))"},
      {"(a)(b)", "(cast b)"},
      {"(a)!.b", "(.b a)"},
      {"(a)[b]", "(at a b)"},
      {"(a) is b", "(is a)"},
      {"((int, int))a", "(cast a)"},
      {"(Func<int>)(() => a)", "(cast (fn a))"},
      {"a ? (b) => c : d => e", "(if a (fn c) (fn e))"},
      {"static int (int a) => b", "(fn b)"},
      {"a is int ? b : c", "(if (is a) b c)"},
      {"a is B.C ? b : c", "(if (is a) b c)"},
      {"a is not null and { B: > 1 } x && b", "(&& (is a) b)"},
      {"a as B? ?? c", "(?? (as a) c)"},
      {"a ? [b] : [c]", "(if a _ _)"},
      {"a ? b?[c] : d", "(if a (? b (at _ c)) d)"},
      {"a ? .5 : b", "(if a _ b)"},
      {"a?.b.c(d) ?? e", "(?? (? a (call (.c (.b _)) d)) e)"},
      {"(a?.b).c", "(.c (? a (.b _)))"},
      {"a?.b += c", "(? a (+= (.b _) c))"},
      {"var (a, (b, c)) = d", "(= (tuple new:a (tuple new:b new:c)) d)"},
      {"(List<int> a, b) = c", "(= (tuple new:a b) c)"},
      {"f(out var a, out b, x: c)", "(call f new:a b c)"},
      {"@class + from + async + var", "(+ (+ (+ class from) async) var)"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(shape(expression(text)), expected) << text;
}

TEST(Parser, TellsDeclarationsFromExpressions) {
  for (const char* text : {"A<B> c;", "A? b = c;", "(int a, B) c = d;", "A.B[][] c = { };", "const int a = 1, b = 2;"})
    EXPECT_TRUE(parsed(text).statements.at(0)->as<Variables>()) << text;
  for (const char* text : {"T F<T>(T a) where T : class => a;", "[A] static (int, int) F() { }"})
    EXPECT_TRUE(parsed(text).statements.at(0)->as<Function>()) << text;
  for (const char* text : {"A<B>(c);", "a?.B();", "(a, b) = c;", "a[b] = c;", "int.Parse(a);", "new A().B();"})
    EXPECT_TRUE(parsed(text).statements.at(0)->as<ExpressionStmt>()) << text;
}

TEST(Parser, DoesNotTakeAGuardForALambda) {
  const SwitchExpr node = nodeOf<SwitchExpr>("a switch { (b, _) when (c) => d, _ when e => f => g, }");
  ASSERT_EQ(node.arms.size(), 2U);
  EXPECT_EQ(shape(node.arms[0].guard), "c");
  EXPECT_EQ(shape(node.arms[1].value), "(fn g)");
}

TEST(Parser, QualifiesTypesByTheirNamespaces) {
  const CompilationUnit unit = parsed("namespace A.B { namespace C { class X { enum Y { Z, } } } delegate void D(); }");
  ASSERT_EQ(unit.types.size(), 2U);
  EXPECT_EQ(unit.types[0].namespaceName, "A.B.C");
  EXPECT_EQ(unit.types[0].nested.at(0).enumerators.at(0).name.text, "Z");
  EXPECT_EQ(unit.types[1].namespaceName, "A.B");
}

TEST(Lexer, ReadsNumbersAndCharacters) {
  EXPECT_EQ(nodeOf<IntegerLiteral>("1_000").value, 1000U);
  EXPECT_EQ(nodeOf<IntegerLiteral>("0xFd").value, 253U);
  EXPECT_EQ(nodeOf<IntegerLiteral>("0b101").value, 5U);
  EXPECT_EQ(nodeOf<IntegerLiteral>("010").value, 10U);
  EXPECT_TRUE(nodeOf<IntegerLiteral>("1L").hasLongSuffix);
  EXPECT_EQ(nodeOf<RealLiteral>("2.5e-1").value, 0.25);
  EXPECT_EQ(nodeOf<RealLiteral>("3d").value, 3.0);
  EXPECT_EQ(shape(expression("1.ToString()")), "(call (.ToString _))");
  EXPECT_TRUE(expression("1..2")->as<Range>());
  EXPECT_EQ(nodeOf<CharLiteral>(R"('\'')").value, u'\'');
  EXPECT_EQ(nodeOf<CharLiteral>("'é'").value, u'é');
}

TEST(Lexer, ReadsEveryFormOfString) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("a\t\x41\u00e9\ud83d\ude00{")", "a\tAé😀{"},
      {R"("")", ""},
      {"@\"a\\\n\"\"\"", "a\\\n\""},
      {R"("""a "" \n""")", R"(a "" \n)"},
      {"\"\"\"\n    a\n\n      b\n    \"\"\"", "a\n\n  b"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(nodeOf<StringLiteral>(text).utf8, expected) << text;
}

TEST(Lexer, SplitsInterpolations) {
  const std::pair<const char*, const char*> cases[] = {
      {R"($"{{a}} {b,-3:F2}{(c ? d : e)}")", "[{a} ]b,[F2](if c d e)[]"},
      {R"x($"{f($"{a}", "}")}")x", "(call f _ _)[]"},
      {R"(@$"\{a:\n}""")", R"([\]a[\n]["])"},
      {"$$\"\"\"\n  {{{a}}}\n  {b}\n  \"\"\"", "[{]a[][}\n{b}]"},
  };
  for (const auto& [text, expected] : cases) {
    std::string parts;
    const auto interpolation = nodeOf<Interpolation>(text);
    for (const InterpolationPart& part : interpolation.parts)
      parts += (part.value ? shape(part.value) : "") + (part.alignment ? ",[" : "[") + part.text + "]";
    EXPECT_EQ(parts, expected) << text;
  }
}

TEST(Lexer, ObeysDirectives) {
  EXPECT_EQ(shape(expression(R"(
    #region it's ignored
    #if DEBUG
      "not even lexed
      #if NET
      wrong
      #endif
    #elif !(DEBUG || OTHER) && NET8_0_OR_GREATER == true // a comment
      right
    #else
      wrong
    #endif
    #endregion
  )")),
            "right");
  EXPECT_EQ(parsed("#define A\n#undef NET\n#if A && !NET\nf();\n#endif").statements.size(), 1U);
}

TEST(Parser, LocatesMistakes) {
  const std::pair<const char*, const char*> cases[] = {
      {"int a = 1\nf();", "1:10: expected `;`, found `f`"},
      {"class A {\n void F() { }", "1:9: this `{` is never closed"},
      {"f(a, );", "1:6: expected an expression"},
      {"int class = 1;", "1:5: expected a name, found the keyword `class`"},
      {"f(\"é\", \"a);", "1:8: this string is never closed"},
      {"f(“a”);", "1:3: `“` is a curly quote"},
      {"f('ab');", "1:3: single quotes hold exactly one"},
      {R"(f("c:\d");)", "1:6: unknown escape"},
      {R"(f($"{a ? b : c}");)", "put a `?:` in parentheses"},
      {"f(99999999999999999999);", "1:3: this integer is too large"},
      {"#if A\nf();", "1:1: this `#if` is never closed"},
      {"a = b ?? () => c;", "1:10: a lambda needs parentheses"},
      {"a = b ?? c => d;", "1:10: a lambda needs parentheses"},
      {"class A { }\nf();", "2:1: top-level statements come before"},
      {"public static void F() { }", "1:1: only a member of a class"},
      {"if (a) int b = 1;", "1:8: a declaration needs braces"},
  };
  for (const auto& [text, expected] : cases) EXPECT_THAT(errorIn(text), HasSubstr(expected)) << text;
}

TEST(Parser, NamesWhatIsOutsideTheSubset) {
  const std::pair<const char*, const char*> cases[] = {
      {"abstract class A { }", "1:1: inheritance"},
      {"class A { public virtual void F() { } }", "1:18: inheritance"},
      {"class A { A() : base(1) { } }", "1:17: inheritance"},
      {"public interface I { }", "1:8: interfaces"},
      {"class A { void I<int>.F() { } }", "1:16: interfaces"},
      {"readonly struct S { }", "1:10: structs"},
      {"class A { ref struct S { } }", "1:11: structs"},
      {"record R(int A);", "1:1: records"},
      {"a = b with { };", "1:7: records"},
      {"void F() { yield return 1; }", "1:12: iterators"},
      {"a = from b in c select b;", "1:5: LINQ"},
      {"f((from int b in c select b));", "1:4: LINQ"},
      {"try { } catch { }", "1:1: exception handling"},
      {"static async Task F() { }", "1:8: `async`"},
      {"f(async () => 1);", "1:3: `async`"},
      {"await a;", "1:1: `async`"},
      {"unsafe { }", "1:1: unsafe code"},
      {"int* a;", "1:4: unsafe code"},
      {"using var a = f();", "1:1: `using` statements"},
      {"using (a) { }", "1:1: `using` statements"},
      {"again: f();", "1:1: labels"},
      {"int[,] a;", "1:4: multi-dimensional"},
      {"a = new int[2, 3];", "1:14: multi-dimensional"},
      {"a = new { B = 1 };", "1:5: anonymous types"},
      {"ref int a = ref b;", "1:1: `ref` locals"},
      {"a = checked(b);", "1:5: checked"},
      {"a = b is [1];", "1:10: list patterns"},
      {"a = 1.5f;", "1:5: the type `float`"},
      {"class A { ~A() { } }", "1:11: finalizers"},
      {"class A { [DllImport(\"c\")] void F() { } }", "1:12: the attribute"},
  };
  for (const auto& [text, expected] : cases)
    EXPECT_THAT(errorIn(text), testing::AllOf(testing::StartsWith(expected), HasSubstr("not supported"))) << text;
}

TEST(Parser, TakesLargePrograms) {
  EXPECT_EQ(errorIn(repeat(20'000, "a++;")), "");
  EXPECT_EQ(errorIn(repeat(1000, "if (a) f(); else ") + ";"), "");
  EXPECT_EQ(errorIn(repeat(500, "f(() => {") + repeat(500, "});")), "");
  EXPECT_EQ(errorIn("a = b" + repeat(5000, " + b") + ";"), "");
}

TEST(Parser, RefusesTreesPastTheNestingLimit) {
  for (const char* link : {"(", "!", "+a", ".a", "?.a", "??a", "=a", "=>a", "<a", "[", "(a)", " is a"})
    EXPECT_THAT(errorIn("a = a" + repeat(11'000, link)), HasSubstr("the limit is 10000")) << link;
  for (const char* link : {"{", "class A {", "namespace A {", "if (a)", "$\"{"})
    EXPECT_THAT(errorIn(repeat(11'000, link)), HasSubstr("the limit is 10000")) << link;
  // No chain here is too long, but each is the deepest operand of the next.
  EXPECT_THAT(errorIn("a = (((a" + repeat(3, repeat(4000, "+a") + ")") + ";"), HasSubstr("the limit is 10000"));
}

} // namespace
} // namespace funarg::frontend::csharp::ast

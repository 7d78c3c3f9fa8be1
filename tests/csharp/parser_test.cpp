// The C# lexer and parser: literals, the grammar's ambiguities, messages and limits.
#include "frontend/csharp/syntax/parser.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>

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
  if (const auto* node = expr->as<Lambda>(); node && node->body.expression)
    return form(node->isAsync ? "async" : "fn", node->body.expression);
  if (const auto* node = expr->as<Await>()) return form("await", node->operand);
  if (const auto* node = expr->as<Ref>()) return form("ref", node->operand);
  if (const auto* node = expr->as<With>()) return form("with", node->operand);
  if (const auto* node = expr->as<Checked>()) return form(node->isChecked ? "checked" : "unchecked", node->operand);
  return expr->as<Base>() ? "base" : "_";
}

/// A translated query as C#, with `t0` for the first transparent identifier. A parameter shows what it leads to.
std::string calls(const ExprPtr& expr) {
  const auto shorten = [](llvm::StringRef name) {
    return name.consume_front("__TransparentIdentifier") ? "t" + name.str() : name.str();
  };
  const auto list = [](const auto& items, auto show, const char* separator = ", ") {
    return llvm::join(llvm::map_range(items, show), separator);
  };
  if (const auto* node = expr->as<Identifier>()) return shorten(node->name);
  if (const auto* node = expr->as<MemberAccess>())
    return calls(node->target) + "." + node->name.text + (node->typeArguments.empty() ? "" : "<>");
  if (const auto* node = expr->as<Invocation>())
    return calls(node->callee) + "(" + list(node->arguments, [](const Argument& each) { return calls(each.value); }) +
           ")";
  if (const auto* node = expr->as<AnonymousObject>())
    return "{" +
           list(node->members,
                [&](const Argument& each) { return shorten(each.name.text) + "=" + calls(each.value); }) +
           "}";
  const auto* lambda = expr->as<Lambda>();
  if (!lambda) return shape(expr);
  const auto showParameter = [&](const Parameter& each) {
    const auto showPath = [&](const RangeVariable& variable) { return list(variable.path, shorten, "."); };
    return shorten(each.name.text) +
           (each.rangeVariables.empty() ? "" : "[" + list(each.rangeVariables, showPath, " ") + "]");
  };
  return list(lambda->parameters, showParameter, " ") + " => " + calls(lambda->body.expression);
}

/// With each array as `(element rank)`, so that the nesting shows.
std::string shape(const TypePtr& type) {
  if (const auto* array = std::get_if<ArrayType>(&type->node))
    return "(" + shape(array->element) + " " + std::to_string(array->rank) + ")";
  if (const auto* nullable = std::get_if<NullableType>(&type->node)) return shape(nullable->underlying) + "?";
  const auto& named = std::get<NamedType>(type->node);
  return (named.qualifier ? shape(named.qualifier) + "." : "") + (named.isGlobal ? "::" : "") + named.name +
         (named.arguments.empty() ? "" : "<>") + (named.isAlias ? "::" : "");
}

template <class Node> Node statementOf(const std::string& text) {
  return std::get<Node>(std::move(parsed(text).statements.at(0)->node));
}

template <class Node> Node memberOf(const std::string& text) {
  return std::get<Node>(std::move(parsed("class A { " + text + " }").types.at(0).members.at(0)));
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
      {"a + b with { C = d } * e", "(+ a (* (with b) e))"},
      {"(a) with { }", "(with a)"},
      {"a = ref b ? ref c : ref d[e]", "(= a (ref (if b (ref c) (ref (at d e)))))"},
      {"a is B ? ref c : ref d", "(if (is a) (ref c) (ref d))"},
      {"f(ref int (ref int a) => ref a)", "(call f (fn (ref a)))"},
      {"(A)checked(b + unchecked(c))", "(cast (checked (+ b (unchecked c))))"},
      {"(A)base.b + base[c]", "(+ (cast (.b base)) (at base c))"},
      {"a is B[,] ? c : d", "(if (is a) c d)"},
      {"global::A.b + C::D.e", "(+ (.b A) (.e (.D C)))"},
      {"scoped + with + record", "(+ (+ scoped with) record)"},
      {"await a.b + await (c) * d", "(+ (await (.b a)) (* (await c) d))"},
      {"(A)await await b", "(cast (await (await b)))"},
      {"f(() => await(a) - await)", "(call f (fn (- (call await a) await)))"},
      {"f(async a => await (a), async => b)", "(call f (async (await a)) (fn b))"},
      {"f(static async () => a, async static T (b) => b)", "(call f (async a) (async b))"},
      {"async(a) + yield", "(+ (call async a) yield)"},
      {"@class + from + async + var", "(+ (+ (+ class from) async) var)"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(shape(expression(text)), expected) << text;
}

TEST(Parser, TranslatesQueriesAsTheSpecificationDoes) {
  const std::pair<const char*, const char*> cases[] = {
      {"from a in e select a", "e.Select(a => a)"},
      {"from T a in e select a", "e.Cast<>().Select(a => a)"},
      {"from a in e where p select a", "e.Where(a => p)"},
      {"from a in e where p select (a)", "e.Where(a => p).Select(a => a)"},
      {"from a in (e) from T b in (f) select v", "e.SelectMany(a => f.Cast<>(), a b => v)"},
      {"from a in e from b in f where p select b",
       "e.SelectMany(a => f, a b => {a=a, b=b}).Where(t0[a b] => p).Select(t0[a b] => b)"},
      {"from a in e let b = f let c = g select c",
       "e.Select(a => {a=a, b=f}).Select(t0[a b] => {t0=t0, c=g}).Select(t1[t0.a t0.b c] => c)"},
      {"from a in e join b in f on k equals l select v", "e.Join(f, a => k, b => l, a b => v)"},
      {"from a in e join a in f on k equals l into g group g by k",
       "e.GroupJoin(f, a => k, a => l, a g => {a=a, g=g}).GroupBy(t0[a g] => k, t0[a g] => g)"},
      {"from a in e orderby k descending, l ascending, m descending select a",
       "e.OrderByDescending(a => k).ThenBy(a => l).ThenByDescending(a => m)"},
      {"from a in e group a by k into a select a", "e.GroupBy(a => k).Select(a => a)"},
      {"from a in from b in e select b where a is T select @select",
       "e.Select(b => b).Where(a => (is a)).Select(a => select)"},
      {"f(from a in e select a, select)", "f(e.Select(a => a), select)"},
      {"new { a, b.c, d?.e, F = g }", "{a=a, c=b.c, e=(? d (.e _)), F=g}"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(calls(expression(text)), expected) << text;
}

TEST(Parser, NotesWhichFunctionYieldsOrAwaits) {
  EXPECT_TRUE(statementOf<Function>("E F() { if (a) yield break; }").body.hasYield);
  EXPECT_FALSE(statementOf<Function>("E F() { E G() { yield return 1; } return G(); }").body.hasYield);
  EXPECT_TRUE(memberOf<Property>("E P { get { yield return 1; } }").getter->body.hasYield);
  EXPECT_TRUE(memberOf<Function>("async T I<int>.F<U>() { }").modifiers.isAsync);
  EXPECT_FALSE(memberOf<Function>("async F() => a;").modifiers.isAsync);
  EXPECT_TRUE(nodeOf<Lambda>("async delegate { }").isAsync);
  for (const char* text : {"await a;", "f(await a);", "await using (a) ;", "await foreach (var a in b) ;"})
    EXPECT_TRUE(parsed(text).awaits) << text;
  EXPECT_FALSE(parsed("f(async () => await a); async T F() { await a; }").awaits);
  EXPECT_TRUE(statementOf<Variables>("await using var a = b;").isAwait);
  EXPECT_TRUE(statementOf<UsingStmt>("await using (A a = b) ;").resource->as<Variables>()->isAwait);
}

// As .NET gives them to `[CallerArgumentExpression]`.
TEST(Parser, KeepsTheTextOfArguments) {
  const std::pair<const char*, const char*> cases[] = {
      {" a /*b*/ + 1 /*c*/", "a /*b*/ + 1"},
      {"((a))", "a"},
      {"(a) + (b)", "(a) + (b)"},
      {"((a, b))", "(a, b)"},
      {"unchecked((a))", "a"},
      {"a!", "a"},
      {"a + b!", "a + b!"},
      {"x: ref a", "a"},
      {"$\"{a}b\"", "$\"{a}b\""},
  };
  for (const auto& [text, expected] : cases) {
    const std::string source = std::string("f(") + text + ");";
    const auto call = statementOf<ExpressionStmt>(source);
    EXPECT_EQ(call.expression->as<Invocation>()->arguments.at(0).text, expected);
  }
}

TEST(Parser, TellsDeclarationsFromExpressions) {
  for (const char* text : {"A<B> c;", "A? b = c;", "(int a, B) c = d;", "A.B[][] c = { };", "const int a = 1, b = 2;",
                           "file a = b;", "partial a;"})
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

TEST(Parser, KeepsEachUsingInItsNamespace) {
  const CompilationUnit unit =
      parsed("global using G;\nusing F;\nnamespace A {\n using X = Y;\n namespace B.C {\n}\n}");
  EXPECT_EQ(shape(unit.globalUsings.at(0).target), "G");
  ASSERT_EQ(unit.bodies.size(), 3U);
  EXPECT_EQ(shape(unit.bodies[0].usings.at(0).target), "F");
  EXPECT_EQ(unit.bodies[1].usings.at(0).alias.text, "X");
  EXPECT_EQ(unit.bodies[2].name, "A.B.C");
  EXPECT_EQ(unit.bodies[2].begin, (SourceLoc{5, 16}));
  EXPECT_EQ(unit.bodies[2].end, (SourceLoc{6, 1}));

  const CompilationUnit scoped = parsed("namespace A;\nusing B;\nclass C { }");
  EXPECT_EQ(scoped.bodies.at(1).usings.size(), 1U);
  EXPECT_EQ(scoped.bodies[1].end, scoped.bodies[0].end);
  EXPECT_EQ(scoped.types.at(0).namespaceName, "A");
}

TEST(Parser, ReadsEveryKindOfType) {
  const CompilationUnit unit = parsed(R"(
    interface I<out T> : J where T : new(), allows ref struct { T F(); static abstract T operator -(I<T> a); }
    readonly ref partial struct S { }
    abstract record R(int X) : Q(X, 1), I<int>;
    record struct P(int X) { }
    delegate ref readonly int D();)");
  ASSERT_EQ(unit.types.size(), 5U);
  EXPECT_EQ(unit.types[0].kind, TypeKind::Interface);
  EXPECT_TRUE(unit.types[0].typeParameters.at(0).hasConstructor);
  EXPECT_TRUE(std::get<Function>(unit.types[0].members.at(1)).body.isAbsent());
  EXPECT_TRUE(unit.types[1].modifiers.isRef && unit.types[1].modifiers.isReadonly);
  EXPECT_TRUE(unit.types[2].isRecord && unit.types[2].modifiers.isAbstract);
  EXPECT_EQ(unit.types[2].kind, TypeKind::Class);
  EXPECT_EQ(shape(unit.types[2].baseArguments.value()), " X _");
  EXPECT_EQ(unit.types[2].bases.size(), 2U);
  EXPECT_TRUE(unit.types[3].isRecord && unit.types[3].kind == TypeKind::Struct);
  EXPECT_EQ(std::get<Function>(unit.types[4].members.at(0)).resultRefKind, RefKind::In);
}

TEST(Parser, SeparatesAnExplicitInterfaceFromTheName) {
  const auto method = memberOf<Function>("B global::N.I<int>.F<T>() => b;");
  EXPECT_EQ(shape(method.explicitInterface), "::N.I<>");
  EXPECT_EQ(method.name.text, "F");
  EXPECT_EQ(method.typeParameters.size(), 1U);
  for (const char* text : {"int I.P => 1;", "int I.this[int a] => a;", "event D I.E { add { } remove { } }"})
    EXPECT_EQ(shape(memberOf<Property>(text).explicitInterface), "I") << text;
  for (const char* text : {"static A I.operator +(A a) => a;", "static explicit I.operator int(A a) => 1;"})
    EXPECT_EQ(shape(memberOf<Function>(text).explicitInterface), "I") << text;
  EXPECT_FALSE(memberOf<Function>("N.B F<T>() => b;").explicitInterface);
}

TEST(Parser, ReadsMembers) {
  for (const std::string op : {"+", "!", "++", "true", "false", "<", "<=", ">", ">=", ">>", ">>>", "==", "%"})
    EXPECT_EQ(memberOf<Function>("public static A operator " + op + "(A a) => a;").name.text, "operator" + op);
  EXPECT_TRUE(memberOf<Function>("A() : base() { }").chainsToBase);
  EXPECT_FALSE(memberOf<Function>("A() : this(1) { }").chainsToBase);
  EXPECT_TRUE(memberOf<Function>("partial void F();").body.isAbsent());
  EXPECT_TRUE(memberOf<Function>("new virtual void F(scoped S s) { }").modifiers.isNew);
  EXPECT_TRUE(memberOf<Variables>("required (int, int) a;").modifiers.isRequired);
  const auto property = memberOf<Property>("readonly ref readonly int P => ref a;");
  EXPECT_EQ(property.refKind, RefKind::In);
  EXPECT_EQ(shape(property.getter.value().body.expression), "(ref a)");
}

TEST(Parser, PutsTheFirstRankOutermost) {
  EXPECT_EQ(shape(statementOf<Variables>("int[][,,] a;").type), "((int 3) 1)");
  EXPECT_EQ(shape(statementOf<Variables>("int[]?[,] a;").type), "((int 1)? 2)");
  EXPECT_EQ(shape(statementOf<Variables>("A::B[] a;").type), "(A::.B 1)");
  const auto array = nodeOf<NewArray>("new int[a, b][]");
  EXPECT_EQ(shape(array.element), "(int 1)");
  EXPECT_EQ(array.rank, 2U);
  EXPECT_EQ(shape(array.lengths.at(1)), "b");
  EXPECT_EQ(nodeOf<NewArray>("new[,] { { 1 } }").rank, 2U);
  EXPECT_TRUE(nodeOf<NewArray>("stackalloc int[a]").isOnStack);
  EXPECT_TRUE(nodeOf<NewArray>("stackalloc[] { 1 }").initializer);
}

TEST(Parser, ReadsHandlersAndResources) {
  const auto handlers = statementOf<Try>("try { } catch (A a) when (b) { throw; } catch (C) { } catch { } finally { }");
  ASSERT_EQ(handlers.catches.size(), 3U);
  EXPECT_EQ(shape(handlers.catches[0].filter), "b");
  EXPECT_FALSE(handlers.catches[0].body.statements.at(0)->as<ExpressionStmt>()->expression->as<Throw>()->exception);
  EXPECT_EQ(handlers.catches[1].name.text, "");
  EXPECT_FALSE(handlers.catches[2].type);
  EXPECT_TRUE(handlers.finally);
  EXPECT_TRUE(statementOf<Variables>("using var a = b;").isUsing);
  EXPECT_EQ(statementOf<UsingStmt>("using (A a = b, c = d) ;").resource->as<Variables>()->declarators.size(), 2U);
  EXPECT_TRUE(statementOf<UsingStmt>("using (new A()) ;").resource->as<ExpressionStmt>());
}

TEST(Parser, ReadsJumpsAndReferences) {
  EXPECT_EQ(statementOf<Label>("again: f();").name.text, "again");
  EXPECT_EQ(statementOf<Goto>("goto again;").label.text, "again");
  EXPECT_EQ(shape(statementOf<Goto>("goto case a + b;").value), "(+ a b)");
  EXPECT_FALSE(statementOf<Goto>("goto default;").value);
  EXPECT_FALSE(statementOf<CheckedBlock>("unchecked { }").isChecked);
  EXPECT_EQ(statementOf<Variables>("scoped ref readonly int a = ref b;").refKind, RefKind::In);
  EXPECT_EQ(statementOf<Function>("static ref int F() { return ref a; }").resultRefKind, RefKind::Ref);
  EXPECT_EQ(statementOf<Foreach>("foreach (ref var a in b) ;").variable->as<Declaration>()->refKind, RefKind::Ref);
  EXPECT_EQ(statementOf<For>("for (ref int a = ref b;;) ;").initializers.at(0)->as<Variables>()->refKind, RefKind::Ref);
}

TEST(Parser, SplitsAListPatternAtItsSlice) {
  const auto list = std::get<ListPattern>(std::move(nodeOf<Is>("a is [1, [], .. var b, > 2,] c").pattern->node));
  EXPECT_EQ(list.before.size(), 2U);
  EXPECT_TRUE(list.hasSlice && list.slice);
  EXPECT_EQ(list.after.size(), 1U);
  EXPECT_EQ(list.name.text, "c");
}

TEST(Parser, TakesAConstantThatStartsWithAParenthesis) {
  const auto choice = statementOf<Switch>("switch (a) { case (b << c) | d: break; }");
  EXPECT_EQ(shape(std::get<ConstantPattern>(choice.sections.at(0).labels.at(0).pattern->node).value), "(| (<< b c) d)");
}

TEST(Lexer, RoundsDecimalsAsCSharpDoes) {
  const std::tuple<const char*, const char*, int> cases[] = {
      {"1.50m", "150", 2},
      {"1.50e1M", "150", 1},
      {"12e3m", "12000", 0},
      {"0.00m", "0", 2},
      {"0e99999999999999999999m", "0", 0},
      {"1e-40m", "0", 28},
      {"5e-29m", "0", 28},
      {"15e-29m", "2", 28},
      {"25e-29m", "2", 28},
      {"2.500000000000000000000000000000001e-28m", "3", 28},
      {"9.99999999999999999999999999999m", "10000000000000000000000000000", 27},
      {"7.92281625142643375935439503355m", "7922816251426433759354395034", 27},
      {"79228162514264337593543950335.4m", "79228162514264337593543950335", 0},
  };
  for (const auto& [text, digits, scale] : cases) {
    const auto literal = nodeOf<DecimalLiteral>(text);
    const uint64_t words[] = {literal.low, literal.high};
    EXPECT_EQ(llvm::toString(llvm::APInt(128, words), 10, /*Signed=*/false), digits) << text;
    EXPECT_EQ(literal.scale, scale) << text;
  }
}

TEST(Lexer, ReadsNumbersAndCharacters) {
  EXPECT_TRUE(nodeOf<IntegerLiteral>("0xFu").hasUnsignedSuffix);
  EXPECT_TRUE(nodeOf<IntegerLiteral>("1UL").hasLongSuffix && nodeOf<IntegerLiteral>("1lu").hasUnsignedSuffix);
  EXPECT_EQ(nodeOf<RealLiteral>(".1f").value, double{0.1F});
  // As a `double` this is exactly half-way between two `float`s, and would then round down.
  EXPECT_EQ(nodeOf<RealLiteral>("16777217.0000000001f").value, 16777218.0);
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
      {"if (a) b: f();", "1:8: a labelled statement needs braces"},
      {"{ a: }", "1:6: expected a statement after the label"},
      {"try { } f();", "1:9: expected `catch` or `finally`"},
      {"try { } catch { } catch (A) { }", "1:19: no `catch` can follow"},
      {"using A a;", "1:9: a `using` variable needs a value"},
      {"class A { }\nusing B;", "2:1: a `using` directive comes before"},
      {"class A { void F(); }", "1:19: expected a body"},
      {"class A { static static int a; }", "1:18: `static` is written twice"},
      {"class A { static A operator &&(A a, A b) => a; }", "1:29: expected an operator that can be overloaded"},
      {"class A : B(1) { }", "1:12: only a class with a primary constructor"},
      {"f(base);", "1:3: `base` needs a member"},
      {"f(a is [.., ..]);", "1:13: a list pattern has at most one"},
      {"f(new int[2][3]);", "1:13: only the first brackets"},
      {"f(1e39f);", "1:3: this number is too large for a `float`"},
      {"f(79228162514264337593543950335.5m);", "1:3: this number is too large for a `decimal`"},
      {"f(1.5u);", "1:3: this is not a valid number"},
      {"f(from a in b where c);", "1:22: a query ends in `select` or `group`"},
      {"f(from a in b select select);", "1:22: expected an expression"},
  };
  for (const auto& [text, expected] : cases) EXPECT_THAT(errorIn(text), HasSubstr(expected)) << text;
}

TEST(Parser, NamesWhatIsOutsideTheSubset) {
  const std::pair<const char*, const char*> cases[] = {
      {"[AsyncMethodBuilder(typeof(B))] class A { }", "1:2: the attribute"},
      {"void F([CallerFilePath] string a = null) { }", "1:9: the attribute"},
      {"void F([CallerArgumentExpression(A)] string a = null) { }", "1:9: `CallerArgumentExpression`"},
      {"void F([CallerLineNumber] int a = 0) { }\n#line 7", "2:1: `#line`"},
      {"unsafe { }", "1:1: unsafe code"},
      {"int* a;", "1:4: unsafe code"},
      {"fixed (int* a = b) { }", "1:1: unsafe code"},
      {R"(int a\u0062;)", "1:6: a Unicode escape"},
      {"extern alias A;", "1:1: `extern alias`"},
      {"f(__arglist(1));", "1:3: `__arglist`"},
      {"class A { void F(__arglist) { } }", "1:18: `__arglist`"},
      {"class A { static extern void F(); }", "1:18: `extern`"},
      {"ref struct A { ref int a; }", "1:16: `ref` fields"},
      {"class A { partial int P { get; } }", "1:23: partial properties"},
      {"class A { extension(int a) { } }", "1:11: `extension` blocks"},
      {"class A { static A operator checked +(A a) => a; }", "1:29: `operator checked`"},
      {"class A { void operator >>=(int a) { } }", "1:25: user-defined compound"},
      {"class A { void operator ++() { } }", "1:25: user-defined compound"},
      {"[StructLayout(LayoutKind.Sequential, Pack = 1)] struct A { }", "1:2: `StructLayout`"},
      {"[StructLayout(LayoutKind.Explicit)] struct A { }", "1:2: `StructLayout`"},
      {"class A { ~A() { } }", "1:11: finalizers"},
      {"class A { [DllImport(\"c\")] void F() { } }", "1:12: the attribute"},
  };
  for (const auto& [text, expected] : cases)
    EXPECT_THAT(errorIn(text), testing::AllOf(testing::StartsWith(expected), HasSubstr("not supported"))) << text;
}

/// The files are named 0.cs, 1.cs and so on.
ir::Sources sourcesOf(std::initializer_list<const char*> texts) {
  ir::Sources sources("program");
  for (const char* text : texts) sources.add({std::to_string(sources.files().size()) + ".cs", text});
  return sources;
}

std::string errorInFiles(std::initializer_list<const char*> texts) {
  const ir::Sources sources = sourcesOf(texts);
  std::string message;
  llvm::raw_string_ostream out(message);
  llvm::handleAllErrors(parse(sources, {}).takeError(),
                        [&](const ir::Diagnostic& error) { error.render(sources, out); });
  return message;
}

TEST(Parser, ReadsEachFileOnItsOwn) {
  const ir::Sources sources =
      sourcesOf({"#define X\r\nnamespace N;\rclass A { }\n", "", "using U;\n#if !X && Y\nf();\n#endif\nclass B { }"});
  const CompilationUnit unit = test::unwrap(parse(sources, {.symbols = {"Y"}}));
  ASSERT_EQ(unit.types.size(), 2U);
  EXPECT_EQ(unit.types[1].namespaceName, "");
  EXPECT_EQ(sources.describeLine(unit.types[0].name.where), "line 3 of 0.cs");
  EXPECT_EQ(sources.describeLine(unit.statements.at(0)->where), "line 3 of 2.cs");
  EXPECT_TRUE(unit.defines("X", unit.types[0].name.where));
  EXPECT_FALSE(unit.defines("X", unit.types[1].name.where));
}

TEST(Parser, LocatesMistakesInTheirFiles) {
  EXPECT_EQ(errorInFiles({"class A { }", "\nf(;"}), "1.cs:2:3: error: expected an expression, found `;`\nf(;\n  ^\n");
  EXPECT_THAT(errorInFiles({"class A {\n", "}"}), HasSubstr("0.cs:1:9: error: this `{` is never closed"));
  EXPECT_THAT(errorInFiles({"/*", "*/"}), HasSubstr("0.cs:1:1: error: this comment is never closed"));
  EXPECT_THAT(errorInFiles({"f();", "\ng();"}), HasSubstr("1.cs:2:1: error: only one file"));
}

TEST(Parser, RefusesAFileLocalNameThatAnotherFileUses) {
  EXPECT_EQ(errorInFiles({"file class A { A a; }", "class B { }"}), "");
  EXPECT_THAT(errorInFiles({"file class A { }", "file class A { }"}), HasSubstr("1.cs:1:12: error: `A` is also"));
  EXPECT_THAT(errorInFiles({"a.F();", "file static class A { static void F(this int a) { } }"}),
              HasSubstr("0.cs:1:3: error: `F` is also a name in the `file` type on line 1 of 1.cs"));
}

TEST(Parser, TakesLargePrograms) {
  EXPECT_EQ(errorIn(repeat(20'000, "a++;")), "");
  EXPECT_EQ(errorIn(repeat(1000, "if (a) f(); else ") + ";"), "");
  EXPECT_EQ(errorIn(repeat(500, "f(() => {") + repeat(500, "});")), "");
  EXPECT_EQ(errorIn("a = b" + repeat(5000, " + b") + ";"), "");
}

TEST(Parser, RefusesTreesPastTheNestingLimit) {
  for (const char* link : {"(", "!", "+a", ".a", "?.a", "??a", "=a", "=>a", "<a", "[", "(a)", " is a", " with {}",
                           "=ref a", "+await await a", "=new { a", "=from b in c select b"})
    EXPECT_THAT(errorIn("a = a" + repeat(11'000, link)), HasSubstr("the limit is 10000")) << link;
  for (const char* link : {"{", "class A {", "namespace A {", "if (a)", "$\"{"})
    EXPECT_THAT(errorIn(repeat(11'000, link)), HasSubstr("the limit is 10000")) << link;
  EXPECT_THAT(errorIn("a = " + repeat(11'000, "from a in ")), HasSubstr("the limit is 10000"));
  EXPECT_THAT(
      errorIn("a = " + repeat(60, "from a in ") + "b" + repeat(60, repeat(100, " where c") + " select a") + ";"),
      HasSubstr("the limit is 10000"));
  EXPECT_THAT(errorIn("a = from b in c" + repeat(200, " where d") + " select b;"), HasSubstr("more than 200 clauses"));
  // No chain here is too long, but each is the deepest operand of the next.
  EXPECT_THAT(errorIn("a = (((a" + repeat(3, repeat(4000, "+a") + ")") + ";"), HasSubstr("the limit is 10000"));
}

} // namespace
} // namespace funarg::frontend::csharp::ast

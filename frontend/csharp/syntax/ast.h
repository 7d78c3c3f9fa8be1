// The syntax tree of the C# subset. It records what was written; the binder decides what it means.
// Syntax outside the subset has no node of its own: the parser refuses it by name.
#pragma once

#include "frontend/scanner.h"
#include "ir/origin.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace funarg::frontend::csharp::ast {

using ir::SourceLoc;

struct Type;
struct Expr;
struct Pattern;
struct Stmt;
using TypePtr = std::unique_ptr<Type>;
using ExprPtr = std::unique_ptr<Expr>;
using PatternPtr = std::unique_ptr<Pattern>;
using StmtPtr = std::unique_ptr<Stmt>;

/// An identifier, without its `@`. Empty where a name is optional and absent.
struct Name {
  std::string text;
  SourceLoc where;
};

// ---- Types ----

/// `A.B<C>`. A keyword such as `int` or `void`, and also `var`, is a name with that text.
struct NamedType {
  TypePtr qualifier; ///< May be null.
  std::string name;
  std::vector<TypePtr> arguments;
  bool isGlobal = false; ///< After `global::`.
  bool isAlias = false;  ///< Before `::`, where only a `using` alias is looked for.
};

struct ArrayType {
  TypePtr element;
  unsigned rank = 1;
};

struct NullableType {
  TypePtr underlying;
};

struct TupleType {
  std::vector<TypePtr> elements;
  std::vector<std::string> names; ///< One for each element, empty if it has none.
};

/// A type that the parser has refused, such as a pointer.
struct RefusedType {
  std::string text;
};

struct Type {
  std::variant<NamedType, ArrayType, NullableType, TupleType, RefusedType> node;
  SourceLoc where;
};

// ---- Parts shared by expressions, statements and declarations ----

/// `ref readonly` is `In`.
enum class RefKind : uint8_t { None, Ref, Out, In };

/// Those that have an effect.
struct Attributes {
  bool isFlags = false, isNeverInlined = false, isModuleInitializer = false, isCallerMemberName = false;
  std::vector<std::string> conditions; ///< Of `[Conditional]`.
  bool isReportedAtNoLine = false;     ///< Only the library has this, for buffers that .NET does not allocate.
};

struct Modifiers {
  bool isPublic = false, isPrivate = false, isProtected = false, isInternal = false;
  bool isStatic = false, isConst = false, isReadonly = false, isPartial = false;
  bool isVirtual = false, isAbstract = false, isOverride = false, isSealed = false, isNew = false;
  bool isExtern = false, isEvent = false, isRequired = false;
  bool isRef = false; ///< Of a `ref struct`.
  bool isAsync = false;
  bool isFileLocal = false;
  Attributes attributes;
};

/// A query's variable that is reached through the parameter of a lambda, whose own name no program can write.
struct RangeVariable {
  Name name;
  std::vector<std::string> path; ///< The members of anonymous objects that lead to it, outermost first.
};

struct Parameter {
  Name name;
  TypePtr type; ///< Null for an implicitly typed parameter of a lambda.
  RefKind refKind = RefKind::None;
  bool isParams = false;
  bool isThis = false;
  bool isCallerMemberName = false;
  bool isCallerLineNumber = false;
  std::string callerArgument; ///< The parameter that `[CallerArgumentExpression]` names, or empty.
  bool isEnumeratorCancellation = false;
  bool isRangeVariable = false;              ///< Of a lambda that stands for a query's clause, as is the next.
  std::vector<RangeVariable> rangeVariables; ///< Those of a transparent identifier.
  ExprPtr defaultValue;
};

struct Argument {
  Name name; ///< Of a named argument or a tuple's element.
  RefKind refKind = RefKind::None;
  ExprPtr value;
  std::string_view text; ///< The value as it is written, in the source, which outlives the tree.
};

struct Block {
  std::vector<StmtPtr> statements;
  SourceLoc where;
};

/// `{ ... }` or `=> expression`. Neither for an `extern` method or an automatic accessor.
struct Body {
  std::optional<Block> block;
  ExprPtr expression;
  bool hasYield = false; ///< Outside its lambdas and local functions.

  bool isAbsent() const { return !block && !expression; }
};

/// Of a `where` clause, `unmanaged` counts as `struct`, and `notnull`, `default` and `allows` are dropped.
struct TypeParameter {
  Name name;
  enum class Variance : uint8_t { None, In, Out } variance = Variance::None;
  bool isClass = false, isStruct = false, hasConstructor = false;
  std::vector<TypePtr> bounds;
};

/// The names of conversions, which no method can have.
inline constexpr const char *implicitOperator = "implicit operator", *explicitOperator = "explicit operator";

/// A method, a constructor, an operator, a local function or a delegate's signature.
struct Function {
  Modifiers modifiers;
  TypePtr result; ///< Null for a constructor.
  Name name;      ///< An operator is named by its token, as in `operator+`, or is `implicit` or `explicit`.
  std::vector<TypeParameter> typeParameters;
  std::vector<Parameter> parameters;
  std::optional<std::vector<Argument>> chainedCall; ///< `: this(...)` or `: base(...)`.
  bool chainsToBase = false;
  RefKind resultRefKind = RefKind::None;
  TypePtr explicitInterface; ///< The `I` of `void I.M()`, or null.
  Body body;
};

// ---- Expressions ----
// Parentheses and the `!` that forgives null leave no node. A query is parsed as the calls that it stands for.

struct NullLiteral {};

struct BoolLiteral {
  bool value;
};

struct IntegerLiteral {
  uint64_t value;
  bool hasLongSuffix = false;
  bool hasUnsignedSuffix = false;
};

struct RealLiteral {
  double value; ///< Rounded to a `float` if it is one.
  bool isFloat = false;
};

/// The 96-bit integer of `high` and `low`, divided by ten `scale` times.
struct DecimalLiteral {
  uint64_t low;
  uint32_t high;
  uint8_t scale;
};

struct CharLiteral {
  char16_t value;
};

struct StringLiteral {
  std::string utf8;
};

/// Literal text if `value` is null, and otherwise `{value,alignment:text}`.
struct InterpolationPart {
  std::string text;
  ExprPtr value;
  ExprPtr alignment;
};

struct Interpolation {
  std::vector<InterpolationPart> parts;
};

/// A simple name. The keyword in `int.Parse`, `nameof` and the discard `_` are names too.
struct Identifier {
  std::string name;
  std::vector<TypePtr> typeArguments;
  bool isGlobal = false; ///< After `global::`.
  bool isAlias = false;  ///< Before `::`, which makes a `MemberAccess` as `.` does.
};

struct This {};
struct Base {};

struct MemberAccess {
  ExprPtr target;
  Name name;
  std::vector<TypePtr> typeArguments;
};

/// `target?.a.b(c)` or `target?[i]`. `access` is the rest of the chain, with a `ConditionalReceiver` at its root. An
/// assignment to the chain goes inside `access`.
struct ConditionalAccess {
  ExprPtr target;
  ExprPtr access;
};

struct ConditionalReceiver {};

struct Invocation {
  ExprPtr callee;
  std::vector<Argument> arguments;
};

struct ElementAccess {
  ExprPtr target;
  std::vector<Argument> arguments;
};

/// `low..high`, where either may be null.
struct Range {
  ExprPtr low, high;
};

enum class UnaryOp : uint8_t { Plus, Minus, Not, Complement, FromEnd };

struct Unary {
  UnaryOp op;
  ExprPtr operand;
};

struct Increment {
  ExprPtr operand;
  bool isDecrement = false;
  bool isPostfix = false;
};

// clang-format off
enum class BinaryOp : uint8_t {
  Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight, UnsignedShiftRight,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, LogicalAnd, LogicalOr, Coalesce,
};
// clang-format on

struct Binary {
  BinaryOp op;
  ExprPtr left, right;
};

/// `target = value` or `target op= value`. A deconstruction has a `Tuple` as its target, and `var (a, b)` is parsed
/// as `(var a, var b)`, in `foreach` too.
struct Assignment {
  std::optional<BinaryOp> op;
  ExprPtr target, value;
  bool setsMember = false; ///< Whether it is `name = ...` or `[...] = ...` directly in an initialiser.
};

struct Conditional {
  ExprPtr condition, then, otherwise;
};

struct Cast {
  TypePtr type;
  ExprPtr operand;
};

struct As {
  ExprPtr operand;
  TypePtr type;
};

struct Is {
  ExprPtr operand;
  PatternPtr pattern;
};

struct SwitchArm {
  PatternPtr pattern;
  ExprPtr guard;
  ExprPtr value;
};

struct SwitchExpr {
  ExprPtr subject;
  std::vector<SwitchArm> arms;
};

struct Lambda {
  bool isStatic = false;
  bool isAsync = false;
  bool isAnonymousMethod = false;
  bool isNeverInlined = false;
  bool hasParameterList = true; ///< False for `delegate { ... }`.
  TypePtr result;               ///< Null unless it is written.
  RefKind resultRefKind = RefKind::None;
  std::vector<Parameter> parameters;
  Body body;
};

/// `{ a, b }` after `new` or in a declaration. `Name = v` is an `Assignment` to an `Identifier`; `[k] = v` is an
/// `Assignment` to an `ElementAccess` with a null target; `{ k, v }` and the `v` of `Name = { ... }` are
/// `Initializer`s.
struct Initializer {
  std::vector<ExprPtr> elements;
};

struct NewObject {
  TypePtr type; ///< Null for `new(...)`.
  std::vector<Argument> arguments;
  ExprPtr initializer; ///< An `Initializer`, or null.
};

struct NewArray {
  TypePtr element;              ///< Null for `new[]`. For `new int[n][]` it is `int[]`.
  std::vector<ExprPtr> lengths; ///< One for each dimension, or none.
  ExprPtr initializer;
  unsigned rank = 1;
  bool isOnStack = false; ///< Written with `stackalloc`.
};

/// `[a, ..b]`. A spread is a `Range` with no `low`.
struct Collection {
  std::vector<ExprPtr> elements;
};

struct Tuple {
  std::vector<Argument> elements;
};

/// `T name` after `out`, in a deconstruction or in `foreach`.
struct Declaration {
  TypePtr type;
  Name name;
  RefKind refKind = RefKind::None;
};

struct Default {
  TypePtr type; ///< Null for the literal `default`.
};

struct TypeOf {
  TypePtr type;
};

struct SizeOf {
  TypePtr type;
};

struct Throw {
  ExprPtr exception; ///< Null for the statement `throw;`.
};

/// `checked(e)` or `unchecked(e)`.
struct Checked {
  bool isChecked;
  ExprPtr operand;
};

/// `ref e` after `=`, `=>` or `return`, or as a branch of `?:`.
struct Ref {
  ExprPtr operand;
};

struct With {
  ExprPtr operand;
  ExprPtr initializer;
};

struct Await {
  ExprPtr operand;
};

/// `new { a.B, C = d }`. Every member has its name, also one that is implied.
struct AnonymousObject {
  std::vector<Argument> members;
};

/// An expression or a statement that the parser has refused, with what it could make of its parts.
struct Refused {
  std::vector<ExprPtr> parts;
};

struct Expr {
  std::variant<NullLiteral, BoolLiteral, IntegerLiteral, RealLiteral, CharLiteral, StringLiteral, Interpolation,
               Identifier, This, MemberAccess, ConditionalAccess, ConditionalReceiver, Invocation, ElementAccess, Range,
               Unary, Increment, Binary, Assignment, Conditional, Cast, As, Is, SwitchExpr, Lambda, Initializer,
               NewObject, NewArray, Collection, Tuple, Declaration, Default, TypeOf, Throw, DecimalLiteral, Base,
               SizeOf, Checked, Ref, With, Await, AnonymousObject, Refused>
      node;
  SourceLoc where; ///< Of its first token.

  template <class Node> const Node* as() const { return std::get_if<Node>(&node); }
};

// ---- Patterns ----

/// A constant, or with `op` a relation such as `< 3`. A bare dotted name, which may turn out to be a type or `_`, is
/// parsed as this, unless it is a keyword.
struct ConstantPattern {
  BinaryOp op = BinaryOp::Equal;
  ExprPtr value;
};

struct Subpattern {
  Name name; ///< `A.B: p` is parsed as `A: { B: p }`.
  PatternPtr pattern;
};

/// `T (a, b) { P: p } name`, where each part is optional. `var x` has the type `var`, and `var (a, b)` is parsed as
/// `(var a, var b)`.
struct TypePattern {
  TypePtr type;
  std::vector<Subpattern> positional;
  std::vector<Subpattern> properties;
  Name name;
};

/// `[a, .. b, c] name`.
struct ListPattern {
  std::vector<PatternPtr> before;
  bool hasSlice = false;
  PatternPtr slice; ///< May be null.
  std::vector<PatternPtr> after;
  Name name;
};

struct NotPattern {
  PatternPtr operand;
};

struct BinaryPattern {
  bool isAnd;
  PatternPtr left, right;
};

struct Pattern {
  std::variant<ConstantPattern, TypePattern, ListPattern, NotPattern, BinaryPattern> node;
  SourceLoc where;
};

// ---- Statements ----
// `throw e;` is an `ExpressionStmt`.

struct Empty {};

struct ExpressionStmt {
  ExprPtr expression;
};

struct Declarator {
  Name name;
  ExprPtr value; ///< May be null.
};

/// Locals, fields, constants or field-like events.
struct Variables {
  Modifiers modifiers;
  TypePtr type;
  std::vector<Declarator> declarators;
  RefKind refKind = RefKind::None;
  bool isUsing = false; ///< `using T x = e;`
  bool isAwait = false; ///< `await using`.
};

struct If {
  ExprPtr condition;
  StmtPtr then, otherwise;
};

struct While {
  ExprPtr condition;
  StmtPtr body;
  bool isDoWhile = false;
};

struct For {
  std::vector<StmtPtr> initializers; ///< One `Variables`, or `ExpressionStmt`s.
  ExprPtr condition;                 ///< May be null.
  std::vector<ExprPtr> steps;
  StmtPtr body;
};

struct Foreach {
  ExprPtr variable; ///< A `Declaration`, or a `Tuple` of them.
  ExprPtr collection;
  StmtPtr body;
  bool isAwait = false;
};

struct SwitchLabel {
  PatternPtr pattern; ///< Null for `default`.
  ExprPtr guard;
  SourceLoc where;
};

struct SwitchSection {
  std::vector<SwitchLabel> labels;
  std::vector<StmtPtr> statements;
};

struct Switch {
  ExprPtr subject;
  std::vector<SwitchSection> sections;
};

/// With one thread, only the check for null remains of it.
struct Lock {
  ExprPtr subject;
  StmtPtr body;
};

struct Catch {
  TypePtr type; ///< May be null, as may the filter.
  Name name;
  ExprPtr filter;
  Block body;
  SourceLoc where;
};

struct Try {
  Block body;
  std::vector<Catch> catches;
  std::optional<Block> finally;
};

/// `using (resource) body`, where the resource is an `ExpressionStmt`, or `Variables` with `isUsing` set.
struct UsingStmt {
  StmtPtr resource;
  StmtPtr body;
  bool isAwait = false; ///< Also set in a resource's `Variables`.
};

struct CheckedBlock {
  bool isChecked;
  Block body;
};

/// `name:`, as a statement of its own that comes before the one that it labels. An embedded statement has none.
struct Label {
  Name name;
};

/// `goto label;`, `goto case value;`, or with neither `goto default;`.
struct Goto {
  Name label;
  ExprPtr value;
};

struct Break {};

struct Continue {};

struct Return {
  ExprPtr value; ///< May be null.
};

struct Yield {
  ExprPtr value; ///< Null for `yield break`.
};

struct Stmt {
  std::variant<Empty, ExpressionStmt, Variables, Function, Block, If, While, For, Foreach, Switch, Lock, Break,
               Continue, Return, Try, UsingStmt, CheckedBlock, Label, Goto, Yield>
      node;
  SourceLoc where;

  template <class Node> const Node* as() const { return std::get_if<Node>(&node); }
};

// ---- Declarations ----

struct Accessor {
  Modifiers modifiers;
  Body body;
  SourceLoc where;
  bool isInit = false;
};

/// A property, an indexer (named `this`), or an event whose `add` is `getter` and whose `remove` is `setter`.
/// `T P => e;` has a getter with that expression.
struct Property {
  Modifiers modifiers;
  TypePtr type;
  Name name;
  std::vector<Parameter> parameters;
  std::optional<Accessor> getter, setter;
  ExprPtr value; ///< The initialiser, or null.
  RefKind refKind = RefKind::None;
  TypePtr explicitInterface; ///< May be null.
  bool usesField = false;    ///< By the keyword. An automatic accessor beside one with a body is spelt out with it.
};

using Member = std::variant<Variables, Function, Property>;

enum class TypeKind : uint8_t { Class, Struct, Interface, Enum, Delegate };

struct TypeDeclaration {
  TypeKind kind = TypeKind::Class;
  bool isRecord = false;
  Modifiers modifiers;
  std::string namespaceName; ///< Dotted, and empty for a nested type.
  Name name;
  std::vector<TypeParameter> typeParameters;
  std::vector<TypePtr> bases; ///< What follows the colon: for an enum, its underlying type.
  std::optional<std::vector<Parameter>> primaryConstructor;
  std::optional<std::vector<Argument>> baseArguments; ///< Those of the primary constructor's `: Base(...)`.
  std::vector<Member> members; ///< A delegate has one: a `Function` named `Invoke`, with no type parameters.
  std::vector<Declarator> enumerators;
  std::vector<TypeDeclaration> nested;
};

struct Using {
  bool isStatic = false;
  Name alias;
  TypePtr target;
};

/// A file, or the body of a namespace, with the directives at its head.
struct NamespaceBody {
  std::string name; ///< Dotted and in full. Empty for a file.
  SourceLoc begin, end;
  std::vector<Using> usings;
  std::vector<std::string> symbols; ///< For a file, those that `#if` finds defined.
};

/// One file, or all those of a program. Their lines are numbered on from each other, so positions never repeat.
struct CompilationUnit {
  std::vector<Using> globalUsings;
  std::vector<NamespaceBody> bodies; ///< Each comes before those inside it.
  std::vector<StmtPtr> statements;
  std::vector<TypeDeclaration> types;
  bool awaits = false;              ///< Whether the top-level statements do.
  std::vector<CompileError> errors; ///< Those that the parser has got past.
  std::vector<SourceLoc> skipped;   ///< Where it dropped text to do so, which may have held anything.

  /// Whether `symbol` is defined in the file that `where` is in.
  bool defines(const std::string& symbol, SourceLoc where) const;
};

} // namespace funarg::frontend::csharp::ast

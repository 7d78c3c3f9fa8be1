// A `.lam` program as it was written. The parser builds it, the checker fills in the members marked "checked", and
// lowering reads it. Names point into the source text.
#pragma once

#include "ir/module.h"
#include "ir/printer/spelling.h"

#include <algorithm>
#include <memory>
#include <span>

namespace funarg::frontend::lam {

using ir::Origin;
using ir::SourceLoc;

struct Builtin;
struct Constructor;
struct SelectorDecl;
struct Expr;
struct FunctionDecl;
struct GlobalDecl;
struct Type;
struct TypeDecl;

struct Identifier {
  std::string_view text;
  Origin where;
};

/// Thrown for a name that is declared twice. Only the compiler's entry point can say which file each line is in.
struct Duplicate {
  std::string_view name;
  SourceLoc first, second;
};

/// A piece of the program, as a message shows it.
inline std::string quoted(std::string_view text) {
  size_t length = std::min<size_t>(text.size(), 200);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length; // To the end of a character.
  return std::string("`").append(text.substr(0, length)).append(length < text.size() ? "...`" : "`");
}

/// "1 argument" or "2 arguments".
inline std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

struct TypeExpr {
  enum class Kind : uint8_t { Named, Tuple, Array, Function, Address };
  Kind kind;
  Identifier name;             ///< Only its position, unless `Named`.
  std::vector<TypeExpr> parts; ///< Arguments, elements, or parameters and then the result.
};

// ---- Patterns ----

struct Pattern;

struct Wildcard {};

/// A variable, where it is declared.
struct Local {
  Identifier name;
  bool isMutable = false;
  bool isStaticFunction = false;
  Type* type = nullptr;     ///< Checked.
  unsigned lambdaDepth = 0; ///< Checked: how many lambdas surround it.
  size_t lambdasBegun = 0;  ///< Checked: how many had begun when it was declared or last mentioned.

  /// Whether it is one such as `$1`, which has no name in the IR.
  bool isTemporary() const { return name.text.starts_with('$'); }
};

struct TuplePattern {
  std::vector<Pattern> parts;
};

struct CasePattern {
  Identifier name;
  std::vector<Pattern> parts;
  const Constructor* constructor = nullptr; ///< Checked.
};

/// `a | b`. Each declares the same variables, and the first one's are those that the arm's code names.
struct Alternatives {
  std::vector<Pattern> choices;
};

struct Pattern {
  std::variant<Wildcard, Local, ir::Constant, TuplePattern, CasePattern, Alternatives> node;
  Origin where;

  template <class Node> const Node* as() const { return std::get_if<Node>(&node); }
  /// The patterns for the parts of the value.
  std::span<const Pattern> parts() const {
    if (const auto* tuple = as<TuplePattern>()) return tuple->parts;
    if (const auto* variant = as<CasePattern>()) return variant->parts;
    return {};
  }
};

// ---- Expressions ----

struct StringLiteral {
  std::string bytes;
  ir::TypeId type;
};

/// `@zero` or `@zero(T)`.
struct Zero {
  std::optional<TypeExpr> type;
};

/// One mention of a top-level function or a method.
struct FunctionUse {
  const FunctionDecl* function = nullptr;
  /// What stands for each of the function's `typeVariables`. Empty in a recursive use, where each stands for itself.
  std::vector<Type*> typeArguments;
};

struct Name {
  std::string_view text;
  std::variant<const Local*, const GlobalDecl*, FunctionUse, const Constructor*, const Builtin*> meaning; ///< Checked.
  std::optional<TypeExpr> typeArgument; ///< The `T` of `@cast<T>`.
};

struct Member {
  Expr* object;
  Identifier name;
  std::variant<uint32_t, FunctionUse> meaning; ///< Checked: a field's index, or a method.
};

struct Index {
  Expr* sequence;
  Expr* index;
};

struct Call {
  Expr* callee;
  std::vector<Expr*> args;
};

struct Tuple {
  std::vector<Expr*> elements;
};

struct Array {
  std::vector<Expr*> elements;
};

struct Unary {
  ir::PrimOp op;
  Expr* operand;
};

/// `&place`
struct AddressOf {
  Expr* place;
};

/// `*address`
struct Dereference {
  Expr* address;
};

struct Binary {
  const ir::spelling::BinaryOperator* op;
  Expr* left;
  Expr* right;
};

/// `&&` or `||`.
struct Logical {
  bool isAnd;
  Expr* left;
  Expr* right;
};

struct Assignment {
  const ir::spelling::BinaryOperator* op; ///< Null for a plain `=`.
  Expr* place;
  Expr* value;
};

struct Parameter {
  Pattern pattern;
  std::optional<TypeExpr> type;
  bool isReceiver = false;
};

/// The code of a lambda, a local function or a top-level function.
struct Lambda {
  std::vector<Parameter> params;
  std::optional<TypeExpr> result;
  Expr* body = nullptr;
  bool isStatic = false;
};

/// A top-level function that a lowered form names.
struct Code {
  Identifier name;
  FunctionUse use; ///< Checked.
};

/// `@bind f closure`, or `@method f receiver`.
struct Binding {
  bool isMethod;
  Code code;
  Expr* first;
};

struct ClassName {
  Identifier name;
  ir::ClassId id; ///< Checked.
};

struct SelectorName {
  Identifier name;
  const SelectorDecl* declaration = nullptr; ///< Checked.
};

/// `@is(object, A, B)`
struct ClassTest {
  Expr* object;
  std::vector<ClassName> classes;
};

/// `@invoke selector(object, ...)`
struct Invoke {
  SelectorName selector;
  std::vector<Expr*> args;
};

struct Let {
  Pattern pattern;
  std::optional<TypeExpr> type;
  Expr* value;
};

struct LocalFunction {
  Local local;
  Expr* lambda;
};

/// Neighbours, which may call each other.
using LocalFunctions = std::vector<LocalFunction>;

struct ExprStatement {
  Expr* expr;
  bool hasSemicolon;
};

using Statement = std::variant<Let, LocalFunctions, ExprStatement>;

struct Block {
  std::vector<Statement> statements;
  Expr* result = nullptr;
};

/// The `@bound f(closure) =` before the subject of an `if`.
struct BoundTest {
  Code code;
  Pattern closure;
  Type* closureType = nullptr; ///< Checked.
};

struct If {
  std::unique_ptr<BoundTest> test; ///< Null when the subject is a plain condition.
  Expr* subject;
  Expr* then;
  Expr* otherwise; ///< Null when there is no `else`.
};

struct Arm {
  Pattern pattern;
  Expr* guard; ///< May be null.
  Expr* body;
};

struct Match {
  Expr* subject;
  std::vector<Arm> arms;
};

/// `while`, or with no condition `@loop`, which takes its value from a `break`.
struct While {
  std::string_view label;
  Expr* condition;
  Expr* body;
  bool standsForGoto = false;
};

struct For {
  std::string_view label;
  std::unique_ptr<Pattern> counter;
  Expr* low;
  Expr* high;
  Expr* body;
};

/// `#label: { ... }`
struct LabelledBlock {
  std::string_view label;
  Expr* body;
};

/// `@filter(e) { ... }` or `@catch(e) { ... }`.
struct Clause {
  Pattern exception;
  Expr* body;
};

struct Try {
  Expr* body;
  std::unique_ptr<Clause> filter; ///< May be null.
  std::unique_ptr<Clause> handler;
};

/// `@suspend(holder, point) { ... }`
struct Suspend {
  Expr* holder;
  int32_t point;
  Expr* leave;
};

struct Return {
  Expr* value; ///< Null for unit.
};

/// `break` or `continue`.
struct Jump {
  bool isBreak;
  std::string_view label;
  Expr* value;                  ///< Null for unit.
  const Expr* target = nullptr; ///< Checked.
};

/// What a lowered program says of one operation, with `@stack`, `@at(3:9)` and the like.
struct Marks {
  std::optional<Origin> site; ///< It has no id yet.
  ir::Placement placement = ir::Placement::Heap;
  bool isPlainCall = false;
  bool isAnonymousMethod = false;
  bool isNeverInlined = false;
  ir::CacheTraits caching;
  Expr* identity = nullptr;
  std::optional<int32_t> tag;
  std::optional<ClassName> ofClass;
};

struct Expr {
  using Node = std::variant<ir::Constant, StringLiteral, Zero, Name, Member, Index, Call, Tuple, Array, Unary, Binary,
                            Logical, Assignment, Lambda, Binding, Block, If, Match, While, For, LabelledBlock, Return,
                            Jump, AddressOf, Dereference, ClassTest, Invoke, Try, Suspend>;
  Node node;
  Origin where; ///< Of the token that tells it from its neighbours: an operator, a member's name, or its first.
  std::unique_ptr<Marks> marks;
  Type* type = nullptr; ///< Checked.

  template <class Kind> Kind* as() { return std::get_if<Kind>(&node); }
  template <class Kind> const Kind* as() const { return std::get_if<Kind>(&node); }
  bool isField() const { return as<Member>() && std::holds_alternative<uint32_t>(as<Member>()->meaning); }
  /// What this stands for, if it is a name for a `Meaning`.
  template <class Meaning> const Meaning* names() const {
    const auto* name = as<Name>();
    const auto* meaning = name ? std::get_if<const Meaning*>(&name->meaning) : nullptr;
    return meaning ? *meaning : nullptr;
  }
};

// ---- Items ----

struct Field {
  Identifier name; ///< Empty in a case.
  TypeExpr written;
  bool isReceiver = false;
  Type* type = nullptr; ///< Checked.
};

/// A variant's case, or the one way to make a record.
struct Constructor {
  Identifier name;
  std::vector<Field> fields;
  const TypeDecl* owner = nullptr;
  uint32_t index = 0;
};

struct TypeDecl {
  enum class Kind : uint8_t { Record, Variant, Alias };
  Kind kind = Kind::Record;
  Identifier name;
  std::vector<Identifier> generics;
  std::vector<Constructor> constructors;
  std::optional<TypeExpr> aliased;
  std::optional<Field> base; ///< It has no name.
  ir::RecordForm recordForm = ir::RecordForm::Object;
  ir::ObjectKind objectKind = ir::ObjectKind::Data;
  bool startsOnWord = false;
  ir::VariantForm variantForm = ir::VariantForm::Boxed;

  std::vector<Type*> typeVariables; ///< Checked: one for each of `generics`.
  Type* type = nullptr;             ///< Checked, in terms of those.
};

struct FunctionDecl {
  std::optional<Identifier> owner; ///< A method's type.
  Identifier name;
  std::vector<Identifier> generics;
  Lambda code;
  size_t expressionCount = 0;
  bool isNeverInlined = false;

  Type* type = nullptr;             ///< Checked.
  std::vector<Type*> typeVariables; ///< Checked: those in `type` that each use chooses.

  std::string fullName() const { return (owner ? std::string(owner->text) + "." : "").append(name.text); }
};

struct GlobalDecl {
  Identifier name;
  bool isMutable = false;
  std::optional<TypeExpr> written;
  Expr* value = nullptr; ///< Null for an `@global`, which starts as zero.
  uint32_t index = 0;

  Type* type = nullptr;  ///< Checked.
  bool runsCode = false; ///< Checked: whether computing `value` calls a function.
};

struct SelectorDecl {
  Identifier name;
  TypeExpr written;
  ir::SelectorId id;
  Type* type = nullptr; ///< Checked.
};

struct ClassDecl {
  struct Method {
    SelectorName selector;
    Code code;
  };
  Identifier name;
  std::vector<Method> methods;
  ir::ClassId id;
};

struct Import {
  std::string path;
  SourceLoc where;
};

struct Program {
  std::vector<Import> imports;
  bool isLowered = false;
  uint32_t originCount = 0; ///< Each token and each expression has an id.
  ir::Layout layout = ir::Layout::Compact;
  bool promisesTailCalls = true;
  bool functionsAreFat = false;
  bool isCounted = false;

  std::deque<TypeDecl> types;
  std::deque<FunctionDecl> functions;
  std::deque<GlobalDecl> globals;
  std::deque<SelectorDecl> selectors;
  std::deque<ClassDecl> classes;
  ir::ClassId textClass;
  const FunctionDecl* entry = nullptr; ///< The one marked `@entry`, or else `main`, or else null.
  std::deque<Expr> expressions;        ///< Owns them all.
};

} // namespace funarg::frontend::lam

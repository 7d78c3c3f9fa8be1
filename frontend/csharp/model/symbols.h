// What a C# program declares: types, their members, functions and variables.
#pragma once

#include "frontend/csharp/error.h"
#include "frontend/csharp/model/types.h"
#include "frontend/csharp/syntax/ast.h"

#include <llvm/ADT/SetVector.h>

#include <llvm/ADT/StringRef.h>
#include <set>

namespace funarg::frontend::csharp {

struct Expr;
struct Stmt;
struct Function;
struct Scope;
struct NameTable;
using ast::RefKind;

/// A constant: null or any type's default, a bool, character, integer or enum, a double, or a string in UTF-8.
using Value = std::variant<std::monostate, int64_t, double, std::string>;

enum class VariableKind : uint8_t { Local, Iteration, Resource, Parameter, Receiver, Temporary };

struct Variable {
  std::string name;
  const Type* type = nullptr; ///< Null until its declaration has been bound. An address if it has a `refKind`.
  SourceLoc where;
  VariableKind kind = VariableKind::Local;
  Function* function = nullptr;
  Scope* scope = nullptr; ///< Null for a temporary that is set once.
  RefKind refKind = RefKind::None;
  Expr* constant = nullptr;
  bool isReassigned = false;
  bool isReceiverOfCall = false; ///< If its type turns out to be a struct, a method may change it.
  bool pointsIntoFrame = false;  ///< Of a `ref` local.
  bool isCaptured = false;
  unsigned reads = 0;
};

/// A scope as the C# compiler's closure conversion sees it: the variables that would share one display class.
struct Scope {
  std::vector<Variable*> variables;
  std::vector<Function*> functions; ///< Its local functions, but for the static ones.
  bool hasTemporaries = false;
  bool isAroundLoop = false; ///< It is a `for` or a `foreach` statement's own, and its loop is inside it.

  bool declaresLocals() const { return hasTemporaries || !variables.empty(); }
};

enum class Access : uint8_t { Private, Protected, Internal, Public };

struct Member {
  std::string name;
  SourceLoc where;
  TypeSymbol* owner = nullptr;
  Access access = Access::Public;
  bool isStatic = false;
  bool isVirtual = false; ///< Also if it is abstract, or overrides.
  bool isAbstract = false;
  bool isOverride = false;
  bool isSealed = false;
  const Type* explicitInterface = nullptr; ///< The `I` of `void I.M()`.
};

/// A field, a constant, an enum's member, a field-like event or the storage of an automatic property.
struct Field : Member {
  const Type* type = nullptr;
  const ast::Expr* initializer = nullptr;
  bool isConst = false;
  bool isReadonly = false;
  bool isEvent = false;
  Field* previous = nullptr; ///< The enum's member before this one.
  Expr* constant = nullptr;  ///< Once it has been evaluated.
  bool isBeingEvaluated = false;
};

/// A property, an indexer, or an event whose `add` is `getter` and whose `remove` is `setter`.
struct Property : Member {
  const Type* type = nullptr;
  Function* getter = nullptr;
  Function* setter = nullptr;
  Field* storage = nullptr; ///< Of an automatic property or a field-like event, whose accessors have no bodies.
  bool isEvent = false;
  bool isInitOnly = false;
};

struct Parameter {
  std::string name;
  const Type* type = nullptr;
  SourceLoc where;
  RefKind refKind = RefKind::None;
  bool isParams = false;
  const ast::Expr* defaultValue = nullptr;
  const ast::Parameter* syntax = nullptr; ///< Null if the compiler supplies it.

  bool isByReference() const { return refKind != RefKind::None; }
};

enum class FunctionKind : uint8_t { Method, Constructor, StaticConstructor, Local, Lambda, AnonymousMethod };

/// A function, with arguments for its own type parameters and for those of its class.
struct FunctionUse {
  Function* function = nullptr;
  const Type* owner = nullptr;
  Types typeArguments; ///< When a static local function is lowered, those of the functions around it follow its own.

  Substitution substitution() const;
  friend auto operator<=>(const FunctionUse&, const FunctionUse&) = default;
};

struct Function : Member {
  FunctionKind kind = FunctionKind::Method;
  std::vector<TypeParameter*> typeParameters;
  std::vector<Parameter> parameters;
  const Type* result = nullptr;
  RefKind resultRefKind = RefKind::None;
  bool isExtension = false;
  bool isIntrinsic = false;
  bool isAsync = false;
  /// Of a lambda: whether it becomes an expression tree, where its type is not known to be a delegate's.
  enum class Tree : uint8_t { No, Perhaps, Yes } tree = Tree::No;
  bool isInitAccessor = false;
  bool isReadonly = false;    ///< A struct's method that leaves `this` as it is.
  bool isSynthesized = false; ///< A member of a record that the user did not write.
  ast::Attributes attributes;
  std::string memberName;            ///< What `[CallerMemberName]` gives inside it, if that is not its name.
  const ast::Body* syntax = nullptr; ///< Null if the compiler supplies the body.
  const std::vector<ast::Argument>* chainedArguments = nullptr;
  bool chainsToBase = false;
  std::optional<FunctionUse> overridden; ///< See `overriddenBy`.
  Field* backingField = nullptr;         ///< What `field` means in an accessor, or what one with no body works on.
  Function* parent = nullptr;            ///< Around a lambda or a local function.
  NameTable* outerNames = nullptr;       ///< The names in scope at its declaration.

  // The rest is set when the body is bound.
  Scope* scope = nullptr;
  Variable* receiver = nullptr;
  Variable* receiverCopy = nullptr; ///< What `this` means in a struct's iterator or async method.
  std::vector<Variable*> parameterVariables;
  std::vector<Stmt*> body;
  llvm::SetVector<Variable*> captures;
  const Function* chainedTo = nullptr; ///< By a constructor's `: this(...)`.
  Scope* declaringScope = nullptr;     ///< Of a local function that is not static.
  /// In a function that suspends, the type argument that makes the class of its state machine its own.
  const TypeParameter* machineTag = nullptr;

  /// The member that it is, or lies in.
  const Function& member() const { return parent ? parent->member() : *this; }
  /// Whether it is a local function that may capture. A static one is lowered as a method is.
  bool isCapturingLocal() const { return kind == FunctionKind::Local && !isStatic; }
  /// Whether it may assign the readonly fields of its receiver.
  bool isInitializer() const { return kind == FunctionKind::Constructor || isInitAccessor; }
  bool isQueryClause() const {
    return !parameters.empty() && parameters[0].syntax && parameters[0].syntax->isRangeVariable;
  }
  bool isIterator() const { return syntax && syntax->hasYield; }
  bool isAnonymous() const { return kind == FunctionKind::Lambda || kind == FunctionKind::AnonymousMethod; }
};

/// The members of one type that share a name. A field-like event has both a field and a property.
struct MemberGroup {
  Field* field = nullptr;
  Property* property = nullptr;
  std::vector<Function*> methods;
};

struct Members {
  std::map<std::string, MemberGroup> byName;
  std::vector<Field*> fields; ///< In order of declaration.
  std::vector<Function*> functions;
  std::vector<Function*> constructors;
  std::vector<Property*> properties; ///< With the indexers and the events, but for explicit implementations.
  std::multimap<std::string, Function*> methodsByName; ///< With the accessors and the explicit implementations.
  std::map<std::string, const Type*> aliases;          ///< The types that synthesized members name.
  Function* primaryConstructor = nullptr;
  std::map<const Parameter*, Field*> primaryFields; ///< For those of its parameters that other members use.
  Function* staticConstructor = nullptr; ///< Also runs the initialisers of static fields. Null if there is neither.
};

struct TypeSymbol {
  TypeKind kind = TypeKind::Class;
  std::string name;
  std::string namespaceName;
  SourceLoc where;
  TypeSymbol* outer = nullptr;
  bool isLibrary = false;
  bool isHidden = false; ///< A helper of the library, which programs cannot name.
  bool isStatic = false;
  bool isAbsent = false; ///< .NET has it and the library does not. See dotnet_api.h.
  bool isAbstract = false;
  bool isSealed = false;
  bool isReadonly = false;
  bool isRecord = false;
  bool isRefStruct = false;
  bool isAnonymous = false;
  bool hasUnknownBase = false; ///< Or an unknown interface.
  unsigned rank = 0;           ///< Of the library's classes that stand for arrays.
  std::vector<const ast::TypeDeclaration*> parts;
  bool hasResolvedBases = false;
  const Type* base = nullptr; ///< As written, as are the interfaces. See hierarchy.h.
  Types interfaces;
  std::vector<TypeParameter*> typeParameters; ///< Those of enclosing classes first.
  std::vector<TypeSymbol*> nested;
  const Type* self = nullptr;       ///< Its type as seen from inside it.
  const Type* underlying = nullptr; ///< Of an enum, once its members are known.
  std::optional<Members> members;   ///< See `Program::membersOf`.

  size_t arity() const { return typeParameters.size() - (outer ? outer->typeParameters.size() : 0); }
};

inline bool isLibraryType(const Type* type, llvm::StringRef name) {
  return type->symbol && type->symbol->isLibrary && type->symbol->name == name;
}

/// The type of what is really passed or returned.
inline const Type* passedAs(const Type* type, RefKind refKind) {
  return refKind == RefKind::None ? type : type->pool->address(type);
}

/// Of any rank.
inline bool isArray(const Type* type) { return type->symbol && type->symbol->rank > 0; }
inline bool isSpan(const Type* type) { return isLibraryType(type, "Span") || isLibraryType(type, "ReadOnlySpan"); }

inline bool isRefStruct(const Type* type) { return type->symbol && type->symbol->isRefStruct; }

/// Whether the methods of a struct are given its address. Nothing can tell if the library's immutable ones are not.
inline bool passesThisByAddress(const Type* type) {
  return type->is(TypeKind::Struct) && !(type->symbol->isLibrary && type->symbol->isReadonly);
}

/// Maps the type parameters of `type`'s declaration to its arguments.
inline Substitution substitutionOf(const Type* type) {
  Substitution substitution;
  for (size_t index = 0; index < type->arguments.size(); ++index)
    substitution[type->symbol->typeParameters[index]] = type->arguments[index];
  return substitution;
}

/// The type of a member that `owner`'s declaration gives as `declared`.
inline const Type* typeOfMember(const Type* declared, const Type* owner) {
  return declared->isOpen ? owner->pool->substitute(declared, substitutionOf(owner)) : declared;
}

inline Substitution FunctionUse::substitution() const {
  Substitution substitution = substitutionOf(owner);
  auto argument = typeArguments.begin();
  for (const Function* generic = function; generic; generic = generic->parent)
    for (const TypeParameter* parameter : generic->typeParameters)
      if (argument != typeArguments.end()) substitution[parameter] = *argument++;
  return substitution;
}

} // namespace funarg::frontend::csharp

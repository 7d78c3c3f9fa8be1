// The declarations of a C# program and of the library, and the types that their syntax names.
// A type's members are declared on first use, so they may mention types that are declared later.
// A library type is declared, and parsed, when its name is first looked up.
#pragma once

#include "frontend/csharp/model/dotnet_api.h"
#include "frontend/csharp/model/namespaces.h"

#include <llvm/ADT/StringSet.h>

namespace funarg::frontend::csharp {

/// Where a name is looked up from.
struct Site {
  TypeSymbol* owner = nullptr;
  const Function* function = nullptr; ///< May be null.
  bool isDirective = false;           ///< A `using` does not see those beside it.
};

/// What a name that is no value can mean. Neither, if it is unknown.
struct TypeOrNamespace {
  const Type* type = nullptr;
  std::string namespaceName;

  explicit operator bool() const { return type || !namespaceName.empty(); }
};

/// A delegate type's `Invoke`, with its type arguments filled in.
struct Signature {
  std::vector<Parameter> parameters;
  const Type* result = nullptr;
  RefKind resultRefKind = RefKind::None;
};

/// Binds the library's code when lowering first needs it, so that a program pays only for what it reaches.
class LibraryBinder {
public:
  virtual ~LibraryBinder() = default;
  virtual void bindBody(Function& function) = 0;
  /// Afterwards its constants have values, and its list of fields is complete.
  virtual void bindFields(TypeSymbol& symbol) = 0;
};

class Program {
public:
  explicit Program(const ast::CompilationUnit& user);

  /// Makes an object that lives as long as the program.
  template <class T> T* make(T value = {}) {
    auto owned = std::make_shared<T>(std::move(value));
    objects_.push_back(owned);
    return owned.get();
  }

  /// Runs `step`, and notes the error that stops it. Gives whether it finished.
  bool attempt(llvm::function_ref<void()> step);
  /// The same for a step about `symbol`, except that an error in the library is thrown.
  void attemptIn(const TypeSymbol& symbol, llvm::function_ref<void()> step) {
    if (symbol.isLibrary) return step();
    attempt(step);
  }

  // program.cpp
  const Type* unknownType(const std::string& name = "?");
  /// The library's type with that name and number of type parameters, or null.
  TypeSymbol* findLibraryType(const std::string& name, size_t arity = 0);
  const Type* libraryType(const std::string& name, Types arguments = {});
  const Type* nullable(const Type* type);
  /// The static method of a library class that has these parameters, where null stands for any type.
  FunctionUse libraryMethod(const std::string& owner, const std::string& name, const Types& parameters,
                            Types typeArguments = {});
  /// The user's types, nested ones included, in order of declaration.
  const std::vector<TypeSymbol*>& userTypes() const { return userTypes_; }
  /// Declares all the library's types, as no compilation needs to.
  const std::vector<TypeSymbol*>& allLibraryTypes();
  /// The extension methods with that name that the user, or else the library, declares.
  std::vector<Function*> extensionMethods(const std::string& name, bool ofLibrary);
  /// An array type of any rank.
  const Type* arrayType(const Type* element, unsigned rank, SourceLoc where);
  /// Resolves what `symbol` derives from and implements, unless that is done or under way.
  void resolveBases(TypeSymbol& symbol);
  void resolveBounds(TypeParameter& parameter, const ast::TypeParameter& syntax, Site site);

  // anonymous_types.cpp
  const Type* anonymousType(const std::vector<std::string>& names, Types members);

  // members.cpp
  Members& membersOf(TypeSymbol* symbol);
  const MemberGroup* findMembers(const Type* type, const std::string& name);
  /// Declares a method, constructor or local function whose `owner`, `kind` and `parent` are set.
  void declareSignature(Function& function, const ast::Function& syntax);
  std::vector<Parameter> declareParameters(const std::vector<ast::Parameter>& syntax, Site site);
  Function* invokeMethodOf(const Type* delegate);
  const Signature& signatureOf(const Type* delegate);
  const Type* underlyingType(const Type* enumType);

  // type_names.cpp
  const Type* resolveType(const ast::Type& syntax, Site site);
  /// As `resolveType`, for a type that need have no values.
  const Type* resolveContainer(const ast::Type& syntax, Site site);
  Types resolveTypes(const std::vector<ast::TypePtr>& syntax, Site site);
  TypeOrNamespace findSimpleName(const ast::Name& name, const Types& arguments, Site site);
  /// What the `A` of `A::B` stands for.
  TypeOrNamespace findAlias(const ast::Name& name);
  /// The types of the `using static` directives that apply there.
  Types staticImportsAt(SourceLoc where);
  /// How far out the directive or the namespace is that brings the extension methods of `symbol` into view, if any
  /// does.
  std::optional<size_t> distanceTo(const TypeSymbol& symbol, SourceLoc where);
  /// Refuses a name that `qualifier` lacks.
  TypeOrNamespace findQualifiedName(const TypeOrNamespace& qualifier, const ast::Name& name, const Types& arguments,
                                    Site site);
  const Type* findNestedType(const Type* outer, const std::string& name, const Types& arguments, Site site);

  const ast::CompilationUnit& user;
  TypePool types;
  DotnetApi dotnet{*this};
  const Type *voidType, *boolType, *charType, *intType, *uintType, *longType, *ulongType, *floatType, *doubleType,
      *decimalType, *stringType, *objectType;
  std::vector<CompileError> errors;
  std::vector<Function*> staticLocalFunctions; ///< No scope lists these.
  Function* topLevel = nullptr;                ///< The top-level statements, if there are any.
  /// Whether the user's code can notice an exception. If not, the library's handlers are left out too.
  bool hasHandlers = false;
  bool hasDisposableEnumerators = false; ///< Among the user's types.
  std::unique_ptr<LibraryBinder> libraryBinder;

private:
  /// Declares the library's types with that name, unless that is done.
  void loadLibraryTypes(const std::string& name);
  void completeLibraryTypes();
  void resolveOwnBounds(TypeSymbol& symbol);
  void declareType(const ast::TypeDeclaration& syntax, TypeSymbol* outer, bool isLibrary);
  TypeSymbol* addType(TypeSymbol symbol);
  void declareTopLevel();
  void findBuiltInTypes();
  TypeParameter* declareTypeParameter(const ast::TypeParameter& syntax);
  TypeOrNamespace findInNamespace(const std::string& space, const std::string& name, const Types& arguments, Site site);
  TypeOrNamespace findImported(const NamespaceLevel& level, const std::string& name, const Types& arguments, Site site);
  TypeOrNamespace findInNamespaces(const ast::Name& name, const Types& arguments, Site site);

  TypeOrNamespace resolveName(const ast::Type& syntax, Site site);
  /// What an alias or a `using static` names.
  TypeOrNamespace targetOf(const ast::Using& directive);

  std::vector<std::shared_ptr<void>> objects_;
  Namespaces namespaces_{user};
  std::vector<TypeSymbol*> userTypes_, libraryTypes_;
  std::vector<TypeSymbol*> extensionClasses_; ///< The user's.
  llvm::StringSet<> loadedNames_;
  size_t completeLibraryTypes_ = 0; ///< How many of `libraryTypes_` have their bases and bounds.
  bool defersCompletion_ = true;

  std::map<const Type*, Signature> signatures_;
  std::map<std::string, const Type*> unknownTypes_;
  std::map<const ast::Using*, TypeOrNamespace> directiveTargets_;
  std::map<std::vector<std::string>, TypeSymbol*> anonymousTypes_;
};

/// Whether `type` is the `var` that asks for inference.
bool isVar(const ast::Type& type);

} // namespace funarg::frontend::csharp

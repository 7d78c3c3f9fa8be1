// The declarations of one C# file and of the library, and the types that their syntax names.
// A type's members are declared on first use, so they may mention types that are declared later.
#pragma once

#include "frontend/csharp/model/dotnet_api.h"

namespace funarg::frontend::csharp {

/// Where a name is looked up from.
struct Site {
  TypeSymbol* owner = nullptr;
  const Function* function = nullptr; ///< May be null.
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
};

class Program {
public:
  Program(const ast::CompilationUnit& user, const std::vector<ast::CompilationUnit>& library);

  /// Makes an object that lives as long as the program.
  template <class T> T* make(T value = {}) {
    auto owned = std::make_shared<T>(std::move(value));
    objects_.push_back(owned);
    return owned.get();
  }

  // program.cpp
  /// The library's type with that name and number of type parameters, or null.
  TypeSymbol* findLibraryType(const std::string& name, size_t arity = 0) const;
  const Type* libraryType(const std::string& name, Types arguments = {});
  const Type* nullable(const Type* type);
  /// The static method of a library class that has these parameters, where null stands for any type.
  FunctionUse libraryMethod(const std::string& owner, const std::string& name, const Types& parameters,
                            Types typeArguments = {});
  /// The user's types, nested ones included, in order of declaration.
  const std::vector<TypeSymbol*>& userTypes() const { return userTypes_; }
  const std::vector<TypeSymbol*>& libraryTypes() const { return libraryTypes_; }
  /// The extension methods with that name that the user, or else the library, declares.
  std::vector<Function*> extensionMethods(const std::string& name, bool ofLibrary);
  /// The types of the `using static` directives.
  const Types& staticImports() const { return staticImports_; }

  // members.cpp
  Members& membersOf(TypeSymbol* symbol);
  const MemberGroup* findMembers(const Type* type, const std::string& name);
  /// Declares a method, constructor or local function whose `owner`, `kind` and `parent` are set.
  void declareSignature(Function& function, const ast::Function& syntax);
  std::vector<Parameter> declareParameters(const std::vector<ast::Parameter>& syntax, Site site);
  Function* invokeMethodOf(const Type* delegate);
  const Signature& signatureOf(const Type* delegate);
  const Type* underlyingType(const Type* enumType);
  const Type* typeOfMember(const Type* declared, const Type* owner);

  // type_names.cpp
  const Type* resolveType(const ast::Type& syntax, Site site);
  Types resolveTypes(const std::vector<ast::TypePtr>& syntax, Site site);
  TypeOrNamespace findSimpleName(const std::string& name, const Types& arguments, Site site);
  /// Refuses a name that `qualifier` lacks.
  TypeOrNamespace findQualifiedName(const TypeOrNamespace& qualifier, const ast::Name& name, const Types& arguments,
                                    Site site);
  const Type* findNestedType(const Type* outer, const std::string& name, const Types& arguments, Site site);

  const ast::CompilationUnit& user;
  TypePool types;
  DotnetApi dotnet{*this};
  const Type *voidType, *boolType, *byteType, *charType, *intType, *longType, *doubleType, *stringType, *objectType;
  Function* topLevel = nullptr; ///< The top-level statements, if there are any.

private:
  void declareType(const ast::TypeDeclaration& syntax, TypeSymbol* outer, bool isLibrary);
  TypeSymbol* addType(TypeSymbol symbol);
  void declareTopLevel();
  const TypeParameter* declareTypeParameter(const ast::TypeParameter& syntax);
  TypeSymbol* findTopLevelType(const std::string& name, size_t arity, Site site) const;
  TypeOrNamespace resolveName(const ast::Type& syntax, Site site);
  /// As `resolveType`, for a type that need have no values.
  const Type* resolveContainer(const ast::Type& syntax, Site site);

  std::vector<std::shared_ptr<void>> objects_;
  std::multimap<std::string, TypeSymbol*> topLevelTypes_;
  std::vector<TypeSymbol*> userTypes_, libraryTypes_;
  std::vector<TypeSymbol*> extensionClasses_;
  std::set<std::string> namespaces_;
  std::set<std::string> imports_;
  std::map<std::string, TypeOrNamespace> aliases_;
  Types staticImports_;
  std::map<const Type*, Signature> signatures_;
};

/// Whether `type` is the `var` that asks for inference.
bool isVar(const ast::Type& type);
/// `A.B` for `A.B.C`, and empty for `A`.
std::string enclosingNamespace(const std::string& name);

} // namespace funarg::frontend::csharp

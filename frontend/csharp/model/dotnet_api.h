// What real .NET has, whether or not the library does. With it a call is never bound to another overload than .NET's,
// and what the library lacks is called not supported, never invalid.
//
// The facts are the sorted lines of library/dotnet_api.txt, which are parsed only when they are asked for:
//
//     type List`1                                         a public type of any namespace
//     namespace System.Text
//     extension Where                                     the name of an extension method
//     head List`1 class List<T> : IEnumerable<T>;         the parameter types that a type converts to implicitly
//     member List`1.Count                                 a member of a type that the library has
//     member List`1.Add void M(T item);                   one overload of a method, or of `new`
#pragma once

#include "frontend/csharp/model/symbols.h"

namespace funarg::frontend::csharp {

class Program;

bool isDotnetType(const std::string& name, size_t arity);
bool isDotnetNamespace(const std::string& name);
bool isDotnetExtensionMethod(const std::string& name);

/// Declares .NET's types and methods as symbols that are marked `isAbsent`, so that overload resolution can try them.
class DotnetApi {
public:
  explicit DotnetApi(Program& program) : program_(program) {}

  /// For a user's type, these find what it inherits.
  bool hasMember(const Type* type, const std::string& name);
  std::vector<FunctionUse> overloads(const Type* type, const std::string& name);

  /// A type that .NET's signatures mention and the library lacks.
  const Type* absentType(const std::string& name, const Types& arguments);
  /// The instance of the absent `target` that `type` converts to, such as `IEnumerable<int>` for `int[]`, or null.
  const Type* viewAs(const Type* type, const TypeSymbol* target);
  bool converts(const Type* from, const Type* to);

private:
  /// The absent types whose members `type` has, nearest first.
  Types counterpartsOf(const Type* type);
  TypeSymbol* symbolFor(const std::string& key);
  const ast::TypeDeclaration& parseClass(const std::string& text);

  Program& program_;
  std::map<std::string, TypeSymbol*> symbols_;
  std::map<std::pair<const TypeSymbol*, std::string>, std::vector<Function*>> methods_;
};

inline bool isAbsent(const Type* type) { return type->symbol && type->symbol->isAbsent; }

} // namespace funarg::frontend::csharp

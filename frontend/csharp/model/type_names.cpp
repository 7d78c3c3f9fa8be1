// Finds the types and namespaces that names stand for.
#include "frontend/csharp/model/program.h"
#include "frontend/csharp/model/unsupported.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace funarg::frontend::csharp {
namespace {

bool isInLibrary(Site site) { return site.owner && site.owner->isLibrary; }

bool isVisible(const TypeSymbol& symbol, Site site) { return isInLibrary(site) ? symbol.isLibrary : !symbol.isHidden; }

const TypeParameter* findTypeParameter(const std::vector<const TypeParameter*>& parameters, const std::string& name) {
  for (const TypeParameter* parameter : llvm::reverse(parameters))
    if (parameter->name == name) return parameter;
  return nullptr;
}

std::string qualify(const std::string& outer, const std::string& name) {
  return outer.empty() ? name : outer + "." + name;
}

} // namespace

bool isVar(const ast::Type& type) {
  if (const auto* nullable = std::get_if<ast::NullableType>(&type.node)) return isVar(*nullable->underlying);
  const auto* named = std::get_if<ast::NamedType>(&type.node);
  return named && !named->qualifier && named->name == "var";
}

std::string enclosingNamespace(const std::string& name) {
  const size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(0, dot);
}

const Type* Program::resolveType(const ast::Type& syntax, Site site) {
  const Type* type = resolveContainer(syntax, site);
  // Some of .NET's classes, such as `Array`, have only their static members here.
  if (!type->symbol || !type->symbol->isLibrary || !type->symbol->isStatic) return type;
  if (site.owner && site.owner->isAbsent) return dotnet.absentType(type->symbol->name, {});
  unsupported(syntax.where, quote(type) + " as the type of a value is");
}

const Type* Program::resolveContainer(const ast::Type& syntax, Site site) {
  const TypeOrNamespace meaning = resolveName(syntax, site);
  if (!meaning.type) reject(syntax.where, "CS0118", quote(meaning.namespaceName) + " is a namespace, not a type");
  return meaning.type;
}

Types Program::resolveTypes(const std::vector<ast::TypePtr>& syntax, Site site) {
  Types resolved;
  for (const ast::TypePtr& item : syntax) {
    resolved.push_back(resolveType(*item, site));
    if (resolved.back() == voidType) reject(item->where, "CS1547", "`void` cannot be used here");
  }
  return resolved;
}

TypeOrNamespace Program::resolveName(const ast::Type& syntax, Site site) {
  using Result = TypeOrNamespace;
  return ir::dispatch(
      syntax.node,
      [&](const ast::ArrayType& array) {
        const Type* element = resolveType(*array.element, site);
        if (element == voidType) reject(syntax.where, "CS1547", "`void` cannot be used here");
        return Result{types.array(element)};
      },
      [&](const ast::NullableType& type) { return Result{nullable(resolveType(*type.underlying, site))}; },
      [&](const ast::TupleType& tuple) { return Result{types.tuple(resolveTypes(tuple.elements, site), tuple.names)}; },
      [&](const ast::NamedType& named) {
        const Types arguments = resolveTypes(named.arguments, site);
        if (named.qualifier)
          return findQualifiedName(resolveName(*named.qualifier, site), {named.name, syntax.where}, arguments, site);
        if (Result found = findSimpleName(named.name, arguments, site)) return found;
        if (site.owner && site.owner->isAbsent) return Result{dotnet.absentType(named.name, arguments)};
        refuseKnownType(named.name, arguments.size(), syntax.where);
        if (named.name == "var") reject(syntax.where, "CS0825", "`var` can only declare a local variable");
        for (const auto& [name, symbol] : llvm::make_range(topLevelTypes_.equal_range(named.name)))
          if (!symbol->isLibrary)
            reject(syntax.where, "CS0305", quote(symbol->self) + " takes another number of type arguments");
        reject(syntax.where, "CS0246", "no type named " + quote(named.name) + " is in the program or in .NET");
      });
}

/// The nearest namespace wins, then the imported ones, then the library, which needs no `using`.
TypeSymbol* Program::findTopLevelType(const std::string& name, size_t arity, Site site) const {
  const std::string here = site.owner ? site.owner->namespaceName : "";
  const auto rank = [&](const TypeSymbol& symbol) -> size_t {
    const std::string& home = symbol.namespaceName;
    if (symbol.isLibrary) return 2;
    if (home.empty() || (here + ".").starts_with(home + ".")) return 4 + home.size();
    return imports_.contains(home) ? 3 : 1;
  };
  TypeSymbol* best = nullptr;
  for (const auto& [key, symbol] : llvm::make_range(topLevelTypes_.equal_range(name)))
    if (symbol->arity() == arity && isVisible(*symbol, site) && (!best || rank(*symbol) > rank(*best))) best = symbol;
  return best;
}

const Type* Program::findNestedType(const Type* outer, const std::string& name, const Types& arguments, Site site) {
  if (!outer->symbol) return nullptr;
  for (TypeSymbol* symbol : outer->symbol->nested) {
    if (symbol->name != name || symbol->arity() != arguments.size() || !isVisible(*symbol, site)) continue;
    Types all = outer->arguments;
    llvm::append_range(all, arguments);
    return types.named(symbol, std::move(all));
  }
  return nullptr;
}

TypeOrNamespace Program::findSimpleName(const std::string& name, const Types& arguments, Site site) {
  const Type* keyword = llvm::StringSwitch<const Type*>(name)
                            .Case("void", voidType)
                            .Case("bool", boolType)
                            .Case("byte", byteType)
                            .Case("char", charType)
                            .Case("int", intType)
                            .Case("long", longType)
                            .Case("double", doubleType)
                            .Case("string", stringType)
                            .Case("object", objectType)
                            .Default(nullptr);
  if (keyword) return {keyword};
  for (const Function* function = site.function; function && arguments.empty(); function = function->parent)
    if (const TypeParameter* found = findTypeParameter(function->typeParameters, name)) return {types.parameter(found)};
  if (site.owner && arguments.empty())
    if (const TypeParameter* found = findTypeParameter(site.owner->typeParameters, name))
      return {types.parameter(found)};
  for (const TypeSymbol* owner = site.owner; owner; owner = owner->outer)
    if (const Type* nested = findNestedType(owner->self, name, arguments, site)) return {nested};
  if (!isInLibrary(site)) {
    if (const auto alias = aliases_.find(name); alias != aliases_.end() && arguments.empty()) return alias->second;
    for (const Type* imported : staticImports_)
      if (const Type* nested = findNestedType(imported, name, arguments, site)) return {nested};
  }
  if (TypeSymbol* symbol = findTopLevelType(name, arguments.size(), site)) return {types.named(symbol, arguments)};
  if (name == "MulticastDelegate") return {libraryType("Delegate")};
  if (name == "ValueTuple" && arguments.size() > 1) return {types.tuple(arguments)};
  for (std::string outer = site.owner ? site.owner->namespaceName : "";; outer = enclosingNamespace(outer)) {
    if (namespaces_.contains(qualify(outer, name))) return {nullptr, qualify(outer, name)};
    if (outer.empty()) return {nullptr, isDotnetNamespace(name) ? name : ""};
  }
}

TypeOrNamespace Program::findQualifiedName(const TypeOrNamespace& qualifier, const ast::Name& name,
                                           const Types& arguments, Site site) {
  if (qualifier.type) {
    if (const Type* nested = findNestedType(qualifier.type, name.text, arguments, site)) return {nested};
    if (dotnet.hasMember(qualifier.type, name.text)) unsupported(name.where, ".NET's " + quote(name.text) + " is");
    reject(name.where, "CS0426", quote(qualifier.type) + " has no nested type named " + quote(name.text));
  }
  for (const auto& [key, symbol] : llvm::make_range(topLevelTypes_.equal_range(name.text)))
    if (symbol->namespaceName == qualifier.namespaceName && symbol->arity() == arguments.size() &&
        isVisible(*symbol, site))
      return {types.named(symbol, arguments)};
  const std::string full = qualify(qualifier.namespaceName, name.text);
  if (namespaces_.contains(full) || isDotnetNamespace(full)) return {nullptr, full};
  if (qualifier.namespaceName == "System" && (name.text == "MulticastDelegate" || name.text == "ValueTuple"))
    return findSimpleName(name.text, arguments, site);
  refuseKnownType(name.text, arguments.size(), name.where);
  reject(name.where, "CS0234", quote(full) + " is neither in the program nor in .NET");
}

} // namespace funarg::frontend::csharp

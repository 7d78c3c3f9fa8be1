// Finds the types and namespaces that names stand for.
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/program.h"
#include "frontend/csharp/model/unsupported.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace funarg::frontend::csharp {
namespace {

bool isInLibrary(Site site) { return site.owner && site.owner->isLibrary; }

bool isSynthesized(Site site) { return site.function && site.function->member().isSynthesized; }

bool isVisible(const TypeSymbol& symbol, Site site) {
  return isInLibrary(site) ? symbol.isLibrary : !symbol.isHidden || isSynthesized(site);
}

/// Whether `symbol` is a private type of a user's class that `site` is outside of.
bool isOutOfReach(const TypeSymbol& symbol, Site site) {
  const auto isPrivate = [](const ast::TypeDeclaration* part) {
    return !part->modifiers.isPublic && !part->modifiers.isInternal && !part->modifiers.isProtected;
  };
  if (symbol.isLibrary || symbol.outer->kind == TypeKind::Interface || !llvm::all_of(symbol.parts, isPrivate))
    return false;
  const TypeSymbol* inner = site.owner;
  while (inner && inner != symbol.outer) inner = inner->outer;
  return !inner;
}

/// The library's type that a keyword stands for, or null.
const char* typeOfKeyword(llvm::StringRef keyword) {
  // clang-format off
  return llvm::StringSwitch<const char*>(keyword)
      .Case("bool", "Boolean").Case("char", "Char").Case("string", "String").Case("object", "Object")
      .Case("sbyte", "SByte").Case("short", "Int16").Case("int", "Int32").Case("long", "Int64")
      .Case("byte", "Byte").Case("ushort", "UInt16").Case("uint", "UInt32").Case("ulong", "UInt64")
      .Case("float", "Single").Case("double", "Double").Case("decimal", "Decimal")
      .Default(nullptr);
  // clang-format on
}

/// The name that an unknown type is shown by.
std::string lastNameIn(const ast::Type& syntax) {
  if (const auto* named = std::get_if<ast::NamedType>(&syntax.node))
    return named->name + (named->arguments.empty() ? "" : "<>");
  return std::holds_alternative<ast::RefusedType>(syntax.node) ? std::get<ast::RefusedType>(syntax.node).text : "?";
}

const TypeParameter* findTypeParameter(const std::vector<TypeParameter*>& parameters, const std::string& name) {
  for (const TypeParameter* parameter : llvm::reverse(parameters))
    if (parameter->name == name) return parameter;
  return nullptr;
}

} // namespace

bool isVar(const ast::Type& type) {
  if (const auto* nullable = std::get_if<ast::NullableType>(&type.node)) return isVar(*nullable->underlying);
  const auto* named = std::get_if<ast::NamedType>(&type.node);
  return named && !named->qualifier && named->name == "var";
}

const Type* Program::resolveType(const ast::Type& syntax, Site site) {
  const Type* type = resolveContainer(syntax, site);
  // Some of .NET's types, such as `HashCode`, have only their static members here.
  if (!type->symbol || !type->symbol->isLibrary || !type->symbol->isStatic) return type;
  if (site.owner && site.owner->isAbsent) return dotnet.absentType(type->symbol->name, {});
  attempt([&] { unsupported(syntax.where, quote(type) + " as the type of a value is"); });
  return unknownType(type->symbol->name);
}

const Type* Program::resolveContainer(const ast::Type& syntax, Site site) {
  TypeOrNamespace meaning;
  const auto resolve = [&] {
    meaning = resolveName(syntax, site);
    if (!meaning.type) reject(syntax.where, "CS0118", quote(meaning.namespaceName) + " is a namespace, not a type");
  };
  if (isInLibrary(site))
    resolve();
  else
    attempt(resolve);
  return meaning.type ? meaning.type : unknownType(lastNameIn(syntax));
}

TypeOrNamespace Program::targetOf(const ast::Using& directive) {
  const auto [entry, isNew] = directiveTargets_.try_emplace(&directive, unknownType(lastNameIn(*directive.target)));
  const Site site{.isDirective = true};
  if (isNew)
    attempt([&, &target = entry->second] {
      target = directive.isStatic ? TypeOrNamespace{resolveContainer(*directive.target, site)}
                                  : resolveName(*directive.target, site);
    });
  return entry->second;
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
        return Result{arrayType(resolveType(*array.element, site), array.rank, syntax.where)};
      },
      [&](const ast::RefusedType& type) { return Result{unknownType(type.text)}; },
      [&](const ast::NullableType& type) { return Result{nullable(resolveType(*type.underlying, site))}; },
      [&](const ast::TupleType& tuple) { return Result{types.tuple(resolveTypes(tuple.elements, site), tuple.names)}; },
      [&](const ast::NamedType& named) {
        const Types arguments = resolveTypes(named.arguments, site);
        if (named.qualifier)
          return findQualifiedName(resolveName(*named.qualifier, site), {named.name, syntax.where}, arguments, site);
        if (named.isAlias) return findAlias({named.name, syntax.where});
        if (named.isGlobal) return findQualifiedName({}, {named.name, syntax.where}, arguments, site);
        if (Result found = findSimpleName({named.name, syntax.where}, arguments, site)) return found;
        if (site.owner && site.owner->isAbsent) return Result{dotnet.absentType(named.name, arguments)};
        refuseKnownType(named.name, arguments.size(), syntax.where);
        if (named.name == "var") reject(syntax.where, "CS0825", "`var` can only declare a local variable");
        for (const TypeSymbol* symbol : namespaces_.typesNamed(named.name))
          if (!symbol->isLibrary && symbol->typeParameters.size() != arguments.size())
            reject(syntax.where, "CS0305", quote(symbol->self) + " takes another number of type arguments");
        reject(syntax.where, "CS0246", "no type named " + quote(named.name) + " is in scope");
      });
}

/// Of a user's type and the library's with one full name, the user's wins.
TypeOrNamespace Program::findInNamespace(const std::string& space, const std::string& name, const Types& arguments,
                                         Site site) {
  loadLibraryTypes(name);
  TypeSymbol* found = nullptr;
  for (TypeSymbol* symbol : namespaces_.typesNamed(name))
    if (symbol->namespaceName == space && symbol->arity() == arguments.size() && isVisible(*symbol, site))
      found = symbol;
  if (found) return {types.named(found, arguments)};
  const std::string full = qualify(space, name);
  return {nullptr, arguments.empty() && namespaces_.exists(full) ? full : ""};
}

TypeOrNamespace Program::findImported(const NamespaceLevel& level, const std::string& name, const Types& arguments,
                                      Site site) {

  const Type* found = nullptr;
  for (const ast::Using* directive : level.usings) {
    const Type* type = nullptr;
    if (directive->isStatic)
      type = findNestedType(targetOf(*directive).type, name, arguments, site);
    else if (directive->alias.text.empty())
      type = findInNamespace(namespaces_.importedBy(*directive, level), name, arguments, site).type;
    else if (directive->alias.text == name && arguments.empty())
      return targetOf(*directive);
    if (type && (!found || found->symbol->isLibrary)) found = type;
  }
  return {found};
}

/// The nearest namespace wins, then what it imports, and so on outwards. The library needs no `using`.
TypeOrNamespace Program::findInNamespaces(const ast::Name& name, const Types& arguments, Site site) {
  bool ignoresUsings = site.isDirective;
  for (const NamespaceLevel& level :
       isInLibrary(site) ? std::vector<NamespaceLevel>{} : namespaces_.levelsAt(name.where)) {
    if (TypeOrNamespace found = findInNamespace(level.name, name.text, arguments, site)) return found;
    if (std::exchange(ignoresUsings, false)) continue;
    if (TypeOrNamespace found = findImported(level, name.text, arguments, site)) return found;
  }
  TypeSymbol* symbol = findLibraryType(name.text, arguments.size());
  if (symbol && isVisible(*symbol, site)) return {types.named(symbol, arguments)};
  return {nullptr, isDotnetNamespace(name.text) ? name.text : ""};
}

TypeOrNamespace Program::findAlias(const ast::Name& name) {
  for (const NamespaceLevel& level : namespaces_.levelsAt(name.where))
    for (const ast::Using* directive : level.usings)
      if (directive->alias.text == name.text) return targetOf(*directive);
  reject(name.where, "CS0432", "no alias is named " + quote(name.text));
}

Types Program::staticImportsAt(SourceLoc where) {
  Types imported;
  for (const NamespaceLevel& level : namespaces_.levelsAt(where))
    for (const ast::Using* directive : level.usings)
      if (directive->isStatic) imported.push_back(targetOf(*directive).type);
  return imported;
}

std::optional<size_t> Program::distanceTo(const TypeSymbol& symbol, SourceLoc where) {
  const std::vector<NamespaceLevel> levels = namespaces_.levelsAt(where);
  for (const auto& [index, level] : llvm::enumerate(levels)) {
    if (level.name == symbol.namespaceName) return 2 * index;
    for (const ast::Using* directive : level.usings)
      if (directive->isStatic
              ? targetOf(*directive).type == symbol.self
              : directive->alias.text.empty() && namespaces_.importedBy(*directive, level) == symbol.namespaceName)
        return 2 * index + 1;
  }
  return std::nullopt;
}

const Type* Program::findNestedType(const Type* outer, const std::string& name, const Types& arguments, Site site) {
  if (!outer->symbol) return nullptr;
  for (TypeSymbol* symbol : outer->symbol->nested) {
    if (symbol->name != name || symbol->arity() != arguments.size() || !isVisible(*symbol, site) ||
        isOutOfReach(*symbol, site))
      continue;
    Types all = outer->arguments;
    llvm::append_range(all, arguments);
    return types.named(symbol, std::move(all));
  }
  resolveBases(*outer->symbol);
  return outer->symbol->base ? findNestedType(baseOf(outer), name, arguments, site) : nullptr;
}

TypeOrNamespace Program::findSimpleName(const ast::Name& name, const Types& arguments, Site site) {
  const std::string& text = name.text;
  if (text == "void") return {voidType};
  if (const char* builtIn = typeOfKeyword(text)) return {libraryType(builtIn)};
  if (isSynthesized(site) && site.owner->members->aliases.contains(text))
    return {site.owner->members->aliases.at(text)};
  for (const Function* function = site.function; function && arguments.empty(); function = function->parent)
    if (const TypeParameter* found = findTypeParameter(function->typeParameters, text)) return {types.parameter(found)};
  for (const TypeSymbol* owner = site.owner; owner; owner = owner->outer) {
    const TypeParameter* found = arguments.empty() ? findTypeParameter(owner->typeParameters, text) : nullptr;
    if (found && !(owner->outer && llvm::is_contained(owner->outer->typeParameters, found)))
      return {types.parameter(found)};
    if (const Type* nested = findNestedType(owner->self, text, arguments, site)) return {nested};
  }
  return findInNamespaces(name, arguments, site);
}

/// A `qualifier` that is neither stands for the global namespace.
TypeOrNamespace Program::findQualifiedName(const TypeOrNamespace& qualifier, const ast::Name& name,
                                           const Types& arguments, Site site) {
  if (qualifier.type) {
    if (const Type* nested = findNestedType(qualifier.type, name.text, arguments, site)) return {nested};
    if (isInDoubt(qualifier.type)) failSilently();
    if (dotnet.hasMember(qualifier.type, name.text)) unsupported(name.where, ".NET's " + quote(name.text) + " is");
    reject(name.where, "CS0426", quote(qualifier.type) + " has no nested type named " + quote(name.text));
  }
  if (TypeOrNamespace found = findInNamespace(qualifier.namespaceName, name.text, arguments, site)) return found;
  const std::string full = qualify(qualifier.namespaceName, name.text);
  refuseKnownType(name.text, arguments.size(), name.where);
  reject(name.where, "CS0234", quote(full) + " is neither in the program nor in .NET");
}

} // namespace funarg::frontend::csharp

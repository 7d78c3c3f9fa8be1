#include "frontend/csharp/model/dotnet_api.h"

#include "frontend/csharp/library/sources.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/program.h"
#include "frontend/csharp/syntax/parser.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <ranges>

namespace funarg::frontend::csharp {
namespace {

/// What follows `subject` on each line that starts with those words.
std::vector<llvm::StringRef> factsAbout(const std::string& subject) {
  const llvm::StringRef text = dotnetApiText();
  const auto linesFrom = [&](size_t offset) { return text.drop_front(text.take_front(offset).rfind('\n') + 1); };
  const auto offsets = std::views::iota(size_t{0}, text.size());
  const auto first = std::ranges::partition_point(offsets, [&](size_t offset) { return linesFrom(offset) < subject; });

  std::vector<llvm::StringRef> facts;
  for (llvm::StringRef line : llvm::split(text.drop_front(first - offsets.begin()), '\n')) {
    if (!line.consume_front(subject) || !(line.empty() || line.consume_front(" "))) break;
    facts.push_back(line);
  }
  return facts;
}

std::string keyOf(const std::string& name, size_t arity) {
  return arity == 0 ? name : name + "`" + std::to_string(arity);
}

std::string memberSubject(const Type* owner, const std::string& name) {
  return "member " + keyOf(owner->symbol->name, owner->arguments.size()) + "." + name;
}

} // namespace

bool isDotnetType(const std::string& name, size_t arity) { return !factsAbout("type " + keyOf(name, arity)).empty(); }
bool isDotnetNamespace(const std::string& name) { return !factsAbout("namespace " + name).empty(); }
bool isDotnetExtensionMethod(const std::string& name) { return !factsAbout("extension " + name).empty(); }

const ast::TypeDeclaration& DotnetApi::parseClass(const std::string& text) {
  return program_.make(llvm::cantFail(parse(text, Origin::Library)))->types.front();
}

TypeSymbol* DotnetApi::symbolFor(const std::string& key) {
  TypeSymbol*& symbol = symbols_[key];
  if (symbol) return symbol;
  symbol = program_.make(TypeSymbol{.name = llvm::StringRef(key).split('`').first.str(), .isLibrary = true});
  symbol->isAbsent = symbol->hasResolvedBases = true;
  symbol->members.emplace();
  for (const llvm::StringRef head : factsAbout("head " + key)) {
    symbol->parts.push_back(&parseClass(head.str()));
    for (const ast::TypeParameter& parameter : symbol->parts.front()->typeParameters)
      symbol->typeParameters.push_back(program_.make(TypeParameter{parameter.name.text}));
  }
  Types parameters;
  for (const TypeParameter* parameter : symbol->typeParameters)
    parameters.push_back(program_.types.parameter(parameter));
  symbol->self = program_.types.named(symbol, parameters);
  return symbol;
}

const Type* DotnetApi::absentType(const std::string& name, const Types& arguments) {
  TypeSymbol* symbol = symbolFor(keyOf(name, arguments.size()));
  while (symbol->typeParameters.size() < arguments.size())
    symbol->typeParameters.push_back(program_.make(TypeParameter{"T"}));
  return program_.types.named(symbol, arguments);
}

Types DotnetApi::counterpartsOf(const Type* type) {
  if (isAbsent(type)) return {type};
  Types found;
  if (type->is(TypeKind::Array)) found.push_back(program_.types.named(symbolFor("[]"), type->arguments));
  for (const Type* super : supertypesOf(type)) {
    // A class has the members of its interfaces only if it declares them.
    const bool isInherited = !super->is(TypeKind::Interface) || type->is(TypeKind::Interface) || type->parameter;
    if (isInherited && super->symbol && super->symbol->isLibrary && !super->symbol->isHidden)
      found.push_back(absentType(super->symbol->name, super->arguments));
  }
  return found;
}

bool DotnetApi::hasMember(const Type* type, const std::string& name) {
  return llvm::any_of(counterpartsOf(type),
                      [&](const Type* owner) { return !factsAbout(memberSubject(owner, name)).empty(); });
}

std::vector<FunctionUse> DotnetApi::overloads(const Type* type, const std::string& name) {
  std::vector<FunctionUse> uses;
  for (const Type* owner : counterpartsOf(type)) {
    if (name == "new" && type->symbol && !type->symbol->isLibrary) break;
    // A class's facts include what it inherits and does not hide, except from `object`.
    if (!uses.empty() && type->is(TypeKind::Class) && owner->symbol->name != "Object") continue;
    const auto [entry, isNew] = methods_.try_emplace({owner->symbol, name});
    for (const llvm::StringRef fact : isNew ? factsAbout(memberSubject(owner, name)) : std::vector<llvm::StringRef>{}) {
      if (fact.empty()) continue;
      const auto& syntax = std::get<ast::Function>(parseClass("class C { extern " + fact.str() + " }").members.front());
      Function* method = program_.make(Function{{name, {}, owner->symbol, Access::Public, syntax.modifiers.isStatic}});
      program_.declareSignature(*method, syntax);
      entry->second.push_back(method);
    }
    for (Function* method : entry->second) uses.push_back({method, owner});
    if (name == "new") break;
  }
  return uses;
}

const Type* DotnetApi::viewAs(const Type* type, const TypeSymbol* target) {
  if (type->symbol == target) return type;
  for (const Type* counterpart : counterpartsOf(type)) {
    if (counterpart->symbol == target) return counterpart;
    for (const ast::TypeDeclaration* head : counterpart->symbol->parts)
      for (const Type* wider : program_.resolveTypes(head->bases, {counterpart->symbol}))
        if (wider->symbol == target) return typeOfMember(wider, counterpart);
  }
  return nullptr;
}

/// Variance is allowed either way, which at worst calls a wrong program not supported.
bool DotnetApi::converts(const Type* from, const Type* to) {
  if (!isAbsent(to) && !isAbsent(from)) return isImplicitlyConvertible(from, to);
  const Type* view = to->symbol ? viewAs(from, to->symbol) : nullptr;
  const auto varies = [](const Type* a, const Type* b) {
    return isReferenceConvertible(a, b) || isReferenceConvertible(b, a);
  };
  return to->is(TypeKind::Object) ||
         (view && std::equal(view->arguments.begin(), view->arguments.end(), to->arguments.begin(), varies));
}

} // namespace funarg::frontend::csharp

// Interns, substitutes into and names C#'s types.
#include "frontend/csharp/model/symbols.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

const char* keywordOf(TypeKind kind) {
  switch (kind) {
  case TypeKind::Void: return "void";
  case TypeKind::Bool: return "bool";
  case TypeKind::Byte: return "byte";
  case TypeKind::Char: return "char";
  case TypeKind::Int: return "int";
  case TypeKind::Long: return "long";
  case TypeKind::Double: return "double";
  case TypeKind::String: return "string";
  case TypeKind::Object: return "object";
  default: return nullptr;
  }
}

std::string listOf(const Types& types, std::string (*name)(const Type*), const char* separator) {
  std::string list;
  for (const Type* type : types) list += (list.empty() ? "" : separator) + name(type);
  return list;
}

std::string metadataName(const TypeSymbol& symbol) {
  return symbol.name + (symbol.arity() == 0 ? "" : "`" + std::to_string(symbol.arity()));
}

std::string qualifiedName(const TypeSymbol& symbol) {
  if (symbol.outer) return qualifiedName(*symbol.outer) + "+" + metadataName(symbol);
  return (symbol.namespaceName.empty() ? "" : symbol.namespaceName + ".") + metadataName(symbol);
}

} // namespace

std::string nameOf(const Type* type) {
  if (const char* keyword = keywordOf(type->kind)) return keyword;
  if (type->parameter) return type->parameter->name;
  if (type->is(TypeKind::Array)) return nameOf(type->element()) + "[]";
  if (type->is(TypeKind::Nullable)) return nameOf(type->element()) + "?";
  const std::string arguments = listOf(type->arguments, nameOf, ", ");
  if (type->is(TypeKind::Tuple)) return "(" + arguments + ")";
  return type->symbol->name + (arguments.empty() ? "" : "<" + arguments + ">");
}

std::string quote(const Type* type) { return quote(nameOf(type)); }

std::string shortRuntimeNameOf(const Type* type) {
  if (type->is(TypeKind::Array)) return shortRuntimeNameOf(type->element()) + "[]";
  if (type->is(TypeKind::Tuple)) return "ValueTuple`" + std::to_string(type->arguments.size());
  return type->symbol ? metadataName(*type->symbol) : "Void";
}

std::string runtimeNameOf(const Type* type) {
  if (type->is(TypeKind::Array)) return runtimeNameOf(type->element()) + "[]";
  const std::string name = type->symbol ? qualifiedName(*type->symbol) : "System." + shortRuntimeNameOf(type);
  return type->arguments.empty() ? name : name + "[" + listOf(type->arguments, runtimeNameOf, ",") + "]";
}

const Type* TypePool::named(TypeSymbol* symbol, Types arguments) {
  return intern({symbol->kind, symbol, nullptr, std::move(arguments)});
}

const Type* TypePool::tuple(Types elements, std::vector<std::string> names) {
  if (llvm::all_of(names, [](const std::string& name) { return name.empty(); })) names.clear();
  return intern({TypeKind::Tuple, nullptr, nullptr, std::move(elements), std::move(names)});
}

const Type* TypePool::substitute(const Type* type, const Substitution& substitution) {
  if (!type->isOpen) return type;
  if (type->parameter) {
    const auto found = substitution.find(type->parameter);
    return found == substitution.end() ? type : found->second;
  }
  Type result{type->kind, type->symbol, nullptr, type->arguments, type->names};
  for (const Type*& argument : result.arguments) argument = substitute(argument, substitution);
  return intern(std::move(result));
}

const Type* TypePool::intern(Type type) {
  auto& slot = types_[{type.kind, type.symbol, type.parameter, type.arguments, type.names}];
  if (slot) return slot.get();
  slot = std::make_unique<Type>(std::move(type));
  Type& made = *slot;
  Type erased{made.kind, made.symbol, made.parameter};
  made.isOpen = made.parameter != nullptr;
  for (const Type* argument : made.arguments) {
    made.isOpen |= argument->isOpen;
    made.size += argument->size;
    erased.arguments.push_back(argument->erased);
  }
  made.erased = intern(std::move(erased));
  return &made;
}

} // namespace funarg::frontend::csharp

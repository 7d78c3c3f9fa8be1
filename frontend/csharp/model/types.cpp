// Interns, substitutes into and names C#'s types.
#include "frontend/csharp/model/symbols.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

const char* keywordOf(TypeKind kind) {
  switch (kind) {
  case TypeKind::Void: return "void";
  case TypeKind::Bool: return "bool";
  case TypeKind::SByte: return "sbyte";
  case TypeKind::Byte: return "byte";
  case TypeKind::Short: return "short";
  case TypeKind::UShort: return "ushort";
  case TypeKind::UInt: return "uint";
  case TypeKind::ULong: return "ulong";
  case TypeKind::Float: return "float";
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

std::string bracketsOf(const Type* array) { return "[" + std::string(array->symbol->rank - 1, ',') + "]"; }

template <class Integer> IntegerRange rangeOf() {
  return {std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::max()};
}

} // namespace

IntegerRange rangeOf(const Type* integer) {
  switch (integer->kind) {
  case TypeKind::SByte: return rangeOf<int8_t>();
  case TypeKind::Byte: return rangeOf<uint8_t>();
  case TypeKind::Short: return rangeOf<int16_t>();
  case TypeKind::UShort:
  case TypeKind::Char: return rangeOf<uint16_t>();
  case TypeKind::Int: return rangeOf<int32_t>();
  case TypeKind::UInt: return rangeOf<uint32_t>();
  case TypeKind::ULong: return rangeOf<uint64_t>();
  default: return rangeOf<int64_t>();
  }
}

ir::TypeId primitiveOf(const Type* type) {
  // In the order of `TypeKind`.
  constexpr std::array primitives{ir::boolType, ir::int8Type,   ir::byteType,    ir::int16Type,
                                  ir::charType, ir::charType,   ir::int32Type,   ir::uint32Type,
                                  ir::intType,  ir::uint64Type, ir::float32Type, ir::floatType};
  return primitives.at(static_cast<size_t>(type->kind) - static_cast<size_t>(TypeKind::Bool));
}

std::string nameOf(const Type* type) {
  if (const char* keyword = keywordOf(type->kind)) return keyword;
  if (type->parameter) return type->parameter->name;
  if (isArray(type)) return nameOf(type->element()) + bracketsOf(type);
  if (type->is(TypeKind::Address)) return "ref " + nameOf(type->element());
  if (type->is(TypeKind::Nullable)) return nameOf(type->element()) + "?";
  const std::string arguments = listOf(type->arguments, nameOf, ", ");
  if (type->is(TypeKind::Tuple)) return "(" + arguments + ")";
  if (isLibraryType(type, "Decimal")) return "decimal";
  if (type->symbol->isAnonymous) return "new { " + arguments + " }";
  return type->symbol->name + (arguments.empty() ? "" : "<" + arguments + ">");
}

std::string spellingOf(const Type* type) {
  if (isArray(type)) {
    std::string brackets;
    for (; isArray(type); type = type->element()) brackets += bracketsOf(type);
    return spellingOf(type) + brackets;
  }
  if (type->is(TypeKind::Nullable)) return spellingOf(type->element()) + "?";
  if (type->is(TypeKind::Tuple)) {
    std::string elements;
    for (const auto [index, element] : llvm::enumerate(type->arguments))
      elements += (index ? ", " : "") + spellingOf(element) +
                  (type->names.empty() || type->names[index].empty() ? "" : " " + type->names[index]);
    return "(" + elements + ")";
  }
  const TypeSymbol* symbol = type->symbol;
  if (!symbol || symbol->isAnonymous || (!symbol->outer && type->arguments.empty())) return nameOf(type);
  const auto own =
      symbol->outer ? type->arguments.end() - static_cast<ptrdiff_t>(symbol->arity()) : type->arguments.begin();
  const std::string arguments = listOf({own, type->arguments.end()}, spellingOf, ", ");
  return (symbol->outer ? spellingOf(type->pool->named(symbol->outer, {type->arguments.begin(), own})) + "." : "") +
         symbol->name + (arguments.empty() ? "" : "<" + arguments + ">");
}

std::string quote(const Type* type) { return quote(nameOf(type)); }

std::string shortRuntimeNameOf(const Type* type) {
  if (isArray(type)) return shortRuntimeNameOf(type->element()) + bracketsOf(type);
  if (type->is(TypeKind::Tuple)) return "ValueTuple`" + std::to_string(type->arguments.size());
  return type->symbol ? metadataName(*type->symbol) : "Void";
}

std::string runtimeNameOf(const Type* type) {
  if (isArray(type)) return runtimeNameOf(type->element()) + bracketsOf(type);
  const std::string name = type->symbol ? qualifiedName(*type->symbol) : "System." + shortRuntimeNameOf(type);
  return type->arguments.empty() ? name : name + "[" + listOf(type->arguments, runtimeNameOf, ",") + "]";
}

const Type* TypePool::named(TypeSymbol* symbol, Types arguments) {
  return intern({symbol->kind, symbol, nullptr, std::move(arguments)});
}

const Type* TypePool::tuple(Types elements, std::vector<std::string> names) {
  if (llvm::all_of(names, [](const std::string& name) { return name.empty(); })) names.clear();
  TypeSymbol* symbol = tuples.contains(elements.size()) ? tuples.at(elements.size()) : nullptr;
  return intern({TypeKind::Tuple, symbol, nullptr, std::move(elements), std::move(names)});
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
  made.pool = this;
  Type erased{made.kind, made.symbol, made.parameter};
  made.isOpen = made.parameter != nullptr;
  hasUnknownTypes |= made.mentionsUnknown = made.is(TypeKind::Unknown);
  for (const Type* argument : made.arguments) {
    made.isOpen |= argument->isOpen;
    made.mentionsUnknown |= argument->mentionsUnknown;
    made.size += argument->size;
    erased.arguments.push_back(argument->erased);
  }
  made.erased = intern(std::move(erased));
  return &made;
}

} // namespace funarg::frontend::csharp

#include "tools/lab/explain/vocabulary.h"

#include "ir/printer.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

std::string spellCSharpType(const ir::TypeTable& types, ir::TypeId type) {
  constexpr std::array primitives{"bool", "byte", "char",  "uint",   "ulong",  "sbyte",  "short",
                                  "int",  "long", "float", "double", "string", "string", "object"};
  static_assert(primitives.size() == ir::objectType.index + 1);
  const auto spell = [&](ir::TypeId inner) { return spellCSharpType(types, inner); };
  return ir::dispatch(
      types[type], [&](ir::Primitive primitive) -> std::string { return primitives[static_cast<size_t>(primitive)]; },
      [&](const ir::TupleType& tuple) { return "(" + llvm::join(llvm::map_range(tuple.elements, spell), ", ") + ")"; },
      [&](const ir::ArrayType& array) { return spell(array.element) + "[]"; },
      [](const ir::FunctionType&) -> std::string { return "delegate"; },
      [&](const ir::AddressType& address) { return "ref " + spell(address.target); },
      [](const ir::OneOf<ir::RecordType, ir::VariantType> auto& nominal) { return nominal.name; });
}

} // namespace

std::string wordFor(Language language, ir::ObjectKind kind) {
  if (language == Language::CSharp && kind == ir::ObjectKind::Closure) return "delegate";
  if (language == Language::CSharp && kind == ir::ObjectKind::Environment) return "display class";
  return ir::nameOf(kind);
}

std::string spellType(Language language, const ir::TypeTable& types, ir::TypeId type) {
  return language == Language::CSharp ? spellCSharpType(types, type) : ir::print(types, type);
}

std::string atLine(const std::string& title, const ir::Sources& sources, ir::SourceLoc where) {
  return where ? title + " (" + sources.describeLine(where) + ")" : title;
}

} // namespace funarg::lab

#include "ir/printer/types.h"

#include "ir/printer.h"
#include "ir/printer/spelling.h"
#include "ir/visit.h"

namespace funarg::ir {

std::string printer::spellList(const std::vector<TypeId>& types, llvm::function_ref<std::string(TypeId)> spellPart) {
  std::string text;
  for (const TypeId type : types) text += (text.empty() ? "" : ", ") + spellPart(type);
  return text;
}

std::string printer::spellType(const Type& type, llvm::function_ref<std::string(TypeId)> spellPart) {
  return dispatch(
      type, [](Primitive primitive) { return std::string(spelling::primitives[static_cast<size_t>(primitive)]); },
      [&](const TupleType& tuple) {
        return "(" + spellList(tuple.elements, spellPart) + (tuple.elements.size() == 1 ? ",)" : ")");
      },
      [&](const ArrayType& array) { return "[" + spellPart(array.element) + "]"; },
      [&](const AddressType& address) { return "&" + spellPart(address.target); },
      [&](const FunctionType& function) {
        const std::string params = "fn(" + spellList(function.params, spellPart) + ")";
        return function.result == unitType ? params : params + " -> " + spellPart(function.result);
      },
      [](const RecordType& record) { return record.name; }, [](const VariantType& variant) { return variant.name; });
}

std::string print(const TypeTable& types, TypeId type) {
  return printer::spellType(types[type], [&](TypeId part) { return print(types, part); });
}

} // namespace funarg::ir

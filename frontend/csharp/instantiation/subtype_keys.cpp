#include "frontend/csharp/instantiation/subtype_keys.h"

#include "frontend/csharp/model/hierarchy.h"

namespace funarg::frontend::csharp {
namespace {

const Type* tellingArgumentOf(const Type* type) {
  if (!type->symbol || type->symbol->typeParameters.empty() || type->arguments.empty()) return nullptr;
  return type->symbol->typeParameters.front()->isContravariant ? nullptr : type->arguments.front();
}

} // namespace

SubtypeKey keyAsSupertype(const Type* type) {
  const Type* argument = tellingArgumentOf(type);
  return {type->symbol, argument ? argument->symbol : nullptr};
}

std::set<SubtypeKey> keysAsSubtype(const Type* type) {
  std::set<SubtypeKey> keys;
  for (const Type* super : supertypesOf(type)) {
    keys.insert(keyAsSupertype(super));
    if (const Type* argument = tellingArgumentOf(super); argument && argument->isReference())
      for (const Type* wider : supertypesOf(argument)) keys.emplace(super->symbol, wider->symbol);
  }
  return keys;
}

} // namespace funarg::frontend::csharp

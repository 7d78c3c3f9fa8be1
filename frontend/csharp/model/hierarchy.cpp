#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

Types listedInterfacesOf(const Type* type) {
  Types listed;
  if (type->parameter) {
    for (const Type* bound : type->parameter->bounds) {
      if (bound->is(TypeKind::Interface)) listed.push_back(bound);
      if (bound->parameter) llvm::append_range(listed, listedInterfacesOf(bound));
    }
  } else if (type->symbol) {
    for (const Type* interface : type->symbol->interfaces) listed.push_back(typeOfMember(interface, type));
  }
  return listed;
}

void addBasesFirst(const Type* type, llvm::SetVector<const Type*>& found) {
  const Types listed = listedInterfacesOf(type);
  for (const Type* interface : llvm::reverse(listed)) {
    if (found.contains(interface)) continue;
    addBasesFirst(interface, found);
    found.insert(interface);
  }
}

const Type* classBoundOf(const TypeParameter& parameter) {
  for (const Type* bound : parameter.bounds) {
    if (!bound->parameter && !bound->is(TypeKind::Interface)) return bound;
    if (const Type* inherited = bound->parameter ? classBoundOf(*bound->parameter) : nullptr) return inherited;
  }
  return nullptr;
}

} // namespace

const Type* baseOf(const Type* type) {
  const TypePool& pool = *type->pool;
  if (const Type* bound = type->parameter ? classBoundOf(*type->parameter) : nullptr) return bound;
  if (type->symbol && type->symbol->base) return typeOfMember(type->symbol->base, type);
  if (type->is(TypeKind::Enum)) return pool.anyEnum;
  if (type->is(TypeKind::Delegate)) return pool.anyDelegate;
  if (type->isValue()) return pool.valueType;
  return type->is(TypeKind::Object) || type->kind < TypeKind::Bool ? nullptr : pool.object;
}

Types ownInterfacesOf(const Type* type) {
  llvm::SetVector<const Type*> found;
  addBasesFirst(type, found);
  return {found.rbegin(), found.rend()};
}

Types interfacesOf(const Type* type) {
  llvm::SetVector<const Type*> found;
  for (; type; type = baseOf(type))
    for (const Type* interface : ownInterfacesOf(type)) found.insert(interface);
  return {found.begin(), found.end()};
}

Types supertypesOf(const Type* type) {
  Types found;
  for (const Type* each = type; each && !each->is(TypeKind::Object); each = baseOf(each)) found.push_back(each);
  llvm::append_range(found, interfacesOf(type));
  found.push_back(type->pool->object);
  return found;
}

const Type* viewAs(const Type* type, const TypeSymbol* symbol) {
  if (symbol->kind != TypeKind::Interface || type->symbol == symbol) {
    while (type && type->symbol != symbol) type = baseOf(type);
    return type;
  }
  for (const Type* interface : interfacesOf(type))
    if (interface->symbol == symbol) return interface;
  return nullptr;
}

bool isSealed(const Type* type) {
  if (type->is(TypeKind::Class)) return type->symbol->isSealed;
  return !type->parameter && !type->is(TypeKind::Object) && !type->is(TypeKind::Interface);
}

bool holdsAnyLayout(const Type* type) {
  return type->is(TypeKind::Object) || type->is(TypeKind::Interface) ||
         (type->is(TypeKind::Class) && type->symbol->isLibrary &&
          llvm::is_contained({"ValueType", "Enum", "Array", "Delegate", "MulticastDelegate"}, type->symbol->name));
}

bool isInDoubt(const Type* type) {
  if (!type->pool->hasUnknownTypes) return false;
  const auto hides = [](const Type* super) {
    return super->mentionsUnknown || (super->symbol && super->symbol->hasUnknownBase);
  };
  return llvm::any_of(supertypesOf(type), hides) || llvm::any_of(type->arguments, [&](const Type* argument) {
           return !argument->parameter && isInDoubt(argument);
         });
}

} // namespace funarg::frontend::csharp

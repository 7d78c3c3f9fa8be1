#include "frontend/csharp/binding/names.h"

#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/overriding.h"
#include "frontend/csharp/model/unsupported.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

const Member& anyOf(const MemberGroup& members) {
  if (members.field) return *members.field;
  if (members.property) return *members.property;
  return *members.methods.front();
}

bool isInvocable(const MemberGroup& value, const Type* owner) {
  return typeOfMember(value.field ? value.field->type : value.property->type, owner)->is(TypeKind::Delegate);
}

} // namespace

Types memberSourcesOf(const Type* type) {
  if (type->parameter || type->is(TypeKind::Interface)) return supertypesOf(type);
  Types chain;
  for (; type; type = baseOf(type)) chain.push_back(type);
  return chain;
}

Meaning NameLookup::bindMeaning(const ast::Expr& syntax, bool isInvoked) {
  const At at(here, syntax.where);
  const auto* name = syntax.as<ast::Identifier>();
  const auto* access = syntax.as<ast::MemberAccess>();
  if (!name && !access) return {expressions_.bindExpr(syntax)};
  Meaning meaning;
  meaning.value = recovery_.guard(syntax, [&] {
    meaning = name ? bindName(*name, isInvoked) : bindMemberAccess(*access, isInvoked);
    return meaning.value ? expressions_.requireReadable(meaning.value) : nullptr;
  });
  return meaning;
}

Meaning NameLookup::bindName(const ast::Identifier& syntax, bool isInvoked) {
  const std::string& name = syntax.name;
  const Types arguments = program.resolveTypes(syntax.typeArguments, site());
  TypeSymbol* const innermost = context_.function->owner;
  if (syntax.isGlobal) return {nullptr, program.findQualifiedName({}, {name, here}, arguments, site())};
  if (syntax.isAlias) return {nullptr, program.findAlias({name, here})};
  if (const NameTable::Entry* entry = locals_.findLocal(name); entry && (arguments.empty() || entry->function)) {
    if (entry->variable) return {valueNamedBy(*entry)};
    return {groups_.pendingGroup({{name, here}, usesOf({entry->function}), innermost->self, arguments})};
  }
  if (Field* field = name == "field" ? enclosingMember().backingField : nullptr)
    return {fieldAccess(field->isStatic ? nullptr : locals_.useThis(name), *field, innermost->self)};
  const Member* inaccessible = nullptr;
  const TypeOrNamespace container = program.findSimpleName({name, here}, arguments, site());
  for (const TypeSymbol* owner = innermost; owner; owner = owner->outer) {
    const FoundMembers found = findMembers(owner->self, name, isInvoked);
    if (found && (arguments.empty() || !found.methods.empty()))
      return {memberOf(found, {{name, here}, {}, owner->self, arguments, nullptr, owner == innermost})};
    if (found.inaccessible) inaccessible = found.inaccessible;
    if (Expr* parameter = owner == innermost ? primaryParameter(name) : nullptr) return {parameter};
    if (program.findNestedType(owner->self, name, arguments, site())) break;
  }
  if (container) return {nullptr, container};
  Types imported = innermost->isLibrary ? Types{} : program.staticImportsAt(here);
  FoundMembers statics;
  for (const Type* type : imported) {
    const FoundMembers found = findMembers(type, name);
    if (found.value) return {memberOf(found, {{name, here}, {}, type, arguments})};
    llvm::append_range(statics.methods, found.methods);
  }
  if (statics) return {memberOf(statics, {{name, here}, {}, statics.methods.front().owner, arguments})};
  if (isInvoked) return bindName(syntax);
  if (llvm::any_of(imported, isInDoubt)) failSilently();
  if (inaccessible) requireAccessible(*inaccessible);
  imported.push_back(innermost->self);
  refuseKnownType(name, arguments.size(), here);
  for (const Type* type : imported)
    if (program.dotnet.hasMember(type, name)) unsupported(here, ".NET's " + quote(name) + " is");
  reject(here, "CS0103", "nothing named " + quote(name) + " is in scope");
}

Expr* NameLookup::valueNamedBy(const NameTable::Entry& entry) {
  Expr* value = locals_.useVariable(*entry.variable);
  if (!entry.range) return value;
  for (const std::string& member : entry.range->path) value = instanceMember(value, {member, here});
  return value;
}

/// A parameter of the primary constructor that a member uses is kept in a field.
Expr* NameLookup::primaryParameter(const std::string& name) {
  TypeSymbol* owner = context_.function->owner;
  Members& members = program.membersOf(owner);
  if (!members.primaryConstructor) return nullptr;
  for (const Parameter& parameter : members.primaryConstructor->parameters) {
    if (parameter.name != name) continue;
    Field*& field = members.primaryFields[&parameter];
    if (!field)
      field = members.fields.emplace_back(program.make(Field{{name, parameter.where, owner}, parameter.type}));
    const llvm::SaveAndRestore allowed(context_.isInInitializer, false);
    return fieldAccess(locals_.useThis(name), *field, owner->self);
  }
  return nullptr;
}

/// In `Color.Red`, `Color` means the type even if it is also the name of a value of that type.
const Type* NameLookup::typeNamedLikeValue(const ast::MemberAccess& syntax) {
  const auto* target = syntax.target->as<ast::Identifier>();
  if (!target || !target->typeArguments.empty()) return nullptr;
  const Type* type = nullptr;
  if (const NameTable::Entry* entry = locals_.findLocal(target->name)) {
    if (entry->variable) type = entry->variable->type;
  } else if (const MemberGroup* value = findMembers(context_.function->owner->self, target->name).value) {
    if (value->field) type = value->field->type;
    if (value->property) type = value->property->type;
  }
  if (!type || !type->symbol || type->symbol->name != target->name) return nullptr;
  const FoundMembers found = findMembers(type, syntax.name.text);
  if (!found) return program.findNestedType(type, syntax.name.text, {}, site()) ? type : nullptr;
  const auto isStatic = [](const FunctionUse& use) { return use.function->isStatic; };
  return (found.value ? anyOf(*found.value).isStatic : llvm::all_of(found.methods, isStatic)) ? type : nullptr;
}

Meaning NameLookup::bindMemberAccess(const ast::MemberAccess& syntax, bool isInvoked) {
  if (syntax.target->as<ast::Base>()) {
    MethodGroup lookup = baseLookup(syntax.name);
    lookup.typeArguments = program.resolveTypes(syntax.typeArguments, site());
    const FoundMembers found = findMembers(lookup.owner, syntax.name.text);
    if (!found && isInDoubt(lookup.receiver->type)) return {unknown({lookup.receiver})};
    if (!found) rejectMissingMember(lookup.owner, syntax.name, true);
    return {memberOf(found, std::move(lookup))};
  }
  const Type* homonym = typeNamedLikeValue(syntax);
  const Meaning target = homonym ? Meaning{nullptr, {homonym}} : bindMeaning(*syntax.target);
  const Types arguments = program.resolveTypes(syntax.typeArguments, site());
  const At at(here, syntax.name.where);
  if (target.value) return {instanceMember(target.value, syntax.name, arguments, isInvoked)};
  const Type* type = target.container.type;
  if (!type) return {nullptr, program.findQualifiedName(target.container, syntax.name, arguments, site())};
  const FoundMembers found = findMembers(type, syntax.name.text);
  const Type* nested = program.findNestedType(type, syntax.name.text, arguments, site());
  if (nested && (!found || nested->symbol->outer == type->symbol)) return {nullptr, {nested}};
  if (!found) rejectMissingMember(type, syntax.name, true);
  return {memberOf(found, {syntax.name, {}, type, arguments})};
}

MethodGroup NameLookup::baseLookup(const ast::Name& name) {
  return {
      .name = name, .owner = baseOf(context_.function->owner->self), .receiver = locals_.useThis(""), .isOfBase = true};
}

Expr* NameLookup::instanceMember(Expr* receiver, const ast::Name& name, const Types& typeArguments, bool isInvoked) {
  if (lambdaOf(receiver) || groupOf(receiver) || receiver->type == program.voidType)
    reject(here, "CS0023", describe(receiver) + " has no members");
  receiver = conversions_.requireType(receiver);
  if (isUnknown(receiver)) return unknown({receiver});
  const Type* type = receiver->type;
  if (type->is(TypeKind::Array) && !isInvoked && (name.text == "Length" || name.text == "LongLength"))
    return conversion(node(program.longType, Operation{ir::PrimOp::Length, {receiver}}),
                      name.text == "Length" ? program.intType : program.longType);
  if (type->is(TypeKind::Tuple))
    for (size_t index = 0; index < type->arguments.size(); ++index)
      if (name.text == "Item" + std::to_string(index + 1) || (!type->names.empty() && type->names[index] == name.text))
        return tupleElement(receiver, index);
  MethodGroup lookup{name, {}, type, typeArguments, receiver};
  if (const FoundMembers found = findMembers(type, name.text, isInvoked)) return memberOf(found, std::move(lookup));
  if (!program.extensionMethods(name.text, false).empty() || !program.extensionMethods(name.text, true).empty())
    return groups_.pendingGroup(std::move(lookup));
  if (isInvoked) return instanceMember(receiver, name, typeArguments);
  rejectMissingMember(type, name, false);
}

Expr* NameLookup::memberOf(const FoundMembers& found, MethodGroup lookup) {
  if (!found.value) {
    lookup.methods = found.methods;
    return groups_.pendingGroup(std::move(lookup));
  }
  const MemberGroup& members = *found.value;
  const Member& member = anyOf(members);
  Expr* receiver = lookup.receiver;
  if (member.isStatic && receiver)
    reject(here, "CS0176", quote(member.name) + " is static, so it is reached through its type");
  if (!member.isStatic && !receiver) {
    if (!lookup.mayUseThis) reject(here, "CS0120", quote(member.name) + " is not static, so it needs an object");
    receiver = locals_.useThis(member.name);
  }
  const bool isBaseEvent = lookup.isOfBase && member.isVirtual;
  if (members.field && !isBaseEvent) return fieldAccess(receiver, *members.field, found.owner);
  if (const Function* getter = members.property->getter) receiver = receiverOf(*getter, receiver);
  return property({receiver, members.property, found.owner, {}, lookup.resolvedIn()});
}

Expr* NameLookup::fieldAccess(Expr* receiver, Field& field, const Type* owner) {
  const Type* type = typeOfMember(field.type, owner);
  if (field.isConst) {
    // Inside an enum, its members are plain numbers.
    if (field.owner->kind == TypeKind::Enum && field.owner == context_.function->owner) type = field.owner->underlying;
    return node(type, functions_.constantOf(field)->node);
  }
  return node(type, FieldAccess{receiver, &field, owner});
}

/// An override may lack an accessor that the property which it overrides has, so that one is used unless it adds
/// something: storage, or a narrower type.
bool NameLookup::isPassedOver(const MemberGroup& group, const Type* owner) {
  const Property* property = group.property;
  if (!property || !property->isOverride || property->storage) return false;
  const FoundMembers inherited = findMembers(baseOf(owner), property->name);
  return inherited.value && inherited.value->property &&
         identical(typeOfMember(inherited.value->property->type, inherited.owner), typeOfMember(property->type, owner));
}

/// To a program, the library's helpers do not exist.
FoundMembers NameLookup::findMembers(const Type* type, const std::string& name, bool isInvoked) {
  FoundMembers found;
  const auto admits = [&](const Member& member) {
    if (isAccessible(member)) return true;
    if (!member.owner->isLibrary) found.inaccessible = &member;
    return false;
  };
  std::vector<FunctionUse> slots;
  for (const Type* owner : memberSourcesOf(type)) {
    const MemberGroup* group = program.findMembers(owner, name);
    if (!group || (isInvoked && group->methods.empty() && !isInvocable(*group, owner))) continue;
    if (group->methods.empty() && found.methods.empty() && admits(anyOf(*group)) && !isPassedOver(*group, owner))
      return {group, owner};
    for (const FunctionUse& use : usesOf(group->methods, owner)) {
      FunctionUse slot = slotOf(program, use);
      if (!admits(*use.function) || llvm::is_contained(slots, slot)) continue;
      slots.push_back(std::move(slot));
      found.methods.push_back(use);
    }
  }
  return found;
}

void NameLookup::requireAccessible(const Member& member) {
  if (!isAccessible(member)) reject(here, "CS0122", quote(member.name) + " is private to " + quote(member.owner->name));
}

void NameLookup::rejectMissingMember(const Type* type, const ast::Name& name, bool isStatic) {
  if (isInDoubt(type) && !(type->symbol && type->symbol->isLibrary)) failSilently();
  if (const Member* hidden = findMembers(type, name.text).inaccessible) requireAccessible(*hidden);
  const TypeSymbol* sequence = program.findLibraryType("IEnumerable");
  const bool isUsers =
      type->symbol && !type->symbol->isLibrary && !type->is(TypeKind::Delegate) && !viewAs(type, sequence);
  if (!isUsers && !isStatic && type->kind > TypeKind::Double) refuseKnownMember(name.text, name.where);
  if (program.dotnet.hasMember(type, name.text))
    unsupported(name.where, ".NET's " + quote(nameOf(type) + "." + name.text) + " is");
  reject(name.where, isStatic ? "CS0117" : "CS1061", quote(type) + " has no member named " + quote(name.text));
}

} // namespace funarg::frontend::csharp

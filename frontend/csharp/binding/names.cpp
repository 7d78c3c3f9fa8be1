#include "frontend/csharp/binding/names.h"

#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/model/unsupported.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

const Member& anyOf(const MemberGroup& members) {
  if (members.field) return *members.field;
  if (members.property) return *members.property;
  return *members.methods.front();
}

} // namespace

Meaning NameLookup::bindMeaning(const ast::Expr& syntax) {
  const At at(here, syntax.where);
  Meaning meaning;
  if (const auto* name = syntax.as<ast::Identifier>())
    meaning = bindName(*name);
  else if (const auto* access = syntax.as<ast::MemberAccess>())
    meaning = bindMemberAccess(*access);
  else
    meaning.value = expressions_.bindTarget(syntax);
  if (meaning.value) expressions_.requireReadable(meaning.value);
  return meaning;
}

Meaning NameLookup::bindName(const ast::Identifier& syntax) {
  const std::string& name = syntax.name;
  const Types arguments = program.resolveTypes(syntax.typeArguments, site());
  TypeSymbol* const innermost = context_.function->owner;
  if (const NameTable::Entry* entry = locals_.findLocal(name)) {
    if (entry->variable) return {locals_.useVariable(*entry->variable)};
    return {groups_.pendingGroup({{name, here}, {entry->function}, innermost->self, arguments})};
  }
  if (Field* field = name == "field" ? enclosingMember().backingField : nullptr)
    return {fieldAccess(field->isStatic ? nullptr : locals_.useThis(name), *field, innermost->self)};
  for (const TypeSymbol* owner = innermost; owner; owner = owner->outer) {
    const MemberGroup* members = program.findMembers(owner->self, name);
    if (members && (arguments.empty() || !members->methods.empty()))
      return {memberOf(*members, {{name, here}, {}, owner->self, arguments, nullptr, owner == innermost})};
  }
  if (Expr* parameter = primaryParameter(name)) return {parameter};
  if (TypeOrNamespace found = program.findSimpleName(name, arguments, site())) return {nullptr, found};
  if (name == "ToString" || name == "GetHashCode" || name == "GetType")
    return {instanceMember(locals_.useThis(name), {name, here})};
  Types imported = program.staticImports();
  imported.push_back(program.objectType);
  for (const Type* type : imported)
    if (const MemberGroup* members = findVisibleMembers(type, name))
      return {memberOf(*members, {{name, here}, {}, type, arguments, nullptr, type == program.objectType})};
  refuseKnownType(name, arguments.size(), here);
  for (const Type* type : imported)
    if (program.dotnet.hasMember(type, name)) unsupported(here, ".NET's " + quote(name) + " is");
  reject(here, "CS0103", "nothing named " + quote(name) + " is in scope");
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
  } else if (const MemberGroup* value = program.findMembers(context_.function->owner->self, target->name)) {
    if (value->field) type = value->field->type;
    if (value->property) type = value->property->type;
  }
  if (!type || !type->symbol || type->symbol->name != target->name) return nullptr;
  const MemberGroup* members = program.findMembers(type, syntax.name.text);
  return members && anyOf(*members).isStatic ? type : nullptr;
}

Meaning NameLookup::bindMemberAccess(const ast::MemberAccess& syntax) {
  const Type* homonym = typeNamedLikeValue(syntax);
  const Meaning target = homonym ? Meaning{nullptr, {homonym}} : bindMeaning(*syntax.target);
  const Types arguments = program.resolveTypes(syntax.typeArguments, site());
  const At at(here, syntax.name.where);
  if (target.value) return {instanceMember(target.value, syntax.name, arguments)};
  const Type* type = target.container.type;
  if (!type) return {nullptr, program.findQualifiedName(target.container, syntax.name, arguments, site())};
  if (const Type* nested = program.findNestedType(type, syntax.name.text, arguments, site()))
    return {nullptr, {nested}};
  for (const Type* owner : {type, program.objectType})
    if (const MemberGroup* members = findVisibleMembers(owner, syntax.name.text))
      return {memberOf(*members, {syntax.name, {}, owner, arguments})};
  rejectMissingMember(type, syntax.name, true);
}

Expr* NameLookup::instanceMember(Expr* receiver, const ast::Name& name, const Types& typeArguments) {
  if (lambdaOf(receiver) || groupOf(receiver) || receiver->type == program.voidType)
    reject(here, "CS0023", describe(receiver) + " has no members");
  receiver = conversions_.requireType(receiver);
  const Type* type = receiver->type;
  if (type->is(TypeKind::Array) && (name.text == "Length" || name.text == "LongLength"))
    return conversion(node(program.longType, Operation{ir::PrimOp::Length, {receiver}}),
                      name.text == "Length" ? program.intType : program.longType);
  if (type->is(TypeKind::Tuple))
    for (size_t index = 0; index < type->arguments.size(); ++index)
      if (name.text == "Item" + std::to_string(index + 1) || (!type->names.empty() && type->names[index] == name.text))
        return tupleElement(receiver, index);
  MethodGroup lookup{name, {}, type, typeArguments, receiver};
  if (const MemberGroup* members = findVisibleMembers(type, name.text)) return memberOf(*members, std::move(lookup));
  if (program.extensionMethods(name.text, false).empty() && program.extensionMethods(name.text, true).empty())
    rejectMissingMember(type, name, false);
  return groups_.pendingGroup(std::move(lookup));
}

Expr* NameLookup::memberOf(const MemberGroup& members, MethodGroup lookup) {
  if (!members.methods.empty()) {
    llvm::copy_if(members.methods, std::back_inserter(lookup.methods),
                  [&](const Function* method) { return isAccessible(*method); });
    if (lookup.methods.empty()) requireAccessible(*members.methods.front());
    return groups_.pendingGroup(std::move(lookup));
  }
  const Member& member = anyOf(members);
  requireAccessible(member);
  Expr* receiver = lookup.receiver;
  if (member.isStatic && receiver)
    reject(here, "CS0176", quote(member.name) + " is static, so it is reached through its type");
  if (!member.isStatic && !receiver) {
    if (!lookup.mayUseThis) reject(here, "CS0120", quote(member.name) + " is not static, so it needs an object");
    receiver = locals_.useThis(member.name);
  }
  if (members.field) return fieldAccess(receiver, *members.field, lookup.owner);
  noteCall(members.property->getter);
  noteCall(members.property->setter);
  return node(program.typeOfMember(members.property->type, lookup.owner),
              PropertyAccess{receiver, members.property, lookup.owner});
}

Expr* NameLookup::fieldAccess(Expr* receiver, Field& field, const Type* owner) {
  const Type* type = program.typeOfMember(field.type, owner);
  if (field.isConst) {
    // Inside an enum, its members are plain numbers.
    if (field.owner->kind == TypeKind::Enum && field.owner == context_.function->owner) type = field.owner->underlying;
    return node(type, functions_.constantOf(field)->node);
  }
  context_.function->footprint.fields.insert(&field);
  return node(type, FieldAccess{receiver, &field, owner});
}

/// To a program, the library's helpers do not exist.
const MemberGroup* NameLookup::findVisibleMembers(const Type* type, const std::string& name) {
  const MemberGroup* members = program.findMembers(type, name);
  if (!members || !type->symbol->isLibrary) return members;
  const auto isVisible = [&](const Member* member) { return isAccessible(*member); };
  return isVisible(&anyOf(*members)) || llvm::any_of(members->methods, isVisible) ? members : nullptr;
}

void NameLookup::requireAccessible(const Member& member) {
  if (!isAccessible(member)) reject(here, "CS0122", quote(member.name) + " is private to " + quote(member.owner->name));
}

void NameLookup::rejectMissingMember(const Type* type, const ast::Name& name, bool isStatic) {
  const bool isUsers = type->symbol && !type->symbol->isLibrary && !type->is(TypeKind::Delegate);
  if (!isUsers && !isStatic && !type->isNumeric()) refuseKnownMember(name.text, name.where);
  if (program.dotnet.hasMember(type, name.text))
    unsupported(name.where, ".NET's " + quote(nameOf(type) + "." + name.text) + " is");
  reject(name.where, isStatic ? "CS0117" : "CS1061", quote(type) + " has no member named " + quote(name.text));
}

} // namespace funarg::frontend::csharp

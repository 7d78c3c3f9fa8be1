#include "tests/random/generator/types.h"

namespace funarg::test::generator {

std::string spell(const TypeList& types) {
  std::string text;
  for (const Type type : types) text += (text.empty() ? "" : ", ") + type->spelling;
  return text;
}

Type Types::tuple(TypeList elements) { return intern({Kind::Tuple, "(" + spell(elements) + ")", std::move(elements)}); }

Type Types::array(Type element) { return intern({Kind::Array, "[" + element->spelling + "]", {element}}); }

Type Types::address(Type target) { return intern({Kind::Address, "&" + target->spelling, {target}}); }

Type Types::function(TypeList params, Type result) {
  const std::string spelling = "fn(" + spell(params) + ") -> " + result->spelling;
  params.push_back(result);
  return intern({Kind::Function, spelling, std::move(params)});
}

Type Types::declared(const Declaration& declaration, Type argument) {
  if (!declaration.isGeneric) return intern({Kind::Declared, declaration.name, {}, &declaration});
  return intern({Kind::Declared, declaration.name + "<" + argument->spelling + ">", {argument}, &declaration});
}

std::vector<Member> Types::membersOf(Type type) {
  if (!type->declaration) return {};
  std::vector<Member> members = type->declaration->members;
  if (type->declaration->isGeneric)
    for (Member& member : members)
      for (Type& each : member.types) each = substitute(each, {type->parts.front()});
  return members;
}

Type Types::substitute(Type type, const Bindings& bindings) {
  if (type->kind == Kind::Parameter) return bindings[type == u];
  if (type->parts.empty()) return type;
  TypeNode node = *type;
  for (Type& part : node.parts) part = substitute(part, bindings);
  switch (node.kind) {
  case Kind::Tuple: return tuple(node.parts);
  case Kind::Array: return array(node.parts.front());
  case Kind::Address: return address(node.parts.front());
  case Kind::Function: return function(node.params(), node.result());
  default: return declared(*node.declaration, node.parts.front());
  }
}

bool Types::match(Type pattern, Type type, Bindings& bindings) const {
  if (pattern->kind == Kind::Parameter) {
    Type& bound = bindings[pattern == u];
    if (!bound) bound = type;
    return bound == type;
  }
  if (pattern->parts.empty()) return pattern == type;
  if (pattern->kind != type->kind || pattern->declaration != type->declaration ||
      pattern->parts.size() != type->parts.size())
    return false;
  for (size_t index = 0; index < type->parts.size(); ++index)
    if (!match(pattern->parts[index], type->parts[index], bindings)) return false;
  return true;
}

} // namespace funarg::test::generator

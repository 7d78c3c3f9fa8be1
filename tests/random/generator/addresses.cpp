// Addresses. One is only ever bound in a block within that of its place, and none of a local is returned.
#include "tests/random/generator/writer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::test::generator {

/// Adds the places that are within `from`, or that it refers to, and `from` itself if it is one.
void Writer::findPlaces(const Place& from, bool isPlace, int steps, std::vector<Place>& found) {
  if (isPlace) found.push_back(from);
  if (steps == 0) return;
  const Type type = from.type;
  const auto enter = [&](const std::string& suffix, Type part) {
    const bool isOnHeap = type->kind == Kind::Array || type->isRecordObject();
    findPlaces({from.text + suffix, part, from.mayBeLocal && !isOnHeap}, isPlace || isOnHeap, steps - 1, found);
  };
  if (type->kind == Kind::Array) enter(dice_.pick({"[0]", "[1]"}), type->parts.front());
  if (type->kind == Kind::Tuple)
    for (size_t index = 0; index < type->parts.size(); ++index) enter("." + std::to_string(index), type->parts[index]);
  if (type->isRecord())
    for (const Member& member : types_.membersOf(type))
      if (!member.isMethod) enter("." + member.name, member.types.front());
}

std::vector<Writer::Place> Writer::places(Type type) {
  constexpr int maxSteps = 3;
  std::vector<Place> found;
  for (const Variable& each : visible([](const Variable&) { return true; })) {
    if (each.type->kind == Kind::Address)
      findPlaces({"(*" + each.name + ")", each.type->parts.front(), each.changes}, true, maxSteps, found);
    else
      findPlaces({each.name, each.type, !each.isStatic}, each.isAssignable, maxSteps, found);
  }
  std::erase_if(found, [&](const Place& place) { return type && place.type != type; });
  return found;
}

std::string Writer::addressStatement(int depth) {
  const std::vector<Place> found = places(nullptr);
  if (found.empty()) return "";
  const Place& place = found[dice_.below(1 + dice_.below(found.size()))];
  return choose({
      {3, [&] { return cat({"*&", place.text, " = ", expression(place.type, depth), ";\n"}); }},
      {3, [&] { return addressVariable(place, depth); }},
      {2 * (depth > 0),
       [&] {
         Variable callee;
         const std::string definition = addressFunction(callee, place.type, dice_.oneIn(2), depth - 1);
         return definition + callWithAddresses(callee, depth - 1);
       }},
      {2, [&] { return addressFunctions_.empty() ? "" : callWithAddresses(dice_.pick(addressFunctions_), depth - 1); }},
  });
}

/// A variable that holds an address is marked as changing unless it is a parameter, since it may lead to a local.
std::string Writer::addressVariable(const Place& place, int depth) {
  const std::string name = freshName("p"), other = dice_.pick(places(place.type)).text;
  std::string text = choose({
      {3, [&] { return cat({"let ", name, " = &", place.text, ";\n"}); }},
      {1,
       [&] {
         return cat({"let ", name, " = if ", expression(types_.boolean, 1), " { &", place.text, " } else { &", other,
                     " };\n"});
       }},
      {1,
       [&] {
         const llvm::SaveAndRestore<std::string> holder(body_.holder, ""); // No suspension can save this address.
         return cat({"var ", name, " = &", place.text, ";\nif ", expression(types_.boolean, 1), " { ", name, " = &",
                     other, "; }\n"});
       }},
  });
  const Variable address{.name = name, .type = types_.address(place.type), .changes = true};
  scope_.push_back(address);
  // The new value often allocates, and so moves the object that the address leads into.
  return cat({text, "*", name, " = ", expression(place.type, depth), ";\n", observe(address, 2)});
}

/// Defines `self` as a function of two addresses, which may be the same. It gives an address or a value.
std::string Writer::addressFunction(Variable& self, Type target, bool isLambda, int depth) {
  const Type address = types_.address(target), result = dice_.oneIn(2) ? address : commonType();
  self.name = freshName("byAddress");
  self.type = types_.function({address, commonType(), address}, result);
  self.isOnlyCalled = true;
  return function(self, [&](const std::string& params) {
    const std::string first = scope_[body_.firstLocal].name;
    if (result == address) body_.result = nullptr;
    std::string body =
        cat({"{\n*", first, " = ", expression(target, depth), ";\n", statements(dice_.between(0, 3), depth)});
    if (result == address) {
      std::vector<Place> lasting = places(target);
      std::erase_if(lasting, [](const Place& place) { return place.mayBeLocal; });
      body += lasting.empty() ? first : "&" + dice_.pick(lasting).text;
    } else {
      body += expression(result, depth);
    }
    if (!isLambda) return cat({"fn ", self.name, "(", params, ") -> ", result->spelling, " ", body, "\n}\n"});
    return cat({"let ", self.name, " = ", dice_.oneIn(2) ? "opaque(" : "(", "(", params, ") => ", body, "\n});\n"});
  });
}

std::string Writer::callWithAddresses(const Variable& callee, int depth) {
  const Type target = callee.type->parts.front()->parts.front(), result = callee.type->result();
  const std::string spare = binding(target, expression(target, depth), true);
  const std::vector<Place> found = places(target);
  const std::string first = "&" + dice_.pick(found).text;
  const std::string call = cat(
      {callee.name, "(", first, ", ", expression(callee.type->parts[1], depth), ", &", dice_.pick(found).text, ")"});
  const bool givesAddress = result->kind == Kind::Address;
  const std::string value = guardCall(callee, true, call, givesAddress ? first : leaf(result));
  const Variable given{.name = freshName("given"), .type = result, .changes = givesAddress};
  scope_.push_back(given);
  return cat({spare, "let ", given.name, ": ", result->spelling, " = ", value, ";\n", observe(given, 2)});
}

} // namespace funarg::test::generator

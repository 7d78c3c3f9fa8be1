// Expressions of a given type. At depth 0 they make no call.
#include "tests/random/generator/writer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::test::generator {
namespace {

constexpr int maxPathSteps = 3;

} // namespace

std::string Writer::expression(Type type, int depth) {
  const auto variable = [&]() -> std::string {
    const auto found = pickVariable([&](const Variable& each) { return each.type == type && !each.isOnlyCalled; });
    return found ? found->name : "";
  };
  const int introductions = type->kind == Kind::Parameter ? 0 : type->kind == Kind::Scalar ? 1 : 2;
  if (depth <= 0 || budget_ <= 0) return choose({{6, variable}, {introductions, [&] { return introduce(type, 0); }}});

  --budget_;
  body_.cost.steps += body_.repeats;
  const int inner = depth - 1, hasClasses = !hierarchy_.empty();
  return choose({
      {5, variable},
      {6 + 4 * introductions, [&] { return introductions ? introduce(type, depth) : ""; }},
      {14, [&] { return eliminate(type, inner); }},
      {3, [&] { return callGeneric(type, inner); }},
      {3,
       [&] {
         return cat({"if ", expression(types_.boolean, inner), " { ", expression(type, inner), " } else { ",
                     expression(type, inner), " }"});
       }},
      {2, [&] { return matchSome([&] { return expression(type, inner); }); }},
      {1, [&] { return matchPair(type, inner); }},
      {2, [&] { return block(type, inner); }},
      {8 * hasClasses, [&] { return invokeSome(type, inner); }},
      {2 * hasClasses, [&] { return downcast([&] { return expression(type, inner); }); }},
      {1 * hasClasses,
       [&] {
         const auto value = [&] { return expression(type, inner); };
         return attempt(value, value, inner);
       }},
      {1, [&] { return cat({"opaque(", expression(type, inner), ")"}); }},
      {1,
       [&] {
         Variable self{.type = types_.function({commonType()}, type), .isOnlyCalled = true};
         const std::string call = cat({"(", lambda(self, inner), ")(", expressions(self.type->params(), inner), ")"});
         return guardCall(self, true, call, leaf(type));
       }},
  });
}

std::string Writer::expressions(const TypeList& types, int depth) {
  std::vector<std::string> each;
  for (const Type type : types) each.push_back(expression(type, depth));
  return llvm::join(each, ", ");
}

std::string Writer::block(Type type, int depth) {
  return scoped([&] { return cat({"{\n", statements(dice_.between(0, 3), depth), expression(type, depth), "\n}"}); });
}

// ---- Making values ----

std::string Writer::introduce(Type type, int depth) {
  const int inner = depth - 1;
  if (type->kind == Kind::Scalar) return depth > 0 ? scalar(type, inner) : literal(type);
  if (type->kind == Kind::Tuple) return cat({"(", expressions(type->parts, inner), ")"});
  if (type->kind == Kind::Object) return upcast(type, depth);
  if (type->kind == Kind::Function) {
    Variable self{.type = type};
    return lambda(self, depth);
  }
  if (type->kind == Kind::Array) {
    if (dice_.oneIn(2)) return cat({"[", expressions({type->parts[0], type->parts[0]}, inner), "]"});
    // A collector may treat a long array differently.
    const char* length = dice_.oneIn(40) && body_.isOnlyCalled ? "9000" : dice_.pick({"2", "3", "arg(0, 2)"});
    return cat({"array(", length, ", ", expression(type->parts[0], inner), ")"});
  }

  const std::vector<Member> members = types_.membersOf(type);
  if (type->isRecord()) {
    if (std::string derived = upcast(type, depth); !derived.empty()) return derived;
    TypeList fields;
    for (const Member& member : members)
      if (!member.isMethod) fields.push_back(member.types.front());
    return cat({classMark(*type->declaration), type->declaration->name, "(", expressions(fields, inner), ")"});
  }
  const Member chosen = depth > 0 && !dice_.oneIn(5) ? members[dice_.between(1, std::ssize(members) - 1)] : members[0];
  return chosen.types.empty() ? chosen.name : cat({chosen.name, "(", expressions(chosen.types, inner), ")"});
}

std::string Writer::literal(Type type) {
  if (isOtherNumber(type)) return otherLiteral(type);
  if (type == types_.boolean) return dice_.pick({"true", "false"});
  if (type == types_.real) return dice_.pick({"0.0", "0.1", "1.5", "-2.25", "1e300", "7e-7"});
  if (type == types_.string) return dice_.pick({R"("")", R"("a")", R"("né")", R"("\"\\\t")"});
  if (type == types_.byte) return cat({"byte(", dice_.pick({"0", "7", "128", "255"}), ")"});
  if (dice_.oneIn(6)) return dice_.pick({"-1", "64", "4294967296", "9223372036854775807", "arg(0, 0)", "arg(1, 5)"});
  return std::to_string(dice_.below(10));
}

std::string Writer::scalar(Type type, int depth) {
  const auto binary = [&](Type operands, std::initializer_list<const char*> operators) {
    return cat({operand(operands, depth), " ", dice_.pick(operators), " ", operand(operands, depth)});
  };
  const auto call = [&](const char* name, Type argument) { return cat({name, "(", expression(argument, depth), ")"}); };
  const Type integer = types_.integer, real = types_.real, string = types_.string;

  if (isOtherNumber(type)) return otherNumber(type, depth);
  if (isLowered_ && type != types_.byte && dice_.oneIn(8)) {
    const Type other = dice_.pick(types_.otherNumbers);
    return type == types_.boolean ? binary(other, {"<", ">=", "=="}) : call(type->spelling.c_str(), other);
  }
  if (type == types_.byte) return call("byte", integer);
  if (type == string) {
    if (dice_.oneIn(2)) return cat({operand(string, depth), " + ", literal(string)});
    return call("str", dice_.pick(TypeList{integer, real, types_.boolean}));
  }
  if (type == real)
    return choose({{4, [&] { return binary(real, {"+", "-", "*", "/"}); }},
                   {2, [&] { return call("float", integer); }},
                   {1, [&] { return call(dice_.pick({"sqrt", "-"}), real); }}});
  if (type == types_.boolean)
    return choose({{5, [&] { return binary(dice_.oneIn(5) ? real : integer, {"<", "<=", ">", ">=", "==", "!="}); }},
                   {2, [&] { return binary(type, {"&&", "||"}); }},
                   {1, [&] { return call("!", type); }},
                   {2, [&] {
                      const Type compared = commonType();
                      const bool hasIdentity =
                          compared->isRecordObject() || compared->kind == Kind::Array || compared == types_.object;
                      return binary(hasIdentity ? compared : string, {"==", "!="});
                    }}});
  return choose(
      {{12, [&] { return binary(integer, {"+", "+", "+", "-", "*", "^", "&", "|", "<<", ">>"}); }},
       {2, [&] { return cat({operand(type, depth), dice_.pick({" / (", " % ("}), operand(type, depth), " | 1)"}); }},
       {1, [&] { return call("int", dice_.oneIn(2) ? real : types_.byte); }},
       {1, [&] { return call("str_len", string); }}});
}

std::string Writer::index(int depth) {
  return dice_.oneIn(2) ? dice_.pick({"0", "1"}) : operand(types_.integer, depth) + " & 1";
}

// ---- Using values ----

bool Writer::reaches(Type from, Type goal, int steps) {
  if (from == goal) return true;
  if (steps == 0) return false;
  const auto leads = [&](Type part) { return reaches(part, goal, steps - 1); };
  if (from->kind == Kind::Function) return leads(from->result());
  if (from->kind != Kind::Declared) return llvm::any_of(from->parts, leads);
  return from->isRecord() &&
         llvm::any_of(types_.membersOf(from), [&](const Member& each) { return leads(each.types[0]); });
}

/// Calls, indexes or takes a part of `path`. A tuple or a record must have a part that is wanted.
void Writer::extend(Path& path, llvm::function_ref<bool(Type)> isWanted, int depth) {
  const Type type = path.type;
  if (type->kind == Kind::Function) {
    path = {cat({path.text, "(", expressions(type->params(), depth), ")"}), type->result(), path.calls + 1};
  } else if (type->kind == Kind::Array) {
    path = {cat({path.text, "[", index(depth), "]"}), type->parts[0], path.calls};
  } else if (type->kind == Kind::Address) {
    path = {"(*" + path.text + ")", type->parts[0], path.calls};
  } else if (type->kind == Kind::Tuple) {
    std::vector<std::string> pattern(type->parts.size(), "_");
    size_t chosen = dice_.below(pattern.size());
    while (!isWanted(type->parts[chosen])) chosen = (chosen + 1) % pattern.size();
    pattern[chosen] = "part";
    path = {"({ let (" + llvm::join(pattern, ", ") + ") = " + path.text + "; part })", type->parts[chosen], path.calls};
  } else {
    std::vector<Member> members = types_.membersOf(type);
    std::erase_if(members, [&](const Member& member) { return !isWanted(member.types[0]); });
    const Member chosen = dice_.pick(members);
    path = {path.text + "." + chosen.name, chosen.types[0], path.calls};
    if (const std::string tag = chosen.isMethod ? tagMark() : ""; !tag.empty()) path.text = "(" + tag + path.text + ")";
  }
}

std::string Writer::eliminate(Type goal, int depth) {
  const auto root = pickVariable([&](const Variable& each) {
    return !each.isGeneric && each.type != goal && reaches(each.type, goal, maxPathSteps);
  });
  if (!root) return "";
  Path path{root->name, root->type};
  for (int steps = maxPathSteps - 1; path.type != goal; --steps)
    extend(path, [&](Type part) { return reaches(part, goal, steps); }, depth);
  if (path.calls == 0) return path.text;
  return guardCall(*root, path.calls == 1 && root->type->kind == Kind::Function, path.text, leaf(goal));
}

std::string Writer::callGeneric(Type goal, int depth) {
  const auto callee = pickVariable([&](const Variable& each) {
    Bindings ignored{};
    return each.isGeneric && types_.match(each.type->result(), goal, ignored);
  });
  if (!callee) return "";
  Bindings bindings{};
  types_.match(callee->type->result(), goal, bindings);
  const std::string call = cat({callee->name, "(", expressions(instantiate(*callee, bindings)->params(), depth), ")"});
  return guardCall(*callee, true, call, leaf(goal));
}

std::string Writer::match(const Variable& subject, Text arm) {
  std::string text = "match " + subject.name + " {\n";
  std::vector<Member> cases = types_.membersOf(subject.type);
  const bool hasDefault = dice_.oneIn(4);
  if (hasDefault) cases.erase(cases.begin());
  for (const Member& each : cases)
    text += scoped([&] {
      std::vector<std::string> names;
      for (const Type type : each.types) names.push_back(declare(type));
      return cat({each.name, names.empty() ? "" : "(" + llvm::join(names, ", ") + ")", " => ", arm(), ",\n"});
    });
  return cat({text, hasDefault ? "_ => " + arm() + ",\n}" : "}"});
}

std::string Writer::matchSome(Text arm) {
  const auto subject = pickVariable([](const Variable& each) { return each.type->isVariant(); });
  return subject ? match(*subject, arm) : "";
}

/// Nested patterns, whose arms leave a labelled block with their values.
std::string Writer::matchPair(Type type, int depth) {
  const Type held = commonType();
  const auto arm = [&](const char* number) {
    return scoped([&] { return cat({"(", number, ", ", declare(held), ") => ", expression(type, depth), ",\n"}); });
  };
  return cat({"match (", operand(types_.integer, depth), " & 3, ", expression(held, depth), ") {\n", arm("0"),
              dice_.oneIn(2) ? arm("1") : "", arm("_"), "}"});
}

} // namespace funarg::test::generator

// Statements. Each ends its line, and leaves what it declares in scope.
#include "tests/random/generator/writer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::test::generator {

std::string Writer::statements(int count, int depth) {
  std::string text;
  for (; count > 0 && budget_ > 0; --count) text += statement(depth);
  return text;
}

std::string Writer::statementBlock(int depth, Text first) {
  return scoped(
      [&] { return cat({"{\n", first ? first() : statement(depth), statements(dice_.between(0, 3), depth), "}"}); });
}

std::string Writer::statement(int depth) {
  --budget_;
  body_.cost.steps += body_.repeats;
  const int inner = depth - 1, nests = depth > 0 && budget_ > 0, hasClasses = !hierarchy_.empty();
  const auto declaration = [&](Type type) { return binding(type, expression(type, depth), dice_.oneIn(2)); };
  return choose({
      {8, [&] { return declaration(commonType()); }},
      {4, [&] { return declaration(types_.integer); }},
      {9, [&] { return assignment(depth); }},
      {5 * nests, [&] { return namedLambda(depth); }},
      {1 * nests, [&] { return curriedFunction(depth); }},
      {3 * nests, [&] { return functionGroup(dice_.pick(std::array{1, 1, 2, 3}), false, inner); }},
      {1 * nests, [&] { return countdown(inner); }},
      {4 * nests, [&] { return loop(inner); }},
      {1 * nests, [&] { return closureChain(inner); }},
      {2 * nests,
       [&] {
         return cat({"if ", expression(types_.boolean, inner), " ", statementBlock(inner),
                     dice_.oneIn(2) ? " else " + statementBlock(inner) : "", "\n"});
       }},
      {1 * nests, [&] { return statementBlock(inner) + "\n"; }},
      {1 * nests,
       [&] {
         const std::string text = matchSome([&] { return statementBlock(inner); });
         return text.empty() ? text : text + "\n";
       }},
      {5,
       [&] {
         const auto variable = pickVariable([](const Variable& each) { return !each.isBeingDefined; });
         return variable ? observe(*variable, 2) : "";
       }},
      {2, [&] { return printScalars(); }},
      {2, [&] { return earlyExit(inner); }},
      {2 * mayFail_, [&] { return failure(); }},
      {6 * isLowered_, [&] { return addressStatement(depth); }},
      {1 * isLowered_, [&] { return inspectFunction(); }},
      {1 * isLowered_ * nests, [&] { return weakHandle(inner); }},
      {3 * isLowered_ * nests, [&] { return coroutine(inner); }},
      {20 * !body_.holder.empty(), [&] { return suspension(inner); }},
      {4 * hasClasses * nests, [&] { return tryStatement(inner); }},
      {4 * hasClasses, [&] { return raise(inner); }},
  });
}

std::string Writer::binding(Type type, const std::string& value, bool isMutable) {
  // Sometimes it hides a variable of its own type, which leaves every type as reachable as it was.
  const auto hidden = dice_.oneIn(8)
                          ? pickVariable([&](const Variable& each) { return each.type == type && !each.isStatic; })
                          : std::nullopt;
  declare(type, isMutable);
  if (hidden) scope_.back().name = hidden->name;
  return cat({isMutable ? "var " : "let ", scope_.back().name, ": ", type->spelling, " = ", value, ";\n"});
}

std::string Writer::namedLambda(int depth) {
  Variable self{.name = freshName("f"), .type = functionType(), .isOnlyCalled = dice_.oneIn(3)};
  const std::string text = cat({"let ", self.name, ": ", self.type->spelling, " = ", lambda(self, depth), ";\n"});
  self.isStatic = false; // The lambda may be, but its variable is a local like any other.
  scope_.push_back(self);
  return text + (dice_.oneIn(2) ? observe(self, 2) : "");
}

/// A function that does nothing but return a lambda, and a call of both at once.
std::string Writer::curriedFunction(int depth) {
  const Type inner = functionType(), result = inner->result();
  Variable self{.name = freshName("f"), .type = types_.function({commonType()}, inner)};
  const std::string text = function(self, [&](const std::string& params) {
    return cat({"let ", self.name, ": ", self.type->spelling, " = (", params, ") => ", introduce(inner, depth), ";\n"});
  });
  scope_.push_back(self);
  const std::string call =
      cat({self.name, "(", expressions(self.type->params(), 1), ")(", expressions(inner->params(), 1), ")"});
  return cat({text, binding(result, guardCall(self, false, call, leaf(result))), observe(Variable(scope_.back()), 1)});
}

/// Recursion that an optimiser makes a loop of, beside a last turn that often ends in a tail call.
std::string Writer::countdown(int depth) {
  constexpr int maxTurns = 4;
  const Type integer = types_.integer;
  Variable self{.name = freshName("count"), .type = types_.function({}, integer), .isOnlyCalled = true};
  const std::string text = function(self, [&](const std::string&) {
    body_.repeats = maxTurns;
    const std::string n = declare(integer), last = eliminate(integer, depth);
    const std::string again = self.name + "(" + n + " - 1)";
    const std::string step = dice_.oneIn(3) ? cat({again, "; ", leaf(integer)})
                                            : cat({operand(integer, depth), dice_.pick({" + ", " * ", " ^ "}), again});
    return cat({"fn ", self.name, "(", n, ": int) -> int {\nif ", n, " <= 0 { ", last.empty() ? leaf(integer) : last,
                " } else { ", step, " }\n}\n"});
  });
  return cat({text, "print(", guardCall(self, true, self.name + "(arg(0, 3))", leaf(integer)), ");\n"});
}

std::string Writer::assignment(int depth) {
  const auto root = pickVariable([](const Variable& each) {
    return each.isAssignable || each.type->isRecordObject() || each.type->kind == Kind::Array;
  });
  if (!root) return "";
  Path place{root->name, root->type};
  if (!root->isAssignable || dice_.oneIn(2)) {
    if (place.type->kind == Kind::Array) {
      extend(place, nullptr, depth - 1);
    } else if (place.type->isRecordObject()) {
      std::vector<Member> fields = types_.membersOf(place.type);
      std::erase_if(fields, [](const Member& member) { return member.isMethod; });
      const Member field = dice_.pick(fields);
      place = {place.text + "." + field.name, field.types[0]};
    }
  }
  const char* assigns = place.type == types_.integer ? dice_.pick({" = ", " += ", " += ", " -= ", " *= "}) : " = ";
  return cat({place.text, assigns, expression(place.type, depth), ";\n"});
}

std::string Writer::loop(int depth, Text first) {
  constexpr int maxTurns = 4;
  const int outerRepeats = body_.repeats;
  const bool wasInLoop = body_.inLoop;
  const std::string counter = freshName("i"), turns = dice_.pick({"0", "1", "2", "3", "4", "arg(0, 3)", "arg(1, 2)"});
  const bool isWhile = dice_.oneIn(3);
  body_.repeats *= maxTurns;
  body_.inLoop = true;
  const std::string body = scoped([&] {
    scope_.push_back({.name = counter, .type = types_.integer, .changes = isWhile});
    return statementBlock(
        depth, [&] { return cat({isWhile ? counter + " += 1;\n" : "", first ? first() : statement(depth)}); });
  });
  body_.repeats = outerRepeats;
  body_.inLoop = wasInLoop;
  if (isWhile) return cat({"var ", counter, " = 0;\nwhile ", counter, " < ", turns, " ", body, "\n"});
  return cat({"for ", counter, " in 0..", turns, " ", body, "\n"});
}

/// A loop whose closures each hold the one before, so that their set contains itself.
std::string Writer::closureChain(int depth) {
  const Type type = functionType();
  std::string text = binding(type, expression(type, depth), true);
  const Variable chain = scope_.back();
  text += loop(depth, [&] {
    const std::string link = declare(type);
    const Variable previous = scope_.back();
    Variable self{.type = type};
    const std::string next = function(self, [&](const std::string& params) {
      const std::string call = cat({link, "(", expressions(type->params(), 1), ")"});
      const std::string result = guardCall(previous, true, call, leaf(type->result()));
      if (dice_.oneIn(3)) return cat({"(", params, ") => ", result});
      return cat({"(", params, ") => {\n", binding(type->result(), result), expression(type->result(), 2), "\n}"});
    });
    return cat({"let ", link, " = ", chain.name, ";\n", chain.name, " = ", next, ";\n"});
  });
  return text + observe(chain, 2);
}

std::string Writer::earlyExit(int depth) {
  const bool leavesLoop = body_.inLoop && (!body_.result || !dice_.oneIn(3));
  if (body_.inFilter || (!leavesLoop && !body_.result)) return "";
  return cat({"if ", expression(types_.boolean, std::max(depth, 1)), " { ",
              leavesLoop ? dice_.pick({"break", "continue"}) : "return " + expression(body_.result, depth), "; }\n"});
}

/// A statement that fails for some values. Its result is sometimes unused, so that a pass is tempted to drop it.
std::string Writer::failure() {
  const std::string number = operand(types_.integer, 1);
  if (dice_.oneIn(4)) return cat({"if ", number, " % 3 == 1 { fail(", expression(types_.string, 1), "); }\n"});
  const char* const forms[][2] = {{"7 / (", " & 3)"},
                                  {"7 % (", " & 3)"},
                                  {"[4, 5, 6][", " % 5]"},
                                  {"len(array(", " % 4 - 1, 0))"},
                                  {"char_at(\"abc\", ", " & 3)"}};
  const auto& [before, after] = forms[dice_.below(std::size(forms))];
  return binding(types_.integer, before + number + after);
}

/// Inside a closure, this makes for many captures.
std::string Writer::printScalars() {
  constexpr size_t most = 12;
  std::vector<std::string> names;
  for (const Variable& each : visible([](const Variable& each) { return each.type->kind == Kind::Scalar; }))
    if (names.size() < most) names.push_back(each.name);
  return "print(" + llvm::join(names, ", ") + ");\n";
}

/// Takes `variable` apart and calls it, `steps` times over, and prints the scalars that come of it.
std::string Writer::observe(const Variable& variable, int steps) {
  const Type type = instantiate(variable, {});
  if (type->kind == Kind::Scalar) return "print(" + variable.name + ");\n";
  if (steps == 0 || type == types_.unit || type->kind == Kind::Parameter) return "";
  const auto observeFrom = [&](size_t first) {
    const std::vector<Variable> parts(scope_.begin() + static_cast<ptrdiff_t>(first), scope_.end());
    std::string text;
    for (const Variable& part : parts) text += observe(part, steps - 1);
    return text;
  };

  const size_t first = scope_.size();
  if (type->kind == Kind::Object) {
    if (dice_.oneIn(2)) return downcast([] { return std::string(); }) + "\n";
    const Member selector = dice_.pick(selectors_);
    const Type result = selector.types.front()->result();
    const std::string value = invoke(selector, variable.name, 1);
    return cat({"let ", declare(result), ": ", result->spelling, " = ", value, ";\n", observeFrom(first)});
  }
  if (type->isVariant()) return match(variable, [&] { return "{\n" + observeFrom(first) + "}"; }) + "\n";
  if (type->kind == Kind::Tuple) {
    std::vector<std::string> names;
    for (const Type part : type->parts) names.push_back(declare(part));
    return cat({"let (", llvm::join(names, ", "), ") = ", variable.name, ";\n", observeFrom(first)});
  }
  Path path{variable.name, type};
  extend(path, [](Type) { return true; }, 1);
  const std::string value = path.calls == 0 ? path.text : guardCall(variable, true, path.text, leaf(path.type));
  return cat({"let ", declare(path.type), ": ", path.type->spelling, " = ", value, ";\n", observeFrom(first)});
}

} // namespace funarg::test::generator

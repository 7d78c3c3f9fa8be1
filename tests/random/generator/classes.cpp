// Objects with classes, and what else can be asked of an object or a function value.
//
// No expression of type `object` is null, and the class of each has a method for every selector.
#include "tests/random/generator/writer.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::test::generator {

// ---- Declarations ----

std::string Writer::hierarchy() {
  std::string text;
  commonTypes_.push_back(types_.object);
  for (int count = dice_.between(1, 2); count > 0; --count) {
    const Member& selector = selectors_.emplace_back(Member{freshName("selector"), {functionType()}});
    text += cat({"@selector ", selector.name, ": ", spell(selector.types), ";\n"});
  }
  for (int count = dice_.between(2, 3); count > 0; --count)
    text += derivedRecord(hierarchy_.empty() || dice_.oneIn(6) ? nullptr : dice_.pick(hierarchy_));
  commonTypes_.push_back(types_.declared(*hierarchy_.front(), nullptr));

  std::vector<std::string> forAnyObject(selectors_.size());
  text += classWithMethods("@class Numbers", "object", types_.object, forAnyObject);
  text += classWithMethods("@text @class Text", "text", nullptr, forAnyObject);
  std::map<const Declaration*, std::vector<std::string>> methods{
      {nullptr, std::vector<std::string>(selectors_.size())}};
  for (const Declaration* record : hierarchy_) {
    methods[record] = methods[record->base];
    for (const std::string& name : record->classes)
      text += classWithMethods("@class " + name, record->name, types_.declared(*record, nullptr), methods[record]);
  }
  return text;
}

std::string Writer::derivedRecord(const Declaration* base) {
  Declaration made{.name = freshName("Node"), .isRecord = true, .base = base};
  if (base) made.members = base->members;
  for (int count = dice_.between(base ? 0 : 1, 3); count > 0; --count)
    made.members.push_back({freshName("field"), {dice_.oneIn(3) ? functionType(1) : randomType(1)}});
  for (int count = dice_.oneIn(4) ? 2 : 1; count > 0; --count) made.classes.push_back(freshName("Class"));
  hierarchy_.push_back(&types_.declarations.emplace_back(made));

  std::vector<std::string> fields;
  for (const Member& field : made.members) fields.push_back(field.name + ": " + spell(field.types));
  return cat({"record ", made.name, "(", llvm::join(fields, ", "), ")", base ? ": " + base->name : "", ";\n"});
}

/// Declares a class that overrides some of `methods`, and all that are empty. They use their receiver if `self` is
/// given.
std::string Writer::classWithMethods(const std::string& head, const std::string& receiver, Type self,
                                     std::vector<std::string>& methods) {
  std::string text;
  std::vector<std::string> entries;
  for (size_t index = 0; index < selectors_.size(); ++index) {
    if (methods[index].empty() || dice_.oneIn(2)) {
      Variable method{.name = freshName("method"), .type = selectors_[index].types.front(), .isStatic = true};
      budget_ = dice_.between(1, 5);
      text += function(method, [&](const std::string& params) {
        if (self) scope_.push_back({"self", self});
        const Type result = method.type->result();
        return cat({"fn ", method.name, "(@receiver self: ", receiver, ", ", params, ") -> ", result->spelling, " ",
                    block(result, 2), "\n"});
      });
      methods[index] = method.name;
    }
    entries.push_back(selectors_[index].name + " = " + methods[index]);
  }
  return cat({text, head, "(", llvm::join(entries, ", "), ");\n"});
}

// ---- Expressions ----

std::string Writer::classMark(const Declaration& record) {
  if (!record.classes.empty()) return "@class(" + dice_.pick(record.classes) + ") ";
  return asksReceivers_ && !record.isValue ? "@class(Plain) " : "";
}

/// An `object`, or a record that really is one that extends it. For a record it may decline.
std::string Writer::upcast(Type goal, int depth) {
  std::vector<const Declaration*> records = hierarchy_;
  if (goal != types_.object)
    std::erase_if(records, [&](const Declaration* each) {
      return each == goal->declaration || !each->extends(goal->declaration);
    });
  const auto cast = [&](const std::string& value) { return cat({"@cast<", goal->spelling, ">(", value, ")"}); };
  if (depth > 0 && !records.empty() && !dice_.oneIn(4))
    return cast(expression(types_.declared(*dice_.pick(records), nullptr), depth - 1));
  if (goal != types_.object) return "";
  return cast(
      dice_.pick({R"(u"text")", "@new_text(2, u'a')", "@class(Numbers) [1, 2]", "@class(Numbers) array(3, 4)"}));
}

/// An `if` on the class of a variable, in whose first branch the variable is also in scope as a record.
std::string Writer::downcast(Text branch) {
  if (hierarchy_.empty()) return "";
  const Declaration* record = dice_.pick(hierarchy_);
  const auto subject = pickVariable([&](const Variable& each) {
    return each.type == types_.object || (each.type->isRecord() && record->extends(each.type->declaration));
  });
  if (!subject) return "";
  std::string classes;
  for (const Declaration* each : hierarchy_)
    if (each->extends(record)) classes += ", " + llvm::join(each->classes, ", ");
  const std::string then = scoped([&] {
    const std::string name = declare(types_.declared(*record, nullptr));
    return cat({"let ", name, " = @cast<", record->name, ">(", subject->name, ");\n",
                observe(Variable(scope_.back()), 2), branch()});
  });
  return cat({"if @is(", subject->name, classes, ") {\n", then, "\n} else { ", branch(), " }"});
}

std::string Writer::invoke(const Member& selector, const std::string& object, int depth) {
  const Type type = selector.types.front();
  const std::string call = cat({"@invoke ", selector.name, "(", object, ", ", expressions(type->params(), depth), ")"});
  return guardCall({}, false, call, leaf(type->result()));
}

std::string Writer::invokeSome(Type goal, int depth) {
  std::vector<Member> fitting = selectors_;
  std::erase_if(fitting, [&](const Member& each) { return each.types.front()->result() != goal; });
  if (fitting.empty()) return "";
  const Type receiver = dice_.oneIn(2) ? types_.object : types_.declared(*dice_.pick(hierarchy_), nullptr);
  const Member selector = dice_.pick(fitting);
  return invoke(selector, expression(receiver, depth), depth);
}

std::string Writer::tagMark() {
  return isLowered_ && dice_.oneIn(3) ? "@tag(" + std::to_string(dice_.between(1, 3)) + ") " : "";
}

// ---- Statements ----

std::string Writer::inspectFunction() {
  const auto function =
      pickVariable([](const Variable& each) { return each.type->kind == Kind::Function && !each.isOnlyCalled; });
  if (!function) return "";
  const std::string receiver = "@function_receiver(" + function->name + ")";
  return cat({"print(@function_tag(", function->name, ")",
              asksReceivers_ ? ", @is_null(" + receiver + "), @is(" + receiver + ", Plain)" : "", ");\n"});
}

/// The object is in use afterwards, so no collection in between may clear the handle.
std::string Writer::weakHandle(int depth) {
  const auto held = pickVariable([](const Variable& each) { return each.type->isRecordObject(); });
  if (!held) return "";
  const std::string kept = freshName("kept"), handle = freshName("handle");
  return cat({"let ", kept, " = ", held->name, ";\nlet ", handle, " = @new_weak(", kept, ");\n", statementBlock(depth),
              "\nprint(@read_weak<", held->type->spelling, ">(", handle, ") == ", kept, ");\n"});
}

} // namespace funarg::test::generator

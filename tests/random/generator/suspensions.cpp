// Local functions that suspend, and the loops that resume them.
#include "tests/random/generator/writer.h"

namespace funarg::test::generator {
namespace {

constexpr int maxResumptions = 6;

/// A holder's `point` is -1 while it runs, and once it has ended.
std::string resumeAll(const std::string& holder) {
  return cat({"for turn in 0..", std::to_string(maxResumptions), " {\nlet point = ", holder,
              ".point;\nif point >= 0i32 && spend() {\n", holder, ".point = -1i32;\n@resume(", holder,
              ", point, turn % 2 == 0);\n}\n}\n"});
}

} // namespace

/// Like an iterator, it may wait at its start, and may then be run a second time from a copy.
std::string Writer::coroutine(int depth) {
  if (inGeneric_) return ""; // Its instances would share one type of holder.
  const std::string record = freshName("Holder"), holder = freshName("holder"), first = freshName("machine");
  holderRecords_ += "record " + record + "(point: int32);\n";
  const bool hasStart = !dice_.oneIn(3), isCopied = hasStart && dice_.oneIn(2);
  Variable self{.name = freshName("task"), .type = functionType(), .isOnlyCalled = true};
  budget_ += 4;
  std::string text = function(self, [&](const std::string& params) {
    body_.result = nullptr;
    body_.holder = holder;
    const std::string start = cat({holder, ".point = 0i32;\n@suspend(", holder, ", 0) { return ", holder, "; };\n"});
    return cat({"fn ", self.name, "(", params, ") -> ", record, " {\nvar ", holder, " = ", record, "(-1i32);\n",
                hasStart ? start : "", statements(dice_.between(1, 3), depth), suspension(depth),
                statements(dice_.between(1, 3), depth), printScalars(), holder, "\n}\n"});
  });
  text += cat({"if spend() {\nlet ", first, " = ", self.name, "(", expressions(self.type->params(), 1), ");\n"});
  if (!isCopied) return cat({text, resumeAll(first), "}\n"});
  const std::string second = freshName("machine");
  return cat({text, resumeAll(first), "let ", second, " = ", record, "(0i32);\n@copy_start(", first, ", ", second,
              ");\n", resumeAll(second), "}\n"});
}

std::string Writer::suspension(int depth) {
  if (!visible([](const Variable& each) { return each.type->kind == Kind::Address; }).empty()) return "";
  const std::string holder = body_.holder, point = std::to_string(++body_.points);
  return cat({holder, ".point = ", point, "i32;\nif (@suspend(", holder, ", ", point, ") { return ", holder, "; }) ",
              depth > 0 && budget_ > 0 ? statementBlock(depth - 1) : "{\n" + printScalars() + "}", "\n"});
}

} // namespace funarg::test::generator

// Exceptions. Nothing is thrown unless a `@try` with a filter is sure to be under way.
#include "tests/random/generator/writer.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::test::generator {

std::string Writer::clause(const char* keyword,
                           llvm::function_ref<std::string(const std::string& exception)> contents) {
  const llvm::SaveAndRestore<std::string> holder(body_.holder, ""); // No filter or handler suspends.
  return scoped([&] {
    const std::string exception = declare(types_.object);
    return cat({keyword, exception, ") {\n", contents(exception), "\n}"});
  });
}

std::string Writer::filter(const std::string& matched, int depth) {
  const llvm::SaveAndRestore inFilter(body_.inFilter, true), isCaught(body_.isCaught, false);
  return clause(" @filter(", [&](const std::string& exception) {
    const std::string effects = statements(dice_.between(0, 2), depth);
    const std::string test = choose({{3, [] { return std::string("true"); }},
                                     {2, [&] { return expression(types_.boolean, depth); }},
                                     {1, [&] { return "!@is(" + exception + ", Text)"; }}});
    return cat({effects, matched, " = ", test, ";\n", matched});
  });
}

/// A `@try` around the contents that `body` writes, as C# makes of `catch` or of `finally`.
std::string Writer::attempt(Text body, Text handled, int depth) {
  const bool hasFilter = !dice_.oneIn(4);
  std::string text = "@try {\n";
  {
    const llvm::SaveAndRestore isCaught(body_.isCaught, body_.isCaught || hasFilter);
    text += scoped([&] { return cat({dice_.oneIn(4) ? raise(depth) : "", body(), "\n}"}); });
  }
  if (!hasFilter)
    return text + clause(" @catch(", [&](const std::string& exception) {
             // A copy, since a statement may hide the name.
             const std::string thrown = freshName("thrown");
             return cat({"let ", thrown, " = ", exception, ";\n", statement(depth), "@throw(", thrown, ")"});
           });

  const std::string matched = freshName("matched");
  return cat({"{\nvar ", matched, " = false;\n", text, filter(matched, depth),
              clause(" @catch(",
                     [&](const std::string& exception) {
                       return cat({"if !", matched, body_.isCaught ? "" : " && @search(" + exception + ")",
                                   " { @throw(", exception, "); }\n", observe(Variable(scope_.back()), 2), handled()});
                     }),
              "\n}"});
}

std::string Writer::tryStatement(int depth) {
  const auto body = [&] {
    const auto called =
        pickVariable([](const Variable& each) { return each.type->kind == Kind::Function && !each.isBeingDefined; });
    return cat(
        {called ? observe(*called, 2) : "", statement(depth), raise(depth), statements(dice_.between(0, 2), depth)});
  };
  return attempt(body, [&] { return statements(dice_.between(0, 2), depth); }, depth) + "\n";
}

/// The program goes on if no filter accepts the exception.
std::string Writer::raise(int depth) {
  const std::string thrown = freshName("thrown");
  const bool searches = !body_.isCaught || !dice_.oneIn(4);
  return cat({"if ", dice_.oneIn(2) ? operand(types_.boolean, 1) + " && " : "", "spend() {\nlet ", thrown, " = ",
              expression(types_.object, depth), ";\n", searches ? "if @search(" + thrown + ") " : "", "{ @throw(",
              thrown, "); }\n}\n"});
}

} // namespace funarg::test::generator

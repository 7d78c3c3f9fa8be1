#include "tests/random/reduce.h"

#include <string_view>
#include <vector>

namespace funarg::test {
namespace {

constexpr std::string_view openers = "({[", closers = ")}]";

/// The first of `stops` from `start` on that is in no bracket opened since. None if an earlier bracket closes first.
size_t findOutsideBrackets(const std::string& text, size_t start, std::string_view stops) {
  int depth = 0;
  for (size_t at = start; at < text.size() && depth >= 0; ++at) {
    if (depth == 0 && stops.find(text[at]) != std::string_view::npos) return at;
    depth += (openers.find(text[at]) != std::string_view::npos) - (closers.find(text[at]) != std::string_view::npos);
  }
  return std::string::npos;
}

/// The shorter programs that differ from `text` from position `at` on. Most will not compile.
std::vector<std::string> editsAt(const std::string& text, size_t at, bool editsExpressions) {
  std::vector<std::string> edits;
  const auto replace = [&](size_t end, const std::string& with) {
    if (end != std::string::npos && with.size() < end - at)
      edits.push_back(text.substr(0, at) + with + text.substr(end));
  };
  if (at == 0 || text[at - 1] == '\n') {
    const size_t lineEnd = findOutsideBrackets(text, at, "\n");
    if (lineEnd != std::string::npos) replace(lineEnd + 1, "");
  }
  if (!editsExpressions || at == 0) return edits;

  const std::string_view before = std::string_view(text).substr(0, at);
  for (const std::string_view opening : {"(", "[", ", ", "= ", "=> ", "{ ", "if ", "  "}) {
    if (!before.ends_with(opening) || text[at] == ' ') continue;
    const size_t end = findOutsideBrackets(text, at, opening == "if " ? "{" : ",;\n)}]");
    for (const char* simple : {"0", "true ", "()"}) replace(end, simple);
    // What one of its brackets holds may do for the whole.
    for (size_t open = findOutsideBrackets(text, at, openers); end != std::string::npos && open < end;) {
      const size_t close = findOutsideBrackets(text, open + 1, closers);
      replace(end, text.substr(open + 1, close - open - 1));
      open = findOutsideBrackets(text, close + 1, openers);
    }
  }
  return edits;
}

} // namespace

std::string reduce(std::string source, llvm::function_ref<bool(const std::string&)> stillFails) {
  // Backwards, so that a variable's uses go before it does. Lines come first, since they are few and gain most.
  for (bool editsExpressions = false;;) {
    const size_t size = source.size();
    for (size_t at = size; at-- > 0;)
      for (const std::string& edit : editsAt(source, at, editsExpressions))
        if (stillFails(edit)) {
          source = edit;
          break;
        }
    if (source.size() == size && editsExpressions) return source;
    editsExpressions = source.size() == size;
  }
}

} // namespace funarg::test

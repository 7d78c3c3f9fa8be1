#include "tools/lab/load/properties.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

/// A property that is set to twice itself would otherwise grow past any memory in a few lines.
constexpr size_t maxValueBytes = 1 << 16;
constexpr unsigned maxConditionDepth = 100;

using Truth = std::optional<bool>;

Truth negate(Truth value) { return value ? Truth(!*value) : std::nullopt; }

Truth both(Truth left, Truth right) {
  if (left == false || right == false) return false;
  return left && right ? Truth(true) : std::nullopt;
}

Truth asTruth(llvm::StringRef text) {
  const std::string word = text.lower();
  if (word == "true" || word == "on" || word == "yes") return true;
  if (word == "false" || word == "off" || word == "no") return false;
  return std::nullopt;
}

/// MSBuild compares as numbers if it can, then as truth values, and last as text.
bool areEqual(llvm::StringRef left, llvm::StringRef right) {
  double leftNumber = 0, rightNumber = 0;
  if (!left.getAsDouble(leftNumber) && !right.getAsDouble(rightNumber)) return leftNumber == rightNumber;
  return left.equals_insensitive(right) || (asTruth(left).has_value() && asTruth(left) == asTruth(right));
}

class ConditionReader {
public:
  ConditionReader(const Properties& properties, llvm::StringRef text) : properties_(properties), rest_(text) {}

  Truth read() {
    const Truth value = readOr(0);
    return isUnderstood_ && rest_.trim().empty() ? value : std::nullopt;
  }

private:
  bool accept(llvm::StringRef token) {
    rest_ = rest_.ltrim();
    return rest_.consume_front_insensitive(token);
  }

  // or = and ('or' and)*
  Truth readOr(unsigned depth) {
    Truth value = readAnd(depth);
    while (accept("or")) value = negate(both(negate(value), negate(readAnd(depth))));
    return value;
  }

  // and = comparison ('and' comparison)*
  Truth readAnd(unsigned depth) {
    Truth value = readComparison(depth);
    while (accept("and")) value = both(value, readComparison(depth));
    return value;
  }

  // comparison = '!' comparison | '(' or ')' | operand (('==' | '!=') operand)?
  Truth readComparison(unsigned depth) {
    isUnderstood_ &= depth < maxConditionDepth;
    if (!isUnderstood_) return std::nullopt;
    if (accept("!")) return negate(readComparison(depth + 1));
    if (accept("(")) {
      const Truth value = readOr(depth + 1);
      isUnderstood_ &= accept(")");
      return value;
    }
    const Properties::Value left = readOperand();
    const bool wantsEqual = accept("==");
    if (!wantsEqual && !accept("!=")) return left ? asTruth(*left) : std::nullopt;
    const Properties::Value right = readOperand();
    return left && right ? Truth(areEqual(*left, *right) == wantsEqual) : std::nullopt;
  }

  // operand = "'" text "'" | '$(' name ')' | word
  Properties::Value readOperand() {
    const bool isQuoted = accept("'");
    const auto isWordPart = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; };
    const llvm::StringRef text = isQuoted                  ? rest_.take_front(rest_.find('\''))
                                 : rest_.starts_with("$(") ? rest_.take_front(rest_.find(')') + 1)
                                                           : rest_.take_while(isWordPart);
    rest_ = rest_.drop_front(text.size());
    isUnderstood_ &= isQuoted ? rest_.consume_front("'") : !text.empty();
    return properties_.expand(text);
  }

  const Properties& properties_;
  llvm::StringRef rest_;
  bool isUnderstood_ = true;
};

} // namespace

Properties::Value Properties::expand(llvm::StringRef text) const {
  std::string result;
  while (!text.empty()) {
    if (text.starts_with("@(") || text.starts_with("%") || result.size() > maxValueBytes) return std::nullopt;
    if (text.consume_front("$(")) {
      const auto [name, rest] = text.split(')');
      const Value value = get(name.trim());
      if (!value) return std::nullopt;
      result += *value;
      text = rest;
    } else {
      result += text.front();
      text = text.drop_front();
    }
  }
  return result;
}

std::optional<bool> Properties::holds(llvm::StringRef condition) const {
  return condition.trim().empty() ? true : ConditionReader(*this, condition).read();
}

} // namespace funarg::lab

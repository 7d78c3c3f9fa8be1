#include "frontend/csharp/editing/source_tokens.h"

#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

SourceTokens::SourceTokens(std::string_view text, uint32_t firstLine, const Settings& settings)
    : Cursor(tokenize(text, firstLine, settings).tokens, Origin::User, settings.languageVersion), text_(text) {
  std::vector<size_t> open;
  for (size_t at = 0; !is(at, TokenKind::End); ++at) {
    while (!open.empty() && (*this)[open.back()].closer <= at) open.pop_back();
    openers_.push_back(open.empty() ? std::nullopt : std::optional(open.back()));
    if (!(*this)[at].source.empty() && (written_.empty() || (*this)[written_.back()].where < (*this)[at].where))
      written_.push_back(at);
    if (stepOver(at) != at + 1) open.push_back(at);
  }
}

size_t SourceTokens::indexAt(SourceLoc where) const {
  const auto found = llvm::partition_point(written_, [&](size_t at) { return (*this)[at].where < where; });
  return found == written_.end() ? openers_.size() : *found;
}

std::optional<size_t> SourceTokens::openerAround(size_t at) const {
  return at < openers_.size() ? openers_[at] : std::nullopt;
}

std::vector<TokenRange> SourceTokens::itemsWithin(size_t opener) const {
  std::vector<TokenRange> items;
  for (size_t at = opener + 1, closer = (*this)[opener].closer; at < closer; ++at) {
    const size_t first = at;
    while (at < closer && !is(at, ",")) at = stepOver(at);
    items.push_back({first, at});
  }
  return items;
}

/// A `}` may also end an initialiser or a lambda, and some keywords carry a statement on.
bool SourceTokens::startsConstruct(size_t at) const {
  if (at == 0) return true;
  if (isAny(at, {"else", "catch", "finally"})) return false;
  if (!is(at - 1, "}")) return isAny(at - 1, {";", "{"});
  return is(at, "[") || ((isName(at) || is(at, TokenKind::Keyword)) && !isAny(at, {"is", "as", "with"}));
}

size_t SourceTokens::startOfConstruct(size_t at) const {
  const auto holdsConstructs = [&](size_t opener) {
    size_t inner = opener + 1;
    while (inner < (*this)[opener].closer && !is(inner, ";")) inner = stepOver(inner);
    return is(opener, "{") && (is(inner, ";") || is((*this)[opener].closer - 1, "}"));
  };
  while (openerAround(at) && !holdsConstructs(*openerAround(at))) at = *openerAround(at);
  const std::optional<size_t> level = openerAround(at);
  while (openerAround(at) != level || !startsConstruct(at)) --at;
  return at;
}

TokenRange SourceTokens::declarationNamedBy(size_t name) const {
  size_t last = name;
  while (!isAny(last, {"{", "=>", ";"}) && !is(last, TokenKind::End)) last = stepOver(last);
  if (is(last, "=>"))
    while (!is(last, ";") && !is(last, TokenKind::End)) last = stepOver(last);
  size_t first = startOfConstruct(name);
  if (isAny(first, {"case", "default"}) || is(first + 1, ":"))
    for (size_t at = first; at < name; at = stepOver(at))
      if (is(at, ":")) first = at + 1;
  return {first, stepOver(last)};
}

std::optional<TokenRange> SourceTokens::expressionAt(size_t first) {
  moveTo(first);
  return llvm::expectedToStdOptional(catchErrors([&] {
    grammar::parseExpression(*this);
    return TokenRange{first, next()};
  }));
}

TokenRange SourceTokens::accessEndingIn(size_t name) {
  TokenRange range{name, pastSimpleName(name)};
  if (name == 0 || !is(name - 1, ".")) return range;
  const std::optional<size_t> level = openerAround(name);
  for (size_t first = name; first-- > 0;) {
    if (first == level) break;
    if (openerAround(first) != level) continue;
    if (isAny(first, {";", "=", "=>"})) break;
    moveTo(first);
    const auto parsed = llvm::expectedToStdOptional(catchErrors([&] { return grammar::parseExpression(*this); }));
    if (parsed && next() == range.end && (*parsed)->as<ast::MemberAccess>())
      range.first = first;
    else if (range.first != name && is(first, ",") && !is(range.first - 1, "."))
      break;
  }
  return range;
}

std::string SourceTokens::textOf(TokenRange range, const std::map<size_t, std::string>& replacements) const {
  if (range.empty()) return "";
  std::string text;
  const char* copied = (*this)[range.first].source.begin();
  for (const auto& [at, replacement] : replacements) {
    text.append(copied, (*this)[at].source.begin()).append(replacement);
    copied = (*this)[at].source.end();
  }
  return text.append(copied, (*this)[range.end - 1].source.end());
}

std::string SourceTokens::lineOf(TokenRange range) const {
  std::string line;
  const char* copied = nullptr;
  for (size_t at = range.first; at < range.end; ++at) {
    const std::string_view token = (*this)[at].source;
    if (token.empty() || (copied && token.begin() < copied)) continue; // It is part of a string.
    line.append(copied && token.begin() > copied ? " " : "").append(token);
    copied = token.end();
  }
  return line;
}

std::string SourceTokens::gapBefore(size_t at) const {
  if ((*this)[at].source.empty()) return " ";
  const llvm::StringRef before = llvm::StringRef(text_).take_front((*this)[at].source.data() - text_.data());
  const llvm::StringRef rest = before.rtrim(" \t");
  const std::string indentation = before.drop_front(rest.size()).str();
  if (rest.ends_with("\r\n")) return "\r\n" + indentation;
  return rest.empty() || isLineBreak(rest.back()) ? "\n" + indentation : " ";
}

SourceTokens& ProgramTokens::fileOf(SourceLoc where) {
  const size_t index = sources_.fileOf(where);
  return files_.try_emplace(index, sources_.files()[index].text, sources_.firstLines()[index], settings_).first->second;
}

} // namespace funarg::frontend::csharp

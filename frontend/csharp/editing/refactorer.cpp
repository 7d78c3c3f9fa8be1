#include "frontend/csharp/editing/state_passing.h"
#include "frontend/refactoring.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend {

using csharp::SourceTokens;
using csharp::TokenRange;

namespace {

/// The text of a lambda or a method group.
struct Written {
  SourceTokens& in;
  TokenRange range;
  const std::string& delegateType;
};

std::optional<Written> findWritten(csharp::ProgramTokens& tokens, const Spellings& spellings, ir::SourceLoc where) {
  const auto found = spellings.functions.find(where);
  if (found == spellings.functions.end()) return std::nullopt;
  SourceTokens& in = tokens.fileOf(where);
  const std::optional<TokenRange> range = in.expressionAt(in.indexAt(found->second.start));
  if (!range) return std::nullopt;
  return Written{in, *range, found->second.delegateType};
}

/// "a, b", or with `spellings` "int a, string b". The receiver is left out.
std::string listCaptures(const Refactorer::Closure& lambda, const Spellings* spellings = nullptr) {
  std::vector<std::string> items;
  for (const ir::Variable& capture : lambda.captures) {
    if (capture.isReceiver) continue;
    const bool isTyped = spellings && spellings->variableTypes.contains(capture.where);
    items.push_back((isTyped ? spellings->variableTypes.at(capture.where) + " " : "") + capture.name);
  }
  return llvm::join(items, ", ");
}

bool usesReceiver(const Refactorer::Closure& lambda) {
  return llvm::any_of(lambda.captures, std::mem_fn(&ir::Variable::isReceiver));
}

bool mentions(const ir::Sources& sources, llvm::StringRef word) {
  return llvm::any_of(sources.files(),
                      [&](const ir::SourceFile& file) { return llvm::StringRef(file.text).contains(word); });
}

/// `stem`, with a number after it from the second time on, and past those that the program has.
std::string freshName(const ir::Sources& sources, const std::string& stem, unsigned& uses) {
  std::string name;
  do name = stem + (++uses > 1 ? std::to_string(uses) : "");
  while (mentions(sources, name));
  return name;
}

/// The first token of the member that holds a token, if that is a member of a class which is no record.
std::optional<size_t> memberOfClassAround(const SourceTokens& in, size_t at) {
  for (at = in.startOfConstruct(at); in.openerAround(at);) {
    const size_t opener = *in.openerAround(at), header = in.startOfConstruct(opener);
    for (size_t word = header; word < opener && !in.is(word, "where"); word = in.stepOver(word))
      if (in.isAny(word, {"class", "struct", "record", "interface"}) && in.isName(word + 1))
        return in.is(word, "class") && !in.is(word - 1, "record") ? std::optional(at) : std::nullopt;
    at = header;
  }
  return std::nullopt;
}

} // namespace

Refactorer::Refactorer(const ir::Sources& sources, const csharp::Settings& settings, const Spellings& spellings)
    : sources_(sources), spellings_(spellings), tokens_(std::make_unique<csharp::ProgramTokens>(sources, settings)) {}

Refactorer::~Refactorer() = default;

ir::Edits Refactorer::makeStatic(ir::SourceLoc function) {
  const auto found = spellings_.functions.find(function);
  if (found == spellings_.functions.end() || !found->second.mayBeStatic) return {};
  SourceTokens& in = tokens_->fileOf(function);
  size_t first = in.indexAt(found->second.start);
  if (found->second.delegateType.empty()) first = in.declarationNamedBy(first).first;
  while (in.is(first, "[")) first = in.pastBrackets(first);
  return {in.insertBefore(first, "static ")};
}

ir::Edits Refactorer::passAsState(const Closure& lambda, ir::SourceLoc callee, ir::SourceLoc parameter) {
  const std::optional<Written> written = findWritten(*tokens_, spellings_, lambda.where);
  if (!written || usesReceiver(lambda)) return {};
  const auto& [in, range, delegateType] = *written;
  SourceTokens& declaring = tokens_->fileOf(callee);
  const size_t name = declaring.indexAt(callee), call = in.openerAround(range.first).value_or(0);
  if (call == 0 || !in.is(call - 1, declaring[name].spelling) || !in.isAny(range.first - 1, {"(", ","})) return {};

  const size_t head = in.pastLambdaModifiers(range.first), arrow = in.stepOver(head);
  const std::optional<ir::Edit> twin =
      addStateTwin(declaring, name, declaring.indexAt(parameter), lambda.captures.size());
  if (!twin || !in.is(arrow, "=>")) return {};
  const TokenRange own = in.is(head, "(") ? TokenRange{head + 1, arrow - 1} : TokenRange{head, arrow};
  const bool hasTypes = own.end - own.first > 1 && !in.is(own.first + 1, ",");
  std::string parameters =
      in.textOf(own) + (own.empty() ? "" : ", ") + listCaptures(lambda, hasTypes ? &spellings_ : nullptr);
  if (!own.empty() || lambda.captures.size() > 1) parameters = "(" + parameters + ")";
  return {in.insertAfter(call - 1, csharp::stateTwinSuffix), in.insertBefore(range.first, "static "),
          in.replace({head, arrow}, parameters), in.insertAfter(range.end - 1, ", " + listCaptures(lambda)), *twin};
}

ir::Edits Refactorer::moveToOwnFunctions(const std::vector<Closure>& lambdas) {
  ir::Edits edits;
  unsigned names = 0;
  ir::SourceLoc movedUpTo;
  for (const Closure& lambda : lambdas) {
    if (lambda.where < movedUpTo) continue; // It goes along with the lambda around it.
    const std::optional<Written> written = findWritten(*tokens_, spellings_, lambda.where);
    if (!written) return {};
    const auto& [in, range, delegateType] = *written;
    const std::string name = freshName(sources_, "MakeLambda", names);
    const size_t statement = in.startOfConstruct(range.first);
    edits.push_back(in.insertBefore(statement, (usesReceiver(lambda) ? "" : "static ") + delegateType + " " + name +
                                                   "(" + listCaptures(lambda, &spellings_) + ") => " +
                                                   in.textOf(range) + ";" + in.gapBefore(statement)));
    edits.push_back(in.replace(range, name + "(" + listCaptures(lambda) + ")"));
    movedUpTo = edits.back().end;
  }
  return edits;
}

ir::Edits Refactorer::keepInField(ir::SourceLoc methodGroup) {
  const std::optional<Written> written = findWritten(*tokens_, spellings_, methodGroup);
  // A copy of the object would keep the delegate of its original.
  if (!written || mentions(sources_, "MemberwiseClone")) return {};
  SourceTokens& in = written->in;
  const size_t method = written->range.first;
  const TokenRange range = in.accessEndingIn(method);
  const std::optional<size_t> member = memberOfClassAround(in, method);
  if (!member || !in.isName(method)) return {};

  std::string stem = "_" + std::string(in[method].spelling);
  stem[1] = llvm::toLower(stem[1]);
  unsigned names = 0;
  const std::string field = freshName(sources_, stem, names), cached = field + " ?\?= " + in.textOf(range);
  const bool standsAlone = in.isAny(range.first - 1, {"(", ",", "=", "+=", "-=", "=>", "return"});
  return {in.insertBefore(*member, "private " + written->delegateType + "? " + field + ";" + in.gapBefore(*member)),
          in.replace(range, standsAlone ? cached : "(" + cached + ")")};
}

bool Refactorer::isSubtracted(ir::SourceLoc lambda) {
  const auto found = spellings_.functions.find(lambda);
  if (found == spellings_.functions.end()) return false;
  SourceTokens& in = tokens_->fileOf(lambda);
  size_t first = in.indexAt(found->second.start);
  // As in `-= (() => F())` and `-= new Action(() => F())`.
  if (first > 2 && in.is(first - 1, "(")) first -= in.is(first - 3, "new") ? 3 : 1;
  return first > 0 && in.is(first - 1, "-=") && !mentions(sources_, "operator -") && !mentions(sources_, "operator-");
}

} // namespace funarg::frontend

// The parser's only state: its place in a file's tokens, how deep the tree has grown, and what it is inside.
#pragma once

#include "frontend/csharp/error.h"
#include "frontend/csharp/syntax/lookahead.h"
#include "frontend/csharp/syntax/parser.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {

class Cursor : public Lookahead {
public:
  Cursor(std::vector<Token> tokens, Origin origin, unsigned languageVersion)
      : Lookahead(std::move(tokens)), origin_(origin), languageVersion_(languageVersion) {}

  /// Bounds the height of the tree, which every later stage recurses over.
  class Level {
  public:
    explicit Level(Cursor& cursor);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { cursor_.height_ = std::max(cursor_.height_, outerHeight_); }

  private:
    Cursor& cursor_;
    NestingGuard guard_;
    unsigned outerHeight_;
  };

  /// What the body of a function holds, outside the functions nested in it.
  struct FunctionFacts {
    bool yields = false, awaits = false;
  };

  /// Lives while the body of a function is parsed. In an `async` one, `await` is a keyword.
  class FunctionScope {
  public:
    FunctionScope(Cursor& cursor, bool isAsync)
        : facts_(cursor.function_, {}), isAwaitReserved_(cursor.reserved_.await, isAsync) {}

  private:
    llvm::SaveAndRestore<FunctionFacts> facts_;
    llvm::SaveAndRestore<bool> isAwaitReserved_;
  };

  /// Lives while a query is parsed, in which `select` and its like are keywords.
  class QueryScope {
  public:
    explicit QueryScope(Cursor& cursor) : areWordsReserved_(cursor.reserved_.queryWords, true) {}

  private:
    llvm::SaveAndRestore<bool> areWordsReserved_;
  };

  FunctionFacts& function() { return function_; }

  /// Counts a node that is put above all that the innermost `Level` has parsed, as each `+` of `a + b + c` is.
  void deepen();

  bool isInLibrary() const { return origin_ == Origin::Library; }
  bool hasFieldKeyword() const { return languageVersion_ >= 14; }

  /// The position of the next token.
  size_t next() const { return next_; }
  const Token& peek(size_t ahead = 0) const { return (*this)[next_ + ahead]; }
  SourceLoc here() const { return peek().where; }
  bool at(std::string_view spelling, size_t ahead = 0) const { return is(next_ + ahead, spelling); }
  bool at(TokenKind kind) const { return is(next_, kind); }
  bool atAny(Spellings spellings, size_t ahead = 0) const { return isAny(next_ + ahead, spellings); }
  bool atName(size_t ahead = 0) const { return isName(next_ + ahead); }

  /// Whether the operator `await` comes next. Outside `async` code the word may be a name, as in `await(x)`.
  bool atAwait() const;

  const Token& advance() { return (*this)[next_++]; }
  void skip(size_t count) { next_ += count; }
  void moveTo(size_t position) { next_ = position; }
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling);
  /// Steps over a `}`, or returns false if more comes before it. Fails at the end of the file.
  bool acceptClosingBrace(SourceLoc opened);
  ast::Name takeName();
  /// Reads `name:` if it comes next.
  ast::Name takeLabel();

  [[noreturn]] void failExpected(const std::string& what) const;
  /// `feature` ends in its verb, as in "finalizers are".
  [[noreturn]] void refuse(const std::string& feature) const { unsupported(here(), feature); }
  /// As `refuse`, for a feature that the parser can read past.
  void tolerate(const std::string& feature) { errors.push_back(makeRefusal(here(), feature)); }
  /// Runs `parse`, which reads a statement, a member or a type. If that fails, notes the error and skips the construct.
  void recovering(llvm::function_ref<void()> parse);
  /// Fails if the next token belongs only to a feature outside the subset.
  void refuseUnsupported() const;

  std::vector<CompileError> errors; ///< Those that the parser has got past.
  std::vector<SourceLoc> skipped;   ///< Where it dropped text to do so.

private:
  bool bracketsMatch();
  void skipConstruct();

  std::optional<bool> bracketsMatch_;
  Origin origin_;
  unsigned languageVersion_;
  size_t next_ = 0;
  FunctionFacts function_;
  unsigned depth_ = 0;
  unsigned height_ = 0; ///< The greatest depth reached under the innermost `Level`.
};

} // namespace funarg::frontend::csharp

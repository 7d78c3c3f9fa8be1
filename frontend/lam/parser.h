// A recursive-descent parser for `.lam`. Each rule of the grammar sits above the function that parses it, and the
// parts in braces are those that only lowered programs have.
#pragma once

#include "frontend/lam/lexer.h"
#include "frontend/lam/syntax.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace funarg::frontend::lam {

class Parser {
public:
  /// Adds a file to `program`, whose names will point into `text`.
  static void parse(std::string_view text, uint32_t firstLine, Program& program) {
    Parser(tokenize(text, firstLine, {program.originCount}), program).parseProgram();
  }
  /// Adds only the imports that the file starts with.
  static void parseImports(std::string_view text, Program& program) {
    Parser(tokenize(text, 1, {0}), program).parseImports();
  }

private:
  using Kind = Token::Kind;
  using Precedence = ir::spelling::Precedence;

  Parser(TokenList list, Program& program) : tokens_(std::move(list.tokens)), program_(program) {
    program.isLowered = list.isLowered;
    program.originCount += tokens_.size();
  }

  // parse_tokens.cpp
  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  const Token& take();
  /// Whether the token that is `ahead` on is the given symbol, keyword or sigil.
  bool at(std::string_view symbol, size_t ahead = 0) const;
  bool atName() const {
    return peek().kind == Kind::Name || peek().kind == Kind::CapitalName || peek().kind == Kind::QuotedName;
  }
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  [[noreturn]] void failExpecting(const std::string& what) const;
  /// Takes a name of the given kind, or a quoted one. `what` says what it would name.
  Identifier expectName(Kind kind, const std::string& what);
  /// Takes one of `words`, and returns its index.
  size_t expectWord(std::initializer_list<std::string_view> words);
  uint32_t expectCount();
  /// Parses items up to `closer`, with commas between them. Returns whether a comma came last.
  bool parseList(std::string_view closer, llvm::function_ref<void()> parseItem);
  /// Whether parentheses around `count` items only group. A lowered program writes a tuple of one as `(x,)`.
  bool isGrouping(bool endsInComma, size_t count) const { return count == 1 && !(endsInComma && program_.isLowered); }

  // parse_items.cpp
  void parseProgram();
  void parseHeader();
  bool atImport() const { return peek().kind == Kind::Name && peek().text == "import"; }
  void parseImports();
  void parseItem();
  void parseFunction();
  Lambda parseSignatureAndBody();
  std::vector<Parameter> parseParameters();
  void parseGlobal();
  void parseSelector();
  void parseClass();
  void parseRecord(TypeDecl& record);
  void parseVariant(TypeDecl& variant);
  void parseTypeHead(std::string_view keyword, TypeDecl::Kind kind, TypeDecl& declaration);
  std::vector<Identifier> parseGenerics();
  TypeExpr parseType();
  std::optional<TypeExpr> parseTypeAfter(std::string_view symbol);
  Pattern parseAlternatives();
  Pattern parsePattern(bool isInArm = false);
  Pattern parseVariablePattern();

  // parse_statements.cpp
  Expr* parseBlock();
  Let parseLet();
  bool atLocalFunction() const;
  LocalFunction parseLocalFunction();
  bool atBraced() const;
  Expr* parseBraced();
  Expr* parseIf();
  Expr* parseMatch();
  Expr* parseGuard();
  Expr* parseTry();
  Expr* parseSuspend();
  std::unique_ptr<Clause> parseClause();

  // parse_expressions.cpp
  Expr* make(Origin where, Expr::Node node);
  Expr* parseExpr();
  Expr* parseBinary(Precedence loosest);
  /// Refuses to make a chain such as `a + b + c` or `a.b.c` longer than a tree may be deep.
  void checkChain(unsigned length) const;
  Expr* parsePrefix();
  bool atMark(size_t ahead = 0) const;
  std::unique_ptr<Marks> parseMarks();
  void parseMarkArgument(std::string_view mark, Marks& marks);
  Expr* parsePostfix();
  Expr* parsePrimary();
  Expr* parseName();
  Expr* parseClassTest();
  int32_t parseTag();
  std::optional<ir::Constant> acceptConstant();
  bool atNumber(size_t ahead) const;
  bool atLambda() const;
  Expr* parseLambda();
  Expr* parseOptionalExpr();
  std::vector<Expr*> parseExprs(std::string_view closer);
  Code parseCode() { return {expectName(Kind::Name, "a function")}; }
  ClassName parseClassName() { return {expectName(Kind::CapitalName, "a class")}; }
  SelectorName parseSelectorName() { return {expectName(Kind::Name, "a selector")}; }

  std::deque<Token> tokens_;
  size_t next_ = 0;
  unsigned depth_ = 0;
  bool isInGuard_ = false; ///< Outside any brackets, where `=>` ends the guard and starts no lambda.
  Program& program_;
};

} // namespace funarg::frontend::lam

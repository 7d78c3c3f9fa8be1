// The recursive-descent parser behind `parse`. Each part of the grammar has its own source file.
#pragma once

#include "frontend/csharp/error.h"
#include "frontend/csharp/syntax/lookahead.h"
#include "frontend/csharp/syntax/parser.h"

namespace funarg::frontend::csharp {

// clang-format off
enum class Precedence : uint8_t {
  Coalesce, LogicalOr, LogicalAnd, Or, Xor, And, Equality, Relational, Shift, Additive, Multiplicative, Switch,
};
// clang-format on

class Parser {
public:
  Parser(std::vector<Token> tokens, Origin origin) : tokens_(std::move(tokens)), origin_(origin) {}

  ast::CompilationUnit parseCompilationUnit();

private:
  /// Bounds the height of the tree, which every later stage recurses over.
  class Level {
  public:
    explicit Level(Parser& parser);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { parser_.height_ = std::max(parser_.height_, outerHeight_); }

  private:
    Parser& parser_;
    NestingGuard guard_;
    unsigned outerHeight_;
  };

  /// An operator as it is written, which for `>>` and its like is in several tokens.
  struct Operator {
    std::string spelling;
    size_t tokenCount = 1;
  };

  template <class Node> static ast::TypePtr makeType(ir::SourceLoc where, Node node) {
    return std::make_unique<ast::Type>(ast::Type{std::move(node), where});
  }
  template <class Node> static ast::ExprPtr makeExpr(ir::SourceLoc where, Node node) {
    return std::make_unique<ast::Expr>(ast::Expr{std::move(node), where});
  }
  template <class Node> static ast::PatternPtr makePattern(ir::SourceLoc where, Node node) {
    return std::make_unique<ast::Pattern>(ast::Pattern{std::move(node), where});
  }
  template <class Node> static ast::StmtPtr makeStmt(ir::SourceLoc where, Node node) {
    return std::make_unique<ast::Stmt>(ast::Stmt{std::move(node), where});
  }

  // ---- Tokens (parser.cpp) ----
  const Token& peek() const { return tokens_[next_]; }
  const Token& advance() { return tokens_[next_++]; }
  ir::SourceLoc here() const { return peek().where; }
  bool at(std::string_view spelling, size_t ahead = 0) const { return tokens_.is(next_ + ahead, spelling); }
  bool at(TokenKind kind) const { return tokens_.is(next_, kind); }
  bool atAny(Lookahead::Spellings spellings, size_t ahead = 0) const { return tokens_.isAny(next_ + ahead, spellings); }
  bool atName(size_t ahead = 0) const { return tokens_.isName(next_ + ahead); }
  /// Counts a node that is put above all that the innermost `Level` has parsed, as each `+` of `a + b + c` is.
  void deepen();
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling);
  /// Steps over a `}`, or returns false if more comes before it. Fails at the end of the file.
  bool acceptClosingBrace(ir::SourceLoc opened);
  ast::Name parseName();
  /// Reads `name:` if it comes next.
  ast::Name parseLabel();
  [[noreturn]] void failExpected(const std::string& what) const;
  /// `feature` ends in its verb, as in "structs are".
  [[noreturn]] void refuse(const std::string& feature) const;
  /// Fails if the next token belongs only to a feature outside the subset.
  void refuseUnsupported() const;

  /// Parses `open (item (',' item)*)? close`. Braces and square brackets allow a last comma.
  template <class ParseItem> auto parseList(std::string_view open, std::string_view close, ParseItem parseItem) {
    std::vector<decltype(parseItem())> items;
    expect(open);
    if (accept(close)) return items;
    do items.push_back(parseItem());
    while (accept(",") && !atAny({"}", "]"}));
    expect(close);
    return items;
  }

  // ---- types.cpp ----
  /// In an expression, a `?` that an operand follows is no part of the type.
  ast::TypePtr parseType(bool isInExpression = false);
  ast::TypePtr parseElementType();
  ast::TypePtr parseTypeSuffixes(ast::TypePtr type, bool isInExpression);
  std::vector<ast::TypePtr> parseTypeArguments();
  std::vector<ast::TypeParameter> parseTypeParameters();
  void parseConstraints(std::vector<ast::TypeParameter>& parameters);
  static ast::TypePtr inferredType(ir::SourceLoc where);

  // ---- operators.cpp ----
  ast::ExprPtr parseExpression();
  ast::ExprPtr parseLambda();
  ast::ExprPtr parseBinary(Precedence lowest);
  ast::ExprPtr parseSwitchExpression(ast::ExprPtr subject);
  ast::ExprPtr parseRange();
  ast::ExprPtr parseUnary();
  ast::ExprPtr parsePostfix(ast::ExprPtr operand);
  Operator peekOperator() const;

  // ---- primaries.cpp ----
  ast::ExprPtr parsePrimary();
  ast::ExprPtr parseKeywordExpression();
  ast::ExprPtr parseIdentifier();
  ast::ExprPtr parseInterpolation();
  ast::ExprPtr parseParenthesized();
  ast::ExprPtr parseAnonymousMethod();
  ast::ExprPtr parseNew();
  ast::ExprPtr parseInitializer();
  ast::ExprPtr parseInitializerElement();
  ast::ExprPtr parseInitialValue();
  ast::ExprPtr parseDeclarationOrExpression();
  ast::ExprPtr parseInferredVariables();
  ast::ExprPtr parseInParentheses();
  ast::RefKind parseRefKind();
  std::vector<ast::Argument> parseArguments(std::string_view open, std::string_view close);

  // ---- patterns.cpp ----
  /// A constant in the pattern takes operators down to `lowest`.
  ast::PatternPtr parsePattern(Precedence lowest);
  ast::PatternPtr parseConjunction(Precedence lowest);
  ast::PatternPtr parsePrimaryPattern(Precedence lowest);
  ast::PatternPtr parseTypePattern(ast::TypePtr type, ir::SourceLoc where);
  ast::PatternPtr parseInferredPattern();
  ast::Subpattern parsePropertyPattern();
  bool isDesignation(size_t position) const;

  // ---- statements.cpp ----
  ast::Block parseBlock();
  ast::StmtPtr parseStatement();
  ast::StmtPtr parseEmbeddedStatement();
  ast::StmtPtr parseLocalDeclaration();
  ast::StmtPtr parseExpressionStatement();
  ast::Variables parseVariables(ast::Modifiers modifiers, ast::TypePtr type);
  ast::If parseIf();
  ast::While parseDo();
  ast::For parseFor();
  ast::Foreach parseForeach();
  ast::Switch parseSwitch();
  bool atLocalDeclaration();
  bool atSwitchLabel() const;

  // ---- attributes.cpp ----
  ast::Attributes parseAttributes();
  void parseAttributeSection(ast::Attributes& attributes);
  void noteAttribute(ast::Attributes& attributes) const;

  // ---- members.cpp ----
  bool isModifier(size_t position) const;
  ast::Modifiers parseModifiers(ast::Attributes attributes);
  ast::Member parseMember(const ast::Modifiers& modifiers, const ast::Name& owner);
  ast::Function parseConstructor(const ast::Modifiers& modifiers);
  ast::Name parseOperatorName();
  ast::Function parseFunction(const ast::Modifiers& modifiers, ast::TypePtr result, ast::Name name);
  ast::Property parseProperty(const ast::Modifiers& modifiers, ast::TypePtr type);
  void parseAccessor(ast::Property& property);
  ast::Parameter parseParameter(bool mayOmitType);
  std::vector<ast::Parameter> parseParameters(bool mayOmitTypes = false);
  ast::Body parseBody(bool mayBeAbsent);

  // ---- declarations.cpp ----
  void parseNamespaceMember(ast::CompilationUnit& unit, std::string& namespaceName);
  void parseNamespace(ast::CompilationUnit& unit, std::string& namespaceName);
  ast::Using parseUsing();
  bool atUsingDirective();
  bool atTypeDeclaration() const;
  ast::TypeDeclaration parseTypeDeclaration(ast::Attributes attributes);
  void parseDelegate(ast::TypeDeclaration& type);
  void parseClassBody(ast::TypeDeclaration& type);

  Lookahead tokens_;
  Origin origin_;
  size_t next_ = 0;
  unsigned depth_ = 0;
  unsigned height_ = 0; ///< The greatest depth reached under the innermost `Level`.
};

} // namespace funarg::frontend::csharp

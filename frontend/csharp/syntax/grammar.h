// The recursive-descent parser behind `parse`: a function for each rule, and a source file for each part of the
// grammar. Only the rules that one part needs from another are declared here.
#pragma once

#include "frontend/csharp/syntax/cursor.h"

namespace funarg::frontend::csharp::grammar {

// clang-format off
enum class Precedence : uint8_t {
  Coalesce, LogicalOr, LogicalAnd, Or, Xor, And, Equality, Relational, Shift, Additive, Multiplicative, Switch,
};
// clang-format on

/// An operator as it is written, which for `>>` and its like is in several tokens.
struct Operator {
  std::string spelling;
  size_t tokenCount = 1;
};

template <class Node> ast::TypePtr makeType(SourceLoc where, Node node) {
  return std::make_unique<ast::Type>(ast::Type{std::move(node), where});
}
template <class Node> ast::ExprPtr makeExpr(SourceLoc where, Node node) {
  return std::make_unique<ast::Expr>(ast::Expr{std::move(node), where});
}
template <class Node> ast::PatternPtr makePattern(SourceLoc where, Node node) {
  return std::make_unique<ast::Pattern>(ast::Pattern{std::move(node), where});
}
template <class Node> ast::StmtPtr makeStmt(SourceLoc where, Node node) {
  return std::make_unique<ast::Stmt>(ast::Stmt{std::move(node), where});
}

/// Parses `open (item (',' item)*)? close`. Braces and square brackets allow a last comma.
template <class ParseItem>
auto parseList(Cursor& in, std::string_view open, std::string_view close, ParseItem parseItem) {
  std::vector<decltype(parseItem())> items;
  in.expect(open);
  if (in.accept(close)) return items;
  do items.push_back(parseItem());
  while (in.accept(",") && !in.atAny({"}", "]"}));
  in.expect(close);
  return items;
}

// ---- attributes.cpp ----
ast::Attributes parseAttributes(Cursor& in);
void parseAttributeSection(Cursor& in, ast::Attributes& attributes);
void parseParameterAttributes(Cursor& in, ast::Parameter& parameter);

// ---- types.cpp ----
/// In an expression, a `?` that an operand follows is no part of the type.
ast::TypePtr parseType(Cursor& in, bool isInExpression = false);
ast::TypePtr parseElementType(Cursor& in);
bool acceptGlobal(Cursor& in);
/// The `I.` before the name of a member, or null.
ast::TypePtr parseExplicitInterface(Cursor& in);
ast::TypePtr parseTypeSuffixes(Cursor& in, ast::TypePtr type, bool isInExpression);
bool atRank(Cursor& in, size_t ahead);
unsigned parseRank(Cursor& in);
std::vector<ast::TypePtr> parseTypeArguments(Cursor& in);
std::vector<ast::TypeParameter> parseTypeParameters(Cursor& in);
void parseConstraints(Cursor& in, std::vector<ast::TypeParameter>& parameters);
ast::RefKind parseRefKind(Cursor& in);
/// The `ref` or `ref readonly` before the type of a result or a local.
ast::RefKind parseRefOfType(Cursor& in);
void skipScoped(Cursor& in);
ast::TypePtr inferredType(SourceLoc where);

// ---- operators.cpp ----
bool acceptAwait(Cursor& in);
Operator peekOperator(Cursor& in);
ast::ExprPtr parseExpression(Cursor& in);
ast::ExprPtr parseRefExpression(Cursor& in);
ast::ExprPtr parseBinary(Cursor& in, Precedence lowest);

// ---- primaries.cpp ----
ast::ExprPtr parsePrimary(Cursor& in);
ast::ExprPtr parseMemberAccess(Cursor& in, ast::ExprPtr target);
ast::ExprPtr parseDeclarationOrExpression(Cursor& in);
ast::ExprPtr parseInParentheses(Cursor& in);
std::vector<ast::Argument> parseArguments(Cursor& in, std::string_view open, std::string_view close);

// ---- creations.cpp ----
ast::ExprPtr parseCreation(Cursor& in);
ast::ExprPtr parseInitializer(Cursor& in);
ast::ExprPtr parseInitialValue(Cursor& in);

// ---- queries.cpp ----
ast::ExprPtr parseQuery(Cursor& in);

// ---- patterns.cpp ----
/// A constant in the pattern takes operators down to `lowest`.
ast::PatternPtr parsePattern(Cursor& in, Precedence lowest);

// ---- functions.cpp ----
/// Completes `head`, which has been read up to its name.
ast::Function parseFunction(Cursor& in, ast::Function head, bool mayLackBody);
ast::ExprPtr parseLambda(Cursor& in);
ast::ExprPtr parseAnonymousMethod(Cursor& in);
ast::Parameter parseParameter(Cursor& in, bool mayOmitType);
std::vector<ast::Parameter> parseParameters(Cursor& in);
ast::Body parseBody(Cursor& in, bool mayBeAbsent, bool isAsync = false);

// ---- statements.cpp ----
ast::Block parseBlock(Cursor& in);
ast::StmtPtr parseStatement(Cursor& in);
std::vector<ast::Declarator> parseDeclarators(Cursor& in);

// ---- members.cpp ----
ast::Modifiers parseModifiers(Cursor& in, ast::Attributes attributes);
ast::Member parseMember(Cursor& in, const ast::Modifiers& modifiers, const ast::TypeDeclaration& owner);

// ---- declarations.cpp ----
bool atTypeDeclaration(Cursor& in);
ast::TypeDeclaration parseTypeDeclaration(Cursor& in, ast::Attributes attributes);

// ---- namespaces.cpp ----
/// Adds the file to `unit`, which may hold others already.
void parseFile(Cursor& in, uint32_t firstLine, bool acceptsLooseMembers, ast::CompilationUnit& unit);

} // namespace funarg::frontend::csharp::grammar

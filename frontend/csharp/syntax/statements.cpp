// Parses statements.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

using namespace ast;

// block = '{' statement* '}'
Block Parser::parseBlock() {
  Block block{.where = here()};
  expect("{");
  while (!acceptClosingBrace(block.where)) block.statements.push_back(parseStatement());
  return block;
}

// statement = 'unchecked'? block | if | do | for | foreach | switch | local-declaration | expression? ';'
//           | ('while' | 'lock') '(' expression ')' statement | ('break' | 'continue' | 'return' expression?) ';'
StmtPtr Parser::parseStatement() {
  const Level level(*this);
  const SourceLoc where = here();
  const auto terminated = [&](auto node) {
    expect(";");
    return makeStmt(where, std::move(node));
  };
  if (at("yield") && atAny({"return", "break"}, 1)) refuse("iterators (`yield`) are");
  if (at("await") && !atAny({"=", "."}, 1)) refuse("`async` (`await`) is");
  if (atName() && at(":", 1)) refuse("labels and `goto` are");

  if (at("unchecked") && at("{", 1)) advance();
  if (at("{")) return makeStmt(where, parseBlock());
  if (at(";")) return terminated(Empty{});
  if (accept("if")) return makeStmt(where, parseIf());
  if (accept("while")) return makeStmt(where, While{parseInParentheses(), parseEmbeddedStatement()});
  if (accept("do")) return terminated(parseDo());
  if (accept("for")) return makeStmt(where, parseFor());
  if (accept("foreach")) return makeStmt(where, parseForeach());
  if (accept("switch")) return makeStmt(where, parseSwitch());
  if (accept("lock")) return makeStmt(where, Lock{parseInParentheses(), parseEmbeddedStatement()});
  if (accept("break")) return terminated(Break{});
  if (accept("continue")) return terminated(Continue{});
  if (accept("return")) return terminated(Return{at(";") ? nullptr : parseExpression()});
  if (atLocalDeclaration()) return parseLocalDeclaration();
  return terminated(ExpressionStmt{parseExpression()});
}

StmtPtr Parser::parseEmbeddedStatement() {
  StmtPtr statement = parseStatement();
  if (statement->as<Variables>() || statement->as<Function>())
    reject(statement->where, "CS1023", "a declaration needs braces around it here");
  return statement;
}

bool Parser::atLocalDeclaration() {
  if (at("[") || at("ref") || (isModifier(next_) && !at("new"))) return true;
  const std::optional<size_t> end = tokens_.pastType(next_);
  if (!end) return false;
  if (tokens_.is(*end, "*")) return true;
  if (!tokens_.isName(*end)) return tokens_.isTypeKeyword(next_) && !at(".", 1);
  // `a ? b : c` starts as `T? name` does.
  return !tokens_.is(*end - 1, "?") || tokens_.isAny(*end + 1, {"=", ";", ",", "(", "<"});
}

// local-declaration = attributes modifiers type (name function | variables)
StmtPtr Parser::parseLocalDeclaration() {
  Attributes attributes = parseAttributes();
  const SourceLoc where = here();
  const Modifiers modifiers = parseModifiers(std::move(attributes));
  if (atAny({"class", "enum"})) fail(here(), "a type cannot be declared inside a method");
  if (modifiers.isPublic || modifiers.isPrivate || modifiers.isProtected || modifiers.isInternal)
    reject(where, "CS0106",
           "only a member of a class takes an access modifier; put this in a class, or look for a "
           "missing `}` above");
  TypePtr type = parseType();
  if (atAny({"(", "<"}, 1)) return makeStmt(where, parseFunction(modifiers, std::move(type), parseName()));
  if (modifiers.isStatic || modifiers.isReadonly)
    reject(where, "CS0106", "a local variable cannot be `static` or `readonly`; a field belongs in a class");
  return makeStmt(where, parseVariables(modifiers, std::move(type)));
}

StmtPtr Parser::parseExpressionStatement() {
  const SourceLoc where = here();
  return makeStmt(where, ExpressionStmt{parseExpression()});
}

// variables = name ('=' initial-value)? (',' name ('=' initial-value)?)* ';'
Variables Parser::parseVariables(Modifiers modifiers, TypePtr type) {
  Variables variables{std::move(modifiers), std::move(type)};
  do variables.declarators.push_back({parseName(), accept("=") ? parseInitialValue() : nullptr});
  while (accept(","));
  expect(";");
  return variables;
}

// if = 'if' '(' expression ')' statement ('else' statement)?
If Parser::parseIf() {
  return {parseInParentheses(), parseEmbeddedStatement(), accept("else") ? parseEmbeddedStatement() : nullptr};
}

// do = 'do' statement 'while' '(' expression ')' ';'
While Parser::parseDo() {
  StmtPtr body = parseEmbeddedStatement();
  expect("while");
  return {parseInParentheses(), std::move(body), /*isDoWhile=*/true};
}

// for = 'for' '(' (type variables | expressions? ';') expression? ';' expressions? ')' statement
For Parser::parseFor() {
  For loop;
  expect("(");
  if (const SourceLoc where = here(); atLocalDeclaration()) {
    loop.initializers.push_back(makeStmt(where, parseVariables({}, parseType())));
  } else if (!accept(";")) {
    do loop.initializers.push_back(parseExpressionStatement());
    while (accept(","));
    expect(";");
  }
  if (!at(";")) loop.condition = parseExpression();
  loop.steps = parseList(";", ")", [&] { return parseExpression(); });
  loop.body = parseEmbeddedStatement();
  return loop;
}

// foreach = 'foreach' '(' (type name | deconstruction) 'in' expression ')' statement
Foreach Parser::parseForeach() {
  expect("(");
  Foreach loop{parseDeclarationOrExpression()};
  if (!loop.variable->as<Declaration>() && !loop.variable->as<Tuple>())
    reject(loop.variable->where, "CS0230", "`foreach` needs a type and a name, as in `var item`");
  expect("in");
  loop.collection = parseExpression();
  expect(")");
  loop.body = parseEmbeddedStatement();
  return loop;
}

bool Parser::atSwitchLabel() const { return at("case") || (at("default") && at(":", 1)); }

// switch = 'switch' parenthesized '{' (label+ statement*)* '}'
// label = ('case' pattern ('when' expression)? | 'default') ':'
Switch Parser::parseSwitch() {
  if (!at("(")) failExpected("`(`");
  Switch result{parseExpression()};
  const SourceLoc opened = here();
  expect("{");
  while (!acceptClosingBrace(opened)) {
    if (!atSwitchLabel()) failExpected("`case` or `default:`");
    SwitchSection& section = result.sections.emplace_back();
    while (atSwitchLabel()) {
      SwitchLabel& label = section.labels.emplace_back(SwitchLabel{.where = here()});
      if (advance().spelling == "case") {
        label.pattern = parsePattern(Precedence::Or);
        if (accept("when")) label.guard = parseExpression();
      }
      expect(":");
    }
    while (!atSwitchLabel() && !at("}") && !at(TokenKind::End)) section.statements.push_back(parseStatement());
  }
  return result;
}

} // namespace funarg::frontend::csharp

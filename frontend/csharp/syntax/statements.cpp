// Parses statements.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

StmtPtr parseEmbeddedStatement(Cursor& in) {
  StmtPtr statement = parseStatement(in);
  if (statement->as<Variables>() || statement->as<Function>())
    reject(statement->where, "CS1023", "a declaration needs braces around it here");
  if (statement->as<Label>()) reject(statement->where, "CS1023", "a labelled statement needs braces around it here");
  return statement;
}

bool atLocalDeclaration(Cursor& in) {
  // Outside `async` code, `await x = ...` declares a variable, and `await x` is more likely a mistake than that.
  if (in.atAwait() && !in.at("=", 2)) return false;
  if (in.at("[") || in.at("ref") || in.isScoped(in.next()) || (in.isModifier(in.next()) && !in.at("new"))) return true;
  const std::optional<size_t> end = in.pastType(in.next());
  if (!end) return false;
  if (in.is(*end, "*")) return true;
  if (!in.isName(*end) || (in.is(*end, "with") && in.is(*end + 1, "{")))
    return in.isTypeKeyword(in.next()) && !in.at(".", 1);
  // `a ? b : c` starts as `T? name` does.
  return !in.is(*end - 1, "?") || in.isAny(*end + 1, {"=", ";", ",", "(", "<"});
}

// local-type = 'scoped'? ref-type
Variables parseLocalType(Cursor& in) {
  skipScoped(in);
  const RefKind refKind = parseRefOfType(in);
  return {.type = parseType(in), .refKind = refKind};
}

// local-declaration = attributes modifiers 'scoped'? ref-type (name function | declarators ';')
StmtPtr parseLocalDeclaration(Cursor& in) {
  Attributes attributes = parseAttributes(in);
  const SourceLoc where = in.here();
  const Modifiers modifiers = parseModifiers(in, std::move(attributes));
  if (in.atAny({"class", "struct", "interface", "enum"})) fail(in.here(), "a type cannot be declared inside a method");
  if (modifiers.isPublic || modifiers.isPrivate || modifiers.isProtected || modifiers.isInternal)
    reject(where, "CS0106",
           "only a member of a class takes an access modifier; put this in a class, or look for a "
           "missing `}` above");
  if (modifiers.isVirtual || modifiers.isAbstract || modifiers.isOverride || modifiers.isSealed || modifiers.isEvent ||
      modifiers.isPartial || modifiers.isRequired)
    reject(where, "CS0106", "only a member of a class takes this modifier");
  Variables variables = parseLocalType(in);
  if (in.atAny({"(", "<"}, 1)) {
    Function head{.modifiers = modifiers,
                  .result = std::move(variables.type),
                  .name = in.takeName(),
                  .resultRefKind = variables.refKind};
    return makeStmt(where, parseFunction(in, std::move(head), /*mayLackBody=*/modifiers.isExtern));
  }
  if (modifiers.isAsync) reject(where, "CS0106", "only a function can be `async`");
  if (modifiers.isStatic || modifiers.isReadonly)
    reject(where, "CS0106", "a local variable cannot be `static` or `readonly`; a field belongs in a class");
  variables.modifiers = modifiers;
  variables.declarators = parseDeclarators(in);
  in.expect(";");
  return makeStmt(where, std::move(variables));
}

StmtPtr parseExpressionStatement(Cursor& in) {
  const SourceLoc where = in.here();
  return makeStmt(where, ExpressionStmt{parseExpression(in)});
}

// try = 'try' block ('catch' ('(' type name? ')')? ('when' '(' expression ')')? block)* ('finally' block)?
Try parseTry(Cursor& in) {
  Try result{parseBlock(in)};
  if (!in.atAny({"catch", "finally"})) in.failExpected("`catch` or `finally`");
  while (in.at("catch")) {
    if (!result.catches.empty() && !result.catches.back().type && !result.catches.back().filter)
      reject(in.here(), "CS1017", "no `catch` can follow one that catches everything");
    Catch clause{.where = in.advance().where};
    if (in.accept("(")) {
      clause.type = parseType(in);
      if (in.atName()) clause.name = in.takeName();
      in.expect(")");
    }
    if (in.accept("when")) clause.filter = parseInParentheses(in);
    clause.body = parseBlock(in);
    result.catches.push_back(std::move(clause));
  }
  if (in.accept("finally")) result.finally = parseBlock(in);
  return result;
}

// resources = local-type declarators
Variables parseResources(Cursor& in, bool isAwait) {
  Variables resources = parseLocalType(in);
  resources.declarators = parseDeclarators(in);
  resources.isUsing = true;
  resources.isAwait = isAwait;
  for (const Declarator& declarator : resources.declarators)
    if (!declarator.value) reject(declarator.name.where, "CS0210", "a `using` variable needs a value");
  return resources;
}

// using = 'await'? 'using' ('(' (resources | expression) ')' statement | resources ';')
UsingStmt parseUsingStatement(Cursor& in, bool isAwait) {
  in.expect("(");
  const SourceLoc where = in.here();
  StmtPtr resource =
      atLocalDeclaration(in) ? makeStmt(where, parseResources(in, isAwait)) : parseExpressionStatement(in);
  in.expect(")");
  return {std::move(resource), parseEmbeddedStatement(in), isAwait};
}

// yield = 'yield' ('return' expression | 'break')
Yield parseYield(Cursor& in) {
  in.function().yields = true;
  in.advance();
  if (in.advance().spelling == "break") return {};
  if (in.at(";")) reject(in.here(), "CS1627", "`yield return` needs a value");
  return {parseExpression(in)};
}

// goto = 'goto' (name | 'case' expression | 'default')
Goto parseGoto(Cursor& in) {
  if (in.accept("default")) return {};
  if (in.accept("case")) return {.value = parseExpression(in)};
  return {in.takeName()};
}

// if = 'if' '(' expression ')' statement ('else' statement)?
If parseIf(Cursor& in) {
  return {parseInParentheses(in), parseEmbeddedStatement(in), in.accept("else") ? parseEmbeddedStatement(in) : nullptr};
}

// do = 'do' statement 'while' '(' expression ')' ';'
While parseDo(Cursor& in) {
  StmtPtr body = parseEmbeddedStatement(in);
  in.expect("while");
  return {parseInParentheses(in), std::move(body), /*isDoWhile=*/true};
}

// for = 'for' '(' (local-type declarators | expressions)? ';' expression? ';' expressions? ')' statement
For parseFor(Cursor& in) {
  For loop;
  in.expect("(");
  if (const SourceLoc where = in.here(); atLocalDeclaration(in)) {
    Variables variables = parseLocalType(in);
    variables.declarators = parseDeclarators(in);
    loop.initializers.push_back(makeStmt(where, std::move(variables)));
  } else if (!in.at(";")) {
    do loop.initializers.push_back(parseExpressionStatement(in));
    while (in.accept(","));
  }
  in.expect(";");
  if (!in.at(";")) loop.condition = parseExpression(in);
  loop.steps = parseList(in, ";", ")", [&] { return parseExpression(in); });
  loop.body = parseEmbeddedStatement(in);
  return loop;
}

// foreach = 'await'? 'foreach' '(' (local-type name | deconstruction) 'in' expression ')' statement
Foreach parseForeach(Cursor& in, bool isAwait) {
  in.expect("(");
  skipScoped(in);
  const SourceLoc where = in.here();
  const RefKind refKind = parseRefOfType(in);
  Foreach loop{refKind == RefKind::None ? parseDeclarationOrExpression(in)
                                        : makeExpr(where, Declaration{parseType(in), in.takeName(), refKind})};
  if (!loop.variable->as<Declaration>() && !loop.variable->as<Tuple>())
    reject(loop.variable->where, "CS0230", "`foreach` needs a type and a name, as in `var item`");
  in.expect("in");
  loop.isAwait = isAwait;
  loop.collection = parseExpression(in);
  in.expect(")");
  loop.body = parseEmbeddedStatement(in);
  return loop;
}

bool atSwitchLabel(Cursor& in) { return in.at("case") || (in.at("default") && in.at(":", 1)); }

// switch = 'switch' parenthesized '{' (label+ statement*)* '}'
// label = ('case' pattern ('when' expression)? | 'default') ':'
Switch parseSwitch(Cursor& in) {
  if (!in.at("(")) in.failExpected("`(`");
  Switch result{parseExpression(in)};
  const SourceLoc opened = in.here();
  in.expect("{");
  while (!in.acceptClosingBrace(opened)) {
    if (!atSwitchLabel(in)) in.failExpected("`case` or `default:`");
    SwitchSection& section = result.sections.emplace_back();
    while (atSwitchLabel(in)) {
      SwitchLabel& label = section.labels.emplace_back(SwitchLabel{.where = in.here()});
      if (in.advance().spelling == "case") {
        label.pattern = parsePattern(in, Precedence::Or);
        if (in.accept("when")) label.guard = parseExpression(in);
      }
      in.expect(":");
    }
    while (!atSwitchLabel(in) && !in.at("}") && !in.at(TokenKind::End))
      section.statements.push_back(parseStatement(in));
  }
  return result;
}

} // namespace

// block = '{' statement* '}'
Block parseBlock(Cursor& in) {
  Block block{.where = in.here()};
  in.expect("{");
  while (!in.acceptClosingBrace(block.where)) in.recovering([&] { block.statements.push_back(parseStatement(in)); });
  return block;
}

// statement = ('checked' | 'unchecked')? block | if | do | for | foreach | switch | try | using | local-declaration
//           | name ':' | ('while' | 'lock') '(' expression ')' statement
//           | (expression? | goto | yield | 'break' | 'continue' | 'throw' | 'return' ref-expression?) ';'
StmtPtr parseStatement(Cursor& in) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  const auto terminated = [&](auto node) {
    in.expect(";");
    return makeStmt(where, std::move(node));
  };
  if (in.at("yield") && in.atAny({"return", "break"}, 1)) return terminated(parseYield(in));
  const bool isAwait = in.atAny({"foreach", "using"}, 1) && acceptAwait(in);
  if (Name label = in.takeLabel(); !label.text.empty()) {
    if (in.at("}") || in.at(TokenKind::End) || atSwitchLabel(in)) in.failExpected("a statement after the label");
    return makeStmt(where, Label{std::move(label)});
  }
  if (in.atAny({"checked", "unchecked"}) && in.at("{", 1))
    return makeStmt(where, CheckedBlock{in.advance().spelling == "checked", parseBlock(in)});
  if (in.at("{")) return makeStmt(where, parseBlock(in));
  if (in.at(";")) return terminated(Empty{});
  if (in.accept("if")) return makeStmt(where, parseIf(in));
  if (in.accept("while")) return makeStmt(where, While{parseInParentheses(in), parseEmbeddedStatement(in)});
  if (in.accept("do")) return terminated(parseDo(in));
  if (in.accept("for")) return makeStmt(where, parseFor(in));
  if (in.accept("foreach")) return makeStmt(where, parseForeach(in, isAwait));
  if (in.accept("switch")) return makeStmt(where, parseSwitch(in));
  if (in.accept("lock")) return makeStmt(where, Lock{parseInParentheses(in), parseEmbeddedStatement(in)});
  if (in.accept("try")) return makeStmt(where, parseTry(in));
  if (in.accept("using"))
    return in.at("(") ? makeStmt(where, parseUsingStatement(in, isAwait)) : terminated(parseResources(in, isAwait));
  if (in.accept("goto")) return terminated(parseGoto(in));
  if (in.at(";", 1) && in.accept("throw")) return terminated(ExpressionStmt{makeExpr(where, Throw{})});
  if (in.accept("break")) return terminated(Break{});
  if (in.accept("continue")) return terminated(Continue{});
  if (in.accept("return")) return terminated(Return{in.at(";") ? nullptr : parseRefExpression(in)});
  if (atLocalDeclaration(in)) return parseLocalDeclaration(in);
  return terminated(ExpressionStmt{parseExpression(in)});
}

// declarators = name ('=' initial-value)? (',' name ('=' initial-value)?)*
std::vector<Declarator> parseDeclarators(Cursor& in) {
  std::vector<Declarator> declarators;
  do declarators.push_back({in.takeName(), in.accept("=") ? parseInitialValue(in) : nullptr});
  while (in.accept(","));
  return declarators;
}

} // namespace funarg::frontend::csharp::grammar

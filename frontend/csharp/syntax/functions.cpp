// Parses what methods, local functions, lambdas and anonymous methods have in common: parameters and a body.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

/// Reads a body, which is a block or else the expression after a `=>`.
Body parseBlockOrExpression(Cursor& in, bool isBlock, bool isAsync) {
  const Cursor::FunctionScope scope(in, isAsync);
  Body body = isBlock ? Body{parseBlock(in)} : Body{.expression = parseRefExpression(in)};
  body.hasYield = in.function().yields;
  return body;
}

// lambda-modifiers = 'static'? 'async'? | 'async' 'static'
void parseLambdaModifiers(Cursor& in, Lambda& lambda) {
  for (const size_t end = in.pastLambdaModifiers(in.next()); in.next() < end; in.advance())
    (in.at("static") ? lambda.isStatic : lambda.isAsync) = true;
}

} // namespace

// function = type-parameters parameters constraints body
Function parseFunction(Cursor& in, Function head, bool mayLackBody) {
  head.typeParameters = parseTypeParameters(in);
  head.parameters = parseParameters(in);
  parseConstraints(in, head.typeParameters);
  head.body = parseBody(in, mayLackBody, head.modifiers.isAsync);
  return head;
}

// lambda = attributes lambda-modifiers (name | ref-type? parameters) '=>' (block | ref-expression)
ExprPtr parseLambda(Cursor& in) {
  Lambda lambda{.isNeverInlined = parseAttributes(in).isNeverInlined};
  const SourceLoc where = in.here();
  parseLambdaModifiers(in, lambda);
  if (in.at("=>", 1)) {
    lambda.parameters.push_back({in.takeName()});
  } else {
    lambda.resultRefKind = parseRefOfType(in);
    if (!in.at("(") || !in.is(in.pastBrackets(in.next()), "=>")) lambda.result = parseType(in);
    lambda.parameters = parseList(in, "(", ")", [&] { return parseParameter(in, /*mayOmitType=*/true); });
  }
  for (const Parameter& parameter : lambda.parameters)
    if (!parameter.type != !lambda.parameters.front().type)
      reject(parameter.name.where, "CS0748", "a lambda gives the types of all its parameters or of none");
  in.expect("=>");
  lambda.body = parseBlockOrExpression(in, /*isBlock=*/in.at("{"), lambda.isAsync);
  return makeExpr(where, std::move(lambda));
}

// anonymous-method = lambda-modifiers 'delegate' parameters? block
ExprPtr parseAnonymousMethod(Cursor& in) {
  const SourceLoc where = in.here();
  Lambda lambda{.isAnonymousMethod = true};
  parseLambdaModifiers(in, lambda);
  if (in.at("*", 1)) in.refuse("unsafe code (function pointers) is");
  in.advance();
  lambda.hasParameterList = in.at("(");
  if (lambda.hasParameterList) lambda.parameters = parseParameters(in);
  lambda.body = parseBlockOrExpression(in, /*isBlock=*/true, lambda.isAsync);
  return makeExpr(where, std::move(lambda));
}

// parameter = attributes 'this'? 'params'? 'scoped'? ref-kind type name ('=' expression)?
Parameter parseParameter(Cursor& in, bool mayOmitType) {
  Parameter parameter;
  parseParameterAttributes(in, parameter);
  parameter.isThis = in.accept("this");
  parameter.isParams = in.accept("params");
  skipScoped(in);
  parameter.refKind = parseRefKind(in);
  parameter.isThis |= in.accept("this");
  if (!mayOmitType || !in.atAny({",", ")"}, 1)) parameter.type = parseType(in);
  parameter.name = in.takeName();
  if (in.accept("=")) parameter.defaultValue = parseExpression(in);
  return parameter;
}

// parameters = '(' (parameter (',' parameter)*)? ')'
std::vector<Parameter> parseParameters(Cursor& in) {
  return parseList(in, "(", ")", [&] { return parseParameter(in, /*mayOmitType=*/false); });
}

// body = block | '=>' ref-expression ';' | ';'
Body parseBody(Cursor& in, bool mayBeAbsent, bool isAsync) {
  if (in.at("{")) return parseBlockOrExpression(in, /*isBlock=*/true, isAsync);
  if (mayBeAbsent && in.accept(";")) return {};
  if (!in.accept("=>")) in.failExpected("a body, `{ ... }` or `=> ...`");
  Body body = parseBlockOrExpression(in, /*isBlock=*/false, isAsync);
  in.expect(";");
  return body;
}

} // namespace funarg::frontend::csharp::grammar

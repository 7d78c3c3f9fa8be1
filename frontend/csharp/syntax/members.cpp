// Parses the members of a class, with their modifiers and parameters.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

using namespace ast;

namespace {

constexpr std::pair<std::string_view, bool Modifiers::*> recordedModifiers[] = {
    {"public", &Modifiers::isPublic},     {"private", &Modifiers::isPrivate},   {"protected", &Modifiers::isProtected},
    {"internal", &Modifiers::isInternal}, {"static", &Modifiers::isStatic},     {"const", &Modifiers::isConst},
    {"readonly", &Modifiers::isReadonly}, {"override", &Modifiers::isOverride}, {"extern", &Modifiers::isExtern},
    {"event", &Modifiers::isEvent},       {"partial", &Modifiers::isPartial},
};

} // namespace

bool Parser::isModifier(size_t position) const {
  if (tokens_.is(position, TokenKind::Keyword))
    return tokens_.isAny(position,
                         {"public", "private", "protected", "internal", "static", "const", "readonly", "override",
                          "extern", "event", "sealed", "volatile", "new", "abstract", "virtual", "unsafe"});
  return tokens_.isAny(position, {"partial", "async", "required", "file"}) &&
         (tokens_.isName(position + 1) || tokens_.is(position + 1, TokenKind::Keyword));
}

Modifiers Parser::parseModifiers(Attributes attributes) {
  Modifiers modifiers{.attributes = std::move(attributes)};
  for (; isModifier(next_); advance()) {
    refuseUnsupported();
    if (at("async")) refuse("`async` is");
    if (at("extern") && origin_ == Origin::User) refuse("`extern` methods are");
    for (const auto& [spelling, flag] : recordedModifiers)
      if (at(spelling)) modifiers.*flag = true;
  }
  return modifiers;
}

// member = constructor | ('implicit' | 'explicit') 'operator' type function
//        | type ((name | 'operator' operator) function | property | variables)
Member Parser::parseMember(const Modifiers& modifiers, const Name& owner) {
  if (at("~")) refuse("finalizers are");
  if (at("extension") && atAny({"(", "<"}, 1)) refuse("`extension` blocks are");
  if (atName() && at("(", 1)) {
    if (!at(owner.text) && !at("@" + owner.text))
      reject(here(), "CS1520", "a method needs a result type, such as `void`");
    return parseConstructor(modifiers);
  }
  if (atAny({"implicit", "explicit"})) {
    const Token& keyword = advance();
    expect("operator");
    return parseFunction(modifiers, parseType(), {std::string(keyword.spelling), keyword.where});
  }
  TypePtr type = parseType();
  if (at("operator")) return parseFunction(modifiers, std::move(type), parseOperatorName());
  if (tokens_.is(tokens_.pastType(next_).value_or(next_ + 1) - 2, ".") && atAny({".", "<"}, 1))
    refuse("interfaces are");
  if (at("this") || atAny({"{", "=>"}, 1)) return parseProperty(modifiers, std::move(type));
  if (atAny({"(", "<"}, 1)) return parseFunction(modifiers, std::move(type), parseName());
  return parseVariables(modifiers, std::move(type));
}

// constructor = name parameters (':' 'this' '(' arguments ')')? body
Function Parser::parseConstructor(const Modifiers& modifiers) {
  Function constructor{.modifiers = modifiers, .name = parseName(), .parameters = parseParameters()};
  // The only base there can be is `object`, whose constructor does nothing.
  if (at(":") && at("base", 1) && at("(", 2) && at(")", 3)) next_ += 4;
  if (accept(":")) {
    expect("this");
    constructor.thisCall = parseArguments("(", ")");
  }
  constructor.body = parseBody(/*mayBeAbsent=*/false);
  return constructor;
}

Name Parser::parseOperatorName() {
  const SourceLoc where = advance().where;
  if (atAny({"true", "false"})) refuse("`operator true` and `operator false` are");
  const auto [spelling, tokenCount] = peekOperator();
  if (spelling.empty() || at("(")) failExpected("an operator");
  next_ += tokenCount;
  return {"operator" + spelling, where};
}

// function = type-parameters parameters constraints body
Function Parser::parseFunction(const Modifiers& modifiers, TypePtr result, Name name) {
  if (modifiers.isPartial) fail(name.where, "partial methods are not supported");
  Function function{modifiers, std::move(result), std::move(name), parseTypeParameters(), parseParameters()};
  parseConstraints(function.typeParameters);
  function.body = parseBody(/*mayBeAbsent=*/modifiers.isExtern);
  return function;
}

// property = (name | 'this' '[' parameters ']') ('=>' expression ';' | '{' accessor* '}' ('=' initial-value ';')?)
Property Parser::parseProperty(const Modifiers& modifiers, TypePtr type) {
  Property property{modifiers, std::move(type)};
  if (at("this")) {
    property.name = {"this", advance().where};
    property.parameters = parseList("[", "]", [&] { return parseParameter(/*mayOmitType=*/false); });
  } else {
    property.name = parseName();
  }
  const SourceLoc opened = here();
  const size_t start = next_;
  if (at("=>")) {
    property.getter = Accessor{.body = parseBody(/*mayBeAbsent=*/false), .where = opened};
  } else {
    expect("{");
    do parseAccessor(property);
    while (!acceptClosingBrace(opened));
  }
  for (size_t token = start; token < next_ && property.parameters.empty() && !modifiers.isEvent; ++token)
    property.usesField |= tokens_.is(token, "field") && !tokens_.is(token - 1, ".");
  if (property.getter && property.setter && property.getter->body.isAbsent() != property.setter->body.isAbsent()) {
    property.usesField = true;
    ExprPtr field = makeExpr(opened, Identifier{"field"});
    if (property.getter->body.isAbsent())
      property.getter->body.expression = std::move(field);
    else
      property.setter->body.expression =
          makeExpr(opened, Assignment{std::nullopt, std::move(field), makeExpr(opened, Identifier{"value"})});
  }
  if (accept("=")) {
    property.value = parseInitialValue();
    expect(";");
  }
  return property;
}

// accessor = attributes modifiers ('get' | 'set' | 'init' | 'add' | 'remove') body
void Parser::parseAccessor(Property& property) {
  Accessor accessor{.modifiers = parseModifiers(parseAttributes()), .where = here(), .isInit = at("init")};
  const bool isEvent = property.modifiers.isEvent;
  if (isEvent ? !atAny({"add", "remove"}) : !atAny({"get", "set", "init"}))
    failExpected(isEvent ? "`add` or `remove`" : "`get` or `set`");
  std::optional<Accessor>& slot = atAny({"get", "add"}) ? property.getter : property.setter;
  if (slot) reject(here(), "CS1007", "this accessor is already defined");
  advance();
  accessor.body = parseBody(/*mayBeAbsent=*/!isEvent);
  slot = std::move(accessor);
}

// parameter = attributes 'this'? 'params'? 'scoped'? ref-kind type name ('=' expression)?
Parameter Parser::parseParameter(bool mayOmitType) {
  Parameter parameter{.isCallerMemberName = parseAttributes().isCallerMemberName};
  parameter.isThis = accept("this");
  parameter.isParams = accept("params");
  if (at("scoped") && atAny({"ref", "in", "out"}, 1)) advance();
  parameter.refKind = parseRefKind();
  parameter.isThis |= accept("this");
  if (!mayOmitType || !atAny({",", ")"}, 1)) parameter.type = parseType();
  parameter.name = parseName();
  if (accept("=")) parameter.defaultValue = parseExpression();
  return parameter;
}

// parameters = '(' (parameter (',' parameter)*)? ')'
std::vector<Parameter> Parser::parseParameters(bool mayOmitTypes) {
  std::vector<Parameter> parameters = parseList("(", ")", [&] { return parseParameter(mayOmitTypes); });
  for (const Parameter& parameter : parameters)
    if (!parameter.type != !parameters.front().type)
      reject(parameter.name.where, "CS0748", "a lambda gives the types of all its parameters or of none");
  return parameters;
}

// body = block | '=>' expression ';' | ';'
Body Parser::parseBody(bool mayBeAbsent) {
  if (at("{")) return {parseBlock()};
  if (mayBeAbsent && accept(";")) return {};
  if (!accept("=>")) failExpected("a body, `{ ... }` or `=> ...`");
  Body body{.expression = parseExpression()};
  expect(";");
  return body;
}

} // namespace funarg::frontend::csharp

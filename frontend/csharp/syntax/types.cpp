// Parses types, type parameters and constraints.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

using namespace ast;

// type = element-type suffix*
TypePtr Parser::parseType(bool isInExpression) {
  const Level level(*this);
  return parseTypeSuffixes(parseElementType(), isInExpression);
}

// element-type = keyword | ('global' '::')? name type-arguments? ('.' name type-arguments?)*
//              | '(' type name? (',' type name?)+ ')'
TypePtr Parser::parseElementType() {
  const SourceLoc where = here();
  if (tokens_.isTypeKeyword(next_)) return makeType(where, NamedType{nullptr, std::string(advance().spelling)});
  if (at("delegate") && at("*", 1)) refuse("unsafe code (function pointers) is");
  if (at("(")) {
    TupleType tuple;
    tuple.elements = parseList("(", ")", [&] {
      TypePtr element = parseType();
      tuple.names.push_back(atName() ? parseName().text : "");
      return element;
    });
    if (tuple.elements.size() < 2) fail(where, "a tuple type has at least two elements");
    return makeType(where, std::move(tuple));
  }
  if (!atName()) failExpected("a type");
  if (at("global") && at("::", 1)) next_ += 2;
  TypePtr type;
  do {
    deepen();
    NamedType named{std::move(type), parseName().text};
    if (at("<")) named.arguments = parseTypeArguments();
    type = makeType(where, std::move(named));
  } while (atName(1) && accept("."));
  return type;
}

// suffix = '?' | '[' ']'
TypePtr Parser::parseTypeSuffixes(TypePtr type, bool isInExpression) {
  const SourceLoc where = type->where;
  for (;; deepen()) {
    if (at("[") && at(",", 1)) refuse("multi-dimensional arrays are");
    if (at("*") && !isInExpression) refuse("unsafe code (pointers) is");
    const bool isOperator = isInExpression && tokens_.startsExpression(next_ + 1) && !(at("[", 1) && at("]", 2));
    if (!isOperator && accept("?")) {
      type = makeType(where, NullableType{std::move(type)});
    } else if (at("[") && at("]", 1)) {
      next_ += 2;
      type = makeType(where, ArrayType{std::move(type)});
    } else {
      return type;
    }
  }
}

// type-arguments = '<' type (',' type)* '>'
std::vector<TypePtr> Parser::parseTypeArguments() {
  if (atAny({">", ","}, 1)) refuse("generic types without their arguments are");
  return parseList("<", ">", [&] { return parseType(); });
}

// type-parameters = ('<' variance? name (',' variance? name)* '>')?
std::vector<TypeParameter> Parser::parseTypeParameters() {
  if (!at("<")) return {};
  return parseList("<", ">", [&] {
    parseAttributes();
    TypeParameter parameter;
    if (accept("in"))
      parameter.variance = TypeParameter::Variance::In;
    else if (accept("out"))
      parameter.variance = TypeParameter::Variance::Out;
    parameter.name = parseName();
    return parameter;
  });
}

// constraints = ('where' name ':' constraint (',' constraint)*)*
// constraint = 'class' '?'? | 'struct' | 'unmanaged' | 'new' '(' ')' | 'notnull' | 'default' | type
void Parser::parseConstraints(std::vector<TypeParameter>& parameters) {
  while (accept("where")) {
    const Name name = parseName();
    const auto parameter = std::find_if(parameters.begin(), parameters.end(),
                                        [&](const TypeParameter& each) { return each.name.text == name.text; });
    if (parameter == parameters.end()) fail(name.where, "`" + name.text + "` is not one of the type parameters");
    expect(":");
    do {
      if (at("allows")) refuse("`ref struct`s are");
      if (accept("class")) {
        parameter->isClass = true;
        accept("?");
      } else if (accept("struct") || accept("unmanaged")) {
        parameter->isStruct = true;
      } else if (accept("new")) {
        expect("(");
        expect(")");
      } else if (!accept("notnull") && !accept("default")) {
        parameter->bounds.push_back(parseType());
      }
    } while (accept(","));
  }
}

TypePtr Parser::inferredType(SourceLoc where) { return makeType(where, NamedType{nullptr, "var"}); }

} // namespace funarg::frontend::csharp

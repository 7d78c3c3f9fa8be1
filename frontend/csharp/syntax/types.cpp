// Parses types, type parameters and constraints.
#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

// simple-name = ('global' '::')? name type-arguments?
TypePtr parseSimpleName(Cursor& in, TypePtr qualifier) {
  in.deepen();
  const SourceLoc where = qualifier ? qualifier->where : in.here();
  const bool isGlobal = !qualifier && acceptGlobal(in);
  NamedType named{.qualifier = std::move(qualifier), .name = in.takeName().text, .isGlobal = isGlobal};
  if (in.at("<")) named.arguments = parseTypeArguments(in);
  named.isAlias = in.at("::");
  if (named.isAlias && (isGlobal || named.qualifier || !named.arguments.empty())) in.failExpected("`.`");
  return makeType(where, std::move(named));
}

} // namespace

// type = element-type suffix*
TypePtr parseType(Cursor& in, bool isInExpression) {
  const Cursor::Level level(in);
  return parseTypeSuffixes(in, parseElementType(in), isInExpression);
}

// element-type = keyword | simple-name (('.' | '::') simple-name)*
//              | '(' type name? (',' type name?)+ ')'
TypePtr parseElementType(Cursor& in) {
  const SourceLoc where = in.here();
  if (in.isTypeKeyword(in.next())) return makeType(where, NamedType{nullptr, std::string(in.advance().spelling)});
  if (in.at("delegate") && in.at("*", 1)) in.refuse("unsafe code (function pointers) is");
  if (in.at("(")) {
    TupleType tuple;
    tuple.elements = parseList(in, "(", ")", [&] {
      TypePtr element = parseType(in);
      tuple.names.push_back(in.atName() ? in.takeName().text : "");
      return element;
    });
    if (tuple.elements.size() < 2) fail(where, "a tuple type has at least two elements");
    return makeType(where, std::move(tuple));
  }
  if (!in.atName()) in.failExpected("a type");
  TypePtr type;
  do type = parseSimpleName(in, std::move(type));
  while (in.atName(1) && (in.accept(".") || in.accept("::")));
  return type;
}

bool acceptGlobal(Cursor& in) { return in.at("::", 1) && in.accept("global") && in.accept("::"); }

// explicit-interface = (simple-name ('.' | '::'))*
TypePtr parseExplicitInterface(Cursor& in) {
  const Cursor::Level level(in);
  TypePtr type;
  while (in.atName() && in.isAny(in.pastSimpleName(in.next()), {".", "::"})) {
    type = parseSimpleName(in, std::move(type));
    if (!in.accept("::")) in.expect(".");
  }
  return type;
}

// suffix = '?' | rank
TypePtr parseTypeSuffixes(Cursor& in, TypePtr type, bool isInExpression) {
  const SourceLoc where = type->where;
  for (;; in.deepen()) {
    if (in.at("*") && !isInExpression) {
      in.tolerate("unsafe code (pointers) is");
      type = makeType(in.advance().where, RefusedType{"pointer"});
      continue;
    }
    const bool isOperator = isInExpression && in.startsExpression(in.next() + 1) && !atRank(in, 1);
    if (!isOperator && in.accept("?")) {
      type = makeType(where, NullableType{std::move(type)});
    } else if (atRank(in, 0)) {
      // The first rank is the outermost: an `int[][,]` holds `int[,]`s.
      std::vector<unsigned> ranks;
      for (; atRank(in, 0); in.deepen()) ranks.push_back(parseRank(in));
      for (const unsigned rank : llvm::reverse(ranks)) type = makeType(where, ArrayType{std::move(type), rank});
    } else {
      return type;
    }
  }
}

bool atRank(Cursor& in, size_t ahead) { return in.at("[", ahead) && in.atAny({"]", ","}, ahead + 1); }

// rank = '[' ','* ']'
unsigned parseRank(Cursor& in) {
  in.expect("[");
  unsigned rank = 1;
  while (in.accept(",")) ++rank;
  in.expect("]");
  return rank;
}

// type-arguments = '<' type (',' type)* '>'
std::vector<TypePtr> parseTypeArguments(Cursor& in) {
  if (!in.atAny({">", ","}, 1)) return parseList(in, "<", ">", [&] { return parseType(in); });
  in.tolerate("generic types without their arguments are");
  std::vector<TypePtr> omitted;
  do omitted.push_back(makeType(in.advance().where, RefusedType{""}));
  while (in.at(","));
  in.expect(">");
  return omitted;
}

// type-parameters = ('<' variance? name (',' variance? name)* '>')?
std::vector<TypeParameter> parseTypeParameters(Cursor& in) {
  if (!in.at("<")) return {};
  return parseList(in, "<", ">", [&] {
    parseAttributes(in);
    TypeParameter parameter;
    if (in.accept("in"))
      parameter.variance = TypeParameter::Variance::In;
    else if (in.accept("out"))
      parameter.variance = TypeParameter::Variance::Out;
    parameter.name = in.takeName();
    return parameter;
  });
}

// constraints = ('where' name ':' constraint (',' constraint)*)*
// constraint = 'class' '?'? | 'struct' | 'unmanaged' | 'new' '(' ')' | 'notnull' | 'default' | 'allows' 'ref' 'struct'
//            | type
void parseConstraints(Cursor& in, std::vector<TypeParameter>& parameters) {
  while (in.accept("where")) {
    const Name name = in.takeName();
    const auto parameter = std::find_if(parameters.begin(), parameters.end(),
                                        [&](const TypeParameter& each) { return each.name.text == name.text; });
    if (parameter == parameters.end()) fail(name.where, "`" + name.text + "` is not one of the type parameters");
    in.expect(":");
    do {
      if (in.at("allows") && in.at("ref", 1)) {
        in.skip(2);
        in.expect("struct");
      } else if (in.accept("class")) {
        parameter->isClass = true;
        in.accept("?");
      } else if (in.accept("struct") || in.accept("unmanaged")) {
        parameter->isStruct = true;
      } else if (in.accept("new")) {
        parameter->hasConstructor = true;
        in.expect("(");
        in.expect(")");
      } else if (!in.accept("notnull") && !in.accept("default")) {
        parameter->bounds.push_back(parseType(in));
      }
    } while (in.accept(","));
  }
}

// ref-kind = ('ref' 'readonly'? | 'out' | 'in')?
RefKind parseRefKind(Cursor& in) {
  if (in.accept("out")) return RefKind::Out;
  return in.accept("in") ? RefKind::In : parseRefOfType(in);
}

// ref-type = ('ref' 'readonly'?)? type
RefKind parseRefOfType(Cursor& in) {
  if (!in.accept("ref")) return RefKind::None;
  return in.accept("readonly") ? RefKind::In : RefKind::Ref;
}

void skipScoped(Cursor& in) {
  if (in.isScoped(in.next())) in.advance();
}

TypePtr inferredType(SourceLoc where) { return makeType(where, NamedType{nullptr, "var"}); }

} // namespace funarg::frontend::csharp::grammar

// Parses `new`, `stackalloc` and initialisers.
#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/StringSet.h>

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

/// Tells `new (int, int)[n]` from `new(a, b)`.
bool atTupleElementType(Cursor& in) {
  return in.pastType(in.next()) && in.isAny(in.pastBrackets(in.next()), {"[", "?"});
}

// array = (rank | '[' expression (',' expression)* ']') suffix* initializer?
NewArray parseArrayCreation(Cursor& in, TypePtr element, bool isOnStack) {
  NewArray array{.isOnStack = isOnStack};
  if (atRank(in, 0) || !element) {
    array.rank = parseRank(in);
  } else {
    array.lengths = parseList(in, "[", "]", [&] { return parseExpression(in); });
    array.rank = array.lengths.size();
  }
  if (element) array.element = parseTypeSuffixes(in, std::move(element), /*isInExpression=*/true);
  if (in.at("[")) reject(in.here(), "CS0178", "only the first brackets after `new` take lengths, as in `new int[2][]`");
  if (in.at("{") || array.lengths.empty()) array.initializer = parseInitializer(in);
  return array;
}

// initializer-element = ((name | '[' arguments ']') '=')? initial-value
ExprPtr parseInitializerElement(Cursor& in) {
  const SourceLoc where = in.here();
  ExprPtr target;
  if (in.atName() && in.at("=", 1))
    target = makeExpr(where, Identifier{in.takeName().text});
  else if (in.at("[") && in.is(in.pastBrackets(in.next()), "="))
    target = makeExpr(where, ElementAccess{nullptr, parseArguments(in, "[", "]")});
  else
    return in.at("{") ? parseInitializer(in) : parseExpression(in);
  in.expect("=");
  return makeExpr(where, Assignment{std::nullopt, std::move(target), parseInitialValue(in), /*setsMember=*/true});
}

/// The name that `value` gives a member of an anonymous object: the last one of `a`, `a.b` or `a?.b`.
std::optional<Name> impliedName(const Expr& value) {
  if (const auto* conditional = value.as<ConditionalAccess>()) return impliedName(*conditional->access);
  if (const auto* access = value.as<MemberAccess>()) return access->name;
  if (const auto* identifier = value.as<Identifier>()) return Name{identifier->name, value.where};
  return std::nullopt;
}

// anonymous-member = (name '=')? expression
Argument parseAnonymousMember(Cursor& in) {
  Argument member;
  if (in.atName() && in.at("=", 1)) {
    member.name = in.takeName();
    in.advance();
  }
  member.value = parseExpression(in);
  if (!member.name.text.empty()) return member;
  const std::optional<Name> name = impliedName(*member.value);
  if (!name || in.is(in.next() - 1, ")"))
    reject(member.value->where, "CS0746", "this member of an anonymous object needs a name, as in `Name = value`");
  member.name = *name;
  return member;
}

// anonymous-object = '{' (anonymous-member ',')* '}'
AnonymousObject parseAnonymousObject(Cursor& in) {
  AnonymousObject object{parseList(in, "{", "}", [&] { return parseAnonymousMember(in); })};
  llvm::StringSet<> names;
  for (const Argument& member : object.members)
    if (!names.insert(member.name.text).second)
      reject(member.name.where, "CS0833", "this anonymous object already has a member " + quote(member.name.text));
  return object;
}

} // namespace

// creation = 'new' type? ('(' arguments ')' initializer? | initializer) | 'new' anonymous-object
//          | ('new' | 'stackalloc') type? array
ExprPtr parseCreation(Cursor& in) {
  const Cursor::Level level(in);
  const bool isOnStack = in.at("stackalloc");
  const SourceLoc where = in.advance().where;
  if (in.at("{") && !isOnStack) return makeExpr(where, parseAnonymousObject(in));
  const bool hasType = !in.at("[") && (!in.at("(") || atTupleElementType(in));
  TypePtr type = hasType ? parseElementType(in) : nullptr;
  if (type && in.at("?") && in.atAny({"[", "(", "{"}, 1)) {
    in.advance();
    const SourceLoc typeStart = type->where;
    type = makeType(typeStart, NullableType{std::move(type)});
  }
  if (in.at("[") || isOnStack) return makeExpr(where, parseArrayCreation(in, std::move(type), isOnStack));
  NewObject object{std::move(type)};
  if (!in.at("{")) object.arguments = parseArguments(in, "(", ")");
  if (in.at("{")) object.initializer = parseInitializer(in);
  return makeExpr(where, std::move(object));
}

// initializer = '{' (initializer-element ',')* '}'
ExprPtr parseInitializer(Cursor& in) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  return makeExpr(where, Initializer{parseList(in, "{", "}", [&] { return parseInitializerElement(in); })});
}

// initial-value = initializer | ref-expression
ExprPtr parseInitialValue(Cursor& in) { return in.at("{") ? parseInitializer(in) : parseRefExpression(in); }

} // namespace funarg::frontend::csharp::grammar

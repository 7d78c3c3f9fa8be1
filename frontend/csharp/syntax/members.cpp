// Parses the members of a class, struct or interface, and modifiers.
#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

constexpr std::pair<std::string_view, bool Modifiers::*> recordedModifiers[] = {
    {"public", &Modifiers::isPublic},     {"private", &Modifiers::isPrivate},   {"protected", &Modifiers::isProtected},
    {"internal", &Modifiers::isInternal}, {"static", &Modifiers::isStatic},     {"const", &Modifiers::isConst},
    {"readonly", &Modifiers::isReadonly}, {"override", &Modifiers::isOverride}, {"extern", &Modifiers::isExtern},
    {"event", &Modifiers::isEvent},       {"partial", &Modifiers::isPartial},   {"virtual", &Modifiers::isVirtual},
    {"abstract", &Modifiers::isAbstract}, {"sealed", &Modifiers::isSealed},     {"new", &Modifiers::isNew},
    {"required", &Modifiers::isRequired}, {"ref", &Modifiers::isRef},           {"file", &Modifiers::isFileLocal},
    {"async", &Modifiers::isAsync},
};

constexpr std::string_view overloadableOperators[] = {
    "+",  "-",  "!",   "~",  "++", "--", "*", "/",  "%",  "&",    "|",    "^",
    "<<", ">>", ">>>", "==", "!=", "<",  ">", "<=", ">=", "true", "false"};

/// Whether a type, a name and type parameters or parameters come next.
bool atMethod(Cursor& in) {
  const std::optional<size_t> name = in.pastType(in.at("ref") ? in.next() + 1 : in.next());
  const std::optional<size_t> end = name && in.isName(*name) ? in.pastType(*name) : std::nullopt;
  return end && in.isAny(*end, {"(", "<"});
}

// constructor = name parameters (':' ('this' | 'base') '(' arguments ')')? body
Function parseConstructor(Cursor& in, const Modifiers& modifiers, const Name& owner) {
  if (modifiers.isPartial) in.refuse("partial constructors are");
  Function constructor{.modifiers = modifiers, .name = in.takeName()};
  if (constructor.name.text != owner.text)
    reject(constructor.name.where, "CS1520", "a method needs a result type, such as `void`");
  constructor.parameters = parseParameters(in);
  if (in.accept(":")) {
    constructor.chainsToBase = in.accept("base");
    if (!constructor.chainsToBase && !in.accept("this")) in.failExpected("`this` or `base`");
    constructor.chainedCall = parseArguments(in, "(", ")");
  }
  constructor.body = parseBody(in, /*mayBeAbsent=*/modifiers.isExtern);
  return constructor;
}

void expectOperatorKeyword(Cursor& in) {
  in.expect("operator");
  if (in.at("checked")) in.refuse("`operator checked` is");
}

// conversion = ('implicit' | 'explicit') explicit-interface 'operator' type function
Function parseConversionHead(Cursor& in, const Modifiers& modifiers) {
  const Token& keyword = in.advance();
  Function head{.modifiers = modifiers,
                .name = {keyword.spelling == "implicit" ? implicitOperator : explicitOperator, keyword.where},
                .explicitInterface = parseExplicitInterface(in)};
  expectOperatorKeyword(in);
  head.result = parseType(in);
  return head;
}

Name parseOperatorName(Cursor& in) {
  const SourceLoc where = in.here();
  expectOperatorKeyword(in);
  const auto [spelling, tokenCount] =
      in.at(TokenKind::Keyword) ? Operator{std::string(in.peek().spelling)} : peekOperator(in);
  const bool isOverloadable = llvm::is_contained(overloadableOperators, spelling);
  // `operator ++()`, with no parameter, changes its receiver as `operator +=` does.
  if (isOverloadable ? in.atAny({"++", "--"}) && in.at(")", 2) : spelling.size() > 1 && spelling.ends_with('='))
    in.refuse("user-defined compound assignment operators are");
  if (!isOverloadable) in.failExpected("an operator that can be overloaded");
  in.skip(tokenCount);
  return {"operator" + spelling, where};
}

// accessor = attributes modifiers ('get' | 'set' | 'init' | 'add' | 'remove') body
void parseAccessor(Cursor& in, Property& property) {
  Accessor accessor{.modifiers = parseModifiers(in, parseAttributes(in)), .where = in.here(), .isInit = in.at("init")};
  const bool isEvent = property.modifiers.isEvent;
  if (isEvent ? !in.atAny({"add", "remove"}) : !in.atAny({"get", "set", "init"}))
    in.failExpected(isEvent ? "`add` or `remove`" : "`get` or `set`");
  std::optional<Accessor>& slot = in.atAny({"get", "add"}) ? property.getter : property.setter;
  if (slot) reject(in.here(), "CS1007", "this accessor is already defined");
  in.advance();
  accessor.body = parseBody(in, /*mayBeAbsent=*/!isEvent);
  slot = std::move(accessor);
}

// property = (name | 'this' '[' parameters ']') ('=>' ref-expression ';' | '{' accessor* '}' ('=' initial-value ';')?)
Property parseProperty(Cursor& in, Property property) {
  if (in.at("this") && !property.modifiers.isEvent) {
    property.name = {"this", in.advance().where};
    property.parameters = parseList(in, "[", "]", [&] { return parseParameter(in, /*mayOmitType=*/false); });
  } else {
    property.name = in.takeName();
  }
  const SourceLoc opened = in.here();
  const size_t start = in.next();
  if (in.at("=>")) {
    property.getter = Accessor{.body = parseBody(in, /*mayBeAbsent=*/false), .where = opened};
  } else {
    in.expect("{");
    do parseAccessor(in, property);
    while (!in.acceptClosingBrace(opened));
  }
  if (property.modifiers.isEvent && !(property.getter && property.setter))
    reject(property.name.where, "CS0065", "an event with accessors needs both `add` and `remove`");
  const bool mayUseField = in.hasFieldKeyword() && property.parameters.empty() && !property.modifiers.isEvent;
  for (size_t token = start; mayUseField && token < in.next(); ++token)
    property.usesField |= in.is(token, "field") && !in.is(token - 1, ".");
  if (property.getter && property.setter && property.getter->body.isAbsent() != property.setter->body.isAbsent()) {
    property.usesField = true;
    ExprPtr field = makeExpr(opened, Identifier{"field"});
    if (property.getter->body.isAbsent())
      property.getter->body.expression = std::move(field);
    else
      property.setter->body.expression =
          makeExpr(opened, Assignment{std::nullopt, std::move(field), makeExpr(opened, Identifier{"value"})});
  }
  if (in.accept("=")) {
    property.value = parseInitialValue(in);
    in.expect(";");
  }
  return property;
}

} // namespace

Modifiers parseModifiers(Cursor& in, Attributes attributes) {
  Modifiers modifiers{.attributes = std::move(attributes)};
  for (; in.isModifier(in.next()); in.advance()) {
    if (in.at("unsafe")) in.tolerate("unsafe code is");
    if (in.at("extern") && !in.isInLibrary()) in.tolerate("`extern` methods are");
    for (const auto& [spelling, flag] : recordedModifiers)
      if (in.at(spelling) && std::exchange(modifiers.*flag, true))
        reject(in.here(), "CS1004", quote(std::string(spelling)) + " is written twice");
  }
  return modifiers;
}

// member = constructor | conversion
//        | ref-type (explicit-interface ((name | 'operator' operator) function | property) | declarators ';')
Member parseMember(Cursor& in, const Modifiers& modifiers, const TypeDeclaration& owner) {
  if (in.at("~")) in.refuse("finalizers are");
  if (in.at("extension") && in.atAny({"(", "<"}, 1)) in.refuse("`extension` blocks are");
  if (modifiers.isAsync && !atMethod(in)) reject(in.here(), "CS0106", "only a method can be `async`");
  if (in.atName() && in.at("(", 1)) return parseConstructor(in, modifiers, owner.name);
  const bool mayLackBody =
      modifiers.isExtern || modifiers.isAbstract || modifiers.isPartial || owner.kind == TypeKind::Interface;
  if (in.atAny({"implicit", "explicit"})) return parseFunction(in, parseConversionHead(in, modifiers), mayLackBody);

  const SourceLoc start = in.here();
  const RefKind refKind = parseRefOfType(in);
  TypePtr type = parseType(in);
  TypePtr interface = parseExplicitInterface(in);
  if (in.at("operator") || (in.atName() && in.atAny({"(", "<"}, 1))) {
    Function head{.modifiers = modifiers,
                  .result = std::move(type),
                  .name = in.at("operator") ? parseOperatorName(in) : in.takeName(),
                  .resultRefKind = refKind,
                  .explicitInterface = std::move(interface)};
    return parseFunction(in, std::move(head), mayLackBody);
  }
  if (modifiers.isPartial) in.refuse("partial properties and events are");
  if (interface || in.at("this") || in.atAny({"{", "=>"}, 1))
    return parseProperty(in, {.modifiers = modifiers,
                              .type = std::move(type),
                              .refKind = refKind,
                              .explicitInterface = std::move(interface)});
  if (refKind != RefKind::None && !in.isInLibrary()) unsupported(start, "`ref` fields are");
  Variables fields{modifiers, std::move(type), parseDeclarators(in), refKind};
  in.expect(";");
  return fields;
}

} // namespace funarg::frontend::csharp::grammar

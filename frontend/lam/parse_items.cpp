// Parses top-level items, types and patterns.
#include "frontend/lam/literals.h"
#include "frontend/lam/parser.h"

namespace funarg::frontend::lam {

// program = ({header} | import*) item*
void Parser::parseProgram() {
  program_.isLowered ? parseHeader() : parseImports();
  while (peek().kind != Kind::End) parseItem();
  for (const FunctionDecl& function : program_.functions)
    if (!program_.entry && !function.owner && function.name.text == "main") program_.entry = &function;
}

// header = "@format" integer ";" ["@layout" ("compact" | "clr") ";"] ["@tail_calls" ("promised" | "optional") ";"]
//          ["@functions" ("thin" | "fat") ";"] ["@memory" ("collected" | "counted") ";"]
void Parser::parseHeader() {
  expect("@format");
  const Origin where = peek().where;
  if (const uint32_t version = expectCount(); version != ir::spelling::formatVersion)
    fail(where, "this dump is in format " + std::to_string(version) + ", and this funarg reads format " +
                    std::to_string(ir::spelling::formatVersion));
  expect(";");
  if (accept("@layout")) {
    program_.layout = static_cast<ir::Layout>(expectWord({"compact", "clr"}));
    expect(";");
  }
  if (accept("@tail_calls")) {
    program_.promisesTailCalls = expectWord({"promised", "optional"}) == 0;
    expect(";");
  }
  if (accept("@functions")) {
    program_.functionsAreFat = expectWord({"thin", "fat"}) == 1;
    expect(";");
  }
  if (accept("@memory")) {
    program_.isCounted = expectWord({"collected", "counted"}) == 1;
    expect(";");
  }
}

// import = "import" string ";"
void Parser::parseImports() {
  while (atImport()) {
    take();
    if (peek().kind != Kind::String) failExpecting("a file's path in quotes");
    program_.imports.push_back({readString(peek(), /*isLowered=*/false).bytes, peek().where});
    take();
    expect(";");
  }
}

// item = {"@entry"} {"@noinline"} function | global | record | variant | "alias" Name [generics] "=" type ";"
//      | {selector | class}
void Parser::parseItem() {
  const auto atAny = [&](std::initializer_list<std::string_view> symbols) {
    return std::ranges::any_of(symbols, [&](std::string_view symbol) { return at(symbol); });
  };
  if (atAny({"fn", "@entry", "@noinline"})) {
    parseFunction();
  } else if (atAny({"let", "var", "@global"})) {
    parseGlobal();
  } else if (atAny({"record", "@closure", "@delegate", "@value", "@kind"})) {
    parseRecord(program_.types.emplace_back());
  } else if (atAny({"type", "@unboxed", "@union"})) {
    parseVariant(program_.types.emplace_back());
  } else if (at("@selector")) {
    parseSelector();
  } else if (atAny({"@class", "@text"})) {
    parseClass();
  } else if (at("alias")) {
    TypeDecl& alias = program_.types.emplace_back();
    parseTypeHead("alias", TypeDecl::Kind::Alias, alias);
    expect("=");
    alias.aliased = parseType();
    expect(";");
  } else if (atImport()) {
    fail(peek().where, program_.isLowered ? "a lowered program is whole, and imports nothing"
                                          : "an `import` must come before everything else in its file");
  } else {
    failExpecting("`fn`, `record`, `type`, `alias`, `let` or `var`");
  }
}

// function = "fn" [Name "."] name [generics] "(" params ")" ["->" type] block
void Parser::parseFunction() {
  FunctionDecl& function = program_.functions.emplace_back();
  if (at("@entry")) {
    if (program_.entry) fail(peek().where, "another function is marked `@entry` already");
    program_.entry = &function;
    take();
  }
  function.isNeverInlined = accept("@noinline");
  expect("fn");
  if (at(".", 1)) {
    function.owner = expectName(Kind::CapitalName, "a type");
    take();
  }
  function.name = expectName(Kind::Name, function.owner ? "a method" : "a function");
  function.generics = parseGenerics();
  const size_t expressionsBefore = program_.expressions.size();
  function.code = parseSignatureAndBody();
  function.expressionCount = program_.expressions.size() - expressionsBefore;
}

Lambda Parser::parseSignatureAndBody() {
  Lambda code{.params = parseParameters(), .result = parseTypeAfter("->")};
  // A dump states every signature, so there no arrow means unit, as it does in a function's type.
  if (program_.isLowered && !code.result) code.result = TypeExpr{TypeExpr::Kind::Tuple, {{}, peek().where}};
  code.body = parseBlock();
  return code;
}

// params = ({"@receiver"} pattern [":" type]),*
std::vector<Parameter> Parser::parseParameters() {
  std::vector<Parameter> params;
  expect("(");
  parseList(")", [&] {
    const bool isReceiver = accept("@receiver");
    params.push_back({parsePattern(), parseTypeAfter(":"), isReceiver});
  });
  return params;
}

// global = ("let" | "var") name [":" type] "=" expr ";" | {"@global" name ":" type ";"}
void Parser::parseGlobal() {
  const std::string_view keyword = take().text;
  GlobalDecl global{.name = expectName(Kind::Name, "a variable"), .isMutable = keyword != "let"};
  global.index = program_.globals.size();
  if (keyword == "@global") {
    expect(":");
    global.written = parseType();
  } else {
    global.written = parseTypeAfter(":");
    expect("=");
    global.value = parseExpr();
  }
  expect(";");
  program_.globals.push_back(std::move(global));
}

// selector = "@selector" name ":" type ";"
void Parser::parseSelector() {
  take();
  const Identifier name = parseSelectorName().name;
  expect(":");
  program_.selectors.push_back({name, parseType(), {static_cast<uint32_t>(program_.selectors.size())}});
  expect(";");
}

// class = ["@text"] "@class" Name "(" (name "=" name),* ")" ";"
void Parser::parseClass() {
  ClassDecl declaration{.id = {static_cast<uint32_t>(program_.classes.size())}};
  if (at("@text")) {
    if (program_.textClass) fail(peek().where, "another class is marked `@text` already");
    program_.textClass = declaration.id;
    take();
  }
  expect("@class");
  declaration.name = parseClassName().name;
  expect("(");
  parseList(")", [&] {
    const SelectorName selector = parseSelectorName();
    expect("=");
    declaration.methods.push_back({selector, parseCode()});
  });
  expect(";");
  program_.classes.push_back(std::move(declaration));
}

// record = {["@closure" | "@delegate" | "@value"] ["@kind" "(" kind ")"]}
//          "record" Name [generics] "(" (name ":" type),* ")" {[":" type ["@aligned"]]} ";"
void Parser::parseRecord(TypeDecl& record) {
  if (at("@closure") || at("@delegate")) {
    record.recordForm = take().text == "@closure" ? ir::RecordForm::Closure : ir::RecordForm::Delegate;
    record.objectKind = ir::ObjectKind::Closure;
  } else if (accept("@value")) {
    record.recordForm = ir::RecordForm::Value;
  }
  if (accept("@kind")) {
    expect("(");
    record.objectKind = static_cast<ir::ObjectKind>(expectWord({"closure", "environment", "cell", "data"}));
    expect(")");
  }
  parseTypeHead("record", TypeDecl::Kind::Record, record);
  Constructor constructor{.name = record.name, .owner = &record};
  expect("(");
  parseList(")", [&] {
    const bool isReceiver = accept("@receiver");
    const Identifier name = expectName(Kind::Name, "a field");
    expect(":");
    constructor.fields.push_back({name, parseType(), isReceiver});
  });
  if (program_.isLowered && accept(":")) record.base = Field{{}, parseType()};
  record.startsOnWord = record.base && accept("@aligned");
  expect(";");
  record.constructors.push_back(std::move(constructor));
}

// variant = {["@unboxed" | "@union"]} "type" Name [generics] "=" ["|"] case ("|" case)* ";"
// case    = Name ["(" type,+ ")"]
void Parser::parseVariant(TypeDecl& variant) {
  if (at("@unboxed") || at("@union"))
    variant.variantForm = take().text == "@union" ? ir::VariantForm::Union : ir::VariantForm::Unboxed;
  parseTypeHead("type", TypeDecl::Kind::Variant, variant);
  expect("=");
  accept("|");
  if (program_.isLowered && accept(";")) return;
  do {
    Constructor constructor{.name = expectName(Kind::CapitalName, "a case"), .owner = &variant};
    constructor.index = variant.constructors.size();
    if (accept("(")) {
      if (at(")")) fail(peek().where, "a case that holds nothing is written without `()`");
      parseList(")", [&] { constructor.fields.push_back({{}, parseType()}); });
    }
    variant.constructors.push_back(std::move(constructor));
  } while (accept("|"));
  expect(";");
}

// generics = "<" Name,+ ">"
std::vector<Identifier> Parser::parseGenerics() {
  std::vector<Identifier> generics;
  if (!accept("<")) return generics;
  if (at(">")) failExpecting("a type parameter");
  parseList(">", [&] { generics.push_back(expectName(Kind::CapitalName, "a type parameter")); });
  return generics;
}

void Parser::parseTypeHead(std::string_view keyword, TypeDecl::Kind kind, TypeDecl& declaration) {
  expect(keyword);
  declaration.kind = kind;
  declaration.name = expectName(Kind::CapitalName, "a type");
  declaration.generics = parseGenerics();
}

// type = name | Name ["<" type,+ ">"] | "(" type,* ")" | "[" type "]" | "fn" "(" type,* ")" ["->" type] | {"&" type}
TypeExpr Parser::parseType() {
  const NestingGuard guard(depth_, peek().where);
  TypeExpr type{TypeExpr::Kind::Named, {{}, peek().where}};
  const auto parsePart = [&] { type.parts.push_back(parseType()); };
  if (accept("(")) {
    type.kind = TypeExpr::Kind::Tuple;
    const bool endsInComma = parseList(")", parsePart);
    if (isGrouping(endsInComma, type.parts.size())) return std::move(type.parts.front());
  } else if (accept("[")) {
    type.kind = TypeExpr::Kind::Array;
    parsePart();
    expect("]");
  } else if (program_.isLowered && accept("&")) {
    type.kind = TypeExpr::Kind::Address;
    parsePart();
  } else if (accept("fn")) {
    type.kind = TypeExpr::Kind::Function;
    expect("(");
    parseList(")", parsePart);
    type.parts.push_back(accept("->") ? parseType() : TypeExpr{TypeExpr::Kind::Tuple, type.name});
  } else if (atName()) {
    type.name.text = take().text;
    if (accept("<")) parseList(">", parsePart);
  } else {
    failExpecting("a type");
  }
  return type;
}

std::optional<TypeExpr> Parser::parseTypeAfter(std::string_view symbol) {
  if (!accept(symbol)) return std::nullopt;
  return parseType();
}

// alternatives = pattern ("|" pattern)*, which may also stand for any pattern within them
Pattern Parser::parseAlternatives() {
  const Origin where = peek().where;
  Alternatives alternatives;
  do alternatives.choices.push_back(parsePattern(/*isInArm=*/true));
  while (accept("|"));
  if (alternatives.choices.size() == 1) return std::move(alternatives.choices.front());
  return {std::move(alternatives), where};
}

// pattern = "_" | name | ["-"] integer | character | "true" | "false" | Name ["(" pattern,+ ")"] | "(" pattern,* ")"
Pattern Parser::parsePattern(bool isInArm) {
  const Origin where = peek().where;
  const NestingGuard guard(depth_, where);
  std::vector<Pattern> parts;
  const auto parsePart = [&] { parts.push_back(isInArm ? parseAlternatives() : parsePattern()); };
  if (accept("(")) {
    const bool endsInComma = parseList(")", parsePart);
    if (isGrouping(endsInComma, parts.size())) return std::move(parts.front());
    return {TuplePattern{std::move(parts)}, where};
  }
  // A quoted name has no capital to go by, so it is a case only if parentheses follow.
  if (peek().kind == Kind::CapitalName || (peek().kind == Kind::QuotedName && at("(", 1))) {
    const Identifier name{take().text, where};
    if (accept("(")) parseList(")", parsePart);
    return {CasePattern{name, std::move(parts)}, where};
  }
  if (at("_") || atName()) return parseVariablePattern();
  const bool isString = peek().kind == Kind::String;
  const std::optional<ir::Constant> constant = acceptConstant();
  if (isString || (constant && ir::isFloat(constant->type)))
    fail(where, "a pattern cannot be a string or a float; compare with `==`");
  if (!constant) failExpecting("a pattern");
  return {*constant, where};
}

Pattern Parser::parseVariablePattern() {
  const Origin where = peek().where;
  if (accept("_")) return {Wildcard{}, where};
  return {Local{expectName(Kind::Name, "a variable")}, where};
}

} // namespace funarg::frontend::lam

// Parses a file's outline: usings, namespaces and type declarations.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

using namespace ast;

// compilation-unit = namespace-member*
CompilationUnit Parser::parseCompilationUnit() {
  CompilationUnit unit;
  std::string namespaceName;
  while (!at(TokenKind::End)) parseNamespaceMember(unit, namespaceName);
  return unit;
}

// namespace-member = using | namespace | type-declaration | statement
void Parser::parseNamespaceMember(CompilationUnit& unit, std::string& namespaceName) {
  Attributes ofAssembly;
  while (at("[") && atAny({"assembly", "module"}, 1) && at(":", 2)) parseAttributeSection(ofAssembly);
  const size_t start = next_;
  const Attributes attributes = parseAttributes();
  if (at(TokenKind::End)) return;
  if (at("}")) fail(here(), "this `}` closes nothing");
  if (atUsingDirective()) {
    unit.usings.push_back(parseUsing());
  } else if (accept("namespace")) {
    parseNamespace(unit, namespaceName);
  } else if (atTypeDeclaration()) {
    unit.types.push_back(parseTypeDeclaration(attributes));
    unit.types.back().namespaceName = namespaceName;
  } else {
    next_ = start; // The attributes are a local function's.
    StmtPtr statement = parseStatement();
    if (!namespaceName.empty())
      reject(statement->where, "CS0116", "a namespace holds only types; statements and members go in a class");
    if (!unit.types.empty())
      reject(statement->where, "CS8803", "top-level statements come before all type declarations");
    unit.statements.push_back(std::move(statement));
  }
}

// namespace = 'namespace' name ('.' name)* (';' | '{' namespace-member* '}' ';'?)
void Parser::parseNamespace(CompilationUnit& unit, std::string& namespaceName) {
  const Level level(*this);
  const size_t outerLength = namespaceName.size();
  do namespaceName += (namespaceName.empty() ? "" : ".") + parseName().text;
  while (accept("."));
  if (accept(";")) return;
  const SourceLoc opened = here();
  expect("{");
  while (!acceptClosingBrace(opened)) parseNamespaceMember(unit, namespaceName);
  accept(";");
  namespaceName.resize(outerLength);
}

bool Parser::atUsingDirective() {
  if (at("global") && at("using", 1)) return true;
  return at("using") && !at("(", 1) && !tokens_.pastDeclaration(next_ + 1);
}

// using = 'global'? 'using' ('static' | name '=')? type ';'
Using Parser::parseUsing() {
  accept("global");
  advance();
  Using directive{accept("static")};
  if (at("=", 1)) {
    directive.alias = parseName();
    advance();
  }
  directive.target = parseType();
  expect(";");
  return directive;
}

bool Parser::atTypeDeclaration() const {
  size_t keyword = next_;
  while (isModifier(keyword) || tokens_.is(keyword, "ref")) ++keyword;
  if (tokens_.is(keyword, "record"))
    return tokens_.isName(keyword + 1) || tokens_.isAny(keyword + 1, {"class", "struct"});
  return tokens_.isAny(keyword, {"class", "struct", "interface", "enum", "delegate"});
}

// type-declaration = modifiers ('delegate' delegate | 'enum' name bases '{' (name ('=' expression)? ',')* '}'
//                              | 'class' name type-parameters parameters? bases constraints class-body)
// bases = (':' type (',' type)*)?
TypeDeclaration Parser::parseTypeDeclaration(Attributes attributes) {
  const Level level(*this);
  TypeDeclaration type{.modifiers = parseModifiers(std::move(attributes))};
  if (at("record")) refuse("records are");
  if (at("ref")) refuse("structs are");
  if (accept("delegate")) {
    parseDelegate(type);
    return type;
  }
  if (accept("enum"))
    type.kind = TypeKind::Enum;
  else if (origin_ == Origin::Library && accept("struct"))
    type.kind = TypeKind::Struct;
  else
    expect("class");
  type.name = parseName();
  type.typeParameters = parseTypeParameters();
  if (at("(")) type.primaryConstructor = parseParameters();
  if (accept(":")) {
    do type.bases.push_back(parseType());
    while (accept(","));
    // The binder refuses a base by name. Arguments for one have no node.
    if (type.kind != TypeKind::Enum && at("(")) fail(type.bases.front()->where, "inheritance is not supported");
  }
  parseConstraints(type.typeParameters);
  if (type.kind == TypeKind::Enum) {
    type.enumerators = parseList("{", "}", [&] {
      parseAttributes();
      return Declarator{parseName(), accept("=") ? parseExpression() : nullptr};
    });
  } else if (!at(";")) {
    parseClassBody(type);
  }
  accept(";");
  return type;
}

// delegate = type name type-parameters parameters constraints ';'
void Parser::parseDelegate(TypeDeclaration& type) {
  if (at("*")) refuse("unsafe code (function pointers) is");
  Function invoke{.modifiers = {.isPublic = true}, .result = parseType()};
  type.kind = TypeKind::Delegate;
  type.name = parseName();
  type.typeParameters = parseTypeParameters();
  invoke.name = {"Invoke", type.name.where};
  invoke.parameters = parseParameters();
  parseConstraints(type.typeParameters);
  expect(";");
  type.members.emplace_back(std::move(invoke));
}

// class-body = '{' (attributes (type-declaration | modifiers member))* '}'
void Parser::parseClassBody(TypeDeclaration& type) {
  const SourceLoc opened = here();
  expect("{");
  while (!acceptClosingBrace(opened)) {
    const Attributes attributes = parseAttributes();
    if (atTypeDeclaration())
      type.nested.push_back(parseTypeDeclaration(attributes));
    else
      type.members.push_back(parseMember(parseModifiers(attributes), type.name));
  }
}

} // namespace funarg::frontend::csharp

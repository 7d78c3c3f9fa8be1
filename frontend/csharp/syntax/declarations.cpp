// Parses type declarations.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

// bases = (':' type ('(' arguments ')')? (',' type)*)?
void parseBases(Cursor& in, TypeDeclaration& type) {
  if (!in.accept(":")) return;
  type.bases.push_back(parseType(in));
  if (in.at("(")) {
    if (!type.primaryConstructor || type.kind != TypeKind::Class)
      reject(in.here(), "CS8861", "only a class with a primary constructor passes arguments to its base here");
    type.baseArguments = parseArguments(in, "(", ")");
  }
  while (in.accept(",")) type.bases.push_back(parseType(in));
}

// delegate = ref-type name type-parameters parameters constraints ';'
void parseDelegate(Cursor& in, TypeDeclaration& type) {
  if (in.at("*")) in.refuse("unsafe code (function pointers) is");
  Function invoke{.modifiers = {.isPublic = true}, .resultRefKind = parseRefOfType(in)};
  invoke.result = parseType(in);
  type.kind = TypeKind::Delegate;
  type.name = in.takeName();
  type.typeParameters = parseTypeParameters(in);
  invoke.name = {"Invoke", type.name.where};
  invoke.parameters = parseParameters(in);
  parseConstraints(in, type.typeParameters);
  in.expect(";");
  type.members.emplace_back(std::move(invoke));
}

// class-body = '{' (attributes (type-declaration | modifiers member))* '}'
void parseClassBody(Cursor& in, TypeDeclaration& type) {
  const SourceLoc opened = in.here();
  in.expect("{");
  while (!in.acceptClosingBrace(opened))
    in.recovering([&] {
      const Attributes attributes = parseAttributes(in);
      if (atTypeDeclaration(in))
        type.nested.push_back(parseTypeDeclaration(in, attributes));
      else
        type.members.push_back(parseMember(in, parseModifiers(in, attributes), type));
    });
}

} // namespace

bool atTypeDeclaration(Cursor& in) {
  size_t keyword = in.next();
  while (in.isModifier(keyword)) ++keyword;
  if (in.is(keyword, "record")) return in.isName(keyword + 1) || in.isAny(keyword + 1, {"class", "struct"});
  return in.isAny(keyword, {"class", "struct", "interface", "enum", "delegate"});
}

// type-declaration = modifiers ('delegate' delegate | 'enum' name bases '{' (name ('=' expression)? ',')* '}'
//                              | kind name type-parameters parameters? bases constraints (class-body | ';'))
// kind = 'record'? ('class' | 'struct') | 'record' | 'interface'
TypeDeclaration parseTypeDeclaration(Cursor& in, Attributes attributes) {
  const Cursor::Level level(in);
  TypeDeclaration type{.modifiers = parseModifiers(in, std::move(attributes))};
  if (in.accept("delegate")) {
    parseDelegate(in, type);
    return type;
  }
  type.isRecord = in.accept("record");
  if (in.accept("enum"))
    type.kind = TypeKind::Enum;
  else if (in.accept("struct"))
    type.kind = TypeKind::Struct;
  else if (in.accept("interface"))
    type.kind = TypeKind::Interface;
  else
    in.accept("class");
  type.name = in.takeName();
  type.typeParameters = parseTypeParameters(in);
  if (in.at("(") && (type.kind == TypeKind::Class || type.kind == TypeKind::Struct))
    type.primaryConstructor = parseParameters(in);
  parseBases(in, type);
  parseConstraints(in, type.typeParameters);
  if (type.kind == TypeKind::Enum) {
    type.enumerators = parseList(in, "{", "}", [&] {
      parseAttributes(in);
      return Declarator{in.takeName(), in.accept("=") ? parseExpression(in) : nullptr};
    });
  } else if (!in.at(";")) {
    parseClassBody(in, type);
  }
  in.accept(";");
  return type;
}

} // namespace funarg::frontend::csharp::grammar

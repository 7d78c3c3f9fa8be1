// Parses a file's outline: its usings, namespaces and top-level statements.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

bool atUsingDirective(Cursor& in) {
  if (in.at("global") && in.at("using", 1)) return true;
  return in.at("using") && !in.at("(", 1) && !in.pastDeclaration(in.next() + 1);
}

// using = 'using' ('static' | name '=')? type ';'
Using parseUsing(Cursor& in) {
  in.expect("using");
  Using directive{in.accept("static")};
  if (in.at("=", 1)) {
    directive.alias = in.takeName();
    in.advance();
  }
  directive.target = parseType(in);
  in.expect(";");
  return directive;
}

/// Adds one file to a unit, which may hold others already.
class FileParser {
public:
  FileParser(Cursor& in, bool acceptsLooseMembers, CompilationUnit& unit)
      : in_(in), acceptsLooseMembers_(acceptsLooseMembers), unit_(unit), firstType_(unit.types.size()) {}

  // file = usings namespace-member*
  void parse(uint32_t firstLine) {
    hasStatementsElsewhere_ = !unit_.statements.empty();
    const size_t body = openBody("", {firstLine, 1});
    while (!in_.at(TokenKind::End)) in_.recovering([&] { parseMember(""); });
    if (!looseMembers_.members.empty()) unit_.types.push_back(std::move(looseMembers_));
    unit_.bodies[body].end = in_.here();
  }

private:
  // usings = ('global'? using)*
  size_t openBody(const std::string& name, SourceLoc begin) {
    for (; in_.at("extern") && in_.at("alias", 1); in_.skip(4)) in_.tolerate("`extern alias` is");
    NamespaceBody& body = unit_.bodies.emplace_back(NamespaceBody{name, begin});
    while (atUsingDirective(in_)) {
      if (in_.at("global") && !name.empty())
        in_.errors.push_back(makeError(in_.here(), "CS8914", "a `global using` goes outside namespaces"));
      std::vector<Using>& usings = in_.accept("global") ? unit_.globalUsings : body.usings;
      usings.push_back(parseUsing(in_));
    }

    return unit_.bodies.size() - 1;
  }

  // namespace-member = assembly-attributes | namespace | type-declaration | statement
  void parseMember(const std::string& namespaceName) {
    if (in_.at("[") && in_.atAny({"assembly", "module"}, 1) && in_.at(":", 2)) {
      Attributes ofAssembly;
      return parseAttributeSection(in_, ofAssembly);
    }
    const size_t start = in_.next();
    const Attributes attributes = parseAttributes(in_);
    if (in_.at("}")) fail(in_.here(), "this `}` closes nothing");
    if (atUsingDirective(in_))
      reject(in_.here(), "CS1529", "a `using` directive comes before all else in its namespace");
    if (in_.at("namespace")) return parseNamespace(namespaceName);
    if (atTypeDeclaration(in_)) {
      unit_.types.push_back(parseTypeDeclaration(in_, attributes));
      unit_.types.back().namespaceName = namespaceName;
    } else if (acceptsLooseMembers_ &&
               in_.atAny({"public", "private", "protected", "internal", "override", "virtual"})) {
      if (!looseMembers_.name.where) looseMembers_.name = {"Pasted", in_.here()};
      looseMembers_.members.push_back(grammar::parseMember(in_, parseModifiers(in_, attributes), looseMembers_));
    } else {
      in_.moveTo(start); // The attributes are a local function's.
      const Cursor::FunctionScope topLevel(in_, /*isAsync=*/true);
      addStatement(parseStatement(in_), namespaceName);
      unit_.awaits |= in_.function().awaits;
      if (in_.function().yields)
        reject(unit_.statements.back()->where, "CS1624", "top-level statements cannot `yield`");
    }
  }

  void addStatement(StmtPtr statement, const std::string& namespaceName) {
    if (!namespaceName.empty())
      reject(statement->where, "CS0116", "a namespace holds only types; statements and members go in a class");
    if (unit_.types.size() > firstType_)
      reject(statement->where, "CS8803", "top-level statements come before all type declarations");
    if (hasStatementsElsewhere_)
      reject(statement->where, "CS8802", "only one file of a program may have top-level statements");
    unit_.statements.push_back(std::move(statement));
  }

  // namespace = 'namespace' name ('.' name)* (';' usings namespace-member* | '{' usings namespace-member* '}' ';'?)
  void parseNamespace(const std::string& outer) {
    const Cursor::Level level(in_);
    const SourceLoc where = in_.advance().where;
    std::string name = outer;
    do name += (name.empty() ? "" : ".") + in_.takeName().text;
    while (in_.accept("."));
    const SourceLoc begin = in_.here();
    const bool isFileScoped = in_.accept(";");
    if (isFileScoped && !outer.empty())
      reject(where, "CS8955", "a namespace that ends in `;` cannot be inside another");
    if (!isFileScoped) in_.expect("{");
    const size_t body = openBody(name, begin);
    while (isFileScoped ? !in_.at(TokenKind::End) : !in_.acceptClosingBrace(begin))
      in_.recovering([&] { parseMember(name); });
    unit_.bodies[body].end = isFileScoped ? in_.here() : in_[in_.next() - 1].where;
    in_.accept(";");
  }

  Cursor& in_;
  bool acceptsLooseMembers_;
  TypeDeclaration looseMembers_{.modifiers = {.isPartial = true}}; ///< Members that were pasted without their class.
  CompilationUnit& unit_;
  size_t firstType_;
  bool hasStatementsElsewhere_ = false;
};

} // namespace

void parseFile(Cursor& in, uint32_t firstLine, bool acceptsLooseMembers, CompilationUnit& unit) {
  FileParser(in, acceptsLooseMembers, unit).parse(firstLine);
}

} // namespace funarg::frontend::csharp::grammar

#include "frontend/csharp/syntax/parser.h"

#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace funarg::frontend::csharp {
namespace {

/// Adds the files of a program to one unit.
class UnitBuilder {
public:
  UnitBuilder(Origin origin, const Settings& settings) : origin_(origin), settings_(settings) {}

  void add(llvm::StringRef text, uint32_t firstLine) {
    LexedFile file = tokenize(text, firstLine, settings_);
    if (!renumbering_) renumbering_ = file.renumbering;
    asksForLines_ |= llvm::any_of(file.tokens, [](const Token& token) {
      return token.spelling == "CallerLineNumber" || token.spelling == "CallerLineNumberAttribute";
    });
    Cursor in(std::move(file.tokens), origin_, settings_.languageVersion);
    const size_t body = unit_.bodies.size();
    try {
      grammar::parseFile(in, firstLine, settings_.isLenient, unit_);
    } catch (const CompileError& error) {
      in.errors.push_back(error);
      in.skipped.push_back(error.where);
    }
    llvm::append_range(unit_.errors, in.errors);
    llvm::append_range(unit_.skipped, in.skipped);
    for (ast::NamespaceBody& unclosed : llvm::drop_begin(unit_.bodies, body))
      if (!unclosed.end) unclosed.end = in[SIZE_MAX].where;
    unit_.bodies[body].symbols = std::move(file.symbols);
  }

  ast::CompilationUnit finish() {
    if (renumbering_ && asksForLines_) unsupported(*renumbering_, "`#line` in a program with `CallerLineNumber` is");
    return std::move(unit_);
  }

private:
  Origin origin_;
  const Settings& settings_;
  ast::CompilationUnit unit_;
  std::optional<SourceLoc> renumbering_;
  bool asksForLines_ = false;
};

/// The names by which code could reach a `file` type, each with the place of that type.
llvm::StringMap<SourceLoc> findFileLocalNames(const ast::CompilationUnit& unit) {
  llvm::StringMap<SourceLoc> names;
  for (const ast::TypeDeclaration& type : unit.types) {
    if (!type.modifiers.isFileLocal) continue;
    names.try_emplace(type.name.text, type.name.where);
    for (const ast::Member& member : type.members)
      if (const auto* method = std::get_if<ast::Function>(&member);
          method && !method->parameters.empty() && method->parameters.front().isThis)
        names.try_emplace(method->name.text, type.name.where);
  }
  return names;
}

/// The binder sees every type from every file. For a `file` type that is right only if no other file uses its name.
void refuseSharedFileLocalNames(const ast::CompilationUnit& unit, const ir::Sources& sources,
                                const Settings& settings) {
  const llvm::StringMap<SourceLoc> names = findFileLocalNames(unit);
  if (names.empty()) return;
  for (const auto [file, firstLine] : llvm::zip(sources.files(), sources.firstLines())) {
    const std::vector<Token> tokens = tokenize(file.text, firstLine, settings).tokens;
    for (const Token& token : tokens) {
      const auto found = names.find(llvm::StringRef(token.spelling).ltrim('@'));
      if (found != names.end() && (found->second.line < firstLine || found->second > tokens.back().where))
        unsupported(token.where, quote(found->first().str()) + " is also a name in the `file` type on " +
                                     sources.describeLine(found->second) + "; using it in two files is");
    }
  }
}

llvm::Expected<ast::CompilationUnit> withoutErrors(llvm::Expected<ast::CompilationUnit> unit) {
  if (unit && !unit->errors.empty()) return diagnosticsOf(unit->errors);
  return unit;
}

} // namespace

llvm::Expected<ast::CompilationUnit> parse(const ir::Sources& sources, const Settings& settings) {
  auto parsed = catchErrors([&] {
    UnitBuilder builder(Origin::User, settings);
    for (const auto [file, firstLine] : llvm::zip(sources.files(), sources.firstLines()))
      builder.add(file.text, firstLine);
    ast::CompilationUnit unit = builder.finish();
    if (!settings.isLenient) refuseSharedFileLocalNames(unit, sources, settings);
    return unit;
  });
  return settings.isLenient ? std::move(parsed) : withoutErrors(std::move(parsed));
}

llvm::Expected<ast::CompilationUnit> parse(llvm::StringRef text, Origin origin, uint32_t firstLine) {
  return withoutErrors(catchErrors([&] {
    const Settings settings;
    UnitBuilder builder(origin, settings);
    builder.add(text, firstLine);
    return builder.finish();
  }));
}

} // namespace funarg::frontend::csharp

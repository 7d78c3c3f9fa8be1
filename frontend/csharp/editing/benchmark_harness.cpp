#include "frontend/benchmarks.h"
#include "frontend/csharp/editing/benchmark_cases.h"
#include "frontend/csharp/editing/harness_text.h"
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend {
namespace csharp {
namespace {

/// Takes out of a program what only BenchmarkDotNet could compile, and its own entry point.
class Stripper {
public:
  Stripper(const ir::Sources& sources, ProgramTokens& tokens) : sources_(sources), tokens_(tokens) {
    for (const ir::SourceFile& file : sources.files()) texts_.push_back(file.text);
  }

  void strip(const ast::CompilationUnit& unit, llvm::ArrayRef<BenchmarkClass> classes) {
    for (const ast::Using& directive : unit.globalUsings) stripUsing(directive);
    for (const ast::NamespaceBody& body : unit.bodies)
      for (const ast::Using& directive : body.usings) stripUsing(directive);
    if (!unit.statements.empty()) stripStatements(unit.statements.front()->where, unit.statements.back()->where);
    for (const ast::TypeDeclaration& type : unit.types) stripType(type, classes);
  }

  /// Adds members just before the brace that closes a class.
  void addMembers(const ast::TypeDeclaration& type, std::string members) {
    SourceTokens& in = tokens_.fileOf(type.name.where);
    const size_t last = in.declarationNamedBy(in.indexAt(type.name.where)).end - 1;
    const bool hasBody = in.is(last, "}");
    additions_[{sources_.fileOf(type.name.where), offsetOf(in[last])}] =
        hasBody ? std::move(members) : "{ " + members + "}";
  }

  ir::Sources finish() {
    for (const auto& [place, members] : llvm::reverse(additions_)) texts_[place.first].insert(place.second, members);
    ir::Sources stripped(sources_.name());
    for (const auto [file, text] : llvm::zip_equal(sources_.files(), texts_)) stripped.add({file.name, text});
    return stripped;
  }

private:
  size_t offsetOf(const Token& token) const {
    return token.source.data() - sources_.files()[sources_.fileOf(token.where)].text.data();
  }

  /// Token by token, since directives may lie between them.
  void blank(const SourceTokens& in, TokenRange range) {
    for (size_t at = range.first; at < range.end; ++at) {
      if (in[at].source.empty()) continue;
      char* start = &texts_[sources_.fileOf(in[at].where)][offsetOf(in[at])];
      std::replace_if(start, start + in[at].source.size(), [](char byte) { return !isLineBreak(byte); }, ' ');
    }
  }

  void stripUsing(const ast::Using& directive) {
    SourceTokens& in = tokens_.fileOf(directive.target->where);
    const size_t target = in.indexAt(directive.target->where);
    if (in.isAny(target, {"BenchmarkDotNet", "Perfolizer"}) && !in.is(target + 2, "Engines"))
      blank(in, in.declarationNamedBy(target));
  }

  void stripStatements(SourceLoc first, SourceLoc last) {
    SourceTokens& in = tokens_.fileOf(first);
    const Cursor::FunctionScope topLevel(in, /*isAsync=*/true);
    in.moveTo(in.indexAt(last));
    grammar::parseStatement(in);
    blank(in, {in.indexAt(first), in.next()});
  }

  void stripAttributes(SourceLoc name, llvm::function_ref<bool(const WrittenAttribute&)> goes) {
    SourceTokens& in = tokens_.fileOf(name);
    std::map<size_t, bool> sectionStays;
    for (const WrittenAttribute& attribute : attributesOf(in, name)) {
      sectionStays[*in.openerAround(attribute.range.first)] |= !goes(attribute);
      if (goes(attribute)) blank(in, {attribute.range.first, attribute.range.end + in.is(attribute.range.end, ",")});
    }
    for (const auto& [section, stays] : sectionStays)
      if (!stays) blank(in, {section, in.pastBrackets(section)});
  }

  void stripDeclaration(SourceLoc name) {
    SourceTokens& in = tokens_.fileOf(name);
    blank(in, in.declarationNamedBy(in.indexAt(name)));
  }

  static bool configuresBenchmarks(const ast::TypePtr& base) {
    const auto* named = std::get_if<ast::NamedType>(&base->node);
    return named &&
           llvm::is_contained({"ManualConfig", "DebugInProcessConfig", "IConfigSource"}, llvm::StringRef(named->name));
  }

  void stripType(const ast::TypeDeclaration& type, llvm::ArrayRef<BenchmarkClass> classes) {
    if (llvm::any_of(type.bases, configuresBenchmarks)) return stripDeclaration(type.name.where);
    // Those of such a class choose jobs, columns and exporters.
    if (llvm::any_of(classes, [&](const BenchmarkClass& each) { return each.syntax->name.text == type.name.text; }))
      stripAttributes(type.name.where, [](const WrittenAttribute&) { return true; });
    for (const ast::Member& member : type.members) {
      const auto* method = std::get_if<ast::Function>(&member);
      const auto* fields = std::get_if<ast::Variables>(&member);
      const ast::Name& name = method   ? method->name
                              : fields ? fields->declarators.front().name
                                       : std::get<ast::Property>(member).name;
      if (method && method->modifiers.isStatic && name.text == "Main")
        stripDeclaration(name.where);
      else
        stripAttributes(name.where, isBenchmarkAttribute);
    }
    for (const ast::TypeDeclaration& nested : type.nested) stripType(nested, classes);
  }

  const ir::Sources& sources_;
  ProgramTokens& tokens_;
  std::vector<std::string> texts_;
  std::map<std::pair<size_t, size_t>, std::string> additions_; ///< By file and offset.
};

ir::Sources withHarness(const ir::Sources& sources, const Settings& settings, const ast::CompilationUnit& unit) {
  ProgramTokens tokens(sources, settings);
  const std::vector<BenchmarkClass> classes = findBenchmarkClasses(unit, tokens);
  Stripper stripper(sources, tokens);
  stripper.strip(unit, classes);
  std::string calls;
  for (const BenchmarkClass& each : classes) {
    if (each.syntax->modifiers.isAbstract) continue;
    stripper.addMembers(*each.syntax, writeCases(each));
    calls += "global::" + each.path + "." + caseAdderName + "(cases); ";
  }
  if (calls.empty()) fail({}, "there is no class with a `[Benchmark]` method here");
  ir::Sources program = stripper.finish();
  program.add({"<harness>", harnessText + ("namespace FunargHarness { static partial class Harness { static void "
                                           "AddCases(System.Collections.Generic.List<Case> cases) { " +
                                           calls + "} } }\n")});
  return program;
}

} // namespace
} // namespace csharp

llvm::Expected<ir::Sources> addBenchmarkHarness(const ir::Sources& sources, const csharp::Settings& settings) {
  auto unit = csharp::parse(sources, settings);
  if (!unit) return unit.takeError();
  return catchErrors([&] { return csharp::withHarness(sources, settings, *unit); });
}

} // namespace funarg::frontend

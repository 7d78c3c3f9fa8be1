#include "frontend/lowered_csharp.h"

#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/listing/member_listing.h"
#include "frontend/csharp/outline/outline.h"

namespace funarg::frontend {
namespace csharp {
namespace {

/// Puts what a type has gained at the end of its first part.
void addGenerated(Listing& listing, const TypeSymbol& type, const std::string& members, std::string& rest) {
  SourceTokens& in = listing.tokens.fileOf(type.where);
  const size_t name = in.indexAt(type.where);
  const TokenRange range = in.declarationNamedBy(name);
  // The class of top-level statements or of pasted members is not written anywhere.
  if (type.parts.empty() || !in.is(name, type.name) || !in.is(range.end - 1, "}")) {
    rest += "\npartial class " + type.name + "\n{" + reindent("\n" + members, "", indentStep) + "\n}\n";
    return;
  }
  const std::string outer = llvm::StringRef(in.gapBefore(range.first)).ltrim("\r\n").str();
  const std::string added = reindent("\n\n" + members, "", outer + indentStep);
  const bool closesOnItsOwnLine = in.gapBefore(range.end - 1) != " ";
  listing.edits.push_back(in.insertBefore(range.end - 1, added.substr(closesOnItsOwnLine ? 1 : 0) + "\n" + outer));
}

std::string join(const ir::Sources& edited) {
  std::string text;
  for (const ir::SourceFile& file : edited.files()) {
    if (edited.needsFileNames()) text += (text.empty() ? "// ==== " : "\n// ==== ") + file.name + " ====\n";
    for (const std::string& line : file.lines()) text += llvm::StringRef(line).rtrim(" \t").str() + "\n";
  }
  return text;
}

std::string print(const ir::Sources& sources, const Settings& settings, const ast::CompilationUnit& unit,
                  llvm::function_ref<ClosureLayout(const ir::Module&)> plan) {
  Program program(unit);
  bindUserCode(program);
  Origins origins;
  const ClosureLayout layout = plan(outlineProgram(program, origins).module);
  StaticLocals staticLocals;
  for (const Function* function : program.staticLocalFunctions) staticLocals.emplace(function->parent, function);

  Listing listing{ProgramTokens(sources, settings)};
  llvm::SetVector<TypeSymbol*> types(program.userTypes().begin(), program.userTypes().end());
  if (program.topLevel) types.insert(program.topLevel->owner);
  std::string rest;
  for (TypeSymbol* type : types) {
    for (const auto& [member, ordinal] : numberMembers(program, *type)) {
      if (!member->scope || member->isSynthesized) continue;
      const Inventory inventory = takeInventory(*member, staticLocals);
      listMember(
          listing, *member, inventory, ClosureNames(*member, ordinal, inventory, origins, layout),
          [&](const Expr& group) { return layout.cached.contains(origins.idOf(&group)); }, unit);
    }
    if (const std::string members = listing.generated[type].print(); !members.empty())
      addGenerated(listing, *type, members, rest);
  }
  return llvm::StringRef(join(ir::applyEdits(sources, listing.edits)) + join(ir::SourceFile{.text = rest}))
      .ltrim('\n')
      .str();
}

} // namespace
} // namespace csharp

llvm::Expected<std::string> printLoweredCSharp(const ir::Sources& sources, csharp::Settings settings,
                                               llvm::function_ref<ClosureLayout(const ir::Module&)> plan) {
  settings.isLenient = true;
  auto unit = csharp::parse(sources, settings);
  if (!unit) return unit.takeError();
  if (!unit->skipped.empty()) return csharp::diagnosticsOf(unit->errors);
  return catchErrors([&] { return csharp::print(sources, settings, *unit, plan); });
}

} // namespace funarg::frontend

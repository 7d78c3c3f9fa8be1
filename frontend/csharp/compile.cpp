// The C# front end's pipeline: parse, declare, bind, and then instantiate and lower.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/lowering/lowering.h"
#include "frontend/csharp/model/tasks.h"
#include "frontend/csharp/outline/outline.h"
#include "frontend/csharp/syntax/parser.h"
#include "frontend/frontend.h"
#include "ir/source.h"

namespace funarg::frontend {
namespace csharp {
namespace {

bool isEntryPoint(Program& program, const Function& method) {
  const bool takesArguments =
      method.parameters.size() == 1 && method.parameters.front().type == program.types.array(program.stringType);
  const Type* result = isLibraryType(method.result, "Task") ? awaitedResultOf(method.result) : method.result;
  return method.isStatic && method.typeParameters.empty() && method.owner->typeParameters.empty() &&
         (result == program.voidType || result == program.intType) && (method.parameters.empty() || takesArguments);
}

Function* findEntryPoint(Program& program) {
  if (program.topLevel) return program.topLevel;
  std::vector<Function*> entries;
  for (const TypeSymbol* symbol : program.userTypes())
    if (const MemberGroup* members = program.findMembers(symbol->self, "Main"))
      llvm::copy_if(members->methods, std::back_inserter(entries),
                    [&](const Function* method) { return isEntryPoint(program, *method); });
  // One that gives a task counts only if there is no other.
  const auto givesTask = [](const Function* method) { return isTaskLike(method->result); };
  if (!llvm::all_of(entries, givesTask)) llvm::erase_if(entries, givesTask);
  if (entries.size() > 1) reject(entries[1]->where, "CS0017", "the program has more than one 'Main'");
  if (!entries.empty() && entries.front()->isAsync && !givesTask(entries.front()))
    reject(entries.front()->where, "CS4009", "an async `Main` must give a task");
  return entries.empty() ? nullptr : entries.front();
}

llvm::Expected<ir::Module> compile(const ast::CompilationUnit& unit) {
  Program program(unit);
  bindUserCode(program);
  ir::Module module;
  program.attempt([&] {
    Function* entry = findEntryPoint(program);
    if (entry && program.errors.empty()) module = lowerProgram(program, *entry);
  });
  if (!program.errors.empty()) return diagnosticsOf(program.errors);
  module.defaultLayout = ir::Layout::Clr;
  module.promisesTailCalls = false;
  return module;
}

Survey survey(const ast::CompilationUnit& unit) {
  Program program(unit);
  bindUserCode(program);
  Origins origins;
  Survey found{.outline = outlineProgram(program, origins), .unread = unit.skipped};
  putInOrder(program.errors);
  // The other parts of a partial type can mend nearly any error.
  const bool mayLackParts =
      llvm::any_of(unit.types, [](const ast::TypeDeclaration& type) { return type.modifiers.isPartial; });
  for (const CompileError& error : program.errors)
    found.problems.push_back({error.isUnsupported               ? Problem::Kind::Unsupported
                              : error.isMissing || mayLackParts ? Problem::Kind::Missing
                                                                : Problem::Kind::Invalid,
                              error.where, error.text});
  return found;
}

} // namespace
} // namespace csharp

llvm::Expected<ir::Module> compileCSharp(const ir::Sources& sources, const csharp::Settings& settings) {
  auto unit = csharp::parse(sources, settings);
  if (!unit) return unit.takeError();
  auto module = catchErrors([&] { return std::optional(csharp::compile(*unit)); });
  return module ? std::move(**module) : module.takeError();
}

llvm::Expected<Survey> surveyCSharp(const ir::Sources& sources, csharp::Settings settings) {
  settings.isLenient = true;
  auto unit = csharp::parse(sources, settings);
  if (!unit) return unit.takeError();
  return catchErrors([&] { return csharp::survey(*unit); });
}

} // namespace funarg::frontend

// The C# front end's pipeline: parse, declare, bind, and then instantiate and lower.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/lowering/lowering.h"
#include "frontend/csharp/model/tasks.h"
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
  return entries.empty() ? nullptr : entries.front();
}

ir::Module compile(const ast::CompilationUnit& unit) {
  Program program(unit);
  bindUserCode(program);
  Function* entry = findEntryPoint(program);

  ir::Module module = entry ? lowerProgram(program, *entry) : ir::Module{};
  module.defaultLayout = ir::Layout::Clr;
  module.promisesTailCalls = false;
  return module;
}

} // namespace
} // namespace csharp

llvm::Expected<ir::Module> compileCSharp(const ir::Sources& sources, const csharp::Settings& settings) {
  auto unit = csharp::parse(sources, settings);
  if (!unit) return unit.takeError();
  return catchErrors([&] { return csharp::compile(*unit); });
}

} // namespace funarg::frontend

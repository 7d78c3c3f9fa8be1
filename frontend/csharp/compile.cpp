// The C# front end's pipeline: parse, declare, bind, and then instantiate and lower.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/lowering/lowering.h"
#include "frontend/csharp/syntax/parser.h"
#include "frontend/frontend.h"
#include "ir/source.h"

namespace funarg::frontend {
namespace csharp {
namespace {

bool isEntryPoint(Program& program, const Function& method) {
  const bool takesArguments =
      method.parameters.size() == 1 && method.parameters.front().type == program.types.array(program.stringType);
  return method.isStatic && method.typeParameters.empty() && method.owner->typeParameters.empty() &&
         (method.result == program.voidType || method.result == program.intType) &&
         (method.parameters.empty() || takesArguments);
}

Function* findEntryPoint(Program& program) {
  if (program.topLevel) return program.topLevel;
  Function* entry = nullptr;
  for (const TypeSymbol* symbol : program.userTypes()) {
    const MemberGroup* members = program.findMembers(symbol->self, "Main");
    if (!members) continue;
    for (Function* method : members->methods)
      if (isEntryPoint(program, *method) && std::exchange(entry, method))
        reject(method->where, "CS0017", "the program has more than one 'Main'");
  }
  return entry;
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

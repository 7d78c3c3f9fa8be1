// Writes a module: its header, the types and globals that its functions need, and those functions.
#include "ir/printer.h"
#include "ir/printer/function_printer.h"
#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::ir {
namespace {

/// What the entry can reach, or everything if there is none, in the order of the source.
std::vector<FuncId> functionsToPrint(const Module& module) {
  std::vector<FuncId> functions = module.entry ? std::vector{module.entry} : module.functions.ids();
  std::vector<bool> isListed(module.functions.size(), !module.entry);
  if (module.entry) isListed[module.entry.index] = true;
  for (size_t next = 0; next < functions.size(); ++next)
    walk(module.functions[functions[next]].body, [&](const Stmt& stmt) {
      const FuncId* id = functionOf(stmt.op);
      if (!id || isListed[id->index]) return;
      isListed[id->index] = true;
      functions.push_back(*id);
    });
  const auto order = [&](FuncId id) { return std::tuple(!module.functions[id].where, module.functions[id].where, id); };
  llvm::sort(functions, [&](FuncId a, FuncId b) { return order(a) < order(b); });
  return functions;
}

} // namespace

std::string print(const Module& module) {
  const std::vector<FuncId> functions = functionsToPrint(module);
  printer::ModuleNames names(module, functions);
  std::string code;
  for (const FuncId id : functions) {
    code += '\n';
    printer::FunctionPrinter(module, id, names, code).print();
  }

  std::string text = "@format " + std::to_string(spelling::formatVersion) + ";\n";
  if (module.defaultLayout == Layout::Clr) text += "@layout clr;\n";
  if (!module.promisesTailCalls) text += "@tail_calls optional;\n";
  if (const std::string declarations = names.spellDeclarations(); !declarations.empty()) text += '\n' + declarations;
  return text + code;
}

} // namespace funarg::ir

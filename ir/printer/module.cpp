// Writes a module: its header, the types, globals and classes that its functions need, and those functions.
#include "ir/printer.h"
#include "ir/printer/function_printer.h"
#include "ir/reachability.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::ir {
namespace {

std::vector<FuncId> inOrderOfSource(const Module& module, const std::set<FuncId>& reached) {
  std::vector<FuncId> functions(reached.begin(), reached.end());
  const auto order = [&](FuncId id) { return std::tuple(!module.functions[id].where, module.functions[id].where, id); };
  llvm::sort(functions, [&](FuncId a, FuncId b) { return order(a) < order(b); });
  return functions;
}

} // namespace

std::string print(const Module& module) {
  const Reachable reachable = findReachable(module);
  const std::vector<FuncId> functions = inOrderOfSource(module, reachable.functions);
  printer::ModuleNames names(module, reachable, functions);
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

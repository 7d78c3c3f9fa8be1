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

std::string headerOf(const Module& module) {
  std::string text = "@format " + std::to_string(spelling::formatVersion) + ";\n";
  if (module.defaultLayout == Layout::Clr) text += "@layout clr;\n";
  if (!module.promisesTailCalls) text += "@tail_calls optional;\n";
  if (module.types.functionsAreFat) text += "@functions fat;\n";
  if (module.isCounted) text += "@memory counted;\n";
  return text;
}

} // namespace

std::string print(const Module& module, Detail detail) {
  const Reachable reachable = findReachable(module);
  const std::vector<FuncId> functions = inOrderOfSource(module, reachable.functions);
  printer::ModuleNames names(module, reachable, functions);
  std::string code;
  for (const FuncId id : functions) {
    code += '\n';
    printer::FunctionPrinter(module, id, names, detail, code).print();
  }

  if (const std::string declarations = names.spellDeclarations(); !declarations.empty())
    code.insert(0, '\n' + declarations);
  return detail == Detail::Plain ? code.erase(0, 1) : headerOf(module) + code;
}

} // namespace funarg::ir

#include "tests/strategies/lowered.h"

#include "strategies/runner.h"
#include "strategies/wording.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::test {

Lowered::Lowered(llvm::StringRef source, llvm::StringRef passes, std::string fileName)
    : module(compile(source, std::move(fileName))) {
  const Observation expected = interpret(module);
  onLargeStack([&] {
    for (const strategies::Remark& remark : remarksOf(unwrap(strategies::runPipeline(pipeline(passes), module))))
      remarks.push_back(std::to_string(remark.where.line) + ": " + remark.text);
  });
  run = interpret(module);
  EXPECT_EQ(run.output, expected.output);
  EXPECT_EQ(run.failure(), expected.failure());
}

std::vector<std::string> Lowered::records(ir::ObjectKind kind) const {
  std::vector<std::string> shapes;
  for (const ir::TypeId type : module.types.ids()) {
    const auto* record = module.types.as<ir::RecordType>(type);
    if (!record || record->kind != kind) continue;
    const auto names = llvm::map_range(record->fields, [](const ir::Field& field) { return field.name; });
    shapes.push_back("(" + llvm::join(names, ", ") + ")");
  }
  return shapes;
}

const ir::Function& Lowered::function(llvm::StringRef name) const {
  const auto found = llvm::find_if(module.functions, [&](const ir::Function& each) { return each.name == name; });
  if (found == module.functions.end()) throw std::runtime_error("there is no function " + name.str());
  return *found;
}

std::string Lowered::parameters(llvm::StringRef name) const {
  const auto nameOf = [&](ir::VarId param) { return module.variables[param].name; };
  return "(" + llvm::join(llvm::map_range(function(name).body.params, nameOf), ", ") + ")";
}

void expectEverywhere(llvm::StringRef source, llvm::StringRef output) {
  std::vector<std::string> lists = strategyNames();
  llvm::append_range(lists,
                     std::array{"flat,simplify", "flat,guard,stack-data", "roslyn,specialize,simplify,stack-data",
                                "lift:force,display,cache,defunc,simplify",
                                "flat,specialize:budget=0:budget-per-statement=0,defunc-some:max-methods=0"});
  for (const std::string& passes : lists) {
    SCOPED_TRACE(passes);
    const Lowered lowered(source, passes);
    EXPECT_EQ(lowered.run.output, output);
    EXPECT_EQ(interpret(roundTrip(lowered.module)).output, output);
  }
}

std::ostream& operator<<(std::ostream& out, const Lowered& lowered) {
  return out << dump(lowered.module) << llvm::join(lowered.remarks, "\n");
}

} // namespace funarg::test

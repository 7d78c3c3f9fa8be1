// A library tests its arguments for every class that it has a fast path for, and so mentions far more code than one
// program runs. For a program that uses LINQ, that is about half of it.
#include "strategies/dispatch/pruning.h"

#include "ir/editing.h"
#include "strategies/dispatch/exploration.h"

namespace funarg::strategies {
namespace {

using namespace ir;

/// Supplies the program itself, with no copies.
class InPlace final : public Unfolding {
public:
  explicit InPlace(Module& module) : module_(module), classes_(module.classes) {}

  FuncId begin() override {
    for (Class& each : module_.classes) each.methods.clear();
    return module_.entry;
  }
  void redirect(Stmt&, FuncId) override {}
  FuncId methodOf(ClassId owner, SelectorId selector) override {
    const std::map<SelectorId, FuncId>& methods = classes_[owner].methods;
    return methods.contains(selector) ? module_.classes[owner].methods[selector] = methods.at(selector) : FuncId{};
  }
  ClassId originalOf(ClassId copy) const override { return copy; }

private:
  Module& module_;
  const Table<ClassId, Class> classes_;
};

} // namespace

void emptyDeadFunctions(Module& module) {
  if (!module.entry || module.classes.size() == 0) return;
  InPlace program(module);
  const ReachedBlocks reached = explore(module, program);
  for (Function& function : module.functions)
    if (!reached.contains(&function.body)) emptyBody(function);
}

} // namespace funarg::strategies

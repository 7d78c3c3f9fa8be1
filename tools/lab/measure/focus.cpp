#include "tools/lab/measure/focus.h"

#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "tools/lab/measure/counting.h"

namespace funarg::lab {
namespace {

using Origins = std::set<ir::OriginId>;

/// Calls `visit` on each function that has a name in the source, local ones too.
void forEachNamedFunction(
    ir::Module& module,
    llvm::function_ref<void(ir::Origin, const std::string& name, const ir::Block& body, bool& isNeverInlined)> visit) {
  for (ir::Function& function : module.functions) {
    visit(function.where, function.name, function.body, function.isNeverInlined);
    ir::walk(function.body, [&](ir::Stmt& stmt) {
      if (auto* lambda = stmt.as<ir::Lambda>(); lambda && lambda->syntax == ir::LambdaSyntax::LocalFunction)
        visit(stmt.where, module.variables[stmt.result].name, lambda->body, lambda->isNeverInlined);
    });
  }
}

/// The functions at which counting starts or stops.
struct Borders {
  Origins named, classInitializers;
  std::map<ir::OriginId, bool> suspenders; ///< With whether each is an iterator.
};

/// Also keeps them from being inlined, which would lose them.
Borders fixBorders(Program& program, const std::string& wanted) {
  Borders borders;
  const auto& declared = program.module.csharp.functions;
  forEachNamedFunction(
      program.module, [&](ir::Origin where, const std::string& name, const ir::Block& body, bool& isNeverInlined) {
        const auto found = declared.find(where.id);
        if (found == declared.end() && program.language == Language::CSharp) return;
        const ir::DeclaredFunction function = found == declared.end() ? ir::DeclaredFunction{name} : found->second;
        if (function.initializesClass)
          borders.classInitializers.insert(where.id);
        else if (("." + function.path).ends_with("." + wanted))
          borders.named.insert(where.id);
        else if (!ir::suspendsOf(body).empty())
          borders.suspenders[where.id] = function.isIterator;
        else
          return;
        isNeverInlined = true;
      });
  return borders;
}

/// The objects that are made just to be put in a global that a pass added, which is how passes cache.
std::set<ir::VarId> findMadeOnce(const ir::Module& module) {
  const auto fillsCache = [&](const ir::Stmt& stmt) {
    const auto* store = stmt.as<ir::SetGlobal>();
    return store && module.globals[store->global].where == ir::Origin{} && !store->value.constant();
  };
  std::set<ir::VarId> objects;
  for (const ir::Function& function : module.functions)
    ir::walk(function.body, [&](const ir::Stmt& stmt) {
      const auto* test = stmt.as<ir::If>();
      if (test && !test->then.stmts.empty() && fillsCache(test->then.stmts.back()))
        ir::walk(test->then, [&](const ir::Stmt& inner) { objects.insert(inner.result); });
    });
  return objects;
}

bool takesItsOwnMachine(const ir::Module& module, const ir::Function& function) {
  if (function.body.params.empty()) return false;
  const auto* first = module.types.as<ir::RecordType>(module.typeOf(function.body.params.front()));
  return first && first->kind == ir::ObjectKind::Data && first->where.id == function.where.id;
}

jit::Focus focusOn(const Borders& borders, const ir::Module& lowered) {
  jit::Focus focus{.ignoredObjects = findMadeOnce(lowered)};
  std::map<ir::OriginId, jit::Focus::Machine> machines;
  for (const ir::FuncId id : lowered.functions.ids()) {
    const ir::Function& function = lowered.functions[id];
    // What a pass makes up to serve several functions borrows the id of one, but has no author.
    if (function.where.author == ir::Author::Compiler && !function.where) continue;
    if (borders.named.contains(function.where.id)) focus.counted.insert(id);
    if (borders.classInitializers.contains(function.where.id)) focus.uncounted.insert(id);
    if (const auto suspender = borders.suspenders.find(function.where.id); suspender != borders.suspenders.end()) {
      jit::Focus::Machine& machine = machines[suspender->first];
      machine.isResumedByItsUser = suspender->second;
      (takesItsOwnMachine(lowered, function) ? machine.resumers : machine.starters).insert(id);
    }
  }
  llvm::append_range(focus.machines, llvm::make_second_range(machines));
  return focus;
}

} // namespace

llvm::Expected<ir::Profile> countWithin(Program program, const std::string& name, const strategies::Pipeline& pipeline,
                                        const Options& options) {
  const Borders borders = fixBorders(program, name);
  if (borders.named.empty())
    return fail(ExitStatus::Usage, "--in: the entry point leads to no function called '" + name + "'");
  auto lowered = applyPasses(program, pipeline);
  if (!lowered) return lowered.takeError();
  jit::CompileOptions focused = compileOptions(options, program);
  focused.focus = focusOn(borders, lowered->module);
  auto run = runInstrumented(program, *lowered, focused, runOptions(options));
  if (!run) return run.takeError();
  if (run->outcome.failure) return checkOutcome(program.source, run->outcome);
  if (run->focusEntries == 0)
    return fail(ExitStatus::CheckFailed, "--in: '" + name + "' never ran, so nothing was checked");
  return run->profile.byPosition();
}

} // namespace funarg::lab

#include "strategies/runner.h"

#include "ir/source.h"
#include "ir/verifier.h"
#include "strategies/builtin.h"
#include "strategies/contract.h"
#include "strategies/control/state_machines.h"
#include "strategies/counting/counting.h"
#include "strategies/memory/stack.h"

namespace funarg::strategies {
namespace {

llvm::Error verifyAfter(const Pass& pass, const ir::Module& module) {
  return llvm::handleErrors(ir::verify(module), [&](const ir::Diagnostic& diagnostic) {
    return llvm::make_error<ir::Diagnostic>(diagnostic.where,
                                            "pass `" + pass.name + "` left invalid IR: " + diagnostic.text);
  });
}

bool makesStateMachines(const Pass& pass) { return pass.name == stateMachinePassName; }

/// With the options that the pipeline gives it, wherever it names it, or else with those that suit its conversion.
Pass stateMachinePass(const Pipeline& pipeline) {
  const auto named = llvm::find_if(pipeline.passes, makesStateMachines);
  const std::vector<Pass> builtins = builtinPasses();
  Pass pass = named != pipeline.passes.end() ? *named : *llvm::find_if(builtins, makesStateMachines);
  const auto keepsScopes = [](const Pass& each) { return each.retention == Retention::Scope; };
  pass.settings.given.try_emplace(keepScopeOption.name, llvm::any_of(pipeline.passes, keepsScopes));
  return pass;
}

class Runner {
public:
  Runner(const Pipeline& pipeline, ir::Module& module, PassObserver afterPass)
      : pipeline_(pipeline), module_(module), afterPass_(afterPass), forms_(findForms(module)) {}

  llvm::Expected<Journal> run() {
    for (const Pass& pass : pipeline_.passes) {
      if (pass.stage == Stage::Conversion && has(Form::Suspension)) openScopesAfterStarts(module_);
      if (pass.stage > Stage::Conversion && needsStateMachines()) {
        if (llvm::Error error = runStateMachinePass()) return error;
        if (makesStateMachines(pass)) continue;
      }
      if (llvm::Error error = runPass(pass)) return error;
    }
    if (needsStateMachines())
      if (llvm::Error error = runStateMachinePass()) return error;
    if (has(Form::Lambda)) {
      const FormsFound::Example& lambda = forms_.examples.at(Form::Lambda);
      return llvm::make_error<ir::Diagnostic>(lambda.where, std::string("this ") + lambda.description +
                                                                " needs a conversion such as `flat`, but `" +
                                                                pipeline_.name + "` runs no pass");
    }
    if (pipeline_.setting.memory == Memory::Counted && !module_.isCounted)
      if (llvm::Error error = runPass({std::string(countingPassName), {}, Stage::Last, countReferences})) return error;
    return std::move(journal_);
  }

private:
  bool has(Form form) const { return forms_.examples.contains(form); }
  bool needsStateMachines() const { return has(Form::Suspension) && !has(Form::Lambda); }

  llvm::Error runStateMachinePass() {
    if (llvm::Error error = checkSuspensions(module_)) return error;
    return runPass(stateMachinePass(pipeline_));
  }

  llvm::Error runPass(const Pass& pass) {
    if (module_.isCounted)
      return llvm::make_error<ir::Diagnostic>(
          ir::SourceLoc{},
          "pass `" + pass.name + "` would upset this program's reference counts; run it with `-s none`");
    if (llvm::Error error = checkNeeds(pass, forms_)) return error;
    journal_.currentPass = pass.name;
    pass.run(module_, journal_, {pass.settings.given, pipeline_.arguments});
    if (llvm::Error error = verifyAfter(pass, module_)) return error;
    const FormsFound before = std::exchange(forms_, findForms(module_));
    if (llvm::Error error = checkPromises(pass, before, forms_, module_.isDivided())) return error;
    if (afterPass_) afterPass_(pass, module_);
    return llvm::Error::success();
  }

  const Pipeline& pipeline_;
  ir::Module& module_;
  PassObserver afterPass_;
  FormsFound forms_;
  Journal journal_;
};

} // namespace

llvm::Expected<Journal> runPipeline(const Pipeline& pipeline, ir::Module& module, PassObserver afterPass) {
  if (llvm::Error error = checkStackPlacements(module)) return error;
  ir::divide(module, pipeline.setting.unit);
  return Runner(pipeline, module, afterPass).run();
}

} // namespace funarg::strategies

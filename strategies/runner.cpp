#include "strategies/runner.h"

#include "ir/source.h"
#include "ir/verifier.h"
#include "strategies/contract.h"
#include "strategies/memory/stack.h"

namespace funarg::strategies {
namespace {

llvm::Error verifyAfter(const Pass& pass, const ir::Module& module) {
  return llvm::handleErrors(ir::verify(module), [&](const ir::Diagnostic& diagnostic) {
    return llvm::make_error<ir::Diagnostic>(diagnostic.where,
                                            "pass `" + pass.name + "` left invalid IR: " + diagnostic.text);
  });
}

} // namespace

llvm::Expected<Journal> runPipeline(const Pipeline& pipeline, ir::Module& module, PassObserver afterPass) {
  if (llvm::Error error = checkStackPlacements(module)) return error;
  Journal journal;
  FormsFound forms = findForms(module);
  for (const Pass& pass : pipeline.passes) {
    if (llvm::Error error = checkNeeds(pass, forms)) return error;
    journal.currentPass = pass.name;
    pass.run(module, journal, pass.settings);
    if (llvm::Error error = verifyAfter(pass, module)) return error;
    const FormsFound before = std::exchange(forms, findForms(module));
    if (llvm::Error error = checkPromises(pass, before, forms)) return error;
    if (afterPass) afterPass(pass, module);
  }
  if (const auto lambda = forms.examples.find(Form::Lambda); lambda != forms.examples.end())
    return llvm::make_error<ir::Diagnostic>(lambda->second.where, std::string("this ") + lambda->second.description +
                                                                      " needs a conversion such as `flat`, but `" +
                                                                      pipeline.name + "` runs no pass");
  return journal;
}

} // namespace funarg::strategies

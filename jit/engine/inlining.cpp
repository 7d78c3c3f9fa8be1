#include "jit/engine/inlining.h"

#include <llvm/Analysis/InlineAdvisor.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace funarg::jit::engine {
namespace {

// LLVM inlines a function of any size into its only caller, and optimises it again there. So a wide program would
// become one function, and the end of a long chain of calls would be optimised once for each link.
constexpr unsigned largestCaller = 4'000; ///< In instructions, like the rest.
constexpr unsigned smallCallee = 100;
constexpr unsigned budgetForLargeCallees = 10'000; ///< And the size of the module again.

class BoundedAdvisor : public llvm::InlineAdvisor {
public:
  BoundedAdvisor(llvm::Module& module, llvm::FunctionAnalysisManager& analyses, llvm::InlineParams params,
                 llvm::InlineContext context)
      : InlineAdvisor(module, analyses, context), standard_(module, analyses, params, context),
        budget_(budgetForLargeCallees + module.getInstructionCount()) {}

private:
  std::unique_ptr<llvm::InlineAdvice> getAdviceImpl(llvm::CallBase& call) override {
    const unsigned size = sizeOf(*call.getCalledFunction());
    const unsigned charge = size > smallCallee ? size : 0;
    if (charge > budget_ || sizeOf(*call.getCaller()) + size > largestCaller)
      return std::make_unique<llvm::InlineAdvice>(this, call, getCallerORE(call), /*IsInliningRecommended=*/false);
    std::unique_ptr<llvm::InlineAdvice> advice = standard_.getAdvice(call);
    if (advice->isInliningRecommended()) budget_ -= charge;
    return advice;
  }

  /// Counts no further than matters, since a large caller asks often.
  static unsigned sizeOf(const llvm::Function& function) {
    unsigned size = 0;
    for (auto each = llvm::inst_begin(function); each != llvm::inst_end(function) && size <= largestCaller; ++each)
      ++size;
    return size;
  }

  llvm::DefaultInlineAdvisor standard_;
  unsigned budget_;
};

} // namespace

void limitInlining(llvm::ModuleAnalysisManager& analyses) {
  analyses.registerPass([] {
    return llvm::PluginInlineAdvisorAnalysis([](llvm::Module& module, llvm::FunctionAnalysisManager& functions,
                                                llvm::InlineParams params,
                                                llvm::InlineContext context) -> llvm::InlineAdvisor* {
      return new BoundedAdvisor(module, functions, params, context);
    });
  });
}

} // namespace funarg::jit::engine

#include "tools/lab/explain/comparisons.h"

#include "tools/lab/explain/explanation.h"

namespace funarg::lab {

llvm::Error addExplanations(const Program& program, llvm::ArrayRef<strategies::Pipeline> pipelines, Options options,
                            Comparison& comparison) {
  options.invocation.args = comparison.args;
  for (const auto [pipeline, result] : llvm::zip_equal(pipelines, comparison.results)) {
    if (!result.isOk()) continue;
    auto explanation = pipeline.name == comparison.baseline
                           ? explainProgram({program.language, program.source, program.settings}, pipeline, options)
                           : describeRun(program, pipeline, options);
    if (!explanation) return explanation.takeError();
    result.explanation = std::make_shared<Explanation>(std::move(*explanation));
  }
  return llvm::Error::success();
}

} // namespace funarg::lab

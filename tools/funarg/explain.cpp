// `funarg explain`: says which lines allocate, why, and what closures keep alive.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/lab/explain/explanation.h"

namespace funarg::tools {

using namespace lab;

llvm::Error explain(const CommandOptions& options) {
  auto pipeline = loadPipeline(options);
  if (!pipeline) return pipeline.takeError();
  auto input = readForCommand(options.files, options);
  if (!input) return input.takeError();
  auto explanation = explainProgram(*input, *pipeline, options);
  if (!explanation) return explanation.takeError();

  // What a program allocated before it failed is worth seeing, above all if it ran out of memory.
  llvm::Error written = emit(options, [&](llvm::raw_ostream& out) {
    if (options.format == Format::Sarif) return writeSarif(out, *explanation);
    options.format == Format::Json ? writeJson(out, *explanation) : writeText(out, *explanation);
  });
  return llvm::joinErrors(std::move(written), checkOutcome(explanation->sources, explanation->outcome));
}

} // namespace funarg::tools

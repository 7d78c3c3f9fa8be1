// `funarg diff`: says what a change to a program did to its costs.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/funarg/progress.h"
#include "tools/lab/diff/difference.h"

namespace funarg::tools {

using namespace lab;

llvm::Error diff(const CommandOptions& options) {
  auto pipeline = loadPipeline(options);
  if (!pipeline) return pipeline.takeError();
  auto before = loadForCommand(options.files.front(), options);
  if (!before) return before.takeError();
  auto after = loadForCommand(options.files.back(), options);
  if (!after) return after.takeError();

  Options measuring = options;
  measuring.onProgress = showProgress;
  auto difference = measureDifference(*before, *after, *pipeline, measuring);
  clearProgress();
  if (!difference) return difference.takeError();
  llvm::Error written = emit(options, [&](llvm::raw_ostream& out) {
    options.format == Format::Json ? writeJson(out, *difference)
                                   : writeOutline(out, options.format, outline(*difference));
  });
  if (difference->hasSameOutput) return written;
  return llvm::joinErrors(std::move(written),
                          fail(ExitStatus::CheckFailed, "the outputs or the exit statuses of the two programs differ"));
}

} // namespace funarg::tools

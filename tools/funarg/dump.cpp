// `funarg dump`: prints a program as IR after any pass, as LLVM IR, or as assembly.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"

namespace funarg::tools {

using namespace lab;

llvm::Error dump(const CommandOptions& options) {
  auto job = loadJob(options);
  if (!job) return job.takeError();
  auto text = list(job->program, job->pipeline, options, options.emit, options.after);
  if (!text) return text.takeError();
  return emit(options, [&](llvm::raw_ostream& out) { out << *text; });
}

} // namespace funarg::tools

// `funarg dump`: prints a program as IR after any pass, as LLVM IR, as assembly, or as C#.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/lab/csharp_listing.h"

namespace funarg::tools {

using namespace lab;

namespace {

llvm::Expected<std::string> listingFor(const CommandOptions& options) {
  if (options.emit != Emit::CSharp) {
    auto job = loadJob(options);
    if (!job) return job.takeError();
    return list(job->program, job->pipeline, options, options.emit, options.after,
                options.isPlain ? ir::Detail::Plain : ir::Detail::Complete);
  }
  auto pipeline = loadPipeline(options);
  if (!pipeline) return pipeline.takeError();
  auto input = readForCommand(options.files, options);
  if (!input) return input.takeError();
  return listAsCSharp(*input, *pipeline);
}

} // namespace

llvm::Error dump(const CommandOptions& options) {
  auto text = listingFor(options);
  if (!text) return text.takeError();
  return emit(options, [&](llvm::raw_ostream& out) { out << *text; });
}

} // namespace funarg::tools

// `funarg draw`: prints the heap at one line under several strategies, as Graphviz text.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/lab/picture/pictures.h"

namespace funarg::tools {

using namespace lab;

llvm::Error draw(const CommandOptions& options) {
  const bool isCSharp = languageOf(options.files.front(), options) == Language::CSharp;
  auto lineup = loadLineup(options, {"flat", isCSharp ? "roslyn" : "linked"});
  if (!lineup) return lineup.takeError();
  auto program = loadForCommand(options.files, options);
  if (!program) return program.takeError();
  auto line = findDrawnLine(program->source, options);
  if (!line) return line.takeError();

  std::vector<Picture> pictures;
  for (const strategies::Pipeline& pipeline : lineup->pipelines) {
    auto snapshot = takePicture(*program, pipeline, options, *line);
    if (!snapshot) return snapshot.takeError();
    if (!*snapshot)
      return fail(ExitStatus::Usage,
                  "--at: under '" + pipeline.name + "' no code on " + program->source.describeLine(*line) + " runs");
    pictures.push_back({pipeline.name, std::move(**snapshot)});
  }
  return emit(options, [&](llvm::raw_ostream& out) { writeGraphviz(out, pictures); });
}

} // namespace funarg::tools

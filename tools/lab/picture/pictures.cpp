#include "tools/lab/picture/pictures.h"

#include "tools/lab/report/units.h"

#include <llvm/Support/Path.h>

#include <future>
#include <thread>

namespace funarg::lab {

llvm::Expected<ir::SourceLoc> findDrawnLine(const ir::Sources& sources, const Options& options) {
  auto [name, number] = llvm::StringRef(*options.drawnLine).rsplit(':');
  if (number.empty()) std::swap(name, number);
  const auto isNamed = [&, name = name](const ir::SourceFile& file) {
    return name.empty() ? file.name == sources.name()
                        : file.name == name || llvm::sys::path::filename(file.name) == name;
  };
  const auto* file = llvm::find_if(sources.files(), isNamed);
  if (file == sources.files().end() && name.empty()) file = sources.files().begin();
  uint32_t line = 0;
  if (file == sources.files().end() || number.getAsInteger(10, line) || line == 0 || line > file->lines().size())
    return fail(ExitStatus::Usage, "--at: " + sources.name() + " has no line '" + *options.drawnLine + "'");
  return ir::SourceLoc{sources.firstLines()[file - sources.files().begin()] + line - 1, 1};
}

llvm::Expected<std::optional<ir::Snapshot>> takePicture(const Program& program, const strategies::Pipeline& pipeline,
                                                        const Options& options, ir::SourceLoc line) {
  auto lowered = applyPasses(program, pipeline);
  if (!lowered) return lowered.takeError();
  ir::Invocation invocation = options.invocation;
  std::stop_source timeUp;
  invocation.stop = timeUp.get_token();
  std::promise<void> finished;
  const std::jthread timer([&, end = finished.get_future()] {
    if (end.wait_for(timeoutOf(options)) == std::future_status::timeout) timeUp.request_stop();
  });
  auto result = takeSnapshot(lowered->module, compileOptions(options, program).layout, invocation, line.line);
  finished.set_value();
  if (auto* snapshot = std::get_if<ir::Snapshot>(&result)) return std::move(*snapshot);
  if (const ir::Outcome& outcome = std::get<ir::Outcome>(result); outcome.failure)
    return checkOutcome(program.source, outcome);
  return std::nullopt;
}

llvm::Error addPictures(const Program& program, llvm::ArrayRef<strategies::Pipeline> pipelines, Options options,
                        Comparison& comparison) {
  options.invocation.args = comparison.args;
  if (llvm::Error error = findDrawnLine(program.source, options).moveInto(comparison.drawnLine)) return error;
  for (const auto [pipeline, result] : llvm::zip_equal(pipelines, comparison.results))
    if (result.isOk())
      if (llvm::Error error = takePicture(program, pipeline, options, comparison.drawnLine).moveInto(result.snapshot))
        return error;
  return llvm::Error::success();
}

std::string captionOf(const ir::Snapshot::Object& object) {
  const std::string place = object.placement == ir::Placement::Heap    ? formatBytes(object.bytes)
                            : object.placement == ir::Placement::Stack ? "on the stack"
                                                                       : "static";
  return ir::nameOf(object.kind) + (", " + place);
}

} // namespace funarg::lab

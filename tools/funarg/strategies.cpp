// `funarg strategies`: lists what `-s` and `-p` can name.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

namespace funarg::tools {

using namespace lab;

namespace {

const char* describe(strategies::Stage stage) {
  switch (stage) {
  case strategies::Stage::BeforeConversion: return "Passes before the conversion (-p)";
  case strategies::Stage::Conversion: return "Conversions, of which a list of passes has one";
  case strategies::Stage::AfterConversion: return "Passes after the conversion";
  case strategies::Stage::Last: return "Passes that come last";
  }
  llvm_unreachable("every stage is described");
}

void writeHeading(llvm::raw_ostream& out, const char* heading) {
  out.changeColor(llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true) << heading << ':';
  out.resetColor() << '\n';
}

void writeRegistry(llvm::raw_ostream& out, const strategies::Registry& registry) {
  size_t width = 0;
  for (const auto& strategy : registry.strategies()) width = std::max(width, strategy.name.size());
  for (const auto& pass : registry.passes()) width = std::max(width, pass.name.size());
  auto writeRow = [&](llvm::StringRef name, const std::string& text) {
    out << "  " << llvm::left_justify(name, width) << "  " << text << '\n';
  };

  writeHeading(out, "Strategies (-s)");
  for (const auto& strategy : registry.strategies()) {
    writeRow(strategy.name, strategy.description);
    if (strategy.passes.size() > 1) writeRow("", "  passes: " + llvm::join(strategy.passes, ","));
    if (!strategy.aliases.empty()) writeRow("", "  also called: " + llvm::join(strategy.aliases, ", "));
  }
  using enum strategies::Stage;
  for (const auto stage : {BeforeConversion, Conversion, AfterConversion, Last}) {
    writeHeading(out << '\n', describe(stage));
    for (const auto& pass : registry.passes()) {
      if (pass.stage != stage) continue;
      writeRow(pass.name, pass.description);
      for (const strategies::Option& option : pass.options)
        writeRow("", "  :" + std::string(option.name) + "=" + std::to_string(option.fallback) + "  " +
                         std::string(option.description));
    }
  }
}

} // namespace

llvm::Error listStrategies(const CommandOptions& options) {
  auto registry = loadRegistry(options);
  if (!registry) return registry.takeError();
  return emit(options, [&](llvm::raw_ostream& out) { writeRegistry(out, *registry); });
}

} // namespace funarg::tools

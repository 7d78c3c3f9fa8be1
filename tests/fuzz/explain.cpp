// A libFuzzer target for `explain` and `dump --emit cs`, on C# that may be broken or partial. Nothing is run.
// Any bytes must get a diagnostic or a report, and a report's JSON must parse.
#include "strategies/registry.h"
#include "tools/lab/csharp_listing.h"
#include "tools/lab/explain/explanation.h"

#include <llvm/Support/JSON.h>

namespace {

using namespace funarg;

void requireJson(void (*write)(llvm::raw_ostream&, const lab::Explanation&), const lab::Explanation& explanation) {
  std::string text;
  llvm::raw_string_ostream out(text);
  write(out, explanation);
  if (llvm::Error error = llvm::json::parse(text).takeError()) llvm::report_fatal_error(std::move(error));
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const strategies::Registry registry;
  static const strategies::Pipeline roslyn = llvm::cantFail(registry.strategy("roslyn"));
  const auto file =
      llvm::expectedToStdOptional(ir::SourceFile::fromBytes("input.cs", {reinterpret_cast<const char*>(data), size}));
  if (!file) return 0;
  // An obstacle keeps even a whole program from running.
  const lab::Input input{.language = lab::Language::CSharp,
                         .sources = *file,
                         .obstacle = lab::CommandError(lab::ExitStatus::BadInput, "it is being fuzzed")};
  if (const auto explanation = llvm::expectedToStdOptional(lab::explainProgram(input, roslyn, {}))) {
    lab::writeText(llvm::nulls(), *explanation);
    requireJson(lab::writeJson, *explanation);
    requireJson(lab::writeSarif, *explanation);
  }
  llvm::consumeError(lab::listAsCSharp(input, roslyn).takeError());
  return 0;
}

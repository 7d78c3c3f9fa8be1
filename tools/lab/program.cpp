// Joins the front ends, the strategies and the JIT.
#include "tools/lab/program.h"

#include "frontend/frontend.h"
#include "ir/verifier.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace funarg::lab {
namespace {

/// What a file is that a user might hand over by mistake, or null.
const char* otherKindOf(llvm::StringRef path) {
  constexpr std::pair<llvm::StringLiteral, const char*> kinds[] = {
      {".csx .linq .cake", "a C# script"},
      {".csproj .vbproj .fsproj .props .targets", "a project file"},
      {".sln .slnx .slnf", "a solution"},
      {".cshtml .razor", "a Razor page"},
      {".dll .exe", "a compiled program"},
      {".vb .fs .fsx .c .cc .cpp .go .hs .java .js .kt .ll .ml .py .rs .scm .ss .swift .ts", "in another language"},
      {".csv .html .ipynb .json .md .xml", "a document"}};
  const std::string extension = llvm::sys::path::extension(path).lower();
  for (const auto& [extensions, kind] : kinds)
    if (llvm::is_contained(llvm::split(extensions, ' '), extension)) return kind;
  return nullptr;
}

} // namespace

Language languageOf(llvm::StringRef path, const Options& options) {
  return options.language.value_or(path.ends_with_insensitive(".cs") ? Language::CSharp : Language::Lam);
}

llvm::Expected<Program> loadModule(const std::string& path, const Options& options) {
  if (const char* kind = options.language ? nullptr : otherKindOf(path))
    return llvm::make_error<CommandError>(
        ExitStatus::BadInput,
        std::string("this file is ") + kind +
            ", which is not supported: funarg reads one .cs or .lam file, and --lang reads any file as one of those",
        ir::SourceFile{path, ""});
  auto source = ir::SourceFile::read(path);
  if (!source) return failIn({path == "-" ? "<stdin>" : path, ""}, ExitStatus::BadInput, source.takeError());

  const Language language = languageOf(path, options);
  const Stopwatch stopwatch;
  auto module = language == Language::CSharp ? frontend::compileCSharp(*source) : frontend::compileLam(*source);
  if (!module) return failIn(*source, ExitStatus::BadInput, module.takeError());
  if (llvm::Error error = ir::verify(*module)) return failIn(*source, ExitStatus::BadInput, std::move(error));
  return Program{std::move(*source), language, std::move(*module), stopwatch.elapsed()};
}

llvm::Expected<Program> loadProgram(const std::string& path, const Options& options) {
  auto program = loadModule(path, options);
  if (!program || program->module.entry) return program;
  const std::string remedy =
      program->language == Language::CSharp ? "top-level statements or a static `Main` method" : "`fn main() { ... }`";
  return llvm::make_error<CommandError>(ExitStatus::BadInput, "the program has no entry point: add " + remedy,
                                        program->source, ir::SourceLoc{1, 1});
}

llvm::Expected<Lowered> applyPasses(const Program& program, const strategies::Pipeline& pipeline,
                                    strategies::PassObserver afterPass) {
  ir::Module module = program.module;
  const Stopwatch stopwatch;
  auto journal = strategies::runPipeline(pipeline, module, afterPass);
  if (!journal) return failIn(program.source, ExitStatus::BadInput, journal.takeError());
  return Lowered{std::move(module), std::move(*journal), stopwatch.elapsed()};
}

jit::CompileOptions compileOptions(const Options& options, const Program& program) {
  return {.optLevel = options.optLevel,
          .layout = options.layout.value_or(program.module.defaultLayout),
          .announceSymbols = options.announceSymbols};
}

jit::RunOptions runOptions(const Options& options) {
  return {.invocation = options.invocation, .nurseryBytes = options.nurseryBytes, .stress = options.stress};
}

std::chrono::nanoseconds timeoutOf(const Options& options) {
  return std::chrono::ceil<std::chrono::nanoseconds>(std::chrono::duration<double>(options.timeoutSeconds));
}

llvm::Expected<jit::Program> compileNative(const Program& program, const Lowered& lowered,
                                           const jit::CompileOptions& options) {
  auto native = jit::Program::compile(lowered.module, options);
  if (!native) return failIn(program.source, ExitStatus::BadInput, native.takeError());
  return native;
}

llvm::Error checkOutcome(const Program& program, const ir::Outcome& outcome) {
  if (const auto& failure = outcome.failure)
    return llvm::make_error<CommandError>(ExitStatus::ProgramFailed, failure->message, program.source, failure->where);
  if (outcome.exitStatus == 0) return llvm::Error::success();
  return fail(ExitStatus::ProgramFailed, "the program exited with status " + llvm::Twine(outcome.exitStatus));
}

} // namespace funarg::lab

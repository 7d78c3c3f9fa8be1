// The process: its signals, the thread that does the work, and its exit status.
#include "jit/jit.h"
#include "tools/funarg/command_line.h"
#include "tools/funarg/interruption.h"
#include "tools/funarg/output.h"
#include "tools/funarg/progress.h"
#include "tools/lab/errors.h"

#include <llvm/Support/thread.h>

#include <csignal>
#include <unistd.h>

using namespace funarg::lab;
using namespace funarg::tools;

namespace {

void exitOnCrash(int /*signal*/) {
  constexpr std::string_view message = "funarg: internal error: a bug in funarg or in a plugin has crashed it\n";
  clearProgress();
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  std::_Exit(static_cast<int>(ExitStatus::Crashed));
}

/// Leaves alone a signal that the shell has ignored, or that a sanitizer handles.
void handleUnlessTaken(int signal, void (*handler)(int)) {
  struct sigaction earlier{};
  sigaction(signal, nullptr, &earlier);
  if (earlier.sa_handler == SIG_DFL) std::signal(signal, handler);
}

[[noreturn]] void exitOnFatalError(void* /*data*/, const char* reason, bool /*wantsCrashReport*/) {
  clearProgress();
  llvm::errs() << "funarg: error: " << reason << '\n';
  std::_Exit(static_cast<int>(ExitStatus::BadInput));
}

/// Sees to it that the process ends with an exit status, and not by a signal.
void installHandlers() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN); // The write fails, and is reported.
  watchForInterrupts();
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) handleUnlessTaken(signal, exitOnCrash);
  llvm::install_fatal_error_handler(exitOnFatalError);
  llvm::install_bad_alloc_error_handler(exitOnFatalError);
  std::set_new_handler([] { exitOnFatalError(nullptr, "out of memory", false); });
}

llvm::Error execute(std::vector<std::string> words) {
  chooseColors(Color::Auto);
  auto request = parseCommandLine(std::move(words));
  if (!request) return request.takeError();
  chooseColors(request->options.color);
  return request->command ? request->command(request->options) : llvm::Error::success();
}

} // namespace

int main(int argc, char** argv) {
  installHandlers();
  ExitStatus status = ExitStatus::Success;
  // The front ends and the passes recurse as deep as programs nest. Only the pages that they touch are ever mapped.
  llvm::thread(std::optional(funarg::jit::affordableCompilerStack()), [&] {
    llvm::Error errors = execute({argv + 1, argv + argc});
    clearProgress();
    standardOutput().flush();
    status = reportErrors(std::move(errors), llvm::errs());
  }).join();
  llvm::errs().clear_error(); // With standard error broken, there is nowhere left to say so.
  return static_cast<int>(status);
}

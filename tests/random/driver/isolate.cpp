#include "tests/random/driver/isolate.h"

#include "tests/support/support.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <cstring>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace funarg::test {
namespace {

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

/// Writes `pipeline<tab>action` on a line as each step starts, and after a disagreement a zero byte and its detail.
[[noreturn]] void report(int descriptor, const std::string& source, const TestPlan& plan) {
  llvm::raw_fd_ostream out(descriptor, false, true);
  const auto found =
      findDisagreement(source, plan, [&](const Step& step) { out << step.pipeline + '\t' + step.action + '\n'; });
  if (found) out << '\0' << found->detail;
  _exit(found ? EXIT_FAILURE : EXIT_SUCCESS);
}

} // namespace

Verdict checkInChild(const std::string& source, const TestPlan& plan, unsigned timeoutSeconds) {
  int ends[2];
  checked(pipe(ends));
  const pid_t child = checked(fork());
  if (child == 0) {
    alarm(timeoutSeconds);
    report(ends[1], source, plan);
  }
  close(ends[1]);
  llvm::SmallVector<char> written;
  throwIfFailed(llvm::sys::fs::readNativeFileToEOF(ends[0], written));
  close(ends[0]);
  int status = 0;
  checked(waitpid(child, &status, 0));

  Verdict verdict;
  auto [lines, detail] = llvm::StringRef(written.data(), written.size()).split('\0');
  while (!lines.empty()) {
    const auto [line, rest] = lines.split('\n');
    const auto [pipeline, action] = line.split('\t');
    verdict.steps.push_back({pipeline.str(), action.str()});
    lines = rest;
  }
  if (status != 0)
    verdict.disagreement = {verdict.steps.empty() ? Step{} : verdict.steps.back(),
                            WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : detail.str()};
  return verdict;
}

} // namespace funarg::test

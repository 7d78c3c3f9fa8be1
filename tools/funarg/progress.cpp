// Draws the progress bar. It changes no mode of the terminal, so erasing its line is all that Ctrl-C must do.
#include "tools/funarg/progress.h"

#include "tools/lab/report/text.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <atomic>
#include <unistd.h>

namespace funarg::tools {
namespace {

constexpr int barColumns = 20;
constexpr size_t activityColumns = 50;
constexpr std::string_view eraseLine = "\r\x1b[K";

std::atomic<bool> isShowing = false;

} // namespace

void showProgress(double fraction, const llvm::Twine& activity) {
  static const bool isTerminal =
      llvm::sys::Process::StandardErrIsDisplayed() && llvm::sys::Process::GetEnv("TERM") != "dumb";
  if (!isTerminal) return;
  const int filled = std::clamp(static_cast<int>(fraction * barColumns), 0, barColumns);
  const std::string bar = "[" + std::string(filled, '#') + std::string(barColumns - filled, '.') + "] " +
                          printable(activity.str().substr(0, activityColumns));
  // A terminal that redraws after every round competes with the program that is being timed.
  static std::string shown;
  if (isShowing.exchange(true) && bar == shown) return;
  shown = bar;
  llvm::errs() << std::string(eraseLine) + bar;
}

void clearProgress() {
  if (isShowing.exchange(false)) std::ignore = write(STDERR_FILENO, eraseLine.data(), eraseLine.size());
}

} // namespace funarg::tools

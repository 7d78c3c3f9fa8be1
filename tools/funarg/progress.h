// A progress bar on standard error, which is shown only on a terminal.
#pragma once

#include <llvm/ADT/Twine.h>

namespace funarg::tools {

/// Draws the bar over the last one. `fraction` goes from 0 to 1.
void showProgress(double fraction, const llvm::Twine& activity);
/// Erases the bar, if one is showing. A signal handler or another thread may call it.
void clearProgress();

} // namespace funarg::tools

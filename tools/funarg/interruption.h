// Ctrl-C and SIGTERM. They end the process at once, unless that would lose output or leave a file half made.
#pragma once

#include <stop_token>

namespace funarg::tools {

/// Call it before starting any other thread. A signal that the shell has ignored stays ignored.
void watchForInterrupts();

/// While one of these lives, a signal only asks the work to stop. The process then ends with it.
class Uninterrupted {
public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();

  static std::stop_token stopToken();
};

} // namespace funarg::tools

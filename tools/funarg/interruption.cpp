// A thread of its own waits for the signals, so that it may take locks, which a handler may not.
#include "tools/funarg/interruption.h"

#include "tools/funarg/progress.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <poll.h>
#include <thread>
#include <unistd.h>

namespace funarg::tools {
namespace {

std::timed_mutex delicateWork;
std::atomic<int> receivedSignal = 0;

/// It is never destroyed, since a signal may come while the process exits.
std::stop_source& stopSource() {
  static auto* const source = new std::stop_source;
  return *source;
}

[[noreturn]] void exitForSignal() {
  clearProgress();
  std::_Exit(128 + receivedSignal);
}

bool outputIsBlocked() {
  pollfd output{.fd = STDOUT_FILENO, .events = POLLOUT};
  return poll(&output, 1, 0) == 0;
}

void awaitSignal(sigset_t signals) {
  int signal = 0;
  sigwait(&signals, &signal);
  receivedSignal = signal;
  stopSource().request_stop();
  // A reader that has stopped reading must not keep the process alive.
  while (!delicateWork.try_lock_for(std::chrono::seconds(1)) && !outputIsBlocked()) continue;
  exitForSignal();
}

} // namespace

void watchForInterrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction earlier{};
    sigaction(signal, nullptr, &earlier);
    if (earlier.sa_handler == SIG_DFL) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(awaitSignal, signals).detach();
}

Uninterrupted::Uninterrupted() { delicateWork.lock(); }

Uninterrupted::~Uninterrupted() {
  if (receivedSignal) exitForSignal();
  delicateWork.unlock();
}

std::stop_token Uninterrupted::stopToken() { return stopSource().get_token(); }

} // namespace funarg::tools

#include "jit/runtime/traps.h"

#include "jit/target/gate.h"
#include "jit/target/target.h"

#include <array>
#include <atomic>
#include <ctime>
#include <unistd.h>

namespace funarg::jit::runtime {
namespace {

constexpr std::array faultSignals{SIGSEGV, SIGBUS, target::trapSignal};
constexpr int timerSignal = SIGVTALRM;
constexpr uint64_t signalStackBytes = 128 << 10;

std::array<struct sigaction, NSIG> earlierActions;
thread_local std::atomic<const Arena*> runningIn;
std::atomic<Trap> trap;

void leaveOnReturn(void* context) { target::resumeAt(*static_cast<ucontext_t*>(context), leaveProgram); }

void onFault(int signal, siginfo_t* info, void* context) {
  const Arena* arena = runningIn.exchange(nullptr);
  if (!arena) {
    // The instruction runs again, and its fault goes where it would have gone without us.
    sigaction(signal, &earlierActions[signal], nullptr);
    if (info->si_code <= 0) raise(signal);
    return;
  }
  trap = arena->guard.contains(reinterpret_cast<Address>(info->si_addr)) ? Trap::StackOverflow : Trap::InvalidAccess;
  leaveOnReturn(context);
}

void onTimer(int, siginfo_t*, void* context) {
  const Arena* arena = runningIn;
  if (!arena) return;
  trap = Trap::Timeout;
  mutator.mustStop = true;
  // The runtime may hold a lock or be half-way through a collection, so it is left to finish.
  const Address stackPointer = target::stackPointerIn(*static_cast<ucontext_t*>(context));
  if (stackPointer >= arena->guard.start && stackPointer <= arena->stack.end) leaveOnReturn(context);
}

bool installHandlers() {
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigfillset(&action.sa_mask);
  action.sa_sigaction = onFault;
  for (const int signal : faultSignals) sigaction(signal, &action, &earlierActions[signal]);
  action.sa_sigaction = onTimer;
  return sigaction(timerSignal, &action, nullptr) == 0;
}

/// Gives its thread somewhere to handle a stack overflow, unless it has such a place.
class SignalStack {
public:
  SignalStack() {
    stack_t current;
    if (sigaltstack(nullptr, &current) != 0 || !(current.ss_flags & SS_DISABLE)) return;
    memory_.resize(signalStackBytes);
    const stack_t stack{.ss_sp = memory_.data(), .ss_size = memory_.size()};
    sigaltstack(&stack, nullptr);
  }
  ~SignalStack() {
    const stack_t none{.ss_flags = SS_DISABLE};
    if (!memory_.empty()) sigaltstack(&none, nullptr);
  }

private:
  std::vector<char> memory_;
};

std::optional<timer_t> startTimer(std::chrono::nanoseconds timeout) {
  sigevent event{.sigev_signo = timerSignal, .sigev_notify = SIGEV_THREAD_ID};
  event._sigev_un._tid = gettid();
  timer_t timer;
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) return std::nullopt;
  const int64_t nanoseconds = std::max<int64_t>(timeout.count(), 1);
  const itimerspec once{.it_value = {nanoseconds / std::nano::den, nanoseconds % std::nano::den}};
  timer_settime(timer, 0, &once, nullptr);
  return timer;
}

} // namespace

Trap catchTraps(const Arena& arena, std::optional<std::chrono::nanoseconds> timeout, const std::stop_token& stop,
                void (*run)()) {
  [[maybe_unused]] static const bool installed = installHandlers();
  thread_local const SignalStack signalStack;

  trap = Trap::None;
  mutator.mustStop = false;
  runningIn = &arena;
  const std::optional<timer_t> timer = timeout ? startTimer(*timeout) : std::nullopt;
  const std::stop_callback onStop(stop, [thread = pthread_self()] { pthread_kill(thread, timerSignal); });
  run();
  runningIn = nullptr;
  if (timer) timer_delete(*timer);
  return trap;
}

} // namespace funarg::jit::runtime

#include "jit/runtime/buffered_output.h"

#include <array>

namespace funarg::jit::runtime {

BufferedOutput::BufferedOutput(llvm::raw_ostream* target)
    : target_(target), file_(dynamic_cast<llvm::raw_fd_ostream*>(target)),
      isDisplayed_(target && target->is_displayed()) {
  static std::array<char, 32 << 10> buffer; // Shared by all runs, which take turns, so that its pages stay warm.
  SetBuffer(buffer.data(), buffer.size());
}

void BufferedOutput::write_impl(const char* text, size_t size) {
  written_ += size;
  if (!target_) return;
  const auto start = std::chrono::steady_clock::now();
  target_->write(text, size).flush();
  timeSpent_ += std::chrono::steady_clock::now() - start;
}

} // namespace funarg::jit::runtime

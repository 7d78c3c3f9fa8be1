#include "jit/runtime/buffered_output.h"

#include <array>

namespace funarg::jit::runtime {

BufferedOutput::BufferedOutput(llvm::raw_ostream* target, uint64_t droppedBytes)
    : target_(target), file_(dynamic_cast<llvm::raw_fd_ostream*>(target)),
      isDisplayed_(target && target->is_displayed()), droppedBytes_(droppedBytes) {
  static std::array<char, 32 << 10> buffer; // Shared by all runs, which take turns, so that its pages stay warm.
  SetBuffer(buffer.data(), buffer.size());
}

void BufferedOutput::write_impl(const char* text, size_t size) {
  const llvm::StringRef fresh = llvm::StringRef(text, size).substr(droppedBytes_ - std::min(written_, droppedBytes_));
  written_ += size;
  if (!target_) return;
  const auto start = std::chrono::steady_clock::now();
  (*target_ << fresh).flush();
  timeSpent_ += std::chrono::steady_clock::now() - start;
}

} // namespace funarg::jit::runtime

// Collects what a program prints, and keeps account of the time that passing it on takes.
#pragma once

#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace funarg::jit::runtime {

class BufferedOutput : public llvm::raw_ostream {
public:
  /// A null `target` discards the text, after the same work as any other. The first `droppedBytes` never reach it.
  BufferedOutput(llvm::raw_ostream* target, uint64_t droppedBytes);
  ~BufferedOutput() override { flush(); }

  /// Whether someone is watching, so that each line should appear at once.
  bool is_displayed() const override { return isDisplayed_; }
  std::chrono::nanoseconds timeSpent() const { return timeSpent_; }
  /// Why the target, if it is a file, takes no more.
  std::error_code error() const { return file_ ? file_->error() : std::error_code(); }

private:
  void write_impl(const char* text, size_t size) override;
  uint64_t current_pos() const override { return written_; }

  llvm::raw_ostream* target_;
  const llvm::raw_fd_ostream* file_;
  bool isDisplayed_;
  uint64_t droppedBytes_;
  uint64_t written_ = 0;
  std::chrono::nanoseconds timeSpent_{};
};

} // namespace funarg::jit::runtime

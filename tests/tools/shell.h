// Runs commands as a user would type them.
#pragma once

#include <gmock/gmock.h>
#include <llvm/Support/JSON.h>

#include <filesystem>

namespace funarg::lab {

struct Answer {
  int status = 0;
  std::string out, err;
};

/// A scratch folder with links to `examples`, `tests` and `tools`, and a Bash with the built `funarg` and LLVM's tools
/// on its PATH.
class Shell : public testing::Test {
protected:
  Shell();
  ~Shell() override;

  Answer sh(const std::string& command) const;
  /// The standard output of a command that must succeed.
  std::string output(const std::string& command) const;
  void expectFailure(const std::string& command, int status, const std::string& message) const;

  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;

  std::filesystem::path folder;
};

llvm::json::Value parseJson(const std::string& text);
/// The value at a path such as "programs/0/results/1/status". A missing step throws.
const llvm::json::Value& at(const llvm::json::Value& root, llvm::StringRef path);
double numberAt(const llvm::json::Value& root, llvm::StringRef path);
std::string textAt(const llvm::json::Value& root, llvm::StringRef path);

/// Under `flat` it makes `arg(0, 100)` closures of 24 bytes on line 1, and calls each once.
inline constexpr const char* adders = R"(fn adder(n) { x => x + n }
fn main() {
  var total = 0;
  for i in 0..arg(0, 100) { total = adder(i)(total); }
  print(total);
}
)";

} // namespace funarg::lab

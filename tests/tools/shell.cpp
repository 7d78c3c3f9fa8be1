// Runs commands through Bash, and reads their JSON.
#include "tests/tools/shell.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <fstream>

namespace funarg::lab {

Shell::Shell() {
  llvm::SmallString<128> path;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("funarg-test", path))
    throw std::system_error(error);
  folder = path.str().str();
  for (const char* name : {"examples", "tests", "tools"})
    std::filesystem::create_directory_symlink(std::filesystem::absolute(name), folder / name);
  write("adders.lam", adders);
}

Shell::~Shell() { std::filesystem::remove_all(folder); }

Answer Shell::sh(const std::string& command) const {
  const std::string script =
      "cd \"$0\"; PATH=\"$1:$2:$PATH\"; set -o pipefail; exec </dev/null >.out 2>.err\n" + command;
  const char* programs = FUNARG_BUILD_DIR "/bin";
  const int status =
      llvm::sys::ExecuteAndWait("/bin/bash", {"bash", "-c", script, folder.native(), programs, FUNARG_LLVM_TOOLS_DIR});
  return {status, read(".out"), read(".err")};
}

std::string Shell::output(const std::string& command) const {
  const Answer answer = sh(command);
  EXPECT_EQ(answer.status, 0) << command << '\n' << answer.err;
  return answer.out;
}

void Shell::expectFailure(const std::string& command, int status, const std::string& message) const {
  const Answer answer = sh(command);
  EXPECT_EQ(answer.status, status) << command << '\n' << answer.err;
  EXPECT_THAT(answer.err, testing::HasSubstr(message)) << command;
}

void Shell::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((folder / name).parent_path());
  std::ofstream(folder / name) << text;
}

std::string Shell::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(folder / name).rdbuf();
  return text.str();
}

llvm::json::Value parseJson(const std::string& text) {
  auto value = llvm::json::parse(text);
  if (!value) throw std::runtime_error(llvm::toString(value.takeError()) + " in:\n" + text);
  return std::move(*value);
}

const llvm::json::Value& at(const llvm::json::Value& root, llvm::StringRef path) {
  const llvm::json::Value* value = &root;
  for (const llvm::StringRef step : llvm::split(path, '/')) {
    const auto* object = value->getAsObject();
    const auto* array = value->getAsArray();
    size_t index = 0;
    if (array && llvm::to_integer(step, index) && index < array->size())
      value = &(*array)[index];
    else
      value = object ? object->get(step) : nullptr;
    if (!value) throw std::runtime_error("the JSON has no " + path.str());
  }
  return *value;
}

double numberAt(const llvm::json::Value& root, llvm::StringRef path) { return at(root, path).getAsNumber().value(); }

std::string textAt(const llvm::json::Value& root, llvm::StringRef path) {
  return at(root, path).getAsString().value().str();
}

} // namespace funarg::lab

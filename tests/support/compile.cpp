// From source text to a lowered module.
#include "frontend/frontend.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "strategies/runner.h"
#include "tests/support/support.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/thread.h>

namespace funarg::test {

void throwIfFailed(llvm::Error error) {
  if (error) throw std::runtime_error(llvm::toString(std::move(error)));
}

std::string repeat(int count, llvm::StringRef pattern, llvm::StringRef separator) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    if (number > 0) text += separator;
    for (const char letter : pattern)
      text += letter == '#' || letter == '@' ? std::to_string(number + (letter == '@')) : std::string(1, letter);
  }
  return text;
}

void onLargeStack(llvm::function_ref<void()> work) {
  static thread_local bool isOnOne = false;
  if (isOnOne) return work();
  constexpr std::optional<unsigned> stackBytes = 1U << 30;
  std::exception_ptr thrown;
  llvm::thread(stackBytes, [&] {
    isOnOne = true;
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
  }).join();
  if (thrown) std::rethrow_exception(thrown);
}

llvm::Expected<ir::Module> tryCompile(const ir::SourceFile& file) {
  std::optional<llvm::Expected<ir::Module>> result;
  onLargeStack([&] {
    result.emplace(file.name.ends_with(".cs") ? frontend::compileCSharp(file) : frontend::compileLam(file));
    if (*result) throwIfFailed(ir::verify(**result));
  });
  return std::move(*result);
}

ir::Module compile(llvm::StringRef source, std::string name) {
  return unwrap(tryCompile(unwrap(ir::SourceFile::fromBytes(std::move(name), source))));
}

ir::Module compileFile(const std::string& path) { return unwrap(tryCompile(unwrap(ir::SourceFile::read(path)))); }

const strategies::Registry& registry() {
  static const strategies::Registry builtIn;
  return builtIn;
}

strategies::Pipeline pipeline(llvm::StringRef spec) {
  const auto [passes, setting] = spec.split('+');
  std::optional<strategies::Pipeline> made = llvm::expectedToStdOptional(registry().strategy(passes));
  const auto names = llvm::split(passes, ',');
  if (!made) made = unwrap(registry().pipeline({names.begin(), names.end()}));
  if (setting.contains("rc")) made->setting.memory = strategies::Memory::Counted;
  if (setting.contains("file")) made->setting.unit = ir::Unit::File;
  if (setting.contains("function")) made->setting.unit = ir::Unit::Function;
  if (!setting.empty()) made->name += "+" + setting.str();
  return std::move(*made);
}

std::vector<std::string> strategyNames() {
  std::vector<std::string> names;
  for (const strategies::Strategy& strategy : registry().strategies())
    if (!strategy.passes.empty()) names.push_back(strategy.name);
  return names;
}

ir::Module lower(ir::Module module, const strategies::Pipeline& pipeline) {
  onLargeStack([&] { unwrap(strategies::runPipeline(pipeline, module)); });
  return module;
}

std::string dump(const ir::Module& module) {
  std::string text;
  onLargeStack([&] { text = ir::print(module); });
  return text;
}

ir::Module roundTrip(const ir::Module& module) { return lower(compile(dump(module), "dump.lam"), "none"); }

} // namespace funarg::test

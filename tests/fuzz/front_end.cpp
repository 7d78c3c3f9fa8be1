// A libFuzzer target for the front end that `FUNARG_COMPILE` names.
// Any bytes must get a diagnostic or a module, and a module must verify, print and read back.
#include "frontend/frontend.h"
#include "ir/printer.h"
#include "ir/verifier.h"

#include <llvm/Support/raw_ostream.h>

namespace {

using namespace funarg;

void require(llvm::Error error, const char* claim, const std::string& dump = {}) {
  if (!error) return;
  llvm::errs() << dump << "\nbroken: " << claim << ": " << llvm::toString(std::move(error)) << '\n';
  std::abort();
}

void checkDump(const std::string& dump) {
  llvm::Expected<ir::SourceFile> file = ir::SourceFile::fromBytes("dump.lam", dump);
  require(file.takeError(), "a dump is text", dump);
  llvm::Expected<ir::Module> module = frontend::compileLam(*file);
  require(module.takeError(), "a dump reads back", dump);
  require(ir::verify(*module), "what reads back verifies", dump);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  llvm::Expected<ir::SourceFile> file = ir::SourceFile::fromBytes("input", {reinterpret_cast<const char*>(data), size});
  if (!file) {
    llvm::consumeError(file.takeError());
    return 0;
  }
  llvm::Expected<ir::Module> module = frontend::FUNARG_COMPILE(*file);
  if (!module) {
    const auto render = [&](const ir::Diagnostic& diagnostic) { diagnostic.render(*file, llvm::nulls()); };
    require(llvm::handleErrors(module.takeError(), render), "every error is a diagnostic");
    return 0;
  }
  require(ir::verify(*module), "what compiles verifies");
  checkDump(ir::print(*module));
  return 0;
}

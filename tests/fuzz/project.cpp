// A libFuzzer target for `.csproj` files: their XML, conditions, properties and patterns.
#include "tools/lab/load/project.h"

#include <filesystem>
#include <fstream>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::filesystem::path path = std::filesystem::path(FUNARG_PROJECT_FOLDER) / "input.csproj";
  std::filesystem::remove(path); // Truncating it would make ext4 write to the disk.
  std::ofstream(path, std::ios::binary) << text;
  llvm::consumeError(funarg::lab::readProject(path).takeError());
  return 0;
}

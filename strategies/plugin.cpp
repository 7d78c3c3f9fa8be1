// Loads the two symbols that `FUNARG_PLUGIN` defines.
#include "strategies/plugin.h"

#include "strategies/registry.h"

#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::strategies {

llvm::Error Registry::loadPlugin(const std::string& path) {
  const auto refuse = [&](const std::string& reason) {
    return llvm::createStringError("cannot load plugin " + path + ": " + reason);
  };

  // Given a bare name, the system's loader would look everywhere but in the current folder.
  const std::string file = path.find('/') == std::string::npos ? "./" + path : path;
  std::string reason;
  auto library = llvm::sys::DynamicLibrary::getPermanentLibrary(file.c_str(), &reason);
  if (!library.isValid()) return refuse(reason);

  const auto* version = static_cast<const uint32_t*>(library.getAddressOfSymbol("funargPluginVersion"));
  if (version && *version != pluginApiVersion)
    return refuse(llvm::formatv("it was built for plugin version {0}, and this funarg has version {1}; rebuild it",
                                *version, pluginApiVersion));
  auto* describe = reinterpret_cast<void (*)(Plugin&)>(library.getAddressOfSymbol("funargDescribePlugin"));
  if (!version || !describe) return refuse("it has no FUNARG_PLUGIN entry point");

  Plugin plugin;
  describe(plugin);
  if (llvm::Error error = add(plugin)) return refuse(llvm::toString(std::move(error)));
  return llvm::Error::success();
}

} // namespace funarg::strategies

#include "frontend/csharp/syntax/settings.h"

namespace funarg::frontend::csharp {

std::vector<std::string> Settings::allSymbols() const {
  std::vector<std::string> all = symbols;
  all.insert(all.end(), {"RELEASE", "NET", "NETCOREAPP", "NET" + std::to_string(dotnetVersion) + "_0"});
  for (unsigned version = oldestDotnet; version <= dotnetVersion; ++version)
    all.push_back("NET" + std::to_string(version) + "_0_OR_GREATER");
  for (const char* version : {"1_0", "1_1", "2_0", "2_1", "2_2", "3_0", "3_1"})
    all.push_back(std::string("NETCOREAPP") + version + "_OR_GREATER");
  return all;
}

} // namespace funarg::frontend::csharp

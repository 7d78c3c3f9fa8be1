#include "jit/runtime/host.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t unlimited = UINT64_MAX;

/// So that a message can name the limit as a person would type it.
uint64_t inWholeMebibytes(uint64_t bytes) { return llvm::alignDown(bytes, 1 << 20); }

uint64_t limitOn(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : unlimited;
}

/// A file that is missing, or that says "max", sets no limit.
uint64_t limitIn(const std::filesystem::path& file) {
  uint64_t bytes = 0;
  return std::ifstream(file) >> bytes ? bytes : unlimited;
}

} // namespace

uint64_t controlGroupLimit(const std::filesystem::path& root) {
  uint64_t least = unlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is `id:controllers:path`, and that of version 2 names no controller.
  for (std::string line; std::getline(groups, line);) {
    const auto [controllers, path] = llvm::StringRef(line).split(':').second.split(':');
    const bool isUnified = controllers.empty();
    if (!isUnified && !llvm::is_contained(llvm::split(controllers, ','), "memory")) continue;
    std::filesystem::path folder = root / (isUnified ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    for (const llvm::StringRef step : llvm::split(path, '/')) {
      folder /= step.str();
      least = std::min(least, limitIn(folder / (isUnified ? "memory.max" : "memory.limit_in_bytes")));
    }
  }
  return least;
}

const Host& Host::current() {
  static const uint64_t physicalBytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  static const Host host{std::min(physicalBytes, controlGroupLimit("/")),
                         std::min(limitOn(RLIMIT_AS), limitOn(RLIMIT_DATA))};
  return host;
}

uint64_t Host::affordableHeapBytes() const { return inWholeMebibytes(std::min(memoryBytes / 3 * 2, addressBytes / 4)); }

uint64_t Host::affordableStackBytes() const { return inWholeMebibytes(std::min(memoryBytes / 2, addressBytes / 8)); }

uint64_t Host::compilerStackBytes() const { return inWholeMebibytes(std::min(uint64_t{1} << 30, addressBytes / 8)); }

} // namespace funarg::jit::runtime

// The limits that the system sets, read from a folder that stands for its root.
#include "jit/runtime/host.h"

#include <gtest/gtest.h>
#include <llvm/Support/FileSystem.h>

#include <fstream>
#include <map>

namespace funarg::jit::runtime {
namespace {

uint64_t limitGiven(const std::map<std::string, std::string>& files) {
  llvm::SmallString<128> folder;
  EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("funarg-host", folder));
  const std::filesystem::path root = folder.str().str();
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  }
  const uint64_t limit = controlGroupLimit(root);
  std::filesystem::remove_all(root);
  return limit;
}

TEST(ControlGroup, TheLeastLimitOnTheWayDownCounts) {
  EXPECT_EQ(limitGiven({{"proc/self/cgroup", "0::/jobs/ci/step\n"},
                        {"sys/fs/cgroup/jobs/memory.max", "3000\n"},
                        {"sys/fs/cgroup/jobs/ci/memory.max", "2000\n"},
                        {"sys/fs/cgroup/jobs/ci/step/memory.max", "max\n"},
                        {"sys/fs/cgroup/jobs/other/memory.max", "1000\n"}}),
            2000U);
}

TEST(ControlGroup, AContainerSeesItsOwnGroupAsTheRoot) {
  EXPECT_EQ(limitGiven({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/memory.max", "5000\n"}}), 5000U);
  EXPECT_EQ(limitGiven({{"proc/self/cgroup", "3:cpu:/docker/a1\n2:memory:/docker/a1\n"},
                        {"sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"}}),
            7000U);
}

TEST(ControlGroup, MayBeAbsent) { EXPECT_EQ(limitGiven({}), UINT64_MAX); }

TEST(Host, LeavesRoomBesideTheHeap) {
  constexpr uint64_t megabyte = 1 << 20;
  const Host container{.memoryBytes = 600 * megabyte, .addressBytes = UINT64_MAX};
  EXPECT_EQ(container.affordableHeapBytes(), 400 * megabyte);
  EXPECT_EQ(container.affordableStackBytes(), 300 * megabyte);
}

} // namespace
} // namespace funarg::jit::runtime

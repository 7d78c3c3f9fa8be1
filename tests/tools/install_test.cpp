// An installed funarg, used from another folder with nothing of the checkout.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using Install = Shell;

TEST_F(Install, BuildsAndLoadsAPluginOutsideTheTree) {
  output("cmake --install '" FUNARG_BUILD_DIR "' --prefix \"$PWD/first\" && mv first moved");
  output("cp -r moved/share/doc/funarg/examples/plugin . && cmake -S plugin -B out -DCMAKE_PREFIX_PATH=\"$PWD/moved\"");
  output("cmake --build out");
  const std::string funarg = "moved/bin/funarg ", plugin = " --plugin out/*.so";
  EXPECT_GT(output(funarg + "strategies" + plugin).size(), output(funarg + "strategies").size());
  EXPECT_THAT(output(funarg + "compare adders.lam --runs 1" + plugin),
              testing::HasSubstr("All strategies printed the same output."));
}

} // namespace
} // namespace funarg::lab

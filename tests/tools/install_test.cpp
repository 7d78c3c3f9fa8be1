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

TEST_F(Install, CarriesTheNoticesOfWhatIsCompiledIn) {
  if (!std::filesystem::exists("/usr/share/doc/libcli11-dev/copyright"))
    GTEST_SKIP() << "they come from Debian's packages";
  output("cmake --install '" FUNARG_BUILD_DIR "' --prefix \"$PWD/usr\"");
  for (const auto& [name, words] : {std::pair{"LLVM", "LLVM Exceptions"},
                                    {"Apache-2.0", "Apache License"},
                                    {"xxHash", "Yann Collet"},
                                    {"ConvertUTF", "Unicode, Inc."},
                                    {"CLI11", "University of Cincinnati"},
                                    {"pugixml", "Arseny Kapoulkine"},
                                    {"ICU", "Unicode, Inc."}})
    EXPECT_THAT(read(std::string("usr/share/doc/funarg/notices/") + name), testing::HasSubstr(words));
}

TEST_F(Install, BuildsAConversionOutsideTheTree) {
  output("cmake --install '" FUNARG_BUILD_DIR
         "' --prefix \"$PWD/usr\" && cp -r usr/share/doc/funarg/examples/conversion_plugin own");
  // No header that is installed may need one that is not.
  output("(cd usr/include/funarg && find . -name '*.h' -printf '#include \"%P\"\\n') >> own/hybrid.cpp");
  output("cmake -S own -B out -DCMAKE_PREFIX_PATH=\"$PWD/usr\" && cmake --build out");

  // A header, a code pointer and five captures; or those two, a link and one. The maker holds four either way.
  const std::string run = "usr/bin/funarg compare own/wide.lam --plugin out/*.so --runs 1 --format json ";
  const auto report = parseJson(output(run + "-s flat,hybrid -p hybrid:least=5 -- 10"));
  EXPECT_EQ(textAt(report, "programs/0/outputs"), "same");
  EXPECT_EQ(numberAt(report, "programs/0/results/0/allocations/closure/bytes"), 48 + 10 * 56);
  EXPECT_EQ(numberAt(report, "programs/0/results/1/allocations/closure/bytes"), 48 + 10 * 32);
  EXPECT_EQ(numberAt(report, "programs/0/results/2/allocations/closure/bytes"), 48 + 10 * 56);
  EXPECT_THAT(output("usr/bin/funarg explain own/wide.lam --plugin out/*.so -s hybrid"),
              testing::HasSubstr("captures `a`, through a link to its maker"));
}

} // namespace
} // namespace funarg::lab

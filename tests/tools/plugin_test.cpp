// `--plugin`, with the libraries of tests/plugins.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::HasSubstr;
using Plugins = Shell;

std::string library(const std::string& path) { return " '" FUNARG_BUILD_DIR "/" + path + "'"; }
const std::string withSink = " --plugin" + library("examples/plugin/libsink.so");

TEST_F(Plugins, TheExampleIsListedComparedDumpedAndExplained) {
  const std::string program = " examples/plugin/rare_branch.lam" + withSink;
  EXPECT_THAT(output("funarg strategies" + withSink), HasSubstr("allocation sinking"));
  EXPECT_THAT(output("funarg dump -s sink --after sink" + program), HasSubstr("@bind"));
  EXPECT_THAT(output("funarg explain -s sink" + program + " -- 1000"),
              HasSubstr("sunk: it is made only in the branch"));

  // One closure for the global, and then one for each call, or for each hundredth.
  const auto report = parseJson(output("funarg compare -s flat,sink --runs 1 --format json" + program + " -- 1000"));
  EXPECT_EQ(numberAt(report, "programs/0/results/0/allocations/closure/objects"), 1001);
  EXPECT_EQ(numberAt(report, "programs/0/results/1/allocations/closure/objects"), 11);
}

TEST_F(Plugins, TheExampleLeavesAClosureThatALoopOrTwoBranchesUse) {
  write("stays.lam", R"(fn main() {
    let n = arg(0, 1);
    let inLoop = () => n;
    for i in 0..3 { print(inLoop()); }
    let inBoth = () => n;
    if n > 0 { print(inBoth()); } else { print(-inBoth()); }
  })");
  EXPECT_EQ(output("funarg dump stays.lam --emit ir -s sink" + withSink),
            output("funarg dump stays.lam --emit ir -s flat"));
}

TEST_F(Plugins, ABareNameIsInTheCurrentFolder) {
  output("cp" + library("examples/plugin/libsink.so") + " .");
  EXPECT_THAT(output("funarg strategies --plugin libsink.so"), HasSubstr("allocation sinking"));
}

TEST_F(Plugins, WhatCannotBeLoadedIsRefusedWithTheReason) {
  const std::string load = "funarg strategies --plugin";
  expectFailure(load + " missing.so", 1, "cannot load plugin missing.so");
  expectFailure(load + library("tests/plugins/libno_entry_point.so"), 1, "no FUNARG_PLUGIN entry point");
  expectFailure(load + library("tests/plugins/libwrong_version.so"), 1, "built for plugin version 999");
  expectFailure("funarg strategies" + withSink + withSink, 1, "already a pass named `sink`");
}

TEST_F(Plugins, BadIrIsCaughtAndItsPassNamed) {
  expectFailure("funarg run adders.lam -p flat,careless --plugin" + library("tests/plugins/libbad_ir.so"), 1,
                "pass `careless` left invalid IR");
}

TEST_F(Plugins, ACrashEndsInAnExitStatus) {
  expectFailure("funarg run adders.lam -p flat,crash --plugin" + library("tests/plugins/libbad_ir.so"), 70,
                "internal error");
}

} // namespace
} // namespace funarg::lab

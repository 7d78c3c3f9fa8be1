// The interpreter has no collector to compare with, so these expect what follows from reachability.
#include "tests/jit/native.h"

namespace funarg::test {
namespace {

void expectOutput(const std::string& source, const std::string& expected) {
  using enum jit::GcStress;
  const ir::Module module = compile(lowered + "record Box(value: int);" + source);
  for (const unsigned optLevel : {0, 3}) {
    jit::Program program = compileNative(module, optLevel);
    for (const jit::GcStress stress : {Off, EveryAllocation, Frequent})
      EXPECT_EQ(run(program, {.stress = stress}).output, expected) << "-O" << optLevel;
  }
}

TEST(WeakHandles, FollowLiveObjectsAndForgetDeadOnes) {
  expectOutput(R"(
    fn main() {
      let handles = array(300, 0);
      let kept = array(100, @zero(Box));
      for i in 0..300 { let box = Box(i); handles[i] = @new_weak(box); if i % 3 == 0 { kept[i / 3] = box; } }
      live_bytes();
      var alive = 0;
      var same = 0;
      for i in 0..300 {
        let box = @read_weak<Box>(handles[i]);
        if !@is_null(box) { alive += 1; if box == kept[i / 3] && box.value == i { same += 1; } }
      }
      print(alive, same);
    })",
               "100 100\n");
}

TEST(WeakHandles, KeepNoLargeObjectAndLoseNoStaticOne) {
  expectOutput(R"(
    fn main() {
      let large = array(100000, 1);
      let first = @new_weak(large);
      let second = @new_weak(@static Box(2));
      print(live_bytes(), len(@read_weak<[int]>(first)), large[0]);
      print(live_bytes(), @is_null(@read_weak<[int]>(first)), @read_weak<Box>(second).value);
      print(@is_null(@read_weak<Box>(@new_weak(@zero(Box)))));
    })",
               "800016 100000 1\n0 true 2\ntrue\n");
}

TEST(WeakHandles, GiveTheObjectItself) {
  expectOutput(R"(
    fn main() {
      let box = Box(1);
      let again = @read_weak<Box>(@new_weak(box));
      again.value = 2;
      print(box.value);
    })",
               "2\n");
}

} // namespace
} // namespace funarg::test

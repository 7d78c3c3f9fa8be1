// A plugin with two faulty passes: one makes every function return a string, whatever its type says, and one crashes.
#include "strategies/plugin.h"

using namespace funarg;

FUNARG_PLUGIN(plugin) {
  const auto run = [](ir::Module& module, strategies::Journal&) {
    for (ir::Function& function : module.functions) function.body.exit = ir::Return{module.literal("oops")};
  };
  plugin.passes.push_back({"careless", "break the IR", strategies::Stage::AfterConversion, run});
  plugin.passes.push_back(
      {"crash", "abort", strategies::Stage::AfterConversion, [](ir::Module&, strategies::Journal&) { std::abort(); }});
}

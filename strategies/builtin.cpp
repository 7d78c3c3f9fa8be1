// A row here is all that a pass or a strategy needs to appear in the command line, its help and the tests.
#include "strategies/builtin.h"

#include "strategies/cache.h"
#include "strategies/conversion/conversions.h"
#include "strategies/defunc.h"
#include "strategies/guard.h"
#include "strategies/lift.h"
#include "strategies/simplify/simplify.h"
#include "strategies/specialize.h"
#include "strategies/stack.h"
#include "strategies/unbox.h"
#include "strategies/uncurry.h"
#include "strategies/unpack.h"

namespace funarg::strategies {

std::vector<Pass> builtinPasses() {
  using enum Stage;
  return {
      {"lift", "pass captures as arguments to functions that are only called", BeforeConversion, liftLambdas},
      {"flat", "copy each capture into the closure", Conversion, convertFlat},
      {"linked", "copy the maker's variables, and link to its closure for the rest", Conversion, convertLinked},
      {"display", "share one environment among the closures of a scope", Conversion, convertDisplay},
      {"roslyn", "convert as the C# compiler does", Conversion, convertRoslyn},
      {"roslyn10", "convert as the C# compiler did up to C# 10", Conversion, convertRoslyn10},
      {"cache", "make a closure once per program, receiver or loop", AfterConversion, cacheClosures},
      {"specialize", "copy functions and types for each set of lambdas", AfterConversion, specializeLambdaSets},
      {"defunc", "turn function values into variants, and their calls into matches", AfterConversion,
       defunctionalizeAll},
      {"defunc-some", "as `defunc`, but a tree of closures keeps its code pointers", AfterConversion,
       defunctionalizeSome},
      {"guard", "test for the smallest targets of an indirect call, and call them directly", AfterConversion,
       guardCalls},
      {"unbox", "keep small variants out of the heap", AfterConversion, unboxVariants},
      {"simplify", "inline calls, fold known values and drop dead objects", AfterConversion, simplify},
      {"uncurry", "join a call with the call of the function that it returns", AfterConversion, uncurryCalls},
      {"unpack", "pass a closure's fields in place of the closure", AfterConversion, unpackClosures},
      {"stack", "put closures, environments and cells that do not escape on the stack", Last, placeClosuresOnStack},
      {"stack-data", "as `stack`, for the program's own data too", Last, placeObjectsOnStack},
  };
}

std::vector<Strategy> builtinStrategies() {
  return {
      {"flat", "closure conversion: one object with the code and its captures", {"flat"}, {"closure-conversion"}},
      {"linked", "linked closures: outer variables are reached through a chain", {"linked"}},
      {"display", "display classes: one environment per scope, and a delegate", {"display"}},
      {"roslyn", "what the C# compiler does today", {"roslyn"}},
      {"roslyn10", "what the C# compiler did up to C# 10", {"roslyn10"}},
      {"lift", "lambda lifting: captures become arguments", {"lift", "flat"}, {"lambda-lifting"}},
      {"cache", "delegate caching: equal closures are made once", {"flat", "cache"}, {"delegate-caching"}},
      {"defunc",
       "defunctionalization: variants in place of code pointers",
       {"flat", "defunc"},
       {"defunctionalization"}},
      {"specialize", "lambda-set specialisation, then defunctionalization", {"flat", "specialize", "defunc"}},
      {"stack", "escape analysis: closures that stay local go on the stack", {"flat", "stack"}},
      {"best",
       "the fastest combination of passes",
       {"lift", "flat", "specialize", "defunc-some", "guard", "unbox", "simplify", "uncurry", "unpack", "stack-data"}},
      {"none", "no pass, for a program that is already converted", {}},
  };
}

} // namespace funarg::strategies

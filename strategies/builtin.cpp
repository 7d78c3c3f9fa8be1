// A row here is all that a pass or a strategy needs to appear in the command line, its help and the tests.
#include "strategies/builtin.h"

#include "strategies/adaptive/seen_guards.h"
#include "strategies/adaptive/shapes.h"
#include "strategies/control/state_machines.h"
#include "strategies/conversion/cache.h"
#include "strategies/conversion/conversions.h"
#include "strategies/conversion/fat.h"
#include "strategies/conversion/lift.h"
#include "strategies/dispatch/defunc.h"
#include "strategies/dispatch/guard.h"
#include "strategies/dispatch/specialize.h"
#include "strategies/memory/stack.h"
#include "strategies/memory/unbox.h"
#include "strategies/simplify/simplify.h"
#include "strategies/simplify/uncurry.h"
#include "strategies/simplify/unpack.h"

namespace funarg::strategies {

std::vector<Pass> builtinPasses() {
  using enum Stage;
  using enum Form;
  const Contract converts{.adds = Forms{CodePointer, CodeTest}};
  const Contract convertsWithStack{.adds = Forms{CodePointer, CodeTest, StackObject}};
  const Contract convertsWithStatics{.adds = Forms{CodePointer, CodeTest, StaticObject}};
  const Contract addsNothing{.adds = Forms{}}, addsStackObjects{.adds = Forms{StackObject}};
  const Contract addsStaticObjects{.adds = Forms{StaticObject}};
  // clang-format off
  return {
      {"lift", "pass captures as arguments to functions that are only called",
       BeforeConversion, liftLambdas, addsStackObjects, liftOptions()},
      {"flat", "copy each capture into the closure",
       Conversion, convertFlat, converts},
      {"linked", "copy the maker's variables, and link to its closure for the rest",
       Conversion, convertLinked, converts},
      {"display", "share one environment among the closures of a scope",
       Conversion, convertDisplay, converts},
      {"chez", "as `flat`, with no closure or no code pointer for a function that is only called",
       Conversion, convertChez, convertsWithStatics},
      {"shared", "as `chez`, and share records of captures where that is safe for space",
       Conversion, convertShared, convertsWithStatics, sharedOptions()},
      {"roslyn", "convert as the C# compiler does",
       Conversion, convertRoslyn, convertsWithStack, {}, Retention::Scope},
      {"roslyn10", "convert as the C# compiler did up to C# 10",
       Conversion, convertRoslyn10, convertsWithStack, {}, Retention::Scope},
      {std::string(stateMachinePassName), "turn iterators and async functions into state machines; runs unasked",
       AfterConversion, makeStateMachines, {.removes = {Suspension}, .adds = Forms{}}, {keepScopeOption}},
      {"cache", "make a closure once per program, receiver or loop",
       AfterConversion, cacheClosures, addsStaticObjects, cacheOptions()},
      {"fat", "move the code pointer out of the closure, to be passed beside it",
       AfterConversion, makeFunctionsFat, addsStaticObjects},
      {"specialize", "copy functions and types for each set of lambdas",
       AfterConversion, specializeLambdaSets, addsNothing, specializeOptions()},
      {"shapes", "copy code for the trees of closures and objects that a rehearsal finds hot",
       AfterConversion, specializeShapes, {.adds = Forms{CodeTest}}, shapesOptions(), {}, /*rehearses=*/true},
      {"guard-seen", "test for the targets that a call has in a rehearsal, the commonest first",
       AfterConversion, guardSeenCalls, {.adds = Forms{CodeTest}}, guardSeenOptions(), {}, /*rehearses=*/true},
      {"defunc", "turn function values into variants, and their calls into matches",
       AfterConversion, defunctionalizeAll,
       {.removes = {CodePointer, IndirectCall, CodeTest}, .adds = Forms{StaticObject}}, defuncOptions()},
      {"defunc-some", "as `defunc`, but a tree of closures keeps its code pointers",
       AfterConversion, defunctionalizeSome, addsStaticObjects, defuncSomeOptions()},
      {"guard", "test for the smallest targets of an indirect call, and call them directly",
       AfterConversion, guardCalls, {.adds = Forms{CodeTest}}, guardOptions()},
      {"unbox", "keep small variants out of the heap",
       AfterConversion, unboxVariants, addsNothing, unboxOptions()},
      {"simplify", "inline calls, fold known values and drop dead objects",
       AfterConversion, simplify, addsNothing, simplifyOptions()},
      {"uncurry", "join a call with the call of the function that it returns",
       AfterConversion, uncurryCalls, addsNothing, uncurryOptions()},
      {"unpack", "pass a closure's fields in place of the closure",
       AfterConversion, unpackClosures, addsNothing, unpackOptions()},
      {"stack", "put closures, environments and cells that do not escape on the stack",
       Last, placeClosuresOnStack, addsStackObjects},
      {"stack-data", "as `stack`, for the program's own data too",
       Last, placeObjectsOnStack, addsStackObjects, stackDataOptions()},
  };
  // clang-format on
}

std::vector<Strategy> builtinStrategies() {
  return {
      {"flat", "closure conversion: one object with the code and its captures", {"flat"}, {"closure-conversion"}},
      {"linked", "linked closures: outer variables are reached through a chain", {"linked"}},
      {"display", "display classes: one environment per scope, and a delegate", {"display"}},
      {"fat", "fat pointers: a code pointer and an environment, passed as a pair", {"flat", "fat"}},
      {"chez", "Chez Scheme's closures: none, or no code pointer, for well-known functions", {"chez"}},
      {"shared", "Shao and Appel's closures: shared where that is safe for space", {"shared"}},
      {"roslyn", "what the C# compiler does today: display classes, and cached delegates where it can", {"roslyn"}},
      {"roslyn10", "what the C# compiler did up to C# 10", {"roslyn10"}, {}, /*isComparedByDefault=*/false},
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
      {"adaptive",
       "`best`, with what a short rehearsal of the program shows",
       {"lift", "flat", "specialize", "shapes", "defunc-some", "guard-seen", "guard", "unbox", "simplify", "uncurry",
        "unpack", "stack-data"}},
      {"none", "no pass, for a program that is already converted", {}, {}, /*isComparedByDefault=*/false},
  };
}

} // namespace funarg::strategies

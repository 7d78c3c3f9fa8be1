#include "frontend/csharp/lowering/lowering.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/intrinsics.h"
#include "frontend/csharp/lowering/local_functions.h"
#include "frontend/csharp/lowering/multicast.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/statements.h"
#include "frontend/csharp/lowering/value_operations.h"
#include "ir/editing.h"
#include "ir/identity.h"
#include "ir/traverse.h"

namespace funarg::frontend::csharp {
namespace {

/// Wires the parts together. They call each other as the tree nests, so some hold others that are made after them.
struct Lowering {
  LoweringState state;
  LoweringUnit unit{state};

  FunctionLowering functions{unit, bodies, calls};
  BodyLowering bodies{unit, calls, functions, objects, places, statements};
  LocalFunctionLowering localFunctions{unit, bodies, places};
  Places places{unit, bodies, expressions, functions, localFunctions};
  StatementLowering statements{unit, bodies, expressions, places};
  ExpressionLowering expressions{unit, bodies, calls, delegates, functions, objects, places, values};
  CallLowering calls{unit, bodies, delegates, expressions, functions, intrinsics, localFunctions, places};
  DelegateLowering delegates{unit, bodies, calls, expressions, functions, localFunctions, objects, places};
  MulticastLowering multicast{unit, delegates, functions, objects};
  ObjectLowering objects{unit, calls, delegates, expressions, functions, intrinsics};
  Intrinsics intrinsics{unit, bodies, calls, delegates, functions, multicast, objects, values};
  ValueOperations values{unit, calls, delegates, expressions, functions, objects};
};

ir::Module lowerOnce(Program& program, Function& entry, Variance& variance) {
  Lowering lowering{{program, variance}};
  lowering.functions.lowerProgram(entry);
  return std::move(lowering.state.output.module);
}

} // namespace

ir::Module lowerProgram(Program& program, Function& entry) {
  Variance variance;
  ir::Module module;
  do module = lowerOnce(program, entry, variance);
  while (variance.settle(program));
  ir::removeUnreachableFunctions(module);
  for (ir::Function& function : module.functions) ir::markTailCalls(module, function.body);
  ir::assignIdentities(module);
  return module;
}

} // namespace funarg::frontend::csharp

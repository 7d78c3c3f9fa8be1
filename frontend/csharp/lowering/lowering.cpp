#include "frontend/csharp/lowering/lowering.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegate_intrinsics.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/handlers.h"
#include "frontend/csharp/lowering/intrinsics.h"
#include "frontend/csharp/lowering/jumps.h"
#include "frontend/csharp/lowering/local_functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/statements.h"
#include "frontend/csharp/lowering/suspensions.h"
#include "frontend/csharp/lowering/value_operations.h"
#include "frontend/csharp/lowering/virtual_calls.h"
#include "ir/editing.h"
#include "ir/identity.h"
#include "ir/traverse.h"

namespace funarg::frontend::csharp {
namespace {

/// Wires the parts together. They call each other as the tree nests, so some hold others that are made after them.
struct Lowering {
  LoweringState state;
  LoweringUnit unit{state};

  FunctionLowering functions{unit, bodies, calls, handlers, virtuals};
  BodyLowering bodies{unit, functions, jumps, objects, places, suspensions};
  SuspensionLowering suspensions{unit, bodies, expressions, functions, places};
  LocalFunctionLowering localFunctions{unit, bodies, places};
  Places places{unit, bodies, expressions, functions, localFunctions, objects};
  StatementLowering statements{unit, expressions, handlers, jumps, places};
  JumpLowering jumps{unit, bodies, statements};
  HandlerLowering handlers{unit, expressions, functions, jumps, objects, places, statements};
  ExpressionLowering expressions{unit, bodies, calls, delegates, functions, objects, places, suspensions, values};
  CallLowering calls{unit,       bodies,         delegates, expressions, functions,
                     intrinsics, localFunctions, objects,   places,      virtuals};
  VirtualCalls virtuals{unit, bodies, calls, functions, intrinsics};
  DelegateLowering delegates{unit, bodies, calls, expressions, functions, localFunctions, objects, places, virtuals};
  DelegateIntrinsics delegateIntrinsics{unit, delegates, functions};
  ObjectLowering objects{unit, delegates, expressions, functions};
  Intrinsics intrinsics{unit, bodies, calls, delegateIntrinsics, delegates, functions, objects, values};
  ValueOperations values{unit, calls, delegates, expressions, functions, intrinsics, objects, virtuals};
};

/// Tags that nothing depends on would only clutter a dump.
void dropTags(ir::Module& module) {
  for (ir::Function& function : module.functions)
    ir::walk(function.body, [](ir::Stmt& stmt) {
      if (auto* lambda = stmt.as<ir::Lambda>()) lambda->tag = 0;
      if (auto* group = stmt.as<ir::FunctionRef>()) group->tag = 0;
    });
}

/// None if lowering has found variance that changes how types are represented.
std::optional<ir::Module> tryLowering(Program& program, Function& entry, Variance& variance) {
  Lowering lowering{{program, variance}};
  lowering.functions.lowerProgram(entry);
  if (variance.settle(program)) return std::nullopt;
  ir::Module& module = lowering.state.output.module;
  lowering.state.classes.applyTo(module);
  module.csharp.functions = lowering.state.origins.functions();
  if (const std::optional<FaultThrowers>& throwers = lowering.handlers.faultThrowers())
    throwOnFaults(module, *throwers);
  if (!lowering.state.tags.isRead() && !variance.isUsed()) dropTags(module);
  return std::move(module);
}

} // namespace

ir::Module lowerProgram(Program& program, Function& entry) {
  Variance variance;
  std::optional<ir::Module> lowered;
  while (!lowered) lowered = tryLowering(program, entry, variance);
  ir::Module module = std::move(*lowered);
  ir::removeUnreachableFunctions(module);
  for (ir::Function& function : module.functions) ir::markTailCalls(module, function.body);
  ir::assignIdentities(module);
  return module;
}

} // namespace funarg::frontend::csharp

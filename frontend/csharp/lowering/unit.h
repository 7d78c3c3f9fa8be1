// What every part of the lowering has: the emitter, the instances, and the function and scope that are being lowered.
#pragma once

#include "frontend/csharp/instantiation/classes.h"
#include "frontend/csharp/instantiation/delegate_tags.h"
#include "frontend/csharp/instantiation/instances.h"
#include "frontend/csharp/instantiation/representation.h"
#include "frontend/csharp/lowering/frames.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {

struct LoweringState {
  Program& program;
  Variance& variance;
  EmitterState output;
  SourceLoc blame; ///< The nearest position in the user's file, even while the library is lowered.
  Origins origins;
  Representation representation{program, variance, output.module, origins, blame};
  Instances instances{output.module, blame};
  Classes classes{program};
  DelegateTags tags;
  Frame* frame = nullptr;
  ScopeState* scope = nullptr;
};

/// A copy shares the state of its original.
class LoweringUnit : public Emitter {
public:
  explicit LoweringUnit(LoweringState& state)
      : Emitter(state.output), program_(state.program), variance_(state.variance), blame_(state.blame),
        origins_(state.origins), representation_(state.representation), instances_(state.instances),
        classes_(state.classes), tags_(state.tags), frame_(state.frame), scope_(state.scope) {}

protected:
  /// With the type arguments of the instance that is being lowered filled in.
  const Type* closed(const Type* type);
  FunctionUse closed(FunctionUse use);
  ir::TypeId typeOf(const Type* type) { return representation_.typeOf(type); }
  Atom zero(const Type* type) { return Atom::zero(typeOf(type)); }
  /// Emits a `New`, a `NewArray` or an `ArrayOf` that makes an object of exactly `type`, or the box for such a value.
  ir::VarId allocate(const Type* type, ir::Op allocation);
  /// The origin of a part of the function that is being lowered.
  ir::Origin originOf(const void* part, SourceLoc position) { return origins_.of(part, position, where.author); }
  /// What a constructor does on behalf of the `new` that called it is reported there, as the library's work is.
  ir::Origin atCaller() const { return {SourceLoc{}, where.id, ir::Author::Library}; }

  Program& program_;
  Variance& variance_;
  SourceLoc& blame_;
  Origins& origins_;
  Representation& representation_;
  Instances& instances_;
  Classes& classes_;
  DelegateTags& tags_;
  Frame*& frame_;
  ScopeState*& scope_;
};

} // namespace funarg::frontend::csharp

// Lowers calls, and with them `ref` and `out`, for which the IR has no pointers.
//
// Such an argument is copied in and out when the callee cannot reach its place in any other way. Otherwise the callee
// is specialised to that kind of place: it is given the object or the array, or, for a captured variable, is lowered
// at the call as a local function that captures it. Nothing is allocated either way.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class DelegateLowering;
class ExpressionLowering;
class FunctionLowering;
class Intrinsics;
class LocalFunctionLowering;
class Places;

std::vector<const Function*> overridesIn(Program& program);

class CallLowering : LoweringUnit {
public:
  CallLowering(const LoweringUnit& unit, BodyLowering& bodies, DelegateLowering& delegates,
               ExpressionLowering& expressions, FunctionLowering& functions, Intrinsics& intrinsics,
               LocalFunctionLowering& localFunctions, Places& places)
      : LoweringUnit(unit), bodies_(bodies), delegates_(delegates), expressions_(expressions), functions_(functions),
        intrinsics_(intrinsics), localFunctions_(localFunctions), places_(places) {}

  bool isLoweringInPlace() const { return !inPlace_.empty(); }
  Atom lowerCall(const Call& node);
  Atom lowerInvoke(const Invoke& node);
  /// `args` starts with the receiver, if there is one.
  Atom callFunction(const FunctionUse& use, Atoms args);
  void refuseObservableCopies();
  void noteDelegateTarget(const Type* delegate, const Function& target);

private:
  struct Passed {
    Atom value;
    std::optional<Place> place;
    const Expr* expr;
  };
  Atom blankObject(const Type* type);
  std::vector<Passed> evaluateArguments(const Exprs& arguments, const std::vector<Parameter>& parameters);
  Aliases chooseAliases(const Function& callee, const std::vector<Passed>& passed);
  Atom pass(const std::vector<Passed>& passed, const std::vector<Parameter>& parameters, const Aliases& aliases,
            Atoms args, llvm::function_ref<Atom(Atoms)> call);
  Atom callInPlace(const FunctionUse& use, const Aliases& aliases, Atoms args);
  void refuseCoincidingCopies(const std::vector<Passed>& passed);
  bool mayReach(const Function& callee, const Expr& place) const;

  BodyLowering& bodies_;
  DelegateLowering& delegates_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  Intrinsics& intrinsics_;
  LocalFunctionLowering& localFunctions_;
  Places& places_;
  std::map<InstanceKey, ir::VarId> inPlace_; ///< The functions that are being lowered at their call.
  size_t inPlaceCount_ = 0;
  /// The user's methods that the library and formatting may call.
  std::vector<const Function*> overrides_ = overridesIn(program_);
  std::multimap<const Type*, const Function*> delegateTargets_;
  std::vector<std::pair<const Type*, const Expr*>> copiedForDelegates_;
};

} // namespace funarg::frontend::csharp

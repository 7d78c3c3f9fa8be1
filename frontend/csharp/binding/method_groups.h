// Converts method groups to delegate types, and binds `new D(...)`.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class Conversions;
class LambdaBinder;
class NameLookup;
class Overloads;

class MethodGroupBinder : BindingUnit {
public:
  MethodGroupBinder(const BindingUnit& unit, CallBinder& calls, Conversions& conversions, LambdaBinder& lambdas,
                    NameLookup& names, Overloads& overloads)
      : BindingUnit(unit), calls_(calls), conversions_(conversions), lambdas_(lambdas), names_(names),
        overloads_(overloads) {}

  Expr* pendingGroup(MethodGroup group);
  const Type* typeOfGroup(const MethodGroup& group);
  Expr* newDelegate(const Type* type, const Arguments& arguments);
  const Type* resultOfGroup(const MethodGroup& group, const std::vector<Parameter>& parameters);

private:
  Arguments placeholders(const std::vector<Parameter>& parameters);
  std::optional<Candidate> pickForDelegate(const MethodGroup& group, const Type* type, Mismatch& mismatch);
  Expr* convertGroup(const MethodGroup& group, const Type* type);

  CallBinder& calls_;
  Conversions& conversions_;
  LambdaBinder& lambdas_;
  NameLookup& names_;
  Overloads& overloads_;
};

} // namespace funarg::frontend::csharp

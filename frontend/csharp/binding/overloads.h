// Overload resolution, after section 12.6.4 of the C# specification.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class Conversions;
class LambdaBinder;
class MethodGroupBinder;

class Overloads : BindingUnit {
public:
  Overloads(const BindingUnit& unit, Conversions& conversions, LambdaBinder& lambdas, MethodGroupBinder& groups)
      : BindingUnit(unit), conversions_(conversions), lambdas_(lambdas), groups_(groups) {}

  std::optional<Candidate> pickOverload(const MethodGroup& group, const Arguments& arguments, Mismatch& mismatch,
                                        Filter admits = {});
  std::optional<Candidate> pickAmong(std::vector<FunctionUse> uses, const MethodGroup& group,
                                     const Arguments& arguments, Mismatch& mismatch, Filter admits);
  /// Those of .NET's own members that fit best. None for a call that the library makes.
  std::vector<Candidate> bestDotnetOverloads(const MethodGroup& group, const Arguments& arguments, Filter admits);

private:
  std::optional<Candidate> fit(FunctionUse use, const Arguments& arguments, bool isExpanded, Mismatch& mismatch);
  bool fitsArgument(const Argument& argument, const Parameter& parameter, const Type* target, Mismatch& mismatch);
  std::optional<Candidate> pickExtension(const MethodGroup& group, const Arguments& arguments, bool ofLibrary,
                                         Mismatch& mismatch, Filter admits);
  std::vector<Candidate> fitAll(const std::vector<FunctionUse>& uses, const Arguments& arguments, Mismatch& mismatch,
                                Filter admits);
  /// Drops the methods of types that another fitting method's type derives from.
  void dropHidden(std::vector<Candidate>& fitting);
  /// The candidates that no other is better than.
  std::vector<Candidate> unbeaten(const std::vector<Candidate>& fitting, const Arguments& arguments);
  bool isBetter(const Candidate& a, const Candidate& b, const Arguments& arguments);
  int compareTargets(Expr* value, const Type* a, const Type* b);
  /// Refuses the call unless `chosen` stands for one of the `real` overloads.
  void requireStandIn(const std::optional<Candidate>& chosen, const std::vector<Candidate>& real,
                      const MethodGroup& group, const Arguments& arguments);

  Conversions& conversions_;
  LambdaBinder& lambdas_;
  MethodGroupBinder& groups_;
};

} // namespace funarg::frontend::csharp

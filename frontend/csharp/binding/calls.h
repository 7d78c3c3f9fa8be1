// Binds calls and their arguments.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class AssignmentBinder;
class Conversions;
class CreationBinder;
class ExpressionBinder;
class FunctionBinder;
class LocalNames;
class NameLookup;
class OperatorBinder;
class Overloads;
class StringBinder;

class CallBinder : BindingUnit {
public:
  CallBinder(const BindingUnit& unit, AssignmentBinder& assignments, Conversions& conversions, CreationBinder& creation,
             ExpressionBinder& expressions, FunctionBinder& functions, LocalNames& locals, NameLookup& names,
             OperatorBinder& operators, Overloads& overloads, StringBinder& strings)
      : BindingUnit(unit), assignments_(assignments), conversions_(conversions), creation_(creation),
        expressions_(expressions), functions_(functions), locals_(locals), names_(names), operators_(operators),
        overloads_(overloads), strings_(strings) {}

  Expr* bind(const ast::Invocation& syntax);
  Arguments bindArguments(const std::vector<ast::Argument>& syntax);
  Candidate requireOverload(const MethodGroup& group, const Arguments& arguments);
  Expr* callGroup(const MethodGroup& group, Arguments arguments);
  Expr* callMember(Expr* receiver, const std::string& name, Arguments arguments);
  /// A call of, or with, something unknown.
  Expr* callUnknown(Expr* callee, const Arguments& arguments, const Type* result = nullptr);
  Expr* receiverFor(const MethodGroup& group, const Function& function);
  /// The arguments in the order of the parameters. If that is not their order of evaluation, it goes into `effects`.
  Exprs arrangeArguments(const Candidate& candidate, const Arguments& arguments, Expr*& receiver, Exprs& effects);

private:
  /// What an attribute such as `[CallerMemberName]` gives a parameter that has no argument, or null.
  Expr* callerInfo(const ast::Parameter& parameter, const Candidate& candidate, const Arguments& arguments);

  AssignmentBinder& assignments_;
  Conversions& conversions_;
  CreationBinder& creation_;
  ExpressionBinder& expressions_;
  FunctionBinder& functions_;
  LocalNames& locals_;
  NameLookup& names_;
  OperatorBinder& operators_;
  Overloads& overloads_;
  StringBinder& strings_;
};

} // namespace funarg::frontend::csharp

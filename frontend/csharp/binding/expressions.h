// Binds expressions: the dispatch, and the kinds that need little of their own.
#pragma once

#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class AssignmentBinder;
class CallBinder;
class CollectionBinder;
class Conversions;
class CreationBinder;
class IndexBinder;
class LambdaBinder;
class LocalNames;
class NameLookup;
class OperatorBinder;
class PatternBinder;
class StringBinder;
class SuspensionBinder;

class ExpressionBinder : BindingUnit {
public:
  ExpressionBinder(const BindingUnit& unit, AssignmentBinder& assignments, CallBinder& calls,
                   CollectionBinder& collections, Conversions& conversions, CreationBinder& creation,
                   IndexBinder& indexing, LambdaBinder& lambdas, LocalNames& locals, NameLookup& names,
                   OperatorBinder& operators, PatternBinder& patterns, StringBinder& strings,
                   SuspensionBinder& suspensions)
      : BindingUnit(unit), assignments_(assignments), calls_(calls), collections_(collections),
        conversions_(conversions), creation_(creation), indexing_(indexing), lambdas_(lambdas), locals_(locals),
        names_(names), operators_(operators), patterns_(patterns), strings_(strings), suspensions_(suspensions) {}

  /// The result may have no type yet, or be void.
  Expr* bindExpr(const ast::Expr& syntax);
  /// As `bindExpr`, for an expression that need not be readable.
  Expr* bindTarget(const ast::Expr& syntax);
  Expr* bindTyped(const ast::Expr& syntax);
  Expr* bindAs(const ast::Expr& syntax, const Type* type);
  Expr* bindCondition(const ast::Expr& syntax);
  /// `throw exception`, which has any type.
  Expr* throwing(Expr* exception, const Type* type);
  Expr* requireReadable(Expr* expr);
  Expr* valueOf(const Meaning& meaning);
  /// Gives one type to the values of `?:` or of a `switch`, or leaves it to the context. `build` joins them.
  Expr* joinBranches(const Exprs& branches, const std::function<Expr*(const Exprs&)>& build);

private:
  Expr* bindByKind(const ast::Expr& syntax);
  Expr* bind(const ast::NullLiteral&);
  Expr* bind(const ast::BoolLiteral& syntax);
  Expr* bind(const ast::IntegerLiteral& syntax);
  Expr* bind(const ast::RealLiteral& syntax);
  Expr* bind(const ast::CharLiteral& syntax);
  Expr* bind(const ast::StringLiteral& syntax);
  Expr* bind(const ast::Identifier& syntax);
  Expr* bind(const ast::MemberAccess& syntax);
  Expr* bind(const ast::This&);
  Expr* bind(const ast::ConditionalReceiver&);
  Expr* bind(const ast::ConditionalAccess& syntax);
  Expr* bind(const ast::Conditional& syntax);
  Expr* bind(const ast::Tuple& syntax);
  Expr* bind(const ast::Declaration& syntax);
  Expr* bind(const ast::Default& syntax);
  Expr* bind(const ast::TypeOf& syntax);
  Expr* bind(const ast::Throw& syntax);
  Expr* bind(const ast::Range& syntax);
  Expr* bind(const ast::DecimalLiteral& syntax);
  Expr* bind(const ast::Base&);
  Expr* bind(const ast::SizeOf& syntax);
  Expr* bind(const ast::Checked& syntax);
  Expr* bind(const ast::Ref& syntax);
  Expr* bind(const ast::Initializer&);
  Expr* bind(const ast::Cast& syntax);
  Expr* bind(const ast::As& syntax);

  AssignmentBinder& assignments_;
  CallBinder& calls_;
  CollectionBinder& collections_;
  Conversions& conversions_;
  CreationBinder& creation_;
  IndexBinder& indexing_;
  LambdaBinder& lambdas_;
  LocalNames& locals_;
  NameLookup& names_;
  OperatorBinder& operators_;
  PatternBinder& patterns_;
  StringBinder& strings_;
  SuspensionBinder& suspensions_;
};

} // namespace funarg::frontend::csharp

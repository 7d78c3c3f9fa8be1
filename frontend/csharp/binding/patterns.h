// Binds patterns, as tests that assign their variables, and the expressions that use them.
#pragma once

#include "frontend/csharp/binding/pattern_reads.h"
#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class AssignmentBinder;
class Conversions;
class ExpressionBinder;
class IndexBinder;
class LocalNames;
class NameLookup;
class OperatorBinder;

class PatternBinder : BindingUnit {
public:
  PatternBinder(const BindingUnit& unit, AssignmentBinder& assignments, Conversions& conversions,
                ExpressionBinder& expressions, IndexBinder& indexing, LocalNames& locals, NameLookup& names,
                OperatorBinder& operators)
      : BindingUnit(unit), assignments_(assignments), conversions_(conversions), expressions_(expressions),
        indexing_(indexing), locals_(locals), names_(names), operators_(operators) {}

  Expr* bind(const ast::Is& syntax);
  Expr* bind(const ast::SwitchExpr& syntax);
  Expr* bindCase(const ast::Pattern& pattern, const ast::Expr* guard, Expr* subject, PatternReads& reads);

private:
  using Subject = PatternReads::Subject;
  struct Match {
    Expr* test;
    const Type* narrowed; ///< What the subject is known to be if the test holds.
  };
  /// `subject` has been held.
  Match bindPattern(const ast::Pattern& syntax, const Subject& subject, PatternReads& reads);
  Match bindByKind(const ast::Pattern& syntax, const Subject& subject, PatternReads& reads);
  Match matchBoth(const ast::BinaryPattern& syntax, const Subject& subject, PatternReads& reads);
  Match matchConstant(const ast::ConstantPattern& syntax, Expr* subject);
  Match matchType(const ast::TypePattern& syntax, Subject subject, PatternReads& reads);
  Match matchList(const ast::ListPattern& syntax, Subject subject, PatternReads& reads);
  Expr* matchPart(const ast::Pattern& syntax, Subject part, PatternReads& reads);
  Expr* matchPositions(const std::vector<ast::Subpattern>& syntax, Subject subject, PatternReads& reads);

  AssignmentBinder& assignments_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  IndexBinder& indexing_;
  LocalNames& locals_;
  NameLookup& names_;
  OperatorBinder& operators_;
};

} // namespace funarg::frontend::csharp

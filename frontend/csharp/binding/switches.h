// Binds the `switch` statement, with `goto case` and `goto default`.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class Conversions;
class ExpressionBinder;
class LocalNames;
class PatternBinder;
class StatementBinder;

class SwitchBinder : BindingUnit {
public:
  SwitchBinder(const BindingUnit& unit, Conversions& conversions, ExpressionBinder& expressions, LocalNames& locals,
               PatternBinder& patterns, StatementBinder& statements)
      : BindingUnit(unit), conversions_(conversions), expressions_(expressions), locals_(locals), patterns_(patterns),
        statements_(statements) {}

  Stmt* bind(const ast::Switch& syntax);
  Stmt* bind(const ast::Goto& syntax);

private:
  struct Section {
    const ast::SwitchSection* syntax;
    Expr* test = nullptr; ///< Null if its only label is `default`.
    bool isDefault = false;
    std::vector<Stmt*> statements;
  };

  Expr* governingValue(Expr* value);
  Value caseValue(const ast::Expr& syntax);
  void nestSections(const std::vector<Section>& sections, Block& whole, bool mayBeExhaustive);
  void chainSections(const std::vector<Section>& sections, Block& whole, bool mayBeExhaustive);

  Conversions& conversions_;
  ExpressionBinder& expressions_;
  LocalNames& locals_;
  PatternBinder& patterns_;
  StatementBinder& statements_;
};

} // namespace funarg::frontend::csharp

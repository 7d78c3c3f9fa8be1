// Binds collection expressions, such as `[a, ..b]`, so that they allocate what the C# compiler's do.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class Conversions;
class CreationBinder;
class ExpressionBinder;
class IndexBinder;
class NameLookup;

class CollectionBinder : BindingUnit {
public:
  CollectionBinder(const BindingUnit& unit, CallBinder& calls, Conversions& conversions, CreationBinder& creation,
                   ExpressionBinder& expressions, IndexBinder& indexing, NameLookup& names)
      : BindingUnit(unit), calls_(calls), conversions_(conversions), creation_(creation), expressions_(expressions),
        indexing_(indexing), names_(names) {}

  Expr* bind(const ast::Collection& syntax);

private:
  struct Item {
    Expr* value;
    bool isSpread;
  };
  using Items = std::vector<Item>;

  /// The type of the elements that `[...]` may give to `type`, or null.
  const Type* elementOf(const Type* type);
  Expr* build(Items items, const Type* type);
  Expr* buildReadOnly(const Items& items, const Type* type);
  Expr* buildByAdding(Items items, const Type* type);
  Expr* totalLength(const Items& items);

  CallBinder& calls_;
  Conversions& conversions_;
  CreationBinder& creation_;
  ExpressionBinder& expressions_;
  IndexBinder& indexing_;
  NameLookup& names_;
};

} // namespace funarg::frontend::csharp

// What mutable variables, and the assignable fields of a function's own objects, hold at one point of that function.
#pragma once

#include "ir/nodes.h"

namespace funarg::strategies {

/// It is copied at each branch, so it keeps only a few facts: those about the newest variables and objects.
class Contents {
public:
  /// A variable itself, or a field of the object that it names.
  struct Place {
    ir::VarId var;
    ir::TypeId declarer; ///< The record that declares the field, or none.
    uint32_t field = 0;

    friend auto operator<=>(const Place&, const Place&) = default;
  };

  std::optional<ir::Atom> valueAt(const Place& place) const;
  void set(const Place& place, const ir::Atom& value);

  void forgetVariable(ir::VarId var);
  /// In every object.
  void forgetField(ir::TypeId declarer, uint32_t field);
  void forgetFields();
  /// Forgets what mentions `first` or a later variable, since those are going out of scope.
  void forgetFrom(ir::VarId first);
  /// Keeps what `other` agrees with.
  void intersect(const Contents& other);

private:
  struct Fact {
    Place place;
    ir::Atom value;
  };

  std::vector<Fact> facts_; ///< Sorted by place.
};

} // namespace funarg::strategies

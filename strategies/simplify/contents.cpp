#include "strategies/simplify/contents.h"

#include <algorithm>

namespace funarg::strategies {

using namespace ir;

std::optional<Atom> Contents::valueAt(const Place& place) const {
  const auto fact = std::ranges::lower_bound(facts_, place, {}, &Fact::place);
  return fact != facts_.end() && fact->place == place ? std::optional(fact->value) : std::nullopt;
}

void Contents::set(const Place& place, const Atom& value) {
  constexpr size_t maxFacts = 96;
  const auto fact = std::ranges::lower_bound(facts_, place, {}, &Fact::place);
  if (fact != facts_.end() && fact->place == place)
    fact->value = value;
  else
    facts_.insert(fact, {place, value});
  if (facts_.size() > maxFacts) facts_.erase(facts_.begin());
}

void Contents::forgetVariable(VarId var) {
  std::erase_if(facts_, [&](const Fact& fact) { return fact.place.var == var; });
}

void Contents::forgetField(TypeId declarer, uint32_t field) {
  std::erase_if(facts_, [&](const Fact& fact) { return fact.place.declarer == declarer && fact.place.field == field; });
}

void Contents::forgetFields() {
  std::erase_if(facts_, [](const Fact& fact) { return static_cast<bool>(fact.place.declarer); });
}

void Contents::forgetFrom(VarId first) {
  std::erase_if(facts_, [&](const Fact& fact) {
    return fact.place.var >= first || (fact.value.var() && fact.value.var() >= first);
  });
}

void Contents::intersect(const Contents& other) {
  std::erase_if(facts_, [&](const Fact& fact) { return other.valueAt(fact.place) != fact.value; });
}

} // namespace funarg::strategies

// Typed indices, and the tables that they index.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

namespace funarg::ir {

/// An index into one kind of table. The default value names nothing and tests false.
template <class Tag> struct Id {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t index = none;

  explicit constexpr operator bool() const { return index != none; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

using TypeId = Id<struct TypeTag>;
using VarId = Id<struct VarTag>;
using FuncId = Id<struct FuncTag>;
using GlobalId = Id<struct GlobalTag>;
using ClassId = Id<struct ClassTag>;
using SelectorId = Id<struct SelectorTag>;
using LabelId = Id<struct LabelTag>;

/// Owns the entities that `Key` names. Adding one leaves references to the others valid.
template <class Key, class Entity> class Table {
public:
  Key add(Entity entity) {
    entities_.push_back(std::move(entity));
    return Key{size() - 1};
  }
  Entity& operator[](Key key) { return entities_[key.index]; }
  const Entity& operator[](Key key) const { return entities_[key.index]; }
  uint32_t size() const { return static_cast<uint32_t>(entities_.size()); }

  /// The keys in use at the time of the call, so a loop over them may add entities.
  std::vector<Key> ids() const {
    std::vector<Key> keys(size());
    for (uint32_t index = 0; index < size(); ++index) keys[index] = Key{index};
    return keys;
  }
  auto begin() { return entities_.begin(); }
  auto end() { return entities_.end(); }
  auto begin() const { return entities_.begin(); }
  auto end() const { return entities_.end(); }

private:
  std::deque<Entity> entities_;
};

} // namespace funarg::ir

template <class Tag> struct std::hash<funarg::ir::Id<Tag>> {
  size_t operator()(funarg::ir::Id<Tag> id) const noexcept { return id.index; }
};

// Pattern matching on a std::variant.
#pragma once

#include <concepts>
#include <variant>

namespace funarg::ir {

template <class... Handlers> struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers> Overloaded(Handlers...) -> Overloaded<Handlers...>;

/// Lets one handler take several alternatives: `[](const OneOf<Loop, For> auto& loop) { ... }`.
template <class Node, class... Nodes>
concept OneOf = (std::same_as<Node, Nodes> || ...);

/// A handler that gives `result` for any of `Nodes`. Unlike a catch-all, it does not take one that is added later.
template <class... Nodes> constexpr auto anyOf(auto result) {
  return Overloaded{[result](const Nodes&) { return result; }...};
}

/// Likewise, a handler that does nothing.
template <class... Nodes> constexpr auto ignoring() {
  return Overloaded{[](const Nodes&) {}...};
}

/// Calls the handler that takes `value`'s alternative. With no catch-all, a new alternative breaks the build.
template <class Variant, class... Handlers> decltype(auto) dispatch(Variant&& value, Handlers... handlers) {
  return std::visit(Overloaded<Handlers...>{std::move(handlers)...}, std::forward<Variant>(value));
}

} // namespace funarg::ir

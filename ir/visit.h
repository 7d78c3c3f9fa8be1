// Pattern matching on a std::variant.
#pragma once

#include <variant>

namespace funarg::ir {

template <class... Handlers> struct Overloaded : Handlers... {
  using Handlers::operator()...;
};

/// Calls the handler that takes `value`'s alternative. With no catch-all, a new alternative breaks the build.
template <class Variant, class... Handlers> decltype(auto) dispatch(Variant&& value, Handlers... handlers) {
  return std::visit(Overloaded<Handlers...>{std::move(handlers)...}, std::forward<Variant>(value));
}

} // namespace funarg::ir

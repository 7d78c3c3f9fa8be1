// The thresholds and switches of passes, which `-p lift:max-args=2,flat` sets.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace funarg::strategies {

/// A whole number from 0 to `most`. With a `most` of 1 it is a switch. Declare it `constexpr`, beside its pass.
struct Option {
  std::string_view name;
  uint32_t fallback;
  std::string_view description;
  uint32_t most = 1'000'000;
};

/// The values that a list of passes gives to the options of one pass.
struct Settings {
  std::map<std::string_view, uint32_t> given;
  std::vector<std::string> arguments = {}; ///< The program's, for a pass that rehearses it.

  uint32_t operator[](const Option& option) const {
    const auto found = given.find(option.name);
    return found == given.end() ? option.fallback : found->second;
  }
};

} // namespace funarg::strategies

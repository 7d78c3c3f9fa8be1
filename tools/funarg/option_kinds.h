// The kinds of value that options take, each with its message for a wrong one. Only command_line.cpp includes this.
#pragma once

#include <CLI/CLI.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::tools {

inline constexpr uint64_t kibibyte = 1024;
inline constexpr uint64_t tebibyte = uint64_t{1} << 40;
inline constexpr double maxSeconds = 1e6;

template <class Value> using Choices = std::vector<std::pair<std::string, Value>>;

/// Adds an option with one value, which `parse` stores, or refuses by giving false.
inline CLI::Option* addValue(CLI::App& app, const std::string& name, const std::string& typeName,
                             const std::string& help, const std::string& expected,
                             const std::function<bool(llvm::StringRef)>& parse) {
  auto store = [=](const std::string& text) {
    if (!parse(text)) throw CLI::ValidationError(name, "expected " + expected + ", but got '" + text + "'");
  };
  return app.add_option_function<std::string>(name, store, help)->type_name(typeName);
}

template <class Value, class Target>
CLI::Option* addChoice(CLI::App& app, const std::string& name, Target& target, const Choices<Value>& choices,
                       const std::string& help) {
  const auto names = llvm::make_first_range(choices);
  return addValue(app, name, llvm::join(names, "|"), help, "one of " + llvm::join(names, ", "),
                  [&target, choices](llvm::StringRef text) {
                    const auto choice = llvm::find_if(choices, [&](const auto& entry) { return entry.first == text; });
                    if (choice != choices.end()) target = choice->second;
                    return choice != choices.end();
                  });
}

/// The same for several choices with commas between, which replace what `target` holds.
template <class Value>
CLI::Option* addChoices(CLI::App& app, const std::string& name, std::vector<Value>& target,
                        const Choices<Value>& choices, const std::string& help) {
  const auto names = llvm::make_first_range(choices);
  return addValue(app, name, llvm::join(names, "|"), help, "any of " + llvm::join(names, ", "),
                  [&target, choices](llvm::StringRef text) {
                    target.clear();
                    for (const llvm::StringRef word : llvm::split(text, ','))
                      for (const auto& [spelling, value] : choices)
                        if (spelling == word.trim()) target.push_back(value);
                    return target.size() == text.count(',') + 1;
                  });
}

/// size = digits ["K" | "M" | "G"]
inline std::optional<uint64_t> parseSize(llvm::StringRef text) {
  const size_t unit = text.empty() ? llvm::StringRef::npos : llvm::StringRef("KMG").find_insensitive(text.back());
  const unsigned shift = unit == llvm::StringRef::npos ? 0 : 10 * (unit + 1);
  uint64_t count = 0;
  if (text.drop_back(shift ? 1 : 0).getAsInteger(10, count) || count > UINT64_MAX >> shift) return std::nullopt;
  return count << shift;
}

inline void addMemorySize(CLI::App& app, const std::string& name, uint64_t& bytes, const std::string& help) {
  addValue(app, name, "SIZE", help, "a size from 1K to 1024G, such as 64M", [&bytes](llvm::StringRef text) {
    bytes = parseSize(text).value_or(0);
    return bytes >= kibibyte && bytes <= tebibyte;
  });
}

template <class Target>
CLI::Option* addSeconds(CLI::App& app, const std::string& name, Target& target, const std::string& help) {
  return addValue(app, name, "SECONDS", help, "a positive number of seconds", [&target](llvm::StringRef text) {
    double seconds = 0;
    if (text.getAsDouble(seconds)) return false;
    target = seconds;
    return seconds > 0 && seconds <= maxSeconds;
  });
}

/// An option that may be repeated. It takes one word each time, so that a file may follow it.
inline CLI::Option* addList(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                            const std::string& typeName, const std::string& help) {
  return app.add_option(name, values, help)->type_name(typeName)->allow_extra_args(false);
}

inline CLI::Option* addText(CLI::App& app, const std::string& name, const std::string& typeName,
                            const std::string& help, const std::function<void(const std::string&)>& store) {
  return app.add_option_function<std::string>(name, store, help)->type_name(typeName);
}

} // namespace funarg::tools

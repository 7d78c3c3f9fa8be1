#include "frontend/csharp/editing/state_passing.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

using Replacements = std::map<size_t, std::string>;

/// Adds `states` after the parameters of the delegate type that ends before `parameter`.
bool widenDelegate(SourceTokens& in, size_t parameter, const std::string& states, Replacements& changes) {
  const size_t last = parameter - (in.is(parameter - 1, "?") ? 2 : 1);
  if (in.is(last, "Action")) return changes.emplace(last, "Action<" + states + ">").second;
  if (!in.is(last, ">")) return false;
  size_t opener = last;
  std::optional<size_t> lastComma;
  for (int depth = 1; depth > 0 && opener > 1;) {
    --opener;
    depth += in.is(opener, ">") - in.is(opener, "<");
    if (!lastComma && depth == 1 && in.is(opener, ",") && in.openerAround(opener) == in.openerAround(last))
      lastComma = opener;
  }
  const size_t name = opener - 1;
  if (in.is(name, "Func")) {
    changes[lastComma.value_or(opener)] = lastComma ? ", " + states + "," : "<" + states + ", ";
  } else if (in.is(name, "Action")) {
    changes[last] = ", " + states + ">";
  } else if (in.is(name, "Predicate")) {
    changes[name] = "Func";
    changes[last] = ", " + states + ", bool>";
  } else {
    return false;
  }
  return true;
}

/// Adds `states` to each `p(...)`, `p.Invoke(...)` and `p?.Invoke(...)`.
void extendCalls(const SourceTokens& in, TokenRange body, std::string_view parameter, const std::string& states,
                 Replacements& changes) {
  for (size_t at = body.first; at < body.end; ++at) {
    if (!in.is(at, parameter) || in.is(at - 1, ".")) continue;
    size_t opener = at + 1;
    while (in.isAny(opener, {"?", "!", ".", "?.", "Invoke"})) ++opener;
    const bool isCall = in.is(opener, "(") && !in.is(opener - 1, "?");
    if (isCall) changes[in[opener].closer] = (in.is(opener + 1, ")") ? "" : ", ") + states + ")";
  }
}

} // namespace

std::optional<ir::Edit> addStateTwin(SourceTokens& in, size_t name, size_t parameter, size_t stateCount) {
  const TokenRange declaration = in.declarationNamedBy(name);
  const std::optional<size_t> opener = in.openerAround(parameter);
  if (!opener || *opener < name || !in.is(*opener, "(")) return std::nullopt;

  std::vector<std::string> types, values;
  std::string parameters;
  for (size_t index = 1; index <= stateCount; ++index) {
    const std::string number = stateCount > 1 ? std::to_string(index) : "";
    parameters += ", " + types.emplace_back("TState" + number) + " " + values.emplace_back("state" + number);
  }
  // The twin would take such a name for the new parameter's.
  for (size_t at = name; at < declaration.end; ++at)
    if (llvm::is_contained(values, in[at].spelling) || llvm::is_contained(types, in[at].spelling)) return std::nullopt;

  const std::string typeList = llvm::join(types, ", ");
  Replacements changes{{name, std::string(in[name].spelling) + stateTwinSuffix},
                       {parameter, std::string(in[parameter].spelling) + parameters}};
  if (in.is(name + 1, "<"))
    changes[*opener - 1] = ", " + typeList + ">";
  else
    changes[name] += "<" + typeList + ">";
  if (!widenDelegate(in, parameter, typeList, changes)) return std::nullopt;
  extendCalls(in, {in.pastBrackets(*opener), declaration.end}, in[parameter].spelling, llvm::join(values, ", "),
              changes);
  return in.insertAfter(declaration.end - 1, in.gapBefore(declaration.first) + in.textOf(declaration, changes));
}

} // namespace funarg::frontend::csharp

// Binds string concatenation and interpolation so that they allocate what .NET's do.
#include "frontend/csharp/binding/binder.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// Up to this many strings are joined by one call of `string.Concat`, with no array.
constexpr size_t longestDirectConcat = 4;

} // namespace

Expr* Binder::bind(const ast::Interpolation& syntax) {
  Exprs values;
  bool isAllStrings = true;
  for (const ast::InterpolationPart& part : syntax.parts) {
    Expr* value = part.value ? bindExpr(*part.value) : string(part.text);
    values.push_back(isNullLiteral(value) ? defaultOf(program.stringType) : requireType(value));
    const bool isFormatted = part.value && (part.alignment || !part.text.empty());
    isAllStrings &= values.back()->type == program.stringType && !isFormatted;
  }
  const auto isConstant = [](const Expr* value) { return value->as<Literal>() != nullptr; };
  if (isAllStrings && (values.size() <= longestDirectConcat || llvm::all_of(values, isConstant))) {
    Expr* joined = values.size() > 1 ? values.front() : string("");
    for (Expr* value : llvm::drop_begin(values, values.size() > 1 ? 1 : 0)) joined = concatenate(joined, value);
    return joined;
  }

  Exprs effects;
  Expr* mark = hold(callLibrary("Runtime", "Begin", {}), effects);
  for (const auto& [part, value] : llvm::zip(syntax.parts, values)) {
    if (!part.value || (value->type == program.stringType && !part.alignment)) {
      effects.push_back(callLibrary("Runtime", "AppendText", {value}));
      continue;
    }
    Expr* format = part.text.empty() ? defaultOf(program.stringType) : string(part.text);
    effects.push_back(part.alignment
                          ? callLibrary("Runtime", "AppendValue",
                                        {value, bindConstant(*part.alignment, program.intType), format}, {value->type})
                          : callLibrary("Intrinsics", "Append", {value, format}, {value->type}));
  }
  return sequence(effects, callLibrary("Runtime", "End", {mark}), temporaryScope());
}

/// A chain of `+` is one concatenation, in which neighbouring constants are joined.
Expr* Binder::concatenate(Expr* left, Expr* right) {
  Exprs operands;
  const auto add = [&](Expr* operand) {
    const auto* previous = operands.empty() ? nullptr : operands.back()->constant<std::string>();
    if (previous && operand->constant<std::string>())
      operands.back() = string(*previous + *operand->constant<std::string>());
    else
      operands.push_back(operand);
  };
  for (Expr* side : {left, right}) {
    side = isNullLiteral(side) ? string("") : requireType(side);
    const auto* character = side->type == program.charType ? side->constant<int64_t>() : nullptr;
    if (const auto* inner = side->as<Concatenation>())
      llvm::for_each(inner->operands, add);
    else if (character && *character < 0x80)
      add(string({static_cast<char>(*character)}));
    else
      add(side);
  }
  return operands.size() == 1 ? operands.front() : node(program.stringType, Concatenation{std::move(operands)});
}

} // namespace funarg::frontend::csharp

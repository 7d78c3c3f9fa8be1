#include "frontend/csharp/binding/strings.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/limits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// Up to this many strings are joined by one call of `string.Concat`, with no array.
constexpr size_t longestDirectConcat = 4;

/// Literal text, or with an index `{index,alignment:text}`.
struct FormatItem {
  std::string text;
  std::optional<size_t> index;
  int alignment = 0;
};

/// None for a format that is wrong, or is odd enough to be left to the library.
std::optional<std::vector<FormatItem>> parseFormat(llvm::StringRef format, size_t argumentCount) {
  std::vector<FormatItem> items;
  while (!format.empty()) {
    const char first = format.front();
    if ((first != '{' && first != '}') || format.starts_with("{{") || format.starts_with("}}")) {
      if (items.empty() || items.back().index) items.emplace_back();
      items.back().text += first;
      format = format.drop_front(first == '{' || first == '}' ? 2 : 1);
      continue;
    }
    FormatItem& item = items.emplace_back();
    if (!format.consume_front("{") || format.consumeInteger(10, item.index.emplace()) || *item.index >= argumentCount ||
        (format.consume_front(",") && format.consumeInteger(10, item.alignment)))
      return std::nullopt;
    if (format.consume_front(":")) item.text = format.take_until([](char c) { return c == '}' || c == '{'; });
    if (!format.consume_front(item.text + "}")) return std::nullopt;
  }
  return items;
}

/// The number of decimals in a format such as `F1` or `N`.
std::optional<int> fixedDecimals(llvm::StringRef format) {
  uint8_t decimals = 2;
  if (!format.consume_front_insensitive("F") && !format.consume_front_insensitive("N")) return std::nullopt;
  return format.empty() || !format.getAsInteger(10, decimals) ? std::optional<int>(decimals) : std::nullopt;
}

} // namespace

Expr* StringBinder::bind(const ast::Interpolation& syntax) {
  Exprs values;
  bool isAllStrings = true;
  const size_t awaitsBefore = awaitCount();
  for (const ast::InterpolationPart& part : syntax.parts) {
    values.push_back(bindHole(part));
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
  if (awaitCount() != awaitsBefore) holdBoxed(syntax, values, effects);
  Expr* mark = hold(callLibrary("Runtime", "Begin", {}), effects);
  for (const auto& [part, value] : llvm::zip(syntax.parts, values)) appendHole(part, value, effects);
  return sequence(effects, callLibrary("Runtime", "End", {mark}), temporaryScope());
}

/// No text may be under way across an `await`, so the C# compiler calls `string.Format` there, with boxed arguments.
void StringBinder::holdBoxed(const ast::Interpolation& syntax, Exprs& values, Exprs& effects) {
  constexpr size_t longestDirectFormat = 3;
  const auto holes = llvm::count_if(syntax.parts, [](const ast::InterpolationPart& part) { return bool(part.value); });
  if (std::cmp_greater(holes, longestDirectFormat))
    holdCopy(node(program.types.array(program.objectType), NewArray{literal(program.longType, int64_t{holes})}),
             effects);
  for (auto&& [part, value] : llvm::zip(syntax.parts, values))
    if (part.value) value = hold(conversion(value, program.objectType), effects);
}

Expr* StringBinder::bindHole(const ast::InterpolationPart& part) {
  Expr* value = part.value ? expressions_.bindExpr(*part.value) : string(part.text);
  return isNullLiteral(value) ? defaultOf(program.stringType) : conversions_.requireType(value);
}

void StringBinder::appendHole(const ast::InterpolationPart& part, Expr* value, Exprs& effects) {
  Expr* alignment = part.alignment ? functions_.bindConstant(*part.alignment, program.intType) : nullptr;
  // .NET has no way to format these in place.
  const bool isBoxed = value->type == program.boolType || value->type->is(TypeKind::Nullable);
  Expr* item = isBoxed ? hold(value, effects) : value;
  if (isBoxed) hold(conversion(item, program.objectType), effects);
  appendItem(item, alignment, part.value ? part.text : "", effects);
}

/// .NET makes no string here. It appends each part as it comes to it, so a later part sees the earlier ones.
Expr* StringBinder::appendInterpolation(const MethodGroup& group, const std::vector<ast::Argument>& arguments) {
  const auto* syntax = arguments.size() == 1 ? arguments.front().value->as<ast::Interpolation>() : nullptr;
  const bool endsLine = group.name.text == "AppendLine";
  if (!syntax || !group.receiver || group.owner != program.libraryType("StringBuilder") ||
      !(endsLine || group.name.text == "Append"))
    return nullptr;
  Exprs effects;
  Expr* builder = hold(group.receiver, effects);
  Function* finish = program.findMembers(group.owner, "FinishAppendFormat")->methods.front();
  for (const ast::InterpolationPart& part : syntax->parts) {
    Expr* value = hold(bindHole(part), effects);
    Expr* mark = hold(callLibrary("Runtime", "Begin", {}), effects);
    appendHole(part, value, effects);
    effects.push_back(call({finish, group.owner}, builder, {mark}));
  }
  return sequence(effects, endsLine ? calls_.callMember(builder, "AppendLine", {}) : builder, temporaryScope());
}

void StringBinder::appendItem(Expr* value, Expr* alignment, const std::string& format, Exprs& effects) {
  Expr* mark = alignment ? hold(callLibrary("Runtime", "Begin", {}), effects) : nullptr;
  const Type* type = value->type;
  const std::optional<int> decimals =
      type->isNumeric() && type != program.charType && type != program.ulongType ? fixedDecimals(format) : std::nullopt;
  if (decimals) {
    type = type->isIntegral() ? program.longType : program.doubleType;
    effects.push_back(call(program.libraryMethod("NumberFormatter", "AppendFixedPoint", {type, nullptr, nullptr}),
                           nullptr,
                           {conversion(value, type), integer(*decimals), boolean(llvm::toUpper(format[0]) == 'N')}));
  } else {
    effects.push_back(
        callLibrary("Intrinsics", "Append", format.empty() ? Exprs{value} : Exprs{value, string(format)}, {type}));
  }
  if (mark) effects.push_back(callLibrary("Scratch", "Align", {mark, alignment}));
}

Expr* StringBinder::formatted(Expr* value, const std::string& format) {
  Exprs effects;
  Expr* mark = hold(callLibrary("Runtime", "Begin", {}), effects);
  appendItem(value, nullptr, format, effects);
  return sequence(effects, callLibrary("Runtime", "End", {mark}));
}

/// Spells out a call such as `Console.Write("{0,4}", n)` or `n.ToString("F2")`, so that the program compiles only the
/// formatting that it uses. The arguments are still boxed, as they are in .NET.
Expr* StringBinder::expandFormat(const Function& method, Expr* receiver, Exprs arguments) {
  const bool takesFormat = method.owner->isLibrary && !arguments.empty() && method.parameters.front().name == "format";
  const auto* format = takesFormat ? arguments.front()->constant<std::string>() : nullptr;
  const bool isToString = receiver && method.name == "ToString" && arguments.size() == 1 && receiver->type->isNumeric();
  const MemberGroup* finishers = format ? program.findMembers(method.owner->self, "Finish" + method.name) : nullptr;
  if (!format || format->empty() || !(isToString || finishers)) return nullptr;
  Exprs effects;
  if (receiver) receiver = hold(receiver, effects);
  if (isToString) return sequence(effects, formatted(receiver, *format));

  arguments.erase(arguments.begin());
  if (method.parameters.back().isParams) {
    const auto* array = arguments.front()->as<NewArray>();
    if (!array || !array->isSpan) return nullptr;
    arguments = array->elements;
  }
  const std::optional<std::vector<FormatItem>> items = parseFormat(*format, arguments.size());
  if (!items) return nullptr;
  for (Expr*& argument : arguments) {
    const auto* boxing = argument->type == program.objectType ? argument->as<Conversion>() : nullptr;
    argument = hold(boxing ? boxing->operand : argument, effects);
    if (!argument->type->isReference()) hold(conversion(argument, program.objectType), effects);
  }
  Expr* mark = hold(callLibrary("Runtime", "Begin", {}), effects);
  for (const FormatItem& item : *items) {
    Expr* value = item.index ? arguments[*item.index] : string(item.text);
    const std::string specifier = item.index ? item.text : "";
    // To pad a number on the left, .NET makes its string first, and one for its format.
    if (item.alignment > 0 && value->type->isNumeric()) {
      if (!specifier.empty()) effects.push_back(callLibrary("Intrinsics", "NewText", {integer(std::ssize(specifier))}));
      value =
          specifier.empty() ? callLibrary("Intrinsics", "Show", {value}, {value->type}) : formatted(value, specifier);
    }
    appendItem(value, item.alignment ? integer(item.alignment) : nullptr, specifier, effects);
  }
  return sequence(effects, call({finishers->methods.front(), method.owner->self}, receiver, {mark}));
}

/// A chain of `+` is one concatenation, in which neighbouring constants are joined.
Expr* StringBinder::concatenate(Expr* left, Expr* right) {
  Exprs operands;
  const auto add = [&](Expr* operand) {
    const auto* previous = operands.empty() ? nullptr : operands.back()->constant<std::string>();
    const auto* next = operand->constant<std::string>();
    if (previous && next && previous->size() + next->size() <= stringConstantLimit.most)
      operands.back() = string(*previous + *next);
    else
      operands.push_back(operand);
  };
  for (Expr* side : {left, right}) {
    side = isNullLiteral(side) ? string("") : conversions_.requireType(side);
    if (const auto* shown = side->as<Call>(); shown && shown->receiver && shown->receiver->type == program.charType &&
                                              shown->callee.function->name == "ToString")
      side = shown->receiver;
    const auto* character = side->type == program.charType ? side->constant<int64_t>() : nullptr;
    auto* inner = side->as<Concatenation>();
    if (inner && operands.empty())
      operands = std::move(inner->operands);
    else if (inner)
      llvm::for_each(inner->operands, add);
    else if (character && *character < 0x80)
      add(string({static_cast<char>(*character)}));
    else
      add(side);
  }
  return operands.size() == 1 ? operands.front() : node(program.stringType, Concatenation{std::move(operands)});
}

} // namespace funarg::frontend::csharp

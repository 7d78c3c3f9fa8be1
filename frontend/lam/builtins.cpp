#include "frontend/lam/builtins.h"

#include <algorithm>

namespace funarg::frontend::lam {
namespace {

using Action = Builtin::Action;
using Operand = Builtin::Operand;
using ir::PrimOp;

Builtin prim(PrimOp op, std::vector<Operand> params, Operand result) {
  return {ir::spelling::nameOf(op), std::move(params), result, Action::Prim, op};
}

std::vector<Builtin> makeBuiltins() {
  using enum Operand;
  std::vector<Builtin> builtins{
      prim(PrimOp::Print, {Printable}, Unit),
      {"str", {Printable}, Str},
      {"int", {Number}, Int},
      {"float", {Number}, Float},
      {"byte", {Number}, Byte},
      {.name = "char", .params = {Number}, .result = Char, .isLoweredOnly = true},
      {.name = "int32", .params = {Number}, .result = Int32, .isLoweredOnly = true},
      {"array", {Int, Any}, ArrayOfAny, Action::NewArray},
      {"@new_text", {Int, Char}, Text, Action::NewArray},
      prim(PrimOp::Length, {Sequence}, Int),
      {"str_len", {Str}, Int, Action::Prim, PrimOp::Length},
      {"char_at", {Str, Int}, Int, Action::CharAt},
      prim(PrimOp::Arg, {Int, Int}, Int),
      prim(PrimOp::Opaque, {Any}, Any),
      prim(PrimOp::AllocatedBytes, {}, Int),
      prim(PrimOp::LiveBytes, {}, Int),
      {"fail", {Message}, Any, Action::Fail},
      {"@unreachable", {}, Any, Action::Unreachable},
      prim(PrimOp::IsNull, {Any}, Bool),
      prim(PrimOp::CheckNotNull, {Any}, Unit),
      prim(PrimOp::SameFunction, {Any, Any}, Bool),
      prim(PrimOp::FunctionHash, {Any}, Int32),
      prim(PrimOp::IdentityHash, {Any}, Int32),
      prim(PrimOp::FreshId, {}, Int),
      prim(PrimOp::Pow, {Float, Float}, Float),
      prim(PrimOp::Atan2, {Float, Float}, Float),
      prim(PrimOp::Write, {Writable}, Unit),
      prim(PrimOp::FormatFloat, {Float, Char, Int32, Text}, Int32),
      prim(PrimOp::ParseFloat, {Text}, Float),
      prim(PrimOp::CharCategory, {Char}, Int32),
      prim(PrimOp::ChangeCase, {Int32, Bool}, Int32),
      prim(PrimOp::CompareText, {Text, Text, Bool}, Int32),
      prim(PrimOp::HashText, {Text, Bool}, Int32),
      prim(PrimOp::FindText, {Text, Text, Int32, Int32, Bool}, Int32),
      prim(PrimOp::ArgCount, {}, Int),
      prim(PrimOp::ArgChar, {Int, Int}, Int),
  };
  for (const PrimOp op :
       {PrimOp::Sqrt, PrimOp::Floor, PrimOp::Ceil, PrimOp::Round, PrimOp::Sin, PrimOp::Cos, PrimOp::Tan, PrimOp::Asin,
        PrimOp::Acos, PrimOp::Atan, PrimOp::Exp, PrimOp::Log, PrimOp::Log2, PrimOp::Log10})
    builtins.push_back(prim(op, {Float}, Float));
  return builtins;
}

Shapes integers(bool isLowered) {
  return isLowered ? Shapes{Shape::Byte, Shape::Char, Shape::Int32, Shape::Int} : Shapes{Shape::Int};
}

Shapes numbers(bool isLowered) { return integers(isLowered) | Shapes{Shape::Float}; }

} // namespace

const Builtin* findBuiltin(std::string_view name, bool isLowered) {
  static const std::vector<Builtin> builtins = makeBuiltins();
  const auto found = std::ranges::find_if(builtins, [&](const Builtin& builtin) {
    return builtin.name == name || (name.starts_with('@') && builtin.name == name.substr(1));
  });
  return found == builtins.end() || (found->isLoweredOnly && !isLowered) ? nullptr : &*found;
}

Shapes shapesOf(Operand operand, bool isLowered) {
  using enum Shape;
  switch (operand) {
  case Operand::Number: return numbers(isLowered) | Shapes{Byte};
  case Operand::Printable: return numbers(isLowered) | Shapes{Byte, Bool, Str};
  case Operand::Message: return isLowered ? Shapes{Str, Text} : Shapes{Str};
  case Operand::Writable: return {Char, Text};
  default: return Shapes::all();
  }
}

Shapes shapesOf(PrimOp op, bool isLowered) {
  using enum Shape;
  switch (op) {
  case PrimOp::Not: return {Bool};
  case PrimOp::Add: return numbers(isLowered) | Shapes{Str};
  case PrimOp::Rem: return isLowered ? numbers(true) : integers(false);
  case PrimOp::And:
  case PrimOp::Or:
  case PrimOp::Xor: return isLowered ? integers(true) | Shapes{Bool} : integers(false);
  case PrimOp::Shl:
  case PrimOp::Shr: return integers(isLowered);
  case PrimOp::Eq:
  case PrimOp::Ne:
    return numbers(isLowered) | Shapes{Bool, Byte, Str, Record, Array} |
           (isLowered ? Shapes{Text, Function, Variant} : Shapes{});
  default: return numbers(isLowered);
  }
}

} // namespace funarg::frontend::lam

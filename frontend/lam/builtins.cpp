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
      prim(PrimOp::Reinterpret, {Number}, Given),
      {"array", {Int, Any}, ArrayOfAny, Action::NewArray},
      {"@new_text", {Int, Char}, Text, Action::NewArray},
      prim(PrimOp::Length, {Sequence}, Int),
      {"str_len", {Str}, Int, Action::Prim, PrimOp::Length},
      {"char_at", {Str, Int}, Int, Action::CharAt},
      prim(PrimOp::Arg, {Int, Int}, Int),
      prim(PrimOp::Opaque, {Any}, Any),
      prim(PrimOp::AllocatedBytes, {}, Int),
      prim(PrimOp::LiveBytes, {}, Int),
      prim(PrimOp::Clock, {Int}, Int),
      {"fail", {Message}, Any, Action::Fail},
      {"@unreachable", {}, Any, Action::Unreachable},
      {"@cast", {Any}, Given, Action::Cast},
      {"@search", {Object}, Bool, Action::Search},
      {"@throw", {Object}, Any, Action::Throw},
      {"@resume", {Any, Int32, Bool}, Unit, Action::Resume},
      {"@copy_start", {Any, Any}, Unit, Action::CopyStart},
      prim(PrimOp::NewWeak, {Any}, Int),
      prim(PrimOp::ReadWeak, {Int}, Given),
      prim(PrimOp::Retain, {Any}, Unit),
      prim(PrimOp::Release, {Any}, Unit),
      prim(PrimOp::IsNull, {Any}, Bool),
      prim(PrimOp::CheckNotNull, {Any}, Unit),
      prim(PrimOp::SameFunction, {Any, Any}, Bool),
      prim(PrimOp::FunctionHash, {Any}, Int32),
      prim(PrimOp::FunctionTag, {Any}, Int32),
      prim(PrimOp::FunctionReceiver, {Any}, Object),
      prim(PrimOp::IdentityHash, {Any}, Int32),
      prim(PrimOp::FreshId, {}, Int),
      prim(PrimOp::Pow, {Float, Float}, Float),
      prim(PrimOp::Atan2, {Float, Float}, Float),
      prim(PrimOp::Write, {Writable}, Unit),
      prim(PrimOp::FormatFloat, {AnyFloat, Char, Int32, Text}, Int32),
      prim(PrimOp::ParseFloat, {Text}, Float),
      {"@parse_float32", {Text}, Float32, Action::Prim, PrimOp::ParseFloat},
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
  for (const Operand type : {Char, UInt32, UInt64, Int8, Int16, Int32, Float32})
    builtins.push_back({.name = ir::spelling::primitives[static_cast<size_t>(type)],
                        .params = {Number},
                        .result = type,
                        .isLoweredOnly = true});
  return builtins;
}

Shapes integers(bool isLowered) {
  using enum Shape;
  return isLowered ? Shapes{Byte, Char, UInt32, UInt64, Int8, Int16, Int32, Int} : Shapes{Int};
}

Shapes floats(bool isLowered) { return isLowered ? Shapes{Shape::Float32, Shape::Float} : Shapes{Shape::Float}; }
Shapes numbers(bool isLowered) { return integers(isLowered) | floats(isLowered); }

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
  case Operand::AnyFloat: return floats(isLowered);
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
           (isLowered ? Shapes{Text, Object, Function, Variant} : Shapes{});
  default: return numbers(isLowered);
  }
}

} // namespace funarg::frontend::lam

#include "ir/verifier/prim_types.h"

#include "ir/predicates.h"
#include "ir/printer.h"
#include "ir/verifier/type_checker.h"

#include <algorithm>

namespace funarg::ir::verifier {
namespace {

struct Verdict {
  bool holds;
  const char* rule;
};

bool isPrintable(TypeId type) { return isNumber(type) || type == boolType || type == strType; }

bool hasEquality(const TypeTable& types, TypeId type) {
  return types.as<Primitive>(type) || types.as<FunctionType>(type) || hasIdentityHash(types, type);
}

Verdict judge(const TypeTable& types, PrimOp op, std::span<const TypeId> operands, TypeId result) {
  const auto is = [&](std::initializer_list<TypeId> takes, TypeId gives) {
    return std::ranges::equal(operands, takes) && result == gives;
  };
  const TypeId t = operands.empty() ? unitType : operands.front();
  using enum PrimOp;
  switch (op) {
  case Add: return {is({t, t}, t) && (isNumber(t) || t == strType), "`+` takes two numbers or strings to their type"};
  case Sub:
  case Mul:
  case Div:
  case Rem: return {is({t, t}, t) && isNumber(t), "arithmetic takes two numbers to their type"};
  case And:
  case Or:
  case Xor:
    return {is({t, t}, t) && (isInteger(t) || t == boolType),
            "a bit operator takes two integers or bools to their type"};
  case Shl:
  case Shr: return {is({t, t}, t) && isInteger(t), "a shift takes two integers to their type"};
  case Neg: return {is({t}, t) && isNumber(t), "negation takes a number to its type"};
  case Not: return {is({boolType}, boolType), "`!` takes a bool to a bool"};
  case Eq:
  case Ne:
    return {is({t, t}, boolType) && hasEquality(types, t),
            "equality takes two primitives, record objects, arrays, functions or unions of one type to a bool"};
  case Lt:
  case Le:
  case Gt:
  case Ge: return {is({t, t}, boolType) && isNumber(t), "ordering takes two numbers of one type to a bool"};
  case Convert:
    return {operands.size() == 1 && (result == strType ? isPrintable(t) : isNumber(t) && isNumber(result)),
            "a conversion takes a number to a number, or what can be printed to a str"};
  case Reinterpret:
    return {is({floatType}, intType) || is({intType}, floatType) || is({float32Type}, int32Type) ||
                is({int32Type}, float32Type),
            "reinterpreting goes between float and int, or float32 and int32"};
  case Length: return {is({t}, intType) && types.elementType(t), "a length takes an array, a str or a text to an int"};
  case IsNull: return {is({t}, boolType) && types.isReference(t), "a null test takes a reference to a bool"};
  case CheckNotNull: return {is({t}, unitType) && types.isReference(t), "a null check takes a reference to ()"};
  case SameFunction:
    return {is({t, t}, boolType) && types.as<FunctionType>(t),
            "a comparison of functions takes two of one type to a bool"};
  case FunctionHash: return {is({t}, int32Type) && types.as<FunctionType>(t), "this hash takes a function to an int32"};
  case FunctionTag: return {is({t}, int32Type) && types.as<FunctionType>(t), "a tag takes a function to an int32"};
  case FunctionReceiver:
    return {is({t}, objectType) && types.as<FunctionType>(t), "a receiver takes a function to an object"};
  case IdentityHash:
    return {is({t}, int32Type) && hasIdentityHash(types, t),
            "this hash takes a record object, an array, a union or an object to an int32"};
  case Opaque: return {is({t}, t) && !isAddress(types, t), "`opaque` takes a value other than an address to its type"};
  case NewWeak: return {is({t}, intType) && types.isReference(t), "making a weak handle takes a reference to an int"};
  case ReadWeak:
    return {is({intType}, result) && types.isReference(result), "reading a weak handle takes an int to a reference"};
  case Retain:
  case Release: return {is({t}, unitType), "counting takes a value to ()"};
  case Sqrt:
  case Floor:
  case Ceil:
  case Round:
  case Sin:
  case Cos:
  case Tan:
  case Asin:
  case Acos:
  case Atan:
  case Exp:
  case Log2:
  case Log10:
  case Log: return {is({floatType}, floatType), "this function takes a float to a float"};
  case Pow:
  case Atan2: return {is({floatType, floatType}, floatType), "this function takes two floats to a float"};
  case Print:
    return {std::ranges::all_of(operands, isPrintable) && result == unitType,
            "`print` takes numbers, bools and strings to ()"};
  case Write: return {is({charType}, unitType) || is({textType}, unitType), "writing takes a char or a text to ()"};
  case FormatFloat:
    return {is({t, charType, int32Type, textType}, int32Type) && isFloat(t),
            "formatting takes a float, a char, an int32 and a text to an int32"};
  case ParseFloat: return {is({textType}, result) && isFloat(result), "parsing takes a text to a float"};
  case CharCategory: return {is({charType}, int32Type), "a category takes a char to an int32"};
  case ChangeCase: return {is({int32Type, boolType}, int32Type), "changing case takes an int32 and a bool to an int32"};
  case CompareText:
    return {is({textType, textType, boolType}, int32Type), "comparing takes two texts and a bool to an int32"};
  case HashText: return {is({textType, boolType}, int32Type), "this hash takes a text and a bool to an int32"};
  case FindText:
    return {is({textType, textType, int32Type, int32Type, boolType}, int32Type),
            "searching takes two texts, two int32s and a bool to an int32"};
  case Arg:
  case ArgChar: return {is({intType, intType}, intType), "reading an argument takes two ints to an int"};
  case FreshId:
  case ArgCount:
  case AllocatedBytes:
  case LiveBytes: return {is({}, intType), "a counter takes nothing to an int"};
  case Clock: return {is({intType}, intType), "a clock takes an int to an int"};
  }
  return {false, "a built-in operation must be one that exists"};
}

} // namespace

void checkPrim(const TypeTable& types, PrimOp op, std::span<const TypeId> operands, TypeId result) {
  const Verdict verdict = judge(types, op, operands, result);
  if (verdict.holds) return;
  std::string taken;
  for (const TypeId operand : operands) taken += (taken.empty() ? "" : ", ") + print(types, operand);
  throw Fault{std::string(verdict.rule) + ", not (" + taken + ") to " + print(types, result)};
}

} // namespace funarg::ir::verifier

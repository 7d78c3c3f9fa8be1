#include "ir/printer/spelling.h"

#include <algorithm>

namespace funarg::ir::spelling {
namespace {

using enum PrimOp;

constexpr std::string_view keywords[] = {"alias",  "break",  "continue", "else", "false", "fn",
                                         "for",    "if",     "in",       "let",  "match", "record",
                                         "return", "static", "true",     "type", "var",   "while"};

constexpr BinaryOperator binaryOperators[] = {
    {"==", Eq, Precedence::Compare}, {"!=", Ne, Precedence::Compare}, {"<", Lt, Precedence::Compare},
    {"<=", Le, Precedence::Compare}, {">", Gt, Precedence::Compare},  {">=", Ge, Precedence::Compare},
    {"|", Or, Precedence::BitOr},    {"^", Xor, Precedence::BitXor},  {"&", And, Precedence::BitAnd},
    {"<<", Shl, Precedence::Shift},  {">>", Shr, Precedence::Shift},  {"+", Add, Precedence::Sum},
    {"-", Sub, Precedence::Sum},     {"*", Mul, Precedence::Product}, {"/", Div, Precedence::Product},
    {"%", Rem, Precedence::Product}};

template <class Key> const BinaryOperator* findOperator(Key key, Key BinaryOperator::* member) {
  const auto* found = std::ranges::find(binaryOperators, key, member);
  return found == std::end(binaryOperators) ? nullptr : found;
}

} // namespace

bool isKeyword(std::string_view word) { return std::ranges::binary_search(keywords, word); }

const BinaryOperator* binaryOperator(std::string_view symbol) { return findOperator(symbol, &BinaryOperator::symbol); }
const BinaryOperator* binaryOperator(PrimOp op) { return findOperator(op, &BinaryOperator::op); }

std::string_view nameOf(PrimOp op) {
  // clang-format off
  switch (op) {
  case Add: case Sub: case Mul: case Div: case Rem: case And: case Or: case Xor: case Shl: case Shr:
  case Eq: case Ne: case Lt: case Le: case Gt: case Ge: return binaryOperator(op)->symbol;
  // clang-format on
  case Neg: return "-";
  case Not: return "!";
  case Convert: break;
  case Reinterpret: return "@reinterpret";
  case Length: return "len";
  case IsNull: return "@is_null";
  case CheckNotNull: return "@check_not_null";
  case SameFunction: return "@same_function";
  case FunctionHash: return "@function_hash";
  case FunctionTag: return "@function_tag";
  case FunctionReceiver: return "@function_receiver";
  case IdentityHash: return "@identity_hash";
  case FreshId: return "@fresh_id";
  case Opaque: return "opaque";
  case NewWeak: return "@new_weak";
  case ReadWeak: return "@read_weak";
  case Retain: return "@retain";
  case Release: return "@release";
  case Sqrt: return "sqrt";
  case Floor: return "@floor";
  case Ceil: return "@ceil";
  case Round: return "@round";
  case Sin: return "@sin";
  case Cos: return "@cos";
  case Tan: return "@tan";
  case Asin: return "@asin";
  case Acos: return "@acos";
  case Atan: return "@atan";
  case Exp: return "@exp";
  case Log: return "@log";
  case Log2: return "@log2";
  case Log10: return "@log10";
  case Pow: return "@pow";
  case Atan2: return "@atan2";
  case Print: return "print";
  case Write: return "@write";
  case FormatFloat: return "@format_float";
  case ParseFloat: return "@parse_float";
  case CharCategory: return "@char_category";
  case ChangeCase: return "@change_case";
  case CompareText: return "@compare_text";
  case HashText: return "@hash_text";
  case FindText: return "@find_text";
  case Arg: return "arg";
  case ArgCount: return "@arg_count";
  case ArgChar: return "@arg_char";
  case AllocatedBytes: return "allocated_bytes";
  case LiveBytes: return "live_bytes";
  case Clock: return "@clock";
  }
  return {};
}

} // namespace funarg::ir::spelling

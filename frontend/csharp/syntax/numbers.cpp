#include "frontend/csharp/syntax/numbers.h"

#include "frontend/csharp/error.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>

namespace funarg::frontend::csharp {
namespace {

constexpr unsigned decimalBits = 96;
constexpr int64_t maxDecimalScale = 28, maxDecimalDigits = 29;
/// No source file has the digits to make up for a larger exponent.
constexpr uint64_t maxExponent = 1'000'000'000;

/// The number `digits` times ten to the power of `exponent`.
struct Scientific {
  std::string digits;
  int64_t exponent = 0;
  bool isInteger = true; ///< Written with no point and no exponent.

  std::string text() const { return digits + 'e' + std::to_string(exponent); }
};

std::string readDigits(Scanner& scanner, bool (*accepts)(char32_t)) {
  std::string digits(scanner.takeWhile([&](char32_t c) { return accepts(c) || c == '_'; }));
  std::erase(digits, '_');
  return digits;
}

// scientific = digits? ('.' digits)? ('e' ('+' | '-')? digits)?
Scientific readScientific(Scanner& scanner) {
  Scientific number{readDigits(scanner, isDigit)};
  if (scanner.peek() == '.' && isDigit(scanner.peek(1))) {
    scanner.advance();
    const std::string fraction = readDigits(scanner, isDigit);
    number = {number.digits + fraction, -std::ssize(fraction), /*isInteger=*/false};
  }
  if (scanner.peek() != 'e' && scanner.peek() != 'E') return number;
  const bool hasSign = scanner.peek(1) == '+' || scanner.peek(1) == '-';
  if (!isDigit(scanner.peek(hasSign ? 2 : 1))) return number;
  scanner.advance();
  const bool isNegative = hasSign && scanner.advance() == '-';
  uint64_t power = 0;
  for (const char digit : readDigits(scanner, isDigit)) power = std::min(power * 10 + (digit - '0'), maxExponent);
  number.exponent += (isNegative ? -1 : 1) * static_cast<int64_t>(power);
  number.isInteger = false;
  return number;
}

/// What is left of `digits` without the last `count`, rounded to the nearest, and at a tie to the even.
llvm::APInt dropDigits(llvm::StringRef digits, size_t count) {
  constexpr unsigned bits = 128;
  if (count > digits.size()) return llvm::APInt::getZero(bits);
  const llvm::APInt kept(bits, "0" + digits.drop_back(count).str(), 10);
  // Without their last zeros, fractions compare as their text does.
  const llvm::StringRef dropped = digits.take_back(count).rtrim('0');
  return dropped > "5" || (dropped == "5" && kept[0]) ? kept + 1 : kept;
}

/// Keeps as many digits after the point as fit, zeros included: `1.50m` is not `1.5m`.
ast::DecimalLiteral toDecimal(const Scientific& number, SourceLoc where) {
  std::string digits = llvm::StringRef(number.digits).ltrim('0').str();
  if (!digits.empty()) digits.append(std::clamp<int64_t>(number.exponent, 0, maxDecimalDigits), '0');
  const int64_t scale = std::max<int64_t>(-number.exponent, 0);
  const auto fewest = std::max<int64_t>({0, scale - maxDecimalScale, std::ssize(digits) - maxDecimalDigits});
  for (int64_t dropped = fewest; dropped <= scale; ++dropped)
    if (const llvm::APInt value = dropDigits(digits, dropped); value.isIntN(decimalBits))
      return {value.extractBitsAsZExtValue(64, 0), static_cast<uint32_t>(value.extractBitsAsZExtValue(32, 64)),
              static_cast<uint8_t>(scale - dropped)};
  reject(where, "CS0594", "this number is too large for a `decimal`");
}

ast::RealLiteral toReal(const Scientific& number, bool isFloat, SourceLoc where) {
  // Going through a `double` would round a `float` twice.
  const std::string text = number.text();
  const double value = isFloat ? std::strtof(text.c_str(), nullptr) : std::strtod(text.c_str(), nullptr);
  if (std::isinf(value))
    reject(where, "CS0594", "this number is too large for a " + quote(isFloat ? "float" : "double"));
  return {value, isFloat};
}

ast::IntegerLiteral toInteger(llvm::StringRef digits, unsigned radix, llvm::StringRef suffix, SourceLoc where) {
  if (digits.empty() || !llvm::is_contained({"", "u", "l", "ul", "lu"}, suffix) ||
      (radix == 2 && digits.find_first_not_of("01") != llvm::StringRef::npos))
    fail(where, "this is not a valid number");
  ast::IntegerLiteral literal{0, suffix.contains('l'), suffix.contains('u')};
  if (digits.getAsInteger(radix, literal.value)) fail(where, "this integer is too large");
  return literal;
}

std::string readSuffix(Scanner& scanner) { return llvm::StringRef(scanner.takeWhile(isIdentifierPart)).lower(); }

} // namespace

bool isHexDigit(char32_t c) { return c < 0x80 && llvm::isHexDigit(static_cast<char>(c)); }

// number = ('0x' hex+ | '0b' digits | scientific) suffix?
NumberLiteral readNumber(Scanner& scanner) {
  const SourceLoc where = scanner.where();
  const bool isHex = scanner.consume("0x") || scanner.consume("0X");
  if (isHex || scanner.consume("0b") || scanner.consume("0B")) {
    const std::string digits = readDigits(scanner, isHex ? isHexDigit : isDigit);
    return toInteger(digits, isHex ? 16 : 2, readSuffix(scanner), where);
  }
  const Scientific number = readScientific(scanner);
  const std::string suffix = readSuffix(scanner);
  if (suffix == "m") return toDecimal(number, where);
  if (suffix == "f" || suffix == "d" || (suffix.empty() && !number.isInteger))
    return toReal(number, suffix == "f", where);
  if (!number.isInteger) fail(where, "this is not a valid number");
  return toInteger(number.digits, 10, suffix, where);
}

} // namespace funarg::frontend::csharp

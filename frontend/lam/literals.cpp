#include "frontend/lam/literals.h"

#include "ir/arithmetic.h"
#include "ir/printer/spelling.h"

#include <llvm/ADT/StringExtras.h>

#include <charconv>

namespace funarg::frontend::lam {
namespace {

[[noreturn]] void rejectNumber(const Token& token) { fail(token.where, quoted(token.text) + " is not a number"); }

template <class Float> ir::Constant readFloat(const Token& token, const std::string& digits, bool isNegated) {
  constexpr ir::TypeId type = std::is_same_v<Float, float> ? ir::float32Type : ir::floatType;
  Float value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (stop != end) rejectNumber(token);
  if (error != std::errc())
    fail(token.where, "this number is outside the range of a " + quoted(ir::spelling::primitives[type.index]));
  return {type, std::bit_cast<int64_t>(static_cast<double>(isNegated ? -value : value))};
}

bool fits(ir::Constant integer) { return ir::convertNumber(integer.bits, ir::intType, integer.type) == integer.bits; }

/// The bytes between a token's quotes. Only a lowered program has `\xNN`, since a source's strings are valid UTF-8.
std::string unescape(const Token& token, bool isLowered) {
  Scanner scanner(token.text.substr(0, token.text.size() - 1));
  scanner.consume("u");
  scanner.advance();
  std::string bytes;
  while (true) {
    bytes += scanner.takeWhile([](char32_t c) { return c != '\\'; });
    const ir::SourceLoc where{token.where.line, token.where.column + scanner.where().column - 1};
    if (!scanner.consume("\\")) return bytes;
    const llvm::StringRef escape = scanner.rest();
    scanner.advance();
    if (const size_t index = ir::spelling::escapeLetters.find(escape[0]); index != std::string_view::npos) {
      bytes += ir::spelling::escaped[index];
    } else if (uint8_t byte = 0; isLowered && escape[0] == 'x' && escape.size() > 2 &&
                                 llvm::tryGetHexFromNibbles(escape[1], escape[2], byte)) {
      bytes += static_cast<char>(byte);
      scanner.consume(escape.substr(1, 2));
    } else {
      fail(where, R"(unknown escape; the escapes are \n \t \r \0 \\ \" and \')");
    }
  }
}

} // namespace

ir::Constant readNumber(const Token& token, bool isNegated, bool isLowered) {
  llvm::StringRef text = token.text;
  ir::TypeId type = ir::intType;
  for (const auto& suffix : ir::spelling::suffixes)
    if (isLowered && type == ir::intType && text.consume_back(suffix.text)) type = suffix.type;
  const bool isHex = text.consume_front("0x");
  const bool isSingle = isLowered && !isHex && type == ir::intType && text.consume_back(ir::spelling::float32Suffix);
  std::string digits = text.str();
  std::erase(digits, '_');
  if (isSingle) return readFloat<float>(token, digits, isNegated);
  if (!isHex && type == ir::intType && digits.find_first_of(".eE") != std::string::npos)
    return readFloat<double>(token, digits, isNegated);

  uint64_t magnitude = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, magnitude, isHex ? 16 : 10);
  if (stop != end || digits.empty()) rejectNumber(token);
  if (error != std::errc()) fail(token.where, "this integer does not fit in 64 bits");
  const ir::Constant integer{type, static_cast<int64_t>(isNegated ? -magnitude : magnitude)};
  if (!fits(integer) || (isNegated && magnitude != 0 && ir::isUnsigned(type)))
    fail(token.where, "this integer does not fit in " + quoted(ir::spelling::primitives[type.index]));
  return integer;
}

ir::Constant readCharacter(const Token& token, bool isLowered) {
  const std::string bytes = unescape(token, isLowered);
  if (token.text.find("\\x") != std::string_view::npos) fail(token.where, "write this character as a number");
  Scanner scanner(bytes);
  const ir::Constant character{token.text[0] == 'u' ? ir::charType : ir::intType, scanner.advance()};
  if (bytes.empty() || !scanner.atEnd() || !fits(character))
    fail(token.where, "single quotes hold exactly one character; a string takes double quotes");
  return character;
}

StringLiteral readString(const Token& token, bool isLowered) {
  return {unescape(token, isLowered), token.text[0] == 'u' ? ir::textType : ir::strType};
}

} // namespace funarg::frontend::lam

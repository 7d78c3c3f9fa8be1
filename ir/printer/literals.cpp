#include "ir/printer/literals.h"

#include "ir/arithmetic.h"
#include "ir/printer/spelling.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <charconv>
#include <cmath>

namespace funarg::ir::printer {
namespace {

template <class Float> std::string spellFloat(Float value) {
  constexpr bool isSingle = std::is_same_v<Float, float>;
  if (!std::isfinite(value))
    return std::string(std::signbit(value) ? "-" : "") + (std::isnan(value) ? "@nan" : "@inf") + (isSingle ? "32" : "");
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  if (isSingle) text += spelling::float32Suffix;
  return text;
}

std::string spellInteger(Constant integer) {
  const char c = static_cast<char>(integer.bits);
  if (integer.type == charType && c == integer.bits && llvm::isPrint(c) && c != '\'' && c != '\\')
    return std::string("u'") + c + "'";
  std::string text =
      isUnsigned(integer.type) ? std::to_string(static_cast<uint64_t>(integer.bits)) : std::to_string(integer.bits);
  for (const spelling::Suffix& suffix : spelling::suffixes)
    if (suffix.type == integer.type) text += suffix.text;
  return text;
}

} // namespace

Character firstCharacter(llvm::StringRef bytes) {
  const llvm::UTF8* next = bytes.bytes_begin();
  llvm::UTF32 code = 0;
  if (llvm::convertUTF8Sequence(&next, bytes.bytes_end(), &code, llvm::strictConversion) != llvm::conversionOK)
    return {bytes.take_front(), 0, false};
  return {bytes.take_front(next - bytes.bytes_begin()), code, llvm::sys::unicode::isPrintable(static_cast<int>(code))};
}

std::string spellString(std::string_view bytes) {
  std::string text = "\"";
  while (!bytes.empty()) {
    const Character character = firstCharacter(bytes);
    if (const size_t index = spelling::escaped.find(bytes[0]); index != std::string_view::npos && bytes[0] != '\'')
      text.append({'\\', spelling::escapeLetters[index]});
    else if (character.isPrintable)
      text += character.bytes;
    else
      for (const char& byte : character.bytes) text += "\\x" + llvm::toHex(llvm::StringRef(&byte, 1));
    bytes.remove_prefix(character.bytes.size());
  }
  return text + '"';
}

std::string spellConstant(const Module& module, Constant constant) {
  if (constant.type == unitType) return "()";
  if (constant.type == boolType) return constant.bits ? "true" : "false";
  if (constant.type == floatType) return spellFloat(std::bit_cast<double>(constant.bits));
  if (constant.type == float32Type) return spellFloat(float32Of(constant.bits));
  if (isInteger(constant.type)) return spellInteger(constant);
  if (constant.bits == 0) return {};
  return (constant.type == textType ? "u" : "") + spellString(module.textOf(constant));
}

} // namespace funarg::ir::printer

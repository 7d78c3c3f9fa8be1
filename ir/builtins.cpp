#include "ir/builtins.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace funarg::ir {
namespace {

constexpr char16_t replacementCharacter = u'\uFFFD';

bool isHighSurrogate(char16_t unit) { return unit >= 0xD800 && unit <= 0xDBFF; }

Failure programFailure(Origin where, std::string message) {
  return {Failure::Cause::Program, where, std::move(message)};
}

template <class Float> std::string shortestDigits(Float value) {
  if (std::isnan(value)) return "nan";
  const Float size = std::abs(value);
  const bool isPlain = size == 0 || (size >= static_cast<Float>(1e-4) && size < static_cast<Float>(1e16));
  std::array<char, 32> digits{};
  const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, format).ptr);
  if (isPlain && text.find('.') == std::string::npos) text += ".0";
  return text;
}

template <class Float> int32_t formatInto(Float value, char16_t format, int32_t precision, std::span<char16_t> buffer) {
  std::string digits(buffer.size(), '\0');
  char* const end = digits.data() + digits.size();
  const auto style = format == u'e' ? std::chars_format::scientific : std::chars_format::fixed;
  // A NaN's sign depends on whether the processor or a constant folder made it.
  if (std::isnan(value)) value = std::numeric_limits<Float>::quiet_NaN();
  const auto [last, error] = precision < 0 ? std::to_chars(digits.data(), end, value, style)
                                           : std::to_chars(digits.data(), end, value, style, precision);
  if (error != std::errc{}) return 0;
  std::copy(digits.data(), last, buffer.begin());
  return static_cast<int32_t>(last - digits.data());
}

template <class Float> Float parseWhole(std::u16string_view text) {
  if (text.starts_with(u'+') && !text.starts_with(u"+-")) text.remove_prefix(1);
  const std::string digits = toUtf8(text);
  const char* const end = digits.data() + digits.size();
  Float value = 0;
  const auto [last, error] = std::from_chars(digits.data(), end, value);
  if (last != end || error == std::errc::invalid_argument) return std::numeric_limits<Float>::quiet_NaN();
  if (error != std::errc::result_out_of_range) return value;
  if constexpr (std::is_same_v<Float, float>)
    return std::strtof(digits.c_str(), nullptr);
  else
    return std::strtod(digits.c_str(), nullptr);
}

} // namespace

std::string spellSize(uint64_t bytes) {
  for (const auto& [shift, suffix] : {std::pair{30, "G"}, {20, "M"}, {10, "K"}})
    if (bytes != 0 && bytes % (uint64_t{1} << shift) == 0) return std::to_string(bytes >> shift) + suffix;
  return std::to_string(bytes) + " bytes";
}

Failure indexOutOfRange(Origin where, int64_t index, int64_t length) {
  return programFailure(where, "index " + intToString(index) + " is out of range for length " + intToString(length));
}

Failure divisionByZero(Origin where) { return programFailure(where, "division by zero"); }

Failure negativeLength(Origin where, int64_t length) {
  return programFailure(where, "cannot make an array of negative length " + intToString(length));
}

Failure nullReference(Origin where) { return programFailure(where, "null reference"); }

Failure reachedUnreachable(Origin where) { return programFailure(where, "reached code marked unreachable"); }

Failure uncaughtException(Origin where) {
  return programFailure(where, "an exception is thrown that nothing can catch");
}

Failure missingMethod(Origin where, const std::string& selector) {
  return programFailure(where, "this object has no method `" + selector + "`");
}

Failure argumentIsNoInteger(Origin where, int64_t index) {
  return programFailure(where, "command-line argument " + intToString(index) + " is not a 64-bit integer");
}

Failure stackOverflow(uint64_t maxStackBytes) {
  return {Failure::Cause::StackOverflow,
          {},
          "stack overflow: the limit is " + spellSize(maxStackBytes) + " (--max-stack raises it)"};
}

Failure heapLimitReached(uint64_t maxHeapBytes) {
  return {Failure::Cause::OutOfMemory,
          {},
          "out of memory: the heap limit is " + spellSize(maxHeapBytes) + " (--max-heap raises it)"};
}

Failure outOfTime() { return {Failure::Cause::Timeout, {}, "the program ran out of time"}; }

std::string floatToString(double value) { return shortestDigits(value); }
std::string float32ToString(float value) { return shortestDigits(value); }
std::string intToString(int64_t value) { return std::to_string(value); }
std::string uintToString(uint64_t value) { return std::to_string(value); }

int32_t formatFloat(double value, char16_t format, int32_t precision, std::span<char16_t> buffer) {
  return formatInto(value, format, precision, buffer);
}

int32_t formatFloat32(float value, char16_t format, int32_t precision, std::span<char16_t> buffer) {
  return formatInto(value, format, precision, buffer);
}

double parseFloat(std::u16string_view text) { return parseWhole<double>(text); }
float parseFloat32(std::u16string_view text) { return parseWhole<float>(text); }

std::u16string toUtf16(std::string_view utf8) {
  std::vector<llvm::UTF32> points(utf8.size());
  const auto* bytes = reinterpret_cast<const llvm::UTF8*>(utf8.data());
  llvm::UTF32* lastPoint = points.data();
  // Only the conversion to UTF-32 replaces ill-formed bytes and carries on.
  llvm::ConvertUTF8toUTF32(&bytes, bytes + utf8.size(), &lastPoint, lastPoint + points.size(), llvm::lenientConversion);
  std::vector<llvm::UTF16> units(utf8.size());
  const llvm::UTF32* firstPoint = points.data();
  llvm::UTF16* lastUnit = units.data();
  llvm::ConvertUTF32toUTF16(&firstPoint, lastPoint, &lastUnit, lastUnit + units.size(), llvm::lenientConversion);
  return {units.data(), lastUnit};
}

std::string toUtf8(std::u16string_view utf16) {
  std::vector<llvm::UTF16> units(utf16.begin(), utf16.end());
  std::string utf8(3 * units.size(), '\0');
  const llvm::UTF16* next = units.data();
  auto* const first = reinterpret_cast<llvm::UTF8*>(utf8.data());
  llvm::UTF8* last = first;
  while (llvm::ConvertUTF16toUTF8(&next, units.data() + units.size(), &last, first + utf8.size(),
                                  llvm::strictConversion) != llvm::conversionOK)
    units[next - units.data()] = replacementCharacter;
  utf8.resize(last - first);
  return utf8;
}

void Output::write(std::string_view utf8) {
  finish();
  if (stream_) *stream_ << utf8;
}

void Output::write(std::u16string_view utf16) {
  if (!stream_) return;
  heldBack_ += utf16;
  const size_t ready = heldBack_.size() - (!heldBack_.empty() && isHighSurrogate(heldBack_.back()));
  *stream_ << toUtf8({heldBack_.data(), ready});
  heldBack_.erase(0, ready);
}

void Output::finish() {
  if (!heldBack_.empty()) *stream_ << toUtf8(std::exchange(heldBack_, {}));
}

Arguments::Arguments(const std::vector<std::string>& args) {
  for (const std::string& arg : args) args_.push_back(toUtf16(arg));
}

std::optional<int64_t> Arguments::integer(int64_t index, int64_t fallback) const {
  if (index < 0 || index >= count()) return fallback;
  int64_t value = 0;
  if (llvm::StringRef(toUtf8(args_[index])).getAsInteger(10, value)) return std::nullopt;
  return value;
}

int64_t Arguments::character(int64_t index, int64_t offset) const {
  const bool isThere = index >= 0 && index < count() && offset >= 0 && offset < std::ssize(args_[index]);
  return isThere ? args_[index][offset] : -1;
}

} // namespace funarg::ir

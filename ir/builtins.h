// The parts of the built-in operations that the interpreter and the JIT's runtime share, so that they cannot differ.
#pragma once

#include "ir/execution.h"

#include <span>
#include <string_view>

namespace funarg::ir {

// ---- Run-time failures ----

Failure indexOutOfRange(Origin where, int64_t index, int64_t length);
Failure divisionByZero(Origin where);
Failure negativeLength(Origin where, int64_t length);
Failure nullReference(Origin where);
Failure reachedUnreachable(Origin where);
Failure uncaughtException(Origin where);
Failure missingMethod(Origin where, const std::string& selector);
Failure argumentIsNoInteger(Origin where, int64_t index);
Failure stackOverflow(uint64_t maxStackBytes);
Failure heapLimitReached(uint64_t maxHeapBytes);
Failure outOfTime();

/// A limit in the largest unit that divides it, as the command line spells it.
std::string spellSize(uint64_t bytes);

// ---- Identity ----

/// Objects are numbered in the order in which they are first hashed, and after this many the numbers repeat.
inline constexpr uint32_t identityCount = 1 << 26;

/// `PrimOp::IdentityHash` of the object with this number. As on .NET, it is positive and looks random.
constexpr int32_t identityHash(uint32_t serial) {
  constexpr uint32_t goldenStep = 41'475'559; // Odd, so no two numbers have one hash.
  return static_cast<int32_t>((serial + 1) * goldenStep % identityCount + 1);
}

// ---- Values as text ----

/// The fewest digits that read back, as in `2.0`, `0.0001`, `1e-05`, `1e+16`, `inf` and `nan`.
std::string floatToString(double value);
std::string float32ToString(float value);
std::string intToString(int64_t value);
std::string uintToString(uint64_t value);
constexpr const char* boolToString(bool value) { return value ? "true" : "false"; }

/// `PrimOp::FormatFloat`. Any format but 'e' is taken as 'f'.
int32_t formatFloat(double value, char16_t format, int32_t precision, std::span<char16_t> buffer);
int32_t formatFloat32(float value, char16_t format, int32_t precision, std::span<char16_t> buffer);
/// `PrimOp::ParseFloat`. A number too large or too small for the result gives an infinity or a zero.
double parseFloat(std::u16string_view text);
float parseFloat32(std::u16string_view text);

// Each of these turns what is ill-formed into U+FFFD.
std::u16string toUtf16(std::string_view utf8);
std::string toUtf8(std::u16string_view utf16);

// ---- The program's surroundings ----

/// What one run prints. A null stream discards it.
class Output {
public:
  explicit Output(llvm::raw_ostream* stream) : stream_(stream) {}

  void write(std::string_view utf8);
  /// Holds back a final high surrogate until the next call shows whether it has a partner.
  void write(std::u16string_view utf16);
  /// Writes what is held back. Call it when the run ends, however it ends.
  void finish();

private:
  llvm::raw_ostream* stream_;
  std::u16string heldBack_;
};

/// The program's command-line arguments.
class Arguments {
public:
  explicit Arguments(const std::vector<std::string>& args);

  int64_t count() const { return std::ssize(args_); }
  /// `PrimOp::Arg`. None if the argument is there and is no integer.
  std::optional<int64_t> integer(int64_t index, int64_t fallback) const;
  /// `PrimOp::ArgChar`. An argument that is not there is empty.
  int64_t character(int64_t index, int64_t offset) const;

private:
  std::vector<std::u16string> args_;
};

} // namespace funarg::ir

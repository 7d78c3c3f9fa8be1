// The functions that compiled code calls. Each takes and gives only 64-bit integers, doubles and objects. A single
// travels as the double that has its value.
#pragma once

#include "ir/ids.h"

#include <span>

namespace funarg::jit::runtime {

struct Object;

// A `where` is an index in `Metadata::reportedOrigins`.

// These may collect, and so move any object. None takes one.
/// The slow path of inline allocation, which has moved the heap pointer down by `bytes`, past its limit.
void collect(int64_t bytes);
Object* newSequence(int64_t header, int64_t length);
Object* intToStr(int64_t header, int64_t value);
Object* uintToStr(int64_t header, uint64_t value);
Object* floatToStr(int64_t header, double value);
Object* float32ToStr(int64_t header, double value);
int64_t liveBytes();
void noticeCapture();
[[noreturn]] void finish(int64_t status);

// For a counted module. Only instrumented code calls the last three.
/// The slow path of inline allocation.
Object* allocateBlock(int64_t bytes);
void freeObject(Object* object);
Object* newCounted(int64_t header, int64_t bytes);
void retain(Object* object);
void release(Object* object);

int64_t allocatedBytes();
void joinStrs(Object* result, Object* left, Object* right);
int64_t strsAreEqual(Object* left, Object* right);
int64_t formatFloat(double value, int64_t format, int64_t precision, Object* buffer);
int64_t formatFloat32(double value, int64_t format, int64_t precision, Object* buffer);
double parseFloat(Object* text);
double parseFloat32(Object* text);
int64_t newWeak(Object* object);
Object* readWeak(int64_t handle);
int64_t identityHash(Object* object);
int64_t charCategory(int64_t unit);
int64_t changeCase(int64_t codePoint, int64_t toUpper);
int64_t compareText(Object* left, Object* right, int64_t ignoresCase);
int64_t hashText(Object* text, int64_t ignoresCase);
int64_t findText(Object* text, Object* wanted, int64_t start, int64_t search, int64_t ignoresCase);

// The first five end with the character `after`.
void printInt(int64_t value, int64_t after);
void printUInt(uint64_t value, int64_t after);
void printFloat(double value, int64_t after);
void printFloat32(double value, int64_t after);
void printStr(Object* str, int64_t after);
void writeChar(int64_t unit);
void writeText(Object* text);

int64_t argument(int64_t where, int64_t index, int64_t fallback);
int64_t argumentCount();
int64_t argumentChar(int64_t index, int64_t offset);

[[noreturn]] void fail(int64_t where, Object* message);
[[noreturn]] void failIndex(int64_t where, int64_t index, int64_t length);
[[noreturn]] void failLength(int64_t where, int64_t length);
[[noreturn]] void failDivision(int64_t where);
[[noreturn]] void failNull(int64_t where);
[[noreturn]] void failUnreachable(int64_t where);
[[noreturn]] void failThrow(int64_t where);

/// What the optimiser and the collector may assume about a call.
enum class Effect : uint8_t {
  Pure,      ///< From the C library's mathematics. Called directly, and not through the gate.
  Local,     ///< Touches no objects but those that it is given.
  Fails,     ///< The same, and never returns.
  Allocates, ///< May collect, which the program cannot observe.
  Measures,  ///< Collects, and observes all that is reachable.
  Frees,     ///< May change the count of any object.
};

struct Builtin {
  const char* symbol;
  void (*function)();
  Effect effect;
};

std::span<const Builtin> builtins();

/// The overloads for doubles, by names whose addresses can be taken.
namespace math {
extern double (*const sin)(double), (*const cos)(double), (*const tan)(double);
extern double (*const asin)(double), (*const acos)(double), (*const atan)(double);
extern double (*const exp)(double), (*const log)(double), (*const log2)(double), (*const log10)(double);
extern double (*const pow)(double, double), (*const atan2)(double, double), (*const fmod)(double, double);
} // namespace math

} // namespace funarg::jit::runtime

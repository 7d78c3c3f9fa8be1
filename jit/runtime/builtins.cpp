#include "jit/runtime/builtins.h"

#include "ir/clocks.h"
#include "ir/unicode.h"
#include "jit/runtime/counted_heap.h"
#include "jit/runtime/run.h"
#include "jit/target/gate.h"

#include <algorithm>
#include <cmath>

namespace funarg::jit::runtime {
namespace {

Run& run() { return *Run::current; }
CountedHeap& countedHeap() { return static_cast<CountedHeap&>(*run().memory); }

ir::Origin originAt(int64_t index) { return run().metadata.reportedOrigins[index]; }

/// Takes a function and not a failure, so that no string is left undestroyed on the way out.
template <class MakeFailure> [[noreturn]] void stopWith(MakeFailure makeFailure) {
  run().result.outcome.failure = makeFailure();
  leaveProgram();
}

Object* orOutOfMemory(Address object) {
  if (!object) stopWith([] { return ir::heapLimitReached(run().options.invocation.maxHeapBytes); });
  return reinterpret_cast<Object*>(object);
}

const Shape& shapeOf(Object* object) {
  return run().metadata.shapes[header::shape(at(reinterpret_cast<Address>(object)))];
}

template <class Element> std::span<Element> elementsOf(Object* sequence) {
  const auto address = reinterpret_cast<Address>(sequence);
  const Shape& shape = shapeOf(sequence);
  return {&at<Element>(address + shape.contentOffset), shape.length(address)};
}

template <class Char> std::basic_string_view<Char> viewOf(Object* sequence) {
  const std::span<Char> elements = elementsOf<Char>(sequence);
  return {elements.data(), elements.size()};
}

Address newStr(int64_t headerWord, const std::string& text) {
  const Address str = run().memory->allocateSequence(headerWord, text.size());
  if (str) std::ranges::copy(text, elementsOf<char>(reinterpret_cast<Object*>(str)).begin());
  return str;
}

void afterOutput(bool endsLine) {
  BufferedOutput& buffer = run().buffer;
  if (endsLine && buffer.is_displayed()) buffer.flush();
  if (buffer.error())
    stopWith([&] { return ir::Failure{.message = "cannot write the program's output: " + buffer.error().message()}; });
}

void endItem(int64_t after) {
  const char separator = static_cast<char>(after);
  run().output.write(std::string_view(&separator, 1));
  afterOutput(separator == '\n');
}

} // namespace

void collect(int64_t bytes) { orOutOfMemory(run().memory->allocateSlowly(bytes)); }
Object* allocateBlock(int64_t bytes) { return orOutOfMemory(run().memory->allocateSlowly(bytes)); }
Object* newCounted(int64_t header, int64_t bytes) { return orOutOfMemory(countedHeap().allocateObject(header, bytes)); }
void retain(Object* object) { countedHeap().retain(reinterpret_cast<Address>(object)); }
void release(Object* object) { countedHeap().release(reinterpret_cast<Address>(object)); }
void freeObject(Object* object) { countedHeap().free(reinterpret_cast<Address>(object)); }

Object* newSequence(int64_t header, int64_t length) {
  return orOutOfMemory(run().memory->allocateSequence(header, length));
}

Object* intToStr(int64_t header, int64_t value) {
  const Address str = newStr(header, ir::intToString(value));
  return orOutOfMemory(str);
}

Object* uintToStr(int64_t header, uint64_t value) {
  const Address str = newStr(header, ir::uintToString(value));
  return orOutOfMemory(str);
}

Object* floatToStr(int64_t header, double value) {
  const Address str = newStr(header, ir::floatToString(value));
  return orOutOfMemory(str);
}

Object* float32ToStr(int64_t header, double value) {
  const Address str = newStr(header, ir::float32ToString(static_cast<float>(value)));
  return orOutOfMemory(str);
}

int64_t liveBytes() { return run().memory->measureLiveBytes(); }
int64_t allocatedBytes() { return run().memory->allocatedBytes(); }
void noticeCapture() { run().memory->noticeCapture(); }

void finish(int64_t status) {
  run().result.outcome.exitStatus = static_cast<int>(status);
  run().reachedEnd = true;
  leaveProgram();
}

void joinStrs(Object* result, Object* left, Object* right) {
  const auto middle = std::ranges::copy(viewOf<char>(left), elementsOf<char>(result).begin()).out;
  std::ranges::copy(viewOf<char>(right), middle);
}

int64_t strsAreEqual(Object* left, Object* right) { return viewOf<char>(left) == viewOf<char>(right); }

int64_t formatFloat(double value, int64_t format, int64_t precision, Object* buffer) {
  return ir::formatFloat(value, format, precision, elementsOf<char16_t>(buffer));
}

int64_t formatFloat32(double value, int64_t format, int64_t precision, Object* buffer) {
  return ir::formatFloat32(static_cast<float>(value), format, precision, elementsOf<char16_t>(buffer));
}

double parseFloat(Object* text) { return ir::parseFloat(viewOf<char16_t>(text)); }
double parseFloat32(Object* text) { return ir::parseFloat32(viewOf<char16_t>(text)); }

int64_t newWeak(Object* object) { return run().memory->newWeak(reinterpret_cast<Address>(object)); }
Object* readWeak(int64_t handle) { return reinterpret_cast<Object*>(run().memory->readWeak(handle)); }

int64_t identityHash(Object* object) { return run().memory->identityHash(reinterpret_cast<Address>(object)); }

int64_t charCategory(int64_t unit) { return ir::charCategory(static_cast<char16_t>(unit)); }
int64_t changeCase(int64_t codePoint, int64_t toUpper) {
  return ir::changeCase(static_cast<int32_t>(codePoint), toUpper);
}

int64_t compareText(Object* left, Object* right, int64_t ignoresCase) {
  return ir::compareText(viewOf<char16_t>(left), viewOf<char16_t>(right), ignoresCase);
}

int64_t hashText(Object* text, int64_t ignoresCase) { return ir::hashText(viewOf<char16_t>(text), ignoresCase); }

int64_t findText(Object* text, Object* wanted, int64_t start, int64_t search, int64_t ignoresCase) {
  return ir::findText(viewOf<char16_t>(text), viewOf<char16_t>(wanted), static_cast<int32_t>(start),
                      static_cast<ir::TextSearch>(search), ignoresCase);
}

void printInt(int64_t value, int64_t after) {
  run().output.write(ir::intToString(value));
  endItem(after);
}

void printUInt(uint64_t value, int64_t after) {
  run().output.write(ir::uintToString(value));
  endItem(after);
}

void printFloat(double value, int64_t after) {
  run().output.write(ir::floatToString(value));
  endItem(after);
}

void printFloat32(double value, int64_t after) {
  run().output.write(ir::float32ToString(static_cast<float>(value)));
  endItem(after);
}

void printStr(Object* str, int64_t after) {
  run().output.write(viewOf<char>(str));
  endItem(after);
}

void writeChar(int64_t unit) {
  const auto character = static_cast<char16_t>(unit);
  run().output.write(std::u16string_view(&character, 1));
  afterOutput(character == u'\n');
}

void writeText(Object* text) {
  run().output.write(viewOf<char16_t>(text));
  afterOutput(viewOf<char16_t>(text).ends_with(u'\n'));
}

int64_t argument(int64_t where, int64_t index, int64_t fallback) {
  const std::optional<int64_t> value = run().arguments.integer(index, fallback);
  if (!value) stopWith([&] { return ir::argumentIsNoInteger(originAt(where), index); });
  return *value;
}

int64_t argumentCount() { return run().arguments.count(); }
int64_t argumentChar(int64_t index, int64_t offset) { return run().arguments.character(index, offset); }

void fail(int64_t where, Object* message) {
  stopWith([&] {
    const bool isStr = shapeOf(message).stride == 1;
    return ir::Failure{.where = originAt(where),
                       .message = isStr ? std::string(viewOf<char>(message)) : ir::toUtf8(viewOf<char16_t>(message))};
  });
}

void failIndex(int64_t where, int64_t index, int64_t length) {
  stopWith([&] { return ir::indexOutOfRange(originAt(where), index, length); });
}

void failLength(int64_t where, int64_t length) {
  stopWith([&] { return ir::negativeLength(originAt(where), length); });
}

void failDivision(int64_t where) {
  stopWith([&] { return ir::divisionByZero(originAt(where)); });
}

void failNull(int64_t where) {
  stopWith([&] { return ir::nullReference(originAt(where)); });
}

void failUnreachable(int64_t where) {
  stopWith([&] { return ir::reachedUnreachable(originAt(where)); });
}

void failThrow(int64_t where) {
  stopWith([&] { return ir::uncaughtException(originAt(where)); });
}

namespace math {
double (*const sin)(double) = ::sin, (*const cos)(double) = ::cos, (*const tan)(double) = ::tan;
double (*const asin)(double) = ::asin, (*const acos)(double) = ::acos, (*const atan)(double) = ::atan;
double (*const exp)(double) = ::exp, (*const log)(double) = ::log;
double (*const log2)(double) = ::log2, (*const log10)(double) = ::log10;
double (*const pow)(double, double) = ::pow, (*const atan2)(double, double) = ::atan2;
double (*const fmod)(double, double) = ::fmod;
} // namespace math

std::span<const Builtin> builtins() {
  const auto entry = [](const char* symbol, auto* function, Effect effect) {
    return Builtin{symbol, reinterpret_cast<void (*)()>(function), effect};
  };
  static const std::array table{
      entry("funarg.collect", collect, Effect::Allocates),
      entry("funarg.new_sequence", newSequence, Effect::Allocates),
      entry("funarg.int_to_str", intToStr, Effect::Allocates),
      entry("funarg.uint_to_str", uintToStr, Effect::Allocates),
      entry("funarg.float_to_str", floatToStr, Effect::Allocates),
      entry("funarg.float32_to_str", float32ToStr, Effect::Allocates),
      entry("funarg.live_bytes", liveBytes, Effect::Measures),
      entry("funarg.notice_capture", noticeCapture, Effect::Measures),
      entry("funarg.finish", finish, Effect::Measures),
      entry("funarg.allocate_block", allocateBlock, Effect::Local),
      entry("funarg.new_counted", newCounted, Effect::Allocates),
      entry("funarg.count_retain", retain, Effect::Frees),
      entry("funarg.count_release", release, Effect::Frees),
      entry("funarg.free_slowly", freeObject, Effect::Frees),
      entry("funarg.allocated_bytes", allocatedBytes, Effect::Local),
      entry("funarg.clock", ir::readClock, Effect::Local),
      entry("funarg.join_strs", joinStrs, Effect::Local),
      entry("funarg.strs_are_equal", strsAreEqual, Effect::Local),
      entry("funarg.format_float", formatFloat, Effect::Local),
      entry("funarg.format_float32", formatFloat32, Effect::Local),
      entry("funarg.parse_float", parseFloat, Effect::Local),
      entry("funarg.parse_float32", parseFloat32, Effect::Local),
      entry("funarg.new_weak", newWeak, Effect::Local),
      entry("funarg.read_weak", readWeak, Effect::Local),
      entry("funarg.identity_hash", identityHash, Effect::Local),
      entry("funarg.char_category", charCategory, Effect::Local),
      entry("funarg.change_case", changeCase, Effect::Local),
      entry("funarg.compare_text", compareText, Effect::Local),
      entry("funarg.hash_text", hashText, Effect::Local),
      entry("funarg.find_text", findText, Effect::Local),
      entry("funarg.print_int", printInt, Effect::Local),
      entry("funarg.print_uint", printUInt, Effect::Local),
      entry("funarg.print_float", printFloat, Effect::Local),
      entry("funarg.print_float32", printFloat32, Effect::Local),
      entry("funarg.print_str", printStr, Effect::Local),
      entry("funarg.write_char", writeChar, Effect::Local),
      entry("funarg.write_text", writeText, Effect::Local),
      entry("funarg.argument", argument, Effect::Local),
      entry("funarg.argument_count", argumentCount, Effect::Local),
      entry("funarg.argument_char", argumentChar, Effect::Local),
      entry("funarg.fail", fail, Effect::Fails),
      entry("funarg.fail_index", failIndex, Effect::Fails),
      entry("funarg.fail_length", failLength, Effect::Fails),
      entry("funarg.fail_division", failDivision, Effect::Fails),
      entry("funarg.fail_null", failNull, Effect::Fails),
      entry("funarg.fail_unreachable", failUnreachable, Effect::Fails),
      entry("funarg.fail_throw", failThrow, Effect::Fails),
      entry("funarg.sin", math::sin, Effect::Pure),
      entry("funarg.cos", math::cos, Effect::Pure),
      entry("funarg.tan", math::tan, Effect::Pure),
      entry("funarg.asin", math::asin, Effect::Pure),
      entry("funarg.acos", math::acos, Effect::Pure),
      entry("funarg.atan", math::atan, Effect::Pure),
      entry("funarg.exp", math::exp, Effect::Pure),
      entry("funarg.log", math::log, Effect::Pure),
      entry("funarg.log2", math::log2, Effect::Pure),
      entry("funarg.log10", math::log10, Effect::Pure),
      entry("funarg.pow", math::pow, Effect::Pure),
      entry("funarg.atan2", math::atan2, Effect::Pure),
      entry("funarg.fmod", math::fmod, Effect::Pure),
  };
  return table;
}

} // namespace funarg::jit::runtime

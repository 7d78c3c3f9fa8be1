// Parses attributes. Most mean nothing to a running program and are skipped. The rest are honoured or refused.
#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

// clang-format off
/// The compiler or the runtime acts on each of these, so dropping one would change what the program does.
constexpr std::string_view refusedAttributes[] = {
    "AsyncMethodBuilder", "CallerFilePath", "CollectionBuilder", "ComImport",
    "DateTimeConstant", "DecimalConstant", "DefaultParameterValue", "DllImport", "FieldOffset", "InlineArray",
    "InterpolatedStringHandler", "LibraryImport", "Optional", "OverloadResolutionPriority",
    "UnmanagedCallersOnly", "UnsafeAccessor"};
// clang-format on

/// `MethodImplOptions.NoInlining` and `NoOptimization`, which implies it.
constexpr uint64_t optionsThatStopInlining = 8 | 64;

bool stopsInlining(const Token& argument) {
  const auto* options = std::get_if<IntegerLiteral>(&argument.number);
  return argument.spelling == "NoInlining" || argument.spelling == "NoOptimization" ||
         (argument.kind == TokenKind::Number && options && (options->value & optionsThatStopInlining));
}

bool placesFields(const Token& argument) {
  return argument.kind == TokenKind::Number || llvm::is_contained({"Explicit", "Size", "Pack"}, argument.spelling);
}

// section = '[' (target ':')? (attribute ',')* ']'
// attribute = (name '.')* name ('(' token* ')')?
/// Calls `note` at the last name of each attribute, with that name less its `Attribute`.
void visitSection(Cursor& in, llvm::function_ref<void(llvm::StringRef)> note) {
  const size_t closer = in.peek().closer;
  if (!in.is(closer, "]")) fail(in.here(), "this `[` is never closed: expected `]`");
  for (in.advance(); in.next() < closer; in.moveTo(in.at("(") ? in.pastBrackets(in.next()) : in.next() + 1)) {
    if (!in.atName() || !in.atAny({"(", ",", "]"}, 1)) continue;
    llvm::StringRef name = in.peek().spelling;
    name.consume_front("@");
    name.consume_back("Attribute");
    if (llvm::is_contained(refusedAttributes, std::string_view(name)))
      in.tolerate("the attribute `" + name.str() + "` is");
    note(name);
  }
  in.moveTo(closer + 1);
}

/// The `x` of `CallerArgumentExpression("x")` or `CallerArgumentExpression(nameof(x))`.
std::string namedParameter(const Cursor& in) {
  if (in.peek(2).kind == TokenKind::String && in.at(")", 3)) return in.peek(2).text;
  if (!in.at("nameof", 2) || !in.atName(4) || !in.at(")", 5) || !in.at(")", 6))
    in.refuse("`CallerArgumentExpression` with anything but a literal or `nameof` is");
  return llvm::StringRef(in.peek(4).spelling).ltrim('@').str();
}

void noteAttribute(Cursor& in, llvm::StringRef name, Attributes& attributes) {
  attributes.isReportedAtNoLine |= name == "ReportedAtNoLine";
  attributes.isFlags |= name == "Flags";
  attributes.isModuleInitializer |= name == "ModuleInitializer";
  if (name == "Conditional") {
    if (in.peek(2).kind != TokenKind::String || !in.at(")", 3))
      in.tolerate("`Conditional` with anything but a literal is");
    attributes.conditions.push_back(in.peek(2).text);
  }
  if (!in.at("(", 1)) return;
  for (size_t position = in.next() + 2; position < in.peek(1).closer; ++position) {
    if (name == "MethodImpl") attributes.isNeverInlined |= stopsInlining(in[position]);
    if (name == "StructLayout" && placesFields(in[position]))
      in.tolerate("`StructLayout` with explicit offsets, a size or a packing is");
  }
}

} // namespace

// attributes = section*
Attributes parseAttributes(Cursor& in) {
  Attributes attributes;
  while (in.at("[")) parseAttributeSection(in, attributes);
  return attributes;
}

void parseAttributeSection(Cursor& in, Attributes& attributes) {
  visitSection(in, [&](llvm::StringRef name) { noteAttribute(in, name, attributes); });
}

void parseParameterAttributes(Cursor& in, Parameter& parameter) {
  const auto note = [&](llvm::StringRef name) {
    parameter.isCallerMemberName |= name == "CallerMemberName";
    parameter.isCallerLineNumber |= name == "CallerLineNumber";
    parameter.isEnumeratorCancellation |= name == "EnumeratorCancellation";
    if (name == "CallerArgumentExpression") parameter.callerArgument = namedParameter(in);
  };
  while (in.at("[")) visitSection(in, note);
}

} // namespace funarg::frontend::csharp::grammar

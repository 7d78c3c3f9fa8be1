// Parses attributes. Most mean nothing to a running program and are skipped. The rest are honoured or refused.
#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

// clang-format off
/// The compiler or the runtime acts on each of these, so dropping one would change what the program does.
constexpr std::string_view refusedAttributes[] = {
    "CallerArgumentExpression", "CallerFilePath", "CallerLineNumber", "CollectionBuilder", "ComImport",
    "DateTimeConstant", "DecimalConstant", "DefaultParameterValue", "DllImport", "FieldOffset", "InlineArray",
    "InterpolatedStringHandler", "LibraryImport", "Optional", "OverloadResolutionPriority", "StructLayout",
    "UnmanagedCallersOnly", "UnsafeAccessor"};
// clang-format on

/// `MethodImplOptions.NoInlining` and `NoOptimization`, which implies it.
constexpr uint64_t optionsThatStopInlining = 8 | 64;

} // namespace

// attributes = ('[' (target ':')? (attribute ',')* ']')*
ast::Attributes Parser::parseAttributes() {
  ast::Attributes attributes;
  while (at("[")) parseAttributeSection(attributes);
  return attributes;
}

void Parser::parseAttributeSection(ast::Attributes& attributes) {
  const size_t closer = peek().closer;
  if (!tokens_.is(closer, "]")) fail(here(), "this `[` is never closed: expected `]`");
  for (++next_; next_ < closer; next_ = at("(") ? tokens_.pastBrackets(next_) : next_ + 1)
    if (atName() && atAny({"(", ",", "]"}, 1)) noteAttribute(attributes);
  next_ = closer + 1;
}

// attribute = (name '.')* name ('(' token* ')')?
void Parser::noteAttribute(ast::Attributes& attributes) const {
  llvm::StringRef name = peek().spelling;
  name.consume_front("@");
  name.consume_back("Attribute");
  if (llvm::is_contained(refusedAttributes, std::string_view(name))) refuse("the attribute `" + name.str() + "` is");
  attributes.isReportedAtNoLine |= name == "ReportedAtNoLine";
  attributes.isFlags |= name == "Flags";
  attributes.isModuleInitializer |= name == "ModuleInitializer";
  attributes.isCallerMemberName |= name == "CallerMemberName";
  if (name == "Conditional") {
    if (tokens_[next_ + 2].kind != TokenKind::String || !at(")", 3))
      refuse("`Conditional` with anything but a literal is");
    attributes.conditions.push_back(tokens_[next_ + 2].text);
  }
  if (name != "MethodImpl" || !at("(", 1)) return;
  for (size_t ahead = 2; next_ + ahead < tokens_[next_ + 1].closer; ++ahead)
    attributes.isNeverInlined |=
        atAny({"NoInlining", "NoOptimization"}, ahead) || (tokens_[next_ + ahead].integer & optionsThatStopInlining);
}

} // namespace funarg::frontend::csharp

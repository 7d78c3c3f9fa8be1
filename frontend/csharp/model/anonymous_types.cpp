// Declares anonymous types. As in the C# compiler, there is one generic class for each list of members' names.
#include "frontend/csharp/model/program.h"
#include "frontend/csharp/model/records.h"
#include "frontend/csharp/syntax/parser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::frontend::csharp {
namespace {

constexpr int32_t hashMultiplier = -1'521'134'295;

std::string compilerNameOf(const std::string& member) {
  return member.starts_with("__TransparentIdentifier") ? "<>h" + member : member;
}

/// The C# compiler starts each hash code from the FNV-1a hashes of its names for the fields.
int32_t hashSeedOf(const std::vector<std::string>& names) {
  uint32_t seed = 0;
  for (const std::string& name : names) {
    uint32_t hash = 2'166'136'261U;
    for (const unsigned char letter : "<" + compilerNameOf(name) + ">i__Field") hash = (hash ^ letter) * 16'777'619U;
    seed = seed * hashMultiplier + hash;
  }
  return static_cast<int32_t>(seed);
}

std::string anonymousClassText(const std::string& name, const std::vector<std::string>& members) {
  // Each member's name stands for `{0}`, its index for `{1}`, and the C# compiler's name for it for `{2}`.
  const auto list = [&](const char* pattern, const char* separator) {
    std::vector<std::string> parts;
    for (const auto& [index, member] : llvm::enumerate(members))
      parts.push_back(llvm::formatv(pattern, member, index, compilerNameOf(member)).str());
    return llvm::join(parts, separator);
  };
  const std::string self = members.empty() ? name : name + "<" + list("__{1}{0}", ", ") + ">";
  std::string text = "sealed class " + self + " {" + list("public __{1}{0} @{0} {{ get; init; }", " ");
  text += "public " + name + "(" + list("__{1}{0} @{0}", ", ") + ") {" + list("this.@{0} = @{0};", " ") + "}";
  text += "public " + self + " " + recordCloneName + "() => new(" + list("this.@{0}", ", ") + ");";
  text += "public override bool Equals(object value) => Intrinsics.Identical(this, value) || value is " + self +
          " other" + list(" && Intrinsics.Equal(this.@{0}, other.@{0})", "") + ";";
  text += "public override int GetHashCode() { int hash = " + std::to_string(hashSeedOf(members)) + ";" +
          list(("hash = hash * " + std::to_string(hashMultiplier) + " + Intrinsics.Hash(this.@{0});").c_str(), " ") +
          "return hash; }";
  text += "public override string ToString() => ";
  if (members.empty()) return text + R"("{ }"; })";
  return text + R"(string.Format("{{ )" + list("{2} = {{{1}}", ", ") + R"( }}", new object[] {)" +
         list("Intrinsics.Show(this.@{0})", ", ") + "}); }";
}

} // namespace

const Type* Program::anonymousType(const std::vector<std::string>& names, Types members) {
  TypeSymbol*& symbol = anonymousTypes_[names];
  if (!symbol) {
    const std::string name = "Anonymous" + std::to_string(anonymousTypes_.size());
    declareType(make(llvm::cantFail(parse(anonymousClassText(name, names), Origin::Library)))->types.front(), nullptr,
                /*isLibrary=*/true);
    symbol = findLibraryType(name, names.size());
    symbol->isAnonymous = true;
  }
  return types.named(symbol, std::move(members));
}

} // namespace funarg::frontend::csharp

// Follows what the C# specification says that a record's members do, which fixes their allocations too.
#include "frontend/csharp/model/records.h"

#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::frontend::csharp {
namespace {

class RecordWriter {
public:
  RecordWriter(Program& program, TypeSymbol& record)
      : program_(program), record_(record), members_(*record.members), isStruct_(record.kind == TypeKind::Struct),
        hasBase_(record.base && record.base->symbol->isRecord) {
    members_.aliases = {{"Self", record.self}, {"Builder", program.libraryType("StringBuilder")}};
    if (hasBase_) members_.aliases["Base"] = record.base;
    for (const Field* field : members_.fields)
      if (!field->isStatic) fields_.push_back("@" + field->name);
  }

  std::string write() {
    writeEquality();
    writePrinting();
    writeDeconstruction();
    if (!isStruct_) writeCopying();
    return "class @" + record_.name + " {" + text_ + "}";
  }

private:
  /// The modifiers of a member that each record in a line of them has its own version of.
  std::string inherited() const { return hasBase_ ? "protected override" : isStruct_ ? "" : "protected virtual"; }

  /// `pattern` with each of `names` for `{0}`.
  static std::string forEach(const std::vector<std::string>& names, const char* pattern) {
    std::string all;
    for (const std::string& name : names) all += llvm::formatv(pattern, name).str();
    return all;
  }

  void writeEquality() {
    const std::string sameFields = forEach(fields_, " && global::System.Intrinsics.Equal(this.{0}, other.{0})");
    if (isStruct_) {
      text_ += "public bool Equals(Self other) => true" + sameFields + ";";
      text_ += "public override bool Equals(object obj) => obj is Self other && Equals(other);";
    } else {
      const std::string sameKind =
          hasBase_ ? "base.Equals((Base)other)" : "other is not null && EqualityContract == other.EqualityContract";
      text_ += inherited() + " global::System.Type EqualityContract => typeof(Self);";
      text_ +=
          "public virtual bool Equals(Self other) => (object)this == (object)other || " + sameKind + sameFields + ";";
      text_ += "public override bool Equals(object obj) => Equals(obj as Self);";
      if (hasBase_) text_ += "public sealed override bool Equals(Base other) => Equals((object)other);";
    }
    text_ += "public static bool operator ==(Self left, Self right) => ";
    text_ +=
        isStruct_ ? "left.Equals(right);" : "(object)left == (object)right || left is not null && left.Equals(right);";
    text_ += "public static bool operator !=(Self left, Self right) => !(left == right);";
    text_ += "public override int GetHashCode() { int hash = ";
    text_ += isStruct_ ? "0;" : hasBase_ ? "base.GetHashCode();" : "EqualityContract.GetHashCode();";
    text_ +=
        forEach(fields_, "hash = hash * -1521134295 + global::System.Intrinsics.Hash(this.{0});") + "return hash; }";
  }

  /// The public fields and readable properties, as they are declared.
  std::vector<std::pair<const Member*, const Type*>> printedMembers() const {
    std::vector<std::pair<const Member*, const Type*>> printed;
    for (const MemberGroup& group : llvm::make_second_range(members_.byName)) {
      const Property* property = group.property;
      if (property && property->getter && !property->isEvent && !property->isOverride)
        printed.emplace_back(property, property->type);
      if (group.field && !property) printed.emplace_back(group.field, group.field->type);
    }
    llvm::erase_if(printed,
                   [](const auto& entry) { return entry.first->isStatic || entry.first->access != Access::Public; });
    llvm::sort(printed, [](const auto& a, const auto& b) { return a.first->where < b.first->where; });
    return printed;
  }

  void writePrinting() {
    const auto printed = printedMembers();
    text_ += inherited() + " bool PrintMembers(Builder builder) {";
    if (hasBase_)
      text_ += printed.empty() ? "return base.PrintMembers(builder);"
                               : R"(if (base.PrintMembers(builder)) builder.Append(", ");)";
    const char* separator = "";
    for (const auto& [member, type] : printed) {
      text_ += "builder.Append(\"" + std::string(std::exchange(separator, ", ")) + member->name + " = \");";
      text_ += forEach({member->name}, type->isValue() ? "builder.Append(this.@{0}.ToString());"
                                                       : "builder.Append((object)this.@{0});");
    }
    text_ += printed.empty() ? "return false; }" : "return true; }";
    if (inheritsSealedToString()) return;
    text_ +=
        "public override string ToString() { var builder = new Builder(); builder.Append(\"" + record_.name + "\");";
    text_ +=
        R"(builder.Append(" { "); if (PrintMembers(builder)) builder.Append(' '); return builder.Append('}').ToString(); })";
  }

  bool inheritsSealedToString() const {
    for (const Type* base = record_.base; base; base = baseOf(base))
      if (const MemberGroup* group = program_.findMembers(base, "ToString"))
        if (llvm::any_of(group->methods, [](const Function* method) { return method->isSealed; })) return true;
    return false;
  }

  void writeDeconstruction() {
    if (!members_.primaryConstructor || members_.primaryConstructor->parameters.empty()) return;
    std::vector<std::string> parameters, names;
    for (const Parameter& parameter : members_.primaryConstructor->parameters) {
      const std::string alias = "Part" + std::to_string(names.size());
      members_.aliases[alias] = parameter.type;
      parameters.push_back("out " + alias + " " + names.emplace_back("@" + parameter.name));
    }
    text_ +=
        "public void Deconstruct(" + llvm::join(parameters, ", ") + ") {" + forEach(names, "{0} = this.{0};") + "}";
  }

  void writeCopying() {
    text_ += "protected @" + record_.name + "(Self original)" + (hasBase_ ? " : base((Base)original) {" : " {");
    text_ += forEach(fields_, "this.{0} = original.{0};") + "}";
    text_ += std::string("public ") + (hasBase_ ? "override " : "") +
             (record_.isAbstract ? "abstract"
              : hasBase_         ? ""
                                 : "virtual");
    text_ += std::string(" Self ") + recordCloneName + (record_.isAbstract ? "();" : "() => new Self(this);");
  }

  Program& program_;
  TypeSymbol& record_;
  Members& members_;
  bool isStruct_;
  bool hasBase_;
  std::vector<std::string> fields_;
  std::string text_;
};

} // namespace

std::string recordMembersOf(Program& program, TypeSymbol& record) { return RecordWriter(program, record).write(); }

} // namespace funarg::frontend::csharp

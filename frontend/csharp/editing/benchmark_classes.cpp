#include "frontend/csharp/editing/benchmark_classes.h"

#include "ir/visit.h"

#include <llvm/ADT/MapVector.h>

namespace funarg::frontend::csharp {
namespace {

/// The commas of a type's arguments, as in `typeof(A<B, C>)`, are within parentheses, so they split nothing.
WrittenAttribute readAttribute(const SourceTokens& in, TokenRange range) {
  size_t opener = range.first;
  while (opener < range.end && !in.isAny(opener, {"(", "<"})) ++opener;
  llvm::StringRef name = in[opener - 1].spelling;
  name.consume_back("Attribute");
  WrittenAttribute attribute{name.str(), in[range.first].where, range};
  if (!in.is(opener, "(")) return attribute;
  for (const TokenRange argument : in.itemsWithin(opener)) {
    if (in.is(argument.first + 1, "="))
      attribute.properties[std::string(in[argument.first].spelling)] = in.lineOf({argument.first + 2, argument.end});
    else
      attribute.arguments.push_back(in.lineOf(argument));
  }
  return attribute;
}

std::string textOf(SourceTokens& in, const ast::Type& type) {
  const size_t first = in.indexAt(type.where);
  return in.lineOf({first, in.pastType(first).value_or(first + 1)});
}

void addMember(ProgramTokens& tokens, const ast::Member& syntax, std::vector<BenchmarkMember>& members) {
  const auto add = [&](const ast::Name& name, const ast::Modifiers& modifiers, const ast::Type& type) -> auto& {
    SourceTokens& in = tokens.fileOf(name.where);
    return members.emplace_back(BenchmarkMember{.name = name,
                                                .isStatic = modifiers.isStatic,
                                                .type = &type,
                                                .typeText = textOf(in, type),
                                                .attributes = attributesOf(in, name.where)});
  };
  ir::dispatch(
      syntax, [&](const ast::Property& property) { add(property.name, property.modifiers, *property.type); },
      [&](const ast::Variables& fields) {
        for (const ast::Declarator& field : fields.declarators) add(field.name, fields.modifiers, *fields.type);
      },
      [&](const ast::Function& method) {
        if (!method.result) return;
        BenchmarkMember& member = add(method.name, method.modifiers, *method.result);
        member.method = &method;
        for (const ast::Parameter& each : method.parameters)
          member.parameters.push_back(
              {each.name.text, textOf(tokens.fileOf(each.name.where), *each.type), each.refKind});
      });
}

class ClassFinder {
public:
  explicit ClassFinder(ProgramTokens& tokens) : tokens_(tokens) {}

  void add(const ast::TypeDeclaration& type, const std::string& outer) {
    const std::string path = outer.empty() ? type.name.text : outer + "." + type.name.text;
    if (type.kind == ast::TypeKind::Class) parts_[path].push_back(&type);
    for (const ast::TypeDeclaration& nested : type.nested) add(nested, path);
  }

  std::vector<BenchmarkClass> finish() {
    std::vector<BenchmarkClass> classes;
    for (const auto& [path, parts] : parts_) {
      BenchmarkClass found{parts.front(), path};
      addMembers(path, found.members, /*depth=*/0);
      if (llvm::any_of(found.members, [](const BenchmarkMember& member) { return member.find("Benchmark"); }))
        classes.push_back(std::move(found));
    }
    return classes;
  }

private:
  using Parts = std::vector<const ast::TypeDeclaration*>;

  /// Of the classes with the base's name, the one whose path starts most like the heir's.
  std::optional<std::string> baseOf(const std::string& heir, const ast::TypeDeclaration& part) const {
    const auto* base = part.bases.empty() ? nullptr : std::get_if<ast::NamedType>(&part.bases.front()->node);
    const auto likeness = [&](const std::string& path) { return std::ranges::mismatch(path, heir).in1 - path.begin(); };
    std::optional<std::string> nearest;
    for (const auto& [path, parts] : parts_)
      if (base && path != heir && parts.front()->name.text == base->name &&
          (!nearest || likeness(path) > likeness(*nearest)))
        nearest = path;
    return nearest;
  }

  void addMembers(const std::string& path, std::vector<BenchmarkMember>& members, size_t depth) {
    if (depth > parts_.size()) return; // A cycle, which the compiler will report.
    std::vector<BenchmarkMember> own;
    for (const ast::TypeDeclaration* part : parts_[path]) {
      if (const std::optional<std::string> base = baseOf(path, *part)) addMembers(*base, members, depth + 1);
      for (const ast::Member& member : part->members) addMember(tokens_, member, own);
    }
    // An override with no attributes of its own keeps those that it inherits.
    for (const BenchmarkMember& member : own)
      if (llvm::any_of(member.attributes, isBenchmarkAttribute))
        std::erase_if(members, [&](const BenchmarkMember& old) { return old.name.text == member.name.text; });
    llvm::append_range(members, own);
  }

  ProgramTokens& tokens_;
  llvm::MapVector<std::string, Parts, std::map<std::string, unsigned>> parts_;
};

} // namespace

std::vector<WrittenAttribute> attributesOf(SourceTokens& in, SourceLoc name) {
  std::vector<WrittenAttribute> attributes;
  for (size_t section = in.startOfConstruct(in.indexAt(name)); in.is(section, "["); section = in.pastBrackets(section))
    for (const TokenRange item : in.itemsWithin(section))
      if (!item.empty()) attributes.push_back(readAttribute(in, item));
  return attributes;
}

bool isBenchmarkAttribute(const WrittenAttribute& attribute) {
  constexpr llvm::StringLiteral starts[] = {"Benchmark", "Params", "Arguments", "Global", "Iteration"};
  return llvm::any_of(starts,
                      [&](llvm::StringRef start) { return llvm::StringRef(attribute.name).starts_with(start); });
}

const WrittenAttribute* BenchmarkMember::find(llvm::StringRef attribute) const {
  const auto found = llvm::find_if(attributes, [&](const WrittenAttribute& each) { return each.name == attribute; });
  return found == attributes.end() ? nullptr : &*found;
}

std::vector<BenchmarkClass> findBenchmarkClasses(const ast::CompilationUnit& unit, ProgramTokens& tokens) {
  ClassFinder finder(tokens);
  for (const ast::TypeDeclaration& type : unit.types) finder.add(type, type.namespaceName);
  return finder.finish();
}

} // namespace funarg::frontend::csharp

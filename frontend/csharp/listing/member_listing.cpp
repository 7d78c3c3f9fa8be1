#include "frontend/csharp/listing/member_listing.h"

#include "frontend/csharp/model/tasks.h"
#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

std::string spell(const Type* type, RefKind refKind = RefKind::None) {
  constexpr std::array modifiers{"", "ref ", "out ", "in "};
  return modifiers[static_cast<size_t>(refKind)] + (type ? spellingOf(type) : "?");
}

/// The `where` clauses of a function and of those around it.
std::string constraintsOf(const Function* function) {
  if (!function) return "";
  std::string clauses = constraintsOf(function->parent);
  for (const TypeParameter* parameter : function->typeParameters) {
    std::vector<std::string> parts;
    if (parameter->isValue) parts.emplace_back("struct");
    if (parameter->isReference &&
        llvm::all_of(parameter->bounds, [](const Type* bound) { return bound->is(TypeKind::Interface); }))
      parts.emplace_back("class");
    for (const Type* bound : parameter->bounds) parts.push_back(spell(bound));
    if (parameter->hasConstructor && !parameter->isValue) parts.emplace_back("new()");
    if (!parts.empty()) clauses += " where " + parameter->name + " : " + llvm::join(parts, ", ");
  }
  return clauses;
}

std::string headingOf(const NamedDisplayClass& displayClass) {
  return (displayClass.isStruct ? "private struct " : "private sealed class ") + displayClass.type +
         constraintsOf(displayClass.opened.owner);
}

bool givesValue(const Function& function) {
  const Type* result = function.isAsync && function.result ? awaitedResultOf(function.result) : function.result;
  return result && !result->is(TypeKind::Void);
}

/// The `{` or the `=>` that starts the body.
size_t startOfBody(const SourceTokens& in, const ast::Body& body) {
  size_t first = in.indexAt(body.block ? body.block->where : body.expression->where);
  while (!body.block && first > 0 && !in.is(first, "=>")) --first;
  return first;
}

/// `new D(lambda)` means just the lambda.
TokenRange withCreation(SourceTokens& in, TokenRange lambda, const Expr& value) {
  const size_t opener = lambda.first - 1;
  if (lambda.first == 0 || !in.is(opener, "(") || in[opener].closer != lambda.end || !value.type) return lambda;
  size_t keyword = opener;
  while (keyword > 0 && !in.isAny(keyword, {"new", ";", "{", "=", "=>"})) --keyword;
  if (in.is(keyword, "new") && in.lineOf({keyword + 1, opener}) == spellingOf(value.type))
    return {keyword, lambda.end + 1};
  return lambda;
}

class MemberLister {
public:
  MemberLister(Listing& listing, const Function& member, const ClosureNames& names)
      : listing_(listing), member_(member), names_(names), edits_(listing, names),
        generated_(listing.generated[member.owner]) {}

  void run(const Inventory& inventory, llvm::function_ref<bool(const Expr&)> isCached) {
    for (const NamedDisplayClass& displayClass : names_.displayClasses()) {
      declare(displayClass);
      edits_.addDisplayClass(displayClass);
    }
    std::vector<std::pair<const NamedFunction*, TokenRange>> moved;
    for (const NamedFunction& function : names_.functions())
      if (const std::optional<TokenRange> range = takeOut(function)) moved.emplace_back(&function, *range);
    for (const Inventory::Mention& mention : inventory.mentions) edits_.addMention(mention, isCached(*mention.expr));
    for (const auto& [function, range] : moved) declare(*function, range);
  }

  void finishMember() {
    SourceTokens& in = listing_.tokens.fileOf(member_.where);
    ir::Edits edits = edits_.editsOf(member_);
    const std::vector<std::string> prologue = edits_.prologueOf(member_);
    if (!prologue.empty() && !member_.syntax) {
      edits.push_back(in.insertAfter(in.indexAt(member_.where), " /* " + llvm::join(prologue, " ") + " */"));
    } else if (!prologue.empty()) {
      const size_t start = startOfBody(in, *member_.syntax);
      const bool isWholeProperty = in.is(start, "=>") && member_.name.starts_with("get_") && !in.is(start - 1, "get");
      const size_t last = in.declarationNamedBy(start).end - 1;
      if (isWholeProperty) edits.push_back(in.insertBefore(start, "{ get "));
      open(member_, in, start, edits);
      if (in.is(start, "=>")) edits.push_back(in.insertAfter(last, isWholeProperty ? " } }" : " }"));
    }
    llvm::append_range(listing_.edits, edits);
  }

  void finishTopLevel(const ast::CompilationUnit& unit) {
    SourceTokens& in = listing_.tokens.fileOf(member_.where);
    const Cursor::FunctionScope mayAwait(in, /*isAsync=*/true);
    in.moveTo(in.indexAt(unit.statements.back()->where));
    grammar::parseStatement(in);
    const TokenRange range{in.startOfConstruct(in.indexAt(member_.where)), in.next()};
    std::vector<std::string> lines = edits_.prologueOf(member_);
    lines.push_back(
        llvm::StringRef(ir::applyEdits(in.textOf(range), in[range.first].where, edits_.editsOf(member_))).trim().str());
    generated_.addMethod(std::string("private static ") + (member_.isAsync ? "async " : "") + spell(member_.result) +
                         " <Main>$(string[] args)\n{" + reindent("\n" + llvm::join(lines, "\n"), "", indentStep) +
                         "\n}");
    listing_.edits.push_back(in.replace(range, ""));
  }

private:
  void declare(const NamedDisplayClass& displayClass) {
    const auto addField = [&](const std::string& type, const std::string& name) {
      generated_.addTo(headingOf(displayClass), "public " + type + " " + name + ";");
    };
    for (const Variable* field : displayClass.fields) addField(spell(field->type), field->name);
    if (displayClass.holdsThis) addField(spell(member_.owner->self), "<>4__this");
    if (displayClass.parent) addField(displayClass.parent->type, displayClass.parentField);
  }

  /// The nested type that a function goes to. Empty for the member's own type.
  std::string homeOf(const NamedFunction& function) {
    if (function.target) return headingOf(*function.target);
    const std::string& type = function.sharedTarget;
    if (type.empty()) return "";
    const std::string heading = "private sealed class " + type + constraintsOf(&member_);
    generated_.addTo(heading, "public static readonly " + type + " <>9 = new " + type + "();");
    return heading;
  }

  /// Puts the making of a delegate in place of a lambda, and nothing in place of a local function.
  std::optional<TokenRange> takeOut(const NamedFunction& named) {
    const auto& [function, value] = named.nested;
    const std::string delegate = value ? spell(value->type) : "";
    if (!named.cache.empty())
      generated_.addTo(homeOf(named),
                       (named.target ? "public " : "public static ") + delegate + " " + named.cache + ";");
    if (&hostOf(*function) != function || !listing_.moved.insert(function->where).second) return std::nullopt;
    SourceTokens& in = listing_.tokens.fileOf(function->where);
    const size_t first = in.indexAt(function->where);
    const std::optional<TokenRange> range = value ? in.expressionAt(first) : in.declarationNamedBy(first);
    if (!range) return std::nullopt;

    const Function& maker = *function->parent;
    std::string text;
    if (value)
      text = "new " + delegate + "(" + names_.pathTo(named, maker) +
             (homeOf(named).empty() ? typeParametersOf(function) : "") + ")";
    if (!named.cache.empty())
      text = "(" + (named.target ? names_.pathTo(*named.target, maker) : named.sharedTarget) + "." + named.cache +
             " ?\?= " + text + ")";
    ir::Edit edit = in.replace(value ? withCreation(in, *range, *value) : *range, text);
    if (!value && range->first > 0 && in[range->first - 1].end > maker.where && maker.syntax)
      edit.begin = in[range->first - 1].end;
    edits_.add(maker, std::move(edit));
    return range;
  }

  /// Puts a function's prologue into its body. One with `=>` becomes a block, which the caller must close.
  void open(const Function& function, const SourceTokens& in, size_t start, ir::Edits& edits) const {
    const std::vector<std::string> prologue = edits_.prologueOf(function);
    const bool returns = givesValue(function) && !in.is(start + 1, "throw");
    edits.insert(edits.begin(), in.is(start, "{") ? insertAfterBrace(in, start, prologue)
                                                  : in.replace({start, start + 1}, "{ " + llvm::join(prologue, " ") +
                                                                                       (returns ? " return" : "")));
  }

  std::string signatureOf(const NamedFunction& named, bool isInOwnType) const {
    const Function& function = *named.nested.function;
    SourceTokens& in = listing_.tokens.fileOf(function.where);
    std::vector<std::string> parameters;
    for (const Parameter& each : function.parameters) {
      std::string& text =
          parameters.emplace_back((each.isParams ? "params " : "") + spell(each.type, each.refKind) + " ");
      text += each.name.empty() || each.name == "_" ? "_" + std::to_string(parameters.size()) : each.name;
      if (const auto value = each.defaultValue ? in.expressionAt(in.indexAt(each.where) + 2) : std::nullopt)
        text += " = " + in.lineOf(*value);
    }
    for (const NamedDisplayClass* each : named.structs)
      parameters.push_back("ref " + each->type + " " + each->variable);
    Function generic{.typeParameters = function.typeParameters, .parent = isInOwnType ? function.parent : nullptr};
    return (!isInOwnType        ? "internal "
            : named.targetsThis ? "private "
                                : "private static ") +
           std::string(function.isAsync ? "async " : "") + spell(function.result, function.resultRefKind) + " " +
           named.method + typeParametersOf(&generic) + "(" + llvm::join(parameters, ", ") + ")" +
           constraintsOf(&generic);
  }

  void declare(const NamedFunction& named, TokenRange range) {
    const Function& function = *named.nested.function;
    SourceTokens& in = listing_.tokens.fileOf(function.where);
    const size_t start = startOfBody(in, *function.syntax);
    const size_t end = range.end - (in.is(range.end - 1, ";") ? 1 : 0);
    ir::Edits edits = edits_.editsOf(function);
    const bool hasPrologue = !edits_.prologueOf(function).empty();
    if (hasPrologue) open(function, in, start, edits);
    std::string body = ir::applyEdits(in.textOf({start, end}), in[start].where, edits);
    if (in.is(start, "=>")) body += hasPrologue ? "; }" : ";";

    const bool isBlockOfLines = in.is(start, "{") && in[start].where.line != in[end - 1].where.line;
    size_t lineStart = isBlockOfLines ? end - 1 : start;
    while (in.gapBefore(lineStart) == " " && lineStart > 0) --lineStart;
    const std::string home = homeOf(named), indentation = llvm::StringRef(in.gapBefore(lineStart)).ltrim("\r\n").str();
    const std::string method =
        signatureOf(named, home.empty()) + (isBlockOfLines ? "\n" : " ") + reindent(body, indentation, "");
    home.empty() ? generated_.addMethod(method) : generated_.addTo(home, method);
  }

  Listing& listing_;
  const Function& member_;
  const ClosureNames& names_;
  BodyEdits edits_;
  GeneratedMembers& generated_;
};

} // namespace

void listMember(Listing& listing, const Function& member, const Inventory& inventory, const ClosureNames& names,
                llvm::function_ref<bool(const Expr& group)> isCached, const ast::CompilationUnit& unit) {
  MemberLister lister(listing, member, names);
  lister.run(inventory, isCached);
  isTopLevel(member) ? lister.finishTopLevel(unit) : lister.finishMember();
}

} // namespace funarg::frontend::csharp

#include "ir/printer/names.h"

#include "ir/editing.h"
#include "ir/execution.h"
#include "ir/letters.h"
#include "ir/printer/literals.h"
#include "ir/printer/spelling.h"
#include "ir/printer/types.h"
#include "ir/traverse.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::ir::printer {
namespace {

/// A longer type gets an alias, which also keeps the text linear where types share their parts.
constexpr size_t longestInlineType = 80;
/// A longer declaration has a line for each of its cases or methods.
constexpr size_t longestLine = 100;

/// Replaces what cannot stand even between backticks, and what would make the name a temporary or a built-in.
std::string makeQuotable(llvm::StringRef hint) {
  std::string name;
  while (!hint.empty()) {
    const Character character = firstCharacter(hint);
    const bool isSigil = name.empty() && (character.code == '$' || character.code == '@');
    name += character.isPrintable && character.code != '`' && !isSigil ? character.bytes : "_";
    hint = hint.drop_front(character.bytes.size());
  }
  return name.empty() ? "unnamed" : name;
}

bool isIdentifier(llvm::StringRef name) {
  if (!isIdentifierStart(firstCharacter(name).code) || name == "_" || spelling::isKeyword(name)) return false;
  for (; !name.empty(); name = name.drop_front(firstCharacter(name).bytes.size()))
    if (!isIdentifierPart(firstCharacter(name).code)) return false;
  return true;
}

std::string spellAs(bool wantsCapital, const std::string& name) {
  const bool hasCapital = name[0] >= 'A' && name[0] <= 'Z';
  return hasCapital == wantsCapital && isIdentifier(name) ? name : "`" + name + "`";
}

std::string capitalized(std::string hint) {
  if (hint.empty()) return "Unnamed";
  hint[0] = llvm::toUpper(hint[0]);
  return hint;
}

} // namespace

std::string spellName(const std::string& name) { return spellAs(false, name); }

std::string NameSet::choose(std::string_view hint, const NameSet* other) {
  const std::string stem = makeQuotable(hint);
  std::string name = stem;
  while (contains(name) || (other && other->contains(name)))
    name = stem + "_" + std::to_string(++lastNumber_[stem] + 1);
  return name;
}

ModuleNames::ModuleNames(const Module& module, const Reachable& reachable, const std::vector<FuncId>& functions)
    : module_(module), reachable_(reachable) {
  // A reader takes `main` for the entry unless another function is marked.
  if (!module.entry) values_.add("main");
  for (const FuncId id : functions) functions_[id] = values_.claim(module.functions[id].name);
  for (const Global& global : module.globals) globals_.push_back(values_.claim(global.name));
  // Naming closure records in the order of their code gives both the same number.
  for (const FuncId id : functions) {
    const Function& function = module.functions[id];
    if (function.body.params.empty()) continue;
    const TypeId first = module.typeOf(function.body.params.front());
    if (!module.types.as<RecordType>(first)) continue;
    nominal(first);
    codeOf_.try_emplace({first, function.name}, id);
  }
  nameClasses(functions);
  nameMethods(functions);
  if (!hasCodeBy(module, Author::Library)) return;
  for (const FuncId id : functions)
    walk(module.functions[id].body, [&](const Stmt& stmt) {
      if (!stmt.where.isUsers()) foreignFunctions_.insert(id);
    });
}

void ModuleNames::nameClasses(const std::vector<FuncId>& functions) {
  std::set<ClassId> mentioned = reachable_.classes;
  for (const FuncId id : functions)
    walk(module_.functions[id].body, [&](const Stmt& stmt) {
      if (const auto* test = stmt.as<IsInstance>()) mentioned.insert(test->classes.begin(), test->classes.end());
    });
  NameSet classNames, selectorNames;
  for (const ClassId id : mentioned)
    classes_[id] = spellAs(true, classNames.claim(capitalized(module_.classes[id].name)));
  for (const SelectorId id : reachable_.selectors)
    selectors_[id] = spellName(selectorNames.claim(module_.selectors[id].name));
}

/// `Account.deposit` stays a method if it still takes `self`, and nothing names it without a receiver.
void ModuleNames::nameMethods(const std::vector<FuncId>& functions) {
  std::unordered_set<FuncId> namedAlone;
  for (const ClassId id : reachable_.classes)
    for (const auto& [selector, method] : module_.classes[id].methods)
      if (reachable_.hasMethod(id, selector)) namedAlone.insert(method);
  for (const FuncId id : functions)
    walk(module_.functions[id].body, [&](const Stmt& stmt) {
      const auto* group = stmt.as<FunctionRef>();
      if (functionOf(stmt.op) && !stmt.as<Call>() && !(group && group->receiver))
        namedAlone.insert(*functionOf(stmt.op));
    });
  for (const FuncId id : functions) {
    const Function& function = module_.functions[id];
    const llvm::StringRef hint = llvm::StringRef(function.name).rsplit('.').second;
    if (hint.empty() || function.body.params.empty() || namedAlone.contains(id)) continue;
    const Variable& self = module_.variables[function.body.params.front()];
    // A function or a global named `self` could force the parameter to take another name.
    if (self.isReceiver && self.name == "self" && !isTaken("self") && module_.types.as<RecordType>(self.type))
      methods_[id] = nominal(self.type).members.claim(hint);
  }
}

const std::string& ModuleNames::global(GlobalId id) {
  const std::string& name = globals_[id.index];
  if (declaredGlobals_.insert(id).second)
    globalDeclarations_ += "@global " + spellName(name) + ": " + spell(module_.globals[id].type) + ";\n";
  return name;
}

std::string ModuleNames::hintFor(const Case& each) const {
  const auto code = each.payload.size() == 1 ? codeOf_.find({each.payload.front(), each.name}) : codeOf_.end();
  return capitalized(code == codeOf_.end() ? each.name : function(code->second));
}

ModuleNames::Nominal& ModuleNames::nominal(TypeId type) {
  const auto [entry, isNew] = nominals_.try_emplace(type);
  Nominal& names = entry->second;
  if (!isNew) return names;
  named_.push_back(type);
  if (const auto* record = module_.types.as<RecordType>(type)) {
    names.name = typeNames_.claim(capitalized(record->name), &values_);
    names.constructors.push_back(values_.add(names.name));
    for (const Field& field : record->fields) names.fields.push_back(names.members.claim(field.name));
  } else {
    const VariantType& variant = module_.types.variant(type);
    names.name = typeNames_.claim(capitalized(variant.name));
    for (const Case& each : variant.cases) names.constructors.push_back(values_.claim(hintFor(each)));
  }
  return names;
}

const std::string& ModuleNames::spell(TypeId type) {
  if (const auto known = spellings_.find(type); known != spellings_.end()) return known->second;
  if (module_.types.as<RecordType>(type) || module_.types.as<VariantType>(type))
    return spellings_[type] = spellAs(true, nominal(type).name);
  std::string text = spellType(module_.types[type], [&](TypeId part) { return spell(part); });
  if (text.size() > longestInlineType) {
    std::string alias = typeNames_.claim("Type");
    aliasDeclarations_ += "alias " + alias + " = " + text + ";\n";
    text = std::move(alias);
  }
  return spellings_[type] = std::move(text);
}

bool ModuleNames::isChargedWithLibraryCode(const Stmt& stmt) const {
  if (!stmt.where.isUsers() || foreignFunctions_.empty()) return false;
  return stmt.as<Apply>() || stmt.as<Invoke>() || stmt.as<Search>() || stmt.as<Resume>() ||
         (stmt.as<Call>() && foreignFunctions_.contains(stmt.as<Call>()->callee));
}

std::string ModuleNames::spellField(TypeId aggregate, uint32_t index) {
  return module_.types.as<TupleType>(aggregate) ? std::to_string(index) : spellName(nominal(aggregate).fields[index]);
}

std::string ModuleNames::spellConstructor(TypeId type, uint32_t index) {
  return spellAs(true, constructor(type, index));
}

std::string ModuleNames::declare(TypeId id, const RecordType& record) {
  constexpr std::array forms{"", "@value ", "@closure ", "@delegate "};
  std::string text = forms[static_cast<size_t>(record.form)];
  if (record.kind != (record.holdsCode() ? ObjectKind::Closure : ObjectKind::Data))
    text += std::string("@kind(") + nameOf(record.kind) + ") ";
  text += "record " + spell(id) + "(";
  for (uint32_t index = 0; index < record.fields.size(); ++index)
    text += std::string(index > 0 ? ", " : "") +
            (record.fields[index].role == FieldRole::Receiver ? "@receiver " : "") + spellField(id, index) + ": " +
            spell(record.fields[index].type);
  return text + ")" + (record.base ? ": " + spell(record.base) : "") + (record.startsOnWord ? " @aligned;\n" : ";\n");
}

std::string ModuleNames::declare(TypeId id, const VariantType& variant) {
  constexpr std::array forms{"", "@unboxed ", "@union "};

  const std::string head = forms[static_cast<size_t>(variant.form)] + ("type " + spell(id)) + " =";
  std::vector<std::string> cases;
  for (const Case& each : variant.cases) {
    std::string text = spellConstructor(id, cases.size());
    if (!each.payload.empty()) text += "(" + spellList(each.payload, [&](TypeId part) { return spell(part); }) + ")";
    cases.push_back(std::move(text));
  }
  const std::string line = head + " " + (cases.empty() ? "|" : llvm::join(cases, " | "));
  return (line.size() <= longestLine || cases.empty() ? line : head + "\n  | " + llvm::join(cases, "\n  | ")) + ";\n";
}

std::string ModuleNames::declareClasses() {
  std::string text;
  for (const auto& [id, name] : selectors_)
    text += "@selector " + name + ": " + spell(module_.selectors[id].signature) + ";\n";
  for (const auto& [id, name] : classes_) {
    std::vector<std::string> entries;
    for (const auto& [selector, method] : module_.classes[id].methods)
      if (reachable_.hasMethod(id, selector)) entries.push_back(spell(selector) + " = " + spellName(function(method)));
    const std::string head = (id == module_.textClass ? "@text @class " : "@class ") + name + "(";
    const std::string line = head + llvm::join(entries, ", ");
    text +=
        (line.size() <= longestLine || entries.empty() ? line : head + "\n  " + llvm::join(entries, ",\n  ")) + ");\n";
  }
  return text;
}

std::string ModuleNames::spellDeclarations() {
  const std::string classDeclarations = declareClasses();
  std::string text;
  // Declaring one type may name more.
  for (size_t next = 0; next < named_.size(); ++next) {
    const TypeId id = named_[next];
    const auto* record = module_.types.as<RecordType>(id);
    text += record ? declare(id, *record) : declare(id, module_.types.variant(id));
  }
  return text + aliasDeclarations_ + globalDeclarations_ + classDeclarations;
}

} // namespace funarg::ir::printer

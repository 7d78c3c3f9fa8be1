// Finds each function, environment, cell and other allocation of the program: what it holds, where it lives, and what
// it cost.
#include "ir/layout.h"
#include "ir/traverse.h"
#include "tools/funarg/explain/evidence.h"
#include "tools/funarg/explain/vocabulary.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::tools {
namespace {

using namespace ir;

Residence residenceOf(const New& made, const RecordType& record) {
  if (record.form == RecordForm::Value) return Residence::Unboxed;
  if (made.placement == Placement::Heap) return Residence::Heap;
  return made.placement == Placement::Stack ? Residence::Stack : Residence::Static;
}

struct RecordFacts {
  SourceLoc madeAt;
  TypeId link;
  std::map<std::string, TypeId> variables;
};

class ItemFinder {
public:
  explicit ItemFinder(const Evidence& evidence)
      : evidence_(evidence), converted_(evidence.converted), layouts_(converted_.types, evidence.layout) {
    for (const Function& function : converted_.functions) codeAt_.try_emplace(function.where, &function);
    forEachRecord(converted_, [&](const Function&, const Stmt& stmt, const RecordType& type) {
      const auto [entry, isNew] = records_.try_emplace(converted_.typeOf(stmt.result), RecordFacts{stmt.where});
      if (!isNew) return;
      for (const Field& field : type.fields) {
        if (isLink(field) && !entry->second.link) entry->second.link = field.type;
        if (kindOf(field.type) != ObjectKind::Environment) entry->second.variables.emplace(field.name, field.type);
      }
    });
  }

  Items run() {
    for (const Function& function : evidence_.source.functions)
      walk(function.body, [&](const Stmt& stmt) { addFunction(stmt); });
    forEachRecord(converted_, [&](const Function& maker, const Stmt& stmt, const RecordType& record) {
      addRecord(maker, stmt, record);
    });
    for (const auto& [madeAt, codeAt] : locateClosureCode(converted_)) {
      Item& item = itemAt({madeAt, ObjectKind::Closure});
      if (item.kind == ItemKind::Closure && localNames_.contains(codeAt))
        item.title += " of local function " + localNames_.at(codeAt);
    }
    forEachRecord(evidence_.final, [&](const Function&, const Stmt& stmt, const RecordType& record) {
      const auto item = items_.find({stmt.where, record.kind});
      if (item != items_.end()) item->second.residences.insert(residenceOf(*stmt.as<New>(), record));
    });
    for (const auto& [site, cost] : evidence_.run.profile.sites) {
      itemAt(site).cost = cost;
      itemAt(site).residences.insert(Residence::Heap);
    }
    return std::move(items_);
  }

private:
  Item& itemAt(Site site) {
    constexpr std::array kinds{ItemKind::Closure, ItemKind::Environment, ItemKind::Cell, ItemKind::Data};
    const Item plain{kinds[static_cast<size_t>(site.kind)], site.where, wordFor(evidence_.language, site.kind)};
    return items_.try_emplace(site, plain).first->second;
  }

  void addFunction(const Stmt& stmt) {
    const Site site{stmt.where, ObjectKind::Closure};
    if (!stmt.where || items_.contains(site)) return; // The instantiations of a generic function are explained as one.
    const Module& source = evidence_.source;
    if (const auto* group = stmt.as<FunctionRef>()) {
      const Function& method = source.functions[group->function];
      Item& item = items_[site] = {ItemKind::MethodGroup, stmt.where, "method group " + method.name};
      if (group->receiver) item.captures = {{source.variables[method.body.params.front()].name, Storage::Copied}};
    } else if (const auto* lambda = stmt.as<Lambda>()) {
      Item& item = items_[site] = {ItemKind::Lambda, stmt.where, "lambda"};
      if (lambda->syntax == LambdaSyntax::AnonymousMethod) item.title = "anonymous method";
      if (lambda->syntax == LambdaSyntax::LocalFunction) {
        localNames_[stmt.where] = source.variables[stmt.result].name;
        item = {ItemKind::LocalFunction, stmt.where, "local function " + localNames_[stmt.where]};
      }
      for (const VarId var : evidence_.scopes.lambda(stmt.result).captures)
        item.captures.push_back(findCapture(stmt.where, *lambda, source.variables[var].name));
    }
  }

  /// Looks for `name` among the parameters that the code of the lambda at `where` has gained, and from there on.
  Capture findCapture(SourceLoc where, const Lambda& lambda, const std::string& name) const {
    const auto code = codeAt_.find(where);
    if (code == codeAt_.end()) return {name};
    const llvm::ArrayRef<VarId> params = code->second->body.params;
    for (const VarId param : params.drop_back(std::min(lambda.body.params.size(), params.size()))) {
      const Variable& variable = converted_.variables[param];
      const auto record = records_.find(variable.type);
      const bool isOwnClosure = record != records_.end() && record->second.madeAt == where;
      if (isOwnClosure || kindOf(variable.type) == ObjectKind::Environment) {
        if (const std::optional<Capture> found = findInChain(variable.type, name)) return *found;
      } else if (variable.name == name) {
        return capture(name, variable.type, Storage::Argument);
      }
    }
    return {name};
  }

  std::optional<Capture> findInChain(TypeId first, const std::string& name) const {
    std::set<TypeId> seen;
    for (TypeId type = first; records_.contains(type) && seen.insert(type).second; type = records_.at(type).link) {
      const auto field = records_.at(type).variables.find(name);
      if (field == records_.at(type).variables.end()) continue;
      if (kindOf(type) != ObjectKind::Environment)
        return capture(name, field->second, type == first ? Storage::Copied : Storage::Link);
      Capture shared = capture(name, field->second, Storage::Environment);
      if (shared.storage == Storage::Environment) shared.environment = records_.at(type).madeAt;
      return shared;
    }
    return std::nullopt;
  }

  Capture capture(const std::string& name, TypeId type, Storage unlessInCell) const {
    return {name, kindOf(type) == ObjectKind::Cell ? Storage::Cell : unlessInCell};
  }

  ObjectKind kindOf(TypeId type) const {
    const auto* record = converted_.types.as<RecordType>(type);
    return record ? record->kind : ObjectKind::Data;
  }

  bool isLink(const Field& field) const {
    const ObjectKind kind = kindOf(field.type);
    return kind == ObjectKind::Environment || (kind == ObjectKind::Closure && field.name == makerLinkName);
  }

  /// The source's name for a function of the converted program.
  std::string nameOf(const Function& function) const {
    if (localNames_.contains(function.where)) return localNames_.at(function.where);
    const auto lambda = items_.find({function.where, ObjectKind::Closure});
    return lambda == items_.end() ? function.name : atLine(lambda->second.title, function.where);
  }

  void addRecord(const Function& maker, const Stmt& stmt, const RecordType& record) {
    if (!stmt.where) return;
    Item& item = itemAt({stmt.where, record.kind});
    if (record.kind == ObjectKind::Cell && !record.fields.empty()) item.title = "cell of " + record.fields[0].name;
    if (record.kind != ObjectKind::Environment) return;
    if (record.fields.empty()) {
      item.title = "shared target of lambdas that capture nothing";
      return;
    }

    item.title = wordFor(evidence_.language, record.kind) + " of " + nameOf(maker);
    std::vector<EnvironmentField> fields;
    for (const Field& field : record.fields) fields.push_back(describe(field));
    const auto hasSameTypes = [&](const auto& known) {
      return std::ranges::equal(known.first, fields, {}, &EnvironmentField::type, &EnvironmentField::type);
    };
    if (llvm::none_of(item.layouts, hasSameTypes))
      item.layouts.emplace_back(std::move(fields), layouts_.object(converted_.typeOf(stmt.result)).bytes);
  }

  EnvironmentField describe(const Field& field) {
    EnvironmentField described{field.name, spellType(evidence_.language, converted_.types, field.type)};
    for (const Slot slot : layouts_.value(field.type).slots) described.bytes += bytesOf(slot);
    if (isLink(field) && records_.contains(field.type)) {
      described.type = wordFor(evidence_.language, kindOf(field.type));
      described.linksTo = records_.at(field.type).madeAt;
    }
    return described;
  }

  const Evidence& evidence_;
  const Module& converted_;
  Layouts layouts_;
  std::map<SourceLoc, const Function*> codeAt_;
  std::map<SourceLoc, std::string> localNames_;
  std::unordered_map<TypeId, RecordFacts> records_;
  Items items_;
};

} // namespace

Items findItems(const Evidence& evidence) { return ItemFinder(evidence).run(); }

} // namespace funarg::tools

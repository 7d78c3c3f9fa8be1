// Finds each function, environment, cell, state machine and other allocation of the program: what it holds, where it
// lives, and what it cost.
#include "ir/layout.h"
#include "ir/traverse.h"
#include "tools/lab/explain/evidence.h"
#include "tools/lab/explain/vocabulary.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::lab {
namespace {

using namespace ir;

Residence residenceOf(const New& made, const RecordType& record) {
  if (record.form == RecordForm::Value) return Residence::Unboxed;
  if (made.placement == Placement::Heap) return Residence::Heap;
  return made.placement == Placement::Stack ? Residence::Stack : Residence::Static;
}

uint32_t bytesOfValue(Layouts& layouts, TypeId type) {
  uint32_t bytes = 0;
  for (const Slot slot : layouts.value(type).slots) bytes += bytesOf(slot);
  return bytes;
}

void addLayout(Item& item, std::vector<EnvironmentField> fields, uint32_t bytes) {
  const auto isSame = [&](const auto& known) {
    return known.second == bytes &&
           std::ranges::equal(known.first, fields, {}, &EnvironmentField::type, &EnvironmentField::type);
  };
  if (llvm::none_of(item.layouts, isSame)) item.layouts.emplace_back(std::move(fields), bytes);
}

class ItemFinder {
public:
  explicit ItemFinder(const Evidence& evidence)
      : evidence_(evidence), converted_(evidence.converted), layouts_(converted_.types, evidence.layout),
        finalLayouts_(evidence.final.types, evidence.layout) {
    for (const strategies::Decision& decision : evidence.journal.decisions)
      if (const auto* capture = std::get_if<strategies::StoredCapture>(&decision.verdict))
        captures_.try_emplace({decision.subject.id, capture->variable}, *capture);
    forEachRecord(converted_, [&](const Function&, const Stmt& stmt, const RecordType&) {
      madeAt_.try_emplace(converted_.typeOf(stmt.result), stmt.where);
    });
  }

  Items run() {
    for (const Function& function : evidence_.source.functions)
      walk(function.body, [&](const Stmt& stmt) {
        definitions_[stmt.result] = &stmt;
        addFunction(stmt);
      });
    forEachRecord(converted_, [&](const Function& maker, const Stmt& stmt, const RecordType& record) {
      addRecord(maker, stmt, record);
    });
    forEachRecord(evidence_.final, [&](const Function&, const Stmt& stmt, const RecordType& record) {
      const auto item = items_.find({stmt.where, record.kind});
      if (item != items_.end()) item->second.residences.insert(residenceOf(*stmt.as<New>(), record));
    });
    for (const strategies::Decision& decision : evidence_.journal.decisions)
      if (const auto item = items_.find({decision.subject, ObjectKind::Closure}); item != items_.end())
        item->second.isCached |= std::holds_alternative<strategies::Cached>(decision.verdict);
    addStateMachines();
    for (const auto& [site, cost] : evidence_.run.profile.sites) {
      Item& item = itemCharged(site);
      item.cost += cost;
      item.residences.insert(Residence::Heap);
    }
    return std::move(items_);
  }

private:
  Item& itemAt(Site site) {
    constexpr std::array kinds{ItemKind::Closure, ItemKind::Environment, ItemKind::Cell, ItemKind::Data};
    const Item plain{kinds[static_cast<size_t>(site.kind)], site.where, wordFor(evidence_.language, site.kind)};
    return items_.try_emplace(site, plain).first->second;
  }

  Item& itemCharged(Site site) {
    if (site.where && site.kind != ObjectKind::Data) return itemAt(site);
    if (const auto machine = machinesMadeAt_.find(site.where); machine != machinesMadeAt_.end())
      return *machine->second;
    // One expression of C# is many in the tree, and a reader can tell their data apart only by its position.
    return itemAt({site.where.position(), site.kind});
  }

  void addStateMachines() {
    std::map<Origin, Item*> bySuspension;
    for (const strategies::Decision& decision : evidence_.journal.decisions) {
      const auto* made = std::get_if<strategies::MadeStateMachine>(&decision.verdict);
      if (!made || !decision.subject || decision.subject.isLibrary()) continue;
      const Item machine{.kind = ItemKind::StateMachine,
                         .where = decision.subject,
                         .title = "state machine of " + nameOf(decision.subject, made->function),
                         .suspensions = made->suspensions};
      Item& item = items_.try_emplace({decision.subject, ObjectKind::Data}, machine).first->second;
      for (const Suspension& suspension : made->suspensions) bySuspension[suspension.where] = &item;
    }
    findWhereMachinesAreMade(bySuspension);
    for (const Function& function : evidence_.final.functions)
      walk(function.body, [&](const Stmt& stmt) {
        if (stmt.as<New>()) addMachineObject(stmt);
      });
  }

  /// A machine is charged to the statement that gives it, which may be a call of the library.
  void findWhereMachinesAreMade(const std::map<Origin, Item*>& bySuspension) {
    const Module& source = evidence_.source;
    std::unordered_map<TypeId, Item*> byHolder;
    for (const Function& function : source.functions)
      walk(function.body, [&](const Stmt& stmt) {
        if (stmt.as<Suspend>() && bySuspension.contains(stmt.where))
          byHolder[source.typeOf(stmt.as<Suspend>()->holder)] = bySuspension.at(stmt.where);
      });
    for (const Function& function : source.functions)
      walk(function.body, [&](const Stmt& stmt) {
        const auto machine = byHolder.find(source.typeOf(stmt.result));
        if (machine != byHolder.end() && stmt.where && (stmt.as<New>() || stmt.as<Call>()))
          machinesMadeAt_[stmt.where] = machine->second;
      });
  }

  void addMachineObject(const Stmt& stmt) {
    const TypeId type = evidence_.final.typeOf(stmt.result);
    const auto* record = evidence_.final.types.as<RecordType>(type);
    const auto found =
        record && record->kind == ObjectKind::Data ? items_.find({record->where, record->kind}) : items_.end();
    if (found == items_.end()) return;
    Item& item = found->second;
    item.residences.insert(residenceOf(*stmt.as<New>(), *record));

    if (record->form == RecordForm::Value) return;
    std::vector<EnvironmentField> fields;
    for (const auto [index, field] : llvm::enumerate(record->fields))
      if (field.role == FieldRole::Saved)
        fields.push_back({variablesIn(evidence_, *record, index).names,
                          spellType(evidence_.language, evidence_.final.types, field.type),
                          bytesOfValue(finalLayouts_, field.type)});
    addLayout(item, std::move(fields), finalLayouts_.object(type).bytes);
  }

  void addFunction(const Stmt& stmt) {
    const Site site{stmt.where, ObjectKind::Closure};
    if (!stmt.where || items_.contains(site)) return; // The instantiations of a generic function are explained as one.
    const Module& source = evidence_.source;
    if (const auto* group = stmt.as<FunctionRef>()) {
      const Function& method = source.functions[group->function];
      Item& item = items_[site] = {ItemKind::MethodGroup, stmt.where, "method group " + titleOf(evidence_, method)};
      if (group->receiver) item.captures = {{nameOfReceiver(*group->receiver), Storage::Copied}};
    } else if (const auto* lambda = stmt.as<Lambda>()) {
      Item& item = items_[site] = {ItemKind::Lambda, stmt.where, "lambda"};
      if (lambda->syntax == LambdaSyntax::AnonymousMethod) item.title = "anonymous method";
      if (lambda->syntax == LambdaSyntax::LocalFunction) {
        localNames_[stmt.where.id] = source.variables[stmt.result].name;
        item = {ItemKind::LocalFunction, stmt.where, "local function " + localNames_[stmt.where.id]};
      }
      for (const VarId var : evidence_.scopes.lambda(stmt.result).captures)
        item.captures.push_back(captureOf(stmt.where, source.variables[var]));
    }
  }

  /// The variable or the field that a method group's receiver was read from.
  std::string nameOfReceiver(const Atom& receiver) const {
    const Module& source = evidence_.source;
    if (receiver.var() && !source.variables[receiver.var()].name.empty()) return source.variables[receiver.var()].name;
    const auto found = receiver.var() ? definitions_.find(receiver.var()) : definitions_.end();
    if (found == definitions_.end()) return "its receiver";
    const Stmt& stmt = *found->second;
    if (const auto* read = stmt.as<Read>()) return nameOfReceiver(read->var);
    if (const auto* copy = stmt.as<Copy>()) return nameOfReceiver(copy->value);
    if (const auto* prim = stmt.as<Prim>(); prim && prim->op == PrimOp::CheckNotNull)
      return nameOfReceiver(prim->args.front());
    if (const auto* cast = stmt.as<Cast>()) return nameOfReceiver(cast->object);
    if (const auto* global = stmt.as<GetGlobal>()) return source.globals[global->global].name;
    const auto* get = stmt.as<GetField>();
    const auto* record = get ? source.types.as<RecordType>(source.typeOf(get->object)) : nullptr;
    return record ? record->fields[get->field].name : "its receiver";
  }

  Capture captureOf(Origin function, const Variable& variable) const {
    const auto found = captures_.find({function.id, variable.where.id});
    if (found == captures_.end()) return {variable.name};
    return {variable.name, found->second.storage, found->second.environment};
  }

  /// The source's name for a function of the converted program.
  std::string nameOf(Origin function, const std::string& convertedName) const {
    if (localNames_.contains(function.id)) return localNames_.at(function.id);
    if (const auto& declared = evidence_.source.csharp.functions; declared.contains(function.id))
      return declared.at(function.id).title;
    const auto lambda = items_.find({function, ObjectKind::Closure});
    return lambda == items_.end() ? convertedName : atLine(lambda->second.title, evidence_.files, function);
  }

  void addRecord(const Function& maker, const Stmt& stmt, const RecordType& record) {
    if (!stmt.where) return;
    Item& item = itemAt({stmt.where, record.kind});
    if (item.kind == ItemKind::Closure && localNames_.contains(record.where.id))
      item.title = wordFor(evidence_.language, record.kind) + " of local function " + localNames_.at(record.where.id);
    if (record.kind == ObjectKind::Cell && !record.fields.empty()) item.title = "cell of " + record.fields[0].name;
    if (record.kind != ObjectKind::Environment) return;
    if (record.fields.empty()) {
      item.title = "shared target of lambdas that capture nothing";
      return;
    }

    item.title = wordFor(evidence_.language, record.kind) + " of " + nameOf(maker.where, maker.name);
    std::vector<EnvironmentField> fields;
    for (const Field& field : record.fields) fields.push_back(describe(field));
    const bool isOpen = llvm::any_of(fields, [](const EnvironmentField& field) { return field.bytes == openSize; });
    addLayout(item, std::move(fields), isOpen ? openSize : layouts_.object(converted_.typeOf(stmt.result)).bytes);
  }

  EnvironmentField describe(const Field& field) {
    EnvironmentField described{field.name, spellType(evidence_.language, converted_.types, field.type),
                               evidence_.unsized.contains(field.type) ? openSize : bytesOfValue(layouts_, field.type)};
    const auto* parent = converted_.types.as<RecordType>(field.type);
    if (parent && parent->kind == ObjectKind::Environment && madeAt_.contains(field.type)) {
      described.type = wordFor(evidence_.language, parent->kind);
      described.linksTo = madeAt_.at(field.type);
    }
    return described;
  }

  const Evidence& evidence_;
  const Module& converted_;
  Layouts layouts_, finalLayouts_;
  std::map<Origin, Item*> machinesMadeAt_;

  std::map<std::pair<OriginId, OriginId>, strategies::StoredCapture> captures_; ///< By function and variable.
  std::map<OriginId, std::string> localNames_;
  std::unordered_map<VarId, const Stmt*> definitions_;
  std::unordered_map<TypeId, Origin> madeAt_;
  Items items_;
};

} // namespace

Items findItems(const Evidence& evidence) { return ItemFinder(evidence).run(); }

} // namespace funarg::lab

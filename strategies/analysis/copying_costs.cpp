#include "strategies/analysis/copying_costs.h"

#include "ir/traverse.h"
#include "strategies/analysis/call_graph.h"

#include <llvm/ADT/ArrayRef.h>

namespace funarg::strategies {
namespace {

using namespace ir;

// Sizes include any tag. Past the first and the last a pointer was measured to be faster; the second is an estimate.
constexpr SizeLimit carriedLimit{2, Boxed::Reason::CarriedThroughRecursion};
constexpr SizeLimit storedLimit{5, Boxed::Reason::StoredInData}; ///< Each place has room for a set's widest member.
constexpr SizeLimit movedLimit{1, Boxed::Reason::StoredInData}; ///< From one object to another, as in reversing a list.

class CopyFinder {
public:
  explicit CopyFinder(const Module& module) : module_(module) {}

  std::unordered_map<TypeId, SizeLimit> run() && {
    findCarriedParameters();
    for (const Function& function : module_.functions) walk(function.body, [&](const Stmt& stmt) { findStores(stmt); });
    return std::move(limits_);
  }

private:
  void limit(const Atom& value, SizeLimit limit) {
    SizeLimit& least = limits_.try_emplace(module_.typeOf(value), limit).first->second;
    if (limit.words < least.words) least = limit;
  }

  /// What a recursion hands on unchanged, each level of it copies: into its frame while it waits for a call, or into
  /// the closure that leads to the next level.
  void findCarriedParameters() {
    const std::vector<uint32_t> groups = findComponents(findReferences(module_));
    std::unordered_map<VarId, const New*> records;
    for (const FuncId id : module_.functions.ids()) {
      const Block& body = module_.functions[id].body;
      std::unordered_set<VarId> given(body.params.begin(), body.params.end()); // With their fields.
      const auto carry = [&](llvm::ArrayRef<Atom> values) {
        for (const Atom& value : values)
          if (given.contains(value.var())) limit(value, carriedLimit);
      };
      walk(body, [&](const Stmt& stmt) {
        if (const auto* made = stmt.as<New>()) records[stmt.result] = made;
        if (const auto* load = stmt.as<GetField>(); load && given.contains(load->object.var()))
          given.insert(stmt.result);
        const FuncId* named = functionOf(stmt.op);
        if (!named || groups[named->index] != groups[id.index]) return;
        if (const auto* call = stmt.as<Call>(); call && !call->isTail) carry(call->args);
        if (const auto* bind = stmt.as<Bind>(); bind && records.contains(bind->closure.var()))
          carry(records.at(bind->closure.var())->fields);
      });
    }
  }

  bool isData(TypeId type) const {
    if (const auto* variant = module_.types.as<VariantType>(type)) return variant->form == VariantForm::Boxed;
    const auto* record = module_.types.as<RecordType>(type);
    return record && record->form == RecordForm::Object && record->kind == ObjectKind::Data;
  }

  void store(llvm::ArrayRef<Atom> values) {
    for (const Atom& value : values) limit(value, loaded_.contains(value.var()) ? movedLimit : storedLimit);
  }

  void findStores(const Stmt& stmt) {
    const bool makesData = isData(module_.typeOf(stmt.result));
    if (const auto* made = stmt.as<New>(); made && makesData) store(made->fields);
    if (const auto* made = stmt.as<Construct>(); made && makesData) store(made->payload);
    if (const auto* made = stmt.as<ArrayOf>()) store(made->elements);
    if (const auto* set = stmt.as<SetElement>()) store(set->value);
    if (const auto* set = stmt.as<SetField>(); set && isData(module_.typeOf(set->object))) store(set->value);

    if (stmt.as<GetElement>()) loaded_.insert(stmt.result);
    if (const auto* load = stmt.as<GetField>(); load && isData(module_.typeOf(load->object)))
      loaded_.insert(stmt.result);
    if (const auto* match = stmt.as<Match>(); match && isData(module_.typeOf(match->subject)))
      for (const Arm& arm : match->arms) loaded_.insert(arm.body.params.begin(), arm.body.params.end());
  }

  const Module& module_;
  std::unordered_set<VarId> loaded_;
  std::unordered_map<TypeId, SizeLimit> limits_;
};

} // namespace

std::unordered_map<TypeId, SizeLimit> findOftenCopiedTypes(const Module& module) { return CopyFinder(module).run(); }

} // namespace funarg::strategies

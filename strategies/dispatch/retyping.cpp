#include "strategies/dispatch/retyping.h"

#include "ir/builder.h"
#include "ir/traverse.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace funarg::strategies {

using namespace ir;

namespace {

std::unordered_set<VarId> nameZeroes(Module& module) {
  const FunctionHolders holders(module);
  std::unordered_set<VarId> named;
  const auto name = [&](Atom& operand, Builder& builder) {
    if (operand.var() || !holders.contains(operand.constant()->type)) return;
    operand = builder.emit(operand.constant()->type, Copy{operand});
    named.insert(operand.var());
  };
  for (Function& function : module.functions) {
    rewrite(module, function.body, [&](Stmt& stmt, Builder& builder) {
      forEachOperand(stmt.op, [&](Atom& operand) { name(operand, builder); });
      return false;
    });
    walkBlocks(function.body, [&](Block& block) {
      Builder builder(module, block);
      if (Atom* operand = operandOf(block.exit)) name(*operand, builder);
    });
  }
  return named;
}

void restoreZeroes(Module& module, const std::unordered_set<VarId>& named) {
  if (named.empty()) return;
  for (Function& function : module.functions) {
    rewrite(module, function.body, [&](Stmt& stmt, Builder&) { return named.contains(stmt.result); });
    walkOperands(function.body, [&](Atom& operand) {
      if (named.contains(operand.var())) operand = Atom::zero(module.typeOf(operand));
    });
  }
}

/// Flow has given a call and each method that it can reach the same types, so they get the same new selector.
void splitSelectors(Module& module) {
  const Table<SelectorId, Selector> originals = std::exchange(module.selectors, {});
  std::map<std::pair<SelectorId, TypeId>, SelectorId> copies;
  const auto copyOf = [&](SelectorId original, const auto& operands, TypeId result) {
    std::vector<TypeId> params;
    for (const Atom operand : llvm::drop_begin(operands)) params.push_back(module.typeOf(operand));
    const TypeId signature = module.types.function(std::move(params), result);
    SelectorId& copy = copies[{original, signature}];
    if (!copy) copy = module.selectors.add({originals[original].name, signature});
    return copy;
  };
  for (Class& each : module.classes)
    for (const auto& [selector, id] : std::exchange(each.methods, {}))
      each.methods[copyOf(selector, module.functions[id].body.params, module.functions[id].result)] = id;
  for (Function& function : module.functions)
    walk(function.body, [&](Stmt& stmt) {
      if (auto* call = stmt.as<Invoke>())
        call->selector = copyOf(call->selector, call->args, module.typeOf(stmt.result));
    });
}

} // namespace

Retyper::Retyper(Module& module, Flow::NominalTypes nominalTypes)
    : module_(module), namedZeroes_(nameZeroes(module)), flow_(module, nominalTypes) {}

void Retyper::retypePlaces() {
  // Asking for a class reads the place's original type, so each place is asked for once, just before it changes.
  const auto retype = [&](VarId var) { module_.variables[var].type = typeOf(flow_.of(var), module_.typeOf(var)); };
  for (const GlobalId id : module_.globals.ids())
    module_.globals[id].type = typeOf(flow_.of(id), module_.globals[id].type);
  for (const FuncId id : module_.functions.ids()) {
    Function& function = module_.functions[id];
    function.result = typeOf(flow_.resultOf(id), function.result);
    walkBlocks(function.body, [&](Block& block) {
      for (const VarId param : block.params) retype(param);
      for (const Stmt& stmt : block.stmts) retype(stmt.result);
    });
  }
  while (!unfinishedNominals_.empty()) {
    const auto [place, original] = unfinishedNominals_.back();
    unfinishedNominals_.pop_back();
    retypeComponents(place, original);
  }
  restoreZeroes(module_, namedZeroes_);
  if (module_.selectors.size() > 0) splitSelectors(module_);
}

TypeId Retyper::typeOf(FlowId place, TypeId original) {
  if (!place) return original;
  place = representative(place);
  if (const auto known = types_.find({place, original}); known != types_.end()) return known->second;
  const TypeId type = dispatch(
      module_.types[original], [&](Primitive) { return original; },
      [&](const AddressType& address) { return module_.types.address(typeOfPart(place, {0, 0}, address.target)); },
      [&](const ArrayType& array) { return module_.types.array(typeOfPart(place, {0, 0}, array.element)); },
      [&](TupleType tuple) {
        for (uint32_t index = 0; index < tuple.elements.size(); ++index)
          tuple.elements[index] = typeOfPart(place, {0, index}, tuple.elements[index]);
        return module_.types.tuple(std::move(tuple.elements));
      },
      [&](const FunctionType&) { return typeOfSet(place); },
      [&](const OneOf<RecordType, VariantType> auto&) {
        unfinishedNominals_.emplace_back(place, original);
        return nominalFor(original);
      });
  return types_[{place, original}] = type;
}

TypeId Retyper::typeOfPart(FlowId whole, Flow::PartKey key, TypeId original) {
  return typeOf(partOf(whole, key, original), original);
}

TypeId Retyper::signatureOf(FlowId set) {
  FunctionType signature = module_.types.signature(flow_[set].type);
  for (uint32_t index = 0; index < signature.params.size(); ++index)
    signature.params[index] = typeOfPart(set, {0, index}, signature.params[index]);
  return module_.types.function(std::move(signature.params), typeOfPart(set, Flow::resultKey, signature.result));
}

void Retyper::retypeComponents(FlowId place, TypeId original) {
  const TypeId type = types_.at({place, original});
  if (module_.types.as<RecordType>(type)) {
    RecordType& record = module_.types.record(type);
    for (uint32_t index = 0; index < record.fields.size(); ++index)
      record.fields[index].type = typeOfPart(place, flow_.fieldKey(original, index), record.fields[index].type);
    if (record.base) record.base = typeOf(place, record.base);
    return;
  }
  std::vector<Case>& cases = module_.types.variant(type).cases;
  for (uint32_t group = 0; group < cases.size(); ++group)
    for (uint32_t index = 0; index < cases[group].payload.size(); ++index)
      cases[group].payload[index] = typeOfPart(place, {group, index}, cases[group].payload[index]);
}

} // namespace funarg::strategies

#include "ir/interpreter/snapshot.h"

#include "ir/interpreter/machine.h"
#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::ir {
namespace interpreter {
namespace {

// What fits on a page.
constexpr size_t framesShown = 3, rootsShown = 24, objectsShown = 24, slotsShown = 12, dataLinksShown = 3;

class Photographer {
public:
  explicit Photographer(const Module& module) : module_(module), types_(module.types) {
    for (const Function& function : module.functions)
      walk(function.body, [&](const Stmt& stmt) {
        if (const auto* bind = stmt.as<Bind>()) codes_[module.typeOf(bind->closure)] = bind->code;
      });
  }

  Snapshot take(const Machine& machine) && {
    for (const Machine::Binding& binding : machine.bindings(framesShown))
      if (!isPrimitiveOrUnit(binding.type) && slots_.size() < rootsShown)
        add(binding.name, binding.type, binding.value);
    snapshot_.roots = std::exchange(slots_, {});
    for (size_t next = 0; next < reached_.size(); ++next) {
      from_ = reached_[next];
      addContents(from_);
      if (slots_.size() > slotsShown) slots_.resize(slotsShown), slots_.back() = {"..."};
      snapshot_.objects[next].slots = std::exchange(slots_, {});
    }
    return std::move(snapshot_);
  }

private:
  struct Reached {
    Object* object = nullptr;
    uint32_t caseIndex = 0;
    size_t distance = 0;
    size_t dataLinks = 0; ///< How many objects of data lead to it in a row, so that a list is cut short.
  };

  static Value partOf(Value whole, size_t index) { return whole.object ? whole.object->elements()[index] : Value{}; }

  void addParts(const std::string& prefix, TypeId type, uint32_t caseIndex, Value whole) {
    const auto* record = types_.as<RecordType>(type);
    const auto* variant = types_.as<VariantType>(type);
    const std::vector<TypeId> parts = variant ? variant->cases[caseIndex].payload : types_.components(type);
    for (const auto [index, part] : llvm::enumerate(parts)) {
      const bool isNamed = record && !record->fields[index].name.empty();
      add(prefix + (isNamed ? record->fields[index].name : std::to_string(index)), part, partOf(whole, index));
    }
  }

  void addContents(const Reached& reached) {
    Object& object = *reached.object;
    if (const auto* record = types_.as<RecordType>(object.type);
        record && record->holdsCode() && !types_.functionsAreFat)
      slots_.push_back(
          {"code", codes_.contains(object.type) ? module_.functions[codes_.at(object.type)].name : "unused"});
    const TypeId element = types_.elementType(object.type);
    if (!element) return addParts("", object.type, reached.caseIndex, {0, &object});
    for (int64_t index = 0; index < object.length && slots_.size() <= slotsShown && element != unitType; ++index)
      add(std::to_string(index), element, object.get(index));
  }

  void add(const std::string& name, TypeId type, Value value) {
    if (const auto* variant = types_.as<VariantType>(type)) return addVariant(name, type, *variant, value);
    if (types_.as<AddressType>(type)) return slots_.push_back({name, "an address"});
    if (types_.isReference(type)) {
      const bool isPair = types_.functionsAreFat && types_.as<FunctionType>(type) && value.object;
      if (isPair) slots_.push_back({name + ".code", module_.functions[codes_.at(value.object->type)].name});
      return addReference(isPair ? name + ".closure" : name, value.object);
    }
    if (!types_.as<Primitive>(type)) return addParts(name + ".", type, 0, value);
    slots_.push_back({name, isFloat(type)      ? floatToString(std::bit_cast<double>(value.bits))
                            : type == boolType ? boolToString(value.bits != 0)
                            : isUnsigned(type) ? uintToString(value.bits)
                                               : intToString(value.bits)});
  }

  void addVariant(const std::string& name, TypeId type, const VariantType& variant, Value value) {
    const bool isBoxed = variant.form == VariantForm::Boxed;
    if (variant.cases.empty() || (isBoxed && value.bits == 0)) return addReference(name, nullptr);
    const uint32_t caseIndex = value.bits - isBoxed;
    const Case& held = variant.cases[caseIndex];
    if (variant.form != VariantForm::Unboxed && !held.payload.empty())
      return addReference(name, value.object, caseIndex);
    slots_.push_back({name, held.name});
    if (held.payload.size() != 1 || !types_.as<RecordType>(held.payload.front()))
      return addParts(name + ".", type, caseIndex, value);
    add(name, held.payload.front(), partOf(value, 0));
  }

  void addReference(const std::string& name, Object* object, uint32_t caseIndex = 0) {
    if (!object) return slots_.push_back({name, "null"});
    if (object->type == strType || object->type == textType) return slots_.push_back({name, "a string"});
    if (object->lifetime == Lifetime::Freed || object->lifetime == Lifetime::Expired)
      return slots_.push_back({name, "gone"});
    const size_t index = std::ranges::find(reached_, object, &Reached::object) - reached_.begin();
    const auto* record = types_.as<RecordType>(object->type);
    const ObjectKind kind = record ? record->kind : ObjectKind::Data;
    if (index == reached_.size()) {
      const size_t dataLinks = kind == ObjectKind::Data ? from_.dataLinks + 1 : 0;
      if (index == objectsShown || dataLinks > dataLinksShown || (from_.object && slots_.size() + 1 >= slotsShown))
        return slots_.push_back({name, "..."});
      reached_.push_back({object, caseIndex, from_.distance + 1, dataLinks});
      const Placement placement = object->lifetime == Lifetime::Permanent ? Placement::Static
                                  : object->chargedBytes == 0             ? Placement::Stack
                                                                          : Placement::Heap;
      const auto* variant = types_.as<VariantType>(object->type);
      snapshot_.objects.push_back({variant  ? variant->cases[caseIndex].name
                                   : record ? record->name
                                            : "array",
                                   kind, placement, object->chargedBytes, reached_.back().distance});
    }
    slots_.push_back({name, "", index});
  }

  const Module& module_;
  const TypeTable& types_;
  std::unordered_map<TypeId, FuncId> codes_;
  std::vector<Reached> reached_;
  Reached from_;
  std::vector<Snapshot::Slot> slots_;
  Snapshot snapshot_;
};

} // namespace
} // namespace interpreter

std::variant<Snapshot, Outcome> takeSnapshot(const Module& module, Layout layout, const Invocation& invocation,
                                             uint32_t line) {
  interpreter::Machine machine(module, layout, invocation);
  if (const std::optional<Interpretation> ended = machine.run({.line = line})) return ended->outcome;
  return interpreter::Photographer(module).take(machine);
}

} // namespace funarg::ir

//   let f = @bind add env;            f(x)             becomes  add(env, x)
//   let o = @cast<object>(circle);    @invoke area(o)  becomes  circle_area(circle)
//   let s = @cast<Shape>(circle);     s.id             becomes  circle.id
//   let p = &n;                       *p = *p + 1      becomes  n = n + 1
//   let p = &point.x;                 *p = 1           becomes  point = Point(1, point.y)
#include "strategies/simplify/shortcuts.h"

#include "ir/predicates.h"
#include "ir/visit.h"
#include "strategies/dispatch/method_calls.h"

namespace funarg::strategies {
namespace {

using namespace ir;

/// To assign one field of a value is to copy all the others.
constexpr size_t maxCopiedFields = 16;

class Shortcuts {
public:
  Shortcuts(const Knowledge& known, Builder& builder) : known_(known), builder_(builder), module_(builder.module) {}

  void take(Stmt& stmt) {
    dispatch(
        stmt.op,
        [&](Apply& op) {
          if (const auto* bind = known_.madeBy<Bind>(op.callee)) {
            op.args.insert(op.args.begin(), bind->closure);
            stmt.op = Call{bind->code, std::move(op.args)};
          }
        },
        [&](Invoke& op) {
          if (const FuncId method = methodOf(op)) {
            op.args.front() = known_.uncast(op.args.front());
            stmt.op = callMethod(builder_, op, method);
          }
        },
        [&](Cast& op) {
          if (const Atom source = known_.uncast(op.object);
              canCast(module_.typeOf(source), module_.typeOf(stmt.result)))
            op.object = source;
        },
        [&](OneOf<GetField, SetField, FieldAddress> auto& op) {
          const Atom source = known_.uncast(op.object);
          if (extends(module_.types, module_.typeOf(source), module_.typeOf(op.object))) op.object = source;
        },
        [&](const Load& op) {
          if (isPlain(op.address)) stmt.op = load(op.address);
        },
        [&](const Store& op) {
          if (isPlain(op.address)) stmt.op = store(op.address, op.value);
        },
        ignoring<Copy, Read, Assign, GetGlobal, SetGlobal, Prim, New, Construct, NewArray, ArrayOf, GetElement,
                 SetElement, VariableAddress, GlobalAddress, ElementAddress, IsInstance, Lambda, FunctionRef, Bind,
                 IfBound, Call, If, Match, Nested, Loop, For, Try, Search, Suspend, Resume, CopyStart>());
  }

private:
  /// None also where the class lacks the method, as it may behind a test of the class that has not been folded.
  FuncId methodOf(const Invoke& call) const {
    const ClassId known = known_.classOfObject(call.args.front());
    if (!known) return {};
    const auto method = module_.classes[known].methods.find(call.selector);
    return method == module_.classes[known].methods.end() ? FuncId{} : method->second;
  }

  bool canCast(TypeId from, TypeId to) const {
    return from == objectType || to == objectType || extends(module_.types, from, to) ||
           extends(module_.types, to, from);
  }

  bool isAddress(const Atom& atom) const { return ir::isAddress(module_.types, module_.typeOf(atom)); }
  TypeId targetOf(const Atom& address) const { return module_.types.as<AddressType>(module_.typeOf(address))->target; }

  bool isPlain(const Atom& address) const {
    if (const auto* field = known_.madeBy<FieldAddress>(address))
      return !isAddress(field->object) || isWorthCopying(field->object);
    return known_.madeBy<VariableAddress>(address) || known_.madeBy<GlobalAddress>(address);
  }

  /// Whether the value at `address` is small, and may end up in registers. In memory it is better changed in place.
  bool isWorthCopying(const Atom& address) const {
    if (module_.types.components(targetOf(address)).size() > maxCopiedFields) return false;
    if (const auto* field = known_.madeBy<FieldAddress>(address))
      return isAddress(field->object) ? isWorthCopying(field->object) : known_.madeBy<New>(field->object) != nullptr;
    return known_.madeBy<VariableAddress>(address);
  }

  Op load(const Atom& address) {
    if (const auto* variable = known_.madeBy<VariableAddress>(address)) return Read{variable->var};
    if (const auto* global = known_.madeBy<GlobalAddress>(address)) return GetGlobal{global->global};
    const auto [whole, field] = *known_.madeBy<FieldAddress>(address);
    return GetField{isAddress(whole) ? builder_.emit(targetOf(whole), load(whole)) : whole, field};
  }

  Op store(const Atom& address, const Atom& value) {
    if (const auto* variable = known_.madeBy<VariableAddress>(address)) return Assign{variable->var, value};
    if (const auto* global = known_.madeBy<GlobalAddress>(address)) return SetGlobal{global->global, value};
    const auto [whole, field] = *known_.madeBy<FieldAddress>(address);
    if (!isAddress(whole)) return SetField{whole, field, value};
    const TypeId type = targetOf(whole);
    const VarId before = builder_.emit(type, load(whole));
    New after;
    for (uint32_t index = 0; index < module_.types.components(type).size(); ++index)
      after.fields.push_back(index == field ? value : builder_.getField(before, index));
    return store(whole, builder_.emit(type, std::move(after)));
  }

  const Knowledge& known_;
  Builder& builder_;
  const Module& module_;
};

} // namespace

void takeShortcut(Stmt& stmt, const Knowledge& known, Builder& builder) { Shortcuts(known, builder).take(stmt); }

} // namespace funarg::strategies

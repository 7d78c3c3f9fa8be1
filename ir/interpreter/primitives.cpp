// The built-in operations.
#include "ir/arithmetic.h"
#include "ir/clocks.h"
#include "ir/interpreter/machine.h"
#include "ir/predicates.h"
#include "ir/unicode.h"

namespace funarg::ir::interpreter {

void Machine::execute(const Prim& node) { push(evaluate(node)); }

Value Machine::evaluate(const Prim& node) {
  const std::vector<Atom>& args = node.args;
  const auto bits = [&](size_t index) { return operand(args[index]).bits; };
  switch (node.op) {
  case PrimOp::Convert: return convert(args[0]);
  case PrimOp::Length: return {objectOf(args[0]).length};
  case PrimOp::IsNull: return {operand(args[0]) == Value{}};
  case PrimOp::CheckNotNull:
    if (operand(args[0]) == Value{}) throw nullReference(stmt_->where);
    return {};
  case PrimOp::SameFunction: return {isSameFunction(operand(args[0]), operand(args[1]))};
  case PrimOp::FunctionHash: return {hashFunction(operand(args[0]))};
  case PrimOp::FunctionTag: return {calleeOf(operand(args[0])).tag};
  case PrimOp::FunctionReceiver: return receiverOf(operand(args[0]));
  case PrimOp::IdentityHash: return {hashIdentity(operand(args[0]).object)};
  case PrimOp::FreshId: return {++lastId_};
  case PrimOp::Opaque: return operand(args[0]);
  case PrimOp::NewWeak:
    heap_.weakReferences.push_back({operand(args[0]), typeOf(args[0])});
    if (module_.isCounted) counter_.watched.push_back(operand(args[0]));
    return {std::ssize(heap_.weakReferences)};
  case PrimOp::Retain: counter_.retain(countedPartOf(args[0]), stmt_->where); return {};
  case PrimOp::Release: counter_.release(countedPartOf(args[0]), stmt_->where); return {};
  case PrimOp::ReadWeak: return readWeak(bits(0));
  case PrimOp::Print: {
    std::string line;
    for (const Atom& arg : args) line += (&arg == args.data() ? "" : " ") + spell(arg);
    output_.write(line + "\n");
    return {};
  }
  case PrimOp::Write:
    if (typeOf(args[0]) == textType)
      output_.write(textOf(args[0]));
    else
      output_.write(std::u16string(1, static_cast<char16_t>(bits(0))));
    return {};
  case PrimOp::FormatFloat: {
    const auto format = static_cast<char16_t>(bits(1));
    const auto precision = static_cast<int32_t>(bits(2));
    const std::span<char16_t> buffer = writable(objectOf(args[3])).elements<char16_t>();
    if (typeOf(args[0]) == float32Type) return {formatFloat32(float32Of(bits(0)), format, precision, buffer)};
    return {formatFloat(std::bit_cast<double>(bits(0)), format, precision, buffer)};
  }
  case PrimOp::ParseFloat:
    if (typeOf(stmt_->result) == float32Type) return {bitsOfFloat32(parseFloat32(textOf(args[0])))};
    return {std::bit_cast<int64_t>(parseFloat(textOf(args[0])))};
  case PrimOp::CharCategory: return {charCategory(static_cast<char16_t>(bits(0)))};
  case PrimOp::ChangeCase: return {changeCase(static_cast<int32_t>(bits(0)), bits(1))};
  case PrimOp::CompareText: return {compareText(textOf(args[0]), textOf(args[1]), bits(2))};
  case PrimOp::HashText: return {hashText(textOf(args[0]), bits(1))};
  case PrimOp::FindText:
    return {findText(textOf(args[0]), textOf(args[1]), static_cast<int32_t>(bits(2)), static_cast<TextSearch>(bits(3)),
                     bits(4))};
  case PrimOp::Arg:
    if (const std::optional<int64_t> value = arguments_.integer(bits(0), bits(1))) return {*value};
    throw argumentIsNoInteger(stmt_->where, bits(0));
  case PrimOp::ArgCount: return {arguments_.count()};
  case PrimOp::ArgChar: return {arguments_.character(bits(0), bits(1))};
  case PrimOp::AllocatedBytes: return {static_cast<int64_t>(allocatedBytes_)};
  case PrimOp::LiveBytes:
    if (module_.isCounted) return {static_cast<int64_t>(counter_.collect(heap_.weakReferences, stmt_->where))};
    // An upper bound: it counts every variable in scope, whether or not it will be read again.
    return {static_cast<int64_t>(surveyHeap())};
  case PrimOp::Clock: return {audience_ ? static_cast<int64_t>(steps_) : readClock(bits(0))};
  default: return calculate(node);
  }
}

uint64_t Machine::surveyHeap() {
  const uint64_t liveBytes = heap_.collect();
  surveyedBytes_ += liveBytes;
  return liveBytes;
}

Value Machine::calculate(const Prim& node) {
  const Atom &left = node.args.front(), &right = node.args.back();
  const TypeId type = typeOf(left);
  if (isNumber(type) || type == boolType) {
    if (const auto bits = ir::calculate(node.op, type, operand(left).bits, operand(right).bits)) return {*bits};
    throw divisionByZero(stmt_->where);
  }
  if (node.op == PrimOp::Add) return makeStr(spell(left) + spell(right));
  const bool areEqual = type == strType ? spell(left) == spell(right) : operand(left) == operand(right);
  return {areEqual == (node.op == PrimOp::Eq)};
}

/// Whether it is a method group whose receiver is itself a function.
bool Machine::wrapsFunction(Value function) const {
  const Callee callee = calleeOf(function);
  return callee.form == Callee::Form::Group &&
         module_.types.as<FunctionType>(typeOf(plan_.procedures[callee.procedure].body->params.front()));
}

// A lambda's identity and a method group's receiver are both the first field.

bool Machine::isSameFunction(Value left, Value right) const {
  for (;;) {
    if (calleeOf(right).form == Callee::Form::Bound || left.bits != right.bits) return false;
    if (!left.object) return true;
    const bool goesOn = wrapsFunction(left);
    left = left.object->elements().front();
    right = right.object->elements().front();
    if (!goesOn || left == right || left == Value{} || right == Value{}) return left == right;
  }
}

int32_t Machine::hashFunction(Value function) {
  if (calleeOf(function).form == Callee::Form::Bound || !function.object || wrapsFunction(function)) return 0;
  const Value target = function.object->elements().front();
  return target.object ? hashIdentity(target.object) : static_cast<int32_t>(target.bits);
}

Value Machine::receiverOf(Value function) const {
  const Callee callee = calleeOf(function);
  if (callee.form == Callee::Form::Bound || !function.object) return {};
  const Procedure& code = plan_.procedures[callee.procedure];
  const TypeId type = code.lambda ? typeOf(code.lambda->identity) : typeOf(code.body->params.front());
  return canBeObject(module_.types, type) ? cast(function.object->elements().front(), objectType) : Value{};
}

Value Machine::countedPartOf(const Atom& atom) {
  return isAddress(module_.types, typeOf(atom)) ? baseOf(operand(atom)) : operand(atom);
}

Value Machine::readWeak(int64_t handle) const {
  if (handle < 1 || handle > std::ssize(heap_.weakReferences)) fail(intToString(handle) + " is no weak handle");
  const Heap::WeakReference& weak = heap_.weakReferences[handle - 1];
  if (weak.type != typeOf(stmt_->result)) fail("a weak handle is read as another type than it was made with");
  return weak.value;
}

int32_t Machine::hashIdentity(Object* object) {
  if (!object || object->lifetime == Lifetime::Permanent) return 0;
  if (!object->identityHash) object->identityHash = identityHash(hashedObjects_++ % identityCount);
  return object->identityHash;
}

Value Machine::convert(const Atom& atom) {
  const TypeId from = typeOf(atom), to = typeOf(stmt_->result);
  const Value value = operand(atom);
  if (to != strType) return {convertNumber(value.bits, from, to)};
  if (from == strType) return value;
  return from == boolType ? boolNames_[value.bits] : makeStr(spell(atom));
}

Value Machine::makeStr(std::string_view bytes) {
  Object* const object = makeSequence(std::ssize(bytes));
  std::ranges::copy(bytes, object->elements<char>().begin());
  return {0, object};
}

std::string Machine::spell(const Atom& atom) {
  const TypeId type = typeOf(atom);
  if (type == strType) {
    const std::span<char> bytes = objectOf(atom).elements<char>();
    return {bytes.data(), bytes.size()};
  }
  const int64_t bits = operand(atom).bits;
  if (type == floatType) return floatToString(std::bit_cast<double>(bits));
  if (type == float32Type) return float32ToString(float32Of(bits));
  if (isUnsigned(type)) return uintToString(bits);
  return type == boolType ? boolToString(bits != 0) : intToString(bits);
}

std::u16string_view Machine::textOf(const Atom& atom) {
  const std::span<char16_t> units = objectOf(atom).elements<char16_t>();
  return {units.data(), units.size()};
}

} // namespace funarg::ir::interpreter

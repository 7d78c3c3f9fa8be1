// The rules for each kind of statement.
#include "ir/layout.h"
#include "ir/traverse.h"
#include "ir/verifier/checker.h"
#include "ir/verifier/prim_types.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::ir::verifier {

void Verifier::checkStmt(const Context& context) {
  const Stmt& stmt = context.stmt;
  std::visit([&](const auto& node) { check(node, context); }, stmt.op);
  if (isTailCall(stmt.op) && !context.inTailPosition) refuse("this call is marked as a tail call, but is not one");
  if (isTailCall(stmt.op) && body_.isProtected)
    refuse("a call in the body or filter of a `@try` cannot be a tail call");
  if (const ClassId* made = classOf(stmt.op); made && *made) checkInstance(context.type, *made);

  const Placement* placement = placementOf(stmt.op);
  if (!placement || *placement == Placement::Heap) return;
  if (!allocatedKind(module_, stmt)) refuse("this value is never allocated, so it cannot be given a placement");
  if (*placement == Placement::Stack) return;
  if (stmt.as<ArrayOf>()) refuse("an array cannot be static");
  forEachUse(stmt.op, [&](VarId var) { refuse("a static object can hold only constants, not " + name(var)); });
  bindings_[stmt.result.index].isStaticObject = true;
}

void Verifier::check(const Copy& node, const Context& context) { gives(context, operand(node.value)); }
void Verifier::check(const Read& node, const Context& context) { gives(context, use(node.var, true)); }
void Verifier::check(const GetGlobal& node, const Context& context) { gives(context, global(node.global)); }

void Verifier::checkStore(const Atom& value, TypeId place, const Context& context) {
  expect(operand(value), place, "the assigned value");
  gives(context, unitType);
}

void Verifier::check(const Assign& node, const Context& context) {
  checkStore(node.value, use(node.var, true), context);
}
void Verifier::check(const SetGlobal& node, const Context& context) {
  checkStore(node.value, global(node.global), context);
}

void Verifier::check(const Prim& node, const Context& context) {
  llvm::SmallVector<TypeId, 4> operands;
  for (const Atom& arg : node.args) operands.push_back(operand(arg));
  checkPrim(types_, node.op, operands, context.type);
  if ((node.op == PrimOp::Retain || node.op == PrimOp::Release) && !module_.isCounted)
    throw Fault{"only a program with `@memory counted;` retains and releases"};
  if (node.op == PrimOp::ReadWeak && types_.functionsAreFat && types_.as<FunctionType>(context.type))
    throw Fault{"a weak handle cannot hold a fat function"};
}

void Verifier::check(const New& node, const Context& context) {
  if (!types_.as<TupleType>(context.type)) expectKind<RecordType>(context.type, "a record or a tuple");
  expectAll(node.fields, types_.components(context.type), "field");
}

void Verifier::check(const GetField& node, const Context& context) {
  gives(context, field(operand(node.object), node.field));
}

void Verifier::expectAssignable(const Atom& object) const {
  const TypeId type = module_.typeOf(object);
  if (!types_.isReference(type)) refuse(name(type) + " is a value, so its fields cannot be assigned");
  if (object.var() && bindings_[object.var().index].isStaticObject)
    refuse("the fields of a static object cannot be assigned");
}

void Verifier::check(const SetField& node, const Context& context) {
  checkStore(node.value, field(operand(node.object), node.field), context);
  expectAssignable(node.object);
}

void Verifier::check(const Construct& node, const Context& context) {
  expectAll(node.payload, caseOf(expectKind<VariantType>(context.type, "a variant"), node.caseIndex).payload, "value");
}

void Verifier::check(const NewArray& node, const Context& context) {
  expect(operand(node.length), intType, "the length");
  const TypeId wanted = element(context.type, true);
  expect(operand(node.fill), wanted, "the element");
}

void Verifier::check(const ArrayOf& node, const Context& context) {
  expectAll(node.elements, std::vector(node.elements.size(), element(context.type, true)), "element");
}

void Verifier::check(const GetElement& node, const Context& context) {
  gives(context, element(operand(node.sequence), false));
  expect(operand(node.index), intType, "the index");
}

void Verifier::check(const SetElement& node, const Context& context) {
  checkStore(node.value, element(operand(node.sequence), true), context);
  expect(operand(node.index), intType, "the index");
}

void Verifier::check(const Lambda& node, const Context& context) {
  expectNoAddress(operand(node.identity), "a lambda's identity");
  checkBody(node.body, expectKind<FunctionType>(context.type, "a function"));
}

void Verifier::check(const FunctionRef& node, const Context& context) {
  if (node.receiver) {
    const TypeId wanted = firstParameter(node.function, "receiver");
    expect(operand(*node.receiver), wanted, "the receiver");
    expectNoAddress(wanted, "a method group's receiver");
  }
  expectSignature(context.type, node.function, node.receiver ? 1 : 0);
}

void Verifier::check(const Bind& node, const Context& context) {
  const TypeId closure = closureOf(node.code);
  expect(operand(node.closure), closure, "the closure record");
  expectSignature(context.type, node.code, 1);
  const FuncId earlier = codeOfClosure_.try_emplace(closure, node.code).first->second;
  if (earlier != node.code) refuse(name(closure) + " is bound to both " + name(earlier) + " and " + name(node.code));
}

void Verifier::check(const IfBound& node, const Context& context) {
  expectKind<FunctionType>(operand(node.function), "a function");
  checkBlock(node.then, context.destination(), {closureOf(node.code)});
  checkBlock(node.otherwise, context.destination());
}

void Verifier::checkCall(const FunctionType& callee, const std::vector<Atom>& args, const Context& context) {
  expectAll(args, callee.params, "argument");
  gives(context, callee.result);
}

void Verifier::check(const Call& node, const Context& context) { checkCall(function(node.callee), node.args, context); }

void Verifier::check(const Apply& node, const Context& context) {
  checkCall(expectKind<FunctionType>(operand(node.callee), "a function"), node.args, context);
}

void Verifier::check(const If& node, const Context& context) {
  expect(operand(node.condition), boolType, "the condition");
  checkBlock(node.then, context.destination());
  checkBlock(node.otherwise, context.destination());
}

void Verifier::check(const Match& node, const Context& context) {
  const VariantType& variant = expectKind<VariantType>(operand(node.subject), "a variant");
  std::unordered_set<uint32_t> covered;
  for (const Arm& arm : node.arms) {
    if (!arm.caseIndex) {
      if (&arm != &node.arms.back()) refuse("only the last arm may take the remaining cases");
      return checkBlock(arm.body, context.destination());
    }
    const Case& taken = caseOf(variant, *arm.caseIndex);
    if (!covered.insert(*arm.caseIndex).second) refuse("two arms take the case `" + taken.name + "`");
    checkBlock(arm.body, context.destination(), taken.payload);
  }
  for (uint32_t index = 0; index < variant.cases.size(); ++index)
    if (!covered.contains(index)) refuse("no arm takes the case `" + variant.cases[index].name + "`");
}

void Verifier::check(const Nested& node, const Context& context) {
  checkLabelled(node.label, {context.destination(), false}, node.body);
}

void Verifier::check(const Loop& node, const Context& context) {
  checkLabelled(node.label, {context.destination(), true}, node.body);
}

void Verifier::check(const For& node, const Context& context) {
  expectAll({node.low, node.high}, {intType, intType}, "bound");
  gives(context, unitType);
  checkLabelled(node.label, {{unitType}, true}, node.body, {intType});
}

void Verifier::check(const Try& node, const Context& context) {
  {
    const llvm::SaveAndRestore protection(body_.isProtected, true);
    checkBlock(node.body, {context.type});
  }
  if (node.filter) {
    Body outer =
        std::exchange(body_, {.lambdaDepth = body_.lambdaDepth, .isProtected = true, .barsSuspend = "a filter"});
    checkBlock(*node.filter, {boolType}, {objectType});
    body_ = std::move(outer);
  }
  const llvm::SaveAndRestore<const char*> bar(body_.barsSuspend, "a handler");
  checkBlock(node.handler, context.destination(), {objectType});
}

void Verifier::check(const Search& node, const Context& context) {
  expect(operand(node.exception), objectType, "the exception");
  gives(context, boolType);
}

} // namespace funarg::ir::verifier

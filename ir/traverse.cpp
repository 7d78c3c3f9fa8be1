#include "ir/traverse.h"

#include "ir/visit.h"

namespace funarg::ir {
namespace {

/// Calls `visit` on each `Wanted` within `part`, without entering blocks.
template <class Wanted, class Part> void forEachPart(Part& part, llvm::function_ref<void(Wanted&)> visit) {
  if constexpr (std::is_same_v<Part, Wanted>) {
    visit(part);
  } else if constexpr (requires { part.parts(); }) {
    std::apply([&](auto&... inner) { (forEachPart<Wanted>(inner, visit), ...); }, part.parts());
  } else if constexpr (requires { part.has_value(); }) {
    if (part) forEachPart<Wanted>(*part, visit);
  } else if constexpr (requires { part.begin(); }) {
    for (auto& element : part) forEachPart<Wanted>(element, visit);
  }
}

// The const overloads share the mutable ones' code, and hand out only const references.
template <class Wanted, class Variant> void forEachIn(const Variant& node, llvm::function_ref<void(Wanted&)> visit) {
  std::visit([&](auto& alternative) { forEachPart<Wanted>(alternative, visit); }, const_cast<Variant&>(node));
}

} // namespace

void forEachOperand(Op& op, llvm::function_ref<void(Atom&)> visit) { forEachIn<Atom>(op, visit); }
void forEachOperand(const Op& op, llvm::function_ref<void(const Atom&)> visit) { forEachIn<Atom>(op, visit); }
void forEachBlock(Op& op, llvm::function_ref<void(Block&)> visit) { forEachIn<Block>(op, visit); }
void forEachBlock(const Op& op, llvm::function_ref<void(const Block&)> visit) { forEachIn<Block>(op, visit); }

void forEachUse(const Op& op, llvm::function_ref<void(VarId)> visit) {
  forEachIn<VarId>(op, visit);
  forEachOperand(op, [&](const Atom& atom) {
    if (atom.var()) visit(atom.var());
  });
}

Atom* operandOf(Exit& exit) {
  Atom* operand = nullptr;
  forEachIn<Atom>(exit, [&](Atom& atom) { operand = &atom; });
  return operand;
}

FuncId* functionOf(Op& op) {
  return dispatch(
      op, [](Call& call) { return &call.callee; }, [](OneOf<Bind, IfBound> auto& node) { return &node.code; },
      [](FunctionRef& group) { return &group.function; },
      anyOf<Copy, Read, Assign, GetGlobal, SetGlobal, Prim, New, GetField, SetField, Construct, NewArray, ArrayOf,
            GetElement, SetElement, VariableAddress, GlobalAddress, FieldAddress, ElementAddress, Load, Store, Cast,
            IsInstance, Lambda, Apply, Invoke, If, Match, Nested, Loop, For, Try, Search, Suspend, Resume, CopyStart>(
          static_cast<FuncId*>(nullptr)));
}

// These go by a member's name, so a new node that has the member is found too.

VarId* variableOf(Op& op) {
  if (auto* suspend = std::get_if<Suspend>(&op)) return &suspend->holder;
  return dispatch(op, [](auto& node) -> VarId* {
    if constexpr (requires { node.var; }) return &node.var;
    return nullptr;
  });
}

GlobalId* globalOf(Op& op) {
  return dispatch(op, [](auto& node) -> GlobalId* {
    if constexpr (requires { node.global; }) return &node.global;
    return nullptr;
  });
}

ClassId* classOf(Op& op) {
  return dispatch(op, [](auto& node) -> ClassId* {
    if constexpr (requires { node.ofClass; }) return &node.ofClass;
    return nullptr;
  });
}

LabelId* labelOf(Op& op) {
  return dispatch(op, [](auto& node) -> LabelId* {
    if constexpr (requires { node.label; }) return &node.label;
    return nullptr;
  });
}

Placement* placementOf(Op& op) {
  return dispatch(op, [](auto& node) -> Placement* {
    if constexpr (requires { node.placement; }) return &node.placement;
    return nullptr;
  });
}

bool* tailFlagOf(Op& op) {
  return dispatch(op, [](auto& node) -> bool* {
    if constexpr (requires { node.isTail; }) return &node.isTail;
    return nullptr;
  });
}

const Atom* operandOf(const Exit& exit) { return operandOf(const_cast<Exit&>(exit)); }
const FuncId* functionOf(const Op& op) { return functionOf(const_cast<Op&>(op)); }
const VarId* variableOf(const Op& op) { return variableOf(const_cast<Op&>(op)); }
const GlobalId* globalOf(const Op& op) { return globalOf(const_cast<Op&>(op)); }
const ClassId* classOf(const Op& op) { return classOf(const_cast<Op&>(op)); }
const LabelId* labelOf(const Op& op) { return labelOf(const_cast<Op&>(op)); }
const Placement* placementOf(const Op& op) { return placementOf(const_cast<Op&>(op)); }

bool isTailCall(const Op& op) {
  const bool* isTail = tailFlagOf(const_cast<Op&>(op));
  return isTail && *isTail;
}

void walk(Block& block, llvm::function_ref<void(Stmt&)> visit) {
  for (Stmt& stmt : block.stmts) {
    visit(stmt);
    forEachBlock(stmt.op, [&](Block& inner) { walk(inner, visit); });
  }
}

void walkBlocks(Block& block, llvm::function_ref<void(Block&)> visit) {
  visit(block);
  for (Stmt& stmt : block.stmts) forEachBlock(stmt.op, [&](Block& inner) { walkBlocks(inner, visit); });
}

void walk(const Block& block, llvm::function_ref<void(const Stmt&)> visit) {
  walk(const_cast<Block&>(block), llvm::function_ref<void(Stmt&)>(visit));
}

void walkBlocks(const Block& block, llvm::function_ref<void(const Block&)> visit) {
  walkBlocks(const_cast<Block&>(block), llvm::function_ref<void(Block&)>(visit));
}

void walkOperands(Block& block, llvm::function_ref<void(Atom&)> visit) {
  walkBlocks(block, [&](Block& each) {
    for (Stmt& stmt : each.stmts) forEachOperand(stmt.op, visit);
    if (Atom* operand = operandOf(each.exit)) visit(*operand);
  });
}

void walkUses(const Block& block, llvm::function_ref<void(VarId)> visit) {
  walkBlocks(block, [&](const Block& each) {
    for (const Stmt& stmt : each.stmts) forEachUse(stmt.op, visit);
    if (const Atom* operand = operandOf(each.exit); operand && operand->var()) visit(operand->var());
  });
}

} // namespace funarg::ir

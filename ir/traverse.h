// Generic traversal, so that a pass names only the nodes that it cares about.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::ir {

// The direct parts of one node, in order.
void forEachOperand(Op& op, llvm::function_ref<void(Atom&)> visit);
void forEachOperand(const Op& op, llvm::function_ref<void(const Atom&)> visit);
void forEachBlock(Op& op, llvm::function_ref<void(Block&)> visit);
void forEachBlock(const Op& op, llvm::function_ref<void(const Block&)> visit);
/// The variables that one node mentions: its operands, and the mutable variable in `variableOf`.
void forEachUse(const Op& op, llvm::function_ref<void(VarId)> visit);

/// The value that an exit passes on, or null.
Atom* operandOf(Exit& exit);
const Atom* operandOf(const Exit& exit);
/// The top-level function that a node calls, binds, refers to or tests for, or null.
FuncId* functionOf(Op& op);
const FuncId* functionOf(const Op& op);
/// The mutable variable that a node reads, assigns, takes the address of or suspends in, or null.
VarId* variableOf(Op& op);
const VarId* variableOf(const Op& op);
/// The global that a node reads, assigns or takes the address of, or null.
GlobalId* globalOf(Op& op);
const GlobalId* globalOf(const Op& op);
/// The class, which may be none, of a node that can make an object with one. Otherwise null.
ClassId* classOf(Op& op);
const ClassId* classOf(const Op& op);
/// The label that a node defines, or null.
LabelId* labelOf(Op& op);
const LabelId* labelOf(const Op& op);
/// The placement of a node that has one, or null.
Placement* placementOf(Op& op);
const Placement* placementOf(const Op& op);
/// The `isTail` flag of a call, or null.
bool* tailFlagOf(Op& op);
bool isTailCall(const Op& op);

// Everything at any depth, the bodies of lambdas included. A statement or block comes before what it contains.
void walk(Block& block, llvm::function_ref<void(Stmt&)> visit);
void walk(const Block& block, llvm::function_ref<void(const Stmt&)> visit);
void walkBlocks(Block& block, llvm::function_ref<void(Block&)> visit);
void walkBlocks(const Block& block, llvm::function_ref<void(const Block&)> visit);
/// Every operand at any depth, those of exits included.
void walkOperands(Block& block, llvm::function_ref<void(Atom&)> visit);
/// Every mention of a variable at any depth, those of exits included.
void walkUses(const Block& block, llvm::function_ref<void(VarId)> visit);

/// Sets `isTail` on exactly the calls in tail position of a function's `body`, and of the lambdas within it.
/// No call is in tail position in a `Try`'s body or filter, or if it may be given the address of a variable.
void markTailCalls(const Module& module, Block& body);

} // namespace funarg::ir

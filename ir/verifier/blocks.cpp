// Checks functions and blocks: their scopes, labels, exits and tail positions.
#include "ir/predicates.h"
#include "ir/source.h"
#include "ir/traverse.h"
#include "ir/verifier/checker.h"

#include <utility>

namespace funarg::ir::verifier {

llvm::Error Verifier::run() {
  try {
    for (const GlobalId id : module_.globals.ids()) {
      where_ = module_.globals[id].where;
      global(id);
    }
    if (module_.textClass) classWith(module_.textClass);
    for (const ClassId id : module_.classes.ids()) checkClass(id);
    for (const FuncId id : module_.functions.ids()) checkFunction(id);
    if (module_.entry) checkEntry();
  } catch (const Fault& fault) {
    const std::string place = current_ ? " (in `" + current_->name + "`)" : "";
    return llvm::make_error<Diagnostic>(where_ ? where_ : fault.declaration, fault.message + place);
  }
  return llvm::Error::success();
}

void Verifier::checkFunction(FuncId id) {
  current_ = &module_.functions[id];
  where_ = current_->where;
  definedLabels_.clear();
  checkBody(current_->body, function(id));
}

void Verifier::checkEntry() {
  current_ = nullptr;
  where_ = {};
  const FunctionType signature = function(module_.entry);
  where_ = module_.functions[module_.entry].where;
  if (!signature.params.empty() || (signature.result != unitType && signature.result != int32Type))
    refuse("the entry function must take nothing, and give () or an int32");
}

void Verifier::checkBody(const Block& block, const FunctionType& signature) {
  Body outer =
      std::exchange(body_, {.result = signature.result, .lambdaDepth = body_.lambdaDepth + 1, .block = &block});
  checkBlock(block, {signature.result, true}, signature.params);
  if (body_.holder && bindings_[body_.holder.index].isShared) {
    moveTo(variable(body_.holder).where);
    refuse(name(body_.holder) + " is a holder's variable, so it can be neither captured nor addressed");
  }
  body_ = std::move(outer);
}

void Verifier::checkBlock(const Block& block, Destination yields, const std::vector<TypeId>& params) {
  const SourceLoc outer = where_;
  moveTo(block.where);
  expectCount(block.params.size(), params.size(), "parameter");
  for (size_t index = 0; index < params.size(); ++index) {
    bind(block.params[index]);
    expect(variable(block.params[index]).type, params[index], "parameter " + Twine(index + 1));
  }

  const Atom* passedOn = operandOf(block.exit);
  const VarId returned = passedOn && destinationOf(block.exit, yields).isResult ? passedOn->var() : VarId{};
  for (auto stmt = block.stmts.begin(); stmt != block.stmts.end(); ++stmt) {
    moveTo(stmt->where);
    if (stmt == block.stmts.begin() || !isLocalFunction(stmt[-1]))
      for (auto member = stmt; member != block.stmts.end() && isLocalFunction(*member); ++member) bind(member->result);
    checkStmt({*stmt, variable(stmt->result).type, stmt + 1 == block.stmts.end() && stmt->result == returned});
    if (!isLocalFunction(*stmt)) bind(stmt->result, stmt->as<Copy>());
  }
  checkExit(block.exit, yields);

  for (const VarId param : block.params) bindings_[param.index].inScope = false;
  for (const Stmt& stmt : block.stmts) bindings_[stmt.result.index].inScope = false;
  where_ = outer;
}

const Verifier::Label& Verifier::label(LabelId id) const {
  const auto found = body_.openLabels.find(id);
  if (found == body_.openLabels.end())
    refuse(Twine("a jump names no enclosing label of its ") + (body_.result ? "function" : "filter"));
  return found->second;
}

Verifier::Destination Verifier::destinationOf(const Exit& exit, Destination yields) const {
  if (std::holds_alternative<Yield>(exit)) return yields;
  if (const auto* jump = std::get_if<Break>(&exit)) return label(jump->label).destination;
  if (!std::holds_alternative<Return>(exit)) return {};
  if (!body_.result) refuse("a filter cannot return");
  return {body_.result, true};
}

void Verifier::checkExit(const Exit& exit, Destination yields) {
  if (const auto* fail = std::get_if<Fail>(&exit)) {
    moveTo(fail->where);
    if (const TypeId type = operand(fail->message); type != textType) expect(type, strType, "the message");
  } else if (const auto* jump = std::get_if<Continue>(&exit)) {
    if (!label(jump->label).isLoop) refuse("`continue` names a block that is no loop");
  } else if (const auto* thrown = std::get_if<Throw>(&exit)) {
    expect(operand(thrown->exception), objectType, "the exception");
  } else if (const Atom* value = operandOf(exit)) {
    expect(operand(*value), destinationOf(exit, yields).type, "the value that leaves the block");
  }
}

void Verifier::checkLabelled(LabelId id, Label label, const Block& block, const std::vector<TypeId>& params) {
  if (id) {
    if (id.index >= module_.labelCount) refuse("a label is used that does not exist");
    if (!definedLabels_.insert(id).second) refuse("a label is defined twice");
    body_.openLabels.emplace(id, label);
  }
  checkBlock(block, label.isLoop ? Destination{unitType} : label.destination, params);
  body_.openLabels.erase(id);
}

} // namespace funarg::ir::verifier

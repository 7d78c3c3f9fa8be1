// Writes branches and loops, as `while`, `&&`, `||` and `else if` where they have those shapes.
#include "ir/predicates.h"
#include "ir/printer/function_printer.h"
#include "ir/traverse.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::ir::printer {

const Stmt* FunctionPrinter::onlyStatementOf(const Block& block) const {
  if (!std::holds_alternative<Yield>(block.exit) || outline_.needsDeclaration(block)) return nullptr;
  const std::vector<const Stmt*> shown = outline_.shown(block);
  if (shown.empty()) return outline_.folded(*operandOf(block.exit));
  return shown.size() == 1 && isSilent(block.exit) && outline_.isUnitTemporary(shown[0]->result) ? shown[0] : nullptr;
}

void FunctionPrinter::writeOp(const Stmt& stmt, const If& choice, Position position) {
  if (const Block* side = outline_.rightSide(stmt)) {
    write(choice.condition, precedenceOf(stmt));
    out_ += side == &choice.then ? " && " : " || ";
    return write(*operandOf(side->exit), spelling::tighter(precedenceOf(stmt)), position);
  }
  out_ += "if ";
  write(choice.condition, Precedence::Or);
  out_ += ' ';
  writeBlock(choice.then, position, outline_.fitsOnLine(stmt));
  writeElse(stmt, choice.otherwise, position);
}

void FunctionPrinter::writeOp(const Stmt& stmt, const IfBound& choice, Position position) {
  {
    const Scope scope(*this);
    out_ += "if @bound " + spellName(names_.function(choice.code)) + "(" + declare(choice.then.params.front()) + ") = ";
    write(choice.function, Precedence::Or);
    out_ += ' ';
    writeBlock(choice.then, position, outline_.fitsOnLine(stmt));
  }
  writeElse(stmt, choice.otherwise, position);
}

void FunctionPrinter::writeElse(const Stmt& stmt, const Block& otherwise, Position position) {
  if (otherwise.stmts.empty() && isSilent(otherwise.exit)) return;
  out_ += " else ";
  const Stmt* only = onlyStatementOf(otherwise);
  if (!only || !outline_.isChoice(*only)) return writeBlock(otherwise, position, outline_.fitsOnLine(stmt));
  write(*only, Precedence::Any, operandOf(otherwise.exit)->var() == only->result ? position : Position::Inner);
}

void FunctionPrinter::writeOp(const Stmt&, const Match& match, Position position) {
  out_ += "match ";
  write(match.subject, Precedence::Or);
  out_ += " {";
  ++indent_;
  for (const Arm& arm : match.arms) {
    const Scope scope(*this);
    newLine();
    const std::string name =
        arm.caseIndex ? names_.spellConstructor(module_.typeOf(match.subject), *arm.caseIndex) : "_";
    std::string payload;
    for (const VarId param : arm.body.params) payload += (payload.empty() ? "" : ", ") + declare(param);
    // Without parentheses, a quoted name would be a variable.
    out_ += name + (payload.empty() && name[0] != '`' ? "" : "(" + payload + ")") + " => ";
    writeBody(arm.body, position);
    if (!needsBraces(arm.body, position)) out_ += ',';
  }
  --indent_;
  newLine();
  out_ += '}';
}

void FunctionPrinter::writeLabel(LabelId label, Position position) {
  if (!label) return;
  if (position == Position::Tail) tailLabels_.insert(label.index);
  if (outline_.showsLabel(label)) out_ += spell(label) + ": ";
}

/// A dump says that a scope belongs to its loop by marking both with one position.
void FunctionPrinter::noteLoopScope(const Stmt& stmt) {
  const auto* scope = stmt.as<Nested>();
  if (!scope || !module_.csharp.loopScopes.contains(scope->body.where.id) || !outline_.holdsLambda(scope->body)) return;
  loopScopePositions_[&stmt] = stmt.where;
  for (const Stmt& inner : scope->body.stmts)
    if (isLoop(inner)) loopScopePositions_[&inner] = stmt.where;
}

void FunctionPrinter::writeOp(const Stmt& stmt, const Nested& nested, Position position) {
  writeLabel(nested.label, position);
  writeBlock(nested.body, position, outline_.fitsOnLine(stmt));
}

std::optional<FunctionPrinter::WhileForm> FunctionPrinter::whileFormOf(const Stmt& stmt) const {
  const Loop& loop = *stmt.as<Loop>();
  const std::vector<const Stmt*> shown = outline_.shown(loop.body);
  const If* test = shown.empty() || !outline_.isUnitTemporary(shown[0]->result) ? nullptr : shown[0]->as<If>();
  const auto* leave = test && test->otherwise.stmts.empty() ? std::get_if<Break>(&test->otherwise.exit) : nullptr;
  if (!leave || leave->label != loop.label || leave->value != Atom()) return std::nullopt;
  if (onlyStatementOf(loop.body)) return WhileForm{test->condition, &test->then, 0};
  // Here the rest of the turn moves inside the test. That changes its scope, which only a lambda could notice.
  if (test->then.stmts.empty() && isSilent(test->then.exit) && !outline_.holdsLambda(loop.body))
    return WhileForm{test->condition, &loop.body, 1};
  return std::nullopt;
}

void FunctionPrinter::writeOp(const Stmt& stmt, const Loop& loop, Position position) {
  writeLabel(loop.label, position);
  if (stmt.where.isLibrary() && outline_.holdsLambda(loop.body)) {
    out_ += "@loop @goto ";
    return writeBlock(loop.body, Position::Inner, false);
  }
  const WhileForm form = whileFormOf(stmt).value_or(WhileForm{Atom::ofBool(true), &loop.body, 0});
  if (typeOf(stmt) == unitType) {
    out_ += "while ";
    write(form.condition, Precedence::Or);
  } else {
    out_ += "@loop";
  }
  out_ += ' ';
  writeBlock(*form.body, Position::Inner, false, form.skipped);
}

void FunctionPrinter::writeOp(const Stmt&, const For& loop, Position) {
  const Scope scope(*this);
  writeLabel(loop.label, Position::Inner);
  out_ += "for " + declare(loop.body.params.front()) + " in ";
  write(loop.low, Precedence::Or);
  out_ += "..";
  write(loop.high, Precedence::Or);
  out_ += ' ';
  // A reader gives the body a scope within the counter's.
  const Stmt* only = onlyStatementOf(loop.body);
  const auto* inner = only ? only->as<Nested>() : nullptr;
  const bool isBody = inner && !inner->label && module_.csharp.declaringScopes.contains(inner->body.where.id);
  writeBlock(isBody ? inner->body : loop.body, Position::Inner);
}

void FunctionPrinter::writeOp(const Stmt&, const Try& attempt, Position position) {
  out_ += "@try ";
  {
    const llvm::SaveAndRestore protection(isProtected_, true);
    writeBlock(attempt.body, Position::Inner);
    if (attempt.filter) writeClause(" @filter(", *attempt.filter, Position::Inner);
  }
  writeClause(" @catch(", attempt.handler, position);
}

void FunctionPrinter::writeClause(const char* keyword, const Block& block, Position position) {
  const Scope scope(*this);
  out_ += keyword + declare(block.params.front()) + ") ";
  writeBlock(block, position);
}

void FunctionPrinter::writeOp(const Stmt&, const Suspend& suspend, Position) {
  out_ += "@suspend(" + spell(suspend.holder) + ", " + std::to_string(suspend.point) + ") ";
  writeBlock(suspend.leave, Position::Inner);
}

void FunctionPrinter::writeOp(const Stmt&, const Resume& resume, Position) {
  writeList("@resume(", {resume.holder, resume.point, resume.signal}, ")", false);
}

void FunctionPrinter::writeOp(const Stmt&, const CopyStart& copy, Position) {
  writeList("@copy_start(", {copy.from, copy.to}, ")", false);
}

} // namespace funarg::ir::printer

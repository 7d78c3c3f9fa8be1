#include "ir/printer/outline.h"

#include "ir/layout.h"
#include "ir/predicates.h"
#include "ir/printer/spelling.h"
#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::ir::printer {
namespace {

constexpr size_t largestInlineChoice = 14, largestArgument = 24, furthestMove = 16;
/// Keeps a long chain of operators within the reader's limit of nesting.
constexpr unsigned deepestExpression = 64;

bool yields(const Block& block) { return std::holds_alternative<Yield>(block.exit); }

bool isQuiet(const Module& module, const Stmt& stmt) {
  if (const auto* prim = stmt.as<Prim>())
    return spelling::binaryOperator(prim->op) && prim->op != PrimOp::Div && prim->op != PrimOp::Rem &&
           module.typeOf(stmt.result) != strType;
  if (stmt.as<New>() || stmt.as<Construct>()) return !allocatedKind(module, stmt);
  return stmt.as<Copy>() || stmt.as<Read>() || stmt.as<GetGlobal>() || stmt.as<GetField>() || stmt.as<Bind>() ||
         stmt.as<Load>() || stmt.as<VariableAddress>() || stmt.as<GlobalAddress>() || stmt.as<FieldAddress>() ||
         stmt.as<Cast>() || stmt.as<IsInstance>();
}

bool isOnly(const Block& block, bool value) {
  return block.stmts.empty() && yields(block) && *operandOf(block.exit) == Atom::ofBool(value);
}

} // namespace

void Outline::Facts::include(const Facts& part) {
  size += part.size;
  depth = std::max(depth, part.depth + 1);
  isMultiline |= part.isMultiline;
  isQuiet &= part.isQuiet;
}

Outline::Outline(const Module& module, const Block& body) : module_(module) {
  walkUses(body, [&](VarId var) { ++uses_[var.index]; });
  plan(body, {});
}

Outline::Facts Outline::plan(const Block& block, LabelId innermostLoop) {
  std::vector<const Stmt*> pending;
  for (const Stmt& stmt : block.stmts) {
    const Facts facts = plan(stmt, innermostLoop, pending);
    facts_[&stmt] = facts;
    if (isCandidate(stmt))
      pending.push_back(&stmt);
    else
      pending.clear();
    forEachBlock(stmt.op, [&](const Block& inner) {
      if (stmt.as<Lambda>() || holdsLambda(inner)) withLambda_.insert(&block);
    });
  }
  planJump(block.exit, innermostLoop);

  Facts facts;
  if (const Atom* operand = operandOf(block.exit);
      operand && !pending.empty() && pending.back()->result == operand->var()) {
    folded_[operand->var().index] = pending.back();
    facts = facts_.at(pending.back());
  }
  if (shown(block).empty() && !needsDeclaration(block))
    expressions_.insert(&block);
  else
    facts.isMultiline = true;
  return facts;
}

Outline::Facts Outline::plan(const Stmt& stmt, LabelId innermostLoop, std::vector<const Stmt*>& pending) {
  Facts facts{.isQuiet = isQuiet(module_, stmt)};
  std::vector<VarId> operands;
  forEachOperand(stmt.op, [&](const Atom& atom) { operands.push_back(atom.var()); });
  for (const VarId operand : llvm::reverse(operands)) {
    const Stmt* part = takeOperand(operand, stmt, pending);
    facts.include(part ? facts_.at(part) : Facts{.isQuiet = true});
    if (part) folded_[operand.index] = part;
  }

  forEachBlock(stmt.op, [&](const Block& inner) {
    facts.include(plan(inner, isLoop(stmt) ? *labelOf(stmt.op) : innermostLoop));
  });

  facts.isMultiline |= isLoop(stmt) || stmt.as<Match>() || stmt.as<Try>() || stmt.as<Suspend>() ||
                       (isChoice(stmt) && facts.size > largestInlineChoice);
  if (isChoice(stmt) && facts.isMultiline) spreadElseIf(stmt);
  return facts;
}

/// The later links of an `else if` chain are laid out as the first is.
void Outline::spreadElseIf(const Stmt& stmt) {
  const Block& otherwise = stmt.as<If>() ? stmt.as<If>()->otherwise : stmt.as<IfBound>()->otherwise;
  const Stmt* link = otherwise.stmts.empty() ? nullptr : &otherwise.stmts.back();
  if (link && isChoice(*link) && !std::exchange(facts_[link].isMultiline, true)) spreadElseIf(*link);
}

bool Outline::isChoice(const Stmt& stmt) const { return (stmt.as<If>() && !rightSide(stmt)) || stmt.as<IfBound>(); }

void Outline::planJump(const Exit& exit, LabelId innermostLoop) {
  if (const auto* next = std::get_if<Continue>(&exit); next && next->label != innermostLoop)
    shownLabels_.insert(next->label.index);
  const auto* leave = std::get_if<Break>(&exit);
  if (leave && (leave->label != innermostLoop || leave->value != Atom())) shownLabels_.insert(leave->label.index);
  if (leave) brokenLabels_.insert(leave->label.index);
}

bool Outline::isCandidate(const Stmt& stmt) const {
  const Variable& variable = module_.variables[stmt.result];
  return variable.name.empty() && !variable.isMutable && variable.type != unitType && useCount(stmt.result) == 1 &&
         !needsAnnotation(stmt) && !isLocalFunction(stmt);
}

const Stmt* Outline::takeOperand(VarId operand, const Stmt& user, std::vector<const Stmt*>& pending) const {
  for (size_t passed = 0; passed < std::min(pending.size(), furthestMove); ++passed) {
    const auto place = pending.end() - 1 - passed;
    const Stmt* stmt = *place;
    const bool isQuiet = facts_.at(stmt).isQuiet;
    if (stmt->result == operand && (passed == 0 || isQuiet) && foldsInto(*stmt, user))
      return pending.erase(place), stmt;
    if (!isQuiet) break;
  }
  return nullptr;
}

bool Outline::foldsInto(const Stmt& operand, const Stmt& user) const {
  const Facts& facts = facts_.at(&operand);
  // A lambda's operand is its identity, and a statement there would part a local function from its neighbours.
  if (user.as<Lambda>() || (facts.depth >= deepestExpression && !facts.isMultiline)) return false;
  const bool stores =
      user.as<Assign>() || user.as<SetGlobal>() || user.as<SetField>() || user.as<SetElement>() || user.as<Store>();
  if (stores || user.as<Copy>() || operand.as<Lambda>()) return true;
  const bool listsArguments = user.as<Call>() || user.as<Apply>() || user.as<Invoke>() || placementOf(user.op);
  return !facts.isMultiline && (!listsArguments || facts.size <= largestArgument);
}

const Stmt* Outline::folded(const Atom& atom) const { return atom.var() ? folded_.lookup(atom.var().index) : nullptr; }

bool Outline::isUnitTemporary(VarId var) const {
  const Variable& variable = module_.variables[var];
  return variable.type == unitType && variable.name.empty() && !variable.isMutable;
}

bool Outline::needsAnnotation(const Stmt& stmt) const {
  if (const auto* array = stmt.as<ArrayOf>()) return array->elements.empty();
  if (const auto* lambda = stmt.as<Lambda>())
    return !yields(lambda->body) && !std::holds_alternative<Return>(lambda->body.exit);
  if (stmt.as<For>() || stmt.as<Suspend>()) return false;
  if (const LabelId* label = labelOf(stmt.op); label && *label && brokenLabels_.contains(label->index)) return false;
  if (stmt.as<Loop>()) return true;
  if (const auto* attempt = stmt.as<Try>()) return !yields(attempt->body) && !yields(attempt->handler);
  bool hasBlocks = stmt.as<Match>(), hasValue = false;
  forEachBlock(stmt.op, [&](const Block& inner) {
    hasBlocks = true;
    hasValue |= yields(inner);
  });
  return hasBlocks && !hasValue;
}

bool Outline::needsDeclaration(const Block& block) const {
  const auto isNamed = [&](VarId var) { return !module_.variables[var].name.empty(); };
  return module_.csharp.declaringScopes.contains(block.where.id) && holdsLambda(block) &&
         llvm::none_of(block.params, isNamed) &&
         llvm::none_of(block.stmts, [&](const Stmt& stmt) { return isNamed(stmt.result); });
}

std::vector<const Stmt*> Outline::shown(const Block& block) const {
  std::vector<const Stmt*> stmts;
  for (const Stmt& stmt : block.stmts)
    if (!folded(stmt.result)) stmts.push_back(&stmt);
  return stmts;
}

const Block* Outline::rightSide(const Stmt& stmt) const {
  const auto* choice = stmt.as<If>();
  if (!choice) return nullptr;
  const Block* side = nullptr;
  if (isOnly(choice->then, true)) side = &choice->otherwise;
  if (isOnly(choice->otherwise, false)) side = &choice->then;
  return side && isExpression(*side) && yields(*side) ? side : nullptr;
}

} // namespace funarg::ir::printer

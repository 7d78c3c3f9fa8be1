// Writes operations as expressions, with their marks and with as few parentheses as precedence allows.
#include "ir/layout.h"
#include "ir/printer/function_printer.h"
#include "ir/printer/literals.h"
#include "ir/traverse.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::ir::printer {
namespace {

bool hasSite(const Module& module, const Stmt& stmt) {
  if (const auto* prim = stmt.as<Prim>())
    return module.typeOf(stmt.result) == strType &&
           (prim->op == PrimOp::Add || (prim->op == PrimOp::Convert && isNumber(module.typeOf(prim->args[0]))));
  return allocatedKind(module, stmt) || stmt.as<NewArray>() || stmt.as<Lambda>() || stmt.as<FunctionRef>();
}

std::string markOf(Origin where) {
  return "@at(" + (where.isLibrary() ? "caller" : std::to_string(where.line) + ":" + std::to_string(where.column)) +
         ") ";
}

std::string marksOf(const CacheTraits& caching) {
  return (caching.owner.empty() ? "" : "@owner(" + spellString(caching.owner) + ") ") +
         (caching.neverCached ? "@uncached " : "");
}

bool isBitwise(spelling::Precedence precedence) {
  return precedence >= spelling::Precedence::BitOr && precedence <= spelling::Precedence::Shift;
}

bool isPrefix(PrimOp op) { return op == PrimOp::Neg || op == PrimOp::Not; }

bool isWrittenWithPrefix(const Stmt& stmt) {
  return stmt.as<Bind>() || stmt.as<FunctionRef>() || stmt.as<Load>() || stmt.as<VariableAddress>() ||
         stmt.as<GlobalAddress>() || stmt.as<FieldAddress>() || stmt.as<ElementAddress>();
}

int32_t tagOf(const Stmt& stmt) {
  if (const auto* lambda = stmt.as<Lambda>()) return lambda->tag;
  return stmt.as<FunctionRef>() ? stmt.as<FunctionRef>()->tag : 0;
}

} // namespace

void FunctionPrinter::write(const Atom& atom, Precedence loosest, Position position) {
  if (const Stmt* stmt = outline_.folded(atom)) return write(*stmt, loosest, position);
  const std::string text = spellAtom(atom);
  out_ += text[0] == '-' && loosest > Precedence::Prefix ? "(" + text + ")" : text;
}

std::string FunctionPrinter::spellAtom(const Atom& atom) {
  if (atom.var()) return spell(atom.var());
  const std::string literal = spellConstant(module_, *atom.constant());
  return literal.empty() ? "@zero(" + names_.spell(atom.constant()->type) + ")" : literal;
}

void FunctionPrinter::writeExpected(const Atom& atom) {
  if (atom.constant() && spellConstant(module_, *atom.constant()).empty())
    out_ += "@zero";
  else
    write(atom);
}

void FunctionPrinter::writeList(const char* opener, llvm::ArrayRef<Atom> atoms, const char* closer,
                                bool typesAreExpected) {
  out_ += opener;
  for (const Atom& atom : atoms) {
    if (&atom != atoms.begin()) out_ += ", ";
    typesAreExpected ? writeExpected(atom) : write(atom);
  }
  out_ += closer;
}

void FunctionPrinter::write(const Stmt& stmt, Precedence loosest, Position position) {
  if (const auto* copy = stmt.as<Copy>()) return write(copy->value, loosest, position);
  const std::string marks = marksOf(stmt, position);
  const Precedence own = precedenceOf(stmt);
  // Marks are prefix operators, and only an infix one binds more loosely than they do.
  const bool groupsOperation = !marks.empty() && own != Precedence::Any && own < Precedence::Prefix;
  const bool groupsAll = (marks.empty() || own == Precedence::Any ? own : Precedence::Prefix) < loosest;
  out_ += (groupsAll ? "(" : "") + marks + (groupsOperation ? "(" : "");
  std::visit([&](const auto& op) { writeOp(stmt, op, position); }, stmt.op);
  out_.append(size_t{groupsAll} + size_t{groupsOperation}, ')');
}

std::string FunctionPrinter::marksOf(const Stmt& stmt, Position position) {
  std::string marks;
  noteLoopScope(stmt);
  if (const Placement* placement = placementOf(stmt.op); placement && *placement != Placement::Heap)
    marks += *placement == Placement::Stack ? "@stack " : "@static ";
  if (const ClassId* made = classOf(stmt.op); made && *made) marks += "@class(" + names_.spell(*made) + ") ";
  if (detail_ == Detail::Plain) return marks;
  if (const auto loop = loopScopePositions_.find(&stmt); loop != loopScopePositions_.end())
    marks += markOf(loop->second);
  else if (hasSite(module_, stmt) || names_.isChargedWithLibraryCode(stmt))
    marks += markOf(stmt.where);
  const bool isCall = stmt.as<Call>() || stmt.as<Apply>() || stmt.as<Invoke>();
  if (isCall && position == Position::Tail && !isTailCall(stmt.op)) marks += "@notail ";
  if (tagOf(stmt) != 0) marks += "@tag(" + std::to_string(tagOf(stmt)) + ") ";
  marks += printer::marksOf(module_.csharp.cachingOf(stmt.result));
  if (const auto* lambda = stmt.as<Lambda>()) {
    if (lambda->syntax == LambdaSyntax::AnonymousMethod) marks += "@anonymous ";
    if (lambda->isNeverInlined) marks += "@noinline ";
    if (!isPlainUnit(lambda->identity)) marks += "@identity(" + spellAtom(lambda->identity) + ") ";
  }
  return marks;
}

spelling::Precedence FunctionPrinter::precedenceOf(const Stmt& stmt) const {
  if (const auto* prim = stmt.as<Prim>()) {
    if (const auto* binary = spelling::binaryOperator(prim->op)) return binary->precedence;
    return isPrefix(prim->op) ? Precedence::Prefix : Precedence::Postfix;
  }
  if (const Block* side = outline_.rightSide(stmt))
    return side == &stmt.as<If>()->then ? Precedence::And : Precedence::Or;
  if (isWrittenWithPrefix(stmt)) return Precedence::Prefix;
  bool hasBlocks = stmt.as<Match>();
  forEachBlock(stmt.op, [&](const Block&) { hasBlocks = true; });
  return hasBlocks ? Precedence::Any : Precedence::Postfix;
}

void FunctionPrinter::writeStore(const Atom& value, llvm::function_ref<bool(const Stmt&)> isOldValue) {
  const Stmt* stmt = outline_.folded(value);
  const Prim* prim = stmt && !hasSite(module_, *stmt) ? stmt->as<Prim>() : nullptr;
  const auto* binary = prim ? spelling::binaryOperator(prim->op) : nullptr;
  const Stmt* left = binary && binary->canAssign() ? outline_.folded(prim->args[0]) : nullptr;
  const bool updates = left && isOldValue(*left);
  out_.append(" ").append(updates ? binary->symbol : "").append("= ");
  writeExpected(updates ? prim->args[1] : value);
}

bool FunctionPrinter::isSamePlace(const Atom& a, const Atom& b) const {
  const Stmt *first = outline_.folded(a), *second = outline_.folded(b);
  if (!first || !second) return a == b;
  const auto *one = first->as<GetField>(), *other = second->as<GetField>();
  return one && other && one->field == other->field && isSamePlace(one->object, other->object);
}

void FunctionPrinter::writeField(const Atom& object, uint32_t field) {
  write(object, Precedence::Postfix);
  out_ += "." + names_.spellField(module_.typeOf(object), field);
}

bool FunctionPrinter::writeMethod(FuncId function, const Atom& receiver) {
  const std::string method = names_.spellMethod(function);
  if (method.empty()) return false;
  write(receiver, Precedence::Postfix);
  out_ += "." + method;
  return true;
}

void FunctionPrinter::writeElement(const Atom& sequence, const Atom& index) {
  write(sequence, Precedence::Postfix);
  writeList("[", index, "]", false);
}

void FunctionPrinter::writeOp(const Stmt&, const Assign& assign, Position) {
  out_ += spell(assign.var);
  writeStore(assign.value, [&](const Stmt& old) { return old.as<Read>() && old.as<Read>()->var == assign.var; });
}

void FunctionPrinter::writeOp(const Stmt&, const SetGlobal& set, Position) {
  out_ += spellName(names_.global(set.global));
  writeStore(set.value,
             [&](const Stmt& old) { return old.as<GetGlobal>() && old.as<GetGlobal>()->global == set.global; });
}

void FunctionPrinter::writeOp(const Stmt&, const SetField& set, Position) {
  writeField(set.object, set.field);
  writeStore(set.value, [&](const Stmt& old) {
    const auto* get = old.as<GetField>();
    return get && isSamePlace(get->object, set.object) && get->field == set.field;
  });
}

void FunctionPrinter::writeOp(const Stmt&, const SetElement& set, Position) {
  writeElement(set.sequence, set.index);
  writeStore(set.value, [&](const Stmt& old) {
    const auto* get = old.as<GetElement>();
    return get && isSamePlace(get->sequence, set.sequence) && isSamePlace(get->index, set.index);
  });
}

void FunctionPrinter::writeOp(const Stmt& stmt, const Prim& prim, Position) {
  std::string_view name = spelling::nameOf(prim.op);
  if (const auto* binary = spelling::binaryOperator(prim.op)) {
    // Few people know how the bit operators rank, so those always get parentheses, and so do their operands.
    const auto writeOperand = [&](const Atom& operand, Precedence loosest) {
      const Stmt* inner = outline_.folded(operand);
      const bool hasBits = isBitwise(binary->precedence) || (inner && isBitwise(precedenceOf(*inner)));
      write(operand, hasBits ? Precedence::Prefix : loosest);
    };
    writeOperand(prim.args[0], binary->precedence);
    out_.append(" ").append(name).append(" ");
    return writeOperand(prim.args[1], spelling::tighter(binary->precedence));
  }
  if (isPrefix(prim.op)) {
    out_ += name;
    // A sign straight before a number would be part of it.
    const Stmt* operand = outline_.folded(prim.args[0]);
    if (prim.args[0].constant() || (operand && operand->as<Copy>())) return writeList("(", prim.args, ")", false);
    return write(prim.args[0], Precedence::Prefix);
  }
  const Stmt* converted =
      prim.op == PrimOp::Convert && typeOf(stmt) == intType ? outline_.folded(prim.args[0]) : nullptr;
  if (const auto* get = converted ? converted->as<GetElement>() : nullptr;
      get && module_.typeOf(get->sequence) == strType) {
    out_ += spellBuiltin("char_at");
    return writeList("(", {get->sequence, get->index}, ")", false);
  }
  if (prim.op == PrimOp::Convert) name = spelling::primitives[typeOf(stmt).index];
  if (prim.op == PrimOp::Length && module_.typeOf(prim.args[0]) == strType) name = "str_len";
  if (prim.op == PrimOp::ParseFloat && typeOf(stmt) == float32Type) name = "@parse_float32";
  out_ += spellBuiltin(name);
  if (prim.op == PrimOp::Reinterpret || prim.op == PrimOp::ReadWeak) out_ += "<" + names_.spell(typeOf(stmt)) + ">";
  writeList("(", prim.args, ")", false);
}

void FunctionPrinter::writeOp(const Stmt& stmt, const New& made, Position) {
  if (module_.types.as<TupleType>(typeOf(stmt)))
    return writeList("(", made.fields, made.fields.size() == 1 ? ",)" : ")", false);
  out_ += names_.spellConstructor(typeOf(stmt), 0);
  writeList("(", made.fields, ")", true);
}

void FunctionPrinter::writeOp(const Stmt& stmt, const Construct& made, Position) {
  out_ += names_.spellConstructor(typeOf(stmt), made.caseIndex);
  if (!made.payload.empty()) writeList("(", made.payload, ")", true);
}

void FunctionPrinter::writeOp(const Stmt& stmt, const NewArray& made, Position) {
  out_ += spellBuiltin(typeOf(stmt) == textType ? "@new_text" : "array");
  writeList("(", {made.length, made.fill}, ")", false);
}

void FunctionPrinter::writeOp(const Stmt&, const Lambda& lambda, Position) {
  const Scope scope(*this);
  const llvm::SaveAndRestore protection(isProtected_, false);
  if (lambda.isStatic) out_ += "static ";
  writeParameters(lambda.body);
  out_ += " => ";
  writeBody(lambda.body, Position::Tail);
}

void FunctionPrinter::writeOp(const Stmt&, const FunctionRef& group, Position) {
  if (group.receiver && writeMethod(group.function, *group.receiver)) return;
  out_ += (group.receiver ? "@method " : "") + spellName(names_.function(group.function));
  if (!group.receiver) return;
  out_ += ' ';
  write(*group.receiver, Precedence::Prefix);
}

void FunctionPrinter::writeOp(const Stmt&, const Bind& bind, Position) {
  out_ += "@bind " + spellName(names_.function(bind.code)) + " ";
  write(bind.closure, Precedence::Prefix);
}

void FunctionPrinter::writeOp(const Stmt&, const Call& call, Position) {
  const bool isMethod = !call.args.empty() && writeMethod(call.callee, call.args.front());
  if (!isMethod) out_ += spellName(names_.function(call.callee));
  writeList("(", llvm::ArrayRef(call.args).drop_front(isMethod ? 1 : 0), ")", true);
}

void FunctionPrinter::writeOp(const Stmt&, const Apply& call, Position) {
  write(call.callee, Precedence::Postfix);
  writeList("(", call.args, ")", true);
}

void FunctionPrinter::writeOp(const Stmt&, const Invoke& call, Position) {
  out_ += "@invoke " + names_.spell(call.selector) + "(";
  write(call.args.front());
  writeList(call.args.size() > 1 ? ", " : "", llvm::ArrayRef(call.args).drop_front(), ")", true);
}

void FunctionPrinter::writeOp(const Stmt& stmt, const Cast& cast, Position) {
  out_ += "@cast<" + names_.spell(typeOf(stmt)) + ">";
  writeList("(", cast.object, ")", false);
}

void FunctionPrinter::writeOp(const Stmt&, const IsInstance& test, Position) {
  writeList("@is(", test.object, "", false);
  for (const ClassId id : test.classes) out_ += ", " + names_.spell(id);
  out_ += ')';
}

} // namespace funarg::ir::printer

// Writes a function's blocks, their statements and their exits.
#include "ir/predicates.h"
#include "ir/printer/function_printer.h"
#include "ir/traverse.h"
#include "ir/visit.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::ir::printer {
namespace {

bool isControl(const Stmt& stmt) {
  return stmt.as<If>() || stmt.as<IfBound>() || stmt.as<Match>() || stmt.as<Try>() || labelOf(stmt.op);
}

} // namespace

FunctionPrinter::FunctionPrinter(const Module& module, FuncId id, ModuleNames& names, Detail detail, std::string& out)
    : module_(module), id_(id), names_(names), detail_(detail), out_(out), outline_(module, module.functions[id].body) {
}

void FunctionPrinter::print() {
  avoidMentionedNames();
  const Function& function = module_.functions[id_];
  const std::string& name = names_.function(id_);
  const std::string method = names_.spellMethod(id_);
  if (id_ == module_.entry && name != "main") out_ += "@entry ";
  out_ += function.isNeverInlined ? "@noinline fn " : "fn ";
  out_ += method.empty() ? spellName(name) : names_.spell(module_.typeOf(function.body.params.front())) + "." + method;
  writeSignature(function.body, function.result);
  writeBlock(function.body, Position::Tail);
  out_ += '\n';
}

void FunctionPrinter::newLine() {
  // Without a deepest indent, the text would grow with the square of the nesting.
  constexpr unsigned deepestIndent = 40;
  out_ += '\n';
  out_.append(2 * std::min(indent_, deepestIndent), ' ');
}

void FunctionPrinter::writeParameters(const Block& body) {
  out_ += '(';
  for (const VarId& param : body.params) {
    if (&param != body.params.data()) out_ += ", ";
    const bool isSelf = &param == module_.functions[id_].body.params.data() && !names_.spellMethod(id_).empty();
    if (module_.variables[param].isReceiver && !isSelf) out_ += "@receiver ";
    out_ += declare(param) + ": " + names_.spell(module_.typeOf(param));
  }
  out_ += ')';
}

void FunctionPrinter::writeSignature(const Block& body, TypeId result) {
  writeParameters(body);
  if (result != unitType) out_ += " -> " + names_.spell(result);
  out_ += ' ';
}

void FunctionPrinter::writeBlock(const Block& block, Position position, bool isOnLine, size_t skipped) {
  const Scope scope(*this);
  const Stmt* unitTail = unitTailOf(block, position);
  const std::vector<const Stmt*> shown = outline_.shown(block);
  const llvm::ArrayRef<const Stmt*> stmts = llvm::ArrayRef(shown).drop_front(skipped).drop_back(unitTail ? 1 : 0);
  const bool showsExit = unitTail || !isSilent(block.exit);
  if (stmts.empty() && !showsExit) {
    out_ += "{}";
    return;
  }

  const auto separate = [&] { isOnLine ? out_.push_back(' ') : newLine(); };
  out_ += '{';
  ++indent_;
  if (outline_.needsDeclaration(block)) {
    newLine();
    out_ += "let " + visible_.choose("_declared", &mentioned_) + " = ();";
  }
  writeStatements(stmts, block, positionOfOperand(block.exit, position));
  if (showsExit) {
    separate();
    writeExit(block.exit, position, unitTail);
    if (!std::holds_alternative<Yield>(block.exit)) out_ += ';';
  }
  --indent_;
  separate();
  out_ += '}';
}

bool FunctionPrinter::needsBraces(const Block& block, Position position) const {
  const Stmt* only = onlyStatementOf(block);
  // A reader would take a nested block for this one.
  if (only && only->as<Nested>()) return true;
  return !outline_.isExpression(block) && !(only && only == unitTailOf(block, position));
}

void FunctionPrinter::writeBody(const Block& block, Position position) {

  if (!needsBraces(block, position)) return writeExit(block.exit, position, unitTailOf(block, position));
  writeBlock(block, position);
}

void FunctionPrinter::writeStatements(llvm::ArrayRef<const Stmt*> stmts, const Block& block, Position exitPosition) {
  // A copy that is folded into the exit leaves no trace in the text.
  const Atom* operand = operandOf(block.exit);
  while (operand && outline_.folded(*operand) && outline_.folded(*operand)->as<Copy>())
    operand = &outline_.folded(*operand)->as<Copy>()->value;
  for (size_t index = 0; index < stmts.size(); ++index) {
    const Stmt& stmt = *stmts[index];
    if (const size_t covered = writeUnpacking(stmts.drop_front(index))) {
      index += covered - 1;
      continue;
    }
    if (!isLocalFunction(stmt)) {
      // A reader finds the tail call in `let r = f(); r` too.
      const bool givesValue = &stmt == stmts.back() && operand && operand->var() == stmt.result;
      writeStatement(stmt, givesValue ? exitPosition : Position::Inner);
      continue;
    }
    if (index == 0 || !isLocalFunction(*stmts[index - 1]))
      for (size_t next = index; next < stmts.size() && isLocalFunction(*stmts[next]); ++next) {
        choose(stmts[next]->result);
        enter(stmts[next]->result);
      }
    writeLocalFunction(stmt);
  }
}

void FunctionPrinter::writeStatement(const Stmt& stmt, Position position) {
  const Variable& variable = module_.variables[stmt.result];
  const bool needsName =
      !variable.name.empty() || (outline_.useCount(stmt.result) > 0 && !outline_.isUnitTemporary(stmt.result));
  newLine();
  if (!needsName) {
    const bool endsInBrace = isControl(stmt) && variable.type == unitType && marksOf(stmt, Position::Inner).empty();
    write(stmt, Precedence::Any, Position::Inner);
    if (!endsInBrace) out_ += ';';
    return;
  }
  out_ += (variable.isMutable ? "var " : "let ") + choose(stmt.result);
  if (outline_.needsAnnotation(stmt)) out_ += ": " + names_.spell(variable.type);
  out_ += " = ";
  write(stmt, Precedence::Any, position);
  out_ += ';';
  enter(stmt.result);
}

size_t FunctionPrinter::writeUnpacking(llvm::ArrayRef<const Stmt*> stmts) {
  const Stmt& whole = *stmts.front();
  const Variable& variable = module_.variables[whole.result];
  const auto* tuple = module_.types.as<TupleType>(variable.type);
  if (!tuple || tuple->elements.size() < 2 || !variable.name.empty() || outline_.needsAnnotation(whole)) return 0;
  std::vector<VarId> parts(tuple->elements.size());
  size_t count = 0;
  for (const Stmt* stmt : stmts.drop_front()) {
    const auto* get = stmt->as<GetField>();
    if (!get || get->object.var() != whole.result || parts[get->field]) break;
    parts[get->field] = stmt->result;
    ++count;
  }
  if (count == 0 || count != outline_.useCount(whole.result)) return 0;

  newLine();
  out_ += "let (";
  for (const VarId& part : parts) out_ += (&part == parts.data() ? "" : ", ") + (part ? declare(part) : "_");
  out_ += ") = ";
  write(whole, Precedence::Any, Position::Inner);
  out_ += ';';
  return count + 1;
}

void FunctionPrinter::writeLocalFunction(const Stmt& stmt) {
  const Lambda& lambda = *stmt.as<Lambda>();
  const llvm::SaveAndRestore protection(isProtected_, false);
  const Scope scope(*this);
  newLine();
  out_ += marksOf(stmt, Position::Inner) + (lambda.isStatic ? "static fn " : "fn ") + spell(stmt.result);
  writeSignature(lambda.body, module_.types.signature(typeOf(stmt)).result);
  writeBlock(lambda.body, Position::Tail);
}

void FunctionPrinter::writeExit(const Exit& exit, Position position, const Stmt* unitTail) {
  const auto writeValue = [&](const char* before, const Atom& value) {
    out_ += before;
    if (unitTail) return write(*unitTail, Precedence::Any, Position::Tail);
    write(value, Precedence::Any, positionOfOperand(exit, position));
  };
  const auto writeAnyValue = [&](const Atom& value) {
    if (unitTail || !isPlainUnit(value)) writeValue(" ", value);
  };
  const auto writeJump = [&](const char* keyword, LabelId label) {
    out_ += keyword;
    if (outline_.showsLabel(label)) out_ += " " + spell(label);
  };
  dispatch(
      exit, [&](const Yield& yield) { writeValue("", yield.value); },
      [&](const Return& leave) {
        out_ += "return";
        writeAnyValue(leave.value);
      },
      [&](const Break& leave) {
        writeJump("break", leave.label);
        writeAnyValue(leave.value);
      },
      [&](const Continue& next) { writeJump("continue", next.label); },
      [&](const Fail& failure) {
        out_ += spellBuiltin("fail");
        writeList("(", failure.message, ")", false);
      },
      [&](const Throw& thrown) { writeList("@throw(", thrown.exception, ")", true); },
      [&](Unreachable) { out_ += "@unreachable()"; });
}

FunctionPrinter::Position FunctionPrinter::positionOfOperand(const Exit& exit, Position position) const {
  if (isProtected_) return Position::Inner;
  if (std::holds_alternative<Yield>(exit)) return position;
  const auto* leave = std::get_if<Break>(&exit);
  return Position(std::holds_alternative<Return>(exit) || (leave && tailLabels_.contains(leave->label.index)));
}

const Stmt* FunctionPrinter::unitTailOf(const Block& block, Position position) const {
  if (block.stmts.empty() || positionOfOperand(block.exit, position) != Position::Tail) return nullptr;
  const Stmt& last = block.stmts.back();
  const bool givesValue = operandOf(block.exit)->var() == last.result && outline_.isUnitTemporary(last.result);
  return givesValue && (isTailCall(last.op) || isControl(last)) ? &last : nullptr;
}

bool FunctionPrinter::isPlainUnit(const Atom& atom) const {
  return atom == Atom() || (atom.var() && outline_.isUnitTemporary(atom.var()));
}

bool FunctionPrinter::isSilent(const Exit& exit) const {
  return std::holds_alternative<Yield>(exit) && isPlainUnit(*operandOf(exit));
}

} // namespace funarg::ir::printer

// Writes one function, following its outline.
#pragma once

#include "ir/printer.h"
#include "ir/printer/names.h"
#include "ir/printer/outline.h"
#include "ir/printer/spelling.h"
#include "ir/visit.h"

#include <llvm/ADT/ArrayRef.h>

namespace funarg::ir::printer {

class FunctionPrinter {
public:
  FunctionPrinter(const Module& module, FuncId id, ModuleNames& names, Detail detail, std::string& out);
  void print();

private:
  using Precedence = spelling::Precedence;

  /// Whether a reader will take a call that is written here for a tail call.
  enum class Position : bool { Inner, Tail };

  /// Ends, with its own life, the scope of the variables that were named meanwhile.
  class Scope {
  public:
    explicit Scope(FunctionPrinter& printer) : printer_(printer), outer_(printer.inScope_.size()) {}
    ~Scope();

  private:
    FunctionPrinter& printer_;
    size_t outer_;
  };

  /// A loop that can be written as `while condition { ... }`.
  struct WhileForm {
    Atom condition;
    const Block* body;
    size_t skipped; ///< How many of the body's shown statements the condition stands for.
  };

  // variables.cpp
  void avoidMentionedNames();
  /// Chooses the variable's name and returns its spelling. It hides others once it `enters` scope.
  std::string choose(VarId var);
  void enter(VarId var);
  /// Both, for a parameter. Gives `_` for an unused temporary.
  std::string declare(VarId var);
  std::string spell(VarId var) const;
  std::string spellAtom(const Atom& atom);
  std::string spell(LabelId label);
  std::string spellBuiltin(std::string_view name) const;

  // statements.cpp
  void newLine();
  void writeSignature(const Block& body, TypeId result);
  void writeParameters(const Block& body);
  void writeBlock(const Block& block, Position position, bool isOnLine = false, size_t skipped = 0);
  /// The body of a lambda or an arm, which needs no braces if it is one expression.
  void writeBody(const Block& block, Position position);
  bool needsBraces(const Block& block, Position position) const;
  void writeStatements(llvm::ArrayRef<const Stmt*> stmts, const Block& block, Position exitPosition);
  void writeStatement(const Stmt& stmt, Position position);
  /// Writes `let (a, b) = ...` if `stmts` start with a tuple and the names of its parts. Returns how many that covers.
  size_t writeUnpacking(llvm::ArrayRef<const Stmt*> stmts);
  void writeLocalFunction(const Stmt& stmt);
  void writeExit(const Exit& exit, Position position, const Stmt* unitTail = nullptr);
  Position positionOfOperand(const Exit& exit, Position position) const;
  /// The last statement, if it gives the block's value of type unit and must stay in tail position.
  const Stmt* unitTailOf(const Block& block, Position position) const;
  bool isPlainUnit(const Atom& atom) const;
  /// Whether a block that ends so is written with nothing at its end.
  bool isSilent(const Exit& exit) const;

  // control.cpp
  void writeOp(const Stmt& stmt, const If& choice, Position position);
  void writeOp(const Stmt& stmt, const IfBound& choice, Position position);
  void writeOp(const Stmt& stmt, const Match& match, Position position);
  void writeOp(const Stmt& stmt, const Nested& nested, Position position);
  void writeOp(const Stmt& stmt, const Loop& loop, Position position);
  void writeOp(const Stmt& stmt, const For& loop, Position position);
  void writeOp(const Stmt& stmt, const Try& attempt, Position position);
  void writeOp(const Stmt& stmt, const Suspend& suspend, Position position);
  /// Writes ` @filter(e) { ... }` or ` @catch(e) { ... }`.
  void writeClause(const char* keyword, const Block& block, Position position);
  void writeElse(const Stmt& stmt, const Block& otherwise, Position position);
  void writeLabel(LabelId label, Position position);
  void noteLoopScope(const Stmt& stmt);
  std::optional<WhileForm> whileFormOf(const Stmt& stmt) const;
  /// The one statement that `block` is written as, if there is one.
  const Stmt* onlyStatementOf(const Block& block) const;

  // expressions.cpp
  void write(const Atom& atom, Precedence loosest = Precedence::Any, Position position = Position::Inner);
  void write(const Stmt& stmt, Precedence loosest, Position position);
  /// Where the reader knows what type to expect.
  void writeExpected(const Atom& atom);
  void writeList(const char* opener, llvm::ArrayRef<Atom> atoms, const char* closer, bool typesAreExpected);
  std::string marksOf(const Stmt& stmt, Position position);
  Precedence precedenceOf(const Stmt& stmt) const;
  /// Writes ` = value`, or ` += more` if `value` adds to what `isOldValue` recognises.
  void writeStore(const Atom& value, llvm::function_ref<bool(const Stmt&)> isOldValue);
  /// Whether both are written as one variable, or as one path of fields from it.
  bool isSamePlace(const Atom& a, const Atom& b) const;
  void writeField(const Atom& object, uint32_t field);
  /// Writes `receiver.name`, or nothing and returns false if `function` is not written as a method.
  bool writeMethod(FuncId function, const Atom& receiver);
  void writeElement(const Atom& sequence, const Atom& index);
  void writeOp(const Stmt&, const Copy& copy, Position position) { write(copy.value, Precedence::Any, position); }
  void writeOp(const Stmt&, const Read& read, Position) { out_ += spell(read.var); }
  void writeOp(const Stmt&, const GetGlobal& get, Position) { out_ += spellName(names_.global(get.global)); }
  void writeOp(const Stmt&, const GetField& get, Position) { writeField(get.object, get.field); }
  void writeOp(const Stmt&, const GetElement& get, Position) { writeElement(get.sequence, get.index); }
  void writeOp(const Stmt&, const ArrayOf& array, Position) { writeList("[", array.elements, "]", false); }
  void writeOp(const Stmt& stmt, const Assign& assign, Position);
  void writeOp(const Stmt& stmt, const SetGlobal& set, Position);
  void writeOp(const Stmt& stmt, const SetField& set, Position);
  void writeOp(const Stmt& stmt, const SetElement& set, Position);
  void writeOp(const Stmt& stmt, const Prim& prim, Position);
  void writeOp(const Stmt& stmt, const New& made, Position);
  void writeOp(const Stmt& stmt, const Construct& made, Position);
  void writeOp(const Stmt& stmt, const NewArray& made, Position);
  void writeOp(const Stmt& stmt, const Lambda& lambda, Position);
  void writeOp(const Stmt& stmt, const FunctionRef& group, Position);
  void writeOp(const Stmt& stmt, const Bind& bind, Position);
  void writeOp(const Stmt& stmt, const Call& call, Position);
  void writeOp(const Stmt& stmt, const Apply& call, Position);

  void writeOp(const Stmt& stmt, const Invoke& call, Position);
  void writeOp(const Stmt& stmt, const Cast& cast, Position);
  void writeOp(const Stmt& stmt, const IsInstance& test, Position);
  void writeOp(const Stmt&, const Search& search, Position) { writeList("@search(", search.exception, ")", true); }
  void writeOp(const Stmt& stmt, const Resume& resume, Position);
  void writeOp(const Stmt& stmt, const CopyStart& copy, Position);

  // addresses.cpp
  /// Writes what `address` leads to: the place that it was taken of if it is folded, and otherwise `(*address)`.
  void writeTarget(const Atom& address);
  /// Writes what follows the `&` of a statement that takes an address. Returns false if `stmt` is none.
  bool writePlace(const Stmt& stmt);
  template <OneOf<VariableAddress, GlobalAddress, FieldAddress, ElementAddress> Node>
  void writeOp(const Stmt& stmt, const Node&, Position) {
    out_ += '&';
    writePlace(stmt);
  }
  void writeOp(const Stmt& stmt, const Load& load, Position);
  void writeOp(const Stmt& stmt, const Store& store, Position);

  TypeId typeOf(const Stmt& stmt) const { return module_.typeOf(stmt.result); }

  const Module& module_;
  FuncId id_;
  ModuleNames& names_;
  Detail detail_;
  std::string& out_;
  Outline outline_;
  unsigned indent_ = 0;
  bool isProtected_ = false; ///< Within a `Try`'s body or filter, where a reader finds no tail call.

  NameSet mentioned_; ///< The top-level names that this function needs, and that no variable may hide.
  NameSet visible_;
  std::vector<VarId> inScope_;
  std::unordered_map<VarId, std::string> variableNames_;
  unsigned temporaryCount_ = 0;
  std::unordered_map<LabelId, size_t> labelNumbers_;
  llvm::DenseSet<uint32_t> tailLabels_;
  llvm::DenseMap<const Stmt*, SourceLoc> loopScopePositions_; ///< The loops and scopes that `noteLoopScope` has paired.
};

} // namespace funarg::ir::printer

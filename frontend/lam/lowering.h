// Lowers a checked program to the IR. Blocks are the source's scopes, and only the source's variables have names.
#pragma once

#include "frontend/lam/builtins.h"
#include "frontend/lam/instances.h"

#include <unordered_map>
#include <unordered_set>

namespace funarg::frontend::lam {

/// Lowers what the entry function can reach.
class ProgramLowering {
public:
  explicit ProgramLowering(const Program& program) : instances(module), program_(program) {}

  void run();
  /// The origin of the block that the syntax at `where` opens at that depth. One expression can open several.
  Origin scopeAt(Origin where, unsigned depth);
  /// Moves statements to the positions that `@at` gave them. Until then, errors point into the file that was read.
  void applySites();

  /// The flag that says whether `global` is set, if the code being lowered can run before it is. Otherwise none.
  ir::GlobalId flagIfMaybeUnset(const GlobalDecl& global, bool isInFunction);
  static ir::GlobalId idOf(const GlobalDecl& global) { return {global.index}; }

  ir::Module module;
  Instances instances;
  std::map<ir::VarId, Origin> sites;        ///< By the result of the statement that has the mark.
  std::unordered_set<ir::VarId> plainCalls; ///< Likewise, for `@notail`.

private:
  void lowerEntry(const FunctionDecl& main);
  void lowerClasses();
  void lowerPendingFunctions();
  void markTailCalls();
  ir::OriginId newOrigin() { return {program_.originCount + addedOrigins_++}; }

  const Program& program_;
  /// The index of the global being set, and of the first from there on whose value calls a function.
  size_t settingGlobal_ = 0, nextRunningCode_ = 0;
  std::unordered_map<const GlobalDecl*, ir::GlobalId> flags_;
  uint32_t addedOrigins_ = 0;
  std::map<std::pair<ir::OriginId, unsigned>, ir::OriginId> scopeOrigins_;
};

/// Lowers the code of one copy of a function.
class BodyLowering {
public:
  BodyLowering(ProgramLowering& program, TypeMap typeMap)
      : program_(program), module_(program.module), typeMap_(std::move(typeMap)) {}

  /// The block that `fill` emits into, and that yields what `fill` returns unless it has left by then.
  ir::Block makeBlock(Origin where, llvm::function_ref<ir::Atom()> fill);
  ir::Block lowerCode(const Lambda& code, Type* signature);
  ir::Atom lower(const Expr& expr);
  ir::VarId emit(ir::TypeId type, ir::Op op, Origin where);

private:
  struct OpenBlock {
    ir::Block block;
    std::optional<size_t> liveCount; ///< Once it has left, the number of statements that came before.
  };

  /// A pattern, and the value that it is to meet.
  using Meeting = std::pair<const Pattern*, ir::Atom>;

  // lower_expressions.cpp
  ir::TypeId typeOf(Type* type, Origin where) { return program_.instances.typeOf(type, typeMap_, where); }
  ir::TypeId typeOf(const Expr& expr) { return typeOf(expr.type, expr.where); }
  ir::FuncId functionOf(const FunctionUse& use, Origin where) {
    return program_.instances.functionOf(use, typeMap_, where);
  }
  ir::Atom emit(const Expr& expr, ir::Op op) { return emit(typeOf(expr), std::move(op), expr.where); }
  std::vector<ir::Atom> lowerAll(const std::vector<Expr*>& exprs);
  ir::Atom visit(const Expr&, ir::Constant constant) { return constant; }
  ir::Atom visit(const Expr&, const StringLiteral& literal) { return module_.literal(literal.bytes, literal.type); }
  ir::Atom visit(const Expr& expr, const Zero&) { return ir::Atom::zero(typeOf(expr)); }
  ir::Atom visit(const Expr& expr, const Name& name);
  ir::Atom visit(const Expr& expr, const Member& member);
  ir::Atom visit(const Expr& expr, const Index& index);
  ir::Atom visit(const Expr& expr, const Call& call);
  ir::Atom visit(const Expr& expr, const Tuple& tuple);
  ir::Atom visit(const Expr& expr, const Array& array);
  ir::Atom visit(const Expr& expr, const Unary& unary);
  ir::Atom visit(const Expr& expr, const Binary& binary);
  ir::Atom visit(const Expr& expr, const Assignment& assignment);
  ir::Atom visit(const Expr& expr, const Lambda& lambda);
  ir::Atom visit(const Expr& expr, const Binding& binding);
  ir::Atom visit(const Expr& expr, const AddressOf& address);
  ir::Atom visit(const Expr& expr, const Dereference& dereference);
  ir::Atom visit(const Expr& expr, const ClassTest& test);
  ir::Atom visit(const Expr& expr, const Invoke& invoke);
  ir::Atom addressOf(const Expr& place);
  /// The id of `global`, after any test that it has been set.
  ir::GlobalId useGlobal(const Expr& expr, const GlobalDecl& global);
  ir::Atom construct(const Expr& expr, const Constructor& constructor, std::vector<ir::Atom> args);
  ir::Atom callBuiltin(const Expr& expr, const Builtin& builtin, std::vector<ir::Atom> args);
  /// The statement that gave `value`, if it is the last and came after the first `count`. Otherwise null.
  ir::Stmt* statementOf(ir::Atom value, size_t count);
  void applyMarks(const Expr& expr, ir::Stmt* stmt, ir::Atom identity);

  // lower_statements.cpp
  ir::Atom visit(const Expr& expr, const Logical& logical);
  ir::Atom visit(const Expr& expr, const Block& block);
  ir::Atom visit(const Expr& expr, const If& choice);
  ir::Atom visit(const Expr& expr, const While& loop);
  ir::Atom visit(const Expr& expr, const For& loop);
  ir::Atom visit(const Expr& expr, const LabelledBlock& block);
  ir::Atom visit(const Expr& expr, const Try& attempt);
  ir::Atom visit(const Expr& expr, const Suspend& suspend);
  ir::Block lowerClause(const Clause& clause);
  ir::Atom visit(const Expr& expr, const Return& exit);
  ir::Atom visit(const Expr& expr, const Jump& jump);
  /// Lowers `body` into the open block, which serves as its scope if it is a block.
  ir::Atom lowerInPlace(const Expr& body);
  ir::Atom lowerContents(const Expr& expr, const Block& block);
  ir::Block lowerAsBlock(const Expr& body);
  void lowerStatement(const Let& let);
  void lowerStatement(const LocalFunctions& functions);
  void lowerStatement(const ExprStatement& statement) { lower(*statement.expr); }
  /// Ends the open block. What is emitted after that is dropped.
  void leave(ir::Exit exit);
  ir::LabelId labelOf(const Expr& target);

  // lower_patterns.cpp
  ir::Atom visit(const Expr& expr, const Match& match);
  /// Makes `var` the variable `local` of the open block.
  void name(ir::VarId var, const Local& local);
  /// Adds a parameter to the open block, and binds `pattern`, which cannot fail, to it.
  ir::VarId addParameter(const Pattern& pattern, ir::TypeId type);
  /// Binds a pattern that cannot fail. If `isFresh`, `value` is a temporary of the open block that nothing else uses.
  void bind(const Pattern& pattern, ir::Atom value, bool isFresh);
  ir::Atom getField(ir::Atom aggregate, uint32_t index, Origin where);
  ir::Atom unpackOnlyCase(ir::Atom value, Origin where);
  ir::Block lowerLastArm(ir::Atom subject, const Arm& arm);
  ir::Atom switchOnCase(const Expr& expr, ir::Atom subject, llvm::ArrayRef<Arm> arms);
  ir::Atom compareInTurn(const Expr& expr, ir::Atom subject, llvm::ArrayRef<Arm> arms);
  ir::Atom tryInTurn(const Expr& expr, ir::Atom subject, llvm::ArrayRef<Arm> arms);
  /// Leaves `match` with the arm's value, if its pattern and its guard hold.
  void tryArm(const Arm& arm, ir::Atom subject, ir::LabelId match);
  void bindIfMatching(const Pattern& pattern, ir::Atom subject, llvm::function_ref<void()> succeed);
  void whenAnyMatches(const Pattern& pattern, ir::Atom value, std::vector<Meeting>& matched,
                      llvm::function_ref<void()> succeed);
  void whenMatching(std::vector<Meeting>& untested, std::vector<Meeting>& matched, llvm::function_ref<void()> succeed);
  ir::Atom equals(ir::Atom subject, const Pattern& literal);

  ProgramLowering& program_;
  ir::Module& module_;
  TypeMap typeMap_;
  OpenBlock* open_ = nullptr;
  unsigned functionDepth_ = 0; ///< Zero in a global's value, outside its lambdas.
  unsigned blockDepth_ = 0;
  llvm::DenseMap<const Local*, ir::VarId> variables_;
  llvm::DenseMap<const Expr*, ir::LabelId> labels_;
};

} // namespace funarg::frontend::lam

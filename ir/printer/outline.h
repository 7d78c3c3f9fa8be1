// Decides the shape of a function's text before any is written: which temporaries fold into the expression that uses
// them, what fits on one line, and which labels must be shown.
//
//   $1 = x + 1; $2 = f($1); $3 = y; yield $2 * $3     prints as     f(x + 1) * y
//
// A temporary folds only if it is used once, and it and the other folded operands are, in order, the statements just
// before their user. Only quiet statements, which neither write, allocate, call nor fail, may change places.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace funarg::ir::printer {

class Outline {
public:
  Outline(const Module& module, const Block& body);

  /// The statement that is written in place of `atom`, or null.
  const Stmt* folded(const Atom& atom) const;
  unsigned useCount(VarId var) const { return uses_.lookup(var.index); }
  /// Whether `var` is a temporary of type unit. Those are written `()`, wherever they came from.
  bool isUnitTemporary(VarId var) const;
  bool fitsOnLine(const Stmt& stmt) const { return !facts_.at(&stmt).isMultiline; }
  /// Whether a reader could not infer the statement's type from its text.
  bool needsAnnotation(const Stmt& stmt) const;
  bool showsLabel(LabelId label) const { return shownLabels_.contains(label.index); }
  /// Whether a lambda is within `block`, so that a conversion will care how exactly its scopes nest.
  bool holdsLambda(const Block& block) const { return withLambda_.contains(&block); }
  /// Whether the source's scope declared something, a conversion will care, and no variable is left to show it.
  bool needsDeclaration(const Block& block) const;
  /// The statements that are not folded.
  std::vector<const Stmt*> shown(const Block& block) const;
  /// Whether `block` is written as its exit alone.
  bool isExpression(const Block& block) const { return expressions_.contains(&block); }
  /// For an `If` that is written with `&&` or `||`, the block that is its right side. Otherwise null.
  const Block* rightSide(const Stmt& stmt) const;
  /// Whether `stmt` is written with `if`.
  bool isChoice(const Stmt& stmt) const;

private:
  struct Facts {
    size_t size = 1; ///< Roughly, its words.
    unsigned depth = 1;
    bool isMultiline = false;
    bool isQuiet = false;

    void include(const Facts& part);
  };

  Facts plan(const Block& block, LabelId innermostLoop);
  Facts plan(const Stmt& stmt, LabelId innermostLoop, std::vector<const Stmt*>& pending);
  void spreadElseIf(const Stmt& stmt);
  void planJump(const Exit& exit, LabelId innermostLoop);
  /// Removes and returns the statement of `operand`, if it can be evaluated as the last of `pending`, within `user`.
  const Stmt* takeOperand(VarId operand, const Stmt& user, std::vector<const Stmt*>& pending) const;
  bool foldsInto(const Stmt& operand, const Stmt& user) const;
  bool isCandidate(const Stmt& stmt) const;

  const Module& module_;
  llvm::DenseMap<uint32_t, unsigned> uses_;
  llvm::DenseMap<uint32_t, const Stmt*> folded_;
  llvm::DenseMap<const Stmt*, Facts> facts_;
  llvm::DenseSet<uint32_t> shownLabels_, brokenLabels_;
  llvm::DenseSet<const Block*> withLambda_, expressions_;
};

} // namespace funarg::ir::printer

// Resolves names and infers types: Hindley-Milner at the top level, and one type for everything within an item.
#pragma once

#include "frontend/lam/builtins.h"
#include "frontend/lam/declarations.h"

namespace funarg::frontend::lam {

/// Decides the order in which items are checked, and makes functions generic.
///
/// Which method `x.m` names depends on the type of `x`, so the call graph cannot be known beforehand. An item is
/// instead checked when it is first needed, and Tarjan's algorithm finds the recursive groups along the way.
class ProgramChecker {
public:
  /// Fills in all that syntax.h marks as checked, with types that `types` owns.
  static void check(Program& program, Types& types);

  /// The type of one mention of `function`, which is recorded in `use`.
  Type* use(FunctionDecl& function, FunctionUse& use, SourceLoc where);
  Type* use(GlobalDecl& global);

  Types& types;
  Declarations declarations;
  const bool isLowered;
  unsigned inferenceDepth = 0;
  size_t captureCount = 0;

private:
  ProgramChecker(Program& program, Types& types)
      : types(types), declarations(program, types), isLowered(program.isLowered) {}

  void checkOnce(FunctionDecl& function);
  void checkOnce(GlobalDecl& global);
  void generalize(FunctionDecl& function);

  std::unordered_set<const void*> started_;
  /// The functions whose group is not complete, in the order that they were started, and the place of each.
  std::vector<FunctionDecl*> open_;
  std::unordered_map<const FunctionDecl*, size_t> placeInOpen_;
  size_t earliestReached_ = SIZE_MAX; ///< The first place in `open_` that the current function is known to reach.
};

/// Checks the code of one function or global, left to right, passing the expected type inwards.
class BodyChecker {
public:
  BodyChecker(ProgramChecker& program, llvm::ArrayRef<Type*> typeParameters)
      : program_(program), types_(program.types), declarations_(program.declarations), typeParameters_(typeParameters) {
  }

  void check(Expr& expr, Type* expected);
  void checkCode(Lambda& code, Type* signature);
  void checkMethods(ClassDecl& declaration);
  /// Whether what was checked calls a function, other than from inside a lambda.
  bool runsCode() const { return runsCode_; }

private:
  /// Something that `break` can leave.
  struct JumpTarget {
    const Expr* expr;
    std::string_view label;
    bool isLoop;
  };

  /// The function or lambda whose code is being checked.
  struct Frame {
    Type* result = nullptr; ///< Null in a global's value.
    size_t staticDepth = 0; ///< The depth of the innermost `static` lambda, outside which nothing may be captured.
    std::vector<JumpTarget> targets;
  };

  /// Ends, with its own life, the scope of the variables that were declared meanwhile.
  class Scope {
  public:
    explicit Scope(BodyChecker& checker) : checker_(checker), outer_(checker.declared_.size()) {}
    ~Scope();

  private:
    BodyChecker& checker_;
    size_t outer_;
  };

  // check_expressions.cpp
  Type* infer(Expr& expr);
  void conclude(Expr& expr, Type* found) { types_.unify(expr.type, found, expr.where); }
  void visit(Expr& expr, ir::Constant& constant) { conclude(expr, types_.primitive(constant.type)); }
  void visit(Expr& expr, StringLiteral& literal) { conclude(expr, types_.primitive(literal.type)); }
  void visit(Expr& expr, Zero& zero) { conclude(expr, declarations_.meaningOf(zero.type, typeParameters_)); }
  void visit(Expr& expr, Name& name);
  void visit(Expr& expr, Member& member);
  void visit(Expr& expr, Index& index);
  void visit(Expr& expr, Tuple& tuple);
  void visit(Expr& expr, Array& array);
  void visit(Expr& expr, Unary& unary);
  void visit(Expr& expr, Binary& binary);
  void visit(Expr& expr, Logical& logical);
  void visit(Expr& expr, Assignment& assignment);
  /// Finds what `name` means, and returns its type, or null for a constructor or a built-in.
  Type* resolveName(Name& name, SourceLoc where);
  Type* ownerOfMember(Type* object, Identifier name);
  Type* elementOf(Expr& sequence);
  void require(Type* type, Shapes allowed, std::string_view operation, SourceLoc where);
  void requireAssignable(const Expr& place) const;

  // check_calls.cpp
  void visit(Expr& expr, Call& call);
  void visit(Expr& expr, Lambda& lambda);
  void visit(Expr& expr, Binding& binding);
  void checkArguments(Expr& expr, llvm::ArrayRef<Expr*> args, llvm::ArrayRef<Type*> params, Type* result);
  void checkConstruction(Expr& expr, const Constructor& constructor, llvm::ArrayRef<Expr*> args);
  void checkBuiltinCall(Expr& expr, const Name& name, const Builtin& builtin, llvm::ArrayRef<Expr*> args);
  /// The type of the function that a lowered form names, which takes at least one argument.
  Type* checkCodeName(Code& code);
  Type* withoutFirstParameter(Type* function, SourceLoc where);

  // check_objects.cpp
  void visit(Expr& expr, AddressOf& address);
  void visit(Expr& expr, Dereference& dereference);
  void visit(Expr& expr, ClassTest& test);
  void visit(Expr& expr, Invoke& invoke);
  void requireAddressable(const Expr& place) const;

  // check_statements.cpp
  void visit(Expr& expr, Block& block);
  void visit(Expr& expr, If& choice);
  void visit(Expr& expr, Match& match);
  void visit(Expr& expr, While& loop);
  void visit(Expr& expr, For& loop);
  void visit(Expr& expr, LabelledBlock& block);
  void visit(Expr& expr, Try& attempt);
  void visit(Expr& expr, Suspend& suspend);
  void checkClause(Clause& clause, Type* expected);
  void visit(Expr& expr, Return& exit);
  void visit(Expr& expr, Jump& jump);
  void concludeUnit(const Expr& expr, const std::string& because);
  void checkStatement(Let& let);
  void checkStatement(LocalFunctions& functions);
  void checkStatement(ExprStatement& statement);
  void checkOptional(Expr* value, Type* expected, SourceLoc where);

  // check_patterns.cpp
  /// `firstNew` is the size that `declared_` had before the names that must all differ.
  void declare(Local& local, Type* type, size_t firstNew);
  Local* findLocal(std::string_view name) const;
  /// Counts the lambdas that come to capture `local` by a mention here, and fails if one may not.
  void noteMention(Local& local, SourceLoc where);
  void checkPattern(Pattern& pattern, Type* type, size_t firstNew);
  /// The same for a pattern that stands alone, and so must cover every case.
  void checkOnlyPattern(Pattern& pattern, Type* type, size_t firstNew);
  void checkAlternatives(Alternatives& alternatives, Type* type, size_t firstNew);
  void checkCasePattern(CasePattern& pattern, Type* type, size_t firstNew);

  ProgramChecker& program_;
  Types& types_;
  Declarations& declarations_;
  llvm::ArrayRef<Type*> typeParameters_;
  Frame frame_;
  /// The numbers of the lambdas around the code, which count up in the order that they begin.
  std::vector<size_t> openLambdas_;
  size_t lambdaCount_ = 0;
  std::vector<Local*> declared_;                                      ///< The variables in scope, outermost first.
  std::unordered_map<std::string_view, std::vector<size_t>> visible_; ///< For each name, its places in `declared_`.
  unsigned depth_ = 0;
  bool runsCode_ = false;
};

} // namespace funarg::frontend::lam

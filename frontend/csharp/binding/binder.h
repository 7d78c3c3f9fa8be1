// Gives syntax its meaning: resolves names and overloads, infers and checks types, and builds the typed tree.
// Each group of methods below is defined in the file that heads it.
#pragma once

#include "frontend/csharp/binding/candidates.h"
#include "frontend/csharp/binding/pattern_reads.h"
#include "frontend/csharp/binding/pending.h"
#include "frontend/csharp/binding/tree_builder.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <functional>

namespace funarg::frontend::csharp {

class Binder : public TreeBuilder {
public:
  using TreeBuilder::TreeBuilder;

  // functions.cpp
  /// Binds and checks all of the user's code.
  void bindProgram();
  void bindMembers(TypeSymbol& symbol);
  /// Binds a member's body, unless that is done. The library's bodies are bound only when they are lowered.
  void bindBody(Function& function);
  Expr* constantOf(Field& field);

  // lambdas.cpp, method_groups.cpp and conversions.cpp, for type inference.
  const Type* inferredResult(UnboundLambda& lambda, const std::vector<Parameter>& parameters, Mismatch& mismatch);
  const Type* inferredResult(const MethodGroup& group, const std::vector<Parameter>& parameters);
  /// Its type, or for a lambda or a method group the delegate type that `var` would get. May be null.
  const Type* naturalType(Expr* expr);

private:
  using Scoped = llvm::SaveAndRestore<Context>;
  using At = llvm::SaveAndRestore<SourceLoc>;
  /// What a name stands for.
  struct Meaning {
    Expr* value = nullptr;
    TypeOrNamespace container;
  };
  struct Target;

  Site site() const { return {context_.function->owner, context_.function}; }
  const Type* resolve(const ast::Type& syntax) { return program.resolveType(syntax, site()); }

  // functions.cpp
  void enterFunction(Function& function);
  void bindFunctionBody(Function& function);
  void bindConstructor(Function& function);
  void bindFieldInitializers(Function& function);
  void bindTopLevel(Function& function);
  Context constantContext(TypeSymbol* owner, Function* within);
  Expr* bindConstant(const ast::Expr& syntax, const Type* type);
  Expr* defaultArgument(Function& function, const Parameter& parameter, const Type* type);

  // variables.cpp
  Scope* openScope();
  void openNames(Scope* scope);
  void addName(const ast::Name& name, NameTable::Entry entry);
  Variable* addVariable(const ast::Name& name, const Type* type, VariableKind kind = VariableKind::Local);
  /// Declares a variable that an expression or a pattern introduces, unless it is the discard.
  Expr* declareDesignated(const ast::Name& name, const Type* type, VariableKind kind = VariableKind::Local);
  const NameTable::Entry* findLocal(const std::string& name) const;
  Expr* useVariable(Variable& variable);
  void useLocalFunction(const Function& function);
  const Function& enclosingMember() const { return context_.function->member(); }
  bool hasThis() const;
  Expr* useThis(const std::string& member);

  // names.cpp
  Meaning bindMeaning(const ast::Expr& syntax);
  Meaning bindName(const ast::Identifier& syntax);
  Meaning bindMemberAccess(const ast::MemberAccess& syntax);
  const Type* typeNamedLikeValue(const ast::MemberAccess& syntax);
  Expr* primaryParameter(const std::string& name);
  Expr* instanceMember(Expr* receiver, const ast::Name& name, const Types& typeArguments = {});
  Expr* memberOf(const MemberGroup& members, MethodGroup lookup);
  Expr* fieldAccess(Expr* receiver, Field& field, const Type* owner);
  bool isAccessible(const Member& member) const;
  const MemberGroup* findVisibleMembers(const Type* type, const std::string& name);
  void requireAccessible(const Member& member);
  [[noreturn]] void rejectMissingMember(const Type* type, const ast::Name& name, bool isStatic);

  // expressions.cpp
  /// The result may have no type yet, or be void.
  Expr* bindExpr(const ast::Expr& syntax);
  /// As `bindExpr`, for an expression that need not be readable.
  Expr* bindTarget(const ast::Expr& syntax);
  Expr* bindTyped(const ast::Expr& syntax) { return requireType(bindExpr(syntax)); }
  Expr* bindAs(const ast::Expr& syntax, const Type* type);
  Expr* requireReadable(Expr* expr);
  Expr* bind(const ast::NullLiteral&);
  Expr* bind(const ast::BoolLiteral& syntax) { return boolean(syntax.value); }
  Expr* bind(const ast::IntegerLiteral& syntax);
  Expr* bind(const ast::RealLiteral& syntax) { return literal(program.doubleType, syntax.value); }
  Expr* bind(const ast::CharLiteral& syntax) { return literal(program.charType, int64_t{syntax.value}); }
  Expr* bind(const ast::StringLiteral& syntax) { return string(syntax.utf8); }
  Expr* bind(const ast::Identifier& syntax) { return valueOf(bindName(syntax)); }
  Expr* bind(const ast::MemberAccess& syntax) { return valueOf(bindMemberAccess(syntax)); }
  Expr* bind(const ast::This&) { return useThis(""); }
  Expr* bind(const ast::ConditionalReceiver&) { return context_.conditionalReceiver; }
  Expr* bind(const ast::ConditionalAccess& syntax);
  Expr* bind(const ast::Conditional& syntax);
  Expr* bind(const ast::Tuple& syntax);
  Expr* bind(const ast::Declaration& syntax);
  Expr* bind(const ast::Default& syntax);
  Expr* bind(const ast::TypeOf& syntax);
  Expr* bind(const ast::Throw& syntax);
  Expr* bind(const ast::Range&);
  Expr* bind(const ast::Initializer&);
  Expr* valueOf(const Meaning& meaning);
  /// Gives one type to the values of `?:` or of a `switch`, or leaves it to the context. `build` joins them.
  Expr* joinBranches(const Exprs& branches, const std::function<Expr*(const Exprs&)>& build);

  // strings.cpp
  Expr* bind(const ast::Interpolation& syntax);
  /// Writes `value` to the library's scratch buffer. `alignment` may be null.
  void appendItem(Expr* value, Expr* alignment, const std::string& format, Exprs& effects);
  Expr* formatted(Expr* value, const std::string& format);
  /// Null unless the call is a `StringBuilder`'s `Append` or `AppendLine` of an interpolated string.
  Expr* appendInterpolation(const MethodGroup& group, const std::vector<ast::Argument>& arguments);
  Expr* bindHole(const ast::InterpolationPart& part);
  void appendHole(const ast::InterpolationPart& part, Expr* value, Exprs& effects);
  /// Null if the call has no literal format string.
  Expr* expandFormat(const Function& method, Expr* receiver, Exprs arguments);
  Expr* concatenate(Expr* left, Expr* right);

  // indexing.cpp
  Expr* bind(const ast::ElementAccess& syntax);
  Expr* elementOf(Expr* target, const std::vector<ast::Argument>& syntax);
  Expr* indexed(Expr* target, const Arguments& arguments);
  Expr* sliced(Expr* target, const ast::Range& range);
  Expr* lengthOf(Expr* target);
  Expr* asIndex(Expr* value);

  // conversions.cpp
  Expr* pending(TargetTyping typing);
  bool converts(Expr* expr, const Type* type);
  Expr* convert(Expr* expr, const Type* type);
  Expr* cast(Expr* expr, const Type* type);
  Expr* requireType(Expr* expr);
  /// The one type among those of `values` to which all of them convert, or null.
  const Type* commonType(const Exprs& values);
  std::optional<FunctionUse> findUserConversion(const Type* from, const Type* to, bool isExplicit);
  Expr* applyUserConversion(const FunctionUse& conversion, Expr* expr, const Type* type);
  [[noreturn]] void rejectConversion(const Expr* expr, const Type* type);
  Expr* bind(const ast::Cast& syntax);
  Expr* bind(const ast::As& syntax);

  // operators.cpp
  Expr* bind(const ast::Unary& syntax);
  Expr* bind(const ast::Binary& syntax);
  Expr* unary(ast::UnaryOp op, Expr* operand);
  Expr* binary(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* userOperator(const std::string& token, const Exprs& operands);
  Expr* arithmetic(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* enumOperation(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* lifted(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* equality(Expr* left, Expr* right);
  Expr* tupleEquality(Expr* left, Expr* right);
  Expr* sameObject(Expr* left, Expr* right);
  const Type* sharedDelegateType(Expr* left, Expr* right);
  Expr* coalesce(Expr* left, Expr* right);

  // assignments.cpp
  Expr* bind(const ast::Assignment& syntax);
  Expr* bind(const ast::Increment& syntax);
  bool isDiscard(const ast::Expr& syntax);
  void requireAssignable(Expr* target, bool isInitializing = false);
  /// Evaluates the parts of `target` into `effects`, so that the result can be both read and assigned.
  Expr* stabilize(Expr* target, Exprs& effects);
  Expr* store(Expr* target, Expr* value);
  Expr* compoundAssignment(ast::BinaryOp op, Expr* target, Expr* value);
  Expr* subscribe(Expr* event, bool isAdding, Expr* handler);
  Expr* deconstruct(const ast::Expr& syntax, llvm::function_ref<Expr*()> value, VariableKind kind);
  Target bindDeconstructionTarget(const ast::Expr& syntax, VariableKind kind, Exprs& effects);
  Expr* distribute(const Target& target, Expr* value, Exprs& effects, Exprs& stores);
  Exprs partsOf(Expr* value, size_t count, Exprs& effects);

  // overloads.cpp
  std::optional<Candidate> fit(FunctionUse use, const Arguments& arguments, bool isExpanded, Mismatch& mismatch);
  bool fitsArgument(const Argument& argument, const Parameter& parameter, const Type* target, Mismatch& mismatch);
  /// `admits`, if there is one, may rule out a candidate that fits the arguments.
  using Filter = llvm::function_ref<bool(const Candidate&)>;
  std::optional<Candidate> pickOverload(const MethodGroup& group, const Arguments& arguments, Mismatch& mismatch,
                                        Filter admits = {});
  std::optional<Candidate> pickExtension(const MethodGroup& group, const Arguments& arguments, bool ofLibrary,
                                         Mismatch& mismatch, Filter admits);
  std::optional<Candidate> pickAmong(const std::vector<Function*>& methods, const MethodGroup& group,
                                     const Arguments& arguments, Mismatch& mismatch, Filter admits);
  std::vector<Candidate> fitAll(const std::vector<FunctionUse>& uses, const Arguments& arguments, Mismatch& mismatch,
                                Filter admits);
  /// The candidates that no other is better than.
  std::vector<Candidate> unbeaten(const std::vector<Candidate>& fitting, const Arguments& arguments);
  bool isBetter(const Candidate& a, const Candidate& b, const Arguments& arguments);
  int compareTargets(Expr* value, const Type* a, const Type* b);

  // dotnet_overloads.cpp
  /// Those of .NET's own members that fit best. None for a call that the library makes.
  std::vector<Candidate> bestDotnetOverloads(const MethodGroup& group, const Arguments& arguments, Filter admits);
  /// Refuses the call unless `chosen` stands for one of the `real` overloads.
  void requireStandIn(const std::optional<Candidate>& chosen, const std::vector<Candidate>& real,
                      const MethodGroup& group, const Arguments& arguments);

  // calls.cpp
  Expr* bind(const ast::Invocation& syntax);
  Arguments bindArguments(const std::vector<ast::Argument>& syntax);
  Candidate requireOverload(const MethodGroup& group, const Arguments& arguments);
  Expr* callGroup(const MethodGroup& group, Arguments arguments);
  /// The member of `object` that a simple name means where none of the class's own methods fits, or null.
  const MethodGroup* inheritedGroup(const MethodGroup& group, const Arguments& arguments);
  void noteCall(const Function* callee);
  Expr* callMember(Expr* receiver, const std::string& name, Arguments arguments);
  Expr* receiverFor(const MethodGroup& group, const Function& function);
  /// The arguments in the order of the parameters. If that is not their order of evaluation, it goes into `effects`.
  Exprs arrangeArguments(const Candidate& candidate, const Arguments& arguments, Expr*& receiver, Exprs& effects);
  void requireReferable(Expr* place);

  // lambdas.cpp
  Expr* bind(const ast::Lambda& syntax);
  LambdaBody& bodyFor(UnboundLambda& lambda, const std::vector<Parameter>& parameters);
  std::optional<CompileError> checkParameters(const UnboundLambda& lambda, const Type* type);
  bool lambdaConverts(UnboundLambda& lambda, const Type* type);
  Expr* convertLambda(UnboundLambda& lambda, const Type* type);
  const Type* delegateTypeFor(const std::vector<Parameter>& parameters, const Type* result);
  /// Makes a function's typing also reach `object` and `Delegate`, through its natural type.
  Expr* pendingFunction(TargetTyping typing);

  // method_groups.cpp
  Expr* pendingGroup(MethodGroup group);
  Arguments placeholders(const std::vector<Parameter>& parameters);
  std::optional<Candidate> pickForDelegate(const MethodGroup& group, const Type* type, Mismatch& mismatch);
  Expr* convertGroup(const MethodGroup& group, const Type* type);
  const Type* naturalType(const MethodGroup& group);
  Expr* newDelegate(const Type* type, const Arguments& arguments);

  // creation.cpp
  Expr* bind(const ast::NewObject& syntax);
  Expr* bind(const ast::NewArray& syntax);
  Expr* bind(const ast::Collection& syntax);
  Expr* construct(const Type* type, const Arguments& arguments);
  void initialize(Expr* object, const ast::Initializer& syntax, Exprs& effects);
  Expr* arrayOf(const Type* element, const Exprs& values);
  Exprs bindElements(const ast::Initializer& syntax, const Type* element);
  const Type* collectionElement(const Type* type);

  // patterns.cpp
  Expr* bind(const ast::Is& syntax);
  Expr* bind(const ast::SwitchExpr& syntax);
  using Subject = PatternReads::Subject;
  struct Match {
    Expr* test;
    const Type* narrowed; ///< What the subject is known to be if the test holds.
  };
  /// `subject` has been held.
  Match bindPattern(const ast::Pattern& syntax, const Subject& subject, PatternReads& reads);
  Expr* bindCase(const ast::Pattern& pattern, const ast::Expr* guard, Expr* subject, PatternReads& reads);
  Match matchBoth(const ast::BinaryPattern& syntax, const Subject& subject, PatternReads& reads);
  Match matchConstant(const ast::ConstantPattern& syntax, Expr* subject);
  Match matchType(const ast::TypePattern& syntax, Subject subject, PatternReads& reads);
  Expr* matchPart(const ast::Pattern& syntax, Subject part, PatternReads& reads);
  Expr* matchPositions(const std::vector<ast::Subpattern>& syntax, Subject subject, PatternReads& reads);

  // statements.cpp
  Stmt* bindStatement(const ast::Stmt& syntax);
  Stmt* bindEmbedded(const ast::Stmt& syntax);
  void declareAhead(const std::vector<ast::StmtPtr>& syntax);
  void bindStatements(const std::vector<ast::StmtPtr>& syntax, std::vector<Stmt*>& statements);
  Expr* bindEffect(const ast::Expr& syntax);
  Expr* asEffect(Expr* expr, const ast::Expr& syntax);
  Stmt* returning(Expr* value);
  void convertReturn(Stmt& stmt, const Type* result);
  Stmt* bind(const ast::Empty&) { return statement(Block{}); }
  Stmt* bind(const ast::ExpressionStmt& syntax) { return statement(Evaluate{bindEffect(*syntax.expression)}); }
  Stmt* bind(const ast::Variables& syntax);
  Stmt* bind(const ast::Function& syntax);
  Stmt* bind(const ast::Block& syntax);
  Stmt* bind(const ast::If& syntax);
  Stmt* bind(const ast::Switch& syntax);
  Stmt* bind(const ast::Lock& syntax);
  Stmt* bind(const ast::Break&);
  Stmt* bind(const ast::Continue&);
  Stmt* bind(const ast::Return& syntax);

  // loops.cpp
  Loop openLoop();
  Stmt* bind(const ast::While& syntax);
  Stmt* bind(const ast::For& syntax);
  Stmt* bind(const ast::Foreach& syntax);
  /// Sets up `loop` to step through `collection`, and gives the element of each turn.
  Expr* enumerate(Expr* collection, Expr* cursor, Loop& loop, Exprs& setup);

  Context context_;
  std::map<const ast::Lambda*, size_t> typingsOf_;
  size_t mostTypings_ = 0;
  std::map<const Parameter*, Field*> primaryFields_; ///< For the primary constructor's parameters that members use.
  std::map<std::pair<Types, std::string>, const Type*> synthesizedDelegates_;
};

/// Whether C# lets `syntax` stand as a statement.
bool isStatementExpression(const ast::Expr& syntax);
/// Refuses a literal whose type in C# is `uint`. Where this is not called, taking it as a `long` changes nothing.
void refuseUnsigned(const ast::Expr& syntax);
/// Its type in quotes, or what it is if it has none.
std::string describe(const Expr* expr);

} // namespace funarg::frontend::csharp

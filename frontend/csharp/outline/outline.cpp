#include "frontend/csharp/outline/outline.h"

#include "frontend/csharp/lowering/dead_stores.h"
#include "frontend/csharp/lowering/emitter.h"
#include "frontend/csharp/lowering/folding.h"
#include "frontend/csharp/model/tree.h"
#include "frontend/csharp/outline/shapes.h"
#include "ir/visit.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {
namespace {

std::string nameOfHolder(const Expr& value) {
  if (const auto* converted = value.as<Conversion>()) return nameOfHolder(*converted->operand);
  if (const auto* access = value.as<FieldAccess>()) return access->field->name;
  return value.variable() ? value.variable()->name : "";
}

class Outliner : Emitter {
public:
  Outliner(Program& program, Origins& origins, Outline& outline, EmitterState& state)
      : Emitter(state), outline_(outline), shapes_(program, outline, state.module.types), origins_(origins) {}

  void addMember(const Function& function) {
    if (!function.scope || function.isSynthesized) return;
    variables_.clear();
    localFunctions_.clear();
    where = origins_.of(function);
    ir::Block body = bodyOf(function);
    module.functions.add({function.name, ir::unitType, std::move(body), where});
  }

private:
  struct OpenScope {
    const Scope* scope;
    OpenBlock* block;
    const Function* function;
  };
  using At = llvm::SaveAndRestore<ir::Origin>;

  ir::Origin originOf(const void* part, SourceLoc position) { return origins_.of(part, position, ir::Author::User); }
  const Function& function() const { return *scopes_.back().function; }
  void use(Atom value) {
    if (value.var()) prim(module.typeOf(value), ir::PrimOp::Opaque, {value});
  }

  ir::Block bodyOf(const Function& function) {
    markDeadStores(function);
    const At at(where, origins_.of(function));
    ir::VarId receiver;
    if (const Variable* self = function.receiver; self && self->refKind == RefKind::None)
      receiver = variables_[self] =
          module.variables.add({self->name, shapes_.shapeOf(self->type), origins_.of(*self), false, true});
    return scoped(function.scope, function, [&] {
      if (receiver) current->block.params.push_back(receiver);
      if (function.machineTag && function.kind == FunctionKind::Local) suspend();
      addList(function.body);
    });
  }

  /// It is enough that the function is seen to suspend, which keeps its captures off the stack.
  void suspend() {
    const ir::VarId holder = declareMutable(Atom::zero(module.types.add(ir::RecordType{"Machine"})));
    emit(ir::boolType, ir::Suspend{holder, 1, {.exit = ir::Return{}, .where = where}});
  }

  ir::Block scoped(const Scope* scope, const Function& owner, llvm::function_ref<void()> fill) {
    return statements([&] {
      if (!scope) return fill();
      scopes_.push_back({scope, current, &owner});
      current->block.where = originOf(scope, where);
      if (scope->declaresLocals()) module.csharp.declaringScopes.insert(current->block.where.id);
      if (scope->isAroundLoop) module.csharp.loopScopes.insert(current->block.where.id);
      addLocalFunctions(*scope);
      fill();
      scopes_.pop_back();
    });
  }

  void inScope(const Scope* scope, llvm::function_ref<void()> fill) {
    if (!scope || (!scope->declaresLocals() && scope->functions.empty())) return fill();
    perform(ir::Nested{{}, scoped(scope, function(), fill)});
  }

  void addLocalFunctions(const Scope& scope) {
    const auto bound = llvm::make_filter_range(scope.functions, [](const Function* each) { return each->scope; });
    for (const Function* each : bound)
      localFunctions_[each] = module.variables.add({each->name, shapes_.functionShape(), origins_.of(*each)});
    for (const Function* each : bound)
      outline_.spellings.functions[each->where] = {.start = each->where, .mayBeStatic = each->captures.empty()};
    std::vector<ir::Stmt> group;
    for (const Function* each : bound)
      group.push_back(
          {localFunctions_.at(each), ir::Lambda{bodyOf(*each), ir::LambdaSyntax::LocalFunction}, origins_.of(*each)});
    for (ir::Stmt& stmt : group) append(std::move(stmt));
  }

  /// Declares it in its scope at its first mention. An error may have lost that scope, and then its function's serves.
  ir::VarId variableFor(const Variable& variable) {
    if (!variable.scope || variable.name.empty() || variable.refKind != RefKind::None) return {};
    ir::VarId& var = variables_[&variable];
    if (var) return var;
    auto home = llvm::find_if(scopes_, [&](const OpenScope& open) { return open.scope == variable.scope; });
    if (home == scopes_.end())
      home = llvm::find_if(scopes_, [&](const OpenScope& open) { return open.function == variable.function; });
    if (home == scopes_.end()) home = scopes_.begin();
    const ir::TypeId shape = shapes_.shapeOf(variable.type);
    var = module.variables.add({variable.name, shape, origins_.of(variable), variable.isReassigned});
    if (variable.isCaptured && variable.type)
      outline_.spellings.variableTypes[variable.where] = spellingOf(variable.type);
    home->block->block.stmts.push_back({var, ir::Copy{Atom::zero(shape)}, origins_.of(variable)});
    return var;
  }

  void addList(const std::vector<Stmt*>& list) {
    const auto addAll = [&] {
      for (const Stmt* stmt : list) add(stmt);
    };
    const auto isLoopHead = [](const Stmt* stmt) {
      return stmt->as<Arrival>() && stmt->as<Arrival>()->label->isJumpedBackTo;
    };
    if (llvm::none_of(list, isLoopHead)) return addAll();
    perform(ir::Loop{module.newLabel(), statements(addAll)});
  }

  void add(const Stmt* stmt) {
    if (!stmt) return;
    const At at(where, originOf(stmt, stmt->where));
    ir::dispatch(
        stmt->node, [&](const Evaluate& node) { add(node.expression, /*isUsed=*/false); },
        [&](const Block& node) { inScope(node.scope, [&] { addList(node.statements); }); },
        [&](const If& node) {
          add(node.condition);
          for (const Stmt* branch : {node.then, node.otherwise}) add(branch);
        },
        [&](const Loop& loop) {
          perform(ir::Loop{module.newLabel(), scoped(loop.scope, function(), [&] {
                             add(loop.condition);
                             add(loop.body);
                             for (const Expr* step : loop.steps) add(step, /*isUsed=*/false);
                           })});
        },
        [&](const TryCatch& node) {
          add(node.body);
          for (const Catch& clause : node.catches)
            inScope(clause.scope, [&] {
              add(clause.filter);
              add(clause.body);
            });
        },
        [&](const TryFinally& node) {
          for (const Stmt* part : {node.body, node.cleanup}) add(part);
        },
        [&](const Return& node) { add(node.value); }, [](const ir::OneOf<Jump, Arrival, DeadEnd> auto&) {});
  }

  void add(const Expr* expr, bool isUsed = true) {
    if (!expr || foldedValue(*expr)) return;
    const At at(where, originOf(expr, expr->where));
    const auto made = [&](Atom value) { use(isUsed ? value : Atom()); };
    if (const Variable* variable = expr->variable()) {
      if (const ir::VarId var = variableFor(*variable)) use(module.variables[var].isMutable ? read(var) : var);
    } else if (const auto* closure = expr->as<Closure>()) {
      const Function& lambda = *closure->function;
      if (!lambda.isQueryClause()) noteSpelling(*expr, lambda.where, lambda.captures.empty());
      made(lambdaFor(lambda));
    } else if (const auto* group = expr->as<MethodValue>()) {
      noteSpelling(*expr, expr->where, /*mayBeStatic=*/false);
      made(delegateFor(*group));
    } else if (const auto* steps = expr->as<Sequence>()) {
      inScope(steps->scope, [&] {
        for (const Expr* effect : steps->effects) add(effect, /*isUsed=*/false);
        add(steps->result, isUsed);
      });
    } else if (const auto* choice = expr->as<Conditional>(); choice && onlyBranchOf(*choice)) {
      add(onlyBranchOf(*choice), isUsed);
    } else if (const auto* store = expr->as<Assignment>(); store && store->target->variable()) {
      add(store->value, isUsed || !store->isDead);
      if (const ir::VarId var = variableFor(*store->target->variable()); var && module.variables[var].isMutable)
        perform(ir::Assign{var, Atom::zero(module.typeOf(var))});
    } else {
      addOperation(*expr);
    }
  }

  void noteSpelling(const Expr& value, SourceLoc start, bool mayBeStatic) {
    outline_.spellings.functions[value.where] = {start, value.type ? spellingOf(value.type) : "", mayBeStatic};
  }

  void addOperation(const Expr& expr) {
    for (const Expr* operand : operandsOf(expr)) add(operand);
    if (const auto* call = expr.as<Call>(); call && localFunctions_.contains(call->callee.function))
      perform(ir::Apply{localFunctions_.at(call->callee.function)});
    const auto* unknown = expr.as<Unknown>();
    if (!unknown || unknown->undeclared.empty()) return;
    for (const Function* user = &function(); user->parent; user = user->parent)
      outline_.caveats.push_back({Caveat::Kind::UsesUndeclaredName, madeAt(*user), unknown->undeclared});
  }

  ir::Origin madeAt(const Function& inner) {
    return inner.isAnonymous() ? lambdaOrigins_.at(&inner) : origins_.of(inner);
  }

  ir::CacheTraits cachingHere() const {
    bool isNeverCached = function().kind == FunctionKind::StaticConstructor;
    for (const Function* inner = &function(); inner->parent; inner = inner->parent)
      isNeverCached |= !inner->typeParameters.empty();
    return {nameOf(function().owner->self), isNeverCached};
  }

  Atom lambdaFor(const Function& lambda) {
    // An error can leave one lambda in the tree twice.
    if (!lambda.scope || !lambdaOrigins_.try_emplace(&lambda, where).second) return {};
    if (lambda.tree != Function::Tree::No)
      outline_.caveats.push_back(
          {lambda.tree == Function::Tree::Yes ? Caveat::Kind::IsExpressionTree : Caveat::Kind::MayBeExpressionTree,
           where});
    const auto syntax =
        lambda.kind == FunctionKind::Lambda ? ir::LambdaSyntax::Arrow : ir::LambdaSyntax::AnonymousMethod;
    const ir::VarId value = emit(shapes_.functionShape(), ir::Lambda{bodyOf(lambda), syntax, lambda.isStatic});
    module.csharp.caching[value] = cachingHere();
    module.csharp.caching[value].neverCached |= lambda.tree == Function::Tree::Yes;
    return value;
  }

  /// The method is an empty function of its name, which takes the receiver if there is one.
  Atom delegateFor(const MethodValue& group) {
    const Function& method = *group.method.function;
    if (localFunctions_.contains(&method))
      return emitFresh(shapes_.functionShape(), ir::Copy{localFunctions_.at(&method)});
    add(group.receiver);
    ir::Function stub{method.name, ir::unitType, {}, origins_.ofHelpers()};
    std::optional<Atom> receiver;
    if (group.receiver) {
      stub.body.params.push_back(module.newVariable(ir::objectType, "this"));
      receiver = prim(ir::objectType, ir::PrimOp::Opaque, {Atom::zero(ir::objectType)});
      module.variables[receiver->var()].name = nameOfHolder(*group.receiver);
    }
    const ir::VarId value =
        emit(shapes_.functionShape(), ir::FunctionRef{module.functions.add(std::move(stub)), receiver});
    module.csharp.caching[value] = {nameOf(function().owner->self),
                                    group.isExplicit || function().member().kind == FunctionKind::StaticConstructor};
    return value;
  }

  Outline& outline_;
  Shapes shapes_;
  Origins& origins_;
  std::vector<OpenScope> scopes_;
  std::unordered_map<const Variable*, ir::VarId> variables_;
  std::unordered_map<const Function*, ir::VarId> localFunctions_;
  std::unordered_map<const Function*, ir::Origin> lambdaOrigins_;
};

} // namespace

Outline outlineProgram(Program& program, Origins& origins) {
  Outline outline;
  EmitterState state;
  Outliner outliner(program, origins, outline, state);
  if (program.topLevel) outliner.addMember(*program.topLevel);
  for (TypeSymbol* symbol : program.userTypes())
    for (const Function* function : program.membersOf(symbol).functions) outliner.addMember(*function);
  // One in a lambda is bound once for each typing.
  std::set<SourceLoc> seen;
  for (const Function* function : llvm::reverse(program.staticLocalFunctions))
    if (!function->owner->isLibrary && seen.insert(function->where).second) outliner.addMember(*function);
  outline.module = std::move(state.module);
  outline.module.csharp.functions = origins.functions();
  outline.module.defaultLayout = ir::Layout::Clr;
  outline.module.promisesTailCalls = false;
  return outline;
}

} // namespace funarg::frontend::csharp

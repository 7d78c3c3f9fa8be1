#include "frontend/csharp/binding/handlers.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/statements.h"
#include "frontend/csharp/binding/suspensions.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/overriding.h"

namespace funarg::frontend::csharp {

bool declaresDisposableEnumerator(Program& program) {
  return llvm::any_of(program.userTypes(), [&](TypeSymbol* symbol) {
    const auto declares = [&](const char* name) {
      return llvm::any_of(memberSourcesOf(symbol->self), [&](const Type* type) {
        return type->symbol && program.membersOf(type->symbol).methodsByName.contains(name);
      });
    };
    return declares("MoveNext") && declares("Dispose");
  });
}

void HandlerBinder::noteHandler(bool isNoticedAlone) {
  if (context_.function->owner->isLibrary) return;
  program.hasHandlers |= isNoticedAlone;
  program.hasDisposableEnumerators |= context_.function->isIterator();
}

Stmt* HandlerBinder::bind(const ast::Try& syntax) {
  noteHandler(/*isNoticedAlone=*/true);
  const bool wasCaught = std::exchange(context_.isCaught, context_.isCaught || !syntax.catches.empty());
  Stmt* guarded = statements_.bind(syntax.body);
  context_.isCaught = wasCaught;
  if (!syntax.catches.empty()) {
    TryCatch whole{guarded};
    for (const ast::Catch& written : syntax.catches) {
      const Catch clause = bindCatch(written);
      const auto covers = [&](const Catch& earlier) {
        return !earlier.filter && !isInDoubt(earlier.type) && isSubtype(clause.type, earlier.type);
      };
      if (written.type && !clause.type->parameter && llvm::any_of(whole.catches, covers))
        reportUnless(clause.type, written.type->where, "CS0160",
                     "an earlier `catch` takes every " + quote(clause.type));
      whole.catches.push_back(clause);
    }
    guarded = statement(std::move(whole));
  }
  if (!syntax.finally) return guarded;
  const Scoped scoped(context_);
  locals_.openNames(context_.names->scope);
  context_.finallyNames = context_.names;
  context_.breakTarget = context_.continueTarget = nullptr;
  context_.caseJumps = nullptr;
  context_.caught = nullptr;
  const size_t awaitsBefore = awaitCount();
  Stmt* cleanup = statements_.bind(*syntax.finally);
  return statement(TryFinally{.body = guarded, .cleanup = cleanup, .awaits = awaitCount() != awaitsBefore});
}

Catch HandlerBinder::bindCatch(const ast::Catch& syntax) {
  const Scoped scoped(context_);
  const At at(here, syntax.where);
  const Type* exception = program.libraryType("Exception");
  Catch clause{syntax.type ? resolve(*syntax.type) : exception, locals_.openScope()};
  if (!isSubtype(clause.type, exception))
    reportUnless(clause.type, here, "CS0155",
                 "only an exception can be caught, and " + quote(clause.type) + " is none");
  clause.caught = program.make(Variable{"", clause.type, here, VariableKind::Temporary});
  if (!syntax.name.text.empty()) clause.named = locals_.addVariable(syntax.name, clause.type);
  if (syntax.filter) {
    const llvm::SaveAndRestore inFilter(context_.isInFilter, true);
    clause.filter = expressions_.bindCondition(*syntax.filter);
  }
  context_.caught = clause.caught;
  const size_t awaitsBefore = awaitCount();
  clause.body = statements_.bind(syntax.body);
  clause.awaits = awaitCount() != awaitsBefore;
  return clause;
}

Stmt* HandlerBinder::bind(const ast::UsingStmt& syntax) {
  const Scoped scoped(context_);
  Scope* scope = locals_.openScope();
  const auto bindBody = [&] { return statements_.bindEmbedded(*syntax.body); };
  if (const auto* variables = syntax.resource->as<ast::Variables>()) {
    statements_.declareAhead(syntax.resource);
    return statement(Block{scope, {bindResources(*variables, variables->declarators, bindBody)}});
  }
  Expr* value = expressions_.bindExpr(*syntax.resource->as<ast::ExpressionStmt>()->expression);
  if (isNullLiteral(value)) return bindBody();
  if (!value->type) report(makeError(here, "CS1674", describe(value) + " is not `IDisposable`"));
  value = recovery_.settle(value);
  Variable* resource = locals_.addVariable({"", here}, value->type, VariableKind::Temporary);
  return statement(Block{
      scope,
      {statement(Evaluate{assignment(local(resource), value)}), disposing(*resource, bindBody(), syntax.isAwait)}});
}

Stmt* HandlerBinder::bind(const ast::Lock& syntax) {
  Expr* subject = expressions_.bindTyped(*syntax.subject);
  if (subject->type->isValue()) report(makeError(here, "CS0185", "only a reference can be locked"));
  const bool isLock = isLibraryType(subject->type, "Lock");
  Exprs entering;
  subject = hold(isLock ? subject : conversion(subject, program.objectType), entering);
  const auto step = [&](const char* name) {
    return isLock ? calls_.callMember(subject, name, {}) : callLibrary("Monitor", name, {subject});
  };
  entering.push_back(step("Enter"));
  const llvm::SaveAndRestore inLock(context_.isInLock, true);
  Stmt* guarded = statement(TryFinally{statements_.bindEmbedded(*syntax.body), statement(Evaluate{step("Exit")})});
  return statement(Block{temporaryScope(), {statement(Evaluate{sequence(entering, nullptr)}), guarded}});
}

Stmt* HandlerBinder::bindResources(const ast::Variables& syntax, llvm::ArrayRef<ast::Declarator> items,
                                   llvm::function_ref<Stmt*()> bindBody) {
  if (items.empty()) return bindBody();
  Expr* acquisition = statements_.bindDeclarator(syntax, items.front());
  if (!acquisition) {
    report(makeError(items.front().name.where, "CS0210", "a `using` variable needs a value"));
    return bindBody();
  }
  Variable& resource = *acquisition->as<Assignment>()->target->variable();
  resource.kind = VariableKind::Resource;
  return statement(Block{nullptr,
                         {statement(Evaluate{acquisition}),
                          disposing(resource, bindResources(syntax, items.drop_front(), bindBody), syntax.isAwait)}});
}

Stmt* HandlerBinder::disposing(Variable& resource, Stmt* body, bool awaits) {
  Expr* disposal = recovery_.attempt(local(&resource), nullptr, [&] {
    if (Expr* found = awaits ? asyncDisposalOf(resource) : disposalOf(resource)) return found;
    reject(resource.where, awaits ? "CS8410" : "CS1674",
           quote(resource.type) + " is not " + quote(awaits ? "IAsyncDisposable" : "IDisposable"));
  });
  // To dispose of an enumerator runs the user's code only if some type or iterator has a handler of another kind.
  noteHandler(/*isNoticedAlone=*/awaits || !isLibraryType(resource.type, "IEnumerator"));
  return statement(TryFinally{.body = body, .cleanup = statement(Evaluate{disposal}), .awaits = awaits});
}

/// Unlike `Dispose`, a method of that name serves in any type.
Expr* HandlerBinder::asyncDisposalOf(Variable& resource) {
  const Type* plain = resource.type->withoutNullable();
  const Type* disposable = program.libraryType("IAsyncDisposable");
  Expr* receiver = conversion(local(&resource), plain);
  Expr* task = nullptr;
  if (!names_.findMembers(plain, "DisposeAsync").methods.empty()) {
    task = calls_.callMember(receiver, "DisposeAsync", {});
  } else if (isSubtype(plain, disposable)) {
    Function* method = program.findMembers(disposable, "DisposeAsync")->methods.front();
    task = call({method, disposable}, receiverOf(*method, receiver), {});
  } else {
    return nullptr;
  }
  ++resource.reads;
  const llvm::SaveAndRestore<const NameTable*> inFinally(context_.finallyNames, context_.names);
  return conditional(hasValue(local(&resource)), sequence({suspensions_.awaiting(task)}, nullptr),
                     sequence({}, nullptr));
}

FunctionUse HandlerBinder::disposeMethod() {
  const Type* disposable = program.libraryType("IDisposable");
  return {program.findMembers(disposable, "Dispose")->methods.front(), disposable};
}

Expr* HandlerBinder::disposalOf(Variable& resource) {
  const Type* plain = resource.type->withoutNullable();
  const FunctionUse dispose = disposeMethod();
  ++resource.reads;
  if (isRefStruct(plain) && names_.findMembers(plain, "Dispose"))
    return calls_.callMember(local(&resource), "Dispose", {});
  if (!isSubtype(plain, dispose.owner)) return nullptr;
  Expr* receiver = receiverOf(*dispose.function, conversion(local(&resource), plain));
  return conditional(hasValue(local(&resource)), call(dispose, receiver, {}), sequence({}, nullptr));
}

bool HandlerBinder::hasEmptyDispose(const Type* type) {
  const std::optional<FunctionUse> own =
      type->isValue() && !type->parameter ? implementationOf(program, type, disposeMethod()) : std::nullopt;
  const ast::Body* body = own ? own->function->syntax : nullptr;
  return body && body->block && body->block->statements.empty();
}

Stmt* HandlerBinder::disposingEnumerator(Variable& enumerator, Stmt* body, bool awaits) {
  if (awaits) {
    Expr* disposal = asyncDisposalOf(enumerator);
    return disposal ? statement(TryFinally{.body = body, .cleanup = statement(Evaluate{disposal}), .awaits = true})
                    : body;
  }
  if (hasEmptyDispose(enumerator.type)) return body;
  Expr* disposal = disposalOf(enumerator);
  if (!disposal && isSealed(enumerator.type)) return body;
  if (!disposal) {
    const FunctionUse dispose = disposeMethod();
    disposal = conditional(hasValue(local(&enumerator), dispose.owner),
                           call(dispose, conversion(local(&enumerator), dispose.owner), {}), sequence({}, nullptr));
  }
  return statement(TryFinally{body, statement(Evaluate{disposal}), /*disposesEnumerator=*/true});
}

} // namespace funarg::frontend::csharp

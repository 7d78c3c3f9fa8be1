// As on .NET, a `throw` first searches for its handler and only then unwinds. So the filter of a `Try` decides, and
// leaves the number of the chosen clause in a variable for its handler.
#include "frontend/csharp/lowering/handlers.h"

#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/jumps.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/statements.h"

namespace funarg::frontend::csharp {
namespace {

/// Whether the clause's scope lies around the whole `try`. It must if the filter may leave something in a variable for
/// the clause's body, and the C# compiler puts it there if a clause with a filter awaits.
bool sharesScope(const Catch& clause) {
  return clause.filter && (clause.awaits || clause.scope->variables.size() > (clause.named ? 1U : 0U) ||
                           (clause.named && clause.named->isReassigned));
}

bool takesExceptionLate(const Catch& clause) { return clause.awaits && clause.named && !clause.filter; }

} // namespace

Atom HandlerLowering::emitTry(ir::Block body, OnException filter, OnException handler, ir::TypeId type) {
  const auto thrower = [&](const char* name) {
    return functions_.functionFor(program_.libraryMethod("Unwinding", name, {}));
  };
  if (!throwers_)
    throwers_ = {thrower("ThrowNullReference"), thrower("ThrowIndexOutOfRange"), thrower("ThrowDivideByZero"),
                 thrower("ThrowOverflow")};
  const auto taking = [&](OnException use) {
    const ir::VarId exception = module.newVariable(ir::objectType, "exception");
    return block(
        [&] {
          assumeNotNull(exception);
          return use(exception);
        },
        {exception});
  };
  return emit(type, ir::Try{std::move(body), taking(filter), taking(handler)});
}

/// Text that was being put together when the exception came is dropped.
Atom HandlerLowering::catchingAll(ir::TypeId type, Fill body, llvm::function_ref<Atom(Atom)> handler) {
  const Atom mark = functions_.callLibrary("Runtime", "Begin", {});
  const auto handle = [&](Atom exception) {
    functions_.callLibrary("Runtime", "Abandon", {mark});
    return handler(exception);
  };
  return emitTry(block(body), [](Atom) { return Atom::ofBool(true); }, handle, type);
}

void HandlerLowering::lower(const TryCatch& node) {
  if (program_.hasHandlers)
    lowerInSharedScopes(node, node.catches);
  else
    statements_.lowerStatement(*node.body);
}

void HandlerLowering::lowerInSharedScopes(const TryCatch& node, llvm::ArrayRef<Catch> unentered) {
  unentered = unentered.drop_until(sharesScope);
  if (unentered.empty()) return lowerClauses(node);
  const auto inside = [&] {
    lowerInSharedScopes(node, unentered.drop_front());
    return Atom();
  };
  perform(ir::Nested{{}, block([&] { return places_.inScope(unentered.front().scope, inside); })});
}

void HandlerLowering::lowerGuarded(const Stmt& body, const std::vector<ir::VarId>& state) {
  const llvm::SaveAndRestore outer(frame_->exceptionState);
  llvm::append_range(frame_->exceptionState, state);
  statements_.lowerStatement(body);
}

/// A variable that an `await` saves even while it is still zero, as one of the C# compiler's own is.
ir::VarId HandlerLowering::declareSaved(ir::TypeId type) {
  const ir::VarId var = declareMutable(Atom::zero(type));
  perform(ir::Assign{var, Atom::zero(type)});
  return var;
}

/// The clauses come after the `Try`, since a handler cannot suspend.
void HandlerLowering::lowerClauses(const TryCatch& node) {
  // For a clause that awaits, the C# compiler notes the choice and the exception in variables that the body must keep.
  const bool awaits = llvm::any_of(node.catches, std::mem_fn(&Catch::awaits));
  const ir::VarId pending = llvm::any_of(node.catches, takesExceptionLate) ? declareSaved(ir::objectType) : ir::VarId{};
  const ir::VarId chosen = awaits ? declareSaved(ir::int32Type) : declareMutable(int32(0));
  const Atom mark = frame_->textMark ? Atom() : functions_.callLibrary("Runtime", "Begin", {});
  const ir::LabelId done = module.newLabel();
  const auto body = [&] {
    lowerGuarded(*node.body, awaits ? std::vector<ir::VarId>{} : std::vector{chosen});
    if (pending) read(pending);
    end(ir::Break{done});
  };
  const auto choose = [&](Atom exception) -> Atom {
    const ir::LabelId found = module.newLabel();
    const auto tryEach = [&] {
      int32_t number = 0;
      for (const Catch& clause : node.catches) {
        ++number;
        when(passesFilter(clause, exception), [&] { end(ir::Break{found, int32(number)}); });
      }
      return int32(0);
    };
    const Atom number = emit(ir::int32Type, ir::Nested{found, block(tryEach)});
    perform(ir::Assign{chosen, number});
    return test(ir::PrimOp::Ne, {number, int32(0)});
  };
  const auto handle = [&](Atom exception) {
    when(test(ir::PrimOp::Eq, {read(chosen), int32(0)}), [&] { end(ir::Throw{exception}); });
    functions_.callLibrary("Runtime", "Abandon", {frame_->textMark ? read(frame_->textMark) : mark});
    return exception;
  };
  const auto tryAndCatch = [&] {
    const Atom exception = emitTry(statements(body), choose, handle, ir::objectType);
    assumeNotNull(exception);
    int32_t number = 0;
    for (const Catch& clause : node.catches)
      when(test(ir::PrimOp::Eq, {read(chosen), int32(++number)}), [&] {
        runClause(clause, exception);
        end(ir::Break{done});
      });
    end(ir::Unreachable{});
  };
  perform(ir::Nested{done, statements(tryAndCatch)});
}

void HandlerLowering::bindException(const Catch& clause, Atom exception, bool isNamed) {
  const Atom typed = cast(exception, typeOf(closed(clause.type)));
  places_.assign(*clause.caught, typed);
  if (clause.named && isNamed) places_.assign(*clause.named, emitFresh(module.typeOf(typed), ir::Copy{typed}));
}

/// A filter that throws is false.
Atom HandlerLowering::passesFilter(const Catch& clause, Atom exception) {
  const Atom matches = objects_.hasType(exception, program_.objectType, closed(clause.type));
  if (!clause.filter) return matches;
  const auto no = [] { return Atom::ofBool(false); };
  const auto evaluate = [&] {
    bindException(clause, exception, /*isNamed=*/true);
    return catchingAll(ir::boolType, [&] { return expressions_.lower(*clause.filter); }, [&](Atom) { return no(); });
  };
  return branch(
      ir::boolType, matches, [&] { return places_.inScope(sharesScope(clause) ? nullptr : clause.scope, evaluate); },
      no);
}

void HandlerLowering::runClause(const Catch& clause, Atom exception) {
  places_.inScope(sharesScope(clause) ? nullptr : clause.scope, [&] {
    bindException(clause, exception, !sharesScope(clause));
    statements_.lowerStatement(*clause.body);
    return Atom();
  });
}

/// As on .NET, a `finally` that awaits catches the exception, and throws it anew afterwards.
void HandlerLowering::lower(const TryFinally& node) {
  const bool runsOnThrow = program_.hasHandlers && (!node.disposesEnumerator || program_.hasDisposableEnumerators);
  std::vector<ir::VarId> state;
  const ir::VarId keptReason = node.awaits ? declareMutable(int32(0)) : ir::VarId{};
  if (runsOnThrow) state = {declareMutable(Atom::zero(ir::objectType)), declareMutable(Atom::ofInt(0))};
  const auto body = [&] {
    lowerGuarded(*node.body, state);
    return int32(0);
  };
  if (!runsOnThrow) return jumps_.withCleanup(body, [&](Fill) { statements_.lowerStatement(*node.cleanup); });
  const ir::VarId pending = state[0], ticket = state[1];
  const auto filter = [&](Atom) {
    if (!node.awaits) perform(ir::Assign{ticket, functions_.callLibrary("Unwinding", "NoteFinally", {})});
    return Atom::ofBool(node.awaits);
  };
  const auto hold = [&](Atom exception) {
    perform(ir::Assign{pending, exception});
    if (node.awaits) functions_.callLibrary("Runtime", "Abandon", {read(frame_->textMark)});
    return int32(-1);
  };
  const auto rethrow = [&] {
    const Atom exception = read(pending);
    if (!node.awaits) return functions_.callLibrary("Unwinding", "Resume", {exception, read(ticket)});
    return functions_.callLibrary("Unwinding", "Throw", {cast(exception, typeOf(program_.libraryType("Exception")))});
  };
  jumps_.withCleanup([&] { return emitTry(block(body), filter, hold, ir::int32Type); },
                     [&](Fill reason) {
                       statements_.lowerStatement(*node.cleanup);
                       when(test(ir::PrimOp::Lt, {reason(), int32(0)}), [&] { end(ir::Fail{rethrow(), where}); });
                     },
                     keptReason);
}

} // namespace funarg::frontend::csharp

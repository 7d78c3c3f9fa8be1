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

/// Whether the filter may leave something in a variable for the clause's body. Its scope must then hold both.
bool sharesScope(const Catch& clause) {
  return clause.filter &&
         (clause.scope->variables.size() > (clause.named ? 1U : 0U) || (clause.named && clause.named->isReassigned));
}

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

void HandlerLowering::lowerClauses(const TryCatch& node) {
  const ir::VarId chosen = declareMutable(int32(0));
  const Atom mark = functions_.callLibrary("Runtime", "Begin", {});
  const auto body = [&] { statements_.lowerStatement(*node.body); };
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
    const Atom wanted = read(chosen);
    when(test(ir::PrimOp::Eq, {wanted, int32(0)}), [&] { end(ir::Throw{exception}); });
    functions_.callLibrary("Runtime", "Abandon", {mark});
    int32_t number = 0;
    for (const Catch& clause : node.catches)
      when(test(ir::PrimOp::Eq, {wanted, int32(++number)}), [&] { runClause(clause, exception); });
    return Atom();
  };
  emitTry(statements(body), choose, handle);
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

void HandlerLowering::lower(const TryFinally& node) {
  const auto body = [&] { statements_.lowerStatement(*node.body); };
  const auto cleanup = [&] { statements_.lowerStatement(*node.cleanup); };
  if (!program_.hasHandlers || !node.runsOnThrow) return jumps_.withCleanup(body, cleanup);

  const ir::VarId pending = declareMutable(Atom::zero(ir::objectType)), ticket = declareMutable(Atom::ofInt(0));
  const auto decline = [&](Atom) {
    perform(ir::Assign{ticket, functions_.callLibrary("Unwinding", "NoteFinally", {})});
    return Atom::ofBool(false);
  };
  const auto hold = [&](Atom exception) {
    perform(ir::Assign{pending, exception});
    return Atom();
  };
  jumps_.withCleanup([&] { emitTry(statements(body), decline, hold); },
                     [&] {
                       cleanup();
                       const Atom exception = read(pending);
                       when(objects_.hasType(exception, program_.objectType, nullptr), [&] {
                         end(ir::Fail{functions_.callLibrary("Unwinding", "Resume", {exception, read(ticket)}), where});
                       });
                     });
}

} // namespace funarg::frontend::csharp

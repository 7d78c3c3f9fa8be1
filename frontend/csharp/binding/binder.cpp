#include "frontend/csharp/binding/binder.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/collections.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/creation.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/handlers.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/loops.h"
#include "frontend/csharp/binding/machines.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/operators.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/binding/patterns.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/statements.h"
#include "frontend/csharp/binding/strings.h"
#include "frontend/csharp/binding/suspensions.h"
#include "frontend/csharp/binding/switches.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/limits.h"
#include "frontend/csharp/model/overriding.h"

namespace funarg::frontend::csharp {
namespace {

/// Wires the parts together. C#'s rules are mutually recursive, so some parts hold others that are made after them.
struct Binder {
  Program& program;
  SourceLoc here;
  Context context;
  BindingUnit unit{program, here, context, recovery};
  Recovery recovery{unit, expressions, lambdas, locals};

  FunctionBinder functions{unit, calls, creation, expressions, locals, machines, names, statements};
  LocalNames locals{unit};
  MachineBinder machines{unit};
  SuspensionBinder suspensions{unit, calls, conversions, expressions, machines, names};
  NameLookup names{unit, conversions, expressions, functions, locals, groups};
  ExpressionBinder expressions{unit,    assignments, calls, collections, conversions, creation, indexing,
                               lambdas, locals,      names, operators,   patterns,    strings,  suspensions};
  StringBinder strings{unit, calls, conversions, expressions, functions};
  IndexBinder indexing{unit, calls, conversions, expressions, names};
  Conversions conversions{unit, lambdas, groups};
  OperatorBinder operators{unit, calls, conversions, expressions, overloads, strings};
  AssignmentBinder assignments{unit, calls, conversions, expressions, locals, operators};
  Overloads overloads{unit, conversions, lambdas, groups};
  CallBinder calls{unit,   assignments, conversions, creation,  expressions, functions,
                   locals, names,       operators,   overloads, strings};
  LambdaBinder lambdas{unit, conversions, functions, machines, statements};
  MethodGroupBinder groups{unit, calls, conversions, lambdas, names, overloads};
  CreationBinder creation{unit, assignments, calls, conversions, expressions, indexing, groups, names, overloads};
  CollectionBinder collections{unit, calls, conversions, creation, expressions, indexing, names};
  PatternBinder patterns{unit, assignments, conversions, expressions, indexing, locals, names, operators};
  StatementBinder statements{unit, conversions, expressions, functions, handlers, locals, loops, suspensions, switches};
  SwitchBinder switches{unit, conversions, expressions, locals, patterns, statements};
  HandlerBinder handlers{unit, calls, expressions, locals, names, statements, suspensions};
  LoopBinder loops{unit,     assignments, calls, conversions, expressions, handlers,
                   indexing, locals,      names, statements,  suspensions};
};

class OnDemandBinder : public LibraryBinder {
public:
  explicit OnDemandBinder(Program& program) : binder_{program} {}

  void bindBody(Function& function) override {
    if (function.scope) return;
    bindFields(*function.owner);
    blamingLibrary(*function.owner, [&] { binder_.functions.bindBody(function); });
  }

  /// The members of a type with a primary constructor decide which of its parameters become fields.
  void bindFields(TypeSymbol& symbol) override {
    if (!symbol.isLibrary || !prepared_.insert(&symbol).second) return;
    blamingLibrary(symbol, [&] {
      if (symbol.kind == TypeKind::Enum || binder_.program.membersOf(&symbol).primaryConstructor)
        binder_.functions.bindMembers(symbol);
    });
  }

private:
  /// The position of such an error means nothing in the user's files.
  static void blamingLibrary(const TypeSymbol& symbol, llvm::function_ref<void()> bind) {
    try {
      bind();
    } catch (const CompileError& error) {
      fail({}, "funarg's library is at fault in " + quote(symbol.name) + ", line " + std::to_string(error.where.line) +
                   ": " + error.text);
    }
  }

  Binder binder_;
  std::set<const TypeSymbol*> prepared_;
};

/// `outer` holds the structs that `type` lies in.
void checkLayout(Program& program, const Type* type, std::vector<const TypeSymbol*>& outer) {
  if (!type->isValue() || type->parameter) return;
  if (!type->is(TypeKind::Struct) || type->symbol->isLibrary) {
    if (type->is(TypeKind::Tuple) || type->is(TypeKind::Nullable))
      for (const Type* element : type->arguments) checkLayout(program, element, outer);
    return;
  }
  if (outer.size() > typeSizeLimit.most || (!outer.empty() && type == outer.front()->self))
    reject(outer.front()->where, "CS0523", "the struct " + quote(outer.front()->self) + " contains itself");
  outer.push_back(type->symbol);
  llvm::SetVector<const Type*> parts;
  for (const Field* field : program.membersOf(type->symbol).fields)
    if (!field->isStatic) parts.insert(typeOfMember(field->type, type));
  for (const Type* part : parts) checkLayout(program, part, outer);
  outer.pop_back();
}

} // namespace

void bindUserCode(Program& program) {
  for (TypeSymbol* symbol : program.userTypes()) checkInheritance(program, *symbol);
  program.hasHandlers = program.hasDisposableEnumerators = declaresDisposableEnumerator(program);
  Binder binder{program};
  if (program.topLevel) program.attempt([&] { binder.functions.bindBody(*program.topLevel); });
  for (TypeSymbol* symbol : program.userTypes()) binder.functions.bindMembers(*symbol);
  for (const TypeSymbol* symbol : program.userTypes()) {
    std::vector<const TypeSymbol*> outer;
    program.attempt([&] { checkLayout(program, symbol->self, outer); });
  }
  program.libraryBinder = std::make_unique<OnDemandBinder>(program);
}

} // namespace funarg::frontend::csharp

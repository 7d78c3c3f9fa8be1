#include "frontend/csharp/binding/binder.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/creation.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/loops.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/operators.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/binding/patterns.h"
#include "frontend/csharp/binding/statements.h"
#include "frontend/csharp/binding/strings.h"
#include "frontend/csharp/binding/variables.h"

namespace funarg::frontend::csharp {
namespace {

/// Wires the parts together. C#'s rules are mutually recursive, so some parts hold others that are made after them.
struct Binder {
  Program& program;
  SourceLoc here;
  Context context;
  BindingUnit unit{program, here, context};

  FunctionBinder functions{unit, calls, expressions, locals, names, statements};
  LocalNames locals{unit};
  NameLookup names{unit, conversions, expressions, functions, locals, groups};
  ExpressionBinder expressions{unit,    assignments, calls, conversions, creation, indexing,
                               lambdas, locals,      names, operators,   patterns, strings};
  StringBinder strings{unit, calls, conversions, expressions, functions};
  IndexBinder indexing{unit, calls, conversions, expressions, names};
  Conversions conversions{unit, lambdas, groups};
  OperatorBinder operators{unit, calls, conversions, expressions, overloads, strings};
  AssignmentBinder assignments{unit, calls, conversions, expressions, locals, operators};
  Overloads overloads{unit, conversions, lambdas, groups};
  CallBinder calls{unit,   assignments, conversions, creation,  expressions, functions,
                   locals, names,       operators,   overloads, strings};
  LambdaBinder lambdas{unit, conversions, functions, statements};
  MethodGroupBinder groups{unit, calls, conversions, lambdas, names, overloads};
  CreationBinder creation{unit, assignments, calls, conversions, expressions, indexing, groups, names, overloads};
  PatternBinder patterns{unit, assignments, conversions, expressions, locals, names, operators};
  StatementBinder statements{unit, conversions, expressions, functions, locals, loops, patterns};
  LoopBinder loops{unit, assignments, conversions, expressions, indexing, locals, names, statements};
};

} // namespace

void bindUserCode(Program& program) {
  Binder binder{program};
  if (program.topLevel) binder.functions.bindBody(*program.topLevel);
  for (TypeSymbol* symbol : program.userTypes()) binder.functions.bindMembers(*symbol);
}

void bindLibrary(Program& program) {
  Binder binder{program};
  for (TypeSymbol* symbol : program.libraryTypes()) {
    try {
      binder.functions.bindMembers(*symbol);
    } catch (const CompileError& error) {
      // Its position means nothing in the user's file.
      fail({}, "funarg's library is at fault in " + quote(symbol->name) + ", line " + std::to_string(error.where.line) +
                   ": " + error.text);
    }
  }
}

} // namespace funarg::frontend::csharp

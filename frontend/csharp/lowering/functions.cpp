#include "frontend/csharp/lowering/functions.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/handlers.h"
#include "frontend/csharp/lowering/virtual_calls.h"
#include "frontend/csharp/model/tasks.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool storesConstant(const Stmt* stmt) {
  return stmt->as<Evaluate>()->expression->as<Assignment>()->value->as<Literal>() != nullptr;
}

} // namespace

void FunctionLowering::lowerProgram(Function& entry) {
  blame_ = entry.where;
  where = origins_.ofHelpers();
  const ir::FuncId main = functionFor({&entry, entry.owner->self});
  const std::optional<ir::FuncId> wait =
      isTaskLike(entry.result) ? std::optional(functionFor(program_.libraryMethod("Compiler", "Wait", {entry.result})))
                               : std::nullopt;
  const FunctionUse arguments = program_.libraryMethod("Runtime", "Arguments", {});
  const bool takesArguments = !entry.parameters.empty();
  const bool readsArguments = takesArguments && entry.parameterVariables.front()->reads > 0;
  if (readsArguments) functionFor(arguments);
  std::vector<ir::FuncId> moduleInitializers;
  for (TypeSymbol* symbol : program_.userTypes())
    for (Function* function : program_.membersOf(symbol).functions) {
      if (!function->attributes.isModuleInitializer) continue;
      if (!function->isStatic || !function->parameters.empty() || !function->typeParameters.empty() ||
          symbol->self->isOpen)
        reject(function->where, "CS8815", "a module initialiser is static, not generic, and has no parameters");
      moduleInitializers.push_back(functionFor({function, symbol->self}));
    }
  instances_.finish([&] { return classes_.version() + tags_.version(); }, [&] { virtuals_.fillTables(); });

  ir::Block body = helperBody({}, [&](const Atoms&) {
    for (const ir::FuncId initializer : llvm::concat<ir::FuncId>(eagerInitializers_, moduleInitializers))
      call(initializer, {});
    Atoms args;
    if (takesArguments)
      args.push_back(readsArguments ? calls_.callFunction(arguments, {}) : zero(arguments.function->result));
    const Atom result = call(main, args);
    return wait ? call(*wait, {result}) : result;
  });
  module.entry = module.functions.add({"main", module.functions[wait.value_or(main)].result, std::move(body), where});
}

/// A class's constructor makes its object and returns it, if it `creates`. Otherwise it is given the object.
ir::FuncId FunctionLowering::functionFor(const FunctionUse& use, bool creates) {
  Function& function = *use.function;
  Signature signature = bodies_.signatureOf(use);
  if (creates) signature.result = use.owner;
  std::string name = function.name;
  if (function.kind == FunctionKind::Constructor) name = (creates || buildsValue(function) ? "new" : "init") + name;
  if (function.kind == FunctionKind::StaticConstructor) name = "initClass" + name;
  const ir::TypeId result = representation_.functionTypeOf(signature).result;
  return instances_.request({name, use}, {name, result, {}, origins_.of(function), function.attributes.isNeverInlined},
                            [=, this] {
                              if (use.function->owner->isLibrary && !use.function->parent)
                                program_.libraryBinder->bindBody(*use.function);
                              Frame frame = bodies_.memberFrame(use);
                              if (creates) frame.creation = Creation{use.owner};
                              return bodies_.lowerBody(std::move(frame), nullptr, signature);
                            });
}

ir::FuncId FunctionLowering::helper(const InstanceKey& key, const ir::FunctionType& type, const Body& body) {
  return instances_.request(key, {key.name, type.result, {}, origins_.ofHelpers()},
                            [=, this] { return helperBody(type.params, body); });
}

ir::Block FunctionLowering::helperBody(const std::vector<ir::TypeId>& params, const Body& body) {
  Frame frame;
  const llvm::SaveAndRestore inFrame(frame_, &frame);
  std::vector<ir::VarId> variables;
  for (const ir::TypeId type : params) variables.push_back(module.newVariable(type));
  return block([&] { return body({variables.begin(), variables.end()}); }, variables);
}

Atom FunctionLowering::callHelper(const std::string& name, const Type* type, const Type* result, Atoms args,
                                  const Body& body) {
  ir::FunctionType signature{{}, typeOf(result)};
  for (const Atom& arg : args) signature.params.push_back(module.typeOf(arg));
  return call(helper({name, {}, {type}}, signature, body), std::move(args));
}

Atom FunctionLowering::callLibrary(const std::string& owner, const std::string& name, Atoms args, Types typeArguments) {
  const FunctionUse use = program_.libraryMethod(owner, name, Types(args.size()), std::move(typeArguments));
  return calls_.callFunction(use, std::move(args));
}

void FunctionLowering::raise(const std::string& exception, const std::string& message) {
  if (!program_.hasHandlers)
    return end(ir::Fail{text("Unhandled exception. System." + exception + ": " + message), where});
  const Type* type = program_.libraryType(exception);
  const auto takesMessage = [&](const Function* one) {
    return one->parameters.size() == 1 && one->parameters.front().type == program_.stringType;
  };
  // Where the constructor takes a parameter's name instead, the class has a method for this.
  const Atom made =
      program_.findMembers(type, "Raised")
          ? callLibrary(exception, "Raised", {text(message)})
          : calls_.construct({*llvm::find_if(program_.membersOf(type->symbol).constructors, takesMessage), type},
                             {text(message)});
  end(ir::Fail{callLibrary("Unwinding", "Throw", {cast(made, typeOf(program_.libraryType("Exception")))}), where});
}

/// An exception from an initialiser is kept, and every later use of the class throws it again.
void FunctionLowering::initializeCatching(const Type* type, ir::GlobalId flag, ir::FuncId initializer) {
  callHelper("initialize", type, program_.voidType, {}, [=, this](const Atoms&) {
    callLibrary("Unwinding", "RequireInitializable", {}, {type});
    perform(ir::SetGlobal{flag, Atom::ofBool(true)});
    return handlers_.catchingAll(
        ir::unitType, [&] { return call(initializer, {}); },
        [&](Atom exception) {
          perform(ir::SetGlobal{flag, Atom::ofBool(false)});
          return callLibrary("Unwinding", "FailInitialization", {exception}, {type});
        });
  });
}

/// Static fields are initialised when one is first used, or with a static constructor when anything in the class is.
/// If they are all constants nobody can tell when, so they are set at the start and their uses check nothing.
void FunctionLowering::initializeClass(const Type* type, bool forField) {
  Function* constructor = program_.membersOf(type->symbol).staticConstructor;
  if (!constructor || !(forField || constructor->syntax)) return;
  if (frame_->function == constructor && closed(type->symbol->self) == type) return;
  const ir::FuncId initializer = functionFor({constructor, type});
  const auto [entry, isNew] = initializedFlags_.try_emplace(type);
  ir::GlobalId& flag = entry->second;
  if (isNew) {
    if (type->symbol->isLibrary) program_.libraryBinder->bindBody(*constructor);
    if (!constructor->syntax && llvm::all_of(constructor->body, storesConstant))
      eagerInitializers_.push_back(initializer);
    else
      flag = module.globals.add({"isReady" + type->symbol->name, ir::boolType});
  }
  if (!flag) return;
  when(test(ir::PrimOp::Not, {emit(ir::boolType, ir::GetGlobal{flag})}), [&] {
    if (program_.hasHandlers && !type->symbol->isLibrary) return initializeCatching(type, flag, initializer);
    perform(ir::SetGlobal{flag, Atom::ofBool(true)});
    call(initializer, {});
  });
}

} // namespace funarg::frontend::csharp

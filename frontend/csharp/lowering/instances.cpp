// The worklist of functions to lower, the entry point, and the initialisation of classes.
#include "frontend/csharp/lowering/lowerer.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool storesConstant(const Stmt* stmt) {
  return stmt->as<Evaluate>()->expression->as<Assignment>()->value->as<Literal>() != nullptr;
}

} // namespace

Lowerer::Lowerer(Binder& binder, Variance& variance)
    : binder_(binder), program_(binder.program), variance_(variance),
      representation_(binder, variance, module, origins_, blame_) {
  for (TypeSymbol* symbol : program_.userTypes())
    llvm::copy_if(program_.membersOf(symbol).functions, std::back_inserter(overrides_),
                  [](const Function* function) { return function->isOverride; });
}

ir::Module Lowerer::lowerProgram(Function& entry) && {
  blame_ = entry.where;
  where = origins_.ofHelpers();
  const ir::FuncId main = functionFor({&entry, entry.owner->self});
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
  finishJobs();
  refuseObservableCopies();

  ir::Block body = helperBody({}, [&](const Atoms&) {
    for (const ir::FuncId initializer : llvm::concat<ir::FuncId>(eagerInitializers_, moduleInitializers))
      call(initializer, {});
    Atoms args;
    if (takesArguments) args.push_back(readsArguments ? callFunction(arguments, {}) : zero(arguments.function->result));
    return call(main, args);
  });
  module.entry = module.functions.add({"main", module.functions[main].result, std::move(body), where});
  return std::move(module);
}

/// Lowering can add cases to `object`, and dispatching on those can call for more to be lowered.
void Lowerer::finishJobs() {
  size_t knownCases = 0;
  while (true) {
    for (; !jobs_.empty(); jobs_.pop_front()) {
      blame_ = jobs_.front().requestedAt;
      hasDispatched_ = false;
      jobs_.front().run();
      if (hasDispatched_) dispatchers_.push_back(std::move(jobs_.front()));
    }
    if (std::exchange(knownCases, representation_.cases().size()) == representation_.cases().size()) return;
    llvm::move(std::exchange(dispatchers_, {}), std::back_inserter(jobs_));
  }
}

const Type* Lowerer::closed(const Type* type) {
  type = program_.types.substitute(type, frame_->substitution)->erased;
  typeSizeLimit.check(type->size, blame_);
  return type;
}

FunctionUse Lowerer::closed(FunctionUse use) {
  use.owner = closed(use.owner);
  for (const Type*& argument : use.typeArguments) argument = closed(argument);
  for (const Function* outer = use.function->parent; outer && use.function->isStatic; outer = outer->parent)
    for (const TypeParameter* parameter : outer->typeParameters)
      use.typeArguments.push_back(frame_->substitution.at(parameter));
  return use;
}

void Lowerer::countInstantiation(const FunctionUse& use) {
  if (!use.typeArguments.empty() || (use.owner && !use.owner->arguments.empty()))
    instantiationLimit.check(++instantiations_, blame_);
}

ir::FuncId Lowerer::instance(const InstanceKey& key, ir::Function header, std::function<ir::Block()> lower) {
  ir::FuncId& id = instances_[key];
  if (id) return id;
  countInstantiation(key.use);
  id = module.functions.add(std::move(header));
  jobs_.push_back({blame_, [this, id, lower = std::move(lower)] { module.functions[id].body = lower(); }});
  return id;
}

std::vector<uint32_t> Lowerer::shapesOf(const Aliases& aliases) {
  std::vector<uint32_t> shapes;
  for (const std::optional<Place>& place : aliases) {
    shapes.push_back(place ? place->kind : Place::Unresolved);
    if (place) shapes.push_back(place->index);
    if (place && place->kind == Place::Field) shapes.push_back(module.typeOf(place->parts.front()).index);
  }
  return shapes;
}

/// A constructor makes its object and returns it, if it `creates`. Otherwise it is given the object.
ir::FuncId Lowerer::functionFor(const FunctionUse& use, const Aliases& aliases, bool creates) {
  Function& function = *use.function;
  Signature signature = signatureOf(use, aliases);
  if (creates) signature.result = use.owner;
  std::string name = function.name;
  if (function.kind == FunctionKind::Constructor) name = (creates ? "new" : "init") + name;
  if (function.kind == FunctionKind::StaticConstructor) name = "initClass" + name;
  const ir::TypeId result = representation_.functionTypeOf(signature).result;
  return instance({name, use, {}, shapesOf(aliases)},
                  {name, result, {}, origins_.of(function), function.attributes.isNeverInlined}, [=, this] {
                    bind(*use.function);
                    Frame frame = memberFrame(use);
                    if (creates) frame.creation = Creation{use.owner};
                    return lowerBody(std::move(frame), nullptr, signature, aliases);
                  });
}

/// An error in the library is funarg's own, and its position means nothing in the user's file.
void Lowerer::bind(Function& function) {
  try {
    binder_.bindBody(function);
  } catch (const CompileError& error) {
    fail(blame_, "funarg's library is at fault in " + quote(function.owner->name + "." + function.name) + ", line " +
                     std::to_string(error.where.line) + ": " + error.text);
  }
}

ir::FuncId Lowerer::helper(const InstanceKey& key, const ir::FunctionType& type, const Body& body) {
  return instance(key, {key.name, type.result, {}, origins_.ofHelpers()},
                  [=, this] { return helperBody(type.params, body); });
}

ir::Block Lowerer::helperBody(const std::vector<ir::TypeId>& params, const Body& body) {
  Frame frame;
  const llvm::SaveAndRestore inFrame(frame_, &frame);
  std::vector<ir::VarId> variables;
  for (const ir::TypeId type : params) variables.push_back(module.newVariable(type));
  return block([&] { return body({variables.begin(), variables.end()}); }, variables);
}

Atom Lowerer::callHelper(const std::string& name, const Type* type, const Type* result, Atoms args, const Body& body) {
  ir::FunctionType signature{{}, typeOf(result)};
  for (const Atom& arg : args) signature.params.push_back(module.typeOf(arg));
  return call(helper({name, {}, {type}}, signature, body), std::move(args));
}

Atom Lowerer::callLibrary(const std::string& owner, const std::string& name, Atoms args, Types typeArguments) {
  const FunctionUse use = program_.libraryMethod(owner, name, Types(args.size()), std::move(typeArguments));
  return callFunction(use, std::move(args));
}

/// Static fields are initialised when one is first used, or with a static constructor when anything in the class is.
/// If they are all constants nobody can tell when, so they are set at the start and their uses check nothing.
void Lowerer::initializeClass(const Type* type, bool forField) {
  Function* constructor = program_.membersOf(type->symbol).staticConstructor;
  if (!constructor || !(forField || constructor->syntax)) return;
  if (frame_->function == constructor && closed(type->symbol->self) == type) return;
  const ir::FuncId initializer = functionFor({constructor, type});
  const auto [entry, isNew] = initializedFlags_.try_emplace(type);
  ir::GlobalId& flag = entry->second;
  if (isNew) {
    bind(*constructor);
    if (!constructor->syntax && llvm::all_of(constructor->body, storesConstant))
      eagerInitializers_.push_back(initializer);
    else
      flag = module.globals.add({"isReady" + type->symbol->name, ir::boolType});
  }
  if (!flag) return;
  when(test(ir::PrimOp::Not, {emit(ir::boolType, ir::GetGlobal{flag})}), [&] {
    perform(ir::SetGlobal{flag, Atom::ofBool(true)});
    call(initializer, {});
  });
}

} // namespace funarg::frontend::csharp

#include "frontend/lam/declarations.h"

#include "frontend/scanner.h"

#include <algorithm>

namespace funarg::frontend::lam {
namespace {

/// Visits each record and variant that `type` mentions.
void forEachNominal(Type* type, llvm::function_ref<void(Type*)> visit) {
  if (type->declaration) visit(type);
  for (Type* part : type->parts) forEachNominal(part, visit);
}

bool reaches(const TypeDecl* from, const TypeDecl* to, Effort& effort) {
  constexpr size_t stepsPerField = 10;
  std::unordered_set<const TypeDecl*> seen{from};
  for (std::vector pending{from}; !pending.empty();) {
    const TypeDecl* next = pending.back();
    pending.pop_back();
    for (const Constructor& constructor : next->constructors)
      for (const Field& field : constructor.fields) {
        effort.spend(stepsPerField + field.type->size, to->name.where);
        forEachNominal(field.type, [&](Type* use) {
          if (seen.insert(use->declaration).second) pending.push_back(use->declaration);
        });
      }
  }
  return seen.contains(to);
}

/// A type that holds itself with other arguments could have no end of instances.
void refusePolymorphicRecursion(const TypeDecl& declaration, const Field& field, Effort& effort) {
  effort.spend(field.type->size, field.written.name.where);
  forEachNominal(field.type, [&](Type* use) {
    const auto grows = [](Type* argument) { return !argument->isClosed && !argument->is(Shape::Variable); };
    const bool differs = use->declaration == &declaration ? use->parts != declaration.typeVariables
                                                          : std::ranges::any_of(use->parts, grows) &&
                                                                reaches(use->declaration, &declaration, effort);
    if (differs)
      fail(field.written.name.where, "polymorphic recursion: " + describe(declaration.type) +
                                         " holds itself with other type arguments, through " + describe(use));
  });
}

} // namespace

void rejectDuplicate(Identifier name, SourceLoc other) {
  const auto [first, second] = std::minmax<SourceLoc>(name.where, other);
  throw Duplicate{name.text, first, second};
}

Declarations::Declarations(Program& program, Types& types) : isLowered_(program.isLowered), types_(types) {
  for (TypeDecl& declaration : program.types) declareType(declaration);
  for (TypeDecl& declaration : program.types) {
    expand(declaration);
    for (Constructor& constructor : declaration.constructors)
      for (Field& field : constructor.fields) field.type = meaningOf(field.written, declaration.typeVariables);
    if (!declaration.base) continue;
    if (!declaration.generics.empty()) fail(declaration.name.where, "a generic record cannot have a base");
    declaration.base->type = meaningOf(declaration.base->written, {});
  }
  for (const TypeDecl& declaration : program.types)
    for (const Constructor& constructor : declaration.constructors)
      for (const Field& field : constructor.fields)
        if (!declaration.generics.empty()) refusePolymorphicRecursion(declaration, field, types.effort);

  for (SelectorDecl& selector : program.selectors) declareSelector(selector);
  for (const ClassDecl& each : program.classes)
    if (const auto [entry, isNew] = classes_.try_emplace(each.name.text, &each); !isNew)
      rejectDuplicate(each.name, entry->second->name.where);
  for (FunctionDecl& function : program.functions) declareFunction(function);
  for (GlobalDecl& global : program.globals) {
    declareValue(global.name, &global);
    global.type = meaningOf(global.written, {});
    types_.forEachVariable(global.type, global.name.where, [](Type* variable) { variable->isPinned = true; });
  }
}

void Declarations::declareType(TypeDecl& declaration) {
  if (const auto [entry, isNew] = typeNames_.try_emplace(declaration.name.text, &declaration); !isNew)
    rejectDuplicate(declaration.name, entry->second->name.where);
  declaration.typeVariables = declareTypeParameters(declaration.generics);
  for (const Constructor& constructor : declaration.constructors) declareValue(constructor.name, &constructor);
  if (declaration.kind != TypeDecl::Kind::Record) return;
  uint32_t index = 0;
  for (const Field& field : declaration.constructors.front().fields) declareMember(declaration, field.name, index++);
}

void Declarations::declareFunction(FunctionDecl& function) {
  const std::vector<Type*>& typeParameters = typeParameters_[&function] = declareTypeParameters(function.generics);
  function.type = signatureOf(function.code, typeParameters, function.name.where);
  if (function.owner)
    declareReceiver(function);
  else
    declareValue(function.name, &function);
}

void Declarations::declareSelector(SelectorDecl& selector) {
  if (const auto [entry, isNew] = selectors_.try_emplace(selector.name.text, &selector); !isNew)
    rejectDuplicate(selector.name, entry->second->name.where);
  selector.type = meaningOf(selector.written, {});
  if (!selector.type->is(Shape::Function))
    fail(selector.written.name.where, "a selector has the type of a function, and not " + describe(selector.type));
}

void Declarations::declareReceiver(FunctionDecl& method) {
  const TypeDecl& owner = findType(*method.owner);
  if (owner.kind == TypeDecl::Kind::Alias)
    fail(method.owner->where, quoted(owner.name.text) + " is an alias, and so cannot have methods");
  declareMember(owner, method.name, &method);
  std::vector<Parameter>& params = method.code.params;
  const Local* self = params.empty() ? nullptr : params.front().pattern.as<Local>();
  if (!self || self->name.text != "self")
    fail(params.empty() ? method.name.where : params.front().pattern.where, "a method's first parameter is `self`");
  params.front().isReceiver = owner.kind == TypeDecl::Kind::Record;
  types_.unify(instantiate(owner, self->name.where), method.type->parts.front(), self->name.where);
}

void Declarations::declareValue(Identifier name, Value value) {
  if (const auto [entry, isNew] = values_.try_emplace(name.text, value, name.where); !isNew)
    rejectDuplicate(name, entry->second.second);
}

void Declarations::declareMember(const TypeDecl& owner, Identifier name, Member member) {
  if (const auto [entry, isNew] = members_.try_emplace({&owner, name.text}, member, name.where); !isNew)
    rejectDuplicate(name, entry->second.second);
  owners_[name.text].push_back(&owner);
}

std::vector<Type*> Declarations::declareTypeParameters(const std::vector<Identifier>& generics) {
  if (generics.size() > maxTypeSize) rejectLargeType(generics.front().where);
  std::unordered_map<std::string_view, SourceLoc> seen;
  for (const Identifier& name : generics)
    if (const auto [entry, isNew] = seen.try_emplace(name.text, name.where); !isNew)
      rejectDuplicate(name, entry->second);
  return types_.parameters(generics);
}

const Declarations::Value* Declarations::findValue(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second.first;
}

const Declarations::Member* Declarations::findMember(const TypeDecl* owner, std::string_view name) const {
  const auto found = members_.find({owner, name});
  return found == members_.end() ? nullptr : &found->second.first;
}

void Declarations::find(ClassName& name) const {
  const auto found = classes_.find(name.name.text);
  if (found == classes_.end()) fail(name.name.where, "unknown class " + quoted(name.name.text));
  name.id = found->second->id;
}

void Declarations::find(SelectorName& name) const {
  const auto found = selectors_.find(name.name.text);
  if (found == selectors_.end()) fail(name.name.where, "unknown selector " + quoted(name.name.text));
  name.declaration = found->second;
}

llvm::ArrayRef<const TypeDecl*> Declarations::ownersOf(std::string_view member) const {
  const auto found = owners_.find(member);
  if (found == owners_.end()) return {};
  return found->second;
}

TypeDecl& Declarations::findType(Identifier name) {
  const auto found = typeNames_.find(name.text);
  if (found == typeNames_.end()) fail(name.where, "unknown type " + quoted(name.text));
  return *found->second;
}

Type* Declarations::meaningOf(const TypeExpr& written, llvm::ArrayRef<Type*> typeParameters) {
  const SourceLoc where = written.name.where;
  const NestingGuard guard(depth_, where);
  std::vector<Type*> parts;
  for (const TypeExpr& part : written.parts) parts.push_back(meaningOf(part, typeParameters));
  switch (written.kind) {
  case TypeExpr::Kind::Tuple: return types_.make(Shape::Tuple, std::move(parts), where);
  case TypeExpr::Kind::Array: return types_.make(Shape::Array, std::move(parts), where);
  case TypeExpr::Kind::Function: return types_.make(Shape::Function, std::move(parts), where);
  case TypeExpr::Kind::Address: return types_.make(Shape::Address, std::move(parts), where);
  case TypeExpr::Kind::Named: break;
  }
  return meaningOfName(written.name, parts, typeParameters);
}

Type* Declarations::meaningOf(const std::optional<TypeExpr>& written, llvm::ArrayRef<Type*> typeParameters) {
  return written ? meaningOf(*written, typeParameters) : types_.variable();
}

Type* Declarations::meaningOfName(Identifier name, llvm::ArrayRef<Type*> arguments,
                                  llvm::ArrayRef<Type*> typeParameters) {
  const auto withArguments = [&](Type* type, llvm::ArrayRef<Type*> variables = {}) {
    if (arguments.size() != variables.size())
      fail(name.where, quoted(name.text) + " takes " + counted(variables.size(), "type argument") + ", not " +
                           std::to_string(arguments.size()));
    return types_.substitute(type, variables, arguments, name.where);
  };
  for (Type* parameter : typeParameters)
    if (parameter->name->text == name.text) return withArguments(parameter);
  const auto& primitives = ir::spelling::primitives;
  if (const auto* found = std::ranges::find(primitives, name.text); found != primitives.end()) {
    const auto shape = static_cast<Shape>(found - primitives.begin());
    constexpr Shapes inEveryProgram{Shape::Bool, Shape::Byte, Shape::Int, Shape::Float, Shape::Str};
    if (inEveryProgram.contains(shape) || (isLowered_ && !typeNames_.contains(name.text)))
      return withArguments(types_.primitive(shape));
  }
  TypeDecl& declaration = findType(name);
  return withArguments(expand(declaration), declaration.typeVariables);
}

Type* Declarations::expand(TypeDecl& declaration) {
  if (declaration.type) return declaration.type;
  const SourceLoc where = declaration.name.where;
  if (!declaration.aliased) {
    const Shape shape = declaration.kind == TypeDecl::Kind::Record ? Shape::Record : Shape::Variant;
    return declaration.type = types_.make(shape, declaration.typeVariables, where, &declaration);
  }
  if (!expanding_.insert(&declaration).second)
    fail(where, "the alias " + quoted(declaration.name.text) + " contains itself; only a `type` or a `record` can");
  return declaration.type = meaningOf(*declaration.aliased, declaration.typeVariables);
}

Type* Declarations::signatureOf(const Lambda& code, llvm::ArrayRef<Type*> typeParameters, SourceLoc where) {
  std::vector<Type*> params;
  for (const Parameter& param : code.params) params.push_back(meaningOf(param.type, typeParameters));
  return types_.function(std::move(params), meaningOf(code.result, typeParameters), where);
}

Type* Declarations::instantiate(const TypeDecl& declaration, SourceLoc where) {
  return types_.substitute(declaration.type, declaration.typeVariables, types_.variables(declaration.generics.size()),
                           where);
}

Type* Declarations::typeOf(const Field& field, Type* owner, SourceLoc where) {
  return types_.substitute(field.type, owner->declaration->typeVariables, owner->parts, where);
}

} // namespace funarg::frontend::lam

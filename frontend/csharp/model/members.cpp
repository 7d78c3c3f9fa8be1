// Declares the members of a type, with their signatures resolved.
#include "frontend/csharp/model/program.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

Access accessOf(const ast::Modifiers& modifiers, Access otherwise = Access::Private) {
  if (modifiers.isPublic) return Access::Public;
  if (modifiers.isInternal) return Access::Internal;
  return modifiers.isPrivate || modifiers.isProtected ? Access::Private : otherwise;
}

bool haveSameParameters(const Function& a, const Function& b) {
  return a.typeParameters.empty() && b.typeParameters.empty() &&
         std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end(),
                    [](const Parameter& x, const Parameter& y) {
                      return identical(x.type, y.type) && x.isByReference() == y.isByReference();
                    });
}

[[noreturn]] void rejectTwin(const Function& first, const Function& second) {
  for (const auto& [x, y] : llvm::zip(first.parameters, second.parameters))
    if ((x.refKind == RefKind::In) != (y.refKind == RefKind::In))
      unsupported(second.where, "overloads that differ only in `in` are");
  reject(second.where, "CS0111", quote(second.name) + " is declared twice with the same parameters");
}

class MemberDeclarer {
public:
  MemberDeclarer(Program& program, TypeSymbol& owner)
      : program_(program), owner_(owner), members_(owner.members.emplace()), site_{&owner} {}

  void declareAll() {
    for (const ast::TypeDeclaration* part : owner_.parts) {
      if (owner_.kind == TypeKind::Enum) return declareEnum(*part);
      for (const ast::TypePtr& base : part->bases) checkBase(*base);
      if (part->primaryConstructor) {
        members_.primaryConstructor = addConstructor();
        members_.primaryConstructor->parameters = program_.declareParameters(*part->primaryConstructor, site_);
      }
      for (const ast::Member& member : part->members) std::visit([&](const auto& node) { declare(node); }, member);
    }
    const bool hasInstances = owner_.kind == TypeKind::Class && !owner_.isStatic;
    if (hasInstances && members_.constructors.empty()) addConstructor();
    const auto needsInitializing = [](Field* field) {
      return field->isStatic && !field->isConst && field->initializer;
    };
    if (!members_.staticConstructor && llvm::any_of(members_.fields, needsInitializing))
      members_.staticConstructor =
          addFunction({owner_.name, owner_.where, &owner_, Access::Private, true}, FunctionKind::StaticConstructor);
  }

private:
  /// `EventArgs` has nothing to inherit, so naming it as a base changes nothing.
  void checkBase(const ast::Type& base) {
    const Type* type = program_.resolveType(base, site_);
    const bool isEventArgs = type->symbol && type->symbol == program_.findLibraryType("EventArgs");
    if (!isEventArgs && type != program_.objectType) unsupported(base.where, "inheritance is");
  }

  Member memberNamed(const ast::Name& name, const ast::Modifiers& modifiers) {
    const bool isStatic = modifiers.isStatic || modifiers.isConst;
    if (owner_.isStatic && !isStatic)
      reject(name.where, "CS0708", quote(name.text) + " must be static, as its class " + quote(owner_.name) + " is");
    return {name.text, name.where, &owner_, accessOf(modifiers), isStatic};
  }

  MemberGroup& groupFor(const Member& member, bool isMethod = false) {
    MemberGroup& group = members_.byName[member.name];
    if (group.field || group.property || (!isMethod && !group.methods.empty()))
      reject(member.where, "CS0102", quote(owner_.name) + " already has a member named " + quote(member.name));
    return group;
  }

  Field* addField(Member member, const Type* type, const ast::Expr* initializer) {
    return members_.fields.emplace_back(program_.make(Field{std::move(member), type, initializer}));
  }

  Function* addFunction(Member member, FunctionKind kind) {
    Function* function = members_.functions.emplace_back(program_.make(Function{std::move(member), kind}));
    function->result = program_.voidType;
    if (kind != FunctionKind::Method) function->memberName = function->isStatic ? ".cctor" : ".ctor";
    return function;
  }

  Function* addConstructor() {
    return members_.constructors.emplace_back(
        addFunction({owner_.name, owner_.where, &owner_}, FunctionKind::Constructor));
  }

  void addOverload(std::vector<Function*>& overloads, Function* function) {
    const bool isConversion = function->name == "implicit" || function->name == "explicit";
    for (const Function* other : overloads)
      if (!isConversion && haveSameParameters(*other, *function)) rejectTwin(*other, *function);
    overloads.push_back(function);
  }

  void declareEnum(const ast::TypeDeclaration& syntax) {
    owner_.underlying = syntax.bases.empty() ? program_.intType : program_.resolveType(*syntax.bases.front(), site_);
    if (!owner_.underlying->isIntegral())
      reject(syntax.bases.front()->where, "CS1008", "an enum's underlying type must be an integer type");
    Field* previous = nullptr;
    for (const ast::Declarator& item : syntax.enumerators) {
      Field* field =
          addField({item.name.text, item.name.where, &owner_, Access::Public, true}, owner_.self, item.value.get());
      field->isConst = true;
      field->previous = std::exchange(previous, field);
      groupFor(*field).field = field;
    }
  }

  void declare(const ast::Variables& syntax) {
    const Type* type = program_.resolveType(*syntax.type, site_);
    if (syntax.modifiers.isEvent && !type->is(TypeKind::Delegate))
      reject(syntax.type->where, "CS0066", "an event's type must be a delegate type");
    if (type == program_.voidType) reject(syntax.type->where, "CS0670", "a field cannot be `void`");
    for (const ast::Declarator& item : syntax.declarators) {
      Field* field = addField(memberNamed(item.name, syntax.modifiers), type, item.value.get());
      field->isConst = syntax.modifiers.isConst;
      field->isReadonly = syntax.modifiers.isReadonly;
      field->isEvent = syntax.modifiers.isEvent;
      if (field->isConst && !item.value) reject(field->where, "CS0145", "a constant needs a value");
      groupFor(*field).field = field;
    }
  }

  void declare(const ast::Function& syntax) {
    const bool isDelegate = owner_.kind == TypeKind::Delegate;
    FunctionKind kind = FunctionKind::Method;
    if (!syntax.result) kind = syntax.modifiers.isStatic ? FunctionKind::StaticConstructor : FunctionKind::Constructor;
    Function* function = addFunction(memberNamed(syntax.name, syntax.modifiers), kind);
    program_.declareSignature(*function, syntax);
    if (isDelegate) *static_cast<Member*>(function) = {"Invoke", syntax.name.where, &owner_};
    if (function->isOverride && !llvm::is_contained({"ToString", "Equals", "GetHashCode"}, function->name))
      reject(function->where, "CS0115", "`object` has no " + quote(function->name) + " to override");
    if (function->isExtension && !owner_.isStatic)
      reject(function->where, "CS1106", "an extension method must be in a static class");
    if (kind == FunctionKind::StaticConstructor)
      members_.staticConstructor = function;
    else
      addOverload(kind == FunctionKind::Method ? groupFor(*function, true).methods : members_.constructors, function);
  }

  void declare(const ast::Property& syntax) {
    Property* property =
        program_.make(Property{memberNamed(syntax.name, syntax.modifiers), program_.resolveType(*syntax.type, site_)});
    property->isEvent = syntax.modifiers.isEvent;
    property->isInitOnly = syntax.setter && syntax.setter->isInit;
    if (syntax.getter) property->getter = declareAccessor(*property, syntax, *syntax.getter, !property->isEvent);
    if (syntax.setter) property->setter = declareAccessor(*property, syntax, *syntax.setter, false);
    if (syntax.usesField) {
      Field* field = addField(*property, property->type, syntax.value.get());
      for (Function* accessor : {property->getter, property->setter})
        if (accessor) accessor->backingField = field;
    } else if (!(property->getter ? property->getter : property->setter)->syntax) {
      if (!property->getter || !syntax.parameters.empty())
        reject(property->where, "CS0501", "the accessors of " + quote(property->name) + " need bodies");
      property->storage = addField(*property, property->type, syntax.value.get());
    } else if (syntax.value) {
      reject(property->where, "CS8050", "only an automatic property can have an initialiser");
    }
    if (syntax.parameters.empty())
      groupFor(*property).property = property;
    else
      members_.indexers.push_back(property);
  }

  Function* declareAccessor(const Property& property, const ast::Property& syntax, const ast::Accessor& accessor,
                            bool gives) {
    Function* function = addFunction(property, FunctionKind::Method);
    if (!syntax.parameters.empty()) function->name = "Item";
    function->memberName = function->name;
    function->name = (gives ? "get_" : "set_") + function->name;
    function->attributes = accessor.modifiers.attributes;
    function->access = accessOf(accessor.modifiers, property.access);
    function->parameters = program_.declareParameters(syntax.parameters, site_);
    if (gives)
      function->result = property.type;
    else
      function->parameters.push_back({"value", property.type, accessor.where});
    if (!accessor.body.isAbsent()) function->syntax = &accessor.body;
    return function;
  }

  Program& program_;
  TypeSymbol& owner_;
  Members& members_;
  Site site_;
};

} // namespace

Members& Program::membersOf(TypeSymbol* symbol) {
  if (!symbol->members) MemberDeclarer(*this, *symbol).declareAll();
  return *symbol->members;
}

const MemberGroup* Program::findMembers(const Type* type, const std::string& name) {
  if (!type->symbol) return nullptr;
  const auto& byName = membersOf(type->symbol).byName;
  const auto found = byName.find(name);
  return found == byName.end() ? nullptr : &found->second;
}

void Program::declareSignature(Function& function, const ast::Function& syntax) {
  for (const ast::TypeParameter& parameter : syntax.typeParameters)
    function.typeParameters.push_back(declareTypeParameter(parameter));
  const Site site{function.owner, &function};
  function.result = syntax.result ? resolveType(*syntax.result, site) : voidType;
  function.parameters = declareParameters(syntax.parameters, site);
  function.isExtension = !syntax.parameters.empty() && syntax.parameters.front().isThis;
  function.isOverride = syntax.modifiers.isOverride;
  function.isIntrinsic = syntax.modifiers.isExtern;
  function.attributes = syntax.modifiers.attributes;
  if (!syntax.body.isAbsent()) function.syntax = &syntax.body;
  if (syntax.chainedCall) function.chainedArguments = &*syntax.chainedCall;
}

std::vector<Parameter> Program::declareParameters(const std::vector<ast::Parameter>& syntax, Site site) {
  std::vector<Parameter> parameters;
  for (const ast::Parameter& item : syntax) {
    const Type* type = item.type ? resolveType(*item.type, site) : nullptr;
    if (type == voidType) reject(item.name.where, "CS1536", "a parameter cannot be `void`");
    if (item.isParams && !(type && type->is(TypeKind::Array)))
      unsupported(item.name.where, "`params` on anything but an array is");
    parameters.push_back({item.name.text, type, item.name.where, item.refKind, item.isParams, item.defaultValue.get(),
                          item.isCallerMemberName});
  }
  return parameters;
}

Function* Program::invokeMethodOf(const Type* delegate) { return findMembers(delegate, "Invoke")->methods.front(); }

const Signature& Program::signatureOf(const Type* delegate) {
  Signature& signature = signatures_[delegate];
  if (signature.result) return signature;
  const Function* invoke = invokeMethodOf(delegate);
  signature = {invoke->parameters, typeOfMember(invoke->result, delegate)};
  for (Parameter& parameter : signature.parameters) parameter.type = typeOfMember(parameter.type, delegate);
  return signature;
}

const Type* Program::underlyingType(const Type* enumType) {
  membersOf(enumType->symbol);
  return enumType->symbol->underlying;
}

const Type* Program::typeOfMember(const Type* declared, const Type* owner) {
  return declared->isOpen ? types.substitute(declared, substitutionOf(owner)) : declared;
}

} // namespace funarg::frontend::csharp

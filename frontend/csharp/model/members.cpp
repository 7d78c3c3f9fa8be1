// Declares the members of a type, with their signatures resolved.
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/overriding.h"
#include "frontend/csharp/model/program.h"
#include "frontend/csharp/model/records.h"
#include "frontend/csharp/syntax/parser.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

Access accessOf(const ast::Modifiers& modifiers, Access otherwise) {
  if (modifiers.isPublic) return Access::Public;
  if (modifiers.isInternal) return Access::Internal;
  return modifiers.isProtected ? Access::Protected : modifiers.isPrivate ? Access::Private : otherwise;
}

/// `partial void M();`, which a part with a body may complete.
bool isPartialDeclaration(const ast::Function& syntax) { return syntax.modifiers.isPartial && syntax.body.isAbsent(); }

class MemberDeclarer {
public:
  MemberDeclarer(Program& program, TypeSymbol& owner)
      : program_(program), owner_(owner), members_(owner.members.emplace()), site_{&owner} {}

  void declareAll() {
    if (owner_.kind == TypeKind::Enum) {
      program_.attemptIn(owner_, [&] { declareEnum(*owner_.parts.front()); });
      return;
    }
    for (const ast::TypeDeclaration* part : owner_.parts) {
      if (part->primaryConstructor) declarePrimaryConstructor(*part);
      declareMembersOf(*part);
    }
    for (const ast::Function* syntax : partialDeclarations_)
      program_.attemptIn(owner_, [&] { declarePartial(*syntax); });
    if (owner_.isRecord) program_.attemptIn(owner_, [&] { completeRecord(); });
    const bool hasInstances = (owner_.kind == TypeKind::Class || owner_.kind == TypeKind::Object) && !owner_.isStatic;
    if (hasInstances && llvm::all_of(members_.constructors, [](Function* one) { return one->isSynthesized; }))
      addConstructor();
    const auto needsInitializing = [](Field* field) {
      return field->isStatic && !field->isConst && field->initializer;
    };
    if (!members_.staticConstructor && llvm::any_of(members_.fields, needsInitializing))
      members_.staticConstructor = add(
          newFunction({owner_.name, owner_.where, &owner_, Access::Private, true}, FunctionKind::StaticConstructor));
  }

private:
  bool isInterface() const { return owner_.kind == TypeKind::Interface; }

  void declareMembersOf(const ast::TypeDeclaration& part) {
    for (const ast::Member& member : part.members)
      program_.attemptIn(owner_, [&] { std::visit([&](const auto& node) { declare(node); }, member); });
  }

  void declarePrimaryConstructor(const ast::TypeDeclaration& part) {
    Function& constructor = *(members_.primaryConstructor = addConstructor());
    constructor.parameters = program_.declareParameters(*part.primaryConstructor, site_);
    constructor.chainsToBase = true;
    if (part.baseArguments) constructor.chainedArguments = &*part.baseArguments;
  }

  /// The positional properties come first, as they do in the source. What the user wrote is not added again.
  void completeRecord() {
    const auto written = std::ssize(members_.fields);
    if (members_.primaryConstructor)
      for (const Parameter& parameter : members_.primaryConstructor->parameters)
        program_.attemptIn(owner_, [&] {
          if (!hasConcreteMember(parameter)) declarePositional(parameter);
        });
    std::rotate(members_.fields.begin(), members_.fields.begin() + written, members_.fields.end());
    isSynthesizing_ = true;
    declareMembersOf(
        program_.make(llvm::cantFail(parse(recordMembersOf(program_, owner_), Origin::Library)))->types.front());
  }

  const MemberGroup* findInherited(const std::string& name) {
    for (const Type* type = owner_.self; type; type = baseOf(type))
      if (const MemberGroup* group = program_.findMembers(type, name)) return group;
    return nullptr;
  }

  bool hasConcreteMember(const Parameter& positional) {
    const MemberGroup* group = findInherited(positional.name);
    if (group && group->property && !group->property->getter && !group->property->isOverride)
      reject(positional.where, "CS8866", "the property " + quote(positional.name) + " of this parameter has no getter");
    return group && (group->field || (group->property && !group->property->isAbstract));
  }

  void declarePositional(const Parameter& parameter) {
    Property* property = program_.make(Property{{parameter.name, parameter.where, &owner_}, parameter.type});
    const MemberGroup* inherited = findInherited(parameter.name);
    property->isVirtual = property->isOverride = inherited && inherited->property;
    property->isInitOnly = owner_.kind == TypeKind::Class || owner_.isReadonly;
    property->storage =
        addField(*property, parameter.type, program_.make(ast::Expr{ast::Identifier{parameter.name}, parameter.where}));
    addAutomaticAccessors(*property);
    if (property->isOverride && !inherited->property->setter)
      property->setter->isVirtual = property->setter->isOverride = false;
    addProperty(property, /*isIndexer=*/false);
  }

  Member memberNamed(const ast::Name& name, const ast::Modifiers& modifiers, const ast::TypePtr& interface,
                     bool hasBody) {
    Member member{name.text, name.where, &owner_,
                  accessOf(modifiers, isInterface() && !interface ? Access::Public : Access::Private),
                  modifiers.isStatic || modifiers.isConst};
    if (isSynthesizing_) member.where = owner_.where;
    if (owner_.isStatic && !member.isStatic)
      reject(name.where, "CS0708", quote(name.text) + " must be static, as its class " + quote(owner_.name) + " is");
    if (modifiers.isAbstract && !owner_.isAbstract)
      reject(name.where, "CS0513", quote(name.text) + " is abstract, but " + quote(owner_.name) + " is not");
    const bool isSlot =
        isInterface() && !interface && !member.isStatic && !modifiers.isSealed && member.access != Access::Private;
    member.isAbstract = modifiers.isAbstract || (isSlot && !hasBody);
    member.isOverride = modifiers.isOverride;
    member.isVirtual = isSlot || modifiers.isVirtual || member.isAbstract || member.isOverride;
    member.isSealed = modifiers.isSealed;
    if (interface) member.explicitInterface = program_.resolveType(*interface, site_);
    return member;
  }

  MemberGroup& groupFor(const Member& member, bool isMethod = false) {
    MemberGroup& group = members_.byName[member.name];
    if (group.field || group.property || (!isMethod && !group.methods.empty()))
      reject(member.where, "CS0102", quote(owner_.name) + " already has a member named " + quote(member.name));
    return group;
  }

  Field* addField(Member member, const Type* type, const ast::Expr* initializer) {
    if (isInterface() && !member.isStatic) reject(member.where, "CS0525", "an interface has no instance fields");
    if (isRefStruct(type) && (member.isStatic || !owner_.isRefStruct))
      reject(member.where, "CS8345", "only a `ref struct` can have a field of type " + quote(type));
    return members_.fields.emplace_back(program_.make(Field{std::move(member), type, initializer}));
  }

  Function* newFunction(Member member, FunctionKind kind) {
    Function* function = program_.make(Function{std::move(member), kind});
    function->result = program_.voidType;
    function->isSynthesized = isSynthesizing_;
    function->isReadonly = owner_.isReadonly || isSynthesizing_;
    if (kind != FunctionKind::Method) function->memberName = function->isStatic ? ".cctor" : ".ctor";
    if (function->name == ast::implicitOperator) function->memberName = "op_Implicit";
    if (function->name == ast::explicitOperator) function->memberName = "op_Explicit";
    return function;
  }

  Function* add(Function* function) {
    if (function->kind == FunctionKind::Method) members_.methodsByName.emplace(function->name, function);
    return members_.functions.emplace_back(function);
  }

  Function* addConstructor() {
    return members_.constructors.emplace_back(
        add(newFunction({owner_.name, owner_.where, &owner_}, FunctionKind::Constructor)));
  }

  bool hasTwin(const std::vector<Function*>& overloads, Function* function) const {
    const bool isConversion = function->name == ast::implicitOperator || function->name == ast::explicitOperator;
    return !isConversion && llvm::any_of(overloads, [&](Function* other) {
      return haveSameParameters({other, owner_.self}, {function, owner_.self});
    });
  }

  static void requireEventType(const Type* type, SourceLoc where) {
    if (!type->is(TypeKind::Delegate) && !type->is(TypeKind::Unknown))
      reject(where, "CS0066", "an event's type must be a delegate type");
  }

  void declareEnum(const ast::TypeDeclaration& syntax) {
    const Type* written = syntax.bases.empty() ? program_.intType : program_.resolveType(*syntax.bases.front(), site_);
    owner_.underlying = written->isIntegral() ? written : program_.intType;
    if (!written->isIntegral())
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
    if (syntax.modifiers.isEvent) requireEventType(type, syntax.type->where);
    if (type == program_.voidType) reject(syntax.type->where, "CS0670", "a field cannot be `void`");
    for (const ast::Declarator& item : syntax.declarators) {
      const Member member = memberNamed(item.name, syntax.modifiers, nullptr, /*hasBody=*/false);
      if (syntax.modifiers.isEvent) {
        declareEvent(member, type, item.value.get());
        continue;
      }
      Field* field = addField(member, type, item.value.get());
      field->isConst = syntax.modifiers.isConst;
      field->isReadonly = syntax.modifiers.isReadonly;
      if (field->isConst && !item.value) reject(field->where, "CS0145", "a constant needs a value");
      groupFor(*field).field = field;
    }
  }

  void declareEvent(const Member& member, const Type* type, const ast::Expr* initializer) {
    Property* event = program_.make(Property{member, type});
    event->isEvent = true;
    if (!member.isAbstract) (event->storage = addField(member, type, initializer))->isEvent = true;
    addAutomaticAccessors(*event);
    addProperty(event, /*isIndexer=*/false);
    members_.byName[member.name].field = event->storage;
  }

  Function* declareFunction(const ast::Function& syntax) {
    FunctionKind kind = FunctionKind::Method;
    if (!syntax.result) kind = syntax.modifiers.isStatic ? FunctionKind::StaticConstructor : FunctionKind::Constructor;
    Function* function = newFunction(
        memberNamed(syntax.name, syntax.modifiers, syntax.explicitInterface, !syntax.body.isAbsent()), kind);
    function->isReadonly |= syntax.modifiers.isReadonly;
    program_.declareSignature(*function, syntax);
    if (owner_.kind == TypeKind::Delegate) *static_cast<Member*>(function) = {"Invoke", syntax.name.where, &owner_};
    if (function->isExtension && !owner_.isStatic)
      reject(function->where, "CS1106", "an extension method must be in a static class");
    return function;
  }

  void declare(const ast::Function& syntax) {
    if (isPartialDeclaration(syntax)) return partialDeclarations_.push_back(&syntax);
    Function* function = declareFunction(syntax);
    if (!function->syntax && !function->isAbstract && !function->isIntrinsic && owner_.kind != TypeKind::Delegate)
      reject(function->where, "CS0501", quote(function->name) + " needs a body");
    if (function->isAsync && !function->syntax) reject(function->where, "CS1994", "only a method with a body is async");
    if (function->kind == FunctionKind::StaticConstructor) {
      members_.staticConstructor = function;
    } else if (!function->explicitInterface) {
      std::vector<Function*>& overloads =
          function->kind == FunctionKind::Method ? groupFor(*function, true).methods : members_.constructors;
      const bool isTwin = hasTwin(overloads, function);
      if (isTwin && isSynthesizing_) return;
      if (isTwin)
        reject(function->where, "CS0111", quote(function->name) + " is declared twice with the same parameters");
      overloads.push_back(function);
    }
    add(function);
  }

  /// The declaration gives the default values. If nothing completes it, its calls are dropped as conditional ones are.
  void declarePartial(const ast::Function& syntax) {
    Function* function = declareFunction(syntax);
    std::vector<Function*>& overloads = groupFor(*function, true).methods;
    for (Function* other : overloads) {
      if (!hasTwin({other}, function)) continue;
      for (auto&& [own, declared] : llvm::zip(other->parameters, function->parameters)) {
        if (own.name != declared.name)
          unsupported(own.where, "a partial method whose parts name a parameter differently is");
        own.defaultValue = declared.defaultValue;
      }
      return;
    }
    function->attributes.conditions = {""};
    overloads.push_back(function);
  }

  void declare(const ast::Property& syntax) {
    if (isSynthesizing_ && members_.byName.contains(syntax.name.text)) return;
    const bool hasBody = !(syntax.getter ? syntax.getter : syntax.setter)->body.isAbsent();
    if (syntax.modifiers.isPartial && !hasBody) return;
    Property* property =
        program_.make(Property{memberNamed(syntax.name, syntax.modifiers, syntax.explicitInterface, hasBody),
                               program_.resolveType(*syntax.type, site_)});
    if (property->type == program_.voidType) reject(syntax.type->where, "CS0547", "a property cannot be `void`");
    property->isEvent = syntax.modifiers.isEvent;
    if (property->isEvent) requireEventType(property->type, syntax.type->where);
    property->isInitOnly = syntax.setter && syntax.setter->isInit;
    Field* field = nullptr;
    if (syntax.usesField) {
      field = addField(*property, property->type, syntax.value.get());
    } else if (!hasBody && !property->isAbstract) {
      if (!syntax.getter || !syntax.parameters.empty())
        reject(property->where, "CS0501", "the accessors of " + quote(property->name) + " need bodies");
      field = property->storage = addField(*property, property->type, syntax.value.get());
    } else if (syntax.value) {
      reject(property->where, "CS8050", "only an automatic property can have an initialiser");
    }
    if (syntax.getter) property->getter = declareAccessor(*property, syntax, *syntax.getter, /*isFirst=*/true, field);
    if (syntax.setter) property->setter = declareAccessor(*property, syntax, *syntax.setter, /*isFirst=*/false, field);
    addProperty(property, !syntax.parameters.empty());
  }

  void addProperty(Property* property, bool isIndexer) {
    if (property->explicitInterface) return;
    members_.properties.push_back(property);
    if (!isIndexer) groupFor(*property).property = property;
  }

  void addAutomaticAccessors(Property& property) {
    property.getter = addAccessor(property, {}, /*isFirst=*/true, property.storage);
    property.setter = addAccessor(property, {}, /*isFirst=*/false, property.storage);
  }

  /// The first accessor is `get` or `add`.
  Function* addAccessor(const Property& property, std::vector<Parameter> indices, bool isFirst, Field* field) {
    Function* function = newFunction(property, FunctionKind::Method);
    function->memberName = indices.empty() ? property.name : "Item";
    const char* prefix = property.isEvent ? (isFirst ? "add_" : "remove_") : (isFirst ? "get_" : "set_");
    function->name = prefix + function->memberName;
    function->backingField = field;
    function->parameters = std::move(indices);
    if (isFirst && !property.isEvent) {
      function->result = property.type;
      function->isReadonly |= property.storage != nullptr;
    } else {
      function->parameters.push_back({"value", property.type, property.where});
    }
    return add(function);
  }

  Function* declareAccessor(const Property& property, const ast::Property& syntax, const ast::Accessor& accessor,
                            bool isFirst, Field* field) {
    Function* function = addAccessor(property, program_.declareParameters(syntax.parameters, site_), isFirst, field);
    function->attributes = accessor.modifiers.attributes;
    function->access = accessOf(accessor.modifiers, property.access);
    function->isReadonly |= accessor.modifiers.isReadonly || syntax.modifiers.isReadonly;
    function->resultRefKind = syntax.refKind;
    function->isInitAccessor = accessor.isInit;
    if (function->result == program_.voidType) function->parameters.back().where = accessor.where;
    if (!accessor.body.isAbsent()) function->syntax = &accessor.body;
    return function;
  }

  Program& program_;
  TypeSymbol& owner_;
  Members& members_;
  Site site_;
  bool isSynthesizing_ = false;
  std::vector<const ast::Function*> partialDeclarations_;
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
  for (const auto& [parameter, written] : llvm::zip(function.typeParameters, syntax.typeParameters))
    resolveBounds(*parameter, written, site);
  function.resultRefKind = syntax.resultRefKind;
  function.chainsToBase = syntax.chainsToBase || !syntax.chainedCall;
  function.result = syntax.result ? resolveType(*syntax.result, site) : voidType;
  function.parameters = declareParameters(syntax.parameters, site);
  function.isExtension = !syntax.parameters.empty() && syntax.parameters.front().isThis;

  function.isIntrinsic = syntax.modifiers.isExtern;
  function.isAsync = syntax.modifiers.isAsync;
  function.attributes = syntax.modifiers.attributes;
  if (!syntax.body.isAbsent()) function.syntax = &syntax.body;
  if (syntax.chainedCall) function.chainedArguments = &*syntax.chainedCall;
}

std::vector<Parameter> Program::declareParameters(const std::vector<ast::Parameter>& syntax, Site site) {
  std::vector<Parameter> parameters;
  for (const ast::Parameter& item : syntax) {
    const Type* type = item.type ? resolveType(*item.type, site) : nullptr;
    const bool isValid = attempt([&] {
      if (type == voidType) reject(item.name.where, "CS1536", "a parameter cannot be `void`");
      if (!item.isParams || (type && (type->is(TypeKind::Array) || isSpan(type)))) return;
      if (type && type->mentionsUnknown) failSilently();
      unsupported(item.name.where, "`params` on anything but an array or a span is");
    });
    if (!isValid) type = unknownType(type ? nameOf(type) : "?");
    parameters.push_back({item.name.text, type, item.name.where, item.refKind, item.isParams && isValid,
                          item.defaultValue.get(), &item});
  }
  return parameters;
}

Function* Program::invokeMethodOf(const Type* delegate) { return findMembers(delegate, "Invoke")->methods.front(); }

const Signature& Program::signatureOf(const Type* delegate) {
  Signature& signature = signatures_[delegate];
  if (signature.result) return signature;
  const Function* invoke = invokeMethodOf(delegate);
  signature = {invoke->parameters, typeOfMember(invoke->result, delegate), invoke->resultRefKind};
  for (Parameter& parameter : signature.parameters) parameter.type = typeOfMember(parameter.type, delegate);
  return signature;
}

const Type* Program::underlyingType(const Type* enumType) {
  membersOf(enumType->symbol);
  return enumType->symbol->underlying;
}

} // namespace funarg::frontend::csharp

// Collects the types that a program and the library declare.
#include "frontend/csharp/model/program.h"

#include "frontend/csharp/library/index.h"
#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace funarg::frontend::csharp {
namespace {

TypeKind kindOf(const ast::TypeDeclaration& syntax, bool isLibrary) {
  TypeKind declared = TypeKind::Class;
  if (syntax.kind == ast::TypeKind::Struct) declared = TypeKind::Struct;
  if (syntax.kind == ast::TypeKind::Interface) declared = TypeKind::Interface;
  if (syntax.kind == ast::TypeKind::Enum) declared = TypeKind::Enum;
  if (syntax.kind == ast::TypeKind::Delegate) declared = TypeKind::Delegate;
  if (!isLibrary) return declared;
  if (syntax.name.text == "ValueTuple" && syntax.typeParameters.size() > 1) return TypeKind::Tuple;
  return llvm::StringSwitch<TypeKind>(syntax.name.text)
      .Case("Boolean", TypeKind::Bool)
      .Case("Byte", TypeKind::Byte)
      .Case("SByte", TypeKind::SByte)
      .Case("Int16", TypeKind::Short)
      .Case("UInt16", TypeKind::UShort)
      .Case("Char", TypeKind::Char)
      .Case("UInt32", TypeKind::UInt)
      .Case("UInt64", TypeKind::ULong)
      .Case("Single", TypeKind::Float)
      .Case("Int32", TypeKind::Int)
      .Case("Int64", TypeKind::Long)
      .Case("Double", TypeKind::Double)
      .Case("String", TypeKind::String)
      .Case("Object", TypeKind::Object)
      .Case("ArrayOfRank1", TypeKind::Array)
      .Case("Nullable", TypeKind::Nullable)
      .Default(declared);
}

bool isExtensionMethod(const ast::Member& member) {
  const auto* function = std::get_if<ast::Function>(&member);
  return function && !function->parameters.empty() && function->parameters.front().isThis;
}

bool derivesFrom(const TypeSymbol& symbol, const TypeSymbol* other) {
  const auto leadsThere = [&](const Type* super) {
    return super && super->symbol && derivesFrom(*super->symbol, other);
  };
  return &symbol == other || leadsThere(symbol.base) || llvm::any_of(symbol.interfaces, leadsThere);
}

bool dependsOn(const Type* bound, const TypeParameter* parameter) {
  return bound->parameter &&
         (bound->parameter == parameter ||
          llvm::any_of(bound->parameter->bounds, [&](const Type* next) { return dependsOn(next, parameter); }));
}

void checkBase(const TypeSymbol& symbol, const Type* base, SourceLoc where) {
  if (symbol.kind != TypeKind::Class && !symbol.isLibrary)
    reject(where, "CS0527", quote(base) + " is not an interface");
  if (base->parameter) reject(where, "CS0689", "a class cannot derive from a type parameter");
  if (isSealed(base) || base->symbol->isStatic) reject(where, "CS0509", quote(base) + " is sealed");
  if (holdsAnyLayout(base) && !base->is(TypeKind::Object) && !symbol.isLibrary)
    reject(where, "CS0644", "a class cannot derive from " + quote(base));
  if (symbol.base && !identical(symbol.base, base)) reject(where, "CS1721", "a class has only one base class");
  if (symbol.isRecord != base->symbol->isRecord && !base->is(TypeKind::Object))
    reject(where, "CS8864", "records derive from records, and classes from classes");
}

void addSupertype(TypeSymbol& symbol, const Type* type, SourceLoc where) {
  if (type->is(TypeKind::Unknown)) failSilently();
  if (type->symbol && derivesFrom(*type->symbol, &symbol))
    reject(where, "CS0146", quote(symbol.self) + " derives from itself");
  if (type->is(TypeKind::Interface)) return symbol.interfaces.push_back(type);
  checkBase(symbol, type, where);
  symbol.base = type;
}

} // namespace

bool Program::attempt(llvm::function_ref<void()> step) {
  try {
    step();
    return true;
  } catch (CompileError& error) {
    if (!error.text.empty()) errors.push_back(std::move(error));
    return false;
  }
}

const Type* Program::unknownType(const std::string& name) {
  const Type*& type = unknownTypes_[name];
  if (type) return type;
  TypeSymbol* symbol = make(TypeSymbol{.kind = TypeKind::Unknown, .name = name, .hasResolvedBases = true});
  symbol->members.emplace();
  return type = symbol->self = types.named(symbol);
}

Program::Program(const ast::CompilationUnit& user) : user(user), errors(user.errors) {
  findBuiltInTypes();
  completeLibraryTypes();
  for (const ast::TypeDeclaration& type : user.types) {
    loadLibraryTypes(type.name.text); // The user's must come last among the types with one name.
    declareType(type, nullptr, false);
  }
  if (!user.statements.empty()) declareTopLevel();
  for (TypeSymbol* symbol : userTypes_) resolveBases(*symbol);
  for (TypeSymbol* symbol : userTypes_) attempt([&] { resolveOwnBounds(*symbol); });
}

void Program::loadLibraryTypes(const std::string& name) {
  if (!loadedNames_.insert(name).second) return;
  for (const ast::TypeDeclaration* type : LibraryIndex::embedded().declarationsOf(name))
    declareType(*type, nullptr, true);
  if (!defersCompletion_) completeLibraryTypes();
}

/// Bases and bounds name further types. Those join the queue, so that none is completed while its base is half done.
void Program::completeLibraryTypes() {
  defersCompletion_ = true;
  for (; completeLibraryTypes_ < libraryTypes_.size(); ++completeLibraryTypes_) {
    TypeSymbol& symbol = *libraryTypes_[completeLibraryTypes_];
    resolveBases(symbol);
    resolveOwnBounds(symbol);
  }
  defersCompletion_ = false;
}

const std::vector<TypeSymbol*>& Program::allLibraryTypes() {
  for (const std::string& name : LibraryIndex::embedded().typeNames()) loadLibraryTypes(name);
  return libraryTypes_;
}

void Program::resolveOwnBounds(TypeSymbol& symbol) {
  for (const ast::TypeDeclaration* part : symbol.parts)
    for (const auto& [parameter, syntax] :
         llvm::zip(llvm::reverse(symbol.typeParameters), llvm::reverse(part->typeParameters)))
      resolveBounds(*parameter, syntax, {&symbol});
}

void Program::findBuiltInTypes() {
  voidType = types.voidType();
  boolType = libraryType("Boolean");
  charType = libraryType("Char");
  intType = libraryType("Int32");
  uintType = libraryType("UInt32");
  longType = libraryType("Int64");
  ulongType = libraryType("UInt64");
  floatType = libraryType("Single");
  doubleType = libraryType("Double");
  decimalType = libraryType("Decimal");
  stringType = libraryType("String");
  types.object = objectType = libraryType("Object");
  types.valueType = libraryType("ValueType");
  types.anyEnum = libraryType("Enum");
  types.anyDelegate = libraryType("MulticastDelegate");
  types.vector = findLibraryType("ArrayOfRank1", 1);
  for (unsigned rank = 1; TypeSymbol* array = findLibraryType("ArrayOfRank" + std::to_string(rank), 1); ++rank)
    array->rank = rank;
  for (size_t size = 2; TypeSymbol* tuple = findLibraryType("ValueTuple", size); ++size) types.tuples[size] = tuple;
}

const Type* Program::arrayType(const Type* element, unsigned rank, SourceLoc where) {
  if (element == voidType) reject(where, "CS1547", "`void` cannot be used here");
  TypeSymbol* symbol = findLibraryType("ArrayOfRank" + std::to_string(rank), 1);
  if (!symbol) unsupported(where, "an array of " + std::to_string(rank) + " dimensions is");
  return types.named(symbol, {element});
}

void Program::resolveBases(TypeSymbol& symbol) {
  if (std::exchange(symbol.hasResolvedBases, true) || symbol.kind == TypeKind::Enum) return;
  for (const ast::TypeDeclaration* part : symbol.parts)
    for (const ast::TypePtr& syntax : part->bases) {
      const Type* type = resolveType(*syntax, {&symbol});
      if (type->symbol) resolveBases(*type->symbol);
      symbol.hasUnknownBase |= !attempt([&] { addSupertype(symbol, type, syntax->where); });
    }
  if (symbol.isRecord) symbol.interfaces.push_back(libraryType("IEquatable", {symbol.self}));
}

void Program::resolveBounds(TypeParameter& parameter, const ast::TypeParameter& syntax, Site site) {
  parameter.isReference |= syntax.isClass;
  parameter.isValue |= syntax.isStruct;
  parameter.hasConstructor |= syntax.hasConstructor;
  for (const ast::TypePtr& written : syntax.bounds) {
    const Type* bound = resolveType(*written, site);
    if (dependsOn(bound, &parameter))
      reject(written->where, "CS0454", "the constraints of " + quote(parameter.name) + " go in a circle");
    parameter.bounds.push_back(bound);
    const bool admitsValues = bound->is(TypeKind::Interface) || bound == objectType || bound == types.anyEnum ||
                              bound == types.valueType || bound->is(TypeKind::Unknown);
    parameter.isReference |= bound->isReference() && !admitsValues;
  }
}

void Program::declareType(const ast::TypeDeclaration& syntax, TypeSymbol* outer, bool isLibrary) {
  const auto isSame = [&](const TypeSymbol* other) {
    return other->name == syntax.name.text && other->arity() == syntax.typeParameters.size() &&
           other->isLibrary == isLibrary && (outer || other->namespaceName == syntax.namespaceName);
  };
  TypeSymbol* symbol = nullptr;
  if (outer) {
    if (const auto found = llvm::find_if(outer->nested, isSame); found != outer->nested.end()) symbol = *found;
  } else {
    for (TypeSymbol* other : namespaces_.typesNamed(syntax.name.text))
      if (isSame(other)) symbol = other;
  }
  if (symbol && !(syntax.modifiers.isPartial && symbol->parts.front()->modifiers.isPartial)) {
    errors.push_back(makeError(syntax.name.where, "CS0101", "the type " + quote(symbol->name) + " is declared twice"));
    symbol = nullptr;
  }

  if (!symbol) {
    TypeSymbol made{kindOf(syntax, isLibrary),
                    syntax.name.text,
                    outer ? outer->namespaceName : syntax.namespaceName,
                    syntax.name.where,
                    outer,
                    isLibrary,
                    isLibrary && !syntax.modifiers.isPublic};
    if (outer) made.typeParameters = outer->typeParameters;
    for (const ast::TypeParameter& parameter : syntax.typeParameters)
      made.typeParameters.push_back(declareTypeParameter(parameter));
    symbol = addType(std::move(made));
  }
  symbol->isStatic |= syntax.modifiers.isStatic;
  symbol->isAbstract |= syntax.modifiers.isAbstract || syntax.kind == ast::TypeKind::Interface;
  symbol->isSealed |= syntax.modifiers.isSealed;
  symbol->isReadonly |= syntax.modifiers.isReadonly;
  symbol->isRefStruct |= syntax.modifiers.isRef;
  symbol->isRecord |= syntax.isRecord;
  symbol->parts.push_back(&syntax);
  if (!isLibrary && llvm::any_of(syntax.members, isExtensionMethod) && !llvm::is_contained(extensionClasses_, symbol))
    extensionClasses_.push_back(symbol);
  for (const ast::TypeDeclaration& nested : syntax.nested) declareType(nested, symbol, isLibrary);
}

TypeSymbol* Program::addType(TypeSymbol made) {
  TypeSymbol* symbol = make(std::move(made));
  Types arguments;
  for (const TypeParameter* parameter : symbol->typeParameters) arguments.push_back(types.parameter(parameter));
  symbol->self = types.named(symbol, arguments);
  if (symbol->outer)
    symbol->outer->nested.push_back(symbol);
  else
    namespaces_.add(symbol);
  (symbol->isLibrary ? libraryTypes_ : userTypes_).push_back(symbol);

  return symbol;
}

/// Top-level statements are a static method of a class named `Program`, to which the file may add members.
void Program::declareTopLevel() {
  const SourceLoc where = user.statements.front()->where;
  const Type* declared = findInNamespace("", "Program", {}, {}).type;
  TypeSymbol* owner = declared ? declared->symbol : addType({TypeKind::Class, "Program", {}, where});
  topLevel = make(Function{{"Main", where, owner, Access::Private, true}});
  topLevel->memberName = "<Main>$";
  topLevel->parameters.push_back({"args", types.array(stringType)});
}

TypeParameter* Program::declareTypeParameter(const ast::TypeParameter& syntax) {
  using Variance = ast::TypeParameter::Variance;
  return make(TypeParameter{syntax.name.text, syntax.variance == Variance::Out, syntax.variance == Variance::In,
                            syntax.isClass, syntax.isStruct});
}

TypeSymbol* Program::findLibraryType(const std::string& name, size_t arity) {
  loadLibraryTypes(name);
  for (TypeSymbol* symbol : namespaces_.typesNamed(name))
    if (symbol->isLibrary && symbol->arity() == arity) return symbol;
  return nullptr;
}

const Type* Program::libraryType(const std::string& name, Types arguments) {
  TypeSymbol* symbol = findLibraryType(name, arguments.size());
  if (!symbol) fail({}, "the library lacks the type " + quote(name));
  return types.named(symbol, std::move(arguments));
}

const Type* Program::nullable(const Type* type) {
  return type->isValue() && !type->is(TypeKind::Nullable) ? libraryType("Nullable", {type}) : type;
}

FunctionUse Program::libraryMethod(const std::string& owner, const std::string& name, const Types& parameters,
                                   Types typeArguments) {
  const Type* type = libraryType(owner);
  const auto fits = [](const Parameter& declared, const Type* wanted) { return !wanted || declared.type == wanted; };
  if (const MemberGroup* group = findMembers(type, name))
    for (Function* method : group->methods)
      if (method->isStatic && method->typeParameters.size() == typeArguments.size() &&
          std::equal(method->parameters.begin(), method->parameters.end(), parameters.begin(), parameters.end(), fits))
        return {method, type, std::move(typeArguments)};
  fail({}, "the library lacks the method " + quote(owner + "." + name));
}

std::vector<Function*> Program::extensionMethods(const std::string& name, bool ofLibrary) {
  std::vector<TypeSymbol*> libraryClasses;
  if (ofLibrary)
    for (const llvm::StringRef owner : LibraryIndex::embedded().classesExtendingWith(name))
      libraryClasses.push_back(findLibraryType(owner.str()));
  std::vector<Function*> methods;
  for (TypeSymbol* symbol : ofLibrary ? libraryClasses : extensionClasses_) {
    if (const MemberGroup* group = findMembers(symbol->self, name))
      llvm::copy_if(group->methods, std::back_inserter(methods), [](Function* method) { return method->isExtension; });
  }
  return methods;
}

} // namespace funarg::frontend::csharp

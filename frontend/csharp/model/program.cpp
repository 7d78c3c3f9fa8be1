// Collects the types that a program and the library declare.
#include "frontend/csharp/model/program.h"

#include "frontend/csharp/model/unsupported.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace funarg::frontend::csharp {
namespace {

TypeKind kindOf(const ast::TypeDeclaration& syntax, bool isLibrary) {
  TypeKind declared = TypeKind::Class;
  if (syntax.kind == ast::TypeKind::Struct) declared = TypeKind::Struct;
  if (syntax.kind == ast::TypeKind::Enum) declared = TypeKind::Enum;
  if (syntax.kind == ast::TypeKind::Delegate) declared = TypeKind::Delegate;
  if (!isLibrary) return declared;
  return llvm::StringSwitch<TypeKind>(syntax.name.text)
      .Case("Boolean", TypeKind::Bool)
      .Case("Byte", TypeKind::Byte)
      .Case("Char", TypeKind::Char)
      .Case("Int32", TypeKind::Int)
      .Case("Int64", TypeKind::Long)
      .Case("Double", TypeKind::Double)
      .Case("String", TypeKind::String)
      .Case("Object", TypeKind::Object)
      .Case("Delegate", TypeKind::AnyDelegate)
      .Case("Nullable", TypeKind::Nullable)
      .Default(declared);
}

bool isExtensionMethod(const ast::Member& member) {
  const auto* function = std::get_if<ast::Function>(&member);
  return function && !function->parameters.empty() && function->parameters.front().isThis;
}

std::string dottedName(const ast::Type& type) {
  const auto* named = std::get_if<ast::NamedType>(&type.node);
  if (!named) return {};
  return named->qualifier ? dottedName(*named->qualifier) + "." + named->name : named->name;
}

} // namespace

Program::Program(const ast::CompilationUnit& user, const std::vector<ast::CompilationUnit>& library) : user(user) {
  for (const ast::CompilationUnit& unit : library)
    for (const ast::TypeDeclaration& type : unit.types) declareType(type, nullptr, true);
  voidType = types.voidType();
  boolType = libraryType("Boolean");
  byteType = libraryType("Byte");
  charType = libraryType("Char");
  intType = libraryType("Int32");
  longType = libraryType("Int64");
  doubleType = libraryType("Double");
  stringType = libraryType("String");
  objectType = libraryType("Object");

  for (const ast::TypeDeclaration& type : user.types) declareType(type, nullptr, false);
  if (!user.statements.empty()) declareTopLevel();
  std::vector<const ast::Using*> usings;
  for (const ast::Using& directive : user.globalUsings) usings.push_back(&directive);
  for (const ast::NamespaceBody& body : user.bodies)
    for (const ast::Using& directive : body.usings) usings.push_back(&directive);
  for (const ast::Using& directive : llvm::make_pointee_range(usings)) {
    if (directive.isStatic)
      staticImports_.push_back(resolveContainer(*directive.target, {}));
    else if (directive.alias.text.empty())
      imports_.insert(dottedName(*directive.target));
    else
      aliases_[directive.alias.text] = resolveName(*directive.target, {});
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
    for (const auto& [name, other] : llvm::make_range(topLevelTypes_.equal_range(syntax.name.text)))
      if (isSame(other)) symbol = other;
  }
  if (symbol && !(syntax.modifiers.isPartial && symbol->parts.front()->modifiers.isPartial))
    reject(syntax.name.where, "CS0101", "the type " + quote(symbol->name) + " is declared twice");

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
  symbol->parts.push_back(&syntax);
  if (llvm::any_of(syntax.members, isExtensionMethod) && !llvm::is_contained(extensionClasses_, symbol))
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
    topLevelTypes_.emplace(symbol->name, symbol);
  (symbol->isLibrary ? libraryTypes_ : userTypes_).push_back(symbol);
  for (std::string name = symbol->namespaceName; !name.empty(); name = enclosingNamespace(name))
    namespaces_.insert(name);
  return symbol;
}

/// Top-level statements are a static method of a class named `Program`, to which the file may add members.
void Program::declareTopLevel() {
  const SourceLoc where = user.statements.front()->where;
  TypeSymbol* owner = findTopLevelType("Program", 0, {});
  if (!owner || !owner->namespaceName.empty()) owner = addType({TypeKind::Class, "Program", {}, where});
  topLevel = make(Function{{"Main", where, owner, Access::Private, true}});
  topLevel->memberName = "<Main>$";
  topLevel->parameters.push_back({"args", types.array(stringType)});
}

const TypeParameter* Program::declareTypeParameter(const ast::TypeParameter& syntax) {
  using Variance = ast::TypeParameter::Variance;
  TypeParameter parameter{syntax.name.text, syntax.variance == Variance::Out, syntax.variance == Variance::In,
                          syntax.isClass, syntax.isStruct};
  for (const ast::TypePtr& bound : syntax.bounds) {
    const auto* named = std::get_if<ast::NamedType>(&bound->node);
    const std::string name = named ? named->name : "";
    if (name == "Delegate" || name == "MulticastDelegate") {
      parameter.isReference = parameter.isDelegate = true;
    } else if (name == "EventArgs") {
      parameter.isReference = true;
    } else if (name == "Enum") {
      parameter.isEnum = true;
    } else {
      refuseKnownType(name, named ? named->arguments.size() : 0, bound->where);
      unsupported(bound->where, "inheritance, and so a constraint to a base type, is");
    }
  }
  return make(std::move(parameter));
}

TypeSymbol* Program::findLibraryType(const std::string& name, size_t arity) const {
  for (const auto& [key, symbol] : llvm::make_range(topLevelTypes_.equal_range(name)))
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
  std::vector<Function*> methods;
  for (TypeSymbol* symbol : extensionClasses_) {
    const MemberGroup* group = symbol->isLibrary == ofLibrary ? findMembers(symbol->self, name) : nullptr;
    if (group)
      llvm::copy_if(group->methods, std::back_inserter(methods), [](Function* method) { return method->isExtension; });
  }
  return methods;
}

} // namespace funarg::frontend::csharp

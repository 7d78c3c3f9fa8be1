// Looks up ids, and checks that variables are in scope and that constants fit their types.
#include "ir/arithmetic.h"
#include "ir/printer.h"
#include "ir/verifier/checker.h"

#include <llvm/Support/MathExtras.h>

namespace funarg::ir::verifier {

const Variable& Verifier::variable(VarId id) {
  if (id.index >= module_.variables.size()) refuse("a variable is used that does not exist");
  typeChecker_.check(module_.variables[id].type);
  return module_.variables[id];
}

TypeId Verifier::global(GlobalId id) {
  if (id.index >= module_.globals.size()) refuse("a global is used that does not exist");
  const TypeId type = typeChecker_.check(module_.globals[id].type);
  expectNoAddress(type, "a global");
  return type;
}

const FunctionType& Verifier::selector(SelectorId id) {
  if (id.index >= module_.selectors.size()) refuse("a selector is used that does not exist");
  return expectKind<FunctionType>(typeChecker_.check(module_.selectors[id].signature), "a function");
}

const Class& Verifier::classWith(ClassId id) const {
  if (id.index >= module_.classes.size()) refuse("a class is used that does not exist");
  return module_.classes[id];
}

FunctionType Verifier::function(FuncId id) {
  if (id.index >= module_.functions.size()) refuse("a function is used that does not exist");
  FunctionType signature{.result = typeChecker_.check(module_.functions[id].result)};
  for (const VarId param : module_.functions[id].body.params) signature.params.push_back(variable(param).type);
  return signature;
}

std::string Verifier::name(VarId id) const {
  const std::string& given = module_.variables[id].name;
  return given.empty() ? "temporary " + std::to_string(id.index) : "`" + given + "`";
}
std::string Verifier::name(FuncId id) const { return "`" + module_.functions[id].name + "`"; }
std::string Verifier::name(TypeId id) const { return print(types_, id); }

void Verifier::moveTo(SourceLoc where) {
  if (where) where_ = where;
}

void Verifier::bind(VarId id, bool mayBeMutable) {
  if (variable(id).isMutable && !mayBeMutable) refuse(name(id) + " is mutable, so only a copy may bind it");
  if (bindings_[id.index].isBound) refuse(name(id) + " is bound twice");
  bindings_[id.index].isBound = bindings_[id.index].inScope = true;
  bindings_[id.index].lambdaDepth = body_.lambdaDepth;
}

TypeId Verifier::use(VarId id, bool asMutable) {
  const Variable& used = variable(id);
  if (!bindings_[id.index].inScope) refuse(name(id) + " is not in scope");
  if (used.isMutable && !asMutable) refuse(name(id) + " is mutable, so it must be read before it is an operand");
  if (!used.isMutable && asMutable) refuse(name(id) + " is not mutable, so it cannot be read or assigned as one");
  if (bindings_[id.index].lambdaDepth != body_.lambdaDepth && types_.as<AddressType>(used.type))
    refuse(name(id) + " is an address, so a lambda cannot capture it");
  bindings_[id.index].isShared |= bindings_[id.index].lambdaDepth != body_.lambdaDepth;
  return used.type;
}

bool Verifier::fits(Constant constant) const {
  const auto [type, bits] = constant;
  if (type == boolType) return llvm::isUInt<1>(bits);
  if (isInteger(type)) return convertNumber(bits, intType, type) == bits;
  if (type == float32Type) return bitsOfFloat32(float32Of(bits)) == bits;
  if (type == strType || type == textType) return bits >= 0 && bits <= std::ssize(module_.strings);
  return bits == 0 || isNumber(type);
}

TypeId Verifier::operand(const Atom& atom) {
  if (atom.var()) return use(atom.var(), false);
  const Constant constant = *atom.constant();
  typeChecker_.check(constant.type);
  if (!fits(constant)) refuse(Twine(constant.bits) + " is no constant of type " + name(constant.type));
  return constant.type;
}

} // namespace funarg::ir::verifier

#include "frontend/lam/types.h"

#include "frontend/scanner.h"

#include <llvm/ADT/DenseMap.h>

namespace funarg::frontend::lam {
namespace {

/// Types share their parts, so a walk over a few nodes could take for ever. This ends it at the limit of size.
class SizeBudget {
public:
  SizeBudget(Effort& effort, SourceLoc where) : effort_(effort), where_(where) {}
  void spend(size_t parts = 1) {
    effort_.spend(1, where_);
    spent_ += parts;
    if (spent_ > maxTypeSize) rejectLargeType(where_);
  }

private:
  Effort& effort_;
  SourceLoc where_;
  size_t spent_ = 0;
};

void visitVariables(Type* type, SizeBudget& budget, llvm::function_ref<void(Type*)> visit) {
  type = resolve(type);
  budget.spend(type->isClosed ? type->size : 1);
  if (type->is(Shape::Variable)) visit(type);
  if (!type->isClosed)
    for (Type* part : type->parts) visitVariables(part, budget, visit);
}

class Substitution {
public:
  Substitution(Types& types, SourceLoc where) : types_(types), where_(where), budget_(types.effort, where) {}

  Type* apply(Type* type) {
    type = resolve(type);
    budget_.spend();
    if (type->isClosed) return type;
    if (type->is(Shape::Variable)) return arguments.contains(type) ? arguments[type] : type;
    std::vector<Type*> parts;
    for (Type* part : type->parts) parts.push_back(apply(part));
    return types_.make(type->shape, std::move(parts), where_, type->declaration);
  }

  llvm::SmallDenseMap<Type*, Type*> arguments;

private:
  Types& types_;
  SourceLoc where_;
  SizeBudget budget_;
};

class Unifier {
public:
  Unifier(Types& types, SourceLoc where) : types_(types), where_(where), budget_(types.effort, where) {}

  bool unify(Type* a, Type* b) {
    a = resolve(a);
    b = resolve(b);
    if (a == b) return true;
    budget_.spend();
    if (a->is(Shape::Variable) && !a->name) return solve(a, b);
    if (b->is(Shape::Variable) && !b->name) return solve(b, a);
    // Functions that call each other may each have a name for the one type that they share.
    if (a->name || b->name) return a->name && b->name && a->declaredIn != b->declaredIn && solve(a, b);
    if (a->shape != b->shape || a->declaration != b->declaration || a->parts.size() != b->parts.size()) return false;
    for (size_t index = 0; index < a->parts.size(); ++index)
      if (!unify(a->parts[index], b->parts[index])) return false;
    return true;
  }

private:
  bool solve(Type* variable, Type* solution) {
    if (solution->is(Shape::Variable)) {
      if ((solution->allowed & variable->allowed).isEmpty()) return false;
      solution->allowed = solution->allowed & variable->allowed;
    } else if (!variable->allowed.contains(solution->shape)) {
      return false;
    }
    types_.forEachVariable(solution, where_, [&](Type* inner) {
      if (inner == variable)
        fail(where_, "this needs a type that contains itself, as part of " + describe(solution) +
                         "; only a `type` or a `record` can be recursive");
      inner->isPinned |= variable->isPinned;
    });
    variable->solution = solution;
    return true;
  }

  Types& types_;
  SourceLoc where_;
  SizeBudget budget_;
};

class Describer {
public:
  void write(Type* type) {
    type = resolve(type);
    switch (type->shape) {
    case Shape::Tuple: return writeList("(", type->parts, ")");
    case Shape::Array: return writeList("[", type->parts, "]");
    case Shape::Address: return writeList("&", type->parts, "");
    case Shape::Function: writeList("fn(", type->params(), ") -> "); return writeList("", type->result(), "");
    case Shape::Record:
    case Shape::Variant:
      text += type->declaration->name.text;
      if (!type->parts.empty()) writeList("<", type->parts, ">");
      return;
    case Shape::Variable: text += type->name ? type->name->text : "_"; return;
    default: text += ir::spelling::primitives[static_cast<size_t>(type->shape)];
    }
  }

  std::string text;

private:
  void writeList(const char* opener, llvm::ArrayRef<Type*> types, const char* closer) {
    constexpr size_t longEnough = 120;
    text += opener;
    for (Type* const& type : types) {
      if (&type != types.begin()) text += ", ";
      if (text.size() > longEnough) {
        text += "...";
        break;
      }
      write(type);
    }
    text += closer;
  }
};

} // namespace

std::string Shapes::describe() const {
  std::vector<std::string> names;
  for (size_t index = 0; index < ir::spelling::primitives.size(); ++index)
    if (contains(static_cast<Shape>(index))) names.push_back(quoted(ir::spelling::primitives[index]));
  if (contains(Shape::Array)) names.emplace_back("an array");
  if (contains(Shape::Function)) names.emplace_back("a function");
  if (contains(Shape::Record)) names.emplace_back("a record");
  if (contains(Shape::Variant)) names.emplace_back("a variant");
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : &name == &names.back() ? " or " : ", ") + name;
  return text;
}

Type* resolve(Type* type) {
  Type* root = type;
  while (root->solution) root = root->solution;
  while (type != root) type = std::exchange(type->solution, root);
  return root;
}

bool isValueAggregate(Type* type) {
  type = resolve(type);
  return type->is(Shape::Tuple) || (type->is(Shape::Record) && type->declaration->recordForm == ir::RecordForm::Value);
}

std::string describe(Type* type) {
  type = resolve(type);
  if (type->is(Shape::Variable) && !type->name && type->allowed != Shapes::all()) return type->allowed.describe();
  Describer describer;
  describer.write(type);
  return (type->name ? "the type parameter " : "") + quoted(describer.text);
}

void rejectLargeType(SourceLoc where) {
  fail(where, "this type is too large: the limit is " + counted(maxTypeSize, "part"));
}

Types::Types() {
  // As in `ir::TypeTable`, the primitives come first and then unit, which is the empty tuple.
  for (uint32_t index = 0; index <= ir::unitType.index; ++index) make(static_cast<Shape>(index), {}, {});
}

Type* Types::variable(Shapes allowed) {
  types_.push_back({.allowed = allowed});
  return &types_.back();
}

std::vector<Type*> Types::variables(size_t count) {
  std::vector<Type*> made(count);
  for (Type*& each : made) each = variable();
  return made;
}

std::vector<Type*> Types::parameters(const std::vector<Identifier>& generics) {
  std::vector<Type*> made = variables(generics.size());
  for (size_t index = 0; index < made.size(); ++index) {
    made[index]->name = &generics[index];
    made[index]->declaredIn = &generics;
  }
  return made;
}

Type* Types::make(Shape shape, std::vector<Type*> parts, SourceLoc where, const TypeDecl* declaration) {
  constexpr size_t stepsToMake = 8; // So that the limit on steps bounds memory too.
  effort.spend(stepsToMake, where);
  Type type{.shape = shape, .parts = std::move(parts), .declaration = declaration, .isClosed = true};
  for (Type*& part : type.parts) {
    part = resolve(part);
    type.isClosed &= part->isClosed;
    type.size += part->size;
  }
  if (type.size > maxTypeSize) rejectLargeType(where);
  return &types_.emplace_back(std::move(type));
}

Type* Types::function(std::vector<Type*> params, Type* result, SourceLoc where) {
  params.push_back(result);
  return make(Shape::Function, std::move(params), where);
}

std::vector<Type*> Types::freshen(llvm::ArrayRef<Type*> generic) {
  std::vector<Type*> fresh;
  for (Type* each : generic) fresh.push_back(variable(each->allowed));
  return fresh;
}

Type* Types::substitute(Type* type, llvm::ArrayRef<Type*> variables, llvm::ArrayRef<Type*> arguments, SourceLoc where) {
  if (variables.empty()) return type;
  Substitution substitution(*this, where);
  for (size_t index = 0; index < variables.size(); ++index) substitution.arguments[variables[index]] = arguments[index];
  return substitution.apply(type);
}

void Types::unify(Type* expected, Type* found, SourceLoc where) {
  if (!Unifier(*this, where).unify(expected, found))
    fail(where, "expected " + describe(expected) + ", found " + describe(found));
}

void narrow(Type* type, Shapes allowed, std::string_view operation, SourceLoc where) {
  type = resolve(type);
  const bool isVariable = type->is(Shape::Variable);
  if (isVariable ? (type->allowed & allowed).isEmpty() : !allowed.contains(type->shape))
    fail(where, quoted(operation) + " takes " + allowed.describe() + ", not " + describe(type));
  if (isVariable) type->allowed = type->allowed & allowed;
}

void Types::forEachVariable(Type* type, SourceLoc where, llvm::function_ref<void(Type*)> visit) {
  SizeBudget budget(effort, where);
  visitVariables(type, budget, visit);
}

} // namespace funarg::frontend::lam

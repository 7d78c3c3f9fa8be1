#include "frontend/lam/instances.h"

#include "frontend/scanner.h"
#include "ir/printer.h"

namespace funarg::frontend::lam {
namespace {

TypeMap mapVariables(const std::vector<Type*>& variables, const std::vector<ir::TypeId>& arguments) {
  TypeMap typeMap;
  for (size_t index = 0; index < variables.size(); ++index) typeMap[variables[index]] = arguments[index];
  return typeMap;
}

} // namespace

Instances::Instances(ir::Module& module) : module_(module), sizes_(module.types.size(), 1) {}

ir::TypeId Instances::typeOf(Type* type, TypeMap& typeMap, SourceLoc where) {
  const ir::TypeId id = declare(type, typeMap, where);
  while (!undefined_.empty()) {
    const Key<TypeDecl> key = std::move(undefined_.back());
    undefined_.pop_back();
    define(key, where);
  }
  return id;
}

ir::TypeId Instances::declare(Type* type, TypeMap& typeMap, SourceLoc where) {
  type = resolve(type);
  if (type->shape <= Shape::Object) return {static_cast<uint32_t>(type->shape)};
  if (const ir::TypeId known = typeMap.lookup(type)) return known;
  if (type->is(Shape::Variable)) return ir::intType;

  constexpr size_t stepsPerPart = 4;
  effort_.spend(stepsPerPart * type->parts.size(), where);
  const NestingGuard guard(depth_, where);
  std::vector<ir::TypeId> parts;
  size_t size = 1;
  for (Type* part : type->parts) size += sizes_[parts.emplace_back(declare(part, typeMap, where)).index];
  if (size > maxTypeSize) rejectLargeType(where);
  ir::TypeId id;
  if (type->declaration)
    id = declareNominal(*type->declaration, parts, where);
  else if (type->is(Shape::Function))
    id = module_.types.function({parts.begin(), parts.end() - 1}, parts.back());
  else if (type->is(Shape::Address))
    id = module_.types.address(parts.front());
  else
    id = type->is(Shape::Array) ? module_.types.array(parts.front()) : module_.types.tuple(parts);
  // Lowering makes a few tuples of its own, which no source type is made of unless it passes here too.
  sizes_.resize(module_.types.size());
  sizes_[id.index] = size;
  return typeMap[type] = id;
}

ir::TypeId Instances::declareNominal(const TypeDecl& declaration, const std::vector<ir::TypeId>& arguments,
                                     SourceLoc where) {
  const auto [entry, isNew] = nominals_.try_emplace({&declaration, arguments});
  if (!isNew) return entry->second;
  if (!arguments.empty() && ++genericTypeCount_ > maxTypeInstances)
    fail(where,
         "this needs too many different uses of generic types: the limit is " + std::to_string(maxTypeInstances));
  undefined_.push_back(entry->first);
  const std::string name = nameOf(declaration, arguments);
  return entry->second =
             declaration.kind == TypeDecl::Kind::Record
                 ? module_.types.add(ir::RecordType{name, {}, declaration.recordForm, declaration.objectKind})
                 : module_.types.add(ir::VariantType{name, {}, declaration.variantForm});
}

std::string Instances::nameOf(const TypeDecl& declaration, const std::vector<ir::TypeId>& arguments) const {
  constexpr size_t readableSize = 12, readableLength = 60;
  std::string written;
  for (const ir::TypeId argument : arguments) {
    written += written.empty() ? "<" : ", ";
    written += sizes_[argument.index] > readableSize ? "..." : ir::print(module_.types, argument);
    if (written.size() > readableLength) return std::string(declaration.name.text) + "<...>";
  }
  return std::string(declaration.name.text) + written + (written.empty() ? "" : ">");
}

void Instances::define(const Key<TypeDecl>& key, SourceLoc where) {
  const TypeDecl& declaration = *key.first;
  const ir::TypeId id = nominals_.at(key);
  TypeMap typeMap = mapVariables(declaration.typeVariables, key.second);
  if (declaration.base) module_.types.record(id).base = declare(declaration.base->type, typeMap, where);
  if (declaration.startsOnWord) module_.types.record(id).startsOnWord = true;
  for (const Constructor& constructor : declaration.constructors) {
    const bool isCase = declaration.kind == TypeDecl::Kind::Variant;
    if (isCase) module_.types.variant(id).cases.push_back({std::string(constructor.name.text)});
    for (const Field& field : constructor.fields) {
      const ir::TypeId type = declare(field.type, typeMap, where);
      if (isCase)
        module_.types.variant(id).cases.back().payload.push_back(type);
      else
        module_.types.record(id).fields.push_back({std::string(field.name.text), type, field.name.where,
                                                   field.isReceiver ? ir::FieldRole::Receiver : ir::FieldRole::Value});
    }
  }
}

ir::FuncId Instances::functionOf(const FunctionUse& use, TypeMap& typeMap, SourceLoc where) {
  const FunctionDecl& function = *use.function;
  std::vector<ir::TypeId> arguments;
  for (Type* argument : use.typeArguments.empty() ? function.typeVariables : use.typeArguments)
    arguments.push_back(typeOf(argument, typeMap, where));
  const auto [entry, isNew] = functions_.try_emplace({&function, arguments});
  if (!isNew) return entry->second;

  if (copyCounts_[&function]++ > 0) copiedExpressions_ += function.expressionCount;
  if (copiedExpressions_ > maxCopiedExpressions)
    fail(where, "generic functions such as " + quoted(function.fullName()) +
                    " are used with too many different types: the limit on their copies is " +
                    counted(maxCopiedExpressions, "expression"));
  TypeMap own = mapVariables(function.typeVariables, arguments);
  const ir::TypeId result = typeOf(function.type->result(), own, where);
  entry->second =
      module_.functions.add({function.fullName(), result, {}, function.name.where, function.isNeverInlined});
  pending_.push_back({&function, entry->second, std::move(own)});
  return entry->second;
}

std::optional<Instances::Pending> Instances::takePending() {
  if (pending_.empty()) return std::nullopt;
  Pending next = std::move(pending_.front());
  pending_.pop_front();
  return next;
}

} // namespace funarg::frontend::lam

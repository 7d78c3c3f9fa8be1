#include "ir/verifier/type_checker.h"

#include "ir/predicates.h"

#include <algorithm>
#include <unordered_set>

namespace funarg::ir::verifier {
namespace {

/// Layouts list every scalar of a value, and forty nested pairs would have a million million.
constexpr uint64_t maxScalarsInValue = uint64_t{1} << 20;

/// Each cast and each layout walks a record's bases.
constexpr unsigned maxBases = 1000;

std::string describe(const TypeTable& types, TypeId type) {
  if (const auto* record = types.as<RecordType>(type)) return "`" + record->name + "`";
  if (const auto* variant = types.as<VariantType>(type)) return "`" + variant->name + "`";
  if (types.as<ArrayType>(type)) return "an array";
  return isAddress(types, type) ? "an address" : "a tuple";
}

SourceLoc firstFieldOf(const TypeTable& types, TypeId type) {
  const auto* record = types.as<RecordType>(type);
  return record ? record->fields.front().where.position() : SourceLoc{};
}

} // namespace

bool isRecordObject(const TypeTable& types, TypeId type) {
  return types.as<RecordType>(type) && types.isReference(type);
}

TypeId TypeChecker::check(TypeId type) {
  if (type.index < facts_.size() && facts_[type.index].isReached) return type;
  // The later rules look inside components, so all ids are checked first.
  std::vector<TypeId> reached, pending{type};
  while (!pending.empty()) {
    const TypeId next = pending.back();
    pending.pop_back();
    if (next.index >= facts_.size()) throw Fault{"a type is used that does not exist"};
    if (facts_[next.index].isReached) continue;
    facts_[next.index].isReached = true;
    reached.push_back(next);
    std::ranges::copy(types_.components(next), std::back_inserter(pending));
    if (const auto* record = types_.as<RecordType>(next); record && record->base) pending.push_back(record->base);
  }
  for (const TypeId each : reached) {
    checkHoldsNoAddress(each);
    measure(each);
    if (const auto* record = types_.as<RecordType>(each); record && record->base) checkBase(*record);
    if (const auto* variant = types_.as<VariantType>(each); variant && variant->form == VariantForm::Union)
      checkUnion(*variant);
  }
  return type;
}

uint64_t TypeChecker::measure(TypeId type) {
  if (types_.isReference(type) || types_.as<Primitive>(type) || isAddress(types_, type)) return 1;
  Facts& facts = facts_[type.index];
  if (facts.progress == Progress::Measured) return facts.scalars;
  if (facts.progress == Progress::Measuring) throw Fault{describe(types_, type) + " contains itself by value"};

  facts.progress = Progress::Measuring;
  const auto sum = [&](const std::vector<TypeId>& parts) {
    uint64_t total = 0;
    // An empty part counts too, since .NET's layout visits it.
    for (const TypeId part : parts) total += std::max<uint64_t>(measure(part), 1);
    return total;
  };
  if (const auto* variant = types_.as<VariantType>(type)) {
    for (const Case& each : variant->cases) facts.scalars = std::max(facts.scalars, 1 + sum(each.payload));
  } else {
    facts.scalars = sum(types_.components(type));
  }
  if (facts.scalars > maxScalarsInValue)
    throw Fault{describe(types_, type) + " holds more than " + std::to_string(maxScalarsInValue) + " values",
                firstFieldOf(types_, type)};
  facts.progress = Progress::Measured;
  return facts.scalars;
}

void TypeChecker::checkUnion(const VariantType& variant) {
  std::unordered_set<TypeId> held;
  for (const Case& each : variant.cases) {
    if (each.payload.empty() && &each == &variant.cases.front()) continue;
    const auto fault = [&](const char* what) {
      return Fault{"case `" + each.name + "` of the union `" + variant.name + "` " + what};
    };
    if (each.payload.size() != 1) throw fault("must hold exactly one value");
    const TypeId type = each.payload.front();
    if (!isRecordObject(types_, type) && !types_.as<ArrayType>(type) && type != textType)
      throw fault("must hold a record object, an array or a text");
    if (!held.insert(type).second) throw fault("holds the same type as an earlier case");
    facts_[type.index].isInUnion = true;
    checkHeaderTellsCase(type);
  }
}

void TypeChecker::noteSeveralHeaders(TypeId type) {
  facts_[type.index].hasSeveralHeaders = true;
  checkHeaderTellsCase(type);
}

void TypeChecker::checkHeaderTellsCase(TypeId type) const {
  if (facts_[type.index].isInUnion && facts_[type.index].hasSeveralHeaders)
    throw Fault{describe(types_, type) + " is held by a union, so it can neither be extended nor be made with a class"};
}

void TypeChecker::checkBase(const RecordType& record) {
  const auto* base = types_.as<RecordType>(record.base);
  const auto fault = [&](const std::string& what) { return Fault{"`" + record.name + "` " + what}; };
  if (record.form != RecordForm::Object || !base || base->form != RecordForm::Object)
    throw fault("has a base, so both must be plain record objects");
  if (std::ranges::mismatch(base->fields, record.fields, {}, &Field::type, &Field::type).in1 != base->fields.end())
    throw fault("must start with the fields of its base `" + base->name + "`");
  noteSeveralHeaders(record.base);
  for (unsigned count = 1; base; ++count) {
    if (base == &record) throw fault("extends itself");
    if (count > maxBases) throw fault("has more than " + std::to_string(maxBases) + " bases, or they form a cycle");
    base = base->base ? types_.as<RecordType>(base->base) : nullptr;
  }
}

void TypeChecker::checkHoldsNoAddress(TypeId type) const {
  if (types_.as<FunctionType>(type)) return;
  for (const TypeId part : types_.components(type))
    if (isAddress(types_, part)) throw Fault{describe(types_, type) + " cannot hold an address"};
}

} // namespace funarg::ir::verifier

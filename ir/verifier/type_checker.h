// The verifier's rules for types. A type has to keep them only if the code uses it.
#pragma once

#include "ir/types.h"

namespace funarg::ir::verifier {

/// A broken invariant. It is thrown, and `verify` turns it into a `Diagnostic`.
struct Fault {
  std::string message;
  SourceLoc declaration; ///< Of the type at fault, for when the code that uses it has no position.
};

class TypeChecker {
public:
  explicit TypeChecker(const TypeTable& types) : types_(types), facts_(types.size()) {}

  /// Checks `type` and every type that it mentions, each only once, and returns it.
  TypeId check(TypeId type);
  /// Notes that objects of a checked type have several headers, since it is extended or made with a class.
  void noteSeveralHeaders(TypeId type);

private:
  enum class Progress : uint8_t { Unmeasured, Measuring, Measured };
  struct Facts {
    bool isReached = false;
    bool isInUnion = false;
    bool hasSeveralHeaders = false;
    Progress progress = Progress::Unmeasured;
    uint64_t scalars = 0; ///< How many a value of the type is made of.
  };

  uint64_t measure(TypeId type);
  void checkUnion(const VariantType& variant);
  void checkHeaderTellsCase(TypeId type) const;
  void checkBase(const RecordType& record);
  void checkHoldsNoAddress(TypeId type) const;

  const TypeTable& types_;
  std::vector<Facts> facts_;
};

/// Whether `type` is a reference to a record.
bool isRecordObject(const TypeTable& types, TypeId type);

} // namespace funarg::ir::verifier

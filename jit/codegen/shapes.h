// Numbers the kinds of object in a module. The number goes in the header, where it tells the collector the layout and
// tells the program the case of a variant or the class of an object.
#pragma once

#include "jit/codegen/slots.h"
#include "jit/codegen/survey.h"
#include "jit/runtime/image.h"

#include <set>

namespace funarg::jit::codegen {

class Shapes {
public:
  /// Describes each shape in `metadata` as it is first asked for.
  Shapes(const ir::TypeTable& types, const Survey& survey, ir::Layouts& layouts, runtime::Metadata& metadata);

  /// The shape of a record, a sequence, or one case of a boxed variant. The cases of a variant are consecutive, and
  /// so are the members of a union unless it shares them with a larger one.
  uint32_t of(ir::TypeId type, uint32_t caseIndex = 0, ir::ClassId ofClass = {});
  /// The class of each shape that has one. Those shapes come first.
  const std::vector<ir::ClassId>& classes() const { return classes_; }
  /// In order, the shapes that have one of the sorted `classes`.
  std::vector<uint32_t> ofClasses(const std::vector<ir::ClassId>& classes) const;
  /// A new shape, for a variable or a filter's link in a frame of `owner`.
  uint32_t addFrameObject(const PackedSlots& layout, ir::FuncId owner);
  /// Adds an entry for each pointer in a value of `type`, if the code is instrumented.
  void appendCaptures(ir::TypeId type, runtime::PointerCaptures& captures);

private:
  /// What one slot may hold. A reference that no unboxed closure lies around has no `closure`.
  using Contents = std::set<UnboxedCapture>;
  const std::vector<Contents>& contentsOf(ir::TypeId type);
  std::vector<Contents> contentsOfFields(const std::vector<ir::TypeId>& fields, ir::TypeId closure);
  void addClassedTypes(const Survey& survey);
  void addType(ir::TypeId type);
  void addObject(ir::TypeId type, uint32_t caseIndex, const std::vector<ir::TypeId>& fields);
  void addSequence(ir::TypeId type);

  const ir::TypeTable& types_;
  ir::Layouts& layouts_;
  runtime::Metadata& metadata_;
  std::map<std::pair<ir::TypeId, ir::ClassId>, uint32_t> firstShapes_;
  std::vector<ir::ClassId> classes_;
  std::unordered_map<ir::TypeId, std::vector<Contents>> contents_;
};

} // namespace funarg::jit::codegen

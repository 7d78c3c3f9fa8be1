// Gives each flow class a type of its own, which is how both `specialize` and `defunc` change a program.
#pragma once

#include "strategies/analysis/flow.h"

#include <unordered_set>

namespace funarg::strategies {

class Retyper {
public:
  Retyper(ir::Module& module, Flow::NominalTypes nominalTypes);
  virtual ~Retyper() = default;

protected:
  /// Sets the type of every variable, global, result and constant to `typeOf` its class. Each selector becomes one
  /// for each signature that its calls and methods then have.
  void retypePlaces();
  /// The new type of a class that is seen as `original`, or that for none. Structural types follow their parts.
  ir::TypeId typeOf(FlowId place, ir::TypeId original);
  ir::TypeId typeOfPart(FlowId whole, Flow::PartKey key, ir::TypeId original);
  ir::TypeId signatureOf(FlowId set);

  /// The class whose type `place` takes.
  virtual FlowId representative(FlowId place) { return place; }
  virtual ir::TypeId typeOfSet(FlowId set) = 0;
  /// The record or variant type, still with the components of `original`, that stands for it in one more class.
  virtual ir::TypeId nominalFor(ir::TypeId original) = 0;
  /// The class within `whole`, or none to keep the part's original type.
  virtual FlowId partOf(FlowId whole, Flow::PartKey key, ir::TypeId type) = 0;

  ir::Module& module_;

private:
  /// Each null that could be a function is bound to a variable for a while, so that it has a class.
  std::unordered_set<ir::VarId> namedZeroes_;

protected:
  Flow flow_;

private:
  void retypeComponents(FlowId place, ir::TypeId original);

  std::map<std::pair<FlowId, ir::TypeId>, ir::TypeId> types_;
  std::vector<std::pair<FlowId, ir::TypeId>> unfinishedNominals_;
};

} // namespace funarg::strategies

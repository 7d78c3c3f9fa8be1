// Which functions reach which places, by unification.
//
// Every place whose type can hold a function belongs to a flow class, and two places share one when a value moves
// between them, in either direction. A class has the shape of its type: an array's class has a class for its
// elements, and so on. The class of a function type is a lambda set, and has members. This is coarser than following
// the direction of flow, but it gives each place one representation with no conversions, and takes near-linear time.
#pragma once

#include "ir/module.h"

#include <unordered_map>

namespace funarg::strategies {

using FlowId = ir::Id<struct FlowTag>;

/// Tells the types that are, or at any depth contain, a function or a closure record.
class FunctionHolders {
public:
  explicit FunctionHolders(const ir::TypeTable& types);
  bool contains(ir::TypeId type) const { return type.index < holds_.size() && holds_[type.index]; }

private:
  std::vector<bool> holds_;
};

/// Analyses a converted module. A query gives none for a place that can hold no function.
class Flow {
public:
  enum class NominalTypes : uint8_t {
    Shared, ///< All values of one record or variant type are in one class.
    Split,  ///< They are in one class only where they meet, as arrays and tuples always are.
  };
  /// Names a class within a class: a field, an element or a parameter in group 0; a case's payload in the case's group.
  struct PartKey {
    uint32_t group;
    uint32_t index;
    friend auto operator<=>(PartKey, PartKey) = default;
  };
  static constexpr PartKey resultKey{1, 0};

  struct Class {
    ir::TypeId type;
    std::map<PartKey, FlowId> parts; ///< Only those that something has asked for. Pass each through `find`.
    std::vector<ir::FuncId> members; ///< A lambda set's functions, or those that a closure record is bound to.
    bool mayBeNull = false;
    bool isTestedForNull = false;
    bool isComparedByIdentity = false;
  };

  Flow(const ir::Module& module, NominalTypes nominalTypes);

  FlowId of(ir::VarId var);
  FlowId of(ir::GlobalId global);
  FlowId resultOf(ir::FuncId function);
  /// The class within `whole`, where the part has type `type`. A part that nothing flows through is made on demand.
  FlowId part(FlowId whole, PartKey key, ir::TypeId type);

  /// The representative of a class. Every query above gives one.
  FlowId find(FlowId id);
  const Class& operator[](FlowId id) const { return classes_[id]; }
  uint32_t size() const { return classes_.size(); }

private:
  class Constraints;

  FlowId lookUp(FlowId& slot, ir::TypeId type);
  FlowId classFor(ir::TypeId type);
  bool isShared(ir::TypeId type) const;
  void unify(FlowId first, FlowId second);

  const ir::Module& module_;
  NominalTypes nominalTypes_;
  FunctionHolders holders_;
  ir::Table<FlowId, Class> classes_;
  std::vector<FlowId> parents_;
  std::vector<FlowId> variables_, globals_, results_;
  std::unordered_map<ir::TypeId, FlowId> nominals_;
};

} // namespace funarg::strategies

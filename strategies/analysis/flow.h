// Which functions and which objects reach which places, by unification.
//
// Every place whose type can hold a function belongs to a flow class, and two places share one when a value moves
// between them, in either direction. A class has the shape of its type: an array's class has a class for its
// elements, and so on. The class of a function type is a lambda set, and has members. This is coarser than following
// the direction of flow, but it gives each place one representation with no conversions, and takes near-linear time.
//
// Objects with methods are followed as closures are:
//
//   closure record    record or array with a class      has a flow class of its own
//   function value    `Object`                          a set, with a part for each type that it is cast from or to
//   Bind              Cast to `Object`                  adds to the set, which does not flow back to the record
//   Apply             Invoke                            joins its arguments with the parameters of all its targets
//
// The records of one hierarchy share a flow class, so a cast between them is a plain move.
//
// An `Object` looks the same whatever its set holds, so there the direction of flow is followed: a store adds one set
// to another, and joins only the parts that it brings along.
#pragma once

#include "strategies/analysis/holders.h"

#include <unordered_map>

namespace funarg::strategies {

using FlowId = ir::Id<struct FlowTag>;

/// A method that an `Invoke` may call, and the classes that lead to it.
struct MethodTarget {
  ir::FuncId method;
  std::vector<ir::ClassId> classes; ///< Sorted.

  friend auto operator<=>(const MethodTarget&, const MethodTarget&) = default;
};

/// Analyses a converted module. A query gives none for a place whose type is not among the `FunctionHolders`.
class Flow {
public:
  enum class NominalTypes : uint8_t {
    Shared, ///< All values of one record or variant type are in one class.
    Split,  ///< They are in one class only where they meet, as arrays and tuples always are.
  };
  /// Names a class within a class: a field, an element, a parameter or an address's target in group 0; a case's
  /// payload in the case's group. See `fieldKey` for a record that extends another.
  struct PartKey {
    uint32_t group;
    uint32_t index;
    friend auto operator<=>(PartKey, PartKey) = default;
  };
  static constexpr PartKey resultKey{1, 0};

  struct Class {
    ir::TypeId type;                 ///< For a record, the root of its hierarchy.
    std::map<PartKey, FlowId> parts; ///< Only those that something has asked for. Pass each through `find`.
    std::vector<ir::FuncId> members; ///< A lambda set's functions, or those that a closure record is bound to.
    /// The classes of the objects that are made here. An `Object` has only those that are in none of its parts.
    std::set<ir::ClassId> instances;
    std::set<PartKey> sources;     ///< The parts of an `Object` that are cast to it, and not only from it.
    std::set<uint32_t> watchers;   ///< Those to wake when either of the last two grows.
    std::vector<FlowId> supersets; ///< The sets that an `Object` is stored in.
    bool hasGrown = false;         ///< Since its supersets were last brought up to date.
    bool mayBeNull = false;
    bool isTestedForNull = false;
    bool isComparedByIdentity = false;
  };

  Flow(const ir::Module& module, NominalTypes nominalTypes);
  /// Starts with none of the program, for `FlowConstraints` to add. The module may gain functions and classes.
  Flow(const ir::Module& module, NominalTypes nominalTypes, FunctionHolders holders);

  FlowId of(ir::VarId var);
  FlowId of(ir::GlobalId global);
  FlowId resultOf(ir::FuncId function);
  /// The class within `whole`, where the part has type `type`. A part that nothing flows through is made on demand.
  FlowId part(FlowId whole, PartKey key, ir::TypeId type);
  bool hasPart(FlowId whole, PartKey key, ir::TypeId type) const;
  /// An inherited field has the key that it has in the base, and the fields of siblings have different keys.
  PartKey fieldKey(ir::TypeId aggregate, uint32_t field) const;

  /// The classes that `object` may have.
  std::set<ir::ClassId> classesOf(const ir::Atom& object);
  /// In the order of their first classes.
  std::vector<MethodTarget> targetsOf(const ir::Invoke& call);

  /// Has `takeWoken` give `watcher` once `object` may have gained a class.
  void watch(const ir::Atom& object, uint32_t watcher);
  /// Brings every set up to date first.
  std::vector<uint32_t> takeWoken();

  /// The representative of a class. Every query above gives one.
  FlowId find(FlowId id);
  const Class& operator[](FlowId id) const { return classes_[id]; }
  uint32_t size() const { return classes_.size(); }

private:
  friend class FlowConstraints;

  FlowId lookUp(FlowId& slot, ir::TypeId type);
  FlowId classFor(ir::TypeId type);
  bool isShared(ir::TypeId type) const;
  bool isOwnPart(FlowId whole, ir::TypeId type) const;
  void unify(FlowId first, FlowId second);
  void addInstance(FlowId place, ir::ClassId made);
  void addSource(FlowId set, PartKey key);
  void move(FlowId from, FlowId to);
  void noteGrowth(FlowId place);
  void addTo(FlowId superset, FlowId set);
  void propagate();

  const ir::Module& module_;
  NominalTypes nominalTypes_;
  FunctionHolders holders_;
  ir::Table<FlowId, Class> classes_;
  std::vector<FlowId> parents_;
  std::vector<FlowId> variables_, globals_, results_;
  std::unordered_map<ir::TypeId, FlowId> nominals_;
  std::vector<uint32_t> woken_;
  std::deque<FlowId> grown_;
};

} // namespace funarg::strategies

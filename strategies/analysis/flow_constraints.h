// Which flow classes each statement joins.
#pragma once

#include "strategies/analysis/flow.h"

namespace funarg::strategies {

/// Adds a program to a `Flow`: all at once, or piece by piece as it is found to be reachable.
class FlowConstraints {
public:
  explicit FlowConstraints(Flow& flow) : flow_(flow), module_(flow.module_) {}

  void addProgram();

  /// Leaves out the statement's blocks, and the methods that an `Invoke` reaches.
  void add(const ir::Stmt& stmt);
  /// `owner` names the statement whose block is left, and is none for the function's body.
  void addExit(const ir::Exit& exit, ir::FuncId function, ir::VarId owner);
  /// Says that `object`, of a type that flow follows, may have this class.
  void addInstance(ir::VarId object, ir::ClassId made);
  /// Says that `method` is in the class that `object` is made with.
  void addReceiver(const ir::Atom& object, ir::FuncId method);
  /// Says that `call`, an `Invoke`, may reach `method`.
  void addTarget(const ir::Stmt& call, ir::FuncId method);

private:
  using PartKey = Flow::PartKey;

  /// A flow class, with the type that one place sees it as.
  struct View {
    FlowId id;
    ir::TypeId type;
  };

  struct VirtualCall {
    const ir::Invoke* node;
    std::vector<FlowId> signature; ///< The arguments after the receiver, and then the result.
    std::set<ir::FuncId> linked;
  };

  // Places
  FlowId of(const ir::Atom& atom);
  void markZero(FlowId id);
  void connect(FlowId place, const ir::Atom& value);
  void connect(FlowId whole, PartKey key, const ir::Atom& value);
  template <class Values> void connectAll(FlowId whole, uint32_t group, const Values& values, size_t first = 0);
  /// As `connect`, where `place` may get other values too, and those do not reach `value`.
  void store(FlowId place, const ir::Atom& value);
  void store(FlowId whole, PartKey key, const ir::Atom& value);
  FlowId fieldOf(const ir::Atom& aggregate, uint32_t field);
  FlowId targetOf(const ir::Atom& address);
  void addFieldAddress(const ir::FieldAddress& op, ir::VarId address);
  FlowId hidden(ir::TypeId type);
  FlowId exceptions();

  // Closures
  void connectSignature(FlowId whole, uint32_t group, ir::FuncId code);
  void addMember(FlowId set, ir::FuncId code);

  // Objects with classes
  View viewOf(const ir::Atom& atom);
  void addCast(View from, View to);
  void addReceivers(const ir::Atom& object, ir::ClassId made);
  std::vector<FlowId> signatureOf(const ir::Stmt& call);
  void link(const std::vector<FlowId>& signature, ir::FuncId method);
  void mergeEqualCalls();
  bool linkNewTargets();

  // Statements
  void add(const ir::Block& block, ir::FuncId function, ir::VarId owner);
  void add(const ir::Prim& prim, const ir::Stmt& stmt);

  Flow& flow_;
  const ir::Module& module_;
  std::unordered_map<ir::LabelId, FlowId> labels_;
  std::unordered_map<ir::TypeId, FlowId> hidden_;
  FlowId exceptions_;
  std::vector<VirtualCall> virtualCalls_;
};

} // namespace funarg::strategies

// What overload resolution is given, and what it finds.
#pragma once

#include "frontend/csharp/model/tree.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <functional>

namespace funarg::frontend::csharp {

struct Argument {
  Expr* value;
  RefKind refKind = RefKind::None;
  std::string name;
  bool isReceiver = false;              ///< Of an extension method, which may take it by reference unasked.
  std::optional<std::string_view> text; ///< As it is written.
};
using Arguments = std::vector<Argument>;

/// A function that the arguments of a call fit.
struct Candidate {
  FunctionUse use;
  std::vector<size_t> parameterOf; ///< For each argument, as are the next two.
  Types declaredTypes;
  Types targets;
  bool isExpanded = false; ///< Whether the trailing arguments make a `params` array.
  bool usesDefaults = false;
  bool takesReceiver = false; ///< As an extension method.
};

/// May rule out a candidate that fits the arguments.
using Filter = llvm::function_ref<bool(const Candidate&)>;

/// Why no overload fits: the complaint about the one that came nearest.
struct Mismatch {
  enum Stage : uint8_t { None, Count, Inference, ArgumentType, ResultType, Body } stage = None;
  std::function<void()> report;

  void note(Stage reached, std::function<void()> complaint) {
    if (reached <= stage) return;
    stage = reached;
    report = std::move(complaint);
  }
};

} // namespace funarg::frontend::csharp

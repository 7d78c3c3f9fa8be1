// A silent run of the start of a program, which tells a pass what its calls will be like.
#pragma once

#include "ir/module.h"

#include <span>

namespace funarg::ir {

/// A number that an audience gives to an object, to know it again. 0 is none.
using Mark = uint32_t;

class Audience {
public:
  struct IndirectCall {
    const Stmt& stmt;
    FuncId target;
    Mark receiver; ///< Of the closure or the object that is called.
    Mark caller;   ///< Of the first argument of the function that calls.
  };

  virtual ~Audience() = default;
  /// Sees a `New` make an object, whose fields refer to objects with these marks. Gives the object's own.
  virtual Mark seeObject(const Stmt& stmt, std::span<const Mark> fields) = 0;
  virtual void seeCall(const IndirectCall& call) = 0;
};

/// Interprets a converted module for about `steps` statements, or until it ends or fails. Its output is dropped, and
/// its clocks count steps, so the audience sees the same each time.
void rehearse(const Module& module, const std::vector<std::string>& args, uint64_t steps, Audience& audience);

} // namespace funarg::ir

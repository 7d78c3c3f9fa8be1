// What a strategy is measured under: how memory is managed, and how much the compiler sees at once.
#pragma once

#include "ir/units.h"

namespace funarg::strategies {

enum class Memory : uint8_t { Collected, Counted };

struct Setting {
  Memory memory = Memory::Collected;
  ir::Unit unit = ir::Unit::Program;

  friend bool operator==(Setting, Setting) = default;
};

} // namespace funarg::strategies

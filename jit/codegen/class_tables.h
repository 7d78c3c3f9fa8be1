// The constant tables that `Invoke` and `IsInstance` index by an object's shape.
#pragma once

#include "ir/ids.h"

#include <map>

namespace llvm {
class Constant;
} // namespace llvm

namespace funarg::jit::codegen {

class ModuleEmitter;

class ClassTables {
public:
  explicit ClassTables(ModuleEmitter& module) : module_(module) {}

  /// Where the code pointer for shape 0 would be. The table reaches only over the shapes that have the method.
  llvm::Constant* methods(ir::SelectorId selector);
  /// A bool for each shape from the first of the sorted `shapes` to the last, and then one that is false.
  llvm::Constant* members(const std::vector<uint32_t>& shapes);

private:
  ModuleEmitter& module_;
  std::map<ir::SelectorId, llvm::Constant*> methods_;
  std::map<std::vector<uint32_t>, llvm::Constant*> members_;
};

} // namespace funarg::jit::codegen

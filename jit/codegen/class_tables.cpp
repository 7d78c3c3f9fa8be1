#include "jit/codegen/class_tables.h"

#include "jit/codegen/module_emitter.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {
namespace {

llvm::Constant* newTable(llvm::Module& target, llvm::Constant* contents, const llvm::Twine& name) {
  return new llvm::GlobalVariable(target, contents->getType(), /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage,
                                  contents, name);
}

} // namespace

llvm::Constant* ClassTables::methods(ir::SelectorId selector) {
  llvm::Constant*& table = methods_[selector];
  if (table) return table;
  auto* pointerType = llvm::PointerType::getUnqual(module_.context);
  std::vector<llvm::Constant*> entries;
  size_t first = 0;
  for (const auto [shape, ofClass] : llvm::enumerate(module_.shapes.classes())) {
    const auto& methods = module_.source.classes[ofClass].methods;
    const auto method = methods.find(selector);
    if (method == methods.end()) continue;
    if (entries.empty()) first = shape;
    entries.resize(shape - first, llvm::ConstantPointerNull::get(pointerType));
    entries.push_back(module_.function(method->second));
  }
  llvm::Constant* contents = llvm::ConstantArray::get(llvm::ArrayType::get(pointerType, entries.size()), entries);
  return table = llvm::ConstantExpr::getGetElementPtr(
             pointerType, newTable(module_.target, contents, "methods." + module_.source.selectors[selector].name),
             llvm::ConstantInt::get(llvm::Type::getInt64Ty(module_.context), -first));
}

llvm::Constant* ClassTables::members(const std::vector<uint32_t>& shapes) {
  llvm::Constant*& table = members_[shapes];
  if (table) return table;
  std::vector<uint8_t> isMember(shapes.back() - shapes.front() + 2);
  for (const uint32_t shape : shapes) isMember[shape - shapes.front()] = 1;
  return table = newTable(module_.target, llvm::ConstantDataArray::get(module_.context, isMember), "members");
}

} // namespace funarg::jit::codegen

#include "jit/codegen/alias_tags.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Type.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::jit::codegen {
namespace {

std::string nameOf(Region region) {
  constexpr std::array names{"header", "code", "length", "global", "variable", "filters", "count"};
  if (region.kind != Region::Contents) return names[region.kind];
  return llvm::formatv("shape {0}, offset {1}", region.shape, region.offset);
}

} // namespace

llvm::MDNode* AliasTags::of(Region region, llvm::Type* slot) {
  llvm::MDNode*& tag = tags_[{region, slot}];
  if (tag) return tag;
  llvm::MDBuilder builder(slot->getContext());
  llvm::MDNode* node = builder.createTBAARoot("funarg");
  if (region.isAddressed || region.kind == Region::AnyAddress)
    node = builder.createTBAAScalarTypeNode(llvm::formatv("addressed {0}", *slot).str(), node);
  if (region.kind != Region::AnyAddress) node = builder.createTBAAScalarTypeNode(nameOf(region), node);
  return tag = builder.createTBAAStructTagNode(node, node, 0);
}

} // namespace funarg::jit::codegen

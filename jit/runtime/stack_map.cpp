#include "jit/runtime/stack_map.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Object/StackMapParser.h>

namespace funarg::jit::runtime {
namespace {

using Parser = llvm::StackMapParser<llvm::endianness::little>;
using Kind = Parser::LocationKind;

constexpr unsigned leadingConstants = 3; // Calling convention, flags, and the number of deoptimisation values.

struct FrameRoots {
  llvm::SmallSetVector<uint32_t, 8> pointers, objects;
  llvm::SmallMapVector<uint32_t, uint32_t, 4> interiors;
};

bool isUsable(const Parser::LocationAccessor& location) {
  if (location.getKind() == Kind::Constant || location.getKind() == Kind::ConstantIndex) return true;
  return location.getKind() != Kind::Register && location.getDwarfRegNum() == target::dwarfStackPointer;
}

/// A record lists (base, derived) pairs, and may end by repeating the frame's objects one by one.
std::optional<FrameRoots> readRoots(const Parser::RecordAccessor& record) {
  const unsigned count = record.getNumLocations();
  if (count < leadingConstants) return std::nullopt;
  for (const auto& location : record.locations())
    if (!isUsable(location)) return std::nullopt;
  FrameRoots roots;
  for (unsigned index = leadingConstants; index + 1 < count; index += 2) {
    const auto base = record.getLocation(index), derived = record.getLocation(index + 1);
    if (base.getKind() == Kind::Direct) roots.objects.insert(base.getOffset());
    if (base.getKind() != Kind::Indirect) continue;
    // The vectoriser can leave a whole vector of pointers in one location.
    for (uint32_t lane = 0; lane < base.getSizeInBytes(); lane += wordBytes) {
      roots.pointers.insert(base.getOffset() + lane);
      if (derived.getKind() == Kind::Indirect) roots.interiors[derived.getOffset() + lane] = base.getOffset() + lane;
    }
  }
  roots.interiors.remove_if([&](const auto& pair) { return roots.pointers.contains(pair.first); });
  return roots;
}

} // namespace

llvm::Expected<StackMap> StackMap::parse(Range section, Range code) {
  StackMap map;
  if (section.bytes() == 0) return map;
  map.codeStart_ = code.start;
  map.index_.resize(map.slotOf(code.end) + 1);

  const Parser parser({&at<uint8_t>(section.start), section.bytes()});
  unsigned nextRecord = 0;
  for (const auto& function : parser.functions()) {
    for (uint64_t count = function.getRecordCount(); count > 0; --count) {
      const auto record = parser.getRecord(nextRecord++);
      const std::optional<FrameRoots> roots = readRoots(record);
      if (!roots || function.getStackSize() > UINT32_MAX)
        return llvm::createStringError("LLVM made a stack frame that the collector cannot read");

      std::vector<uint32_t>& words = map.words_;
      map.index_[map.slotOf(function.getFunctionAddress() + record.getInstructionOffset())] = words.size();
      for (const uint64_t word : {function.getStackSize(), record.getID(), roots->pointers.size(),
                                  roots->objects.size(), 2 * roots->interiors.size()})
        words.push_back(word);
      llvm::append_range(words, roots->pointers);
      llvm::append_range(words, roots->objects);
      for (const auto& [interior, base] : roots->interiors) words.insert(words.end(), {interior, base});
    }
  }
  return map;
}

} // namespace funarg::jit::runtime
